"""What a two-player engine finds, whichever way it counts."""

from typing import NamedTuple

import numpy as np

from polarize.core.arrays import Floats, Ints, ratio


class Showdowns(NamedTuple):
    """Sums over the other player's combos and the runouts, for n combos and both players.

    There is a row for each of the 52 next cards, or one row where those are not told apart.
    Each player's sums may have any common unit.
    """

    combos: Ints  # [n]
    weight: Floats  # [2, n]
    met: Floats  # [rows, n, 2] the weight that a hand meets
    won: Floats  # [rows, n, 2] the weight that it beats, plus half of what it ties
    tie: float  # the chance of a split pot

    def probability(self, player: int) -> Floats:
        deals = self.weight[player] * self.met[:, :, player].sum(axis=0)
        return ratio(deals, deals.sum(), missing=0.0)

    def equity(self, player: int) -> Floats:
        won, met = (sums[:, :, player].sum(axis=0) for sums in (self.won, self.met))
        return np.minimum(ratio(won, met, missing=0.0), 1)

    @property
    def possible(self) -> bool:
        return bool(self.met[:, self.weight[0] > 0, 0].any())
