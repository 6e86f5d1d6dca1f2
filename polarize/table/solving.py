"""Solve a table by discounted counterfactual regret minimization, one seat after another.

With three or more players that promises no equilibrium, so the result is measured.
"""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

import numpy as np

from polarize.core import job
from polarize.core.arrays import Flags, Floats, Ints, ratio
from polarize.core.cards import CLASSES
from polarize.equity.class_odds import FITS, SHARE_OF_DEALS, pair_odds, three_way_odds
from polarize.jit.threads import in_threads
from polarize.table import kernels
from polarize.table.flop_values import FlopModel
from polarize.table.kernels import FIRST_FACTOR, FOLLOW, LEARN, MET, RESPOND
from polarize.table.payoffs import EndingPays, TablePayoffs
from polarize.table.play import best_of
from polarize.table.rules import TableLine
from polarize.table.tree import TableTree

# Regret above 0 is kept in the share t^α / (t^α + 1), and below 0 likewise by β. Keeping the latter
# stops hopeless actions from flaring up. Iteration t weighs t^γ in the average.
ALPHA, BETA, GAMMA = 1, 0.55, 3
LATE_ALPHA = 1.5  # once the first guesses are forgotten, a longer memory calms three players
MOST_ITERATIONS = 2000
# A flop's worth depends on the ranges, and they on it: a hand is worth less, the more of it a range
# has. So it is worked out again and again, for a mix of the latest ranges and the average. Lest
# the two chase each other, it is a mean of all those, of which the first t weigh
# (t / (t + SETTLED))^SETTLING.
LATEST, SETTLING, SETTLED = 0.7, 3, 40
MOST_BETWEEN, HELD_FROM = 18, 280  # iterations; a solve that needs more goes on with fixed terms
SELDOM_VALUED, ALL_VALUED_EVERY = 3e-4, 8  # so rare an ending is valued only so often
RARE = 3e-5  # an ending that is less likely is visited only now and then
WORTH_TWO_THREADS = 600  # endings
NEVER = 0.002  # a smaller frequency is only what the average has left of its first iterations


class TableFigures(NamedTuple):
    """A strategy, and what it is worth in the game's unit since the hand began."""

    frequency: Floats  # [rows, 169]
    own: Floats  # [rows, 169] the frequencies behind a seat's own values: the same, or a response
    reach: Floats  # [rows, 169] a seat's frequencies along its own actions
    value: Floats  # [rows, 169] each payoff times the chance that the other seats come to it
    met: Floats  # [rows, 169] how often another seat's class meets the row
    seat_evs: Floats
    gains: Floats  # what each seat would add by a best response


class Adapting(NamedTuple):
    """How the seat at a decision may adapt to others who are locked."""

    usual: Floats | None  # its frequencies before it does, if they are known
    is_held: bool  # to those
    barred: Flags  # the actions that it may not take


class TableSolve:
    """One table's tree on its way to an equilibrium."""

    def __init__(
        self,
        tree: TableTree,
        model: FlopModel,
        locks: Mapping[TableLine, Floats],
        ranges: Floats | None = None,
    ) -> None:
        """`locks` has the frequencies at some nodes, and `ranges` what each seat starts with."""
        self.tree, self.iterations, self._valuings, self._valued_at = tree, 0, 0, 2
        self._payoffs, self._seats = TablePayoffs(tree, model), range(len(tree.rules.seats))
        self._strategy, self._regret, self._average, self._reach, self._value = np.zeros(
            (5, tree.rows, CLASSES), np.float32
        )
        self._reach[self._seats] = 1 if ranges is None else ranges
        self._seen = np.zeros((tree.rows, len(_views()), CLASSES), np.float32)
        self._is_stale, self._shares = np.ones(tree.rows, bool), np.ones(tree.rows)
        seat_of = np.arange(tree.rows)
        for decision in tree.decisions:
            rows = decision.own_rows
            self._strategy[rows] = locks.get(decision.node.line, 1 / len(decision.options))
            seat_of[rows] = decision.seat
        self._rows_of = [np.flatnonzero(seat_of == seat) for seat in self._seats]
        self._decisions = [self._decisions_of(seat, locks) for seat in self._seats]
        self._firsts = np.array([*self._seats, *(one.first_row for one in tree.decisions)])
        self._views_needed = self._count_the_views_needed()

    @property
    def has_flops(self) -> bool:
        return self._payoffs.has_flops

    def run(self, accuracy: float, due: int, task: str, part: float = 1) -> TableFigures:
        """Step until no seat can gain more than `accuracy`, in the game's unit.

        That is first measured when the iterations are `due`. This run is a `part` of the task.
        """
        weight = 0.0
        while True:
            self._play(self._strategy)
            while self.iterations < due:
                self._step()
                job.report(task, part * self.iterations / due)
                t, weight = self.iterations, weight + self.iterations**GAMMA
                if t in (self._valued_at, due):
                    self._payoffs.count(weight)
                    weight = 0.0
                if t == self._valued_at:
                    self._value_the_flops()
            frequency = self._normalized(self._average)
            frequency[frequency <= NEVER] = 0
            found = self._measure(self._normalized(frequency))
            if found.gains.max() <= accuracy or self.iterations >= MOST_ITERATIONS:
                return found
            if self._valued_at > self.iterations >= HELD_FROM:
                self._payoffs.hold()
                self._valued_at = 0
            due = round(due * np.clip((found.gains.max() / accuracy) ** 0.6, 1.2, 2))

    def _value_the_flops(self) -> None:
        t, reach = self.iterations, (1 - LATEST) * self.average_reach() + LATEST * self._reach
        rare = SELDOM_VALUED if self._valuings % ALL_VALUED_EVERY else 0.0
        self._payoffs.follow(reach, rare, (t / (t + SETTLED)) ** SETTLING)
        self._valuings += 1
        self._valued_at += min(max(t // 3, 3), MOST_BETWEEN)

    def average_reach(self) -> Floats:
        """Return each row's range so far. An action that was given up keeps its last hands."""
        frequency, reach = self._normalized(self._average), self._reach.copy()
        for decisions in self._decisions:
            kernels.descend(decisions, frequency, reach)
        return reach

    def against_the_locks(self, seats: Mapping[TableLine, Adapting]) -> TableFigures:
        """Return each seat's best response, where every decision is locked."""
        played, own = self._strategy.copy(), self._strategy.copy()
        self._play(played)
        self._payoffs.follow(self._reach)
        are_known, are_held, are_barred = np.zeros((3, self.tree.rows), bool)
        for decision in self.tree.decisions:
            rows, (usual, is_held, barred) = decision.own_rows, seats[decision.node.line]
            are_known[rows], are_held[rows], are_barred[rows] = usual is not None, is_held, barred
            own[rows] = own[rows] if usual is None else usual
        before = self._evs(self._responding(own, are_known, are_barred))
        value = self._responding(own, are_held, are_barred)
        for rows in (one.own_rows for one in self.tree.decisions if not are_held[one.first_row]):
            own[rows] = best_of(value[rows], are_barred[rows])
        evs, met = self._evs(value), self._reach @ _views()[MET].T
        return TableFigures(played, own, self._reach.copy(), value, met, evs, evs - before)

    def of_the_flops(self, found: TableFigures) -> tuple[Floats, Floats]:
        """Return the values of the same play if every flop were checked down, and their errors."""
        self._play(found.frequency)
        plain, errors = self._payoffs.checked_down(), self._payoffs.errors()
        return self._values(found.own, FOLLOW, plain), self._values(found.own, FOLLOW, errors)

    def _responding(self, frequency: Floats, is_locked: Flags, is_barred: Flags) -> Floats:
        self._decisions = [
            own._replace(is_locked=is_locked[own.first], is_barred=is_barred)
            for own in self._decisions
        ]
        return self._values(frequency, RESPOND, self._payoffs.pays)

    def _step(self) -> None:
        t = self.iterations = self.iterations + 1
        alpha = ALPHA if t <= HELD_FROM else LATE_ALPHA
        kept = t**alpha / (t**alpha + 1), t**BETA / (t**BETA + 1)
        for seat, decisions in enumerate(self._decisions):
            if not len(decisions.first):
                continue
            self._pay(seat, self._payoffs.pays, RARE)
            kernels.ascend(decisions, LEARN, kept, self._value, self._strategy, self._regret)
            self._descend(seat, self._strategy)
            kernels.add_to_average(decisions, t**GAMMA, self._strategy, self._reach, self._average)

    def _measure(self, frequency: Floats) -> TableFigures:
        self._play(frequency)
        pays, seats = self._payoffs.on_average(), len(self._seats)
        value, best = (self._values(frequency, mode, pays) for mode in (FOLLOW, RESPOND))
        reach, met = self._reach.copy(), self._reach @ _views()[MET].T
        evs, best_evs = self._evs(value), self._evs(best)
        # Each seat sees the others' cards as independent, so the EVs miss their true sum a little.
        chances = (reach @ SHARE_OF_DEALS)[pays.rows].prod(axis=1)
        missed = ratio(chances @ self._payoffs.totals, chances.sum(), missing=0.0) - evs.sum()
        gains = np.maximum(best_evs - evs, 0)
        return TableFigures(frequency, frequency, reach, value, met, evs + missed / seats, gains)

    def _evs(self, value: Floats) -> Floats:
        start = self._reach[self._seats]
        deals, met = start * SHARE_OF_DEALS, start @ _views()[MET].T
        others = [np.delete(met, seat, axis=0).prod(axis=0) for seat in self._seats]
        return ratio((deals * value[self._seats]).sum(1), (deals * others).sum(1), missing=0.0)

    def _values(self, frequency: Floats, mode: int, pays: EndingPays) -> Floats:
        for seat, decisions in enumerate(self._decisions):
            self._pay(seat, pays)
            kernels.ascend(decisions, mode, (1.0, 1.0), self._value, frequency, self._regret)
        return self._value.copy()

    def _pay(self, seat: int, pays: EndingPays, rare: float = 0.0) -> None:
        """Most lines are soon given up, so a row is looked at only once an ending needs it."""
        endings, weights, is_used = kernels.endings_met(
            seat, pays.rows, self._shares, rare, self.iterations
        )
        due = np.flatnonzero(is_used & self._is_stale)
        self._is_stale[due], self._value[self._rows_of[seat]] = False, 0
        parts, own_rows = 1 + (len(endings) > WORTH_TWO_THREADS), pays.rows[endings, seat]
        odds = three_way_odds()

        def look(part: int) -> None:
            rows = due[part::parts].copy()
            kernels.look_at(rows, self._views_needed, self._reach, _by_class(), self._seen)

        def pay(part: int) -> None:
            own = own_rows % parts == part  # so that one thread adds up each row
            known = pays, self._seen, odds.signs, odds.in_crowds
            kernels.pay_endings(seat, endings[own], weights[own], *known, self._value)

        for work in (look, pay):
            list(in_threads(work, range(parts)))

    def _play(self, strategy: Floats) -> None:
        for seat in self._seats:
            self._descend(seat, strategy)

    def _descend(self, seat: int, strategy: Floats) -> None:
        kernels.descend(self._decisions[seat], strategy, self._reach)
        rows = self._rows_of[seat]
        shares = self._reach[rows] @ SHARE_OF_DEALS.astype(np.float32)
        self._is_stale[rows], self._shares[rows] = True, shares / shares[0]

    def _normalized(self, weights: Floats) -> Floats:
        sums = np.add.reduceat(weights, self._firsts)
        counts = np.diff(self._firsts, append=len(weights))
        return weights / np.maximum(np.repeat(sums, counts, axis=0), 1e-30)

    def _decisions_of(self, seat: int, locks: Mapping[TableLine, Floats]) -> kernels.SeatDecisions:
        own = [one for one in self.tree.decisions if one.seat == seat]
        return kernels.SeatDecisions(
            np.array([one.rows[seat] for one in own], int),
            np.array([one.first_row for one in own], int),
            np.array([len(one.options) for one in own], int),
            np.array([one.node.line in locks for one in own], bool),
            np.zeros(self.tree.rows, bool),
        )

    def _count_the_views_needed(self) -> Ints:
        """A fold is only met. Another row may be shown down against one rival, or more."""
        pays, needed = self._payoffs.pays, np.ones(self.tree.rows, int)
        for rivals, count in ((1, FIRST_FACTOR), (2, len(_views()))):
            needed[pays.rows.T[pays.rivals[:, :, rivals - 1] >= 0]] = count
        return needed


@cache
def _views() -> Floats:
    return np.array([FITS, *pair_odds(), *three_way_odds().factors], np.float32)


@cache
def _by_class() -> Floats:
    return np.ascontiguousarray(_views().reshape(-1, CLASSES).T)
