"""Time the reading of hand histories, beside pokerkit's text reader.

Usage: python benchmarks/hands.py
"""

import re
import sys
import tempfile
import warnings
from functools import partial
from pathlib import Path

from pokerkit import HandHistory
from timing import peak_memory, row, seconds

import polarize

EXAMPLES = (Path(__file__).parent.parent / "data/hands/session.txt").read_text().split("\n\n")


def history(count: int) -> str:
    """Return the example hands over and over, each time under a new number."""
    hands = (re.sub(r"#\d+:", f"#{n}:", EXAMPLES[n % len(EXAMPLES)]) for n in range(count))
    return "".join(f"{hand.strip()}\n\n\n" for hand in hands)


def ours(file: Path, count: int) -> None:
    if len(polarize.read_hands(file).hands) != count:
        raise SystemExit("polarize did not read every hand")


def theirs(file: Path, count: int) -> None:
    with warnings.catch_warnings(action="ignore"):
        if len(list(HandHistory.from_pokerstars(file.read_text()))) != count:
            raise SystemExit("pokerkit did not read every hand")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        files = {count: Path(folder, f"{count}.txt") for count in (1_000, 10_000, 100_000)}
        for count, file in files.items():
            file.write_text(history(count))
        own, peer = seconds(
            *(partial(read, files[1_000], 1_000) for read in (ours, theirs)), runs=3
        )
        row("Read 1,000 hands", own, "pokerkit", peer)
        few, many = seconds(*(partial(ours, files[n], n) for n in (10_000, 100_000)), runs=3)
        row("Read 10,000 hands", few, "100,000", many)
        least, most = (
            peak_memory([sys.executable, "-m", "polarize", "hands", str(files[count])])
            for count in (10_000, 100_000)
        )
        each = (most - least) * 2**20 / 90_000
        print(f"| `hands`, memory for each further hand | {each:.0f} bytes | |")
