"""Time the preflop table, and hold it against played hands.

Usage: python benchmarks/table.py [HISTORIES [PLAYER]]

The histories should be of six-max at 100 big blinds, with the cards of those who fold.
"""

import os
import sys
import tempfile
from collections import defaultdict

import numpy as np
import timing

from polarize import TableSolution, read_hands, solve_table
from polarize.core.cards import CLASSES
from polarize.ranges.presets import ACTIONS
from polarize.spots.tables.arguments import TableArguments
from polarize.table.keeping import solved_table

POLARIZE = [sys.executable, "-m", "polarize"]
TABLES = {
    "Heads-up": {"players": 2},
    "Six-max at 100 BB": {},
    "Six-max at 100 BB, raked": {"rake": 0.05, "rake_cap": 0.6},
    "Six-max at 30 BB, with an ante": {"stack": 30, "bb_ante": 1},
    "Nine-handed push or fold, under ICM": {
        "stacks": [12, 7, 20, 9, 15, 5, 11, 18, 8],
        "bb_ante": 1,
        "payouts": [30, 20, 14, 10, 8, 6, 5, 4, 3],
        "push_fold": True,
    },
    "Nine-handed at 100 BB": {"players": 9},
}


def speeds() -> None:
    for job, options in TABLES.items():
        table = TableArguments(options)
        runs = 1 if options.get("players") == 9 else 3
        call = lambda table=table: solved_table(table.game(), table.goal)  # noqa: E731
        timing.row(job, *timing.seconds(call, runs=runs, warm=runs > 1))
    for players in ("6", "9"):
        timing.memory(f"{players} seats", [*POLARIZE, "preflop", "table", "--players", players])
    node = [*POLARIZE, "preflop", "table", "--line", "co raise, btn call", "--seat", "bb"]
    ours, board = timing.seconds(
        lambda: timing.command(node), lambda: timing.command([*POLARIZE, "board", "9s7s4h"])
    )
    timing.row("A turn of a cached table", ours, "`board`", board)


def against_played_hands(table: TableSolution, histories: str, player: str | None) -> None:
    """Print what the players' choices lose, and how well the table foretells them."""
    lost, guesses, seen = defaultdict(lambda: np.zeros(2)), [], []
    for where, habit in read_hands(histories, player=player).habits.items():
        if where.raises > 1:
            continue
        here = table.at(f"{where.raiser} raise" if where.raises else "", where.seat).here
        rows = [ACTIONS.index(after.line[-1].action) for after in here.options]
        counts = habit.counts[rows, :CLASSES]
        kind = "against an open" if where.raises else "first in"
        lost[kind] += (counts * here.losses).sum(), counts.sum()
        if where.raises:
            guesses.append(here.play.frequency)
            seen.append(counts)
    for kind, (loss, count) in lost.items():
        print(f"| Lost by a choice {kind} | {loss / count:.4f} BB | {count:,.0f} choices |")
    guess, counts = np.stack(guesses, axis=1), np.stack(seen, axis=1)
    for action, own, taken in zip(ACTIONS[1:], guess[1:], counts[1:], strict=True):
        others, rates = counts.sum(axis=0) - taken, (own, taken.sum() / counts.sum())
        ours, constant = ((taken * (1 - p) ** 2 + others * p**2).sum() for p in rates)
        print(f"| Brier skill for a {action} of an open | {1 - ours / constant:.2f} | |")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as empty:
        os.environ["POLARIZE_CACHE_DIR"] = empty
        speeds()
        for player in [None, *sys.argv[2:]] if sys.argv[1:] else []:
            print(player or "All players")
            against_played_hands(solve_table(), sys.argv[1], player)
