"""While a first solve compiles its kernels, let another core compile those that show its answer."""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace

from polarize.core import job

_USES_THEM = [sys.executable, "-m", "polarize", "board", "9s7s4h", "--json"]


@contextmanager
def precompiling() -> Iterator[None]:
    """numba compiles in one thread at a time, so it takes a process. That fills the same cache."""
    outer, is_due = job.current(), (os.cpu_count() or 1) > 1

    def listen(progress: job.Progress) -> None:
        nonlocal is_due
        if is_due and progress.task == job.COMPILING:
            is_due, quiet = False, subprocess.DEVNULL
            helper = subprocess.Popen(_USES_THEM, stdin=quiet, stdout=quiet, stderr=quiet)
            helpers.enter_context(helper)
            helpers.callback(helper.kill)
        if outer.on_progress:
            outer.on_progress(progress)

    with ExitStack() as helpers, replace(outer, on_progress=listen).running():
        yield
