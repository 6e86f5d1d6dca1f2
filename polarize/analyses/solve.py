"""`solve`, and the Solution that it returns."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Self, Unpack

from polarize.analyses.focus_arguments import wanted_in
from polarize.analyses.range_arguments import RangeLike
from polarize.analyses.solving import announced, warn_unless_reached
from polarize.analyses.spot_arguments import SpotArguments
from polarize.analyses.tree_options import TreeOptions
from polarize.core import job
from polarize.core.errors import InputError, printable, quote
from polarize.core.job import Cancelled
from polarize.core.signatures import spelled_out
from polarize.formats.solution import is_solution, read_solution, solution_bytes
from polarize.solver.cfr import Solver
from polarize.solver.converging import Goal, blueprint_for, converge
from polarize.solver.position import Position
from polarize.solver.solved import Solved
from polarize.storage import paths, writing


@dataclass(frozen=True, repr=False, eq=False)
class Solution(Position):
    """A solved spot, seen from one node.

    The tables are `actions`, `hands`, `strategy`, `categories`, `cards` and `ranges`.
    """

    def at(
        self, line: str | None = None, cards: str | None = None, hand: str | None = None
    ) -> Self:
        """Return the same solution at another node. The line counts from the start of the tree."""
        wanted = wanted_in(self.point.whole.spot, line, cards, hand)
        return type(self)(wanted.point_in(self.point.whole), wanted.hand)

    def save(self, file: paths.FilePath) -> None:
        """Write the whole solution. It may replace another, but no other kind of file.

        A folder, or a name that ends in a slash, gets this node's report as from any result.
        """
        if str(file).endswith(("/", os.sep)) or paths.locate(file).is_dir():
            super().save(file)
        else:
            _write(_place_for(file), self.point.whole)

    @classmethod
    def load(cls, file: paths.FilePath) -> Self:
        with paths.opened(paths.locate(file)) as stream:
            return cls(read_solution(stream, printable(str(file))).start)


@spelled_out
def solve(
    board: str | None = None,
    oop: RangeLike | None = None,
    ip: RangeLike | None = None,
    *,
    save: paths.FilePath | None = None,
    line: str | None = None,
    cards: str | None = None,
    hand: str | None = None,
    **options: Unpack[TreeOptions],
) -> Solution:
    """Solve heads-up hold'em from a flop, a turn or a river.

    An argument that is None comes from the `spot` file, or else from the named `tree` or the
    command's defaults. `lock` maps lines to ranges. `line`, `cards` and `hand` pick the node that
    is returned. With `save`, a solve that is interrupted keeps what it has before it stops.
    """
    arguments = SpotArguments({"board": board, "oop": oop, "ip": ip, **options})
    game, goal = arguments.spot(), arguments.goal()
    wanted = wanted_in(game, line, cards, hand)
    file = None if save is None else _place_for(save)
    solver = Solver(announced(blueprint_for(game, goal)))
    try:
        solved = Solved.of(solver, converge(solver, goal, "Solving"), goal.accuracy)
    except (KeyboardInterrupt, Cancelled):
        if file and solver.iterations:
            _keep_unfinished(solver, goal, file)
        raise
    del solver  # and its memory
    warn_unless_reached(goal, solved.exploitability)
    if file:
        _write(file, solved)
    return Solution(wanted.point_in(solved), wanted.hand)


def _keep_unfinished(solver: Solver, goal: Goal, file: Path) -> None:
    with job.current().afresh().running():
        solved = Solved.of(solver, solver.measure(), goal.accuracy, stopped=True)
        _write(file, solved)
        found = (
            f"{solved.iterations} iterations, with an exploitability of {solved.exploitability:.2%}"
        )
        job.report(f"Saved {quote(file)} as not converged: {found}.", None)


def _place_for(file: paths.FilePath) -> Path:
    path = paths.locate(file)
    writing.check_writable(path.parent)
    with job.current().afresh().running():  # looking at it does not make it an input
        if path.exists() and (path.is_dir() or path.stat().st_size):
            with paths.opened(path) as stream:
                if not is_solution(stream):
                    raise InputError(
                        f"{quote(path)} exists, and is no solution. Choose another name."
                    )
    return path


def _write(path: Path, solved: Solved) -> None:
    writing.write_files(path.parent, {path.name: solution_bytes(solved)})
    job.current().inputs.add(path.resolve())  # so that no report replaces it
