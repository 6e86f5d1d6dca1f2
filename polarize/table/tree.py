"""Every line before the flop from some turn on, laid out by each seat's own actions.

A *row* is one action at one decision. Wherever the betting stands, each seat is at the row of its
last action, or at the row of its own number if it has not acted. So the chance of getting there
is a product of one row for each seat.
"""

from typing import NamedTuple

from polarize.core import job
from polarize.table.nodes import Turn, next_turns
from polarize.table.rules import TableRules

TURNS_BETWEEN_LOOKS = 2000


class TableDecision(NamedTuple):
    """A seat's turn, with the turn that each of its actions leads to."""

    turn: Turn
    rows: tuple[int, ...]  # each seat's
    first_row: int  # of its actions
    options: list[Turn]

    @property
    def seat(self) -> int:
        return self.turn.state.actor

    @property
    def own_rows(self) -> slice:
        return slice(self.first_row, self.first_row + len(self.options))


class TableEnding(NamedTuple):
    """The end of the betting: one seat is left, or a flop comes."""

    turn: Turn
    rows: tuple[int, ...]


class TableTree(NamedTuple):
    """Decisions come before those that follow them. Forced folds past the first are no decision."""

    rules: TableRules
    decisions: list[TableDecision]
    endings: list[TableEnding]
    rows: int


class TooManyTurns(Exception):
    """A tree has outgrown its limit while it was being built."""


def build_table_tree(rules: TableRules, start: Turn, most_rows: float) -> TableTree:
    decisions: list[TableDecision] = []
    endings: list[TableEnding] = []
    count = len(rules.seats)
    waiting = [(start, tuple(range(count)))]
    while waiting:
        turn, rows = waiting.pop()
        if turn.is_over:
            endings.append(TableEnding(turn, rows))
            continue
        options, seat = next_turns(turn, rules), turn.state.actor
        if len(options) == 1 and decisions:
            waiting.append((options[0], rows))
            continue
        decisions.append(TableDecision(turn, rows, count, options))
        for row, after in enumerate(options, count):
            waiting.append((after, (*rows[:seat], row, *rows[seat + 1 :])))
        count += len(options)
        if count > most_rows:
            raise TooManyTurns
        if len(decisions) % TURNS_BETWEEN_LOOKS == 0:
            job.stop_if_cancelled()
    return TableTree(rules, decisions, endings, count)
