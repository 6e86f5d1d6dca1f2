"""Step a solver until it is accurate enough, within a limit of memory."""

import math
import time
from typing import NamedTuple

from polarize.betting.spot import Spot
from polarize.core import job
from polarize.core.errors import InputError
from polarize.solver.cfr import Blueprint, Measure, Solver

GIB = 2**30
FINEST_PACKED = 0.0002  # to go below this exploitability, 16 bits are too few
FIRST_MEASURE = 20
WATCHED_EVERY = 10  # iterations


class Goal(NamedTuple):
    accuracy: float  # the exploitability to reach, as a share of the pot
    iterations: int
    memory: float  # in bytes


def blueprint_for(spot: Spot, goal: Goal, frozen: bool = False) -> Blueprint:
    """Plan a solve, or refuse one that needs too much memory."""
    packing = len(spot.board) == 3 and goal.accuracy >= FINEST_PACKED
    blueprint = Blueprint(spot, frozen=frozen, packing=packing)
    if (needed := blueprint.memory) > goal.memory:
        enough = math.ceil(100 * needed / GIB) / 100
        raise InputError(
            f"This solve of {spot.tree.decisions:,} decisions needs {in_gib(needed)} of memory, "
            f"and the limit is {in_gib(goal.memory)}. Raise `memory` to {enough:g}, or use fewer "
            "sizes or raises.",
            arguments=["memory"],
        )
    return blueprint


def in_gib(count: float) -> str:
    return f"{count / GIB:.3g} GiB" if count > GIB / 10 else f"{count / 2**20:.3g} MiB"


def converge(solver: Solver, goal: Goal, task: str) -> Measure:
    """Measuring costs most of an iteration, so it is done when the goal should be near."""
    expected, due, status = 80.0, FIRST_MEASURE, task
    last: tuple[int, float] | None = None
    started, watcher = 0.0, job.current().on_measure
    while True:
        solver.step()
        t = solver.iterations
        started = started or time.monotonic()  # the first step may have compiled
        if watcher and t % WATCHED_EVERY == 0:  # which changes nothing about when it stops
            watcher(t, solver.measure().exploitability)
        if t >= min(due, goal.iterations):
            found = solver.measure()
            if found.exploitability <= goal.accuracy or t >= goal.iterations:
                return found
            expected = min(
                _iterations_needed(last, (t, found.exploitability), goal.accuracy), goal.iterations
            )
            due = math.ceil(min(max(expected, 1.03 * t + 1), 2 * t, t + 250))
            last, status = (
                (t, found.exploitability),
                f"{task}, exploitability {found.exploitability:.2%}",
            )
        whole = max(expected, due)
        left = (time.monotonic() - started) / max(t - 1, 1) * (whole - t)
        job.report(f"{status}, {job.duration(left)} left" if last else status, min(t / whole, 1))


def _iterations_needed(
    before: tuple[int, float] | None, now: tuple[int, float], goal: float
) -> float:
    """Exploitability falls about as a power of the iterations, which two measures give."""
    power = 2.0 if before is None else math.log(before[1] / now[1]) / math.log(now[0] / before[0])
    return now[0] * (now[1] / goal) ** (1 / min(max(power, 1.5), 2.5))
