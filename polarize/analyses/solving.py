"""The solves that other analyses ask for. Those of flops are kept in the cache."""

import io
import json
from dataclasses import replace

import numpy as np

from polarize.analyses.keys import spot_key
from polarize.betting.spot import Spot
from polarize.core import job
from polarize.core.errors import warn
from polarize.formats.solution import read_solution, solution_bytes
from polarize.games.real import Decomposition, frozen_measures
from polarize.solver.cfr import Blueprint, Measure, Solver
from polarize.solver.converging import GIB, Goal, blueprint_for, converge, in_gib
from polarize.solver.position import Position
from polarize.solver.solved import Solved
from polarize.storage import cache


def solved(spot: Spot, goal: Goal, may_stop: bool = False) -> tuple[Solved, Measure]:
    """With `may_stop`, a solve that is cancelled returns what it has, marked as stopped."""
    if len(spot.board) > 3:
        return _solve(spot, goal, may_stop)
    key = spot_key("solution", spot, goal)
    if stored := cache.recall(key):
        figures, _, file = stored.partition(b"\n")
        solution = replace(read_solution(io.BytesIO(file), key.path.name), spot=spot)
        return solution, _unpacked(figures)[0]
    solution, found = _solve(spot, goal, may_stop)
    if not solution.stopped:
        cache.keep(key, _packed(found) + b"\n" + solution_bytes(solution))
    return solution, found


def split_ev(spot: Spot, goal: Goal) -> Decomposition:
    solution, real = solved(spot, goal)
    if len(spot.board) > 3:
        frozen, swapped = frozen_measures(spot, goal, real)
    elif stored := cache.recall(key := spot_key("frozen", spot, goal)):
        frozen, swapped = _unpacked(stored)
    else:
        frozen, swapped = frozen_measures(spot, goal, real)
        cache.keep(key, _packed(frozen, swapped))
    start = solution.start
    return Decomposition(solution, (real, frozen, swapped), Position(start), start)


def announced(blueprint: Blueprint) -> Blueprint:
    decisions = blueprint.spot.tree.decisions
    job.report(f"Solving {decisions:,} decisions in {in_gib(blueprint.memory)} of memory.", None)
    return blueprint


def warn_unless_reached(goal: Goal, exploitability: float) -> None:
    if exploitability > goal.accuracy:
        warn(
            f"The accuracy of {100 * goal.accuracy:g}% was not reached in {goal.iterations:,} "
            f"iterations: the exploitability is {100 * exploitability:.2g}% of the pot. "
            "Allow more iterations."
        )


def _solve(spot: Spot, goal: Goal, may_stop: bool) -> tuple[Solved, Measure]:
    blueprint = blueprint_for(spot, goal)
    solver = Solver(announced(blueprint) if blueprint.memory > GIB / 10 else blueprint)
    try:
        found = converge(solver, goal, "Solving")
    except job.Cancelled:
        if not (may_stop and solver.iterations):
            raise
        with job.current().afresh().running():
            found = solver.measure()
            return Solved.of(solver, found, goal.accuracy, stopped=True), found
    return Solved.of(solver, found, goal.accuracy), found


def _packed(*measures: Measure) -> bytes:
    return json.dumps(measures, default=np.ndarray.tolist).encode()


def _unpacked(stored: bytes) -> list[Measure]:
    return [
        Measure((np.array(oop), np.array(ip)), tuple(best), exploitability)
        for (oop, ip), best, exploitability in json.loads(stored)
    ]
