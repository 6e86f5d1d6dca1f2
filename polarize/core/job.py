"""One call's progress, warnings, cancel flag and deadline.

The job is found in a ContextVar, so calls in several threads do not hear each other. Outside a
job the library is silent, and its warnings go to Python's own `warnings`.
"""

import math
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

COMPILING = "Compiling"  # the task whose progress counts the kernels of a first solve


class Cancelled(BaseException):
    """The job was told to stop. As with KeyboardInterrupt, `except Exception` lets it pass."""


class Progress(NamedTuple):
    """What a job is doing, and how far it is."""

    task: str
    done: float | None  # a share of the task; None for a notice


@dataclass
class Job:
    """Who listens to one call, what it has read, and whether it was told to stop."""

    on_progress: Callable[[Progress], None] | None = None
    on_warning: Callable[[Warning], None] | None = None
    inputs: set[Path] = field(default_factory=set)  # the files read, which no output may replace
    cancelled: threading.Event = field(default_factory=threading.Event)
    on_measure: Callable[[int, float], None] | None = None  # gets iterations and exploitability
    # The only files that a request from a browser, or a paper in a zip, may name.
    uploads: Mapping[str, bytes] | None = None
    within: Path | None = None  # for a student's answer, the only folder whose files it may name
    deadline: float = math.inf  # on the clock of `time.monotonic`; after it, as if cancelled

    def afresh(self) -> "Job":
        """Return a job with the same listeners, which has read nothing and is not cancelled."""
        return replace(self, inputs=set(), cancelled=threading.Event(), deadline=math.inf)

    def for_at_most(self, seconds: float) -> "Job":
        """Return the same job, but one that stops after so long."""
        return replace(self, deadline=min(self.deadline, time.monotonic() + seconds))

    @contextmanager
    def running(self) -> Iterator[None]:
        outer = _current.set(self)
        try:
            yield
        except KeyboardInterrupt:
            self.cancelled.set()  # Ctrl-C comes only to the main thread
            raise
        finally:
            _current.reset(outer)


_current: ContextVar[Job] = ContextVar("job")


def current() -> Job:
    return _current.get(None) or Job()


def stop_if_cancelled() -> None:
    if (job := _current.get(None)) and (job.cancelled.is_set() or time.monotonic() > job.deadline):
        raise Cancelled


def report(task: str, done: float | None) -> None:
    """Say how far the work is. Long work does so between batches, and is stopped here."""
    stop_if_cancelled()
    if (job := _current.get(None)) and job.on_progress:
        job.on_progress(Progress(task, done))


@contextmanager
def as_a_part(task: str, done: float) -> Iterator[None]:
    """Report on a whole task while a part of it is done, and keep the part's own reports quiet."""
    report(task, done)
    whole = current()

    def overall(progress: Progress) -> None:
        if whole.on_progress:
            is_news = progress.task.startswith(COMPILING)
            whole.on_progress(progress if is_news else Progress(task, done))

    with replace(whole, on_progress=overall, on_measure=None).running():
        yield


def duration(seconds: float) -> str:
    if seconds < 100:
        return f"{math.ceil(seconds)} s"
    return f"{seconds / 60:.0f} min" if seconds < 6000 else f"{seconds / 3600:.1f} h"
