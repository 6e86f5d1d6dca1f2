"""The solution at one decision of a table."""

from typing import NamedTuple

import numpy as np

from polarize.core.arrays import Flags, Floats
from polarize.table.rules import TableStep


class Play(NamedTuple):
    """Each array is [actions, 169]. Against a pool, the frequencies are the pool's own."""

    choices: tuple[tuple[TableStep, float], ...]  # each with what the seat has then put in
    frequency: Floats
    ev: Floats  # over the whole hand: big blinds won, or the prize equity after it
    from_the_flop: Floats  # the part of that which raw equity does not give
    error: Floats  # by which that part may be off


def best_of(ev: Floats, barred: Flags) -> Floats:
    """Return the frequencies with which each class takes the best action that is not barred."""
    best = np.where(barred[:, None], -np.inf, ev).argmax(axis=0)
    return 1.0 * (np.arange(len(ev))[:, None] == best)
