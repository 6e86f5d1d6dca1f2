"""Whether a solution's figures can belong to its spot. A file's may have been changed."""

import math

import numpy as np

from polarize.betting.tree import Node, NodeKind, Tree
from polarize.core.cards import COMBOS, rivals_met, unblocked
from polarize.equity import heads_up
from polarize.solver.fast.backend import BETS, EV
from polarize.solver.game import Game
from polarize.solver.solved import SolvedNode, SolvedSpot

ROUNDING_ERROR = 1e-3  # of what is at stake


def is_consistent(solved: SolvedSpot) -> bool:
    checks = _has_sane_figures, _has_sane_turns, _has_strategies, _pays_its_endings
    return all(check(solved) for check in checks)


def _has_sane_figures(solved: SolvedSpot) -> bool:
    betting, (rake, cap) = solved.spot.tree.betting, solved.spot.tree.betting.rake
    return (
        0 < solved.accuracy <= 1
        and 0 <= solved.exploitability < math.inf
        and solved.iterations >= 0
        and 0 < betting.pot < math.inf
        and betting.stack > 0
        and min(betting.stacks) >= 0
        and 0 <= rake < 1
        and (cap is None or cap >= 0)
        and solved.spot.can_be_dealt
    )


def _has_sane_turns(solved: SolvedSpot) -> bool:
    if solved.turn_figures is None:
        return True
    betting, bets = solved.spot.tree.betting, solved.turn_figures[..., BETS]
    most = max(betting.pot + 2 * betting.stack, Game(solved.spot).largest_worth)
    return bool(
        np.abs(solved.turn_figures[..., EV]).max() < 2 * most and 0 <= bets.min() <= bets.max() <= 1
    )


def _has_strategies(solved: SolvedSpot) -> bool:
    """At each decision, a hand's frequencies add up to 1, or to 0 if the board blocks it."""
    for node, first in solved.first_rows.items():
        table = solved.streets[node.street][node.player].frequency
        shares = table[:, first : first + len(node.children)]
        totals = shares.sum(axis=1)
        if shares.min() < 0 or not ((totals == 0) | (np.abs(totals - 1) < ROUNDING_ERROR)).all():
            return False
    return True


def _pays_its_endings(solved: SolvedSpot) -> bool:
    """Work out again what the folds of the first street and of one turn pay.

    A changed pot, rake, size or range shows there. A tree with no bets has its showdown instead.
    """
    game, visited = Game(solved.spot), [solved.start]
    for here in visited:  # which grows as it goes
        node = here.node
        visited += here.options
        is_checked_through = node.kind is NodeKind.CHANCE and not any(node.put_in)
        if is_checked_through and node.street + 1 < len(solved.streets):
            visited.append(here.dealt(solved.next_cards[0]))
    folds = [here for here in visited if here.node.kind is NodeKind.FOLD]
    if folds:
        return all(_pays(game, here, here.node) for here in folds)
    end = _certain_ending(solved.spot.tree, solved.start.node)
    return (
        end is None
        or solved.is_fast
        or len(solved.spot.ranges) > 2
        or _pays(game, solved.start, end)
    )


def _certain_ending(tree: Tree, node: Node) -> Node | None:
    """Return the ending that a node is, or comes to with no choice on the way."""
    while len(node.children) == 1:
        (node,) = tree.children(node)
    return None if node.children else node


def _pays(game: Game, here: SolvedNode, end: Node) -> bool:
    for player in (player for player in here.players if game.has_a_stake(end, player)):
        worth, held = game.worth(end, player), game.weights[player] * unblocked(here.board) > 0
        paid, slack = (
            np.full(COMBOS, worth.mean()),
            ROUNDING_ERROR * max(here.pot, abs(worth).max()),
        )
        if end.kind is not NodeKind.FOLD:
            (edge, flat, split), found = (
                game.pays(end, player),
                heads_up.showdowns(here.weights, here.board),
            )
            paid[found.combos] = flat + edge * np.nan_to_num(2 * found.equity(player) - 1)
            slack += abs(split)
        deals = np.delete(here.weights, player, axis=0).sum(axis=1).prod()
        missed = np.abs(here.values(player) - paid * rivals_met(here.weights, player))
        if (missed[held] > slack * (deals + ROUNDING_ERROR)).any():
            return False
    return True
