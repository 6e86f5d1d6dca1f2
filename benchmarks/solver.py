"""Time the solver, beside another one on the very same trees if there is a command for it.

Usage: python benchmarks/solver.py [--peer COMMAND] [--runs N] [--growth | --waits | --gpu]

The peer gets a spot on standard input. Its lines are the board; OOP's range; IP's range; the pot,
the stack and the accuracy; and then a line of actions that leads to each bet and raise of the tree,
such as `x b1.815 c x a95.685`, with the player's total on that street. It prints a JSON object with
`seconds`, `iterations`, `bytes`, `decisions` and `oop_ev`.
"""

import argparse
import itertools
import json
import os
import shlex
import statistics
import subprocess
import sys
import tempfile
import time

from polarize.solver.driver import Goal, Solve
from polarize.solver.game import Game

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the command does

from timing import peak_memory, shown
from timing import seconds as seconds_of

import polarize
from polarize.betting.tree import Node, NodeKind, Tree
from polarize.spots.arguments import SpotArguments

POLARIZE = [sys.executable, "-m", "polarize"]
SPOTS = [
    ("pot", "9s7s4hJd", 0.001),
    ("pot", "9s7s4h", 0.005),
    ("quick", "9s7s4h", 0.005),
    ("standard", "9s7s4h", 0.005),
    ("sound", "9s7s4h", 0.005),
    ("large", "9s7s4h", 0.005),
]


def timed(board: str, *ranges: str, **options: object) -> tuple[float, polarize.Solution]:
    start = time.perf_counter()
    solution = polarize.solve(board, *ranges, **options)
    return time.perf_counter() - start, solution


def word(tree: Tree, node: Node) -> str:
    if not node.share > 0:
        return str(node.line[-1])
    letter = "a" if max(node.put_in) == tree.betting.stack else node.line[-1].move[0]
    return f"{letter}{max(node.put_in) - node.earlier}"


def by_the_peer(command: str, solution: polarize.Solution, accuracy: float) -> dict[str, float]:
    spot = solution.here.whole.spot
    tree, betting = spot.tree, spot.tree.betting
    lines = [str(spot.board), *(held.convert("pio") for held in spot.ranges)]
    lines.append(f"{betting.pot} {betting.stack} {accuracy}")
    for bet in (node for nodes in tree.streets for node in nodes if node.share > 0):
        way = tree.path(bet.line)
        steps = itertools.pairwise(way)
        lines.append(
            " ".join(word(tree, node) for last, node in steps if last.kind is not NodeKind.CHANCE)
        )
    found = json.loads(
        subprocess.check_output(shlex.split(command), input="\n".join(lines), text=True)
    )
    ours = solution.summary
    if (
        found["decisions"] != ours["decisions"]
        or abs(found["oop_ev"] - ours["oop_ev"]) > 2 * accuracy * betting.pot
    ):
        raise SystemExit(f"The two solvers are not doing the same job: {found} and {ours}")
    return found


def compare(peer: str | None, runs: int) -> None:
    print("| tree and board | to | polarize | the peer | times as fast |\n|---|---|---|---|---|")
    for tree, board, accuracy in SPOTS:
        timed(board, "AA", "KK", tree=tree, accuracy=accuracy)  # which loads the kernels
        ours, theirs = [], []
        for _ in range(runs * (15 if len(board) > 6 else 1)):
            seconds, solution = timed(board, tree=tree, accuracy=accuracy)
            ours.append(seconds)
            theirs += [by_the_peer(peer, solution, accuracy)] if peer else []
        # The peak comes in the first iteration. What Python and the imports take is `board`'s too.
        solving = [*POLARIZE, "solve", board, "--tree", tree, "--iterations", "2"]
        memory = (peak_memory(solving) - peak_memory([*POLARIZE, "board", board])) / 1024
        seconds = statistics.median(ours)
        cells = [
            f"`{tree}`, {board}",
            f"{accuracy:.1%}",
            _cell(seconds, solution.summary["iterations"], memory),
        ]
        if theirs:
            other = statistics.median(found["seconds"] for found in theirs)
            cells += [
                _cell(other, theirs[0]["iterations"], theirs[0]["bytes"] / 2**30),
                f"{other / seconds:.1f}",
            ]
        print(f"| {' | '.join(cells)} |", flush=True)


def _cell(seconds: float, iterations: float, gib: float) -> str:
    effort = f"{shown(seconds)}, {iterations} iterations"
    return f"{effort}, {gib:.2f} GiB" if gib > 0.05 else effort


def growth() -> None:
    """Show that an iteration's time, and memory, keep in step with decisions times combos."""
    print("| tree | ranges | decisions x combos | ns for each | bytes for each |")
    print("|---" * 5 + "|")
    by_tree = [(tree, "25%") for tree in ("quick", "standard", "large")]
    for tree, ranges in [*by_tree, *(("standard", top) for top in ("12%", "50%", "100%"))]:
        spot = SpotArguments({"board": "Kh7d2s", "oop": ranges, "ip": ranges, "tree": tree}).spot()
        solve = Solve(Game(spot), Goal(0.005))
        (each,) = seconds_of(solve.step, runs=5)
        size = spot.tree.decisions * len(spot.combos[0])
        figures = (size, 1e9 * each / size, solve.memory / size)
        print(f"| `{tree}` | {ranges} | {' | '.join(f'{n:,.0f}' for n in figures)} |")


def waits() -> None:
    """Time the compiling of a first solve, and solves that start from the last after a lock."""
    solving = [*POLARIZE, "solve", "9s7s4h", "--oop", "AA", "--ip", "KK", "--tree", "pot"]
    with tempfile.TemporaryDirectory() as empty:
        first, second = (_seconds_to_run(solving, NUMBA_CACHE_DIR=empty) for _ in range(2))
    print(f"| Compiling, in the first solve | {shown(first - second)} |")
    given = {"board": "9s7s4h", "tree": "standard"}
    (earlier := Solve(Game(SpotArguments(given).spot()), Goal(0.005))).run()
    for lock in ("xb=random", "xbc=middle-pair+,flush-draw", "xx-b=top-pair+"):
        game, cells = Game(SpotArguments(given | {"lock": lock}).spot()), []
        for is_warm in (True, False):
            start, solve = time.perf_counter(), Solve(game, earlier.goal)
            if is_warm:
                solve.inherit(earlier)
            solve.run()
            cells.append(_cell(time.perf_counter() - start, solve.iterations, 0))
        print(f"| Again, with `{lock}` | {cells[0]} | afresh: {cells[1]} |", flush=True)


def _seconds_to_run(command: list[str], **settings: str) -> float:
    start = time.perf_counter()
    subprocess.run(command, env=os.environ | settings, capture_output=True, check=True)
    return time.perf_counter() - start


def on_a_card(spots: list[tuple[str, str, float]]) -> None:
    """From the ranges to the solution. A cold solve may open the card and compile its shaders."""
    print("| tree and board | cold | warm | the processor | times as fast | GB/s |")
    print("|---" * 6 + "|")
    for tree, board, accuracy in spots:
        timed(board, "AA", "KK", tree=tree, accuracy=accuracy)  # which loads the kernels
        (cold, _), (warm, solution), (here, _) = (
            timed(board, tree=tree, accuracy=accuracy, device=d) for d in ("gpu", "gpu", "cpu")
        )
        # An iteration reads each regret twice and each average once, and writes both.
        stored = Solve(Game(solution.here.whole.spot), Goal(accuracy, device="gpu")).memory
        moved = 2.5 * stored * solution.summary["iterations"]
        cells = [*map(shown, (cold, warm, here)), f"{here / warm:.2g}", f"{moved / warm / 1e9:.3g}"]
        print(f"| `{tree}`, {board}, {solution.summary['device']} | {' | '.join(cells)} |")


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--peer")
    parser.add_argument("--runs", type=int, default=1)
    parser.add_argument("--growth", action="store_true")
    parser.add_argument("--waits", action="store_true")
    parser.add_argument("--gpu", action="store_true")
    arguments = parser.parse_args()
    if arguments.growth:
        growth()
    elif arguments.waits:
        waits()
    elif arguments.gpu:
        on_a_card(SPOTS)
    else:
        compare(arguments.peer, arguments.runs)
