"""Exact figures of every combo on a flop, against many ranges at once.

They say how good a hand is now, and how its equity is spread over the turns and the rivers.
"""

from typing import Any

import numpy as np

from polarize.core.arrays import Floats, Ints
from polarize.core.board import Board
from polarize.core.cards import COMBOS, HIGH, LOW, unblocked
from polarize.equity.preflop_table import EVERY_COMBO
from polarize.equity.ranking import empty_ranking, field_of, rank
from polarize.equity.runouts import distinct_runouts
from polarize.jit.compiling import inlined, inner_kernel
from polarize.jit.vectors import WIDTH, every, larger, read, write
from polarize.strength.order import made_strengths

# After the first three come means of powers of the equity, on the river and on the turn.
MET, EQUITY, AHEAD_NOW, RIVER_2, RIVER_4, RIVER_16, RIVER_LOST_4, TURN_2, TURN_4, TURN_16 = range(
    10
)
TINY = 1e-9  # stands in for a range that a hand never meets
RUNOUTS, TURNS = 1081, 47  # that a hand can see

_FIELD = field_of(EVERY_COMBO)


def figures_on(flop: Board, weights: Floats) -> Floats:
    """Return [ranges, 1326, 10] from `weights` [ranges, 1326]."""
    boards, _ = distinct_runouts(flop, (), np.zeros(1, int))
    ranking = empty_ranking(_FIELD)
    orders, starts = np.zeros((2, len(boards), COMBOS + 1), np.uint16)
    groups = np.zeros(len(boards), int)
    for k, board in enumerate(boards):
        groups[k] = rank(board, _FIELD, ranking)
        orders[k], starts[k] = ranking.order, ranking.starts
    live = np.flatnonzero(unblocked(flop))
    strength = made_strengths(flop)[live]
    now = np.uint16(live[np.argsort(strength)])
    now_starts = np.uint16(np.r_[0, np.cumsum(np.unique(strength, return_counts=True)[1])])

    padded = np.resize(np.float32(weights), (-(-len(weights) // WIDTH) * WIDTH, COMBOS))
    parts = []
    for part in np.split(padded, len(padded) // WIDTH):
        lanes = part.T.copy()
        sums = np.zeros((COMBOS, TURN_16 + 1, WIDTH), np.float32)
        by_turn = np.zeros((52, COMBOS, WIDTH), np.float32)
        won, met, with_card = np.zeros((3, COMBOS, WIDTH), np.float32)
        _add_rivers(lanes, boards, orders, starts, groups, won, met, with_card, by_turn, sums)
        _show_down(lanes, now, now_starts, won, met, with_card)
        found = sums.swapaxes(0, 1)
        found[EQUITY] /= found[MET] + TINY
        found[MET, live], found[AHEAD_NOW, live] = met[live], won[live] / (met[live] + TINY)
        found[RIVER_2 : RIVER_LOST_4 + 1] /= RUNOUTS
        square = np.square(by_turn / (TURNS - 1))
        fourth = np.square(square)
        powers = (square, fourth, np.square(np.square(fourth)))
        found[TURN_2:] = [power.sum(axis=0) / TURNS for power in powers]
        parts.append(found.T)
    return np.concatenate(parts)[: len(weights)]


@inner_kernel
def _add_rivers(
    weights: Floats,
    boards: Ints,
    orders: Ints,
    starts: Ints,
    groups: Ints,
    won: Floats,
    met: Floats,
    with_card: Floats,
    by_turn: Floats,
    sums: Floats,
) -> None:
    for k in range(len(boards)):
        _show_down(weights, orders[k], starts[k, : groups[k] + 1], won, met, with_card)
        for combo in orders[k, : starts[k, groups[k]]]:
            wins, meetings = read(won, combo * WIDTH), read(met, combo * WIDTH)
            equity = larger(wins / (meetings + every(TINY)), every(0.01))
            equity = every(1) - larger(every(1) - equity, every(0))  # sums round, so it may pass 1
            square, lost = equity * equity, (every(1) - equity) * (every(1) - equity)
            eighth = square * square * square * square
            _add(sums[combo], MET, meetings)
            _add(sums[combo], EQUITY, wins)
            _add(sums[combo], RIVER_2, square)
            _add(sums[combo], RIVER_4, square * square)
            _add(sums[combo], RIVER_16, eighth * eighth)
            _add(sums[combo], RIVER_LOST_4, lost * lost)
            _add(by_turn[boards[k, 3]], combo, equity)
            _add(by_turn[boards[k, 4]], combo, equity)


@inner_kernel
def _show_down(
    weights: Floats, order: Ints, starts: Ints, won: Floats, met: Floats, with_card: Floats
) -> None:
    """Sweep up the ranking, with running sums of the weaker weight and of that with each card."""
    below = every(0)
    with_card[:52] = 0
    for group in range(len(starts) - 1):
        equals = order[starts[group] : starts[group + 1]]
        for combo in equals:
            write(won, combo * WIDTH, below - _blocked(with_card, combo))
        for combo in equals:
            own = read(weights, combo * WIDTH)
            below = below + own
            _add(with_card, HIGH[combo], own)
            _add(with_card, LOW[combo], own)
        for combo in equals:
            with_ties = below - _blocked(with_card, combo) + read(weights, combo * WIDTH)
            write(won, combo * WIDTH, every(0.5) * (read(won, combo * WIDTH) + with_ties))
    for combo in order[: starts[-1]]:
        write(met, combo * WIDTH, below - _blocked(with_card, combo) + read(weights, combo * WIDTH))


@inlined
def _blocked(with_card: Floats, combo: int) -> Any:
    return read(with_card, HIGH[combo] * WIDTH) + read(with_card, LOW[combo] * WIDTH)


@inlined
def _add(sums: Floats, row: int, vector: Any) -> None:
    write(sums, row * WIDTH, read(sums, row * WIDTH) + vector)
