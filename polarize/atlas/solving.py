"""Solve an atlas's boards, here or on a cluster, and keep each one's rows as they come."""

import json
import time
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache as remembered
from typing import Any

from polarize.atlas.survey import Atlas, Solves, table_of_boards
from polarize.atlas.task import BoardTask, Rows, Sequel
from polarize.betting.rules import SEATS
from polarize.betting.spot import RARE
from polarize.board.inputs import Players
from polarize.core import defaults, job
from polarize.core.board import Board
from polarize.core.cards import deck_without
from polarize.core.errors import warn
from polarize.core.job import Job, Progress, duration
from polarize.files import cache
from polarize.jit.compiling import COUNTING
from polarize.ranges.filters import Recipe
from polarize.solver.backend import GPU
from polarize.solver.soundness import warn_that_raises_are_unanswered
from polarize.spots.after import need_a_street_to_play, node_on
from polarize.spots.arguments import SpotArguments, refuse_rake_and_locks
from polarize.spots.solves import warn_unless_reached


class AtlasSolver:
    """Solves an atlas with one call's options, which are all checked before the first solve."""

    def __init__(
        self,
        players: Players,
        bins: int,
        after: str | None,
        simplify: bool,
        options: Mapping[str, Any],
    ) -> None:
        self._players, self._bins, self._after = players, bins, after
        self._simplify = simplify
        self._arguments = SpotArguments({**players.by_seat(), **options})
        self._setup = remembered(self._arguments.setup)
        self._like: dict[int, BoardTask] = {}

    @property
    def recipes(self) -> list[Recipe]:
        """All that may tell the suits apart."""
        _, _, locks, loose = self._setup(3)
        return [*self._arguments.recipes, *locks.values(), *(lock.hands for lock in loose)]

    def atlas(self, boards: Sequence[tuple[Board, int]], scheduler: str | None) -> Atlas:
        fewest_cards = 3 if self._after else min(len(board) for board, _ in boards)
        self._arguments.refuse_idle_arguments(6 - fewest_cards)
        tasks = {board: self._task(board) for board, _ in boards}
        found = _rows_of(list(tasks.values()), scheduler)
        rows = [
            ((*board, *cards), weight, figures)
            for board, weight in boards
            for cards, figures in found[board]
        ]
        recipes = tuple(self._players.named(self._arguments.recipes).values())
        table, first = table_of_boards(rows, recipes), self._like[min(self._like)]
        warn_unless_reached(first.goal, table.exploitability.max())
        if first.sequel and (rare := (table.reach < RARE).sum()):
            warn(
                f"On {rare:,} of the boards under {RARE:.0%} of deals take the line, so the ranges "
                "there are little more than noise."
            )
        line, (_, tree, locks, loose) = first.sequel and first.sequel.line, first.setup
        solves = Solves(tree.betting, locks, loose, SEATS[first.hero], line)
        return Atlas(recipes, self._bins, table, solves)

    def _task(self, board: Board) -> BoardTask:
        if len(board) not in self._like:
            setup, sequel = self._setup(3 if self._after else 6 - len(board)), None
            if self._after:
                with_a_turn = Board((*board, deck_without(board)[0])) if len(board) == 3 else board
                start = node_on(setup.tree, self._after, with_a_turn)
                need_a_street_to_play(setup.tree, start)
                tree = self._arguments.tree_from(setup.tree, start, defaults.TREE)
                sequel = Sequel(start.line, tree, self._arguments.goal(defaults.EV_FLOP_ACCURACY))
            else:
                refuse_rake_and_locks(setup)
            warn_that_raises_are_unanswered(setup.tree)
            goal, hero = self._arguments.goal(), self._players.seat
            self._like[len(board)] = BoardTask(
                board, setup, goal, hero, self._bins, sequel, self._simplify
            )
        return self._like[len(board)]._replace(board=board)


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
        finished = (_on_a_card if left[0].goal.device.startswith(GPU) else _here)(left, clock)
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
        """`part` is how far the board in hand is."""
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
        if progress.done is not None and progress.task != COUNTING:
            furthest = max(furthest, 0.9 * progress.done)
            clock.report(furthest)
        elif outer.on_progress and not clock.done:
            if furthest < 0.1:
                clock.started = time.monotonic()  # or compiling would count as solving
            outer.on_progress(progress)

    for task in tasks:
        with Job(listen, outer.on_warning, cancelled=outer.cancelled).running():
            furthest, rows = 0.0, task.rows()
        yield task, rows


def _on_a_card(tasks: list[BoardTask], clock: _Clock) -> Iterator[tuple[BoardTask, Rows]]:
    """Two at a time, so that the processor sets one board up while the card solves the other."""
    outer, pair = job.current(), ThreadPoolExecutor(2)

    def pass_on_notices(progress: Progress) -> None:
        if progress.done is None and outer.on_progress:
            outer.on_progress(progress)

    def rows_of(task: BoardTask) -> Rows:
        with Job(pass_on_notices, outer.on_warning, cancelled=outer.cancelled).running():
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
