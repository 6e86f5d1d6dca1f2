"""The toy games of "The Origins of EV" by Sigma, solved exactly."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import betainc

from polarize.betting.line import Line
from polarize.betting.rules import SEATS, BetOptions, Betting
from polarize.betting.size import Size
from polarize.betting.tree import NodeKind, build_tree
from polarize.core import job
from polarize.core.arrays import Floats
from polarize.core.errors import warn
from polarize.core.result import Columns, Result, table_of
from polarize.theory.best_response import Assessment, assess
from polarize.theory.ev_parts import decomposition
from polarize.theory.linear_program import solve_exactly
from polarize.theory.matrix_game import Holdings, RankedGame, Strategy

EXACT = 1e-7  # the exploitability that counts as none


class SolvedToy(NamedTuple):
    """One toy game's equilibrium, and what a best response finds against it."""

    game: RankedGame
    strategy: Strategy
    assessment: Assessment


@dataclass(frozen=True, repr=False, eq=False)
class ToyGame(Result):
    """A solved toy game, with its parts of EV and its strategy."""

    name: str
    still: SolvedToy  # the game itself, or for beta the one at a = 0
    swapped: Assessment
    by_a: Mapping[float, SolvedToy]  # empty unless beta
    binned: bool = False  # hands are bins of [0, 1], named by their midpoints

    table_names = ("decomposition", "strategy")

    @property
    def setting(self) -> str:
        return self.name

    def _summarize(self) -> Columns:
        checked = [self.swapped, *(s.assessment for s in (self.still, *self.by_a.values()))]
        return {"unit": "pot", "exploitability": max(each.exploitability for each in checked)}

    @cached_property
    def decomposition(self) -> pd.DataFrame:
        game = self.still.game
        equity = game.players[0].weight @ game.shares @ game.players[1].weight / game.deals
        figures = float(equity), self.still.assessment.value, self.swapped.value
        by_a: list[Columns] = [
            {**decomposition(*figures, s.assessment.value), "a": a} for a, s in self.by_a.items()
        ]
        return table_of(by_a or [decomposition(*figures)])

    @cached_property
    def strategy(self) -> pd.DataFrame:
        games = [({"a": a}, solved) for a, solved in self.by_a.items()] or [({}, self.still)]
        return table_of(
            {**rows, **extra}
            for extra, (game, strategy, _) in games
            for rows in _strategy_rows(game, strategy)
        )


def toy_betting(bets: tuple[Size, ...], half_street: bool, streets: int = 1) -> Betting:
    """Return a toy game's rules. In a half street OOP must check."""
    return Betting(((BetOptions(() if half_street else bets), BetOptions(bets)),) * streets)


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
    game = _game(
        list(uniform), uniform, uniform, toy_betting((Size(1),), half_street=True, streets=2)
    )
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
) -> RankedGame:
    def seated(weights: Mapping[str, float]) -> Holdings:
        places = np.array([place for place, hand in enumerate(order) if weights.get(hand, 0) > 0])
        weight = np.array([weights[order[place]] for place in places], float)
        names = tuple(order[place] for place in places)
        return Holdings(names, weight / weight.max(), len(order) - places, weight.max())

    return RankedGame((seated(oop), seated(ip)), build_tree(betting))


def _strategy_rows(game: RankedGame, strategy: Strategy) -> Iterator[Columns]:
    """Yield a block of rows for each decision, without the hands that never come to it."""
    weights = {game.tree.streets[0][0]: [hands.weight for hands in game.players]}
    for node in (node for nodes in game.tree.streets for node in nodes if node.children):
        here, children = weights[node], game.tree.children(node)
        if node.kind is NodeKind.CHANCE:
            moved = zip(here, game.moves, strict=True)
            weights[children[0]] = [w if move is None else w @ move for w, move in moved]
            continue
        reach, held = here[node.player], game.players[node.player]
        frequency = strategy[node.street][node.children, : len(reach)]
        for child, taken in zip(children, frequency, strict=True):
            weights[child] = [w * taken if p == node.player else w for p, w in enumerate(here)]
        hands = np.flatnonzero(reach > 1e-12 * held.weight)
        yield {
            "player": SEATS[node.player],
            "node": str(node.line),
            "hand": np.array(held.names, object)[hands].repeat(len(children)),
            "action": np.tile(
                np.array([c.line[-1].move.value for c in children], object), len(hands)
            ),
            "line": np.tile(np.array([str(c.line) for c in children], object), len(hands)),
            "size": np.tile([child.share for child in children], len(hands)),
            "frequency": frequency[:, hands].T.ravel(),
            "reach": held.unit * reach[hands].repeat(len(children)),
        }


def _solve(game: RankedGame, thresholds: bool = True) -> SolvedToy:
    strategy = solve_exactly(game, thresholds)
    assessment = assess(game, strategy)
    if assessment.exploitability > EXACT:
        if thresholds:
            return _solve(game, thresholds=False)
        warn(f"Rounding left an exploitability of {assessment.exploitability:.1e} of the pot.")
    return SolvedToy(game, strategy, assessment)


def frequencies(rows: pd.DataFrame) -> pd.DataFrame:
    """Turn one node's rows of `strategy` into a row for each hand and a column for each action."""
    actions = rows[rows.hand == rows.hand.iloc[0]]
    last = (Line.parse(line)[-1] for line in actions.line)
    names = [str(action) if action.label else action.move.value for action in last]
    shares = rows.frequency.to_numpy().reshape(-1, len(names))
    return pd.DataFrame(shares, index=rows.hand.unique(), columns=names)
