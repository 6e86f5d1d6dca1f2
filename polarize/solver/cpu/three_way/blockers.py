"""Pay again, in float64, the hands beside which the rivals can hardly be dealt.

The sweep takes what a hand blocks away from a total, which in float32 can leave only rounding.
"""

from typing import cast

import numpy as np

from polarize.core.arrays import Floats, Ints
from polarize.jit.compiling import inlined, inner_kernel
from polarize.jit.vectors import WIDTH
from polarize.solver.cpu.hand_order import ABOVE_ALL
from polarize.solver.cpu.three_way import hands as at
from polarize.solver.cpu.three_way.endings import (
    ABOVE,
    BELOW,
    FACTORS,
    LEVEL,
    SECONDS,
    Order,
    sweep_own,
)
from polarize.solver.cpu.three_way.hands import Blocking
from polarize.solver.cpu.three_way.plan import FLAT

_FLAT = cast(int, np.int32(FLAT))  # of the type in a plan, or numba would compile a sweep anew
LITTLE = 1e-3  # of all pairs of the rivals' hands; a hand that meets more is right to three digits
WORK = 53 + at.REACH // WIDTH  # float64s: the first rival's weight by card, and by column


@inner_kernel
def repay_blockers(
    is_by_rivals: bool,
    rows: Ints,
    factors: Floats,
    blocking: Blocking,
    order: Order,
    sums: Floats,
    seen: Floats,
    work: Floats,
    value: Floats,
) -> None:
    """Mend the rows of `value` of the set of terms whose reach is still in `sums`."""
    factors, ones = factors[:FACTORS], sums[at.SLOTS : at.SLOTS + FACTORS]
    for place in range(FACTORS):
        ones[place] = 1
    sweep_own(_FLAT, ones, blocking, order, sums, seen)
    for lane in range(WIDTH):
        if lane and rows[2, lane] == rows[2, lane - 1]:  # the last term fills any empty lanes
            break
        x = y = 0.0
        for slot in range(lane, at.NO_CARD, WIDTH):
            x, y = x + sums[at.FIRST + slot] / 2, y + sums[at.SECOND + slot] / 2
        for i in range(len(order.own) - 1):
            column = order.own[i]
            is_little = sums[at.OWN + WIDTH * column + lane] < LITTLE * x * y
            if is_little and order.own_level[i] != ABOVE_ALL:
                found = _summed(is_by_rivals, i, factors[lane:], blocking, order, sums[lane:], work)
                value[rows[2, lane] * len(blocking.own) + column] = found


@inner_kernel
def _summed(
    is_by_rivals: bool,
    i: int,
    factors: Floats,
    blocking: Blocking,
    order: Order,
    sums: Floats,
    work: Floats,
) -> float:
    """Go up the second rival's hands, and keep the first's weights for the pivot of each."""
    hand, own_level = blocking.own[order.own[i]], order.own_level[i]
    by_card, weights, reach = work[:53], work[53:], sums[at.WEIGHTS + at.REACH :]
    for place in range(53 + len(blocking.first)):
        work[place] = 0
    found, total, last = 0.0, 0.0, -1
    for k in range(len(order.second) - 1):
        other, level = blocking.second[order.second[k]], order.second_level[k]
        weight = reach[WIDTH * (len(blocking.first) + order.second[k])]
        if level == ABOVE_ALL or not _fit(hand, other):
            continue
        pivot, ranked = (level, own_level) if is_by_rivals else (own_level, level)
        for j in range(len(order.first) - 1 if pivot != last else 0):
            column, cards = order.first[j], blocking.first[order.first[j]]
            if _fit(hand, cards):
                factor = np.float64(factors[_side(order.first_level[j], pivot)])
                change = factor * reach[WIDTH * column] - weights[column]
                weights[column] += change
                by_card[cards[at.HIGH_CARD] // WIDTH] += change
                by_card[cards[at.LOW_CARD] // WIDTH] += change
                total += change
        last = pivot
        fitting = (
            total - by_card[other[at.HIGH_CARD] // WIDTH] - by_card[other[at.LOW_CARD] // WIDTH]
        )
        if other[at.FIRSTS]:
            fitting += weights[(other[at.FIRSTS] - at.WEIGHTS) // WIDTH]
        found += fitting * weight * factors[SECONDS + _side(ranked, pivot)]
    return found


@inlined
def _fit(hand: Ints, other: Ints) -> bool:
    cards = hand[at.HIGH_CARD], hand[at.LOW_CARD]
    return other[at.HIGH_CARD] not in cards and other[at.LOW_CARD] not in cards


@inlined
def _side(level: int, pivot: int) -> int:
    return BELOW if level < pivot else LEVEL if level == pivot else ABOVE
