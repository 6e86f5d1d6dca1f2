"""Each board's live hands, weakest first, with the positions that the showdown sweep needs.

The sweep goes up the other player's hands and keeps running sums: of all of them, and of those
that hold each card. Every sum gets a new slot for each level of strength, so a hand later finds
the sums below it and up to it by position alone, with no branch.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from polarize.core.arrays import Flags, Floats, Ints
from polarize.core.cards import COMBO_BITS, COMBOS, HIGH, LOW, Cards, bits_of
from polarize.jit.compiling import inlined, inner_kernel
from polarize.jit.vectors import WIDTH
from polarize.strength.tables import strengths_on

# The first slots of the sums: one that stays 0, one to throw away into, and one for each card.
NOTHING, WASTE, CARDS = 0, WIDTH, 2 * WIDTH
FIRST_FREE = CARDS + 52 * WIDTH
# A river has 1,081 hands at most, each with two cards, on fewer than 400 levels of strength.
TWINS = FIRST_FREE + (2 * 1081 + 400) * WIDTH  # where each hand's own weight is noted
SUMS = TWINS + (COMBOS + WIDTH) * WIDTH  # which 16 bits can count
ABOVE_ALL = 2**16 - 1

# The columns of the three tables of HandOrder.
HIGH_CARD, LOW_CARD, TWIN = range(3)
TOTAL_TO, HIGH_FROM, HIGH_TO, LOW_FROM, LOW_TO = range(5)
BELOW, UP_TO, HIGH_BELOW, HIGH_UP_TO, HIGH_ALL, LOW_BELOW, LOW_UP_TO, LOW_ALL = range(8)


class HandOrder(NamedTuple):
    """One player's hands on each of some boards. Each board's are padded to whole vectors."""

    start: Ints  # [boards + 1] in the tables below
    hand: Ints  # [columns] a place among the player's combos; padding gets the one after the last
    cards: Ints  # [columns, 3] the slots of its two cards, and of the other player's same combo
    adds: Ints  # [columns, 5] the slots that it reads and writes, when the other player is paid
    marks: Ints  # [columns, 8] the slots that it reads, when it is paid itself


BYTES_PER_HAND = 2 * (1 + 3 + 5 + 8)


def padded(count: Any) -> Any:
    """Round up to whole vectors."""
    return count + -count % WIDTH


def widths(combos: Ints, boards: Sequence[Cards]) -> Ints:
    return padded(np.count_nonzero(_live(combos, boards), axis=1))


def live_columns(combos: Ints, boards: Sequence[Cards]) -> Floats:
    """Return [boards, columns]: 1 for each hand that a board leaves, where none changes place."""
    padding = padded(len(combos) + 1) - len(combos)
    return np.pad(_live(combos, boards).astype(np.float32), ((0, 0), (0, padding)))


def levels_on(combos: Ints, boards: Sequence[Cards]) -> Ints:
    """Return [boards, combos + 1] strengths. The last, and a blocked hand's, is ABOVE_ALL."""
    levels = np.full((len(boards), len(combos) + 1), ABOVE_ALL, np.uint16)
    levels[:, :-1] = np.where(
        _live(combos, boards), strengths_on(np.array(boards), combos), ABOVE_ALL
    )
    return levels


def ranked_on(combos: Sequence[Ints], boards: Sequence[Cards]) -> tuple[HandOrder, HandOrder]:
    """Rank both players' hands on each river."""
    (oop, oop_levels), (ip, ip_levels) = (_sorted(held, boards) for held in combos)
    latest, twin_slot = np.empty((2, 53), np.int64), np.empty(52 * 52, np.uint16)
    _mark(oop, ip, oop_levels, ip_levels, latest, twin_slot)
    _mark(ip, oop, ip_levels, oop_levels, latest, twin_slot)
    return oop, ip


def unranked(combos: Sequence[Ints]) -> tuple[HandOrder, HandOrder]:
    """Leave every hand where it is, for the streets that have only folds."""
    oop, ip = (_empty(np.array([padded(len(held) + 1)]), len(held)) for held in combos)
    for order, own, other in ((oop, combos[0], combos[1]), (ip, combos[1], combos[0])):
        twin = np.full(COMBOS, NOTHING)
        twin[other] = TWINS + WIDTH * np.arange(len(other))
        order.cards[: len(own)] = np.c_[
            CARDS + WIDTH * HIGH[own], CARDS + WIDTH * LOW[own], twin[own]
        ]
    return oop, ip


def _empty(counts: Ints, hands: int) -> HandOrder:
    def table(*row: int) -> Ints:
        return np.tile(np.array(row, np.uint16), (counts.sum(), 1))

    start = np.append(0, np.cumsum(counts))
    adds = table(WASTE, NOTHING, WASTE, NOTHING, WASTE)
    return HandOrder(
        start, table(hands).ravel(), table(WASTE, WASTE, NOTHING), adds, table(*[NOTHING] * 8)
    )


def _sorted(held: Ints, boards: Sequence[Cards]) -> tuple[HandOrder, Ints]:
    """Return the hands in order, and each board's strengths, closed by one above them all."""
    levels = levels_on(held, boards)
    hands = np.argsort(levels, kind="stable")
    levels = np.take_along_axis(levels, hands, axis=1)
    is_live, order = levels < ABOVE_ALL, _empty(widths(held, boards), len(held))
    columns = (order.start[:-1, None] + np.arange(len(held) + 1))[is_live]
    order.hand[columns] = live = hands[is_live]
    order.cards[columns, HIGH_CARD] = (CARDS + WIDTH * HIGH[held])[live]
    order.cards[columns, LOW_CARD] = (CARDS + WIDTH * LOW[held])[live]
    return order, levels


def _live(combos: Ints, boards: Sequence[Cards]) -> Flags:
    return np.array([bits_of(board) for board in boards])[:, None] & COMBO_BITS[combos] == 0


@inner_kernel
def _mark(
    own: HandOrder,
    other: HandOrder,
    levels: Ints,
    others_levels: Ints,
    latest: Ints,
    twin_slot: Ints,
) -> None:
    """Fill in the other player's `adds`, and this one's `marks` and twins."""
    slot, slot_level = latest[0], latest[1]  # for each card, and at 52 for all hands
    for board in range(len(levels)):
        level, others_level, first = levels[board], others_levels[board], own.start[board]
        for card in range(53):
            slot[card], slot_level[card] = NOTHING, 0
        free, i, j = FIRST_FREE, 0, 0
        while min(level[i], others_level[j]) < ABOVE_ALL:
            here, group = min(level[i], others_level[j]), i
            while level[i] == here:
                high, low = _cards(own.cards, first + i)
                marks = own.marks[first + i]
                marks[BELOW], marks[HIGH_BELOW], marks[LOW_BELOW] = slot[52], slot[high], slot[low]
                twin_slot[52 * high + low] = NOTHING
                i += 1
            while others_level[j] == here:
                high, low = _cards(other.cards, other.start[board] + j)
                adds = other.adds[other.start[board] + j]
                adds[HIGH_FROM], adds[LOW_FROM] = slot[high], slot[low]
                for card in (52, high, low):
                    if slot_level[card] != here:
                        slot[card], slot_level[card], free = free, here, free + WIDTH
                adds[TOTAL_TO], adds[HIGH_TO], adds[LOW_TO] = slot[52], slot[high], slot[low]
                twin_slot[52 * high + low] = TWINS + WIDTH * j
                j += 1
            for column in range(first + group, first + i):
                high, low = _cards(own.cards, column)
                marks = own.marks[column]
                marks[UP_TO], marks[HIGH_UP_TO], marks[LOW_UP_TO] = slot[52], slot[high], slot[low]
                own.cards[column, TWIN] = twin_slot[52 * high + low]
        for column in range(first, first + i):
            high, low = _cards(own.cards, column)
            own.marks[column, HIGH_ALL], own.marks[column, LOW_ALL] = slot[high], slot[low]


@inlined
def _cards(cards: Ints, column: int) -> tuple[int, int]:
    return (cards[column, HIGH_CARD] - CARDS) // WIDTH, (cards[column, LOW_CARD] - CARDS) // WIDTH
