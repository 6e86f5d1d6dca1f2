"""Compile kernels with numba, and share their work among threads.

Kernels release the GIL and plain threads run them. That compiles far quicker than numba's
parallel mode, is safe after a fork, and leaves the main thread free for progress and Ctrl-C.
"""

import os
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache
from typing import Any, TypeVar, cast

import numba
from numba.core import event

from polarize import progress

Function = TypeVar("Function", bound=Callable[..., Any])
Job = TypeVar("Job")
Outcome = TypeVar("Outcome")

THREADS: int = numba.config.NUMBA_NUM_THREADS
COMPILING = "Compiling the kernels. This takes some seconds, on the first run only."
_WORKER = "polarize-worker"


def kernel(function: Function) -> Function:
    """Compile a function on first use, and keep the machine code wherever it can be written."""
    return _compile(function)


def inner_kernel(function: Function) -> Function:
    """A kernel that makes no arrays, and so need not count references to those it is given.

    The counts are atomic, and threads that share tables would spend their time fighting over them.
    """
    return _compile(function, _nrt=False)


def _compile(function: Function, **options: object) -> Function:
    # Reordering sums is what lets the compiler use vector instructions.
    options |= {"nogil": True, "error_model": "numpy", "fastmath": {"reassoc", "contract", "nsz"}}
    options |= {"no_cfunc_wrapper": True}
    try:
        return cast(Function, numba.njit(cache=True, **options)(function))
    except RuntimeError:  # neither the package nor the user's cache folder is writable
        return cast(Function, numba.njit(**options)(function))


def in_threads(
    work: Callable[[Job], Outcome], jobs: Sequence[Job], task: str = ""
) -> Iterator[Outcome]:
    """Yield work(job) for each job in order, so that sums do not depend on the threads."""
    if len(jobs) == 1 or threading.current_thread().name.startswith(_WORKER):
        yield from map(work, jobs)  # a worker that waited for other workers could wait for ever
        return
    if len(jobs) <= THREADS and not task:  # short work, for which waking one thread fewer pays
        others = [_pool().submit(work, job) for job in jobs[1:]]
        yield from [*map(work, jobs[:1]), *(future.result() for future in others)]
        return
    ahead = 4 * THREADS
    running: deque[Future[Outcome]] = deque(_pool().submit(work, job) for job in jobs[:ahead])
    try:
        for done in range(len(jobs)):
            outcome = running.popleft().result()
            if done + ahead < len(jobs):
                running.append(_pool().submit(work, jobs[done + ahead]))
            if task:
                progress.report(task, (done + 1) / len(jobs))
            yield outcome
    finally:
        for future in running:
            future.cancel()


def slices(count: int, size: int) -> list[slice]:
    return [slice(start, min(start + size, count)) for start in range(0, count, size)]


@cache
def _pool() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(THREADS, thread_name_prefix=_WORKER)


class _CompileNotice(event.Listener):
    def on_start(self, _: object) -> None:
        progress.report(COMPILING, None)

    def on_end(self, _: object) -> None:
        pass


event.register("numba:compile", _CompileNotice())
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_pool.cache_clear)  # a child has none of the threads
