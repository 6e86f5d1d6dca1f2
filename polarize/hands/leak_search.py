"""Mark a player's decisions in the hands of a store: all before the flop, and a sample after it."""

from collections import Counter
from functools import cache, partial

import numpy as np

from polarize.betting.payoffs import Rake
from polarize.core import job
from polarize.core.cards import CLASS_NAMES
from polarize.hands.flop_sample import Effort, FlopSampler, Sample
from polarize.hands.flop_task import SampledHand
from polarize.hands.hand import Hand
from polarize.hands.marks.marker import Reviewer
from polarize.hands.marks.preflop import Unmarked
from polarize.hands.marks.preflop_decisions import TableShape, decisions_in
from polarize.hands.marks.preflop_tables import (
    DECISIONS_BETWEEN_LOOKS,
    PreflopMarker,
    StoredDecision,
)
from polarize.hands.store.selection import Selection, Stake
from polarize.ranges.range import Range
from polarize.table.solved import class_range

_CELLS = {name: cell for cell, name in enumerate(CLASS_NAMES)}


class LeakSearch:
    """Only hands that were dealt face up count, since those that are shown are a biased sample."""

    def __init__(self, selection: Selection, reviewer: Reviewer) -> None:
        self.selection, self.reviewer = selection, reviewer
        self.payoffs, self.rakes = reviewer.payoffs_in(selection), Counter[Rake]()
        seats, decisions, after_odd_blinds = selection.preflops(), [], 0
        self.hands = len(seats)
        for done, seat in enumerate(seats):
            if done % DECISIONS_BETWEEN_LOOKS == 0:
                job.report("Reading the decisions before the flop", done / len(seats))
            played_for = self.payoffs.of(seat.hand, seat.stake, len(seat.stacks))
            self.rakes[played_for.rake] += 1
            for faced in decisions_in(
                seat.preflop, seat.stacks, seat.antes, seat.place, played_for
            ):
                if seat.has_usual_blinds:
                    cell = _CELLS[seat.hand_class]
                    decisions.append(StoredDecision(seat.hand, seat.place, cell, faced, played_for))
                else:
                    after_odd_blinds += 1
        self.preflop = PreflopMarker(decisions)
        self.preflop.unmarked += Counter({Unmarked.ODD_BLINDS: after_odd_blinds})

    def after_the_flop(self, effort: Effort) -> Sample:
        """A limped pot has ranges so wide that a single one could use up all the time."""
        pots = self.selection.heads_up_pots(limped_too=self.reviewer.has_both_ranges)
        named = cache(partial(self.reviewer.method_name, "leaks"))
        settings = pots[["hand", "players", *Stake._fields]].astype(object)
        methods = [
            named(self.payoffs.of(hand, Stake(*stake), players))
            for hand, players, *stake in settings.where(settings.notna(), None).to_numpy()
        ]
        return FlopSampler(self.selection, self.task_of).sample(pots.assign(method=methods), effort)

    def task_of(self, key: int, hand: Hand) -> SampledHand | None:
        """There is none where the ranges are not known."""
        played_for, reviewer = self.payoffs.of_hand(key, hand), self.reviewer
        known: dict[int, Range] = {}
        is_usual = not hand.straddled and "sb" in hand.positions
        if played_for.prizes and not reviewer.has_both_ranges:
            known, doubts = reviewer.at_its_table(hand, played_for)
            known = {} if doubts else known
        elif is_usual and not reviewer.has_both_ranges:
            depth = min(hand.stacks[player] for player in hand.behind)
            shape = TableShape.of(len(hand.names), depth, sum(hand.antes), played_for)
            if table := self.preflop.table(shape):
                known = {player: class_range(row) for player, row in table.ranges_in(hand).items()}
        ranges = reviewer.ranges_on_the_flop(hand, known)
        if len(ranges) < 2:
            return None
        weights = np.array([ranges[player].weights for player in sorted(ranges)])
        rules = tuple(map(reviewer.method.rules, (1, 2, 3)))
        return SampledHand.of(
            hand, self.selection.player, weights, rules, reviewer.goal, played_for
        )
