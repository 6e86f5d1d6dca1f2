"""Start a solve from another solution's strategy."""

import numpy as np

from polarize.betting.tree import Node, NodeKind
from polarize.core.arrays import Floats
from polarize.core.cards import rivals_met
from polarize.solver.game import Game
from polarize.solver.solved import SolvedNode, SolvedSpot

INERTIA = 1.5  # pots: the regret that it takes to move a hand off the strategy it was given


def warm_start(game: Game, solution: SolvedSpot) -> dict[Node, Floats]:
    """Return regrets that play the solution's strategy, on the streets that it keeps.

    The board must be the same. Ranges, locks and the tree may differ: a line or a hand that the
    solution lacks starts from nothing, and a locked decision keeps its lock.
    """
    spot = game.spot
    if solution.spot.board != spot.board or game.frozen:
        raise ValueError("a warm start needs a solution on the same cards")
    regrets: dict[Node, Floats] = {}

    def follow(node: Node, known: SolvedNode, deal: int) -> None:
        children = spot.tree.children(node)
        if node.kind is NodeKind.CHANCE:
            if node.street + 1 < len(solution.streets):
                for later in game.deals[node.street][deal].children:
                    card = game.deals[node.street + 1][later].board[-1]
                    follow(children[0], known.dealt(card), later)
            return
        places = {after.node.line: place for place, after in enumerate(known.options)}
        shared = [(k, places[c.line]) for k, c in enumerate(children) if c.line in places]
        if node.has_choice and not spot.has_any_lock(node):
            combos = spot.combos[node.player]
            at_stake = known.pot * rivals_met(known.weights, node.player)[combos]
            shape = len(game.deals[node.street]), len(children), len(combos)
            rows = regrets.setdefault(node, np.zeros(shape, np.float32))[deal]
            for own, theirs in shared:
                rows[own] = INERTIA * at_stake * known.frequencies[theirs, combos]
        for own, theirs in shared:
            follow(children[own], known.options[theirs], deal)

    follow(spot.tree.streets[0][0], solution.start, 0)
    return regrets
