"""eval7's hand rankings as two look-up tables. A higher strength wins, and 0 is no hand.

Without a flush, strength depends on ranks alone: `by_ranks` has a row for each multiset of five
board ranks and a column for each pair of hole ranks. With a flush it depends on the 13 bits of
that suit: `by_suit`. A hand's strength is the larger of the two.
"""

from collections.abc import Iterable
from functools import cache
from math import comb
from pathlib import Path
from typing import NamedTuple

import numpy as np

from polarize.core.arrays import Ints
from polarize.core.cards import HIGH, LOW, Cards, unblocked

FILE = Path(__file__).with_name("tables.npz")
ROWS = comb(17, 5)
NO_HOLE_CARDS = 91  # the column after the 91 pairs of ranks
STRENGTHS = 7463

# The i-th lowest board rank r adds ROW_STEP[i, r] to the row: the combinatorial number system.
ROW_STEP = np.array([[comb(rank + i, i + 1) for rank in range(13)] for i in range(5)])
COLUMN = ((HIGH // 4) * (HIGH // 4 + 1) // 2 + LOW // 4).astype(np.uint8)
SUIT_BITS = np.array(
    [(suit == HIGH % 4) << HIGH // 4 | (suit == LOW % 4) << LOW // 4 for suit in range(4)],
    dtype=np.uint16,
)


class Tables(NamedTuple):
    """The two look-up tables that rank any seven cards: by their ranks, and by a flush's."""

    by_ranks: Ints  # [ROWS, 92]
    by_suit: Ints  # [8192]


@cache
def tables() -> Tables:
    with np.load(FILE) as stored:
        return Tables(stored["by_ranks"], stored["by_suit"])


def row_of(ranks: Iterable[int]) -> int:
    return int(ROW_STEP[range(5), sorted(ranks)].sum())


def suit_bits(cards: Cards, suit: int) -> int:
    return sum(1 << card // 4 for card in cards if card % 4 == suit)


def strengths(river: Cards) -> Ints:
    """Return the strength of all 1,326 combos on five cards, with 0 for those they block."""
    by_ranks, by_suit = tables()
    strength = by_ranks[row_of(card // 4 for card in river), COLUMN]
    for suit in range(4):
        strength = np.maximum(strength, by_suit[SUIT_BITS[suit] | suit_bits(river, suit)])
    return np.where(unblocked(river), strength, 0).astype(np.int64)


def strengths_on(rivers: Ints, combos: Ints) -> Ints:
    """Return [rivers, combos] for many boards at once. A blocked combo's figure means nothing."""
    by_ranks, by_suit = tables()
    rows = ROW_STEP[range(5), np.sort(rivers // 4, axis=1)].sum(axis=1)
    strength = by_ranks[rows][:, COLUMN[combos]]
    for suit in range(4):
        bits = ((rivers % 4 == suit) << rivers // 4).sum(axis=1, dtype=np.uint16)
        flushy = np.bitwise_count(bits) >= 3
        flushes = by_suit[bits[flushy, None] | SUIT_BITS[suit, combos]]
        strength[flushy] = np.maximum(strength[flushy], flushes)
    return strength


def board_strength(river: Cards) -> int:
    """Return the strength of the board's own five cards."""
    by_ranks, by_suit = tables()
    flushes = (by_suit[suit_bits(river, suit)] for suit in range(4))
    return int(max(by_ranks[row_of(card // 4 for card in river), NO_HOLE_CARDS], *flushes))
