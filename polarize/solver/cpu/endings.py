"""The kernels for folds and showdowns. Here a lane is one end of the hand.

Hand (a, b) meets all the other player's reach, less that of the hands with a or b. Its own combo
has both cards, and so is added back once. Rows are turned into lanes four hands at a time.
"""

from typing import Any

from polarize.core.arrays import Floats, Ints
from polarize.jit.compiling import inlined, inner_kernel
from polarize.jit.vectors import (
    WIDTH,
    cell,
    every,
    read,
    read_columns,
    row_starts,
    write,
    write_columns,
)
from polarize.solver.cpu import hand_order as at

EDGE, FLAT, SPLIT, TERMS = range(0, 4 * WIDTH, WIDTH)  # in the payoffs of one vector of endings


@inner_kernel
def pay_folds(
    ends: Ints,
    payoffs: Floats,
    cards: Ints,
    others_cards: Ints,
    reach: Floats,
    value: Floats,
    sums: Floats,
) -> None:
    """Fill in the rows of `value` that `ends` names, from its rows of `reach`."""
    for k in range(len(ends)):
        sources, targets = (
            row_starts(ends[k, 0], len(others_cards)),
            row_starts(ends[k, 1], len(cards)),
        )
        total = sum_by_card(sources, others_cards, reach, sums)
        flat = read(payoffs, TERMS * k + FLAT)
        for i in range(0, len(cards), 4):
            four = (
                flat * _met(sums, cards, i, total),
                flat * _met(sums, cards, i + 1, total),
                flat * _met(sums, cards, i + 2, total),
                flat * _met(sums, cards, i + 3, total),
            )
            write_columns(value, targets, i, four)


@inner_kernel
def pay_showdowns(
    ends: Ints,
    payoffs: Floats,
    cards: Ints,
    marks: Ints,
    adds: Ints,
    reach: Floats,
    value: Floats,
    sums: Floats,
) -> None:
    """As `pay_folds`, for hands that are in order of strength."""
    for k in range(len(ends)):
        sources, targets = row_starts(ends[k, 0], len(adds)), row_starts(ends[k, 1], len(cards))
        first, uneven = TERMS * k, False
        terms = (
            read(payoffs, first + EDGE),
            read(payoffs, first + FLAT),
            read(payoffs, first + SPLIT),
        )
        for place in range(first + FLAT, first + TERMS):
            uneven |= payoffs[place] != 0
        if uneven:  # as with rake or prizes
            _sweep(True, sources, targets, terms, cards, marks, adds, reach, value, sums)
        else:
            _sweep(False, sources, targets, terms, cards, marks, adds, reach, value, sums)


@inlined
def _sweep(
    uneven: bool,
    sources: Any,
    targets: Any,
    terms: Any,
    cards: Ints,
    marks: Ints,
    adds: Ints,
    reach: Floats,
    value: Floats,
    sums: Floats,
) -> None:
    total = every(0)
    for j in range(0, len(adds), 4):
        a, b, c, d = read_columns(reach, sources, j)
        total = _add_in_order(uneven, sums, adds, j, a, total)
        total = _add_in_order(uneven, sums, adds, j + 1, b, total)
        total = _add_in_order(uneven, sums, adds, j + 2, c, total)
        total = _add_in_order(uneven, sums, adds, j + 3, d, total)
    for i in range(0, len(cards), 4):
        four = (
            _shown(uneven, sums, cards, marks, i, total, terms),
            _shown(uneven, sums, cards, marks, i + 1, total, terms),
            _shown(uneven, sums, cards, marks, i + 2, total, terms),
            _shown(uneven, sums, cards, marks, i + 3, total, terms),
        )
        write_columns(value, targets, i, four)


@inlined
def sum_by_card(sources: Any, others_cards: Ints, reach: Floats, sums: Floats) -> Any:
    """Put the reach that holds each card in that card's slot, and return all the reach."""
    total = every(0)
    for slot in range(at.CARDS, at.FIRST_FREE, WIDTH):
        write(sums, slot, total)
    for j in range(0, len(others_cards), 4):
        a, b, c, d = read_columns(reach, sources, j)
        total = total + ((a + b) + (c + d))
        _add_to_cards(sums, others_cards, j, a)
        _add_to_cards(sums, others_cards, j + 1, b)
        _add_to_cards(sums, others_cards, j + 2, c)
        _add_to_cards(sums, others_cards, j + 3, d)
    return total


@inlined
def _add_to_cards(sums: Floats, cards: Ints, j: int, weight: Any) -> None:
    high, low = cell(cards, 3 * j + at.HIGH_CARD), cell(cards, 3 * j + at.LOW_CARD)
    write(sums, high, read(sums, high) + weight)
    write(sums, low, read(sums, low) + weight)
    write(sums, at.TWINS + WIDTH * j, weight)


@inlined
def _met(sums: Floats, cards: Ints, i: int, total: Any) -> Any:
    high, low, twin = cell(cards, 3 * i), cell(cards, 3 * i + 1), cell(cards, 3 * i + 2)
    return (total - read(sums, high)) + (read(sums, twin) - read(sums, low))


@inlined
def _add_in_order(uneven: bool, sums: Floats, adds: Ints, j: int, weight: Any, total: Any) -> Any:
    row, total = 5 * j, total + weight
    write(sums, cell(adds, row + at.TOTAL_TO), total)
    write(sums, cell(adds, row + at.HIGH_TO), read(sums, cell(adds, row + at.HIGH_FROM)) + weight)
    write(sums, cell(adds, row + at.LOW_TO), read(sums, cell(adds, row + at.LOW_FROM)) + weight)
    if uneven:
        write(sums, at.TWINS + WIDTH * j, weight)
    return total


@inlined
def _shown(
    uneven: bool, sums: Floats, cards: Ints, marks: Ints, i: int, total: Any, terms: Any
) -> Any:
    """Wins less losses is below + up to − all, and the hand's own combo cancels out of that."""
    row, (edge, flat, split) = 8 * i, terms
    below, up_to = _marked(sums, marks, row + at.BELOW), _marked(sums, marks, row + at.UP_TO)
    high_below = _marked(sums, marks, row + at.HIGH_BELOW)
    high_up_to = _marked(sums, marks, row + at.HIGH_UP_TO)
    low_below = _marked(sums, marks, row + at.LOW_BELOW)
    low_up_to = _marked(sums, marks, row + at.LOW_UP_TO)
    high, low = high_below + high_up_to, low_below + low_up_to
    others = (
        total - _marked(sums, marks, row + at.HIGH_ALL) - _marked(sums, marks, row + at.LOW_ALL)
    )
    paid = edge * (((below + up_to) - others) - (high + low))
    if not uneven:
        return paid
    twin = _marked(sums, cards, 3 * i + at.TWIN)
    ties = (up_to - below + twin) - ((high_up_to - high_below) + (low_up_to - low_below))
    return paid + flat * (others + twin) + split * ties


@inlined
def _marked(sums: Floats, slots: Ints, place: int) -> Any:
    return read(sums, cell(slots, place))
