"""Price simpler ways to play one decision, each by solving again with the other player free."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from polarize.betting.line import Line
from polarize.betting.loose_locks import LooseLock
from polarize.betting.spot import Spot
from polarize.betting.tree import Node
from polarize.core.arrays import Floats, ratio
from polarize.core.cards import CLASS_OF, COMBOS
from polarize.lessons.forecast import Forecast
from polarize.lessons.rules import Rule, RuleSearch
from polarize.ranges.filters import Recipe
from polarize.ranges.range import Range
from polarize.solver.driver import Goal, Measure, Solve
from polarize.solver.game import Game
from polarize.solver.margins import GHOST
from polarize.solver.restart import forced, start_of
from polarize.solver.solved import RIVER_ACCURACY, SolvedNode, SolvedSpot

FINER = 0.5  # times the accuracy asked for, since a cost is the difference of two solves
ROUGHER = 2  # times that, for a rule that is only being tried
RULES_TRIED = {3: 3, 4: 5, 5: 8}  # by the cards on the board, as later streets solve quicker
# With fast solves there is time for more, and then for small changes to the best of them.
NEW_RULES_FAST, CHANGES_FAST = 12, 10
CHEAP_ENOUGH = 0.2  # of the error


class WrittenLock(NamedTuple):
    """A lock as `solve` takes it."""

    kind: str
    line: Line
    hands: str


class Option(NamedTuple):
    """One simpler way to play."""

    name: str
    ev: float  # in the spot's unit
    exploitability: float  # of its solve, as a share of the pot at the start of the street
    locks: tuple[WrittenLock, ...]
    rule: Rule | None = None  # if it is pure


class Pricing:
    """The solves of a spot's first open decision. Each starts from an earlier one's regrets."""

    def __init__(self, spot: Spot, goal: Goal, earlier: Solve | None = None) -> None:
        """`earlier` is a solve on the same board, from one of whose nodes the spot was taken."""
        accuracy = FINER * goal.accuracy
        if len(spot.board) == 5:
            accuracy = min(accuracy, RIVER_ACCURACY[len(spot.ranges)])
        self._spot, self._asked, self._goal = spot, goal, goal._replace(accuracy=accuracy)
        self._node = start_of(spot.tree)
        self._actions = spot.tree.children(self._node)
        self._is_zero_sum = Game(spot).is_zero_sum
        self._losing, winning = spot.losing_and_winning(self._node, self._node.player)
        self._pot = winning - self._losing
        if earlier and self._is_zero_sum:  # whose regrets fit only the very same hands
            pairs = zip(spot.ranges, earlier.game.weights, strict=True)
            ranges = tuple(
                replace(held, weights=np.maximum(held.weights, GHOST * whole))
                for held, whole in pairs
            )
            self._spot = replace(spot, ranges=ranges)
        self._last = earlier
        self._last = solve = self._solve(self._spot)
        found = solve.run("Solving the decision")
        self.here: SolvedNode = SolvedSpot.of(solve, found).at(self._node.line, ())
        self.solution = Option("solution", self._ev(solve, found), found.exploitability, ())
        self._combos = np.flatnonzero(self.here.probability[self._node.player])
        self._seen = [
            (action, frequency, (ev - self._losing) / self._pot)
            for action, (frequency, ev) in enumerate(
                zip(self.here.frequencies, self.here.action_evs, strict=True)
            )
        ]

    @cached_property
    def always(self) -> list[Option]:
        """Each action with every hand. Against a bet, nobody would play so."""
        if self._node.passive_actions == 2:
            return []
        options = []
        for place, action in enumerate(self._actions):
            name = f"always {self._spot.tree.action_name(action)}"
            solve = self._solve(self._always(action))
            found = solve.run(f"Pricing {name}")
            self._note(solve, {place: np.ones(COMBOS)})
            lock = WrittenLock("always", action.line, "random")
            figures = self._ev(solve, found), found.exploitability
            options.append(Option(name, *figures, (lock,), Rule((), place)))
        return options

    def _always(self, action: Node) -> Spot:
        """Any other game may have several solutions, so it is solved just as its flags have it."""
        if self._is_zero_sum:
            return replace(self._spot, tree=forced(self._spot.tree, action))
        lock = LooseLock("always", action.line, Recipe(Range([1] * COMBOS)))
        return replace(self._spot, loose_locks=(*self._spot.loose_locks, lock))

    def one_size(self) -> Iterator[Option]:
        wagers, nobody = self._actions[self._node.passive_actions :], Recipe(Range([0] * COMBOS))
        for kept in wagers if len(wagers) > 1 else ():
            name = f"only {self._spot.tree.action_name(kept).partition(' ')[2]}"
            dropped = [other.line for other in wagers if other is not kept]
            loose = (*self._spot.loose_locks, *(LooseLock("only", at, nobody) for at in dropped))
            solve = self._solve(replace(self._spot, loose_locks=loose))
            found = solve.run(f"Pricing {name}")
            locks = tuple(WrittenLock("only", line, "none") for line in dropped)
            yield Option(name, self._ev(solve, found), found.exploitability, locks)

    def rule(self, most_lines: int, search_fast: bool = False) -> Option:
        """Return the best rule that was tried, or the best `always` if that is as good.

        Whichever way rules are tried, the best one's price comes from a solve like the others.
        """
        plain, found = self._best_always, None
        if search_fast and not self._is_good_enough(plain):
            scout = Pricing(self._spot, self._asked._replace(fast=True))
            if rule := scout._best_rule(most_lines):
                del scout  # and its memory
                found = self._priced(rule, self._solve(self._ruled(rule)))
        elif (rule := self._best_rule(most_lines)) and self._last:
            found = self._priced(rule, self._last)
        if plain and (found is None or found.ev - plain.ev <= self._too_little):
            return plain._replace(name="rule")
        assert found is not None  # since against a bet, the search always has a rule to try
        return found

    @property
    def _best_always(self) -> Option | None:
        return max(self.always, key=lambda option: option.ev, default=None)

    @property
    def _too_little(self) -> float:
        """An EV that is not worth more lines."""
        return CHEAP_ENOUGH * self._goal.accuracy * self._pot

    def _is_good_enough(self, option: Option | None) -> bool:
        return option is not None and option.ev >= self.solution.ev - 2 * self._too_little

    def _best_rule(self, most_lines: int) -> Rule | None:
        """Try rules, each the best by what those before it showed. The best one's solve is kept."""
        alike = self.here.whole.renamings
        search = RuleSearch(self._spot.board, self._combos, len(self._actions), most_lines, alike)
        forecast = Forecast(self.here, self._combos, search.group)
        tried = [option.rule for option in self.always if option.rule]
        is_fast = self._goal.is_fast_on(self._spot.board) and len(self._spot.ranges) == 2
        best = None
        new = NEW_RULES_FAST if is_fast else RULES_TRIED[len(self._spot.board)]
        for count in range(new + CHANGES_FAST if is_fast else new):
            if self._is_good_enough(self._best_always) or self._is_good_enough(best):
                break
            while self._seen:
                action, frequency, ev = self._seen.pop()
                forecast.learn(action, frequency[self._combos], ev[self._combos])
            near = best.rule if best and count >= new else None
            if not (rule := search.cheapest(forecast.costs, tried, near)):
                break
            tried.append(rule)
            solve = self._solve(self._ruled(rule))
            found = solve.refine(ROUGHER * self._goal.accuracy, f"Pricing rule {count + 1}")
            chosen = rule.actions(self._spot.board)
            self._note(solve, {k: 1.0 * (chosen == k) for k in range(len(self._actions))})
            option = Option("rule", self._ev(solve, found), found.exploitability, (), rule)
            if best is None or option.ev > best.ev:
                best, self._last = option, solve
            del solve  # and its memory
        return best.rule if best else None

    def _priced(self, rule: Rule, solve: Solve) -> Option:
        found = solve.refine(self._goal.accuracy, "Pricing the best rule")
        locks = tuple(WrittenLock("lock", at, str(held)) for at, held in self._locks(rule))
        return Option("rule", self._ev(solve, found), found.exploitability, locks, rule)

    def _ruled(self, rule: Rule) -> Spot:
        locks = {line: Recipe(held) for line, held in self._locks(rule)}
        return replace(self._spot, locks={**self._spot.locks, **locks})

    def _locks(self, rule: Rule) -> Iterator[tuple[Line, Range]]:
        """A class that acts as one is named whole, blocked combos too, to keep its text short."""
        chosen, held = rule.actions(self._spot.board), self._spot.weights[self._node.player] > 0
        for place, action in [*enumerate(self._actions)][1:]:
            takes = held & (chosen == place)
            counts = np.bincount(CLASS_OF, takes)
            is_whole = (counts > 0) & (counts == np.bincount(CLASS_OF, held))
            yield action.line, Range(takes | is_whole[CLASS_OF])

    def _solve(self, spot: Spot) -> Solve:
        solve = Solve(Game(spot), self._goal)
        solve.inherit(self._last)
        return solve

    def _ev(self, solve: Solve, found: Measure) -> float:
        """Midway between two players' best responses is far nearer the truth than either."""
        player, pot = self._node.player, self._spot.tree.betting.pot
        if self._is_zero_sum:
            won = (found.best[player] + pot - found.best[1 - player]) / 2
        else:
            won = solve.ev(player)
        return float(self._spot.ev_at(self._node, player, won))

    def _note(self, solve: Solve, frequencies: dict[int, Floats]) -> None:
        """Keep each hand's EV after some actions, for the forecast."""
        game, player = solve.game, self._node.player
        arriving = [game.weights[one, game.spot.combos[one]][None] for one in game.rivals(player)]
        (values,) = solve.backend.values(0, range(1), player, arriving, best_response=False)
        for place, frequency in frequencies.items():
            after: Node = game.spot.tree.find(self._actions[place].line)
            ev = np.zeros(COMBOS)
            won = ratio(values[after.place], game.met[player], 0.0) + game.spot.even_share
            ev[game.spot.combos[player]] = game.spot.ev_at(self._node, player, won)
            self._seen.append((place, frequency, (ev - self._losing) / self._pot))
