"""All flops up to suits, and their showdowns by way of the later boards that they share."""

from itertools import combinations

import numpy as np

from polarize.core.arrays import Floats, Ints
from polarize.core.cards import RENAMED_CARD, Cards, deck_without, renamed_places
from polarize.equity.showdowns import Showdowns
from polarize.equity.sweep import duel_of, sum_met, sum_showdowns
from polarize.jit.compiling import inner_kernel
from polarize.jit.threads import in_threads, slices

EVERY_RENAMING = np.arange(24)
RIVERS_PER_BATCH = 128
_CLUBS = sum(1 << card for card in range(0, 52, 4))


def every_flop() -> Ints:
    """Return the 22,100 flops, each with its highest card first, from AsAhAd down."""
    return np.array(list(combinations(range(51, -1, -1), 3)))


def distinct(boards: Ints, renamings: Ints) -> tuple[Ints, Ints, Ints]:
    """Group boards that differ by one of the renamings.

    Return one board of each group, every board's group, and the renaming that takes it there.
    """
    bits, best = (1 << boards.astype(np.int64)).sum(axis=1), np.zeros(len(boards), dtype=np.int64)
    _rename_to_largest(bits, np.ascontiguousarray(RENAMED_CARD[renamings, :4]), best)
    _, first, group = np.unique(-bits, return_index=True, return_inverse=True)
    chosen = RENAMED_CARD[renamings[best[first], None], boards[first]]
    return -np.sort(-chosen), group, renamings[best]


class SharedRivers:
    """Showdowns on many flops, for two ranges that treat the suits alike.

    The 1,755 flops lead to 85,995 turn boards, of which 16,432 differ, and those to 788,736 river
    boards, of which 134,459 differ. Each of these is swept once and renamed into place.
    """

    def __init__(self, weights: Floats, flops: list[Cards]) -> None:
        self._duel = duel = duel_of(weights)
        self._places = renamed_places(duel.combos, EVERY_RENAMING).astype(np.uint16)
        turns, turn, renaming = distinct(_with_next_card(np.array(flops)), EVERY_RENAMING)
        self._turns_of = dict(zip(flops, np.c_[turn, renaming].reshape(-1, 49, 2), strict=True))
        self._won = np.zeros((len(turns), len(duel.combos), 2))

        rivers, river, renaming = distinct(_with_next_card(turns), EVERY_RENAMING)
        uses = np.argsort(river, kind="stable")
        first_use = np.searchsorted(river[uses], np.arange(len(rivers) + 1))
        batches = slices(len(rivers), RIVERS_PER_BATCH)
        swept = in_threads(lambda part: self._sweep(rivers[part]), batches, "Sweeping the rivers")
        for part, won in zip(batches, swept, strict=True):
            here = uses[first_use[part.start] : first_use[part.stop]]
            source = river[here] - part.start
            _add_renamed(won, source, renaming[here], self._places, here // 48, self._won)

    def showdowns(self, flop: Cards) -> Showdowns:
        duel = self._duel
        turn, renaming = self._turns_of[flop].T.copy()
        won = np.zeros((52, len(duel.combos), 2))
        _add_renamed(self._won, turn, renaming, self._places, deck_without(flop), won)
        return Showdowns(duel.combos, duel.weight, sum_met(duel, flop, (), True), won, np.nan)

    def _sweep(self, rivers: Ints) -> Floats:
        return sum_showdowns(self._duel, rivers, np.arange(len(rivers))[:, None], len(rivers))[0]


def _with_next_card(boards: Ints) -> Ints:
    rows, cards = np.nonzero((boards[:, :, None] != np.arange(52)).all(axis=1))
    return np.c_[boards[rows], cards]


@inner_kernel
def _rename_to_largest(bits: Ints, new_suits: Ints, best: Ints) -> None:
    for k in range(len(bits)):
        board, bits[k] = bits[k], 0
        for renaming in range(len(new_suits)):
            renamed = 0
            for suit in range(4):
                renamed |= (board >> suit & _CLUBS) << new_suits[renaming, suit]
            if renamed > bits[k]:
                bits[k], best[k] = renamed, renaming


@inner_kernel
def _add_renamed(
    won: Floats, source: Ints, renaming: Ints, places: Ints, target: Ints, total: Floats
) -> None:
    for k in range(len(source)):
        given, place, sums = won[source[k]], places[renaming[k]], total[target[k]]
        for i in range(len(place)):
            sums[i, 0] += given[place[i], 0]
            sums[i, 1] += given[place[i], 1]
