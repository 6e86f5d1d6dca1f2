"""`solve_table`, and the TableSolution that it returns."""

import os
from dataclasses import dataclass, replace
from typing import Self, Unpack

from polarize.core.signatures import spelled_out
from polarize.files import paths
from polarize.files.writing import write_stored
from polarize.preflop.table_result import TableTables
from polarize.spots.saved import place_for_solution
from polarize.spots.tables.arguments import TableArguments, TableRequest
from polarize.spots.tables.options import TableOptions
from polarize.spots.tables.ranges import is_a_saved_table
from polarize.spots.tables.solves import load_table, table_of
from polarize.spots.tree_options import refuse_unused
from polarize.table.lines import follow
from polarize.table.saved import TABLE, table_bytes
from polarize.table.solved import SolvedTable


@dataclass(frozen=True, repr=False, eq=False)
class TableSolution(TableTables):
    """A solved table, seen from one node.

    The tables are `seats`, `actions`, `strategy`, `first_in` and `changes`.
    """

    def at(self, line: str | None = None, seat: str | None = None, hand: str | None = None) -> Self:
        """Return the same table after a line, and then folded on to a seat's turn."""
        return self._seen_from(self.solved, TableRequest.parse(line, seat, hand))

    def save(self, file: paths.FilePath) -> None:
        """Write the whole table. It may replace another, but no other kind of file.

        A folder, or a name that ends in a slash, gets this node's report as from any result.
        """
        if str(file).endswith(("/", os.sep)) or paths.locate(file).is_dir():
            super().save(file)
        else:
            write_stored(place_for_solution(file, TABLE), self._bytes)

    @classmethod
    def load(cls, file: paths.FilePath) -> Self:
        return cls._seen_from(load_table(file), TableRequest((), None, None))

    @classmethod
    def _seen_from(cls, solved: SolvedTable, wanted: TableRequest) -> Self:
        here = solved.node(solved.path(wanted.line, wanted.seat))
        return cls(here.for_its_actor, wanted.hand, wanted.is_overview)

    @property
    def _bytes(self) -> bytes:
        """Against a pool, it keeps the hero if a decision was asked for."""
        return table_bytes(replace(self.solved, hero=None) if self.is_overview else self.solved)


@spelled_out
def solve_table(
    file: paths.FilePath | None = None,
    *,
    line: str | None = None,
    seat: str | None = None,
    hand: str | None = None,
    save: paths.FilePath | None = None,
    **options: Unpack[TableOptions],
) -> TableSolution:
    """Solve the play before the flop for two to nine seats, with flops valued by a model.

    `file` is a table file, whose settings the other arguments replace, or a saved table. `stacks`
    and `payouts` are in order of play and of place. `lock` maps lines to ranges, or a seat to the
    ranges.ini of a real player. `lean` and `profile` make the other seats a pool, to which the one
    that acts adapts. `line`, `seat` and `hand` pick the node that is returned; any legal line will
    do.
    """
    wanted = TableRequest.parse(line, seat, hand)
    place = None if save is None else place_for_solution(save, TABLE)
    if file is not None and is_a_saved_table(file):
        refuse_unused(options, "cannot change a saved table. Leave out one or the other.")
        solved = load_table(file)
    else:
        is_for_calls = bool(place) or any(step.action == "call" for step in wanted.line)
        if file is None:
            arguments = TableArguments(options, is_for_calls=is_for_calls)
        else:
            arguments = TableArguments.of_file(file, options, is_for_calls)
        follow(arguments.rules, wanted.line, wanted.seat)  # a bad line is refused before the work
        solved = table_of(arguments.game(), arguments.goal)
    result = TableSolution._seen_from(solved, wanted)
    if place:
        write_stored(place, result._bytes)
    return result
