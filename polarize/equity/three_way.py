"""Three ranges, exactly, by a sweep up each board's ranking.

For a hero's hand let F(x, y) sum x(a) y(b) over the pairs of combos that fit beside it and each
other. With t of the tied weight added to the weaker weight, the hero's share of the pot is the
integral of F over t from 0 to 1. F is quadratic in t, so Simpson's rule is exact: the sweep adds
each group of equal hands in two halves, and reads F before, between and after.
"""

from collections.abc import Sequence

import numpy as np

from polarize.core.arrays import Floats, Ints, ratio
from polarize.core.cards import COMBOS, Cards, deck_without, pairs_met, symmetries, unblocked
from polarize.equity.ranking import Field, Ranking, empty_ranking, field_of, patterns, rank
from polarize.equity.runouts import distinct_runouts, runout_count
from polarize.equity.showdowns import Showdowns, symmetrized_by_card
from polarize.jit.compiling import inlined, kernel
from polarize.jit.threads import in_threads, slices

BOARDS_PER_BATCH = 512


def showdowns(
    weights: Floats,
    board: Cards,
    dead: Cards = (),
    by_next_card: bool = True,
    folded: Sequence[int] = (),
) -> Showdowns:
    """Play out three rows of weights over every runout. A `folded` hand never wins."""
    by_next_card, weights = by_next_card and len(board) in (3, 4), weights * unblocked(board + dead)
    scaled = ratio(weights, weights.max(axis=1, keepdims=True), missing=0.0)
    combos = np.flatnonzero(weights.any(axis=0))
    before, between, after = _swept(scaled, board, dead, by_next_card, folded).transpose(1, 0, 3, 2)
    cards, left = deck_without(board + dead), scaled[:, None]
    if by_next_card:
        left = left * [unblocked([card]) for card in cards]
    met = np.zeros_like(before)
    met[cards if by_next_card else 0] = np.transpose(
        [pairs_met(*np.delete(left, p, axis=0)) * (left[p] > 0) for p in range(3)], (1, 2, 0)
    )[:, combos]
    if by_next_card:
        met *= (len(cards) - 7) ** (4 - len(board))  # the rivers after each turn
    else:
        met *= runout_count(board, dead, 3)
    won = np.clip((before + 4 * between + after) / 6, 0, met)
    if len(folded) == 2:
        won = met * ~np.isin(range(3), folded)
    return Showdowns(combos, weights[:, combos], met, won, np.nan)


def pairs_beaten(weights: Floats, board: Cards, dead: Cards) -> Floats:
    """Return [3, 3, 1326] means over runouts: (share, win, win or tie) by player and combo.

    Divided by `rivals_met` they are probabilities.
    """
    ((before, between, after),) = _swept(weights, board, dead) / runout_count(board, dead, 3)
    beaten = np.zeros((3, 3, COMBOS))
    beaten[..., weights.any(axis=0)] = (before + 4 * between + after) / 6, before, after
    return beaten


def _swept(
    weights: Floats,
    board: Cards,
    dead: Cards,
    by_next_card: bool = False,
    folded: Sequence[int] = (),
) -> Floats:
    """Return [next cards or 1, stages, players, combos in play]: F, summed over the runouts."""
    combos = np.flatnonzero(weights.any(axis=0))
    renamings = symmetries(weights, board, dead)
    boards, counts = distinct_runouts(board, dead, renamings)
    alike = np.argsort(patterns(boards))
    boards, counts = boards[alike], counts[alike]
    rows = np.ascontiguousarray(boards[:, len(board) :]) if by_next_card else boards[:, :1] * 0
    field, is_out = field_of(combos), np.isin(range(3), folded)[:, None]
    playing, out = (np.ascontiguousarray(weights[:, combos] * one) for one in (~is_out, is_out))

    def sweep(part: slice) -> Floats:
        sums = np.zeros((52 if by_next_card else 1, 3, 3, len(combos)))
        _sweep(
            boards[part], counts[part], rows[part], field, playing, out, empty_ranking(field), sums
        )
        return sums

    size = min(BOARDS_PER_BATCH, len(boards) // 4 + 1)
    task = "" if board else "Dealing every board"
    sums = sum(in_threads(sweep, slices(len(boards), size), task), np.zeros(()))
    by_card = symmetrized_by_card(
        sums.reshape(len(sums), 9, -1).transpose(0, 2, 1), combos, renamings
    )
    return by_card.transpose(0, 2, 1).reshape(sums.shape)


@kernel
def _sweep(
    boards: Ints,
    counts: Floats,
    rows: Ints,
    field: Field,
    weight: Floats,
    folded: Floats,
    ranking: Ranking,
    sums: Floats,
) -> None:
    """Add each board's figures to its `rows` of `sums`. A `folded` weight is below every hand."""
    order, starts, high, low = ranking.order, ranking.starts, field.high, field.low
    # Each player's weight so far: by combo, by card (row 52), and in all.
    seen = np.zeros((3, 53, 52))
    total = np.zeros(3)
    # For each hero, the product of the other two's weights on one and the same combo.
    twins_by_card = np.zeros((3, 52))
    twins = np.zeros(3)
    has_folded = folded.sum(axis=1) > 0
    for k in range(len(boards)):
        groups = rank(boards[k], field, ranking)
        for player in range(3):
            for i in order[: starts[groups] if has_folded[player] else 0]:
                _add(seen[player], high[i], low[i], folded[player, i])
                total[player] += folded[player, i]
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
                        for row in rows[k]:
                            for later in range(stage, stage + 1 if can_tie else 3):
                                sums[row, later, hero, i] += beaten
                if stage == 2:
                    break
                for place in range(starts[g], starts[g + 1]):
                    i = order[np.uint16(place)]
                    a, b = high[i], low[i]
                    for player in range(3):
                        half = weight[player, i] / 2
                        if half == 0:
                            continue
                        _add(seen[player], a, b, half)
                        total[player] += half
                    for hero in range(3):
                        # The product goes from 0 to 1/4 of its full size, and then to all of it.
                        x, y = (hero + 1) % 3, (hero + 2) % 3
                        step = weight[x, i] * weight[y, i] * (0.75 if stage else 0.25)
                        step += (weight[x, i] * folded[y, i] + folded[x, i] * weight[y, i]) / 2
                        twins[hero] += step
                        twins_by_card[hero, a] += step
                        twins_by_card[hero, b] += step
        for player in range(3):
            total[player] = twins[player] = 0.0
            for c in range(52):
                seen[player, 52, c] = twins_by_card[player, c] = 0.0
            for i in range(len(high)):
                seen[player, high[i], low[i]] = seen[player, low[i], high[i]] = 0.0


@inlined
def _add(seen: Floats, a: int, b: int, weight: float) -> None:
    seen[a, b] += weight
    seen[b, a] += weight
    seen[52, a] += weight
    seen[52, b] += weight
