"""Known hands that are all-in: each one's exact share of each pot, over every runout."""

from collections.abc import Sequence

import numpy as np

from polarize.core.arrays import Flags, Floats, Ints
from polarize.core.cards import COMBO_OF, Cards, deck_without
from polarize.jit.compiling import kernel
from polarize.strength.tables import COLUMN, ROW_STEP, SUIT_BITS, tables


def pot_shares(holes: Sequence[Cards], board: Cards, contesting: Flags) -> Floats:
    """Return [pots, hands], given which hands can win each pot."""
    combos = np.array([COMBO_OF[hole] for hole in holes])
    deck = deck_without((*board, *(card for hole in holes for card in hole)))
    suits = np.ascontiguousarray(SUIT_BITS[:, combos])
    known = np.array(board, np.int64)
    return _shares(known, deck, COLUMN[combos], suits, contesting, ROW_STEP, *tables())


@kernel
def _shares(
    board: Ints,
    deck: Ints,
    columns: Ints,
    suits: Ints,
    contesting: Flags,
    row_step: Ints,
    by_ranks: Ints,
    by_suit: Ints,
) -> Floats:
    """`picked` counts through the runouts, as the places in the deck of their cards."""
    pots, hands = contesting.shape
    picked, runouts = np.arange(5 - len(board)), 0
    shares, strength = np.zeros((pots, hands)), np.zeros(hands, np.int64)
    ranks, suited = np.zeros(5, np.int64), np.zeros(4, np.int64)
    while True:
        suited[:] = 0
        for count in range(5):
            card = board[count] if count < len(board) else deck[picked[count - len(board)]]
            suited[card % 4] |= 1 << card // 4
            place = count
            while place and ranks[place - 1] > card // 4:
                ranks[place] = ranks[place - 1]
                place -= 1
            ranks[place] = card // 4
        row = 0
        for place in range(5):
            row += row_step[place, ranks[place]]
        for hand in range(hands):
            strength[hand] = by_ranks[row, columns[hand]]
            for suit in range(4):
                strength[hand] = max(strength[hand], by_suit[suited[suit] | suits[suit, hand]])
        for pot in range(pots):
            best, winners = 0, 0
            for hand in range(hands):
                if contesting[pot, hand] and strength[hand] >= best:
                    winners = winners + 1 if strength[hand] == best else 1
                    best = strength[hand]
            for hand in range(hands):
                if contesting[pot, hand] and strength[hand] == best:
                    shares[pot, hand] += 1 / winners
        runouts += 1
        moved = len(picked) - 1
        while moved >= 0 and picked[moved] == len(deck) - len(picked) + moved:
            moved -= 1
        if moved < 0:
            return shares / runouts
        picked[moved] += 1
        for later in range(moved + 1, len(picked)):
            picked[later] = picked[later - 1] + 1
