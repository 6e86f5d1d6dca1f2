"""Two ranges at showdown: every hand's share on one board in a single pass.

Going up the ranking, keep the other player's weight so far, in all and for each card. Hand (a, b)
beats all − card[a] − card[b] of it. Weights are 61-bit integers here, so those differences are
exact: a hand that meets nothing gets 0, never a rounding error.
"""

from typing import NamedTuple

import numpy as np

from polarize.core.arrays import Floats, Ints
from polarize.core.cards import Cards, bits_of
from polarize.equity.ranking import Field, Ranking, empty_ranking, field_of, patterns, rank
from polarize.equity.runouts import runout_count
from polarize.jit.compiling import kernel
from polarize.jit.lanes import lane, load, store

# Rounding may leave this share of a weight uncounted, which keeps equities within 1e-12.
NEGLIGIBLE = 1e-13


class Layer(NamedTuple):
    """One band of the ranges' weights, as integers, so that the sweep's sums are exact."""

    facing: Ints  # [n, 2] for each player, the other one's weight as an integer
    unit: Floats  # [2] as a multiple of the first layer's


class Duel(NamedTuple):
    """Two ranges over the n combos that either holds.

    One layer of integers nearly always holds the weights. Those that are tiny beside the rest of
    their range need another for what the first rounded off.
    """

    combos: Ints  # [n]
    weight: Floats  # [2, n]
    layers: list[Layer]
    field: Field


def duel_of(weights: Floats) -> Duel:
    combos = np.flatnonzero(weights.any(axis=0))
    weight = np.ascontiguousarray(weights[:, combos])
    left = other = np.ascontiguousarray(weight[::-1].T)
    exponents: list[Ints] = []
    facings: list[Ints] = []
    while not facings or (left > NEGLIGIBLE * other).any():
        exponents.append(61 - np.frexp(left.sum(axis=0))[1])  # powers of two scale exactly
        whole = np.floor(np.ldexp(left, exponents[-1]))
        facings.append(whole.astype(np.int64))
        left = left - np.ldexp(whole, -exponents[-1])
    units = np.ldexp(1.0, np.minimum(exponents[0] - np.array(exponents), 0))
    return Duel(combos, weight, list(map(Layer, facings, units)), field_of(combos))


def sum_showdowns(
    duel: Duel, boards: Ints, rows: Ints, size: int, counts: Floats | None = None
) -> tuple[Floats, float]:
    """Add up showdowns, in the first layer's units.

    Board k, taken counts[k] times, adds to its one or two rows[k] of the [size, n, 2] result the
    weight that each hand beats plus half of what it ties. The second result is the tied weight,
    summed over the first player's range.
    """
    won, tied = np.zeros((size, len(duel.combos), 2)), 0.0
    counts = np.ones(len(boards)) if counts is None else counts
    boards = boards.astype(np.uint8)
    alike = np.argsort(patterns(boards))
    deals = boards[alike], counts[alike], np.ascontiguousarray(rows[alike], dtype=np.int64)
    ranking = empty_ranking(duel.field)
    for depth, (facing, unit) in enumerate(duel.layers):
        sums = np.zeros_like(won) if depth else won
        tied += unit[0] * _add_showdowns(*deals, duel.field, facing, duel.weight[0], ranking, sums)
        if depth:
            won += unit * sums
    return won, tied


def sum_met(duel: Duel, board: Cards, dead: Cards, by_next_card: bool) -> Floats:
    """Return the weight that each hand meets over all runouts, shaped like the showdowns."""
    runouts = runout_count((*board, -1) if by_next_card else board, dead, players=2)
    known = bits_of(board + dead), by_next_card, runouts
    met = _weight_met(duel.field, duel.layers[0].facing, *known)
    for facing, unit in duel.layers[1:]:
        met += unit * _weight_met(duel.field, facing, *known)
    return met


@kernel
def _add_showdowns(
    boards: Ints,
    counts: Floats,
    rows: Ints,
    field: Field,
    facing: Ints,
    first_weight: Floats,
    ranking: Ranking,
    won: Floats,
) -> float:
    # Both players go at once, as two lanes. Plain `while` loops are not unrolled, which would
    # cost more than these short loops do.
    order, starts, high, low = ranking.order, ranking.starts, field.high, field.low
    totals, one = won.reshape(len(won), facing.size), np.uint64(1)
    by_card, twice_won = np.empty(2 * 52, np.int64), np.empty(facing.size, np.int64)
    tied = 0.0
    for k in range(len(boards)):
        groups = rank(boards[k], field, ranking)
        by_card[:] = 0
        twice_won[:] = 0
        so_far, tied_here, start = load(by_card, 0), 0.0, np.uint64(0)
        for g in range(groups):
            place, end = start, np.uint64(starts[g + 1])
            while place < end:  # what each hand beats
                i = order[place]
                store(twice_won, i, so_far - load(by_card, high[i]) - load(by_card, low[i]))
                place += one
            place = start
            while place < end:  # the group joins the weight so far
                i = order[place]
                weight, a, b = load(facing, i), high[i], low[i]
                so_far = so_far + weight
                store(by_card, a, load(by_card, a) + weight)
                store(by_card, b, load(by_card, b) + weight)
                place += one
            while start < end:  # what it beats or ties; its own combo comes off once for each card
                i = order[start]
                held = so_far - load(by_card, high[i]) - load(by_card, low[i]) + load(facing, i)
                beaten = load(twice_won, i)
                tied_here += first_weight[i] * lane(held - beaten, 0)
                store(twice_won, i, beaten + held)
                start += one
        tied += counts[k] * tied_here
        half, first, last = counts[k] / 2, totals[rows[k, 0]], totals[rows[k, -1]]
        if rows.shape[1] == 1:
            for j in range(len(first)):
                first[j] += half * twice_won[j]
        else:
            for j in range(len(first)):
                share = half * twice_won[j]
                first[j] += share
                last[j] += share
    return tied


@kernel
def _weight_met(field: Field, facing: Ints, seen: int, by_next_card: bool, runouts: int) -> Floats:
    """Return runouts × the weight that fits beside each hand, and beside each next card if asked.

    `seen` is the 52-bit set of cards that are out. The result is [52 or 1, n, 2].
    """
    n = len(facing)
    met = np.zeros((52 if by_next_card else 1, n, 2))
    for player in range(2):
        by_pair = np.zeros((52, 52), np.int64)
        by_card = np.zeros(52, np.int64)
        total = 0
        for i in range(n):
            if not field.bits[i] & seen:
                a, b, weight = field.high[i], field.low[i], facing[i, player]
                by_pair[a, b] = by_pair[b, a] = weight
                by_card[a] += weight
                by_card[b] += weight
                total += weight
        for card in range(len(met)):
            if by_next_card and seen >> card & 1:
                continue
            out = seen | by_next_card << card
            for i in range(n):
                if not field.bits[i] & out:
                    a, b = field.high[i], field.low[i]
                    fits = total - by_card[a] - by_card[b] + facing[i, player]
                    if by_next_card:
                        fits -= by_card[card] - by_pair[card, a] - by_pair[card, b]
                    met[card, i, player] = float(fits) * runouts
    return met
