"""Locks on a stand-in's streets. A bucket gets the mean of its hands' frequencies or bounds."""

from collections.abc import Iterator

import numpy as np

from polarize.core.arrays import Floats, Ints
from polarize.core.cards import deck_without, unblocked
from polarize.solver.fast.abstraction import Abstraction
from polarize.solver.fast.river_buckets import BUCKETS, STEPS
from polarize.solver.game import Game
from polarize.solver.rows import FixedRows, Rows

ONE_IN = 4  # rivers of each cluster


def turn_rows(game: Game, rows: Rows, buckets: Abstraction, turn: int) -> Iterator[FixedRows]:
    board = buckets.deals[turn].board
    for fixed in rows.fixed_on(board):
        held = game.spot.combos[fixed.player]
        weight = (game.weights[fixed.player] * unblocked(board))[held]
        bucket = buckets.of_hand[fixed.player][turn, : len(held)]
        width = buckets.widths[fixed.player, turn]
        yield fixed._replace(numbers=_means(fixed.numbers, weight, bucket, width, width))


def river_rows(game: Game, rows: Rows, buckets: Abstraction, turn: int) -> Iterator[FixedRows]:
    """Reading filters on every river would take longer than the solve, so some stand for all."""
    by_river = [buckets.river_buckets(player, turn) for player in range(2)]
    turn_board, cluster = buckets.deals[turn].board, by_river[0][:, 0] // STEPS
    alike = [np.flatnonzero(cluster == one) for one in np.unique(cluster)]
    read = np.concatenate([some[turn % min(ONE_IN, len(some)) :: ONE_IN] for some in alike])
    boards = [(*turn_board, river) for river in deck_without(turn_board)[read].tolist()]
    live = np.array([unblocked(board) for board in boards])
    weights = [(game.weights[p] * live)[:, held].ravel() for p, held in enumerate(game.spot.combos)]
    for on_each in zip(*map(rows.fixed_on, boards), strict=True):
        player, numbers = on_each[0].player, np.hstack([one.numbers for one in on_each])
        means = _means(numbers, weights[player], by_river[player][read].ravel(), BUCKETS, STEPS)
        yield on_each[0]._replace(numbers=means)


def _means(numbers: Floats, weight: Floats, bucket: Ints, width: int, steps: int) -> Floats:
    """A bucket that has no hand takes the nearest one's rows, if it can among its own `steps`."""
    if not weight.any():  # the board blocks the whole range, so any sound rows will do
        weight = np.ones(len(weight))
    total = np.bincount(bucket, weight, width)
    sums = np.array([np.bincount(bucket, weight * row, width) for row in numbers])
    filled, every = np.flatnonzero(total), np.arange(width)[:, None]
    distance = np.abs(every - filled) + width * (every // steps != filled // steps)
    nearest = filled[distance.argmin(axis=1)]
    return sums[:, nearest] / total[nearest]
