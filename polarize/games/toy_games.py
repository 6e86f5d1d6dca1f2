"""The toy games of "The Origins of EV" by Sigma, solved exactly."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import betainc

from polarize.betting.tree import Betting, build_tree
from polarize.core import job
from polarize.core.arrays import Floats, Ints
from polarize.core.errors import warn
from polarize.core.result import Columns, Result, table_of
from polarize.games.best_response import Assessment, assess
from polarize.games.game import Game, Holdings, Outcome, Strategy
from polarize.games.linear_program import solve_exactly
from polarize.games.parts import decomposition, oop_equity, strategy_rows

EXACT = 1e-7  # the exploitability that counts as none


class Solved(NamedTuple):
    game: Game
    strategy: Strategy
    assessment: Assessment


@dataclass(frozen=True, repr=False, eq=False)
class ToyGame(Result):
    name: str
    still: Solved  # the game itself, or for beta the one at a = 0
    swapped: Assessment
    by_a: Mapping[float, Solved]  # empty unless beta
    binned: bool = False  # hands are bins of [0, 1], named by their midpoints

    table_names = ("decomposition", "strategy")

    def _summarize(self) -> Columns:
        checked = [self.swapped, *(s.assessment for s in (self.still, *self.by_a.values()))]
        return {"unit": "pot", "exploitability": max(each.exploitability for each in checked)}

    @cached_property
    def decomposition(self) -> pd.DataFrame:
        figures = oop_equity(self.still.game), self.still.assessment.value, self.swapped.value
        by_a: list[Columns] = [
            {**decomposition(*figures, s.assessment.value), "a": a} for a, s in self.by_a.items()
        ]
        return table_of(by_a or [decomposition(*figures)])

    @cached_property
    def strategy(self) -> pd.DataFrame:
        streets = self.still.game.tree.streets
        places = [
            (street, place) for street, nodes in enumerate(streets) for place in range(len(nodes))
        ]
        games = [({"a": a}, solved) for a, solved in self.by_a.items()] or [({}, self.still)]
        return table_of(
            {**rows, **extra}
            for extra, (game, strategy, _) in games
            for rows in strategy_rows(game, strategy, places)
        )


def one_street(
    name: str,
    order: Sequence[str],
    oop: Mapping[str, float],
    ip: Mapping[str, float],
    betting: Betting,
) -> ToyGame:
    game = _game(order, oop, ip, betting)
    still = _solve(game)
    swapped = still if oop == ip else _solve(game.swapped(), thresholds=False)
    return ToyGame(name, still, swapped.assessment, {})


def beta_game(values: Sequence[float], bins: int) -> ToyGame:
    uniform = uniform_bins(bins)
    game = _game(list(uniform), uniform, uniform, Betting(streets=2, half_street=True))
    solved = {0.0: _solve(game, thresholds=0 in values)}
    for done, value in enumerate(values):
        job.report("Solving for each a", (done + 1) / (len(values) + 1))
        if value not in solved:
            solved[value] = _solve(replace(game, moves=(None, beta_moves(value, bins))))
    still, by_a = solved[0.0], {value: solved[value] for value in values}
    return ToyGame(f"beta-[0, 1] in {bins} bins", still, still.assessment, by_a, binned=True)


def uniform_bins(bins: int) -> dict[str, float]:
    """Return [0, 1] as equal bins, best first, each named by its midpoint."""
    return {f"{(low + 0.5) / bins:.4f}": 1.0 for low in reversed(range(bins))}


def beta_moves(a: float, bins: int) -> Floats:
    """Return P(new bin | old bin), best bin first. The CDF copes with infinite densities."""
    if a < 1e-12:  # the move is far narrower than any bin
        return np.eye(bins)
    concentration = 1 / a - 1
    middle = (np.arange(bins)[:, None] + 0.5) / bins
    below = betainc(
        concentration * middle, concentration * (1 - middle), np.linspace(0, 1, bins + 1)
    )
    return np.diff(below)[::-1, ::-1]


def _game(
    order: Sequence[str], oop: Mapping[str, float], ip: Mapping[str, float], betting: Betting
) -> Game:
    def seated(weights: Mapping[str, float]) -> tuple[Holdings, Ints]:
        places = np.array([place for place, hand in enumerate(order) if weights.get(hand, 0) > 0])
        names = tuple(order[place] for place in places)
        return Holdings(names, np.array([weights[name] for name in names], float)), len(
            order
        ) - places

    (oop_hands, oop_strength), (ip_hands, ip_strength) = seated(oop), seated(ip)
    return Game((oop_hands, ip_hands), build_tree(betting), (Outcome((oop_strength, ip_strength)),))


def _solve(game: Game, thresholds: bool = True) -> Solved:
    strategy = solve_exactly(game, thresholds)
    assessment = assess(game, strategy)
    if assessment.exploitability > EXACT:
        if thresholds:
            return _solve(game, thresholds=False)
        warn(f"Rounding left an exploitability of {assessment.exploitability:.1e} of the pot.")
    return Solved(game, strategy, assessment)
