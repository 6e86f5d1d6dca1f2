"""The words that players use for a board."""

from collections import Counter

import numpy as np

from polarize.core.cards import RANKS, Cards
from polarize.strength.kinds import STRAIGHT_TOP, TWO_RANKS, rank_bits

SUIT_TEXTURES = ("rainbow", "two-tone", "monotone")
PAIRINGS = ("unpaired", "paired", "trips")


def texture(board: Cards) -> dict[str, object]:
    ranks = Counter(card // 4 for card in board)
    suits = Counter(card % 4 for card in board)
    return {
        "suits": SUIT_TEXTURES[min(max(suits.values()), 3) - 1],
        "pairing": PAIRINGS[min(max(ranks.values()), 3) - 1],
        "high_card": RANKS[max(ranks)],
        "straights": int(np.count_nonzero(STRAIGHT_TOP[TWO_RANKS | rank_bits(board)])),
    }
