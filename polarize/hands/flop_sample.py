"""Review as many flops as there is time for, in a random order that favours large pots.

This is priority sampling (Duffield, Lund and Thorup, 2007). Each hand waits its turn by a random
number over its pot. Whatever the turn of the first that is left out, a hand's chance of coming
before it is known, and so each reviewed hand stands for the inverse of that.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from polarize.core import job
from polarize.core.errors import InputError, warn
from polarize.hands.flop_task import SampledHand
from polarize.hands.hand import Hand
from polarize.hands.marks.mark import Counted, Mark
from polarize.hands.marks.stored import marks_text, read_marks
from polarize.hands.store.selection import Selection
from polarize.spots.cluster import on_a_cluster

HANDS_AT_A_TIME = 64
SECONDS_BETWEEN_SAVES = 20

Marks = dict[int, list[Mark]]  # by player


class Effort(NamedTuple):
    """How a sample is drawn, and how much is done for it."""

    minutes: float
    seed: int
    scheduler: str | None


class Sample(NamedTuple):
    """The marks of the hands that were drawn."""

    marks: list[Counted]
    reviewed: int  # of those drawn; the others had no ranges
    drawn: int
    pots: int  # that could have been


class _TimeIsUp(BaseException):
    """As with KeyboardInterrupt, `except Exception` lets it pass."""


class FlopSampler:
    """Reviews hands of a store, and uses those reviews that it keeps."""

    def __init__(
        self, selection: Selection, task_of: Callable[[int, Hand], SampledHand | None]
    ) -> None:
        self._selection, self._task_of = selection, task_of
        self._methods: dict[int, str] = {}
        self._kept: dict[tuple[int, int, str], str] = {}
        self._unsaved: list[tuple[int, int, str, str]] = []

    def sample(self, pots: pd.DataFrame, effort: Effort) -> Sample:
        """`pots` has each hand's key, identity and pot, and the player's places in it.

        Its `method` names all that decides the hand's marks.
        """
        self._methods = dict(zip(pots.hand.tolist(), pots.method, strict=True))
        self._kept = self._selection.store.reviews(set(pots.method))
        salt = np.random.SeedSequence(effort.seed).generate_state(1, np.uint64)
        luck = pd.util.hash_array(pots.identity.to_numpy(np.int64).view(np.uint64) ^ salt) / 2**64
        queue = pots.assign(turn=luck / pots.pot).sort_values("turn", ignore_index=True)
        places = dict(zip(queue.hand.tolist(), map(list, queue.places), strict=True))
        if effort.minutes:
            self._review(places, effort)
        drawn = next((k for k, hand in enumerate(places) if not self._is_done(hand, places)), None)
        chances = np.ones(len(queue)) if drawn is None else queue.pot[:drawn] * queue.turn[drawn]
        marks = [
            Counted(mark, hand, int(place), 1 / min(chance, 1))
            for hand, chance in zip(places, chances.tolist(), strict=False)
            for place in places[hand]
            for mark in read_marks(self._kept[hand, place, self._methods[hand]])
        ]
        return Sample(marks, len({one.hand for one in marks}), len(chances), len(queue))

    def _is_done(self, hand: int, places: dict[int, list[int]]) -> bool:
        return all((hand, place, self._methods[hand]) in self._kept for place in places[hand])

    def _review(self, places: dict[int, list[int]], effort: Effort) -> None:
        waiting = [hand for hand in places if not self._is_done(hand, places)]
        whole, done, started = job.current(), len(places) - len(waiting), time.monotonic()
        saved, seconds = started, 60 * effort.minutes

        def watch_the_clock(_: job.Progress) -> None:
            if (spent := time.monotonic() - started) > seconds:
                raise _TimeIsUp
            if whole.on_progress:
                task = f"Reviewing flop {done + 1:,} of {len(places):,}"
                left = f"for at most {job.duration(seconds - spent)} more"
                whole.on_progress(job.Progress(f"{task}, {left}", spent / seconds))

        watched = replace(whole, on_progress=watch_the_clock, on_measure=None)
        try:
            with suppress(_TimeIsUp, job.Cancelled), watched.running():
                for hand, marks in self._marked(waiting, effort.scheduler):
                    for place in places[hand]:
                        key = hand, int(place), self._methods[hand]
                        self._kept[key] = marks_text(marks.get(place, ()))
                        self._unsaved.append((*key, self._kept[key]))
                    done += 1
                    if time.monotonic() - saved > SECONDS_BETWEEN_SAVES:
                        self._save()
                        saved = time.monotonic()
        finally:
            self._save()

    def _marked(self, hands: list[int], scheduler: str | None) -> Iterator[tuple[int, Marks]]:
        for start in range(0, len(hands), HANDS_AT_A_TIME):
            some, sent = hands[start : start + HANDS_AT_A_TIME], []
            for row, hand in zip(some, self._selection.read(some), strict=True):
                job.report("", 0)
                if (task := self._task_of(row, hand)) and scheduler is not None:
                    sent.append((row, task))
                else:
                    yield row, task.marks() if task else {}
            if scheduler is not None and sent:
                for (row, _), marks in on_a_cluster(scheduler, _on_a_worker, sent, _still_on):
                    yield row, marks

    def _save(self) -> None:
        try:
            self._selection.store.keep_reviews(self._unsaved)
            self._unsaved = []
        except InputError as error:
            warn(f"The reviews could not be kept. {error}")


def _on_a_worker(numbered: tuple[int, SampledHand]) -> Marks:
    return numbered[1].marks()


def _still_on() -> None:
    job.report("", 0)
