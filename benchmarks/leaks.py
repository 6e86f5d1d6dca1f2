"""Plant a leak in a made player, and see what `leaks` says; then time it on many hands.

Usage: python benchmarks/leaks.py [preflop] [postflop] [speed]
"""

import sys
import tempfile
from functools import partial
from pathlib import Path

from timing import row, seconds

import polarize
from polarize.core.cards import CLASS_NAMES
from polarize.solver.solved import SolvedNode
from polarize.strength.kinds import strength_in_words
from polarize.table.solved import TableNode

sys.path.append(str(Path(__file__).parent.parent / "tests"))
from made_hands import postflop_hands, preflop_hands

FLOPS = ("Ks7h2d", "Kc7s2h", "Js8s4h")
GAME = {"oop": "bb-call", "ip": "btn-open", "tree": "sound"}


def folds_suited_aces_first_in(here: TableNode, cell: int) -> int | None:
    name, is_the_button = CLASS_NAMES[cell], here.solved.rules.seats[here.seat] == "btn"
    is_one = name[::2] == "As" and name[1].isdigit()
    return 0 if is_one and is_the_button and not here.node.entered else None


def folds_lower_pairs_on_the_flop(here: SolvedNode, combo: int) -> int | None:
    is_the_spot = len(here.board) == 3 and here.action_names[0] == "fold" and not here.node.raises
    return 0 if is_the_spot and strength_in_words(here.board, combo) == "a lower pair" else None


def tell(name: str, file: Path, made: tuple[str, float], **options: object) -> None:
    file.write_text(made[0])
    found = polarize.find_leaks(file, **options)
    leaks = found.leaks if "oop" not in options else found.leaks.query("street != 'preflop'")
    said = "none"
    for first in leaks[:1].itertuples():
        said = (
            f"{first.did} with {first.kind}: {first.cost:.2f} ({first.low:.2f} to {first.high:.2f})"
        )
    hands = f"{found.summary['hands']:,} hands, {found.summary['reviewed']} flops"
    print(f"| {name} | {hands} | {made[1]:.2f} | {len(leaks)} | {said} |", flush=True)


def speed(file: Path, table: polarize.TableSolution) -> None:
    for count in (10_000, 100_000):
        file.write_text(preflop_hands(table, count)[0])
        polarize.read_hands(file, db=(store := file.with_name(f"{count}.duckdb")))
        (taken,) = seconds(lambda s=store: polarize.find_leaks(db=s, minutes=0).leaks, runs=3)
        row(f"The preflop leaks of {count:,} stored hands", taken)


if __name__ == "__main__":
    wanted, six_max = sys.argv[1:] or ["preflop", "postflop", "speed"], polarize.solve_table()
    with tempfile.TemporaryDirectory() as folder:
        hands_file = Path(folder, "hands.txt")
        if "preflop" in wanted:
            for habit in (folds_suited_aces_first_in, None):
                made_hands = preflop_hands(six_max, 20_000, habit)
                tell(habit.__name__ if habit else "sound", hands_file, made_hands, minutes=0)
        if "postflop" in wanted:
            play = partial(postflop_hands, [polarize.solve(flop, **GAME) for flop in FLOPS], 150)
            for other in (folds_lower_pairs_on_the_flop, None):
                tell(other.__name__ if other else "sound", hands_file, play(other), **GAME)
        if "speed" in wanted:
            speed(hands_file, six_max)
