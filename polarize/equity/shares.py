"""What every method finds for any number of ranges."""

from typing import NamedTuple

from polarize.core.arrays import Flags, Floats


class Shares(NamedTuple):
    """Each player's share of the pot, in total and by hand."""

    live: Flags  # [players, 1326] the combos that can be dealt
    probability: Floats  # [players, 1326]
    equity: Floats  # [players, 1326] NaN for a hand that was never dealt
    win: Floats  # [players]
    tie: Floats  # [players]
    std_error: Floats  # [players]
    samples: int = 0  # 0 when exact
