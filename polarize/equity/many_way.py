"""Any number of ranges, exactly, by walking through every deal on every board."""

from math import comb, prod

import numpy as np

from polarize.core.arrays import Floats, Ints
from polarize.core.cards import COMBOS, Cards, symmetries, symmetrized
from polarize.equity.ranking import Field, field_of, measure
from polarize.equity.runouts import distinct_runouts
from polarize.jit.compiling import kernel
from polarize.jit.threads import in_threads, slices

DEALS_PER_BATCH = 10_000_000


def deals_to_walk(weights: Floats, board: Cards, dead: Cards) -> float:
    """Return an upper estimate of the work."""
    boards = comb(52 - len(board + dead), 5 - len(board)) / len(symmetries(weights, board, dead))
    return max(boards, 1) * prod(np.count_nonzero(weights, axis=1).tolist())


def walk(weights: Floats, board: Cards, dead: Cards) -> Floats:
    """Return [4, players, 1326] sums of the deals' weight: all, share won, won alone, tied."""
    combos = np.flatnonzero(weights.any(axis=0))
    renamings = symmetries(weights, board, dead)
    boards, counts = distinct_runouts(board, dead, renamings)
    field, weight = field_of(combos), np.ascontiguousarray(weights[:, combos])
    sizes = np.count_nonzero(weight, axis=1)
    members = np.argsort(weight == 0, axis=1, kind="stable")
    per_board = prod(sizes.tolist())
    batches = [
        (part, first)
        for part in slices(len(boards), min(max(DEALS_PER_BATCH // per_board, 1), 2**16))
        for first in slices(sizes[0], sizes[0] if per_board < DEALS_PER_BATCH else 1)
    ]

    def work(batch: tuple[slice, slice]) -> Floats:
        part, first = batch
        ends = np.array([first.stop, *sizes[1:]])
        return _walk(boards[part], counts[part], field, weight, members, int(first.start), ends)

    sums = np.zeros((4, len(weights), COMBOS))
    walked = sum(in_threads(work, batches, "Walking through every deal"), np.zeros(()))
    sums[..., combos] = symmetrized(walked, combos, renamings)
    return sums


@kernel
def _walk(
    boards: Ints,
    counts: Floats,
    field: Field,
    weight: Floats,
    members: Ints,
    first: int,
    ends: Ints,
) -> Floats:
    players, n = weight.shape
    sums = np.zeros((4, players, n))
    strength = np.empty(n, np.uint16)
    tried = np.empty(players, np.int64)
    hands = np.empty(players, np.int64)
    used = np.zeros(players + 1, np.int64)
    chance = np.empty(players + 1)
    for k in range(len(boards)):
        measure(boards[k], field, strength)
        player, tried[0], chance[0] = 0, first, counts[k]
        while player >= 0:
            if tried[player] == ends[player]:
                player -= 1
                continue
            i = hands[player] = members[player, tried[player]]
            tried[player] += 1
            if strength[i] == 0 or field.bits[i] & used[player]:
                continue
            used[player + 1] = used[player] | field.bits[i]
            chance[player + 1] = chance[player] * weight[player, i]
            if player < players - 1:
                player += 1
                tried[player] = 0
                continue
            best = winners = 0
            for i in hands:
                best = max(best, strength[i])
            for i in hands:
                winners += strength[i] == best
            for seat, i in enumerate(hands):
                sums[0, seat, i] += chance[players]
                if strength[i] == best:
                    sums[1, seat, i] += chance[players] / winners
                    sums[2 if winners == 1 else 3, seat, i] += chance[players]
    return sums
