"""Time three-way solves beside a heads-up flop, and judge the fast flop against whole ones.

Usage: python benchmarks/three_way.py [speed] [board] [judge] [play]

The wide spot is the six-max table's open from the cutoff, with calls from the button and the big
blind. A whole three-way flop fits in memory only with narrow ranges, so the judge has those.
"""

import os
import sys
import tempfile
import time
import warnings
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the command does

import numpy as np
from fast import loss_error
from timing import peak_memory, seconds, shown

import polarize
from polarize.solver.driver import Solve
from polarize.solver.game import Game
from polarize.solver.solved import SolvedSpot
from polarize.spots.arguments import SpotArguments

LINE, FLOPS, TRUTH = "co raise, btn call, bb call", ("9s7s4h", "Kh7d2s"), 0.002
# A raiser between two callers, and a squeezer against both.
RAISED = {
    "oop": "99-77,KJs,QTs,T9s,65s,A5s",
    "mid": "QQ+,AK,AJs,KQs,76s",
    "ip": "JJ-88,AQs,KTs,JTs,87s",
    "pot": 8,
}
SQUEEZED = {
    "oop": "JJ+,AK,A5s,KQs",
    "mid": "QQ-99,AQs,AJs,KQs",
    "ip": "TT-77,ATs,QJs,JTs,98s",
    "pot": 33,
}
NARROW = [
    ("Ks8s3h", "raised", RAISED | {"stack": 20}),
    ("Td9d6c", "raised", RAISED | {"stacks": "30,12,30"}),
    ("Qh7h4h", "raised", RAISED | {"stack": 50}),
    ("8c8d5c", "squeezed", SQUEEZED | {"stack": 89}),
    ("AhTh7d", "squeezed", SQUEEZED | {"stack": 60, "rake": "5%", "rake_cap": 3}),
    (
        "Js9s4s",
        "raised, on a bubble",
        RAISED | {"stacks": "20,9,14", "payouts": "50,30,20", "others": 10},
    ),
]


def timed(given: dict[str, object]) -> tuple[float, SolvedSpot]:
    """From the arguments to the solution."""
    start, arguments = time.perf_counter(), SpotArguments(given)
    solve = Solve(Game(arguments.spot()), arguments.goal())
    solved = SolvedSpot.of(solve, solve.run())
    return time.perf_counter() - start, solved


def speed(spot: str) -> None:
    print("| board | three players | a whole heads-up flop | times as long |\n|---|---|---|---|")
    for flop in FLOPS:
        (three, solved), (two, _) = timed({"board": flop, "spot": spot}), timed({"board": flop})
        memory = peak_memory(
            [sys.executable, "-m", "polarize", "solve", flop, "--spot", spot, "--iterations", "2"]
        )
        effort = f"{shown(three)}, {solved.iterations} iterations, {memory:,.0f} MB"
        print(f"| {flop} | {effort} | {shown(two)} | {three / two:.2f} |", flush=True)
    for board in (f"{flop}{later}" for later in ("Jd", "Jd2c") for flop in FLOPS):
        runs = [timed({"board": board, "spot": spot}) for _ in range(3)]
        taken = np.median([taken for taken, _ in runs])
        print(f"| {board} | {shown(taken)}, {runs[0][1].iterations} iterations | | |", flush=True)


def board(_: str) -> None:
    for cards in ("9s7s4hJd", *FLOPS):
        (taken,) = seconds(
            lambda cards=cards: polarize.analyze_board(cards, "random", "random", third="random")
        )
        print(f"| `board {cards}`, three full ranges | {shown(taken)} |", flush=True)


def judge(_: str) -> None:
    """The errors are as in fast.py. That in EV is the mean of the three players'."""
    print("| flop | pot | whole | fast | loss error | error in EV | largest |\n" + "|---" * 7 + "|")
    errors = []
    for flop, pot, given in NARROW:
        fast_seconds, fast = timed({"board": flop, **given})
        whole_seconds, whole = timed({"board": flop, **given, "fast": False, "accuracy": TRUTH})
        evs = [
            abs(fast.start.range_ev(p) - whole.start.range_ev(p)) / whole.start.pot_worth(p)
            for p in range(3)
        ]
        errors.append((loss_error(whole, fast), np.mean(evs), max(evs)))
        cells = (
            flop,
            pot,
            shown(whole_seconds),
            shown(fast_seconds),
            *(f"{e:.2%}" for e in errors[-1]),
        )
        print(f"| {' | '.join(cells)} |", flush=True)
    print(f"| median | | | | {' | '.join(f'{e:.2%}' for e in np.median(errors, axis=0))} |")


def play(spot: str) -> None:
    """How the cutoff bets when the big blind checks, against the same ranges without the button."""
    oop, mid, _ = SpotArguments({"spot": spot}).recipes
    print(
        "| flop | players | bets | of the bets, large | weaker than a middle pair |\n"
        + "|---" * 5
        + "|"
    )
    for flop in (*FLOPS, "AsJh5d"):
        for players, game in ((2, {"oop": oop, "ip": mid}), (3, {"spot": spot})):
            node = polarize.solve(flop, **game, pot=8, flop_bet="33%,75%", fast=True, line="x")
            _, small, large = node.actions.frequency
            hands = node.hands[node.hands.player == node.summary["to_act"]].set_index("hand")
            betting = (
                hands.probability
                * node.strategy.query("action == 'bet'").groupby("hand").frequency.sum()
            )
            weak = (
                betting[hands.category.isin(["weak-pair", "ace-high", "air"])].sum() / betting.sum()
            )
            shares = small + large, large / (small + large), weak
            print(f"| {flop} | {players} | {' | '.join(f'{s:.0%}' for s in shares)} |", flush=True)


def main() -> None:
    warnings.simplefilter("ignore")
    for given in (
        {"fast": False},
        {"mid": "QQ"},
        {"mid": "QQ", "fast": False},
        {"mid": "QQ", "board": "9s7s4hJd"},
    ):
        timed({"board": "9s7s4h", "oop": "AA", "ip": "KK", "tree": "pot", "iterations": 2} | given)
    with tempfile.TemporaryDirectory() as folder:
        polarize.solve_table().save(table := Path(folder, "six-max.zip"))
        for part in (speed, board, judge, play):
            if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
                part(f"{table}#{LINE}")


if __name__ == "__main__":
    main()
