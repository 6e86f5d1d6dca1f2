"""The kernels for folds and showdowns. Here a lane is one end of the hand, and eight go at once.

Hand (a, b) meets all the other player's reach, less that of the hands with a or b. Its own combo
has both cards, and so is added back once. Rows are turned into lanes four hands at a time.
"""

from typing import Any

from polarize.core.arrays import Floats, Ints
from polarize.jit.compiling import inlined, inner_kernel
from polarize.jit.vectors import WIDTH, cell, every, read, read_columns, write, write_columns
from polarize.solver.cpu import hand_order as at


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
        flat = read(payoffs, (2 * k + 1) * WIDTH)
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
        edge, flat = read(payoffs, 2 * k * WIDTH), read(payoffs, (2 * k + 1) * WIDTH)
        if payoffs[(2 * k + 1) * WIDTH]:
            _sweep(True, sources, targets, edge, flat, cards, marks, adds, reach, value, sums)
        else:
            _sweep(False, sources, targets, edge, flat, cards, marks, adds, reach, value, sums)


@inlined
def _sweep(
    raked: bool,
    sources: Any,
    targets: Any,
    edge: Any,
    flat: Any,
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
        total = _add_in_order(raked, sums, adds, j, a, total)
        total = _add_in_order(raked, sums, adds, j + 1, b, total)
        total = _add_in_order(raked, sums, adds, j + 2, c, total)
        total = _add_in_order(raked, sums, adds, j + 3, d, total)
    for i in range(0, len(cards), 4):
        four = (
            _shown(raked, sums, cards, marks, i, total, edge, flat),
            _shown(raked, sums, cards, marks, i + 1, total, edge, flat),
            _shown(raked, sums, cards, marks, i + 2, total, edge, flat),
            _shown(raked, sums, cards, marks, i + 3, total, edge, flat),
        )
        write_columns(value, targets, i, four)


@inlined
def row_starts(rows: Ints, n: int) -> Any:
    a, b, c, d, e, f, g, h = rows[0], rows[1], rows[2], rows[3], rows[4], rows[5], rows[6], rows[7]
    return a * n, b * n, c * n, d * n, e * n, f * n, g * n, h * n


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
def _add_in_order(raked: bool, sums: Floats, adds: Ints, j: int, weight: Any, total: Any) -> Any:
    row, total = 5 * j, total + weight
    write(sums, cell(adds, row + at.TOTAL_TO), total)
    write(sums, cell(adds, row + at.HIGH_TO), read(sums, cell(adds, row + at.HIGH_FROM)) + weight)
    write(sums, cell(adds, row + at.LOW_TO), read(sums, cell(adds, row + at.LOW_FROM)) + weight)
    if raked:
        write(sums, at.TWINS + WIDTH * j, weight)
    return total


@inlined
def _shown(
    raked: bool, sums: Floats, cards: Ints, marks: Ints, i: int, total: Any, edge: Any, flat: Any
) -> Any:
    """Wins less losses is below + up to − all, and the hand's own combo cancels out of that."""
    row = 8 * i
    everyone = read(sums, cell(marks, row + at.BELOW)) + read(sums, cell(marks, row + at.UP_TO))
    high = read(sums, cell(marks, row + at.HIGH_BELOW)) + read(
        sums, cell(marks, row + at.HIGH_UP_TO)
    )
    low = read(sums, cell(marks, row + at.LOW_BELOW)) + read(sums, cell(marks, row + at.LOW_UP_TO))
    others = (
        total
        - read(sums, cell(marks, row + at.HIGH_ALL))
        - read(sums, cell(marks, row + at.LOW_ALL))
    )
    paid = edge * ((everyone - others) - (high + low))
    return paid + flat * (others + read(sums, cell(cards, 3 * i + at.TWIN))) if raked else paid
