"""The marks of a store's flops: those that it keeps, and more as they are made."""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from typing import NamedTuple

from polarize.core import job
from polarize.core.errors import InputError, warn
from polarize.hands.hand import Hand
from polarize.hands.marks.mark import Mark, Unmarked, marks_text, read_marks
from polarize.hands.marks.marker import Marker
from polarize.hands.marks.payoffs import HandPayoffs
from polarize.hands.marks.played_for import PlayedFor
from polarize.hands.store.selection import DEALT, Selection, Stake
from polarize.spots.cluster import on_a_cluster

HANDS_AT_A_TIME = 64

Marks = dict[int, list[Mark | Unmarked]]  # by player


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


class FlopMarks:
    """The `pots` in which the player has a decision after the flop, with cards that are `known`."""

    def __init__(
        self, selection: Selection, marker: Marker, payoffs: HandPayoffs, known: str = DEALT
    ) -> None:
        self._selection, self._marker, self._payoffs = selection, marker, payoffs
        self.pots, method = selection.pots(known), cache(marker.method_name)
        stakes = self.pots[["hand", "places", "players", *Stake._fields]].astype(object)
        self._keys = {
            hand: [(hand, int(place), name) for place in places]
            for hand, places, players, *stake in stakes.where(stakes.notna(), None).to_numpy()
            for name in [method(payoffs.of(hand, Stake(*stake), players))]
        }
        methods = {name for keys in self._keys.values() for *_, name in keys}
        self._kept = selection.store.reviews(self._keys, methods)
        self._unsaved: list[tuple[int, int, str, str]] = []

    def has(self, hand: int) -> bool:
        """Whether a hand is marked, or has no such decision."""
        return all(key in self._kept for key in self._keys.get(hand, ()))

    def of(self, hand: int) -> Marks:
        return {key[1]: read_marks(self._kept[key]) for key in self._keys.get(hand, ())}

    def marking(self, hands: Sequence[int], scheduler: str | None = None) -> Iterator[int]:
        """Mark some hands, and yield each once it is kept."""
        for hand, marks in self._marked(hands, scheduler):
            for key in self._keys[hand]:
                self._kept[key] = marks_text(marks.get(key[1], ()))
                self._unsaved.append((*key, self._kept[key]))
            try:
                self._selection.store.keep_reviews(self._unsaved)
                self._unsaved = []
            except InputError as error:
                warn(f"The reviews could not be kept. {error}")
            yield hand

    def _marked(self, hands: Sequence[int], scheduler: str | None) -> Iterator[tuple[int, Marks]]:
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
