"""Share the kernels' work among threads.

Kernels release the GIL and plain threads run them. That compiles far quicker than numba's
parallel mode, is safe after a fork, and leaves the main thread free for progress and Ctrl-C.
"""

import os
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import copy_context
from functools import cache
from typing import TypeVar

import numba

from polarize.core import job

Batch = TypeVar("Batch")
Done = TypeVar("Done")

THREADS: int = numba.config.NUMBA_NUM_THREADS
_WORKER = "polarize-worker"


def in_threads(
    work: Callable[[Batch], Done], batches: Sequence[Batch], task: str = ""
) -> Iterator[Done]:
    """Yield work(batch) for each batch in order, so that sums do not depend on the threads."""

    def unless_cancelled(batch: Batch) -> Done:
        job.stop_if_cancelled()
        return work(batch)

    def start(batch: Batch) -> Future[Done]:
        return _pool().submit(copy_context().run, unless_cancelled, batch)

    if len(batches) == 1 or threading.current_thread().name.startswith(_WORKER):
        yield from map(unless_cancelled, batches)  # a worker that waited might wait for ever
        return
    if len(batches) <= THREADS and not task:  # short work, for which waking one thread fewer pays
        others = list(map(start, batches[1:]))
        yield from [*map(unless_cancelled, batches[:1]), *(future.result() for future in others)]
        return
    ahead = 4 * THREADS
    running = deque(map(start, batches[:ahead]))
    try:
        for done in range(len(batches)):
            outcome = running.popleft().result()
            if done + ahead < len(batches):
                running.append(start(batches[done + ahead]))
            if task:
                job.report(task, (done + 1) / len(batches))
            yield outcome
    finally:
        for future in running:
            future.cancel()


def slices(count: int, size: int) -> list[slice]:
    return [slice(start, min(start + size, count)) for start in range(0, count, size)]


@cache
def _pool() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(THREADS, thread_name_prefix=_WORKER)


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_pool.cache_clear)  # a child has none of the threads
