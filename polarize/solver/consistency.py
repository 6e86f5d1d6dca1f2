"""Whether a solution's figures can belong to its spot. A file's may have been changed."""

import math

import numpy as np

from polarize.betting.tree import Node, NodeKind, Tree
from polarize.core.cards import COMBOS, unblocked, weight_met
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
        and 0 <= rake < 1
        and (cap is None or cap >= 0)
        and solved.spot.can_be_dealt
    )


def _has_sane_turns(solved: SolvedSpot) -> bool:
    if solved.turn_figures is None:
        return True
    betting, bets = solved.spot.tree.betting, solved.turn_figures[..., BETS]
    most = betting.pot + 2 * betting.stack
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
    return end is None or solved.is_fast or _pays(game, solved.start, end)


def _certain_ending(tree: Tree, node: Node) -> Node | None:
    """Return the ending that a node is, or comes to with no choice on the way."""
    while len(node.children) == 1:
        (node,) = tree.children(node)
    return None if node.children else node


def _pays(game: Game, here: SolvedNode, end: Node) -> bool:
    for player in range(2):
        edge, flat, _ = game.pays(end, player)
        values, met = here.values(player), weight_met(here.weights[1 - player])
        held = game.weights[player] * unblocked(here.board) > 0
        lead = np.zeros(COMBOS)  # wins less losses, for each deal
        if edge:
            found = heads_up.showdowns(here.weights, here.board)
            lead[found.combos] = np.nan_to_num(2 * found.equity(player) - 1)
        slack = ROUNDING_ERROR * here.pot * here.weights[1 - player].sum() + 1e-6 * here.pot
        if (np.abs(values - (flat + edge * lead) * met)[held] > slack).any():
            return False
    return True
