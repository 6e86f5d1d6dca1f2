"""Review as many flops as there is time for, in a random order that favours large pots.

This is priority sampling (Duffield, Lund and Thorup, 2007). Each hand is ranked by a random
number over its pot. Whatever the rank of the first that is left out, a hand's chance of coming
before it is known, and so each reviewed hand stands for the inverse of that.
"""

import math
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from polarize.core import job
from polarize.hands.marks.flop_marks import FlopMarks
from polarize.hands.marks.mark import Counted, Mark, Unmarked

SECONDS_BETWEEN_LOOKS = 20  # at the marks so far


class Effort(NamedTuple):
    """How a sample is drawn, and how much is done for it."""

    minutes: float
    seed: int
    scheduler: str | None


class Sample(NamedTuple):
    """The marks of the hands that were drawn."""

    marks: list[Counted]
    unmarked: Counter[Unmarked]
    reviewed: int  # of those drawn, the hands that have a mark
    drawn: int
    pots: int  # that could have been


def sample_of(
    flops: FlopMarks, effort: Effort, so_far: Callable[[list[Counted]], None] = lambda _: None
) -> Sample:
    """Return the marks of the hands that come first, with the weight of each."""
    pots = flops.pots
    salt = np.random.SeedSequence(effort.seed).generate_state(1, np.uint64)
    luck = pd.util.hash_array(pots.identity.to_numpy(np.int64).view(np.uint64) ^ salt) / 2**64
    queue = pots.assign(order=luck / pots.pot).sort_values("order", ignore_index=True)
    if effort.minutes:
        _review(flops, queue.hand.tolist(), effort, lambda: so_far(_drawn(flops, queue).marks))
    return _drawn(flops, queue)


def _drawn(flops: FlopMarks, queue: pd.DataFrame) -> Sample:
    hands = queue.hand.tolist()
    drawn = next((k for k, hand in enumerate(hands) if not flops.has(hand)), None)
    chances = np.ones(len(queue)) if drawn is None else queue.pot[:drawn] * queue.order[drawn]
    marks, unmarked = [], Counter[Unmarked]()
    for hand, chance in zip(hands, chances.tolist(), strict=False):
        for place, own in flops.of(hand).items():
            for one in own:
                if isinstance(one, Mark):
                    marks.append(Counted(one, hand, place, 1 / min(chance, 1)))
                else:
                    unmarked[one] += 1
    return Sample(marks, unmarked, len({one.hand for one in marks}), len(chances), len(queue))


def _review(flops: FlopMarks, hands: list[int], effort: Effort, look: Callable[[], None]) -> None:
    waiting = [hand for hand in hands if not flops.has(hand)]
    whole, done, started = job.current(), len(hands) - len(waiting), time.monotonic()
    looked, seconds = -math.inf, 60 * effort.minutes

    def overall(_: job.Progress) -> None:
        if whole.on_progress:
            spent = min(time.monotonic() - started, seconds)
            task = f"Reviewing flop {done + 1:,} of {len(hands):,}"
            left = f"for at most {job.duration(seconds - spent)} more"
            whole.on_progress(job.Progress(f"{task}, {left}", spent / seconds))

    timed = replace(whole.for_at_most(seconds), on_progress=overall, on_measure=None)
    with suppress(job.Cancelled), timed.running():
        for _ in flops.marking(waiting, effort.scheduler):
            done += 1
            if time.monotonic() - looked > SECONDS_BETWEEN_LOOKS:
                with whole.running():
                    look()
                looked = time.monotonic()
