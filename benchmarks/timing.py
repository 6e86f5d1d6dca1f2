"""Time calls and commands, and print the figures as rows of a table."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Sequence


def seconds(*calls: Callable[[], object], runs: int = 7, warm: bool = True) -> list[float]:
    """Return each call's median time. The calls take turns, so that noise hits them alike."""
    times: list[list[float]] = [[] for _ in calls]
    for run in range(runs + warm):
        for call, taken in zip(calls, times, strict=True):
            start = time.perf_counter()
            call()
            if run >= warm:
                taken.append(time.perf_counter() - start)
    return [statistics.median(taken) for taken in times]


def command(arguments: Sequence[str], **environment: str) -> None:
    done = subprocess.run(arguments, capture_output=True, env=os.environ | environment)
    if done.returncode > 1:  # 1 is homework with mistakes
        raise SystemExit(done.stderr.decode())


def peak_memory(arguments: Sequence[str]) -> float:
    """Return a command's peak in MB, on Linux. A small process starts it, or ours would count."""
    starter = (
        "import resource, subprocess, sys;"
        "subprocess.run(sys.argv[1:], capture_output=True, check=True);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    return int(subprocess.check_output([sys.executable, "-c", starter, *arguments])) / 1024


def shown(time_taken: float) -> str:
    if time_taken >= 100:
        return f"{time_taken:,.0f} s"
    return f"{time_taken:.3g} s" if time_taken >= 1 else f"{1000 * time_taken:.3g} ms"


def row(job: str, ours: float, name: str = "", other: float = 0) -> None:
    """Print a time, and how many times as long something else took in the same run."""
    beside = f"{name}: {shown(other)}, {other / ours:.3g} times as long" if name else ""
    print(f"| {job} | {shown(ours)} | {beside} |", flush=True)


def memory(job: str, arguments: Sequence[str]) -> None:
    print(f"| {job}, memory | {peak_memory(arguments):.0f} MB | |", flush=True)
