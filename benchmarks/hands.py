"""Time the reading of hand histories beside pokerkit's text reader, and a large store.

Usage: python benchmarks/hands.py [SIZE...]
"""

import re
import sys
import tempfile
import time
import warnings
from functools import partial
from pathlib import Path

from pokerkit import HandHistory
from timing import command, peak_memory, row, seconds, shown

import polarize

EXAMPLES = (Path(__file__).parent.parent / "data/hands/session.txt").read_text().split("\n\n")
YEAR = re.findall(r"(\d{4})/", EXAMPLES[0])[0]


def write(file: Path, count: int) -> None:
    """Write the example hands over and over, each time under a new number and on another day."""
    with file.open("w") as text:
        for n in range(count):
            hand = re.sub(r"#\d+:", f"#{n}:", EXAMPLES[n % len(EXAMPLES)].strip())
            text.write(
                re.sub(r"/\d\d/\d\d ", f"/{n % 12 + 1:02}/{n % 28 + 1:02} ", hand) + "\n\n\n"
            )


def ours(file: Path, count: int) -> None:
    """Each run makes a new store on the disk."""
    (store := file.with_suffix(".duckdb")).unlink(missing_ok=True)
    if polarize.read_hands(file, db=store).summary["hands"] != count:
        raise SystemExit("polarize did not read every hand")


def theirs(file: Path, count: int) -> None:
    with warnings.catch_warnings(action="ignore"):
        if len(list(HandHistory.from_pokerstars(file.read_text()))) != count:
            raise SystemExit("pokerkit did not read every hand")


def at_scale(file: Path, count: int) -> None:
    write(file, count)
    hands = [sys.executable, "-m", "polarize", "hands", "--db", str(file.with_suffix(".duckdb"))]
    started = time.perf_counter()
    memory = peak_memory([*hands, str(file)])
    took = shown(time.perf_counter() - started)
    print(f"| `hands --db`, importing {count:,} hands | {took}, {memory:.0f} MB | |", flush=True)
    filters = ["--since", f"{YEAR}-04-01", "--site", "stars", "--players", "6"]
    (report,) = seconds(partial(command, [*hands, *filters]), runs=3)
    row(f"`hands --db`, a filtered report on {count:,}", report)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for hands_read in (1_000, 10_000):
            write(history := Path(folder, f"{hands_read}.txt"), hands_read)
            both = (partial(read, history, hands_read) for read in (ours, theirs))
            own, peer = seconds(*both, runs=3 if hands_read == 1_000 else 1)
            row(f"Read {hands_read:,} hands into a new store", own, "pokerkit", peer)
        for stored in map(int, sys.argv[1:] or (100_000, 1_000_000)):
            at_scale(Path(folder, f"{stored}.txt"), stored)
