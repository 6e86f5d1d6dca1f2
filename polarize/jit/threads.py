"""Share the kernels' work among threads.

Kernels release the GIL and plain threads run them. That compiles far quicker than numba's
parallel mode, is safe after a fork, and leaves the main thread free for progress and Ctrl-C.
"""

import os
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextvars import ContextVar, copy_context
from functools import cache
from itertools import pairwise
from typing import TypeVar

import numba

from polarize.core import job

Batch = TypeVar("Batch")
Done = TypeVar("Done")

THREADS: int = numba.config.NUMBA_NUM_THREADS
_in_a_worker = ContextVar("in_a_worker", default=False)


def in_threads(
    work: Callable[[Batch], Done], batches: Sequence[Batch], task: str = ""
) -> Iterator[Done]:
    """Yield work(batch) for each batch in order, so that sums do not depend on the threads."""

    def unless_cancelled(batch: Batch) -> Done:
        job.stop_if_cancelled()
        return work(batch)

    def as_a_worker(batch: Batch) -> Done:
        _in_a_worker.set(True)
        return unless_cancelled(batch)

    def start(batch: Batch) -> Future[Done]:
        return _pool().submit(copy_context().run, as_a_worker, batch)

    if len(batches) == 1 or _in_a_worker.get():
        yield from map(unless_cancelled, batches)  # a worker that waited might wait for ever
        return
    # For short work, waking one thread fewer pays.
    helps = len(batches) <= THREADS and not task
    ahead = 4 * THREADS
    running = deque(map(start, batches[helps:ahead]))
    try:
        if helps:
            yield from (copy_context().run(as_a_worker, batch) for batch in batches[:1])
        for done in range(helps, len(batches)):
            outcome = running[0].result()
            running.popleft()
            if done + ahead < len(batches):
                running.append(start(batches[done + ahead]))
            if task:
                job.report(task, (done + 1) / len(batches))
            yield outcome
    except KeyboardInterrupt:
        job.current().cancelled.set()
        raise
    finally:
        if started := [future for future in running if not future.cancel()]:
            wait(started)  # so that nothing changes the caller's arrays afterwards


def side_by_side(work: Callable[[range], object], batches: range) -> None:
    """Give each thread one stretch of short, equal batches, which costs the fewest hand-overs."""
    ends = [len(batches) * k // THREADS for k in range(THREADS + 1)]
    stretches = [batches[start:end] for start, end in pairwise(ends) if start < end]
    list(in_threads(work, [batches] if _in_a_worker.get() else stretches))


def in_any_order(work: Callable[[int], object], batches: range) -> None:
    """Have each thread take the next batch that is left, with no hand-over between them."""
    left = iter(batches)

    def take(_: range) -> None:
        try:
            for batch in left:
                job.stop_if_cancelled()
                work(batch)
        finally:
            deque(left, 0)  # after a failure, the other threads find nothing more to do

    side_by_side(take, batches)


def slices(count: int, size: int) -> list[slice]:
    return [slice(start, min(start + size, count)) for start in range(0, count, size)]


@cache
def _pool() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(THREADS, thread_name_prefix="polarize")


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_pool.cache_clear)  # a child has none of the threads
