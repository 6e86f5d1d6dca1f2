"""The one driver: discounted counterfactual regret minimization (Brown and Sandholm, 2019).

It decides when to step, measure and stop. A back end does the arithmetic.
"""

import math
import time
from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from polarize.betting.state import ROUNDING
from polarize.betting.tree import Node
from polarize.core import defaults, job
from polarize.core.arrays import Floats, ratio
from polarize.core.cards import Cards
from polarize.core.errors import InputError
from polarize.jit import compiling
from polarize.solver.backend import CPU, Backend, BackendMaker
from polarize.solver.cpu.backend import CpuBackend
from polarize.solver.discounts import schedule_for
from polarize.solver.fast.backend import FastBackend
from polarize.solver.game import Game
from polarize.solver.rows import twins

GIB = 2**30
COMPILED_FUNCTIONS = 50  # in a first solve
FIRST_MEASURE = 20  # iterations, as are the next four
USUAL_ITERATIONS = 60  # the guess for the progress bar, until there is a measure
WATCHED_EVERY = 10
# Another solve's regrets count for so many iterations, which spares them the early discounts. Near
# an equilibrium small steps are best, so they also start this many times as large.
INHERITED, INHERITED_WEIGHT = 10, 1.5
HELD_AT_THE_START = 5  # of a warm start, while the streets that it lacks catch up


class Goal(NamedTuple):
    """When a solve is done, and what it may take."""

    accuracy: float  # the exploitability to reach, as a share of the pot
    iterations: int = defaults.ITERATIONS
    memory: float = math.inf  # in bytes
    device: str = CPU
    fast: bool = False  # whether a flop is solved against a stand-in for its later streets

    def is_fast_on(self, board: Cards) -> bool:
        return self.fast and len(board) == 3


class Measure(NamedTuple):
    """What best responses find against a strategy, in chips won since the start of the tree."""

    hand_best: tuple[Floats, ...]  # each combo's EV, by a best response that keeps its locks
    best: tuple[float, ...]
    exploitability: float  # as a share of the pot


class Solve:
    """One game on its way to an equilibrium.

    Making one refuses a game that needs too much memory, but takes none. After a stop, `run` goes
    on from where it was. `start` has regrets to begin from, as `warm_start` makes them from
    another solution.
    """

    def __init__(
        self,
        game: Game,
        goal: Goal,
        start: Mapping[Node, Floats] | None = None,
        backend: BackendMaker | None = None,
    ) -> None:
        self.game, self.goal, self.iterations = game, goal, 0
        self.is_fast = goal.is_fast_on(game.spot.board) and not game.frozen
        backend = backend or (FastBackend if self.is_fast else _backend_for(game, goal.device))
        self._backend, self._is_allocated = backend(game, goal.accuracy), False
        self.memory = self._backend.estimate()
        _refuse_too_large(game, self.memory, goal)
        self._schedule = schedule_for(game, goal.accuracy, self.is_fast)
        self._held, self._inherited = start, 0
        self._due, self._expected = FIRST_MEASURE, float(USUAL_ITERATIONS)
        self._last: tuple[int, float] | None = None  # the iterations and exploitability measured
        self._found: Measure | None = None  # what the last run ended on
        self._suspects = [*game.spot.players]  # by how likely each is to be the most exploitable

    @property
    def backend(self) -> Backend:
        self._allocate()
        return self._backend

    def inherit(self, earlier: "Solve | None") -> None:
        """Start from another solve's regrets, rivers and all, if they fit.

        They do for the same hands and deals, at the decisions that both trees have and neither
        locks. With rake, such a start can keep a play that no longer pays, and with it an EV that
        the game itself does not give.
        """
        if earlier is None or not self.game.is_zero_sum:
            return
        own, other = self.game, earlier.game
        if (
            (own.spot.board, self.is_fast) == (other.spot.board, earlier.is_fast)
            and self.goal.device == earlier.goal.device
            and np.array_equal(own.weights > 0, other.weights > 0)
            and np.array_equal(own.renamings, other.renamings)
        ):
            self.backend.inherit(earlier.backend, twins(own.spot, other.spot))
            self._inherited = INHERITED

    @property
    def has_inherited(self) -> bool:
        return bool(self._inherited)

    def run(self, task: str = "Solving") -> Measure:
        """Step until the goal is met, or its iterations are used up."""
        with compiling.expecting(COMPILED_FUNCTIONS):
            self._allocate()
            self.step()
        first, started, watcher = self.iterations, time.monotonic(), job.current().on_measure
        while True:
            if watcher and self.iterations % WATCHED_EVERY == 0:  # which changes no result
                watcher(self.iterations, self.measure().exploitability)
            is_due = self.iterations >= min(self._due, self.goal.iterations)
            if is_due and (found := self._measure_if_near()):
                is_accurate = found.exploitability <= self.goal.accuracy
                if is_accurate or self.iterations >= self.goal.iterations:
                    self._found = found
                    return found
                self._plan_the_next_measure(found.exploitability)
            self._report(task, (time.monotonic() - started) / max(self.iterations - first, 1))
            self.step()

    def refine(self, accuracy: float, task: str) -> Measure:
        """Go on to a finer accuracy than the goal had."""
        self.goal = self.goal._replace(accuracy=accuracy)
        if (found := self._found) is not None:
            if found.exploitability <= accuracy or self.iterations >= self.goal.iterations:
                return found
            self._plan_the_next_measure(found.exploitability)
        return self.run(task)

    def step(self) -> None:
        t = self.iterations
        if self._held and t <= HELD_AT_THE_START:
            self.backend.take(self._held)
        discounts = self._schedule(t, t + self._inherited)
        if self._inherited and not t:
            discounts = discounts._replace(regret_kept=INHERITED_WEIGHT)
        self.backend.step(discounts)
        self.iterations += 1

    def measure(self) -> Measure:
        """Play each player's best response to the average strategies, through the whole game.

        The exploitability is the mean of two players' gains, and the largest of three's.
        """
        return self._summed_up([*map(self._best_response, self.game.spot.players)])

    def ev(self, player: int) -> float:
        """Return what the average strategies win for a player, as a Measure counts it."""
        played = self._mean(player, self.backend.measure(player, best_response=False))
        return self.game.spot.even_share + played

    def _best_response(self, player: int) -> tuple[Floats, float]:
        """Return its values, and its gain in pots. In a zero-sum game only their sum holds."""
        spot, sums = self.game.spot, self.backend.measure(player, best_response=True)
        played = 0.0 if self.game.is_zero_sum else self.ev(player) - spot.even_share
        pot = spot.pot_worth(spot.tree.streets[0][0], player) / spot.exchange.per_chip[player]
        return sums, float((self._mean(player, sums) - played) / pot)

    def _measure_if_near(self) -> Measure | None:
        """Of three players, one who gains too much is enough to go on, and is quicker to find."""
        responses, may_go_on = (
            {},
            len(self._suspects) > 2 and self.iterations < self.goal.iterations,
        )
        for player in self._suspects:
            responses[player] = _, gain = self._best_response(player)
            if may_go_on and gain > self.goal.accuracy:
                self._suspects.sort(key=lambda other: other != player)
                self._plan_the_next_measure(gain)
                return None
        return self._summed_up([responses[player] for player in self.game.spot.players])

    def _summed_up(self, responses: Sequence[tuple[Floats, float]]) -> Measure:
        (sums, gains), spot = zip(*responses, strict=True), self.game.spot
        best = tuple(spot.even_share + self._mean(p, sums[p]) for p in spot.players)
        by_hand = tuple(spot.even_share + ratio(sums[p], self.game.met[p]) for p in spot.players)
        gap = sum(gains) / 2 if len(gains) == 2 else max(gains)
        return Measure(by_hand, best, gap if gap > ROUNDING else 0.0)

    def _allocate(self) -> None:
        if not self._is_allocated:
            self._backend.allocate()
            self._is_allocated = True

    def _mean(self, player: int, sums: Floats) -> float:
        weight = self.game.weights[player, self.game.spot.combos[player]]
        return float(weight @ sums / (weight @ self.game.met[player]))

    def _plan_the_next_measure(self, exploitability: float) -> None:
        """Measuring costs most of an iteration, so it is done when the goal should be near."""
        t = self.iterations
        needed = _iterations_needed(self._last, (t, exploitability), self.goal.accuracy)
        self._expected = min(needed, self.goal.iterations)
        self._due = math.ceil(min(max(self._expected, 1.03 * t + 1), 2 * t, t + 250))
        self._last = t, exploitability

    def _report(self, task: str, seconds_each: float) -> None:
        whole = max(self._expected, self._due)
        if self._last:
            left = job.duration(seconds_each * (whole - self.iterations))
            whose = "the stand-in's " if self.is_fast else ""
            task = f"{task}, {whose}exploitability {self._last[1]:.2%}, {left} left"
        job.report(task, min(self.iterations / whole, 1))


def _backend_for(game: Game, device: str) -> BackendMaker:
    """A frozen game has one deal, and so nothing for a card's many cores to share."""
    if device == CPU or game.frozen:
        return CpuBackend
    if len(game.spot.ranges) > 2:
        raise InputError(
            "A graphics card solves for two players only. Leave out the `device`.",
            arguments=["device"],
        )
    from polarize.solver.gpu.backend import GpuBackend

    return partial(GpuBackend, device=device.partition(":")[2])


def _refuse_too_large(game: Game, needed: int, goal: Goal) -> None:
    if needed > goal.memory:
        enough = math.ceil(100 * needed / GIB) / 100
        is_whole = len(game.spot.board) == 3 and len(game.spot.ranges) > 2 and not goal.fast
        fewer = "solve it `fast`" if is_whole else "use fewer sizes or raises"
        raise InputError(
            f"This solve of {game.spot.tree.decisions:,} decisions needs {in_gib(needed)} of "
            f"memory, and the limit is {in_gib(goal.memory)}. Raise `memory` to {enough:g}, or "
            f"{fewer}.",
            arguments=["memory", "fast"],
        )


def in_gib(count: float) -> str:
    return f"{count / GIB:.3g} GiB" if count > GIB / 10 else f"{count / 2**20:.3g} MiB"


def _iterations_needed(
    before: tuple[int, float] | None, now: tuple[int, float], goal: float
) -> float:
    """Exploitability falls about as a power of the iterations, which two measures give."""
    power = 2.0 if before is None else math.log(before[1] / now[1]) / math.log(now[0] / before[0])
    return now[0] * (now[1] / goal) ** (1 / min(max(power, 1.5), 2.5))
