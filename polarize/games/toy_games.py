"""The toy games of "The Origins of EV" by Sigma, solved exactly."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import betainc

from polarize import checks, files, progress, toml_files
from polarize.arrays import Floats, Ints
from polarize.errors import InputError, located, printable, quote, unknown, warn
from polarize.games.best_response import Assessment, assess
from polarize.games.bets import BetLike, parse_bets
from polarize.games.game import Game, Hands, Outcome, Strategy
from polarize.games.linear_program import solve_exactly
from polarize.games.parts import decomposition, oop_equity, strategy_rows
from polarize.games.tree import SEATS, Betting, build_tree
from polarize.result import Columns, Result, stack

MOST_BINS = 400
MOST_SIZES = 8
EXACT = 1e-7  # the exploitability that counts as none

Bets = BetLike | Iterable[BetLike]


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
        return stack(by_a or [decomposition(*figures)])

    @cached_property
    def strategy(self) -> pd.DataFrame:
        streets = self.still.game.tree.streets
        places = [
            (street, place) for street, nodes in enumerate(streets) for place in range(len(nodes))
        ]
        games = [({"a": a}, solved) for a, solved in self.by_a.items()] or [({}, self.still)]
        return stack(
            {**rows, **extra}
            for extra, (game, strategy, _) in games
            for rows in strategy_rows(game, strategy, places)
        )


def akq(nuts: float | str = 0.5, *, street: str = "full", bet: Bets = 1) -> ToyGame:
    """OOP holds K. IP holds A with probability `nuts`, and otherwise Q."""
    share = checks.number("The share of nuts", nuts, 0, 1)
    return _one_street("AKQ", "AKQ", {"K": 1}, {"A": share, "Q": 1 - share}, street, bet)


def akqj(*, street: str = "full", bet: Bets = 1) -> ToyGame:
    """OOP holds K or J, and IP holds A or Q."""
    return _one_street("AKQJ", "AKQJ", {"K": 1, "J": 1}, {"A": 1, "Q": 1}, street, bet)


def zero_one(bins: int = 120, *, street: str = "full", bet: Bets = 1) -> ToyGame:
    """Both players hold a uniform number from [0, 1], cut into bins. The higher wins."""
    order = _bin_names(bins)
    uniform = dict.fromkeys(order, 1.0)
    solved = _one_street(f"[0, 1] in {bins} bins", order, uniform, uniform, street, bet)
    return replace(solved, binned=True)


def custom(
    source: files.FilePath | Mapping[str, object], *, street: str = "full", bet: Bets = 1
) -> ToyGame:
    """Solve a TOML file or a mapping with `order` (best first) and the weights `oop` and `ip`."""
    name = "Custom game" if isinstance(source, Mapping) else printable(str(source))
    table = source if isinstance(source, Mapping) else toml_files.read_toml(files.locate(source))
    with located(name):
        written = toml_files.known_keys(table, ("order", *SEATS), "a custom game")
        order = _custom_order(written.get("order"))
        oop, ip = (_custom_weights(seat, written.get(seat), order) for seat in SEATS)
    return _one_street(name, order, oop, ip, street, bet)


def beta(a: float | str | Iterable[float | str] = 0.1, bins: int = 50) -> ToyGame:
    """Two half streets of [0, 1], between which IP's hand h moves with variance a·h(1 − h)."""
    values = []
    for given in a if isinstance(a, Iterable) and not isinstance(a, str) else [a]:
        values.append(checks.number("a", given, -checks.LARGEST))
        if not 0 <= values[-1] < 1:
            raise InputError(f"a must be at least 0 and below 1, not {quote(given)}.")
    if not values:
        raise InputError("There is no value of a. Give at least one, such as 0.1.")
    order = _bin_names(bins)
    uniform = dict.fromkeys(order, 1.0)
    game = _game(order, uniform, uniform, Betting(streets=2, half_street=True))
    solved = {0.0: _solve(game, thresholds=0 in values)}
    for done, value in enumerate(values):
        progress.report("Solving for each a", (done + 1) / (len(values) + 1))
        if value not in solved:
            solved[value] = _solve(replace(game, moves=(None, beta_moves(value, bins))))
    still, by_a = solved[0.0], {value: solved[value] for value in values}
    return ToyGame(f"beta-[0, 1] in {bins} bins", still, still.assessment, by_a, binned=True)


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


def _one_street(
    name: str,
    order: Sequence[str],
    oop: Mapping[str, float],
    ip: Mapping[str, float],
    street: str,
    bet: Bets,
) -> ToyGame:
    half = checks.choice("a kind of street", street, ("half", "full")) == "half"
    bets = parse_bets(bet, real=False)
    if len(bets) > MOST_SIZES:
        raise InputError(f"A toy game takes up to {MOST_SIZES} bet sizes, not {len(bets)}.")
    game = _game(order, oop, ip, Betting(bets, half_street=half))
    still = _solve(game)
    swapped = still if oop == ip else _solve(game.swapped(), thresholds=False)
    return ToyGame(name, still, swapped.assessment, {})


def _game(
    order: Sequence[str], oop: Mapping[str, float], ip: Mapping[str, float], betting: Betting
) -> Game:
    def seated(weights: Mapping[str, float]) -> tuple[Hands, Ints]:
        places = np.array([place for place, hand in enumerate(order) if weights.get(hand, 0) > 0])
        names = tuple(order[place] for place in places)
        return Hands(names, np.array([weights[name] for name in names], float)), len(order) - places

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


def _bin_names(bins: int) -> list[str]:
    """Name each bin by its midpoint, best first."""
    bins = checks.whole("The number of bins", bins, 1, MOST_BINS)
    return [f"{(low + 0.5) / bins:.4f}" for low in reversed(range(bins))]


def _custom_order(order: object) -> list[str]:
    if not isinstance(order, list | tuple) or not 1 <= len(order) <= MOST_BINS:
        raise InputError(
            f'"order" must list 1 to {MOST_BINS} hands, best first, as in order = ["A", "K", "Q"].'
        )
    names = [str(hand) for hand in order]
    for name in names:
        if names.count(name) > 1:
            raise InputError(f'{quote(name)} appears twice in "order". Keep one.')
    return names


def _custom_weights(seat: str, table: object, order: list[str]) -> dict[str, float]:
    if not isinstance(table, Mapping):
        raise InputError(f"{quote(seat)} must give weights, as in {seat} = {{ A = 1, Q = 2 }}.")
    weights = {}
    for hand, weight in table.items():
        if str(hand) not in order:
            raise unknown(hand, 'in "order"', order)
        weights[str(hand)] = checks.number(f"The weight of {quote(hand)} for {seat}", weight)
    if not any(weights.values()):
        raise InputError(f"The weights of {quote(seat)} are all zero. Give a hand some weight.")
    return weights
