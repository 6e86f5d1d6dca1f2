"""Which hand is ahead right now, on any street, and the strongest part of a range."""

import numpy as np

from polarize.core.arrays import Flags, Floats, Ints, ratio
from polarize.core.cards import HIGH, LOW, Cards
from polarize.strength.kinds import STRAIGHT_TOP
from polarize.strength.tables import SUIT_BITS, suit_bits


def made_strengths(board: Cards) -> Ints:
    """Return a number for each combo's best five cards, higher for better.

    The look-up tables need seven cards, so this compares sets of ranks, each as 13 bits.
    """
    one = np.eye(13, dtype=np.int64)
    held = one[[card // 4 for card in board]].sum(axis=0) + one[HIGH // 4] + one[LOW // 4]
    ranks, pairs, trips, quads = ((held > n) @ (1 << np.arange(13)) for n in range(4))
    by_suit = np.array([SUIT_BITS[s] | suit_bits(board, s) for s in range(4)], dtype=np.int64)
    flush = (by_suit * (np.bitwise_count(by_suit) >= 5)).max(axis=0)
    three, twos = _highest(trips, 1), _highest(pairs, 2)
    # From best to worst: whether a hand has it, what it is made of, and its kickers.
    ladder: list[tuple[Flags, Ints, Ints | int]] = [
        (STRAIGHT_TOP[flush] > 0, STRAIGHT_TOP[flush], 0),
        (quads > 0, quads, _highest(ranks & ~quads, 1)),
        ((trips > 0) & (pairs != three), three, _highest(pairs & ~three, 1)),
        (flush > 0, _highest(flush, 5), 0),
        (STRAIGHT_TOP[ranks] > 0, STRAIGHT_TOP[ranks], 0),
        (trips > 0, three, _highest(ranks & ~three, 2)),
        (np.bitwise_count(pairs) > 1, twos, _highest(ranks & ~twos, 1)),
        (pairs > 0, pairs, _highest(ranks & ~pairs, 3)),
    ]
    values = [(8 - step) << 26 | made << 13 | rest for step, (_, made, rest) in enumerate(ladder)]
    return np.select([has for has, _, _ in ladder], values, _highest(ranks, 5))


def _highest(ranks: Ints, count: int) -> Ints:
    while (too_many := np.bitwise_count(ranks) > count).any():
        ranks = np.where(too_many, ranks & (ranks - 1), ranks)
    return ranks


def in_strongest(weights: Floats, strength: Ints, share: float) -> Floats:
    """Return how much of each combo is in the strongest share. Ties split what is left."""
    level = np.unique(strength, return_inverse=True)[1]
    at_level = np.bincount(level, weights / (weights.max() or 1))
    left = share * at_level.sum() - (at_level.sum() - at_level.cumsum())
    return np.clip(ratio(left, at_level, missing=0.0), 0, 1).round(12)[level]
