"""Judge the fast solve beside the whole game: its speed, its loss error, and what its play costs.

Usage: python benchmarks/fast.py [--tuned-on] [--no-cost] [FLOP...]

The truth is the whole game solved to 0.12%. The spots are held out: nothing in the fast solve was
chosen on them. `--tuned-on` runs those that it was chosen on.
"""

import argparse
import os
import sys
import time
import warnings
from dataclasses import replace
from typing import NamedTuple

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the command does

import numpy as np
from timing import peak_memory, shown

from polarize.betting.line import Line
from polarize.ranges.filters import Recipe
from polarize.ranges.range import Range
from polarize.solver.driver import Goal, Measure, Solve
from polarize.solver.game import Game
from polarize.solver.margins import LEAST_MARGIN, PART_OF_THE_MIX, margin_of, roughness_of
from polarize.solver.solved import SolvedNode, SolvedSpot
from polarize.spots.arguments import SpotArguments

DEFAULT, TRUTH, FOR_A_COST = 0.005, 0.0012, 0.002
OFTEN, NEAR = 0.05, 0.1  # a decision's reach, and a true loss, for it to count
LIMPED = {"oop": "65%", "ip": "random", "pot": 2}

# The flop, what kind it is, the pot, and the arguments.
HELD_OUT = [
    ("Kc8d3s", "dry", "raised, deep", {"spot": "btn-vs-bb"}),
    ("Td8d6c", "drawing", "raised, short", {"spot": "co-vs-bb", "stack": 27.5}),
    ("JsJd5s", "paired", "raised, deep", {"spot": "hj-vs-bb"}),
    ("Qh8h4h", "monotone", "raised, short", {"spot": "btn-vs-bb", "stack": 22.5}),
    ("Qd6s2c", "dry", "3-bet, short", {"spot": "btn-vs-sb-3bet", "stack": 39}),
    ("9c8c5h", "drawing", "3-bet, deep", {"spot": "co-vs-btn-3bet"}),
    ("7h7s3d", "paired", "3-bet, short", {"spot": "hj-vs-co-3bet", "stack": 42.5}),
    ("KsTs7s", "monotone", "3-bet, deep", {"spot": "btn-vs-bb-3bet"}),
    ("Ah9c4d", "dry", "limped, short", LIMPED | {"stack": 19}),
    ("QcJd9c", "drawing", "limped, deep", LIMPED | {"stack": 99}),
    ("Td4s4d", "paired", "limped, short", LIMPED | {"stack": 29}),
    ("Jc7c2c", "monotone", "limped, deep", LIMPED | {"stack": 99}),
]
TUNED_ON = [
    ("Qh7d3c", "dry", "raised, deep", {"spot": "btn-vs-bb"}),
    ("9s7s4h", "drawing", "raised, deep", {"spot": "btn-vs-bb"}),
    ("8h8d3h", "paired", "raised, short", {"spot": "co-vs-bb", "stack": 27.5}),
    ("Kd9d5d", "monotone", "raised, deep", {"spot": "utg-vs-bb"}),
    ("KdTs4s", "drawing", "raised, short", {"spot": "utg-vs-btn", "stack": 37}),
    ("Jh9h8c", "drawing", "3-bet, deep", {"spot": "btn-vs-sb-3bet"}),
    ("Ad7c2s", "dry", "3-bet, deep", {"spot": "co-vs-btn-3bet"}),
    ("Th7h2c", "drawing", "3-bet, deep", {"spot": "co-vs-bb-3bet"}),
    ("AcJc5c", "monotone", "3-bet, deep", {"spot": "hj-vs-btn-3bet"}),
    ("KsKh6d", "paired", "3-bet, short", {"spot": "btn-vs-bb-3bet", "stack": 39}),
    ("6d6c5d", "paired", "3-bet, short", {"spot": "utg-vs-co-3bet", "stack": 42}),
    ("Qc8c4d", "drawing", "4-bet, deep", {"spot": "btn-vs-bb-4bet"}),
    ("Ts6s5d", "drawing", "limped, short", LIMPED | {"stack": 24}),
]


class Verdict(NamedTuple):
    """One spot's figures. Errors and costs are shares of the pot."""

    whole_seconds: float
    fast_seconds: float
    speed: float
    whole_error: float
    fast_error: float
    times_the_error: float
    ev_error: float
    cost: float
    false_marks: float  # the share of right actions that a review would call mistakes
    found_marks: float  # the share of all that wrong actions lose, which it would find


def decisions(solved: SolvedSpot) -> dict[Line, SolvedNode]:
    visited = [solved.start]
    for here in visited:  # which grows as it goes
        visited += here.options
    return {here.node.line: here for here in visited if here.node.has_choice}


def losses(truth: SolvedSpot, other: SolvedSpot) -> np.ndarray:
    """Return each hand's actions as columns: the chance, both losses, and the other's margin."""
    columns, others = [], decisions(other)
    for line, here in decisions(truth).items():
        if here.reach >= OFTEN:
            there, chance = others[line], here.probability[here.node.player]
            pot = here.pot_worth(here.node.player)
            true, found = ((n.action_evs.max(axis=0) - n.action_evs) / pot for n in (here, there))
            margin = margin_of(
                1, roughness_of(other.accuracy, other.is_fast), max(there.reach, 1e-9)
            )
            margins = np.where(there.frequencies < PART_OF_THE_MIX, margin, np.inf)
            rows = np.broadcast_arrays(chance, true, found, margins)
            columns.append(np.array(rows)[:, (chance > 0) & (true < NEAR)])
    return np.hstack(columns)


def loss_error(truth: SolvedSpot, other: SolvedSpot) -> float:
    chance, true, found, _ = losses(truth, other)
    return float(np.sqrt(np.average((found - true) ** 2, weights=chance)))


def marks(truth: SolvedSpot, other: SolvedSpot) -> tuple[float, float]:
    chance, true, found, margin = losses(truth, other)
    is_marked = found > margin
    false_marks = np.average(is_marked, weights=chance * (true < LEAST_MARGIN))
    return false_marks, np.average(is_marked, weights=chance * true)


def value(found: Measure, player: int, pot: float) -> float:
    """Midway between the two best responses, in pots."""
    return (found.best[player] + pot - found.best[1 - player]) / 2 / pot


def cost(fast: SolvedSpot, whole: Solve, truth: Measure, player: int) -> float:
    """Fix a player's fast flop play in the whole game, and solve all else."""
    spot, locks = whole.game.spot, {}
    for here in decisions(fast).values():
        if here.node.player == player:
            shares = fast.evened(here.frequencies, spot.board)
            shares /= np.maximum(shares.sum(axis=0), 1)
            for after, share in zip(here.options[1:], shares[1:], strict=True):
                locks[after.node.line] = Recipe(Range(share))
    solve = Solve(Game(replace(spot, locks=locks)), Goal(FOR_A_COST))
    solve.inherit(whole)
    pot = spot.tree.betting.pot
    return value(truth, player, pot) - value(solve.run(), player, pot)


def timed(given: dict[str, object], fast: bool) -> tuple[float, Solve, SolvedSpot]:
    """From the arguments to the solution."""
    start = time.perf_counter()
    solve = Solve(Game(SpotArguments(given).spot()), Goal(DEFAULT, fast=fast))
    solved = SolvedSpot.of(solve, solve.run())
    return time.perf_counter() - start, solve, solved


def judged(given: dict[str, object], with_cost: bool) -> Verdict:
    fast_seconds = float(np.median([timed(given, fast=True)[0] for _ in range(3)]))
    fast, (whole_seconds, whole, default) = timed(given, fast=True)[2], timed(given, fast=False)
    truth = SolvedSpot.of(whole, measure := whole.refine(TRUTH, "Solving"))
    whole_error, fast_error = loss_error(truth, default), loss_error(truth, fast)
    return Verdict(
        *(whole_seconds, fast_seconds, whole_seconds / fast_seconds),
        *(whole_error, fast_error, fast_error / whole_error),
        abs(fast.start.range_ev(0) - truth.start.range_ev(0)) / truth.start.pot,
        max(cost(fast, whole, measure, player) for player in range(2)) if with_cost else np.nan,
        *marks(truth, fast),
    )


def print_row(name: str, pot: str, found: Verdict) -> None:
    cells = [
        *(name, pot, shown(found.whole_seconds), shown(found.fast_seconds), f"{found.speed:.1f}"),
        *(f"{found.whole_error:.2%}", f"{found.fast_error:.2%}", f"{found.times_the_error:.2f}"),
        *(f"{found.ev_error:.2%}", f"{found.cost:.2%}"),
        *(f"{found.false_marks:.2%}", f"{found.found_marks:.0%}"),
    ]
    print(f"| {' | '.join(cells)} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("flops", nargs="*")
    parser.add_argument("--tuned-on", action="store_true")
    parser.add_argument("--no-cost", action="store_true")
    arguments, verdicts = parser.parse_args(), []
    warnings.simplefilter("ignore")  # a limped pot's bet is under a big blind
    for fast in (True, False):  # which loads the kernels
        timed({"board": "9s7s4h", "oop": "AA", "ip": "KK"}, fast)
    print(
        "| flop | pot | whole | fast | times as fast | loss error, whole | fast | times as large ",
        end="",
    )
    print("| error in EV | cost | false marks | losses found |\n" + "|---" * 12 + "|")
    for flop, kind, pot, given in TUNED_ON if arguments.tuned_on else HELD_OUT:
        if flop in arguments.flops or not arguments.flops:
            verdicts.append(judged({"board": flop, **given}, not arguments.no_cost))
            print_row(f"{flop}, {kind}", pot, verdicts[-1])
    print_row("median", "", Verdict(*np.median(verdicts, axis=0)))
    for name, flags in (("raised", ""), ("limped", "--oop 65% --ip random --pot 2 --stack 99")):
        command = [sys.executable, "-m", "polarize", "solve", "Kc8d3s", "--fast", *flags.split()]
        print(f"The command's peak in a {name} pot: {peak_memory(command):.0f} MB")


if __name__ == "__main__":
    main()
