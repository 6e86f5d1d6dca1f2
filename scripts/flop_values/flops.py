"""The 1,755 flops that differ by more than suits."""

import numpy as np

from polarize.atlas.flops import EVERY_RENAMING, distinct, every_flop
from polarize.core.arrays import Ints

FLOPS, _GROUP, _ = distinct(every_flop(), EVERY_RENAMING)
COUNTS = np.bincount(_GROUP)  # of the 22,100
IS_HELD_OUT = np.random.default_rng(0).random(len(FLOPS)) < 1 / 6


def dealt(count: int, rng: np.random.Generator, held_out: bool) -> Ints:
    """Return the places of some flops, spread evenly over their ranks, in a random order."""
    up_to = np.cumsum(COUNTS * (held_out == IS_HELD_OUT))
    steps = (np.arange(count) + rng.random(count)) / count
    return rng.permutation(np.searchsorted(up_to, steps * up_to[-1]))
