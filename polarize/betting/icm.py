"""Prize equity by the independent chip model (Malmuth and Harville).

In that model the players finish in the order of a race, in which each one's time is exponential
with a rate of their stack. A seat's equity is then one integral over its time, of the prize that
is left once those who were quicker have taken theirs. That costs little for a field of any size.
"""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from polarize.core.arrays import Floats

BUST = 1e-9  # a smaller stack is only rounding
START, STEP = -3.6, 0.2  # of the integral, in about the logarithm of time
AT_ONCE = 500  # outcomes of a hand, which keeps the arrays in the processor's cache


class Tournament(NamedTuple):
    """The prizes that are left, first place first, and the stacks at the other tables."""

    payouts: tuple[float, ...]
    others: tuple[float, ...] = ()

    def equities(self, stacks: Floats, began: Sequence[float]) -> Floats:
        """Return each seat's prize equity, for each row of stacks that a hand may end with."""
        stacks = np.where(stacks > BUST, stacks, 0.0)
        prizes = np.zeros(len(began) + len(self.others))
        prizes[: len(self.payouts)] = self.payouts
        chips = float(f"{stacks.sum(axis=1).max() + sum(self.others):.3g}")  # only a scale
        end = math.ceil(math.log(40 * chips / stacks[stacks > 0].min()))
        times, left = _prizes_left(self, len(began), chips, end)
        parts = np.split(stacks, range(AT_ONCE, len(stacks), AT_ONCE))
        raced = np.concatenate([_race(part, times, left) for part in parts])
        return raced + _prizes_of_the_busted(stacks == 0, np.array(began), prizes)


@lru_cache(maxsize=32)
def _prizes_left(game: Tournament, seats: int, chips: float, end: int) -> tuple[Floats, Floats]:
    """Return the integral's times, and [k, time] its weights times the mean prize that is left.

    That is once k of this table's seats have finished. The integral converges to about 1e-13.
    """
    step = min(STEP, 0.5 / len(game.payouts) ** 0.5)
    points = np.arange(START, end + step, step)
    times, lengths = _times_at(points, chips)
    left = _after_the_others(game, seats, times) * step
    if step < STEP / 2:
        # With many prizes, what is left falls steeply. This table's own race is smooth, so it is
        # interpolated between fewer points. That is good to about 1e-9.
        fewer = np.arange(START, end + STEP, STEP)
        left = left @ np.sinc((points[:, None] - fewer) / STEP)
        times, lengths = _times_at(fewer, chips)
    return times, left * lengths


def _times_at(points: Floats, chips: float) -> tuple[Floats, Floats]:
    """Return the times, which crowd towards 0, and how fast they grow."""
    times = np.exp(points - np.exp(-points)) / chips
    return times, times * (1 + np.exp(-points))


def _after_the_others(game: Tournament, seats: int, times: Floats) -> Floats:
    done = -np.expm1(-np.outer(game.others, times))
    finished = done.sum(axis=0)
    some = int(np.sum(finished - 9 * finished**0.5 < len(game.payouts)))  # later, none is left
    left = np.zeros((max(len(game.payouts), seats) + 1, some))
    left[: len(game.payouts)] = np.array(game.payouts)[:, None]
    for chance in done[:, :some]:
        left[:-1] += chance * np.diff(left, axis=0)
    return np.pad(left[:seats], ((0, 0), (0, len(times) - some)))


def _race(stacks: Floats, times: Floats, left: Floats) -> Floats:
    running = np.exp(-stacks.T[:, :, None] * times)  # [seat, outcome, time]
    # For each seat: the prize left by how many earlier seats are done, over all the later seats.
    later = [left[:, None]]
    for still in running[:0:-1]:
        later.append(still * later[-1][:-1] + (1 - still) * later[-1][1:])
    equities = np.empty_like(stacks)
    earlier = np.ones((1, *running.shape[1:]))  # the chance of each such count
    for seat, still in enumerate(running):
        prize = (earlier * later.pop()).sum(axis=0)
        equities[:, seat] = stacks[:, seat] * (still * prize).sum(axis=1)
        none = 0 * earlier[:1]
        earlier = still * np.r_[earlier, none] + (1 - still) * np.r_[none, earlier]
    return equities


def _prizes_of_the_busted(busted: Floats, began: Floats, prizes: Floats) -> Floats:
    """Of those who bust together, one who began with more finishes higher, and equals share."""
    below = (busted[:, None, :] * (began < began[:, None])).sum(axis=2)
    equal = (busted[:, None, :] * (began == began[:, None])).sum(axis=2)
    from_last = np.r_[0, np.cumsum(prizes[::-1])]
    return busted * (from_last[below + equal] - from_last[below]) / np.maximum(equal, 1)
