"""Every line before the flop from some node on, laid out by each seat's own actions.

A *row* is one action at one decision. Wherever the betting stands, each seat is at the row of its
last action, or at the row of its own number if it has not acted. So the chance of getting there
is a product of one row for each seat.
"""

from typing import NamedTuple

from polarize.core import job
from polarize.table.nodes import PreflopNode, next_nodes
from polarize.table.rules import TableRules

NODES_BETWEEN_LOOKS = 2000


class TableDecision(NamedTuple):
    """A seat's decision, with the node that each of its actions leads to."""

    node: PreflopNode
    rows: tuple[int, ...]  # each seat's
    first_row: int  # of its actions
    options: list[PreflopNode]

    @property
    def seat(self) -> int:
        return self.node.state.actor

    @property
    def own_rows(self) -> slice:
        return slice(self.first_row, self.first_row + len(self.options))


class TableEnding(NamedTuple):
    """The end of the betting: one seat is left, or a flop comes."""

    node: PreflopNode
    rows: tuple[int, ...]


class TableTree(NamedTuple):
    """Decisions come before those that follow them. Forced folds past the first are no decision."""

    rules: TableRules
    decisions: list[TableDecision]
    endings: list[TableEnding]
    rows: int


class TooManyNodes(Exception):
    """A tree has outgrown its limit while it was being built."""


def build_table_tree(rules: TableRules, start: PreflopNode, most_rows: float) -> TableTree:
    decisions: list[TableDecision] = []
    endings: list[TableEnding] = []
    count = len(rules.seats)
    waiting = [(start, tuple(range(count)))]
    while waiting:
        node, rows = waiting.pop()
        if node.is_over:
            endings.append(TableEnding(node, rows))
            continue
        options, seat = next_nodes(node, rules), node.state.actor
        if len(options) == 1 and decisions:
            waiting.append((options[0], rows))
            continue
        decisions.append(TableDecision(node, rows, count, options))
        for row, after in enumerate(options, count):
            waiting.append((after, (*rows[:seat], row, *rows[seat + 1 :])))
        count += len(options)
        if count > most_rows:
            raise TooManyNodes
        if len(decisions) % NODES_BETWEEN_LOOKS == 0:
            job.stop_if_cancelled()
    return TableTree(rules, decisions, endings, count)
