"""Every way to finish a board, with those that differ only by a renaming of suits taken once."""

from math import comb

import numpy as np

from polarize.core.arrays import Floats, Ints
from polarize.core.cards import RENAMED_CARD, Cards, deck_without
from polarize.jit.compiling import kernel


def runout_count(board: Cards, dead: Cards, players: int) -> int:
    """Return how many ways there are to finish the board once the players hold their cards."""
    left = 52 - len(board) - len(dead) - 2 * players
    return comb(left, 5 - len(board)) if left >= 0 else 0


def distinct_runouts(board: Cards, dead: Cards, renamings: Ints) -> tuple[Ints, Floats]:
    """Return [k, 5] boards, and how many boards each stands for.

    A sum over these is right for a whole range, but by hand only once it is `symmetrized`.
    """
    deck = deck_without(board + dead)
    to_come = 5 - len(board)
    cards, counts = _distinct(deck, to_come, comb(len(deck), to_come), RENAMED_CARD[renamings])
    boards = np.empty((len(cards), 5), dtype=np.uint8)
    boards[:, : len(board)] = board
    boards[:, len(board) :] = cards
    return boards, counts


@kernel
def _distinct(deck: Ints, size: int, total: int, renamed: Ints) -> tuple[Ints, Floats]:
    cards = np.empty((total, size), np.uint8)
    counts = np.empty(total)
    picks = np.arange(size)
    kept = 0
    for _ in range(total):
        own = unchanged = 0
        for pick in picks:
            own |= 1 << deck[pick]
        for renaming in range(len(renamed)):
            bits = 0
            for pick in picks:
                bits |= 1 << renamed[renaming, deck[pick]]
            if bits > own:
                break
            unchanged += bits == own
        else:
            for i in range(size):
                cards[kept, i] = deck[picks[i]]
            counts[kept] = len(renamed) / unchanged
            kept += 1
        for i in range(size):  # step to the next set of picks
            picks[i] += 1
            if i == size - 1 or picks[i] < picks[i + 1]:
                break
            picks[i] = i
    return cards[:kept], counts[:kept]
