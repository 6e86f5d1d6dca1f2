"""The solves that other analyses ask for. Those of flops are kept in the cache."""

import io
import json
from dataclasses import replace
from pathlib import Path

import numpy as np

from polarize.betting.spot import Spot
from polarize.core import job
from polarize.core.errors import quote, warn
from polarize.files import cache
from polarize.reports.words import counted, two_digits
from polarize.solver.driver import GIB, Goal, Measure, Solve, in_gib
from polarize.solver.game import Game
from polarize.solver.solved import SolvedSpot
from polarize.spots.record import spot_key
from polarize.spots.saved import read_solution, solution_bytes, write_solution

WORTH_ANNOUNCING = GIB / 10


def solved(spot: Spot, goal: Goal, own: Solve | None = None) -> tuple[SolvedSpot, Measure]:
    """Return a spot's solution and its measure, from the cache if it is there.

    A caller that brings its `own` solve gets what there is of it after a stop, and can go on.
    """
    key = spot_key("solution", spot, goal) if len(spot.board) == 3 else None
    if key and (stored := cache.recall(key)):
        figures, _, file = stored.partition(b"\n")
        solution = replace(read_solution(io.BytesIO(file), key.path.name), spot=spot)
        return solution, read_measures(figures)[0]
    solve = own or Solve(Game(spot), goal)
    if solve.memory > WORTH_ANNOUNCING and not solve.is_fast:
        announce(solve)
    try:
        found = solve.run()
    except job.Cancelled:
        if not (own and solve.iterations):
            raise
        return as_stopped(solve)
    return _kept(solve, found), found


def solved_with_rivers(spot: Spot, goal: Goal) -> tuple[SolvedSpot, Solve]:
    """Return the solve too, for work on its rivers. The cache has none, so it is only filled."""
    solve = Solve(Game(spot), goal)
    if solve.memory > WORTH_ANNOUNCING:
        announce(solve)
    found = solve.run()
    warn_unless_reached(goal, found.exploitability)
    return _kept(solve, found), solve


def _kept(solve: Solve, found: Measure) -> SolvedSpot:
    solution, spot = SolvedSpot.of(solve, found), solve.game.spot
    if len(spot.board) == 3 and not solve.has_inherited:  # or the same call could give another
        stored = measures_bytes(found) + b"\n" + solution_bytes(solution)
        cache.keep(spot_key("solution", spot, solve.goal), stored)
    return solution


def solved_afresh(spot: Spot, goal: Goal, file: Path | None) -> SolvedSpot:
    """Solve without the cache. The file gets the solution, or what there is of it after a stop."""
    solve = Solve(Game(spot), goal)
    announce(solve)
    try:
        solution = SolvedSpot.of(solve, solve.run())
    except (KeyboardInterrupt, job.Cancelled):
        if file and solve.iterations:
            _save_unfinished(solve, file)
        raise
    del solve  # and its memory
    warn_unless_reached(goal, solution.exploitability)
    if file:
        write_solution(file, solution)
    return solution


def as_stopped(solve: Solve) -> tuple[SolvedSpot, Measure]:
    with job.current().afresh().running():
        found = solve.measure()
        return SolvedSpot.of(solve, found, stopped=True), found


def announce(solve: Solve) -> None:
    decisions = solve.game.spot.tree.decisions
    job.report(f"Solving {decisions:,} decisions in {in_gib(solve.memory)} of memory.", None)


def warn_unless_reached(goal: Goal, exploitability: float) -> None:
    if exploitability > goal.accuracy:
        whose = " (on a flop, the stand-in game's)" if goal.fast else ""
        warn(
            f"The accuracy of {100 * goal.accuracy:g}% was not reached in "
            f"{counted(goal.iterations, 'iteration')}: the exploitability{whose} is "
            f"{two_digits(exploitability)} of the pot. Allow more iterations."
        )


def _save_unfinished(solve: Solve, file: Path) -> None:
    solution, found = as_stopped(solve)
    with job.current().afresh().running():
        write_solution(file, solution)
        how_far = (
            f"{solve.iterations} iterations, with an exploitability of {found.exploitability:.2%}"
            f"{' in the stand-in game' if solve.is_fast else ''}"
        )
        job.report(f"Saved {quote(file)} as not converged: {how_far}.", None)


def measures_bytes(*measures: Measure) -> bytes:
    records = [
        {
            "hand_best": [row.tolist() for row in one.hand_best],
            "best": list(one.best),
            "exploitability": one.exploitability,
        }
        for one in measures
    ]
    return json.dumps(records).encode()


def read_measures(stored: bytes) -> list[Measure]:
    return [
        Measure(tuple(map(np.array, one["hand_best"])), tuple(one["best"]), one["exploitability"])
        for one in json.loads(stored)
    ]
