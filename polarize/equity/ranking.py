"""Put the combos in play in order of strength on one board, in time linear in their number."""

from typing import NamedTuple

import numpy as np

from polarize.core.arrays import Ints
from polarize.core.cards import COMBO_BITS, HIGH, LOW
from polarize.jit.compiling import inner_kernel, kernel
from polarize.strength.tables import COLUMN, ROW_STEP, STRENGTHS, SUIT_BITS, tables


class Field(NamedTuple):
    """The n combos in play, and all that a kernel needs to rank them."""

    high: Ints  # [n] cards
    low: Ints  # [n]
    bits: Ints  # [n] both cards as a 52-bit set
    column: Ints  # [n] into by_ranks
    suit_bits: Ints  # [4, n]
    by_ranks: Ints
    by_suit: Ints


def field_of(combos: Ints) -> Field:
    return Field(
        HIGH[combos].astype(np.uint8),
        LOW[combos].astype(np.uint8),
        COMBO_BITS[combos],
        COLUMN[combos],
        np.ascontiguousarray(SUIT_BITS[:, combos]),
        *tables(),
    )


class Ranking(NamedTuple):
    """One thread's buffers for `rank`. Group g of equal hands is order[starts[g]:starts[g + 1]]."""

    order: Ints  # [n] the combos that the board leaves, weakest first
    starts: Ints
    last: Ints  # the pattern of the board that was last sorted, and its number of groups
    full_order: Ints  # as order and starts, but with the combos that the board blocks
    full_starts: Ints
    scratch: Ints  # [3, n + 1]
    tally: Ints  # how many combos have each strength; 0 between calls


def empty_ranking(field: Field) -> Ranking:
    room = np.zeros((7, len(field.high) + 1), np.uint16)
    tally = np.zeros(STRENGTHS, np.uint16)
    return Ranking(room[0], room[1], np.array([-1, 0]), room[2], room[3], room[4:], tally)


@inner_kernel
def read_board(board: Ints) -> tuple[int, int, int, int]:
    """Return five cards' row of by_ranks, their commonest suit, its ranks, and their 52 bits."""
    row = bits = suit = suited = 0
    for i in range(5):
        card: int = np.int64(board[i])  # type: ignore[assignment]
        lower = same_suit = 0
        for j in range(5):
            lower += board[j] < card
            same_suit += (board[j] & 3) == (card & 3)
        row += ROW_STEP[lower, card >> 2]
        bits |= 1 << card
        if same_suit >= 3:
            suit = card & 3
            suited |= 1 << (card >> 2)
    return row, suit, suited, bits


@kernel
def patterns(boards: Ints) -> Ints:
    """Number the boards so that those which rank all hands alike get the same number."""
    found = np.empty(len(boards), np.int64)
    for k in range(len(boards)):
        row, suit, suited, _ = read_board(boards[k])
        found[k] = _pattern(row, suit, suited)
    return found


@inner_kernel
def measure(board: Ints, field: Field, strength: Ints) -> None:
    """Fill in each combo's strength on the board, and 0 where it is blocked."""
    row, suit, suited, bits = read_board(board)
    _look_up(row, suit, suited, field, strength)
    for i in range(len(field.bits)):
        strength[i] *= (field.bits[i] & bits) == 0


@inner_kernel
def rank(board: Ints, field: Field, ranking: Ranking) -> int:
    """Fill in the ranking and return its number of groups, some of which may be empty.

    A board with the same pattern as the one before skips the sort.
    """
    row, suit, suited, bits = read_board(board)
    if ranking.last[0] != _pattern(row, suit, suited):
        _look_up(row, suit, suited, field, ranking.scratch[0])
        ranking.last[0] = _pattern(row, suit, suited)
        ranking.last[1] = _counting_sort(len(field.bits), ranking)
    kept_before = ranking.scratch[0]
    kept = 0
    for place in range(len(field.bits)):
        i = ranking.full_order[place]
        ranking.order[np.uint64(kept)] = i
        kept += (field.bits[i] & bits) == 0
        kept_before[place + 1] = kept
    kept_before[0] = 0
    for g in range(ranking.last[1] + 1):
        ranking.starts[g] = kept_before[ranking.full_starts[g]]
    return ranking.last[1]


@inner_kernel
def _pattern(row: int, suit: int, suited: int) -> int:
    return row << 15 | suit << 13 | suited


@inner_kernel
def _look_up(row: int, suit: int, suited: int, field: Field, strength: Ints) -> None:
    by_column, in_suit = field.by_ranks[row], field.suit_bits[suit]
    for i in range(len(in_suit)):
        strength[i] = by_column[field.column[i]]
    if suited:
        for i in range(len(in_suit)):
            strength[i] = max(strength[i], field.by_suit[np.uint16(suited | in_suit[i])])


@inner_kernel
def _counting_sort(n: int, ranking: Ranking) -> int:
    _, _, _, order, starts, scratch, tally = ranking
    strength, among_equals, levels = scratch[0], scratch[1], scratch[2]
    for i in range(n):
        among_equals[i] = tally[strength[i]]
        tally[strength[i]] += 1
    groups = 0
    for i in range(n):
        levels[np.uint64(groups)] = strength[i]
        groups += among_equals[i] == 0
    # Placing each level by counting the lower ones has no branches, and beats a true sort here.
    for g in range(groups):
        level, lower = levels[g], np.uint16(0)
        for other in range(groups):
            lower = np.uint16(lower + (levels[other] < level))
        order[lower] = level
    filled = 0
    for g in range(groups):
        level = levels[g] = order[g]
        starts[g] = filled
        filled += tally[level]
        tally[level] = starts[g]
    starts[groups] = n
    for i in range(n):
        order[np.uint16(tally[strength[i]] + among_equals[i])] = i
    for g in range(groups):
        tally[levels[g]] = 0
    return groups
