"""Prize equity by the independent chip model (Malmuth and Harville).

In that model the players finish in the order of a race, in which each one's time is exponential
with a rate of their stack. A seat's equity is then one integral over its time, of the prize that
is left once those who were quicker have taken theirs. That costs little for a field of any size.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from polarize.core.arrays import Floats

BUST = 1e-9  # a smaller stack is only rounding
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
        times, steps = self._times(stacks)
        left = self._prizes_left(prizes, times, len(began)) * steps
        parts = np.split(stacks, range(AT_ONCE, len(stacks), AT_ONCE))
        raced = np.concatenate([_race(part, times, left) for part in parts])
        return raced + _prizes_of_the_busted(stacks == 0, np.array(began), prizes)

    def _times(self, stacks: Floats) -> tuple[Floats, Floats]:
        """Return the integral's points and weights. These converge to about 1e-13."""
        chips = stacks.sum(axis=1).max() + sum(self.others)
        step = min(0.2, 0.5 / len(self.payouts) ** 0.5)
        u = np.arange(-3.6, np.log(40 * chips / stacks[stacks > 0].min()) + step, step)
        times = np.exp(u - np.exp(-u)) / chips
        return times, step * times * (1 + np.exp(-u))

    def _prizes_left(self, prizes: Floats, times: Floats, seats: int) -> Floats:
        """Return [k, time]: the mean prize left, once k of this table's seats have finished."""
        left = np.repeat(prizes[: max(len(self.payouts), seats), None], len(times), axis=1)
        for stack in self.others:
            done = -np.expm1(-stack * times)
            left = (1 - done) * left + done * np.r_[left[1:], 0 * left[:1]]
        return left[:seats]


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
