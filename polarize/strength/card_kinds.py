"""The next cards, grouped as players do."""

import numpy as np

from polarize.core.arrays import Flags
from polarize.core.cards import RANKS, Cards
from polarize.strength.kinds import STRAIGHT_TOP, TWO_RANKS, rank_bits

CARD_KINDS = (
    "pairs the board",
    "completes a flush",
    "completes a straight",
    "an overcard",
    "brings a draw",
    "blank",
)
# A new straight draw counts only for hole cards from a six up, as few ranges hold the others.
_PLAYED = TWO_RANKS[TWO_RANKS % (1 << RANKS.index("6")) == 0]


def kind_of_card(board: Cards, card: int) -> str:
    """Return the first kind that fits."""
    ranks, suited = [one // 4 for one in board], sum(one % 4 == card % 4 for one in board)
    before, after = rank_bits(board), rank_bits((*board, card))
    new_straights = (STRAIGHT_TOP[TWO_RANKS | before] == 0) & (
        STRAIGHT_TOP[TWO_RANKS | after] > STRAIGHT_TOP[after]
    )
    new_draws = suited == 1 or (_open_ended(after) & ~_open_ended(before)).any()
    tests = [
        card // 4 in ranks,
        suited >= 2,
        new_straights.any(),
        card // 4 > max(ranks),
        len(board) == 3 and new_draws,
        True,
    ]
    return next(kind for kind, fits in zip(CARD_KINDS, tests, strict=True) if fits)


def _open_ended(shared: int) -> Flags:
    completing = sum(
        STRAIGHT_TOP[_PLAYED | shared | 1 << rank] > STRAIGHT_TOP[shared | 1 << rank]
        for rank in range(len(RANKS))
    )
    return np.asarray(completing) >= 2
