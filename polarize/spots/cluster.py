"""Send tasks to a Dask cluster. Nothing else in polarize needs Dask."""

import concurrent.futures
import pickle
import time
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any, TypeVar

import polarize
from polarize.core.errors import InputError, listing, printable, quote, warn

Task = TypeVar("Task")
Done = TypeVar("Done")

SECONDS_TO_CONNECT = 10
SECONDS_BETWEEN_LOOKS = 0.25
SECONDS_BETWEEN_COUNTS = 2  # of the workers


def on_a_cluster(
    address: str, work: Callable[[Task], Done], tasks: Sequence[Task], waiting: Callable[[], None]
) -> Iterator[tuple[Task, Done]]:
    """Yield each task with its answer, as they come. Dask gives a lost worker's task to another."""
    version, run = _on_a_worker(polarize.__version__)
    with _connected(address) as client:
        _refuse_other_versions(client.run(version, on_error="ignore") if client.nthreads() else {})
        watch = _WorkerWatch(client, address)
        executor = client.get_executor(pure=False)
        running = {executor.submit(run, zlib.compress(pickle.dumps((work, t)))): t for t in tasks}
        lost = 0
        while running:
            waiting()
            watch.look(len(running))
            finished, _ = concurrent.futures.wait(running, SECONDS_BETWEEN_LOOKS, "FIRST_COMPLETED")
            for future in finished:
                task = running.pop(future)
                if future.cancelled() or _is_the_clusters(future.exception()):
                    lost += 1
                    continue
                found, answer = future.result()
                _refuse_other_versions({"a worker that joined later": found})
                yield task, answer
            if client.status != "running":
                lost, running = lost + len(running), {}
        if lost:
            raise OSError(
                f"The cluster at {quote(address)} lost {lost:,} of {len(tasks):,} tasks: its "
                "scheduler is gone, or its workers keep dying. "
                "What is done is in the cache, so the same command goes on from there"
            )


class _WorkerWatch:
    """Says so whenever the cluster is left with no worker, which would look like a long solve."""

    def __init__(self, client: Any, address: str) -> None:
        self._client, self._address = client, address
        self._workers: int | None = None
        self._next_look = 0.0

    def look(self, tasks: int) -> None:
        if time.monotonic() < self._next_look or self._client.status != "running":
            return
        self._next_look = time.monotonic() + SECONDS_BETWEEN_COUNTS
        with suppress(OSError):  # the scheduler is gone, which the caller finds out
            before, self._workers = self._workers, len(self._client.nthreads())
            if not self._workers and before != 0:
                how = "has no workers" if before is None else "has lost all its workers"
                warn(
                    f"Waiting for a worker: the cluster at {quote(self._address)} {how}, and "
                    f"{tasks:,} of the boards are still to solve. Start one with: "
                    f"dask worker {printable(self._address)} --nthreads 1"
                )


def _connected(address: str) -> Any:
    try:
        import distributed
    except ImportError:
        problem = '`scheduler` needs Dask. Install it with: pip install "polarize[cluster]"'
        raise InputError(problem, arguments=["scheduler"]) from None
    try:
        # An empty address would start a cluster of its own.
        return distributed.Client(address or "?", timeout=SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError, TypeError, RuntimeError):
        raise InputError(
            f"No Dask scheduler answers at {quote(address)}. Start one with `dask scheduler`, "
            "and give the address that it prints, such as tcp://HOST:8786."
        ) from None


def _on_a_worker(wanted: str) -> tuple[Callable[[], str], Callable[[bytes], tuple[str, Any]]]:
    """Inner functions travel whole, so these run even where polarize is older or missing."""

    def version() -> str:
        try:
            return __import__("polarize").__version__
        except ImportError:
            return "none"

    def run(packed: bytes) -> tuple[str, Any]:
        if (found := version()) != wanted:
            return found, None
        work, task = pickle.loads(zlib.decompress(packed))
        return found, work(task)

    return version, run


def _refuse_other_versions(versions: dict[str, str]) -> None:
    own = polarize.__version__
    if others := [f"{name} has {found}" for name, found in versions.items() if found != own]:
        raise InputError(
            f"Every worker needs polarize {own}, and {listing(others, 3)}. "
            "Install the same version there, or stop those workers."
        )


def _is_the_clusters(error: BaseException | None) -> bool:
    """Whether an error is Dask's, as when a task's workers keep dying, and not the task's own."""
    return type(error).__module__.startswith(("distributed", "concurrent", "asyncio"))
