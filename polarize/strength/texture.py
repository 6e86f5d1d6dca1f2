"""The words that players use for a board."""

from collections import Counter

import numpy as np

from polarize.core.cards import RANKS, Cards
from polarize.strength.kinds import STRAIGHT_TOP, TWO_RANKS, rank_bits

SUIT_TEXTURES = ("rainbow", "two-tone", "monotone")
PAIRINGS = ("unpaired", "paired", "trips")
HIGH_CARDS = tuple(f"{rank}-high".lower() for rank in RANKS[::-1])
TEXTURES = (*SUIT_TEXTURES, *PAIRINGS, *HIGH_CARDS)


def texture_words(board: Cards) -> tuple[str, ...]:
    """Return the three of TEXTURES that a board has."""
    found = texture(board)
    return str(found["suits"]), str(found["pairing"]), f"{found['high_card']}-high".lower()


def texture(board: Cards) -> dict[str, object]:
    ranks = Counter(card // 4 for card in board)
    suits = Counter(card % 4 for card in board)
    return {
        "suits": SUIT_TEXTURES[min(max(suits.values()), 3) - 1],
        "pairing": PAIRINGS[min(max(ranks.values()), 3) - 1],
        "high_card": RANKS[max(ranks)],
        "straights": int(np.count_nonzero(STRAIGHT_TOP[TWO_RANKS | rank_bits(board)])),
    }
