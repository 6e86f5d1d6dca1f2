"""What each hand of a store lost by mistakes, found a few hands at a time."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import chain
from typing import NamedTuple, Self

import numpy as np
import pandas as pd

from polarize.hands.marks.flop_marks import FlopMarks
from polarize.hands.marks.in_turn import marked_in_turn
from polarize.hands.marks.mark import Mark, Unmarked, lost_in, mistakes_among
from polarize.hands.marks.marker import MarkedHand, Marker
from polarize.hands.marks.marking_tables import MarkingTables
from polarize.hands.marks.payoffs import HandPayoffs
from polarize.hands.marks.preflop import marks_of, plain_mark, turns_at
from polarize.hands.store.selection import DEALT_OR_SHOWN, Selection
from polarize.solver.margins import is_a_mistake

# The hands of each round, where a flop must be solved and where not. The rounds grow, so that the
# first marks come at once, and the later ones share their tables.
ROUNDS = (1, 2, 4, 8, 16), (4, 16, 64, 512, 4096)
WORTH_A_DOUBT = 1.0  # big blinds

Seat = tuple[int, int]  # a hand's key, and the player's place in it


class HandLoss(NamedTuple):
    """What one player's marks in one hand come to."""

    lost: float  # nan if no decision has a mark
    worst: Mark | None
    is_whole: bool  # whether every decision has a mark
    has_a_doubt: bool  # whether one seems to lose much, be that sure or not

    @classmethod
    def of(cls, decisions: Sequence[Mark | Unmarked]) -> Self:
        worst = max(mistakes_among(decisions), key=lambda mark: mark.ev_lost, default=None)
        marks = [one for one in decisions if isinstance(one, Mark)]
        doubts = (is_a_mistake(one.ev_lost, WORTH_A_DOUBT, one.did.frequency) for one in marks)
        return cls(lost_in(decisions), worst, len(marks) == len(decisions), any(doubts))


class Losses:
    """Those of one player's hands, by one way of marking. `found` grows as hands are marked."""

    def __init__(
        self, selection: Selection, marker_for: Callable[[str], Marker], payoffs: HandPayoffs
    ) -> None:
        self.selection, self.payoffs = selection, payoffs
        self.found: dict[Seat, HandLoss] = {}
        self._marker_for, self._inherited = cache(marker_for), set[Seat]()

    def inherit(self, earlier: "Losses") -> None:
        """Show those until they are marked again, since more hands can change the rake or pool."""
        self.found = earlier.found.copy()
        self._inherited = set(self.found)

    def marker(self, game: str) -> Marker:
        """Return one with tables of its own, so that it can be used beside `marking`."""
        shared = self._marker_for(game)
        return shared._replace(tables=MarkingTables(shared.tables.opponents))

    def table(self, with_inherited: bool = True) -> pd.DataFrame:
        found = self.found.copy()  # since another thread may add to it
        for seat in () if with_inherited else self._inherited.copy():
            del found[seat]
        hand, place = np.fromiter(chain.from_iterable(found), np.int64).reshape(-1, 2).T
        lost = np.fromiter((loss.lost for loss in found.values()), float)
        return pd.DataFrame({"hand": hand, "place": place, "lost": lost})

    def explained(self, key: int) -> list[MarkedHand]:
        """Mark one hand now, with the reasons."""
        (hand,), alone = self.selection.read([key]), self.selection.among([key])
        markers = {str(hand.occasion.game): self.marker(hand.occasion.game)}
        marked, _ = marked_in_turn({key: hand}, alone, markers, self.payoffs)
        self.found |= {(key, one.player): HandLoss.of(one.all_decisions) for one in marked}
        return marked

    def marking(self, slow: Sequence[int], quick: Sequence[int]) -> Iterator[None]:
        """Give each kind half of the time, and yield where it is safe to wait."""
        left, spent, rounds = [slow, quick], [0.0, 0.0], [0, 0]
        while any(left):
            kind = min((kind for kind in (0, 1) if left[kind]), key=spent.__getitem__)
            count = ROUNDS[kind][min(rounds[kind], len(ROUNDS[kind]) - 1)]
            started = time.monotonic()
            yield from self._round(left[kind][:count])
            left[kind], rounds[kind] = left[kind][count:], rounds[kind] + 1
            spent[kind] += time.monotonic() - started

    def _round(self, hands: Sequence[int]) -> Iterator[None]:
        some = self.selection.among(hands)
        for game in dict.fromkeys(some.games.game):
            yield
            own = Selection(some.store, some.filters._replace(game=game), some.names)
            marker = self._marker_for(game)
            preflop = self._before_the_flop(own, marker)
            flops = FlopMarks(own, marker, self.payoffs, DEALT_OR_SHOWN)
            for hand in filter(flops.has, preflop):
                self._note(hand, preflop[hand], flops)
            for hand in flops.marking([hand for hand in hands if not flops.has(hand)]):
                self._note(hand, preflop[hand], flops)
                yield

    def _before_the_flop(
        self, some: Selection, marker: Marker
    ) -> dict[int, dict[int, list[Mark | Unmarked]]]:
        """Return the marks by hand and place."""
        found, turns = defaultdict[int, dict[int, list[Mark | Unmarked]]](dict), []
        for seat in some.preflops(DEALT_OR_SHOWN):
            played_for = self.payoffs.of(seat.hand, seat.stake, len(seat.lineup.stacks))
            own = found[seat.hand].setdefault(seat.place, [])
            turns += [(own, turn) for turn in turns_at(seat, played_for)]
        marks = marks_of([turn for _, turn in turns], marker.tables)
        for (own, _), mark in zip(turns, marks, strict=True):
            own.append(plain_mark(mark))
        return found

    def _note(self, hand: int, preflop: dict[int, list[Mark | Unmarked]], flops: FlopMarks) -> None:
        later = flops.of(hand)
        for place, before in preflop.items():
            if decisions := [*before, *later.get(place, ())]:
                self.found[hand, place] = HandLoss.of(decisions)
                self._inherited.discard((hand, place))
