"""Fill polarize/strength/tables.npz from eval7. It takes about a second."""

from functools import cache
from itertools import combinations_with_replacement

import eval7
import numpy as np

from polarize.core.cards import CARD_NAMES
from polarize.strength.tables import FILE, ROWS, Tables, row_of

DECK = [eval7.Card(name) for name in CARD_NAMES]


@cache
def without_flush(ranks: tuple[int, ...]) -> int:
    """Return eval7's value of sorted ranks, dealt round the suits so that none has five."""
    if any(ranks.count(rank) > 4 for rank in ranks):
        return 0
    return eval7.evaluate([DECK[4 * rank + i % 4] for i, rank in enumerate(ranks)])


def flush(bits: int) -> int:
    cards = [DECK[4 * rank] for rank in range(13) if bits >> rank & 1]
    return eval7.evaluate(cards) if 5 <= len(cards) <= 7 else 0


def build() -> Tables:
    holes = [(high, low) for high in range(13) for low in range(high + 1)]
    by_ranks = np.zeros((ROWS, len(holes) + 1), dtype=np.int64)
    for board in combinations_with_replacement(range(13), 5):
        by_ranks[row_of(board)] = [
            without_flush(tuple(sorted(board + hole))) for hole in [*holes, ()]
        ]
    by_suit = np.array([flush(bits) for bits in range(2**13)])
    values = np.union1d(by_ranks, by_suit)
    return Tables(*(np.searchsorted(values, t).astype(np.uint16) for t in (by_ranks, by_suit)))


if __name__ == "__main__":
    np.savez_compressed(FILE, **build()._asdict())
