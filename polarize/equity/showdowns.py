"""What an engine finds for two or three players, whichever way it counts."""

from typing import NamedTuple

import numpy as np

from polarize.core.arrays import Floats, Ints, ratio
from polarize.core.cards import RENAMED_CARD, renamed_places


class Showdowns(NamedTuple):
    """Sums over the others' combos and the runouts, for n combos and each player.

    There is a row for each of the 52 next cards, or one row where those are not told apart.
    Each player's sums may have any common unit.
    """

    combos: Ints  # [n]
    weight: Floats  # [players, n]
    met: Floats  # [rows, n, players] the weight that a hand meets
    won: Floats  # [rows, n, players] that weight, times the share of the pot that the hand takes
    tie: float  # the chance of a split pot, for two players

    def probability(self, player: int) -> Floats:
        deals = self.weight[player] * self.met[:, :, player].sum(axis=0)
        return ratio(deals, deals.sum(), missing=0.0)

    def equity(self, player: int) -> Floats:
        won, met = (sums[:, :, player].sum(axis=0) for sums in (self.won, self.met))
        return np.minimum(ratio(won, met, missing=0.0), 1)

    @property
    def possible(self) -> bool:
        return bool(self.met[:, self.weight[0] > 0, 0].any())


def symmetrized_by_card(won: Floats, combos: Ints, renamings: Ints) -> Floats:
    """Average [rows, n, ...] over the renamings, which move next cards as well as hands."""
    total = won
    for renaming, places in zip(renamings[1:], renamed_places(combos, renamings[1:]), strict=True):
        moved = won.take(places, axis=1)
        total = total + (moved.take(RENAMED_CARD[renaming], axis=0) if len(won) > 1 else moved)
    total /= len(renamings)
    return total
