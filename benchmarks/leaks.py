"""Plant a leak in a made player, and see what `leaks` says; then time it on many hands.

Usage: python benchmarks/leaks.py [preflop] [postflop] [speed] [cold=HISTORIES]
"""

import os
import resource
import subprocess
import sys
import tempfile
import time
import warnings
from pathlib import Path

import duckdb
from timing import command, row, seconds

import polarize
from polarize.equity.class_odds import RAW_EQUITY
from polarize.solver.solved import SolvedNode
from polarize.strength.kinds import strength_in_words
from polarize.table.solved import TableNode

sys.path.append(str(Path(__file__).parent.parent / "tests"))
from made_hands import postflop_hands, preflop_hands

POLARIZE = [sys.executable, "-m", "polarize"]
FLOPS = ("Ks7h2d", "Js8s4h")
HEADS_UP = {"oop": "bb-call", "ip": "btn-open"}
TABLES = {
    "six, raked": {"rake": 0.05, "rake_cap": 3},
    "nine, raked": {"players": 9, "rake": 0.05, "rake_cap": 3},
    "six, ICM": {"stacks": [25, 12, 30, 18, 9, 22], "payouts": [50, 30, 20]},
}


def calls_too_many_opens(here: TableNode, cell: int) -> int | None:
    is_the_spot = here.node.raises == 1 and not here.node.is_all_in(here.node.raiser)
    is_pretty = RAW_EQUITY[cell] > 0.5 and here.play.frequency[0, cell] > 0.99
    return 1 if is_the_spot and is_pretty else None


def gives_up_turns(here: SolvedNode, combo: int) -> int | None:
    is_the_spot = len(here.board) == 4 and here.action_names[0] == "fold"
    return 0 if is_the_spot and strength_in_words(here.board, combo) != "a strong hand" else None


def bluffs_too_much(here: SolvedNode, combo: int) -> int | None:
    is_the_spot = len(here.board) == 3 and not here.node.line
    return 1 if is_the_spot and strength_in_words(here.board, combo) == "no pair" else None


def tell(name: str, file: Path, made: tuple[str, float], **options: object) -> None:
    """After the flop, the hands were dealt from the ranges, so their earlier play is left out."""
    file.write_text(made[0])
    found = polarize.find_leaks(file, **options)
    leaks = found.leaks if "minutes" in options else found.leaks.query("street != 'preflop'")
    said = "none"
    for first in leaks[:1].itertuples():
        said = f"{first.habit} {first.cost:.2f} ({first.low:.2f} to {first.high:.2f})"
    print(
        f"| {name} | {found.summary['hands']:,} | {made[1]:.2f} | {len(leaks)} | {said} |",
        flush=True,
    )


def before_the_flop(file: Path) -> None:
    for name, game in TABLES.items():
        table, prizes = polarize.solve_table(**game), {"payouts": game.get("payouts")}
        for habit in (None, calls_too_many_opens):
            made = preflop_hands(table, 5000, habit)
            tell(f"{habit.__name__ if habit else 'sound'}, {name}", file, made, minutes=0, **prizes)


def after_the_flop(file: Path) -> None:
    two = [polarize.solve(flop, **HEADS_UP, fast=True) for flop in FLOPS]
    polarize.solve_table(players=3, stack=30, save=(table := file.with_name("table.zip")))
    line = f"{table}#btn raise, sb call, bb call"
    three = [polarize.solve(FLOPS[0], spot=line, fast=True, turn_bet="none", river_bet="none")]
    for habit in (None, gives_up_turns):
        tell(
            habit.__name__ if habit else "sound", file, postflop_hands(two, 120, habit), **HEADS_UP
        )
    for habit in (None, bluffs_too_much):
        made = postflop_hands(three, 60, habit, opened=2.25)
        name = f"{habit.__name__ if habit else 'sound'}, three-way"
        tell(name, file, made, turn_bet="none", river_bet="none")


def speed(file: Path) -> None:
    file.write_text(preflop_hands(polarize.solve_table(), 100_000)[0])
    polarize.read_hands(file, db=(store := file.with_name("store.duckdb")))
    (taken,) = seconds(lambda: polarize.find_leaks(db=store, minutes=0).leaks, runs=1)
    row("The preflop leaks of 100,000 stored hands", taken)
    with duckdb.connect(store) as connection:
        for table in ("hands", "players"):
            copy = f"{table}.* REPLACE (hand + range * 100000 AS hand)"
            connection.execute(f"INSERT INTO {table} SELECT {copy} FROM range(1, 10), {table}")
    chosen = ["--seat=btn", "--pot-type=raised", "--holding=22+,AT+", "--texture=rainbow"]
    (taken,) = seconds(lambda: command([*POLARIZE, "hands", "--db", str(store), *chosen]), runs=3)
    row("A report by four filters, of a million stored hands", taken)


def from_an_empty_cache(histories: str, folder: str) -> None:
    os.environ["POLARIZE_CACHE_DIR"], started = folder, time.perf_counter()
    call = [*POLARIZE, "leaks", histories, "--minutes", "60"]
    with subprocess.Popen(
        call, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
    ) as run:
        assert run.stderr
        told = [time.perf_counter() - started for line in run.stderr if line.startswith("So far")]
    row("Every decision of those hands", time.perf_counter() - started)
    row("The first leak that is named", told[0])
    print(f"| Memory | {resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024:.0f} MB | |")


if __name__ == "__main__":
    jobs = {"preflop": before_the_flop, "postflop": after_the_flop, "speed": speed}
    for wanted in sys.argv[1:] or jobs:
        with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings(action="ignore"):
            if wanted.startswith("cold="):
                from_an_empty_cache(wanted.removeprefix("cold="), folder)
            else:
                jobs[wanted](Path(folder, "hands.txt"))
