"""Every hand against two ranges before the flop: `three_way` for one hero, and twice as lean.

With F as there, `lo` the weaker weight and `eq` the tied, a hand's share of the pot is
F(lo + eq/2, lo + eq/2) + F(eq, eq)/12. One pass over the cards gives both terms.
"""

from typing import Any

import numpy as np

from polarize.core.arrays import Floats, Ints
from polarize.core.cards import COMBOS, symmetries, symmetrized
from polarize.equity.ranking import Field, Ranking, empty_ranking, field_of, patterns, rank
from polarize.equity.runouts import distinct_runouts, runout_count
from polarize.equity.three_way import BOARDS_PER_BATCH
from polarize.jit.compiling import inlined, kernel
from polarize.jit.threads import in_threads, slices

ANY = 52  # the row of a tally that sums over the other card
WIDTH = 56  # of a row: the 52 cards, in whole vectors


def pots_won(one: Floats, other: Floats) -> Floats:
    """Return each combo's share of the pot, summed over the weighted pairs that fit beside it."""
    weights, combos = np.array([one, other]), np.arange(COMBOS)
    renamings = symmetries(weights)
    boards, counts = distinct_runouts((), (), renamings)
    alike = np.argsort(patterns(boards))
    boards, counts, field = boards[alike], counts[alike], field_of(combos)
    if not (2 * weights % 1).any():
        weights = weights.astype(np.float32)  # in which sums of halves are still exact

    def sweep(part: slice) -> Floats:
        return _sweep(boards[part], counts[part], field, weights, empty_ranking(field))

    batches = slices(len(boards), BOARDS_PER_BATCH)
    sums = sum(in_threads(sweep, batches, "Dealing a three-way pot"), np.zeros(()))
    return symmetrized(sums, combos, renamings) / runout_count((), (), 3)


@kernel
def _sweep(boards: Ints, counts: Floats, field: Field, weight: Floats, ranking: Ranking) -> Floats:
    order, starts, high, low = ranking.order, ranking.starts, field.high, field.low
    sums = np.zeros(len(high))
    # For lo and then eq: each villain's weight by two cards, and its total.
    tally = np.zeros((4, ANY + 1, WIDTH), weight.dtype)
    totals = np.zeros(4)
    # For lo and eq: the product of the two weights on one and the same combo, by card and in all.
    twins = np.zeros((2, ANY + 1))
    for k in range(len(boards)):
        for g in range(rank(boards[k], field, ranking)):
            group = order[starts[g] : starts[g + 1]]
            for i in group:
                _add(tally, totals, twins, 1, high[i], low[i], weight[0, i], weight[1, i])
            tied = totals[2] + totals[3] > 0
            if totals[0] + totals[2] > 0 and totals[1] + totals[3] > 0:
                for i in group:
                    sums[i] += counts[k] * _share(tally, totals, twins, high[i], low[i], tied)
            if tied:
                for i in group:
                    a, b = high[i], low[i]
                    _add(tally, totals, twins, 0, a, b, weight[0, i], weight[1, i])
                    tally[2, a, b] = tally[2, b, a] = tally[3, a, b] = tally[3, b, a] = 0
                    tally[2, ANY, a] = tally[2, ANY, b] = tally[3, ANY, a] = tally[3, ANY, b] = 0
                    twins[1, a] = twins[1, b] = 0
                totals[2] = totals[3] = twins[1, ANY] = 0
        tally[:2] = 0
        totals[:] = 0
        twins[:] = 0
    return sums


@inlined
def _add(
    tally: Floats, totals: Floats, twins: Floats, part: int, a: int, b: int, x: float, y: float
) -> None:
    for row, weight in ((2 * part, x), (2 * part + 1, y)):
        if weight:
            tally[row, a, b] = tally[row, b, a] = weight
            tally[row, ANY, a] += weight
            tally[row, ANY, b] += weight
            totals[row] += weight
    if x and y:
        twins[part, a] += x * y
        twins[part, b] += x * y
        twins[part, ANY] += x * y


@inlined
def _share(tally: Floats, totals: Floats, twins: Floats, a: int, b: int, tied: bool) -> float:
    """The integral over t of (x + t ex)(y + t ey), for all pairs, less those that share a card."""
    same = twins[0, ANY] - twins[0, a] - twins[0, b]
    x, y = _beside(tally, totals, 0, a, b), _beside(tally, totals, 1, a, b)
    clashes = tally.dtype.type(0)
    if not tied:
        for c in range(WIDTH):
            clashes += _with(tally, 0, a, b, c) * _with(tally, 1, a, b, c)
        own = _with(tally, 0, a, b, a) * _with(tally, 1, a, b, a)
        own += _with(tally, 0, a, b, b) * _with(tally, 1, a, b, b)
        return x * y - float(clashes - own) + float(same)
    for c in range(WIDTH):
        clashes += _twelve_clashes(tally, a, b, c)
    clashes -= _twelve_clashes(tally, a, b, a) + _twelve_clashes(tally, a, b, b)
    ex, ey = _beside(tally, totals, 2, a, b), _beside(tally, totals, 3, a, b)
    same += (
        twins[1, ANY] - twins[1, a] - twins[1, b] + np.float64(tally[2, a, b]) * tally[3, a, b]
    ) / 3
    return (x + ex / 2) * (y + ey / 2) + (ex * ey - float(clashes)) / 12 + float(same)


@inlined
def _twelve_clashes(tally: Floats, a: int, b: int, c: int) -> Any:
    ex, ey = _with(tally, 2, a, b, c), _with(tally, 3, a, b, c)
    x, y = _with(tally, 0, a, b, c), _with(tally, 1, a, b, c)
    return tally.dtype.type(3) * (x + x + ex) * (y + y + ey) + ex * ey


@inlined
def _with(tally: Floats, row: int, a: int, b: int, c: int) -> float:
    """The weight that holds card c, and neither a nor b."""
    return tally[row, ANY, c] - tally[row, a, c] - tally[row, b, c]


@inlined
def _beside(tally: Floats, totals: Floats, row: int, a: int, b: int) -> float:
    return totals[row] - tally[row, ANY, a] - tally[row, ANY, b] + tally[row, a, b]
