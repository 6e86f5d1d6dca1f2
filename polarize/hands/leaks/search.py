"""Mark a player's decisions in the hands of a store: all before the flop, and a sample after it."""

from collections import Counter
from collections.abc import Sequence

from polarize.betting.payoffs import Rake
from polarize.core import job
from polarize.hands.leaks.flop_sample import Effort, Sample, sample_of
from polarize.hands.leaks.grouping import leaks_among
from polarize.hands.leaks.words import habit_in_words
from polarize.hands.marks.flop_marks import FlopMarks
from polarize.hands.marks.mark import Counted, Unmarked, Why
from polarize.hands.marks.marker import Marker
from polarize.hands.marks.payoffs import HandPayoffs
from polarize.hands.marks.preflop import PreflopMark, Turn, marks_of, turns_at
from polarize.hands.store.selection import PreflopSeat, Selection

HANDS_BETWEEN_LOOKS = 2000


class LeakSearch:
    """Only hands that were dealt face up count, since those that are shown are a biased sample."""

    def __init__(self, selection: Selection, marker: Marker, payoffs: HandPayoffs) -> None:
        self.selection, self.marker, self.payoffs = selection, marker, payoffs
        self.rakes, self.unmarked, self.spared = Counter[Rake](), Counter[Unmarked](), 0
        self._seats, self._turns, self._last_said = list[PreflopSeat](), list[Turn](), ""
        self.hands = len(seats := selection.preflops())
        for done, seat in enumerate(seats):
            if done % HANDS_BETWEEN_LOOKS == 0:
                job.report("Reading the decisions before the flop", done / len(seats))
            played_for = payoffs.of(seat.hand, seat.stake, len(seat.lineup.stacks))
            self.rakes[played_for.rake] += 1
            for turn in turns_at(seat, played_for):
                self._seats.append(seat)
                self._turns.append(turn)

    def before_the_flop(self) -> list[Counted]:
        found = marks_of(
            self._turns, self.marker.tables, lambda some: self._say(self._counted(some))
        )
        self.unmarked.update(Unmarked("preflop", one) for one in found if isinstance(one, Why))
        self.spared = sum(isinstance(one, PreflopMark) and one.is_spared for one in found)
        return self._counted(found)

    def after_the_flop(self, effort: Effort, preflop: list[Counted]) -> Sample:
        """Return the marks of as many flops as the effort allows."""
        flops = FlopMarks(self.selection, self.marker, self.payoffs)
        return sample_of(flops, effort, lambda some: self._say([*preflop, *some]))

    def _counted(self, found: Sequence[PreflopMark | Why]) -> list[Counted]:
        return [
            Counted(one.mark, seat.hand, seat.place, 1.0, one.at)
            for seat, one in zip(self._seats, found, strict=True)
            if isinstance(one, PreflopMark)
        ]

    def _say(self, marks: list[Counted]) -> None:
        """Give the costliest leak so far, whenever another takes that place."""
        if job.current().on_progress and (leaks := leaks_among(marks, self.hands)):
            if (said := habit_in_words(leaks[0])) != self._last_said:
                job.report(f"So far, at {leaks[0].cost:.2g} BB/100: {said}", None)
            self._last_said = said
