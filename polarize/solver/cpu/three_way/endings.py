"""The kernels for the ends of three-way hands. Here a lane is one term of one ending.

Let x and y be the rivals' reach, each times its factor. Beside a hand h, the pairs of their hands
that fit each other weigh

    (Σx)(Σy) − Σ over cards c of (x that holds c)(y that holds c) + Σ over combos v of x(v) y(v)

with every sum over the hands that fit h. A sweep up the player's hands changes each rival's factor
as it passes, and keeps these sums over all hands. What h blocks is then taken out.
"""

from typing import Any, NamedTuple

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
from polarize.solver.cpu.hand_order import ABOVE_ALL
from polarize.solver.cpu.three_way import hands as at
from polarize.solver.cpu.three_way.hands import Blocking
from polarize.solver.cpu.three_way.plan import BY_FIRST, BY_SECOND, FLAT

BELOW, LEVEL, ABOVE, SECONDS, FACTORS = (WIDTH * k for k in (0, 1, 2, 3, 6))  # in a set's factors


class Order(NamedTuple):
    """The three ranges' `Ranks` on one board, the player's first."""

    own: Ints
    own_level: Ints
    first: Ints
    first_level: Ints
    second: Ints
    second_level: Ints


@inner_kernel
def load(rows: Ints, blocking: Blocking, first: Floats, second: Floats, sums: Floats) -> None:
    """Put the rivals' reach into lanes, from the `rows` [3, lanes] of one set."""
    after_the_first = at.WEIGHTS + at.REACH + WIDTH * len(blocking.first)
    _into_lanes(
        first,
        row_starts(rows[0], len(blocking.first)),
        len(blocking.first),
        sums,
        at.WEIGHTS + at.REACH,
    )
    _into_lanes(
        second,
        row_starts(rows[1], len(blocking.second)),
        len(blocking.second),
        sums,
        after_the_first,
    )


@inner_kernel
def unload(rows: Ints, width: int, sums: Floats, value: Floats) -> None:
    """Put the values that are in lanes into their rows."""
    targets = row_starts(rows[2], width)
    for i in range(0, width, 4):
        slot = at.OWN + WIDTH * i
        four = (
            read(sums, slot),
            read(sums, slot + WIDTH),
            read(sums, slot + 2 * WIDTH),
            read(sums, slot + 3 * WIDTH),
        )
        write_columns(value, targets, i, four)


@inner_kernel
def sweep_own(
    kind: int, factors: Floats, blocking: Blocking, order: Order, sums: Floats, seen: Floats
) -> None:
    """Pay terms whose pivot is the player's hand. `seen` is work space, a number for each card."""
    own, first, second = blocking.own, blocking.first, blocking.second
    seconds = at.WEIGHTS + WIDTH * len(first)
    x = _begin(first, at.WEIGHTS, at.FIRST, read(factors, ABOVE), sums)
    y = _begin(second, seconds, at.SECOND, read(factors, SECONDS + ABOVE), sums)
    shared = every(0)  # the weight of the pairs that share a card
    for card in range(52):
        holding = read(sums, at.FIRST + WIDTH * card) * read(sums, at.SECOND + WIDTH * card)
        shared = shared + (holding - every(0.5) * _summed(blocking, at.TWINS + card, sums))
        seen[card] = 0
    _clear(sums, at.OWN, len(own))
    level = changes = i = j = k = 0
    while order.own_level[i] != ABOVE_ALL:
        if order.own_level[i] != level and kind != FLAT:
            level, before = order.own_level[i], j + k
            if kind & BY_FIRST:
                sides = at.WEIGHTS, at.FIRST, at.SECOND, at.SECONDS
                ranks = order.first, order.first_level, first
                j, x, shared = _pass(level, j, *ranks, sides, factors, sums, x, shared)
            if kind & BY_SECOND:
                sides = seconds, at.SECOND, at.FIRST, at.FIRSTS
                ranks = order.second, order.second_level, second
                k, y, shared = _pass(level, k, *ranks, sides, factors[SECONDS:], sums, y, shared)
            is_tied = order.first_level[j] == level or order.second_level[k] == level
            changes += is_tied or j + k != before
        column = cell(order.own, i)
        high, low = cell(own, 4 * column + at.HIGH_CARD), cell(own, 4 * column + at.LOW_CARD)
        for slot in (high, low):
            if seen[slot // WIDTH] != changes + 1:
                seen[slot // WIDTH] = changes + 1
                write(sums, at.BY_CARD + slot, _with_a_card(blocking, slot // WIDTH, sums))
        _pay_a_hand(blocking, column, x, y, shared, sums)
        i += 1


@inner_kernel
def sweep_ties(factors: Floats, blocking: Blocking, order: Order, sums: Floats) -> None:
    """Pay terms in which only ties count. So each level's few hands can be taken by themselves."""
    first, second = blocking.first, blocking.second
    seconds = at.WEIGHTS + WIDTH * len(first)
    _clear(sums, at.FIRST, (seconds - at.FIRST) // WIDTH + len(second))
    _clear(sums, at.OWN, len(blocking.own))
    i = j = k = 0
    while order.own_level[i] != ABOVE_ALL:
        level = order.own_level[i]
        start, i = _level_in(order.own_level, level, i)
        x_start, j = _level_in(order.first_level, level, j)
        y_start, k = _level_in(order.second_level, level, k)
        if x_start == j or y_start == k:
            continue
        xs, ys = order.first[x_start:j], order.second[y_start:k]
        x = _weigh(xs, first, at.WEIGHTS, at.FIRST, read(factors, LEVEL), sums)
        y = _weigh(ys, second, seconds, at.SECOND, read(factors, SECONDS + LEVEL), sums)
        shared = _note_by_card(xs, first, at.WEIGHTS, at.SECOND, at.SECONDS, sums)
        _note_by_card(ys, second, seconds, at.FIRST, at.FIRSTS, sums)
        for place in range(start, i):
            _pay_a_hand(blocking, cell(order.own, place), x, y, shared, sums)
        _forget(xs, first, at.WEIGHTS, at.FIRST, sums)
        _forget(ys, second, seconds, at.SECOND, sums)


@inner_kernel
def sweep_rivals(factors: Floats, blocking: Blocking, order: Order, sums: Floats) -> None:
    """Pay terms whose pivot is the second rival's hand, by taking each of those in turn."""
    own, first, second = blocking.own, blocking.first, blocking.second
    reach = at.WEIGHTS + at.REACH + WIDTH * len(first)
    x, sides = (
        _begin(first, at.WEIGHTS, at.FIRST, read(factors, ABOVE), sums),
        (at.WEIGHTS, at.FIRST, at.FIRST, at.FIRSTS),
    )
    _clear(sums, at.OWN, len(own))
    level = j = k = lower = higher = 0
    live = 0
    while order.own_level[live] != ABOVE_ALL:
        live += 1
    while order.second_level[k] != ABOVE_ALL:
        if order.second_level[k] != level:
            level = order.second_level[k]
            j, x, _ = _pass(
                level, j, order.first, order.first_level, first, sides, factors, sums, x, x
            )
            while order.own_level[lower] < level:
                lower += 1
            while order.own_level[higher] <= level:
                higher += 1
        column = cell(order.second, k)
        high, low = cell(second, 4 * column + at.HIGH_CARD), cell(second, 4 * column + at.LOW_CARD)
        for card in range(52):  # the first rival's weight that holds it, and fits the pivot
            holding = read(sums, cell(blocking.slot_of, high // WIDTH * 52 + card))
            holding = holding + read(sums, cell(blocking.slot_of, low // WIDTH * 52 + card))
            write(sums, at.BY_CARD + WIDTH * card, read(sums, at.FIRST + WIDTH * card) - holding)
        fitting = x - read(sums, at.FIRST + high) - read(sums, at.FIRST + low)
        fitting = fitting + read(sums, cell(second, 4 * column + at.FIRSTS))
        for side, start, stop in ((BELOW, 0, lower), (LEVEL, lower, higher), (ABOVE, higher, live)):
            weight = read(sums, reach + WIDTH * column) * read(factors, SECONDS + side)
            for i in range(start, stop):
                hand = cell(order.own, i)
                p, q = cell(own, 4 * hand + at.HIGH_CARD), cell(own, 4 * hand + at.LOW_CARD)
                if p != high and p != low and q != high and q != low:
                    left = fitting - read(sums, at.BY_CARD + p) - read(sums, at.BY_CARD + q)
                    left = left + read(sums, cell(own, 4 * hand + at.FIRSTS))
                    slot = at.OWN + WIDTH * hand
                    write(sums, slot, read(sums, slot) + weight * left)
        k += 1


@inlined
def _pay_a_hand(blocking: Blocking, column: int, x: Any, y: Any, shared: Any, sums: Floats) -> None:
    """Take what one of the player's hands blocks out of the rivals' pairs."""
    own = blocking.own
    high, low = cell(own, 4 * column + at.HIGH_CARD), cell(own, 4 * column + at.LOW_CARD)
    x_high, x_low = read(sums, at.FIRST + high), read(sums, at.FIRST + low)
    y_high, y_low = read(sums, at.SECOND + high), read(sums, at.SECOND + low)
    x_same = read(sums, cell(own, 4 * column + at.FIRSTS))
    y_same = read(sums, cell(own, 4 * column + at.SECONDS))
    x_cards, y_cards = x_high + x_low, y_high + y_low
    pairs = (x - x_cards + x_same) * (y - y_cards + y_same) - shared
    blocked = read(sums, at.BY_CARD + high) + read(sums, at.BY_CARD + low)
    blocked = blocked + x_high * y_high + x_low * y_low
    same = x_same * (every(3) * y_same - y_cards) - y_same * x_cards
    crossed = _summed(blocking, at.CROSSED + column, sums)
    write(sums, at.OWN + WIDTH * column, (pairs + blocked) + (same - crossed))


@inlined
def _level_in(levels: Ints, level: int, start: int) -> tuple[int, int]:
    """Return where the hands of a level start and end, from some place on."""
    while levels[start] < level:
        start += 1
    end = start
    while levels[end] == level:
        end += 1
    return start, end


@inlined
def _weigh(
    columns: Ints, hands: Ints, weights: int, by_card: int, factor: Any, sums: Floats
) -> Any:
    total = every(0)
    for column in columns:
        weight = factor * read(sums, weights + at.REACH + WIDTH * column)
        write(sums, weights + WIDTH * column, weight)
        _add_to_cards(hands, column, by_card, weight, sums)
        total = total + weight
    return total


@inlined
def _note_by_card(
    columns: Ints, hands: Ints, weights: int, others_by_card: int, others_same: int, sums: Floats
) -> Any:
    """Add some hands' part of `_with_a_card` to each of their cards, and return their `shared`."""
    shared = every(0)
    for column in columns:
        high, low = cell(hands, 4 * column + at.HIGH_CARD), cell(hands, 4 * column + at.LOW_CARD)
        weight, same = (
            read(sums, weights + WIDTH * column),
            read(sums, cell(hands, 4 * column + others_same)),
        )
        by_low = weight * (read(sums, others_by_card + low) - same)
        by_high = weight * (read(sums, others_by_card + high) - same)
        write(sums, at.BY_CARD + high, read(sums, at.BY_CARD + high) + by_low)
        write(sums, at.BY_CARD + low, read(sums, at.BY_CARD + low) + by_high)
        shared = shared + (by_low + by_high + weight * same)
    return shared


@inlined
def _forget(columns: Ints, hands: Ints, weights: int, by_card: int, sums: Floats) -> None:
    for column in columns:
        write(sums, weights + WIDTH * column, every(0))
        for side in (at.HIGH_CARD, at.LOW_CARD):
            write(sums, by_card + cell(hands, 4 * column + side), every(0))
            write(sums, at.BY_CARD + cell(hands, 4 * column + side), every(0))


@inlined
def _into_lanes(reach: Floats, rows: Any, width: int, sums: Floats, slot: int) -> None:
    for j in range(0, width, 4):
        for k, vector in enumerate(read_columns(reach, rows, j)):
            write(sums, slot + WIDTH * (j + k), vector)


@inlined
def _clear(sums: Floats, first: int, count: int) -> None:
    for slot in range(first, first + WIDTH * count, WIDTH):
        write(sums, slot, every(0))


@inlined
def _begin(hands: Ints, weights: int, by_card: int, factor: Any, sums: Floats) -> Any:
    """Give all of a rival's hands one factor, and return their weight."""
    _clear(sums, by_card, 53)
    total = every(0)
    for column in range(len(hands)):
        weight = factor * read(sums, weights + at.REACH + WIDTH * column)
        write(sums, weights + WIDTH * column, weight)
        _add_to_cards(hands, column, by_card, weight, sums)
        total = total + weight
    return total


@inlined
def _pass(
    level: int,
    passed: int,
    columns: Ints,
    levels: Ints,
    hands: Ints,
    sides: tuple[int, int, int, int],
    factors: Floats,
    sums: Floats,
    total: Any,
    shared: Any,
) -> tuple[int, Any, Any]:
    """Give a rival's hands up to a level their new factors. Return how many are below it."""
    weights, by_card, others_by_card, others_same = sides
    place = passed
    while levels[place] <= level:
        is_below, column = levels[place] < level, cell(columns, place)
        slot = weights + WIDTH * column
        weight = read(factors, BELOW if is_below else LEVEL) * read(sums, slot + at.REACH)
        change = weight - read(sums, slot)
        write(sums, slot, weight)
        others = read(sums, others_by_card + cell(hands, 4 * column + at.HIGH_CARD))
        others = others + read(sums, others_by_card + cell(hands, 4 * column + at.LOW_CARD))
        shared = shared + change * (others - read(sums, cell(hands, 4 * column + others_same)))
        _add_to_cards(hands, column, by_card, change, sums)
        total, passed, place = total + change, passed + is_below, place + 1
    return passed, total, shared


@inlined
def _add_to_cards(hands: Ints, column: int, by_card: int, weight: Any, sums: Floats) -> None:
    high = by_card + cell(hands, 4 * column + at.HIGH_CARD)
    low = by_card + cell(hands, 4 * column + at.LOW_CARD)
    write(sums, high, read(sums, high) + weight)
    write(sums, low, read(sums, low) + weight)


@inlined
def _with_a_card(blocking: Blocking, card: int, sums: Floats) -> Any:
    """Return the weight of the pairs in which one hand has this card, and both have another."""
    twins = _summed(blocking, at.TWINS + card, sums)
    return _summed(blocking, card, sums) - (twins + twins)


@inlined
def _summed(blocking: Blocking, which: int, sums: Floats) -> Any:
    pairs, even, odd = blocking.pairs, every(0), every(0)
    for k in range(2 * cell(blocking.starts, which), 2 * cell(blocking.starts, which + 1), 4):
        even = even + read(sums, cell(pairs, k)) * read(sums, cell(pairs, k + 1))
        odd = odd + read(sums, cell(pairs, k + 2)) * read(sums, cell(pairs, k + 3))
    return even + odd
