"""Time calls and commands, and print each figure beside its goal."""

import os
import statistics
import subprocess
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


def command(arguments: Sequence[str], **environment: str) -> float:
    """Run a command, and return its peak memory in MB. This needs Linux."""
    quiet = subprocess.DEVNULL
    child = subprocess.Popen(arguments, stdout=quiet, stderr=quiet, env=os.environ | environment)
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode > 1:  # 1 is homework with mistakes
        raise SystemExit(f"{arguments} failed")
    return usage.ru_maxrss / 1024


def shown(time_taken: float) -> str:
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


def memory(job: str, megabytes: float, limit: float) -> None:
    row(f"{job}, memory", f"{megabytes:.0f} MB", "", f"under {limit:g} MB", megabytes < limit)
