"""Warnings and progress, on standard error."""

import os
import shutil
import sys
import textwrap
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, TextIO

from polarize.core.errors import Problem, printable
from polarize.core.job import Job, Progress

if TYPE_CHECKING:
    import rich.progress

MOST_WARNINGS = 20
SECONDS_BEFORE_A_BAR = 0.5
SECONDS_BETWEEN_LINES = 2.0


def say(message: str) -> None:
    """Print a line, wrapped for a person and whole for a log."""
    message = printable(message)
    if sys.stderr.isatty():
        width = shutil.get_terminal_size().columns
        message = textwrap.fill(message, width, break_on_hyphens=False, break_long_words=False)
    try:
        print(message, file=sys.stderr, flush=True)
    except OSError:
        discard(sys.stderr)


def worded(problem: BaseException) -> str:
    """Return a message with the library's arguments as this command's flags."""
    if isinstance(problem, Problem):
        return problem.worded(lambda name: f"--{name.rstrip('_').replace('_', '-')}")
    return str(problem)


def discard(stream: TextIO) -> None:
    """Give a stream that has failed somewhere to write, since Python flushes it as it exits."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


class _Feedback:
    """Shows a job's warnings once each, and its progress as a bar or as lines."""

    def __init__(self) -> None:
        self._said: set[str] = set()
        self._last = time.monotonic()
        self._bar: rich.progress.Progress | None = None

    def warning(self, warning: Warning) -> None:
        crowded = len(self._said) >= MOST_WARNINGS
        self._once("Further warnings are left out." if crowded else f"Warning: {worded(warning)}")

    def progress(self, progress: Progress) -> None:
        task, done = progress
        waited = time.monotonic() - self._last
        if done is None:
            self._once(task)
        elif not sys.stderr.isatty():
            if waited > SECONDS_BETWEEN_LINES and done >= 0.01:
                say(f"{task}: {done:.0%}")
                self._last = time.monotonic()
        elif self._bar is not None:
            self._bar.update(self._bar.task_ids[0], description=task, completed=done)
        elif waited > SECONDS_BEFORE_A_BAR:
            import rich.progress
            from rich.console import Console

            self._bar = rich.progress.Progress(
                console=Console(stderr=True), transient=True, redirect_stdout=False
            )
            self._bar.add_task(task, total=1)
            self._bar.start()

    def close(self) -> None:
        if self._bar is not None:
            self._bar.stop()

    def _once(self, message: str) -> None:
        if message not in self._said:
            self._said.add(message)
            say(message)


@contextmanager
def feedback() -> Iterator[None]:
    shown = _Feedback()
    with Job(shown.progress, shown.warning).running():
        try:
            yield
        finally:
            shown.close()
