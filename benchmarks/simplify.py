"""What a five-line rule costs on the 25 flops, and how long `simplify` takes beside one solve.

    python benchmarks/simplify.py [FLOP...]

The decision is the button's first against the big blind, with every default.
"""

import sys
import time

import numpy as np

import polarize
from polarize.atlas.flop_set import FLOP_SET
from polarize.core.job import Job, Progress


def measured(flop: str) -> tuple[float, ...]:
    """`simplify` starts with just the solve that `solve` does, so that is timed in the same run."""
    moments: dict[str, float] = {}

    def listen(progress: Progress) -> None:
        if not progress.task.startswith(("Solving the decision", "Pricing")):
            moments["solved"] = time.perf_counter()

    started = time.perf_counter()
    with Job(listen).running():
        result = polarize.simplify(flop)
    whole, solve = time.perf_counter() - started, moments["solved"] - started
    *always, rule = 100 * result.options.cost_share
    print(
        f"{flop}  {always[0]:5.2f}% {always[1]:5.2f}% {rule:5.2f}%  {solve:5.1f} s {whole:6.1f} s  "
        + result.summary["rule"],
        flush=True,
    )
    return min(always), rule, whole / solve


def main() -> None:
    polarize.simplify("9s7s4h", "AA,76s", "KK,JTs")  # so that nothing is left to compile
    print("flop     check    bet   rule    solve    whole")
    figures = np.array([measured(flop) for flop in sys.argv[1:] or FLOP_SET]).T
    for name, row in zip(("best always, %", "rule, %", "times one solve"), figures, strict=True):
        print(f"{name}: median {np.median(row):.2f}, worst {row.max():.2f}")


if __name__ == "__main__":
    main()
