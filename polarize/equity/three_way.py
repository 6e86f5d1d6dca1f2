"""Three ranges, exactly, by a sweep up each board's ranking.

For a hero's hand let F(x, y) sum x(a) y(b) over the pairs of combos that fit beside it and each
other. With t of the tied weight added to the weaker weight, the hero's share of the pot is the
integral of F over t from 0 to 1. F is quadratic in t, so Simpson's rule is exact: the sweep adds
each group of equal hands in two halves, and reads F before, between and after.
"""

import numpy as np

from polarize.core.arrays import Floats, Ints
from polarize.core.cards import COMBOS, Cards, fitting, symmetries, symmetrized
from polarize.equity.ranking import Field, Ranking, empty_ranking, field_of, patterns, rank
from polarize.equity.runouts import distinct_runouts, runout_count
from polarize.jit.compiling import kernel
from polarize.jit.threads import in_threads, slices

BOARDS_PER_BATCH = 512


def pairs_met(weights: Floats, hero: int) -> Floats:
    """Return F of the two other whole ranges for each of the hero's combos."""
    own, first, second = (np.flatnonzero(weights[(hero + step) % 3]) for step in range(3))
    with_first = fitting(own, first) * weights[(hero + 1) % 3, first]
    with_second = fitting(own, second) * weights[(hero + 2) % 3, second]
    met = np.zeros(COMBOS)
    met[own] = ((with_first @ fitting(first, second)) * with_second).sum(axis=1)
    return met


def pairs_beaten(weights: Floats, board: Cards, dead: Cards) -> Floats:
    """Return [3, 3, 1326] means over runouts: (share, win, win or tie) by player and combo.

    Divided by `pairs_met` they are probabilities.
    """
    combos = np.flatnonzero(weights.any(axis=0))
    renamings = symmetries(weights, board, dead)
    boards, counts = distinct_runouts(board, dead, renamings)
    alike = np.argsort(patterns(boards))
    boards, counts = boards[alike], counts[alike]
    field, weight = field_of(combos), np.ascontiguousarray(weights[:, combos])

    def sweep(part: slice) -> Floats:
        return _sweep(boards[part], counts[part], field, weight, empty_ranking(field))

    size = min(BOARDS_PER_BATCH, len(boards) // 8 + 1)
    sums = sum(in_threads(sweep, slices(len(boards), size), "Dealing every board"), np.zeros(()))
    before, between, after = symmetrized(sums, combos, renamings) / runout_count(board, dead, 3)
    beaten = np.zeros((3, 3, COMBOS))
    beaten[..., combos] = (before + 4 * between + after) / 6, before, after
    return beaten


@kernel
def _sweep(boards: Ints, counts: Floats, field: Field, weight: Floats, ranking: Ranking) -> Floats:
    order, starts, high, low = ranking.order, ranking.starts, field.high, field.low
    sums = np.zeros((3, 3, len(high)))
    # Each player's weight so far: by combo, by card (row 52), and in all.
    seen = np.zeros((3, 53, 52))
    total = np.zeros(3)
    # For each hero, the product of the other two's weights on one and the same combo.
    twins_by_card = np.zeros((3, 52))
    twins = np.zeros(3)
    for k in range(len(boards)):
        groups = rank(boards[k], field, ranking)
        for g in range(groups):
            present = 0  # a bit for each player who has a hand in this group
            for place in range(starts[g], starts[g + 1]):
                for player in range(3):
                    present |= (weight[player, order[np.uint16(place)]] > 0) << player
            for stage in range(3):
                for hero in range(3):
                    x, y = (hero + 1) % 3, (hero + 2) % 3
                    can_tie = present & ~(1 << hero)  # or else F is the same at every stage
                    if total[x] == 0 or total[y] == 0 or (stage and not can_tie):
                        continue
                    for place in range(starts[g], starts[g + 1]):
                        i = order[np.uint16(place)]
                        if weight[hero, i] == 0:
                            continue
                        a, b = high[i], low[i]
                        clashes = 0.0
                        for c in range(52):
                            clashes += (seen[x, 52, c] - seen[x, a, c] - seen[x, b, c]) * (
                                seen[y, 52, c] - seen[y, a, c] - seen[y, b, c]
                            )
                        own_x, own_y = seen[x, a, b], seen[y, a, b]
                        x_a, x_b = seen[x, 52, a] - own_x, seen[x, 52, b] - own_x
                        y_a, y_b = seen[y, 52, a] - own_y, seen[y, 52, b] - own_y
                        clashes -= x_a * y_a + x_b * y_b  # the hero's own two cards
                        pairs = (total[x] - x_a - x_b - own_x) * (total[y] - y_a - y_b - own_y)
                        same = twins[hero] - twins_by_card[hero, a] - twins_by_card[hero, b]
                        beaten = counts[k] * (pairs - clashes + same + own_x * own_y)
                        for row in range(stage, stage + 1 if can_tie else 3):
                            sums[row, hero, i] += beaten
                if stage == 2:
                    break
                for place in range(starts[g], starts[g + 1]):
                    i = order[np.uint16(place)]
                    a, b = high[i], low[i]
                    for player in range(3):
                        half = weight[player, i] / 2
                        if half == 0:
                            continue
                        seen[player, a, b] += half
                        seen[player, b, a] += half
                        seen[player, 52, a] += half
                        seen[player, 52, b] += half
                        total[player] += half
                    for hero in range(3):
                        # The product goes from 0 to 1/4 of its full size, and then to all of it.
                        product = weight[(hero + 1) % 3, i] * weight[(hero + 2) % 3, i]
                        step = product * (0.75 if stage else 0.25)
                        twins[hero] += step
                        twins_by_card[hero, a] += step
                        twins_by_card[hero, b] += step
        for player in range(3):
            total[player] = twins[player] = 0.0
            for c in range(52):
                seen[player, 52, c] = twins_by_card[player, c] = 0.0
            for i in range(len(high)):
                seen[player, high[i], low[i]] = seen[player, low[i], high[i]] = 0.0
    return sums
