"""Review as many flops as there is time for, in a random order that favours large pots.

This is priority sampling (Duffield, Lund and Thorup, 2007). Each hand is ranked by a random
number over its pot. Whatever the rank of the first that is left out, a hand's chance of coming
before it is known, and so each reviewed hand stands for the inverse of that.
"""

import math
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from typing import NamedTuple

import numpy as np
import pandas as pd

from polarize.core import job
from polarize.core.errors import InputError, warn
from polarize.hands.hand import Hand
from polarize.hands.marks.mark import Counted, Mark, Unmarked, marks_text, read_marks
from polarize.hands.marks.marker import Marker
from polarize.hands.marks.payoffs import HandPayoffs
from polarize.hands.marks.played_for import PlayedFor
from polarize.hands.store.selection import Selection, Stake
from polarize.spots.cluster import on_a_cluster

HANDS_AT_A_TIME = 64
SECONDS_BETWEEN_LOOKS = 20  # at the marks so far

Marks = dict[int, list[Mark | Unmarked]]  # by player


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


class HandToMark(NamedTuple):
    """One hand, with all that a machine needs to mark it."""

    key: int
    hand: Hand
    names: tuple[str, ...]
    marker: Marker
    played_for: PlayedFor

    def marks(self) -> Marks:
        marked = self.marker.from_the_flop(self.hand, self.names, self.played_for)
        return {one.player: one.after_the_flop for one in marked}


class FlopSampler:
    """Marks the flops of a store, and uses those marks that it keeps."""

    def __init__(self, selection: Selection, marker: Marker, payoffs: HandPayoffs) -> None:
        self._selection, self._marker, self._payoffs = selection, marker, payoffs
        self._pots, method = selection.pots(), cache(marker.method_name)
        stakes = self._pots[["hand", "players", *Stake._fields]].astype(object)
        self._methods: dict[int, str] = {
            hand: method(payoffs.of(hand, Stake(*stake), players))
            for hand, players, *stake in stakes.where(stakes.notna(), None).to_numpy()
        }
        self._kept = selection.store.reviews(set(self._methods.values()))
        self._unsaved: list[tuple[int, int, str, str]] = []

    def sample(
        self, effort: Effort, so_far: Callable[[list[Counted]], None] = lambda _: None
    ) -> Sample:
        """Return the marks of the hands that come first, with the weight of each."""
        pots = self._pots
        salt = np.random.SeedSequence(effort.seed).generate_state(1, np.uint64)
        luck = pd.util.hash_array(pots.identity.to_numpy(np.int64).view(np.uint64) ^ salt) / 2**64
        queue = pots.assign(order=luck / pots.pot).sort_values("order", ignore_index=True)
        places = dict(zip(queue.hand.tolist(), map(list, queue.places), strict=True))
        if effort.minutes:
            self._review(places, effort, lambda: so_far(self._drawn(queue, places).marks))
        return self._drawn(queue, places)

    def _drawn(self, queue: pd.DataFrame, places: dict[int, list[int]]) -> Sample:
        drawn = next((k for k, hand in enumerate(places) if not self._is_done(hand, places)), None)
        chances = np.ones(len(queue)) if drawn is None else queue.pot[:drawn] * queue.order[drawn]
        marks, unmarked = [], Counter[Unmarked]()
        for hand, chance in zip(places, chances.tolist(), strict=False):
            for place in places[hand]:
                for one in read_marks(self._kept[hand, place, self._methods[hand]]):
                    if isinstance(one, Mark):
                        marks.append(Counted(one, hand, int(place), 1 / min(chance, 1)))
                    else:
                        unmarked[one] += 1
        return Sample(marks, unmarked, len({one.hand for one in marks}), len(chances), len(queue))

    def _is_done(self, hand: int, places: dict[int, list[int]]) -> bool:
        return all((hand, place, self._methods[hand]) in self._kept for place in places[hand])

    def _review(
        self, places: dict[int, list[int]], effort: Effort, look: Callable[[], None]
    ) -> None:
        waiting = [hand for hand in places if not self._is_done(hand, places)]
        whole, done, started = job.current(), len(places) - len(waiting), time.monotonic()
        looked, seconds = -math.inf, 60 * effort.minutes

        def overall(_: job.Progress) -> None:
            if whole.on_progress:
                spent = min(time.monotonic() - started, seconds)
                task = f"Reviewing flop {done + 1:,} of {len(places):,}"
                left = f"for at most {job.duration(seconds - spent)} more"
                whole.on_progress(job.Progress(f"{task}, {left}", spent / seconds))

        timed = replace(whole.for_at_most(seconds), on_progress=overall, on_measure=None)
        try:
            with suppress(job.Cancelled), timed.running():
                for hand, marks in self._marked(waiting, effort.scheduler):
                    for place in places[hand]:
                        key = hand, int(place), self._methods[hand]
                        self._kept[key] = marks_text(marks.get(place, ()))
                        self._unsaved.append((*key, self._kept[key]))
                    done += 1
                    self._save()
                    if time.monotonic() - looked > SECONDS_BETWEEN_LOOKS:
                        with whole.running():
                            look()
                        looked = time.monotonic()
        finally:
            self._save()

    def _marked(self, hands: list[int], scheduler: str | None) -> Iterator[tuple[int, Marks]]:
        for start in range(0, len(hands), HANDS_AT_A_TIME):
            keys, names = hands[start : start + HANDS_AT_A_TIME], self._selection.names
            tasks = [
                HandToMark(key, hand, names, self._marker, self._payoffs.of_hand(key, hand))
                for key, hand in zip(keys, self._selection.read(keys), strict=True)
            ]
            if scheduler is None:
                for task in tasks:
                    job.stop_if_cancelled()
                    yield task.key, task.marks()
            else:
                waiting = partial(job.report, "", 0)
                for task, marks in on_a_cluster(scheduler, HandToMark.marks, tasks, waiting):
                    yield task.key, marks

    def _save(self) -> None:
        try:
            self._selection.store.keep_reviews(self._unsaved)
            self._unsaved = []
        except InputError as error:
            warn(f"The reviews could not be kept. {error}")
