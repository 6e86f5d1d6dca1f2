"""Mark a player's decisions in the hands of a store: all before the flop, and a sample after it."""

from collections import Counter

from polarize.betting.payoffs import Rake
from polarize.core import job
from polarize.core.cards import CLASS_NAMES
from polarize.hands.leaks.flop_sample import Effort, FlopSampler, Sample
from polarize.hands.marks.marker import Marker
from polarize.hands.marks.payoffs import HandPayoffs
from polarize.hands.marks.preflop import Unmarked
from polarize.hands.marks.preflop_decisions import decisions_in
from polarize.hands.marks.preflop_tables import (
    DECISIONS_BETWEEN_LOOKS,
    PreflopMarker,
    StoredDecision,
)
from polarize.hands.store.selection import Selection

_CELLS = {name: cell for cell, name in enumerate(CLASS_NAMES)}


class LeakSearch:
    """Only hands that were dealt face up count, since those that are shown are a biased sample."""

    def __init__(self, selection: Selection, marker: Marker, payoffs: HandPayoffs) -> None:
        self.selection, self.marker, self.payoffs = selection, marker, payoffs
        self.rakes = Counter[Rake]()
        seats, decisions, after_odd_blinds = selection.preflops(), [], 0
        self.hands = len(seats)
        for done, seat in enumerate(seats):
            if done % DECISIONS_BETWEEN_LOOKS == 0:
                job.report("Reading the decisions before the flop", done / len(seats))
            played_for = self.payoffs.of(seat.hand, seat.stake, len(seat.stacks))
            self.rakes[played_for.rake] += 1
            for decision in decisions_in(
                seat.preflop, seat.stacks, seat.antes, seat.place, played_for
            ):
                if seat.has_usual_blinds:
                    cell = _CELLS[seat.hand_class]
                    decisions.append(
                        StoredDecision(seat.hand, seat.place, cell, decision, played_for)
                    )
                else:
                    after_odd_blinds += 1
        self.preflop = PreflopMarker(decisions)
        self.preflop.unmarked += Counter({Unmarked.ODD_BLINDS: after_odd_blinds})

    def after_the_flop(self, effort: Effort) -> Sample:
        """Return the marks of as many heads-up flops as the effort allows."""
        return FlopSampler(self.selection, self.marker, self.payoffs).sample(effort)
