"""Time the preflop table, beside a whole flop on the `standard` tree.

Usage: python benchmarks/table.py
"""

import os
import sys
import tempfile
from collections.abc import Callable

import numpy as np
import timing

from polarize import solve, solve_table
from polarize.spots.tables.arguments import TableArguments
from polarize.table.keeping import solved_table

POLARIZE = [sys.executable, "-m", "polarize"]
RUNS = 2
FINAL_TABLE = {
    "stacks": [12, 7, 20, 9, 15, 5, 11, 18, 8],
    "bb_ante": 1,
    "payouts": [30, 20, 14, 10, 8, 6, 5, 4, 3],
}
FIELD = {
    "others": np.random.default_rng(0).uniform(3, 60, 2000).round(1).tolist(),
    "payouts": (1000 / np.arange(1, 301) ** 0.8).round(2).tolist(),
}
TABLES = {
    "Heads-up": {"players": 2},
    "Six-max at 100 BB": {},
    "Six-max at 100 BB, raked": {"rake": 0.05, "rake_cap": 0.6},
    "Six-max at 30 BB, with an ante": {"stack": 30, "bb_ante": 1},
    "Nine-handed at 100 BB": {"players": 9},
    "Nine-handed at 100 BB, raked": {"players": 9, "rake": 0.05, "rake_cap": 0.6},
}
LINES = {
    6: ["btn raise 2", "utg call, co call", "utg raise 7, hj call, co call, btn call"],
    9: ["utg call", "utg raise 4, lj call", "utg call, utg1 call, lj call, co call, btn raise 8"],
}


def solving(**options: object) -> Callable[[], object]:
    table = TableArguments(options)
    return lambda: solved_table(table.game(), table.goal)


def tables() -> None:
    (flop,) = timing.seconds(lambda: solve("9s7s4h", tree="standard"), runs=RUNS)
    solving(players=4)()  # which loads the kernels
    for job, options in TABLES.items():
        timing.row(
            job, *timing.seconds(solving(**options), runs=1, warm=False), "a whole flop", flop
        )
    for job, push_fold in (("push or fold", True), ("all sizes", False)):
        game = FINAL_TABLE | {"push_fold": push_fold}
        field, alone = timing.seconds(solving(**game | FIELD), solving(**game), runs=1, warm=False)
        timing.row(f"Nine under ICM, {job}, 2,000 others", field, "no others", alone)
    for players in LINES:
        timing.memory(
            f"{players} seats", [*POLARIZE, "preflop", "table", "--players", str(players)]
        )


def lines() -> None:
    """Each run reads the table from the cache, so no run finds a line that an earlier solved."""
    for players, some in LINES.items():
        for line in some:
            call = lambda: solve_table(players=players, line=line).strategy  # noqa: B023, E731
            command = [*POLARIZE, "preflop", "table", "--players", str(players), "--line", line]
            ours, whole = timing.seconds(call, lambda: timing.command(command), runs=RUNS)  # noqa: B023
            timing.row(f"`{line}`, {players} seats", ours, "the whole command", whole)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as empty:
        os.environ["POLARIZE_CACHE_DIR"] = empty
        tables()
        lines()
