"""Hand against hand: how often each combo beats each other one, over every runout."""

import numpy as np

from polarize.core.arrays import Floats, Ints
from polarize.core.cards import COMBOS, Cards, fitting, renamed_places, symmetries
from polarize.equity import preflop_table
from polarize.equity.ranking import Field, field_of, measure
from polarize.equity.runouts import distinct_runouts, runout_count
from polarize.jit.compiling import kernel
from polarize.jit.threads import in_threads, slices

BOARDS_PER_BATCH = 1024  # times 24 renamings, this still fits the kernel's 16-bit sums


def pair_equity(combos: Ints, board: Cards, dead: Cards = ()) -> Floats:
    """Return the [n, n] all-in equity of row against column, and 0 where they share a card."""
    if not board and not dead:
        return preflop_table.pair_equity()[np.ix_(combos, combos)]
    wins = count_wins(combos, board, dead)
    return (0.5 + (wins - wins.T) / (2 * runout_count(board, dead, 2))) * fitting(combos, combos)


def count_wins(combos: Ints, board: Cards, dead: Cards) -> Ints:
    """Return the runouts on which row beats column. Pairs that share a card mean nothing."""
    renamings = symmetries(np.isin(np.arange(COMBOS), combos).astype(float), board, dead)
    boards, counts = distinct_runouts(board, dead, renamings)
    field = field_of(combos)
    wins = np.zeros((len(combos), len(combos)), dtype=np.int64)
    for more in in_threads(
        lambda part: _wins(boards[part], counts[part].astype(np.uint16), field),
        slices(len(boards), BOARDS_PER_BATCH),
        "Comparing hand with hand",
    ):
        wins += more
    places = renamed_places(combos, renamings)
    return sum((wins[np.ix_(p, p)] for p in places[1:]), wins) // len(places)


@kernel
def _wins(boards: Ints, counts: Ints, field: Field) -> Ints:
    n = len(field.high)
    strength = np.empty(n, np.uint16)
    # A blocked combo is weakest as the winner and strongest as the loser, so it never counts.
    winner = np.empty((n, len(boards)), np.int16)
    loser = np.empty((n, len(boards)), np.int16)
    for k in range(len(boards)):
        measure(boards[k], field, strength)
        for i in range(n):
            winner[i, k] = strength[i]
            loser[i, k] = strength[i] if strength[i] else 2**15 - 1
    wins = np.empty((n, n), np.uint16)
    for i in range(n):
        for j in range(n):
            total = np.uint16(0)
            for k in range(len(boards)):
                total = np.uint16(total + counts[k] * (winner[i, k] > loser[j, k]))
            wins[i, j] = total
    return wins
