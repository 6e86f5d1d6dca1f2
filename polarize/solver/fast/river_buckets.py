"""The rivers after a turn, as a few clusters of like cards, with hands in buckets by equity.

All 48 cards count. A turn's bucket goes to a river's as often as its hands really do, and two
buckets pay each other the mean of the showdowns that they stand for.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from polarize.core.arrays import Floats, Ints, ratio
from polarize.jit.compiling import inner_kernel
from polarize.jit.vectors import WIDTH, every, read, read_columns, row_starts, write
from polarize.solver.fast.turn_buckets import RIVERS, RIVERS_LEFT, Matchups, TurnRange, who_wins

CLUSTERS, STEPS = 3, 32  # of rivers, and of equity in each
BUCKETS = CLUSTERS * STEPS
GROUPS = 6  # of hands, by their equity on the turn, whose fortunes tell one river from another
_ROWS = np.arange(3 * STEPS)


Pair = tuple[int, int]  # of players, in the order of play


class RiverBuckets(NamedTuple):
    """Each player's buckets on the rivers of some turns. Each array starts with the turns."""

    of_bucket: list[Ints]  # [rivers, the turn's buckets]
    moves: list[Floats]  # [the turn's buckets, BUCKETS] on how many rivers one becomes the other
    # [CLUSTERS, the later's steps, 3, the earlier's] deals, wins less losses, and ties
    pays: dict[Pair, Floats]


def river_buckets(ranges: Sequence[TurnRange], found: Mapping[Pair, Matchups]) -> RiverBuckets:
    equities = [
        np.mean([one.equity[pair.index(p)] for pair, one in found.items() if p in pair], axis=0)
        for p in range(len(ranges))
    ]
    # The steps are finest at the top, where the large pots are played.
    heights = [1 - np.sqrt(np.maximum(1 - equity, 0)) for equity in equities]
    fortunes = np.concatenate([*map(_fortunes, heights, (one.weight for one in ranges))], axis=2)
    cluster = np.array([*map(_clusters, fortunes)])[:, :, None]
    of_bucket = [(STEPS * (cluster + height.clip(0, 0.999))).astype(np.uint8) for height in heights]
    moves = [np.zeros((len(cluster), one.shape[2], BUCKETS), np.float32) for one in heights]
    masses = np.zeros((len(ranges), len(cluster), BUCKETS), np.float32)
    for own in zip(ranges, of_bucket, moves, masses, strict=True):
        _count_moves(*own)
    pays, by_step = {}, masses.reshape(len(ranges), -1, CLUSTERS, STEPS)
    for (a, b), (fit, *_) in found.items():
        sums = np.zeros((len(cluster), BUCKETS, 3, STEPS), np.float32)
        work = np.empty((3, STEPS, fit.shape[2]), np.float32)
        _add_showdowns(ranges[a], ranges[b], fit, of_bucket[a], of_bucket[b], sums, work)
        both = RIVERS_LEFT * by_step[a][:, :, None, None] * by_step[b][..., None, None]
        pays[a, b] = sums.reshape(-1, CLUSTERS, STEPS, 3, STEPS) / np.maximum(both, 1e-36)
        if len(ranges) > 2:
            pays[a, b] = _evened(pays[a, b], both)
    return RiverBuckets(of_bucket, moves, pays)


def _evened(pays: Floats, weight: Floats) -> Floats:
    """Let any two buckets of a cluster meet equally often.

    Each of three players multiplies two of these matrices, and all must count the same deals.
    """
    met, by_step = pays[:, :, :, :1], np.sign(np.arange(STEPS) - np.arange(STEPS)[:, None])
    deals, pairs = (one.sum(axis=(2, 4), keepdims=True) for one in (met * weight, weight))
    each = ratio(deals, pairs, missing=0.0)
    never_met = np.stack([np.ones_like(by_step), by_step, 0 * by_step], axis=1)
    return (each * np.where(met > 0, pays / np.maximum(met, 1e-36), never_met)).astype(np.float32)


def _fortunes(height: Floats, weight: Floats) -> Floats:
    """Return [turns, rivers, GROUPS]: how far each river lifts each group, by the group's size."""
    total = weight.sum(axis=1, keepdims=True)
    usual = (height * weight).sum(axis=1, keepdims=True) / np.maximum(total, 1e-30)
    groups = np.eye(GROUPS, dtype=np.float32)[(GROUPS * usual[:, 0].clip(0, 0.999)).astype(int)]
    return ((height - usual) * weight) @ groups / np.sqrt(np.maximum(total @ groups, 1e-9))


def _clusters(fortunes: Floats) -> Ints:
    between = fortunes.astype(float) @ fortunes.T
    distance = between.diagonal() + between.diagonal()[:, None] - 2 * between
    leader = np.arange(RIVERS)
    _join_the_nearest(distance, size := np.ones(RIVERS), leader)
    return np.cumsum(size > 0)[leader] - 1


@inner_kernel
def _join_the_nearest(distance: Floats, size: Floats, leader: Ints) -> None:
    """Ward's method: join the two clusters that lose least by it, until CLUSTERS are left."""
    for _ in range(RIVERS - CLUSTERS):
        least, kept, gone = np.inf, 0, 0
        for i in range(RIVERS):
            for j in range(i if size[i] else 0):
                if size[j] and distance[i, j] < least:
                    least, kept, gone = distance[i, j], j, i
        for k in range(RIVERS):
            far = (size[kept] + size[k]) * distance[kept, k] - size[k] * least
            far += (size[gone] + size[k]) * distance[gone, k]
            distance[kept, k] = distance[k, kept] = far / (size[kept] + size[gone] + size[k])
            if leader[k] == gone:
                leader[k] = kept
        size[kept], size[gone] = size[kept] + size[gone], 0


@inner_kernel
def _count_moves(held: TurnRange, of_bucket: Ints, moves: Floats, masses: Floats) -> None:
    for turn in range(len(moves)):
        for river in range(RIVERS):
            for a in range(moves.shape[1]):
                moves[turn, a, of_bucket[turn, river, a]] += held.live[turn, river, a]
                masses[turn, of_bucket[turn, river, a]] += held.weight[turn, river, a]


@inner_kernel
def _add_showdowns(
    oop: TurnRange,
    ip: TurnRange,
    fit: Floats,
    oop_bucket: Ints,
    ip_bucket: Ints,
    sums: Floats,
    work: Floats,
) -> None:
    """Add every river's deals, wins less losses, and ties to `sums` [turns, IP's, 3, OOP's steps].

    `work` [3, OOP's steps, IP's buckets on the turn] holds one river's on the way.
    """
    width, term = fit.shape[2], work.size // 3
    for turn in range(len(fit)):
        for river in range(RIVERS):
            for at in range(0, work.size, WIDTH):
                write(work, at, every(0))
            for a in range(fit.shape[1]):
                own, weight = every(oop.strength[turn, river, a]), every(oop.weight[turn, river, a])
                for b in range(0, width, WIDTH):
                    sign = who_wins(own, read(ip.strength, (turn * RIVERS + river) * width + b))
                    deals = weight * read(fit, (turn * fit.shape[1] + a) * width + b)
                    at = oop_bucket[turn, river, a] % STEPS * width + b
                    for k, more in enumerate((deals, deals * sign, deals - deals * sign * sign)):
                        write(work, k * term + at, read(work, k * term + at) + more)
            for row in range(0, 3 * STEPS, WIDTH):
                starts = row_starts(_ROWS[row:], width)
                for b in range(0, width, 4):
                    for k, found in enumerate(read_columns(work, starts, b)):
                        at = (turn * BUCKETS + ip_bucket[turn, river, b + k]) * 3 * STEPS + row
                        weight = every(ip.weight[turn, river, b + k])
                        write(sums, at, read(sums, at) + weight * found)
