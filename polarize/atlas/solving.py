"""Solve an atlas's boards, here or on a cluster, and keep each one's rows as they come."""

import json
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from polarize.atlas.survey import Atlas, Solves, table_of_boards
from polarize.atlas.task import BoardTask, Rows
from polarize.betting.rules import SEATS
from polarize.betting.spot import RARE
from polarize.core import job
from polarize.core.board import Board
from polarize.core.errors import warn
from polarize.core.job import Progress, duration
from polarize.files import cache
from polarize.solver.backend import GPU
from polarize.spots.solves import warn_unless_reached


def solved_atlas(
    boards: Sequence[tuple[Board, int]], tasks: list[BoardTask], scheduler: str | None
) -> Atlas:
    """Return the atlas of some boards, each with its weight, from their tasks."""
    found, first = _rows_of(tasks, scheduler), min(tasks, key=lambda task: len(task.board))
    rows = [
        ((*board, *cards), weight, figures)
        for board, weight in boards
        for cards, figures in found[board]
    ]
    by_seat, tree, locks, loose = first.setup
    recipes = by_seat[first.hero], by_seat[1 - first.hero]
    table = table_of_boards(rows, recipes)
    warn_unless_reached(first.goal, table.exploitability.max())
    is_fast = first.goal.is_fast_on(first.spot.board)
    if first.sequel and (rare := (table.reach < RARE).sum()):
        warn(
            f"On {rare:,} of the boards under {RARE:.0%} of deals take the line, so the ranges "
            f"there are {'a guess' if is_fast else 'little more than noise'}."
        )
    line = first.sequel and first.sequel.line
    solves = Solves(tree.betting, locks, loose, SEATS[first.hero], line, is_fast)
    return Atlas(recipes, first.bins, table, solves)


def _rows_of(tasks: list[BoardTask], scheduler: str | None) -> dict[Board, Rows]:
    found, left = {}, []
    for place, task in enumerate(tasks):
        job.report("Looking in the cache", place / len(tasks))
        if stored := cache.recall(task.key):
            found[task.board] = json.loads(stored)
        else:
            left.append(task)
    if not left:
        return found
    if found:
        job.report(f"{len(found):,} of the {len(tasks):,} boards are in the cache.", None)
    clock = _Clock(len(left))
    if scheduler is None:
        finished = (_on_a_gpu if left[0].goal.device.startswith(GPU) else _here)(left, clock)
    else:
        from polarize.spots.cluster import on_a_cluster

        finished = on_a_cluster(scheduler, BoardTask.rows, left, clock.report)
    for task, rows in finished:
        cache.keep(task.key, stored := json.dumps(rows).encode())
        found[task.board] = json.loads(stored)
        clock.done += 1
    return found


class _Clock:
    """Reports an atlas's progress, and the time that is left."""

    def __init__(self, boards: int) -> None:
        self.boards, self.done = boards, 0
        self.started, self._job = time.monotonic(), job.current()

    def report(self, part: float = 0) -> None:
        """Say how far the atlas is. `part` is how far the board in hand is."""
        share, status = (self.done + part) / self.boards, f"{self.done:,} of {self.boards:,} solved"
        if self.done or part > 0.25:
            status += f", {duration((time.monotonic() - self.started) * (1 / share - 1))} left"
        with self._job.running():
            job.report(status, share)


def _here(tasks: list[BoardTask], clock: _Clock) -> Iterator[tuple[BoardTask, Rows]]:
    outer, furthest = job.current(), 0.0

    def listen(progress: Progress) -> None:
        """A board has several solves, and its first is the long one."""
        nonlocal furthest
        if progress.done is not None and progress.task != job.COMPILING:
            furthest = max(furthest, 0.9 * progress.done)
            clock.report(furthest)
        elif outer.on_progress and not clock.done:
            if furthest < 0.1:
                clock.started = time.monotonic()  # or compiling would count as solving
            outer.on_progress(progress)

    for task in tasks:
        with replace(outer, on_progress=listen, on_measure=None).running():
            furthest, rows = 0.0, task.rows()
        yield task, rows


def _on_a_gpu(tasks: list[BoardTask], clock: _Clock) -> Iterator[tuple[BoardTask, Rows]]:
    """Two at a time, so that the processor sets one board up while the GPU solves the other."""
    outer, pair = job.current(), ThreadPoolExecutor(2)

    def pass_on_notices(progress: Progress) -> None:
        if progress.done is None and outer.on_progress:
            outer.on_progress(progress)

    def rows_of(task: BoardTask) -> Rows:
        with replace(outer, on_progress=pass_on_notices, on_measure=None).running():
            return task.rows()

    try:
        clock.report()
        for finished in zip(tasks, pair.map(rows_of, tasks), strict=True):
            yield finished
            clock.report()
    except KeyboardInterrupt:
        outer.cancelled.set()
        raise
    finally:
        pair.shutdown(cancel_futures=True)
