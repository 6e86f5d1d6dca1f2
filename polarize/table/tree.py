"""The lines before the flop from some node on, laid out by each seat's own actions.

A *row* is one action at one decision. Wherever the betting stands, each seat is at the row of its
last action, or at the row of its own number if it has not acted. So the chance of getting there
is a product of one row for each seat.

All the lines of nine seats are far too many. Those that are unlikely keep only the actions that
matter most, and such a decision is solved by itself if it is ever asked for.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from polarize.core import job
from polarize.table.nodes import PreflopNode, next_nodes
from polarize.table.rules import TableLine, TableRules

NODES_BETWEEN_LOOKS = 2000


class TableDecision(NamedTuple):
    """A seat's decision, with the node that each of its actions leads to."""

    node: PreflopNode
    rows: tuple[int, ...]  # each seat's
    first_row: int  # of its actions
    options: list[PreflopNode]
    is_whole: bool  # whether no action was left out, here or on the way

    @property
    def seat(self) -> int:
        return self.node.state.actor

    @property
    def own_rows(self) -> slice:
        return slice(self.first_row, self.first_row + len(self.options))


class NodeRows(NamedTuple):
    """A node, with the row that each seat is at there."""

    node: PreflopNode
    rows: tuple[int, ...]


class TableTree(NamedTuple):
    """Decisions come before those that follow them. Forced folds past the first are no decision."""

    rules: TableRules
    decisions: list[TableDecision]
    endings: list[NodeRows]  # where one seat is left, or a flop comes
    thinned: list[NodeRows]  # on each line, the first node that lacks an action
    rows: int


class Thinning(NamedTuple):
    """Which nodes get all their actions."""

    least: float  # a node's chance, times its pot as a multiple of the first
    shares: Callable[[PreflopNode], Sequence[float]]  # a guess at how often it folds, calls, raises
    likely: Mapping[TableLine, float] = {}  # the chance of some nodes, where that is known


class TooManyNodes(Exception):
    """A tree has outgrown its limit while it was being built."""


def build_table_tree(
    rules: TableRules, start: PreflopNode, thinning: Thinning, most_rows: float
) -> TableTree:
    tree, count = TableTree(rules, [], [], [], 0), len(rules.seats)
    least = thinning.least * _pot_after_a_call(start)
    waiting = [(start, tuple(range(count)), 1.0, True)]
    while waiting:
        node, rows, chance, is_whole = waiting.pop()
        if node.is_over:
            tree.endings.append(NodeRows(node, rows))
            continue
        if is_whole:
            chance = max(chance, thinning.likely.get(node.line, 0.0))
        is_likely, seat = chance * _pot_after_a_call(node) >= least, node.state.actor
        if is_likely:
            options = next_nodes(node, rules)
        else:
            options = _essential(node, rules)
            if is_whole and len(options) < len(next_nodes(node, rules)):
                tree.thinned.append(NodeRows(node, rows))
                is_whole = False
        if len(options) == 1 and tree.decisions:
            waiting.append((options[0], rows, chance * is_whole, is_whole))
            continue
        tree.decisions.append(TableDecision(node, rows, count, options, is_whole))
        shares = thinning.shares(node) if is_likely else (0, 0, 0)
        for row, after in enumerate(options, count):
            later_rows = (*rows[:seat], row, *rows[seat + 1 :])
            waiting.append((after, later_rows, chance * shares[node.kind_of(after)], is_whole))
        count += len(options)
        if count > most_rows:
            raise TooManyNodes
        if len(tree.decisions) % NODES_BETWEEN_LOOKS == 0:
            job.stop_if_cancelled()
    return tree._replace(rows=count)


def _pot_after_a_call(node: PreflopNode) -> float:
    return node.state.pot + 2 * node.state.price


def _essential(node: PreflopNode, rules: TableRules) -> list[PreflopNode]:
    """Nobody new comes in, few call, and only one who has been raised may raise again."""
    state, seat = node.state, node.state.actor
    is_in = seat in node.entered or (seat == rules.last_blind and node.raises < 2)
    if not is_in and node.entered:
        return [node.passed(rules)]
    options = next_nodes(node, rules)
    if not node.entered or node.last_action_of(rules.seats[seat]) == "raise":
        return options
    may_call = node.paid_up < (3 if len(state.live) <= 4 else 2)
    return options[:1] + [one for one in options[1:] if may_call and one.raises == node.raises]
