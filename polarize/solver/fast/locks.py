"""Locks on a stand-in's streets. A bucket gets the mean of its hands' frequencies or bounds."""

from collections.abc import Iterator

import numpy as np

from polarize.core.arrays import Floats, Ints
from polarize.core.cards import deck_without, unblocked
from polarize.solver.fast.abstraction import Abstraction
from polarize.solver.fast.river_buckets import BUCKETS
from polarize.solver.game import Game
from polarize.solver.rows import FixedRows, Rows


def turn_rows(game: Game, rows: Rows, buckets: Abstraction, turn: int) -> Iterator[FixedRows]:
    board = buckets.deals[turn].board
    for fixed in rows.fixed_on(board):
        held = game.spot.combos[fixed.player]
        weight = (game.weights[fixed.player] * unblocked(board))[held]
        bucket = buckets.of_hand[fixed.player][turn, : len(held)]
        width = buckets.widths[fixed.player, turn]
        yield fixed._replace(numbers=_means(fixed.numbers, weight, bucket, width))


def river_rows(game: Game, rows: Rows, buckets: Abstraction, turn: int) -> Iterator[FixedRows]:
    turn_board = buckets.deals[turn].board
    boards = [(*turn_board, river) for river in deck_without(turn_board).tolist()]
    live = np.array([unblocked(board) for board in boards])
    weights = [(game.weights[p] * live)[:, held].ravel() for p, held in enumerate(game.spot.combos)]
    bucket = [buckets.river_buckets(player, turn).ravel() for player in range(2)]
    for on_each in zip(*map(rows.fixed_on, boards), strict=True):
        player, numbers = on_each[0].player, np.hstack([one.numbers for one in on_each])
        yield on_each[0]._replace(numbers=_means(numbers, weights[player], bucket[player], BUCKETS))


def _means(numbers: Floats, weight: Floats, bucket: Ints, width: int) -> Floats:
    """An empty bucket is never played, but its rows must be sound, so it copies a hand's."""
    total = np.bincount(bucket, weight, width)
    sums = np.array([np.bincount(bucket, weight * row, width) for row in numbers])
    return np.where(total > 0, sums / np.where(total > 0, total, 1), numbers[:, [weight.argmax()]])
