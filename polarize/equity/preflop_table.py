"""Exact preflop all-in results of every combo against every other.

The file holds integer wins and ties, out of all 1,712,304 boards, for one combo of each class
against all 1,326. Renaming suits gives the other rows.
"""

from functools import cache
from math import comb
from pathlib import Path

import numpy as np

from polarize.arrays import Floats, Ints
from polarize.cards import CLASS_COMBOS, CLASS_OF, COMBOS, RENAMED_COMBO, fitting
from polarize.equity.showdowns import Showdowns

FILE = Path(__file__).with_name("preflop_table.npz")
BOARDS = comb(48, 5)
STORED_COMBOS = np.array([combos[0] for combos in CLASS_COMBOS])
EVERY_COMBO = np.arange(COMBOS)


@cache
def stored_counts() -> tuple[Ints, Ints]:
    with np.load(FILE) as stored:
        return stored["wins"], stored["ties"]


@cache
def pair_equity() -> Floats:
    """The [1326, 1326] equity of row against column, and 0 where they share a card."""
    wins, ties = stored_counts()
    return _every_row((wins + ties / 2) / BOARDS)


@cache
def pair_fits() -> Floats:
    """1 where two combos can be dealt together, else 0."""
    return fitting(EVERY_COMBO, EVERY_COMBO).astype(float)


def showdowns(weights: Floats) -> Showdowns:
    met, won = (np.stack([m @ weights[1], m @ weights[0]], 1) for m in (pair_fits(), pair_equity()))
    deals = weights[0] @ met[:, 0]
    tie = weights[0] @ _pair_ties() @ weights[1] / deals if deals else np.nan
    return Showdowns(EVERY_COMBO, weights, met[None], won[None], float(tie))


@cache
def _pair_ties() -> Floats:
    return _every_row(stored_counts()[1] / BOARDS)


def _every_row(by_class: Floats) -> Floats:
    to_stored = np.argmax(STORED_COMBOS[CLASS_OF] == RENAMED_COMBO, axis=0)
    return np.take(by_class, CLASS_OF[:, None] * COMBOS + RENAMED_COMBO[to_stored])
