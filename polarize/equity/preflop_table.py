"""Exact preflop all-in results of every combo against every other.

The file holds integer wins and ties, out of all 1,712,304 boards, for one combo of each class
against all 1,326. Renaming suits gives the other rows.
"""

from functools import cache
from math import comb
from pathlib import Path

import numpy as np

from polarize.core.arrays import Floats, Ints, ratio
from polarize.core.cards import CLASS_COMBOS, CLASS_OF, CLASSES, COMBOS, RENAMED_COMBO, fitting
from polarize.equity.showdowns import Showdowns

FILE = Path(__file__).with_name("preflop_table.npz")
BOARDS = comb(48, 5)
STORED_COMBOS = np.array([combos[0] for combos in CLASS_COMBOS])
EVERY_COMBO = np.arange(COMBOS)

_TO_STORED = np.argmax(STORED_COMBOS[CLASS_OF] == RENAMED_COMBO, axis=0)  # a renaming for each
_UNDONE = np.argsort(RENAMED_COMBO, axis=1)


@cache
def stored_counts() -> tuple[Ints, Ints]:
    with np.load(FILE) as stored:
        return stored["wins"], stored["ties"]


@cache
def pair_equity() -> Floats:
    """Return the [1326, 1326] equity of row against column, and 0 where they share a card."""
    return np.take(_stored_rows()[1], CLASS_OF[:, None] * COMBOS + RENAMED_COMBO[_TO_STORED])


@cache
def pair_fits() -> Floats:
    """1 where two combos can be dealt together, else 0."""
    return fitting(EVERY_COMBO, EVERY_COMBO).astype(float)


def showdowns(weights: Floats) -> Showdowns:
    """Rename the other range for each stored row, which is far less work than building all rows."""
    weights = weights / weights.max(axis=1, keepdims=True)  # products of small weights vanish
    renamed = weights[::-1, _UNDONE].reshape(-1, COMBOS)
    sums = (_stored_rows() @ renamed.T).reshape(3, CLASSES, 2, len(RENAMED_COMBO))
    met, won, tied = sums[:, CLASS_OF, :, _TO_STORED].transpose(1, 0, 2)
    tie = ratio(weights[0] @ tied[:, 0], weights[0] @ met[:, 0])
    return Showdowns(EVERY_COMBO, weights, met[None], won[None], float(tie))


@cache
def _stored_rows() -> Floats:
    """[3, 169, 1326]: whether two combos fit, the row's equity, and the chance of a tie."""
    wins, ties = stored_counts()
    return np.array(
        [fitting(STORED_COMBOS, EVERY_COMBO), (wins + ties / 2) / BOARDS, ties / BOARDS]
    )
