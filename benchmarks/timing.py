"""Time calls and commands, and print each figure beside its goal."""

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
            taken += [time.perf_counter() - start] * (run >= warm)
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


def row(job: str, ours: str, beside: str, goal: str, met: bool) -> None:
    print(f"| {job} | {ours} | {beside} | {goal} | {'met' if met else 'MISSED'} |", flush=True)


def under(job: str, ours: float, limit: float) -> None:
    row(job, shown(ours), "", f"under {shown(limit)}", ours < limit)


def faster(job: str, ours: float, peer: float, times: float) -> None:
    beside = f"xiapl {shown(peer)}: {peer / ours:.0f}x"
    row(job, shown(ours), beside, f"{times:g}x faster", peer / ours >= times)


def within(job: str, ours: float, name: str, yardstick: float, times: float) -> None:
    beside = f"{name} {shown(yardstick)}: {ours / yardstick:.2g} of it"
    row(job, shown(ours), beside, f"at most {times:g} of it", ours <= times * yardstick)


def memory(job: str, arguments: Sequence[str], limit: float) -> None:
    megabytes = peak_memory(arguments)
    row(f"{job}, memory", f"{megabytes:.0f} MB", "", f"under {limit:g} MB", megabytes < limit)
