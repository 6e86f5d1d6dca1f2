"""One description of a betting game, which both solvers and the best response read.

Two hands are dealt together in proportion to the product of their weights, unless they share a
card. Between two streets a public outcome may come, and a player's hand may change in private.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from polarize.betting.tree import Tree
from polarize.core.arrays import Flags, Floats, Ints

NO_CARD = -1

# For each street, [outcomes, nodes, hands]: how often each hand takes the action that leads to
# each node. The first street has one outcome. Rows are as wide as the wider range.
Strategy = tuple[Floats, ...]


class Holdings(NamedTuple):
    names: tuple[str, ...]
    weight: Floats
    cards: Ints | None = None  # [n, 2]; toy hands have none, and block nothing


class Outcome(NamedTuple):
    """How hands compare at showdown, after one result of the chance step or without one."""

    strength: tuple[Ints, Ints] | None = None  # of each player's hands; the higher wins
    equity: Floats | None = None  # or else OOP's share, for each pair of hands
    card: int = NO_CARD  # hands that hold it cannot see this outcome
    chance: float = 1.0  # given any two hands that can

    def shares(self) -> Floats:
        if self.strength is None:
            assert self.equity is not None
            return self.equity
        oop, ip = self.strength
        return 0.5 + 0.5 * np.sign(oop[:, None] - ip)


@dataclass(frozen=True)
class Game:
    players: tuple[Holdings, Holdings]
    tree: Tree
    outcomes: tuple[Outcome, ...]
    moves: tuple[Floats | None, Floats | None] = (None, None)  # P(new hand | old) by row

    @cached_property
    def fits(self) -> Flags:
        oop, ip = self.players
        if oop.cards is None or ip.cards is None:
            return np.ones((len(oop.weight), len(ip.weight)), dtype=bool)
        first, second = (
            (1 << cards.astype(np.int64)).sum(axis=1) for cards in (oop.cards, ip.cards)
        )
        return (first[:, None] & second) == 0

    @cached_property
    def deals(self) -> float:
        """The total weight of all pairs of hands."""
        return float(self.players[0].weight @ self.fits @ self.players[1].weight)

    @property
    def width(self) -> int:
        return max(len(hands.weight) for hands in self.players)

    def survives(self, player: int, outcome: Outcome) -> Flags:
        _, weight, cards = self.players[player]
        if cards is None:
            return np.ones(len(weight), dtype=bool)
        return (cards[:, 0] != outcome.card) & (cards[:, 1] != outcome.card)

    def outcomes_on(self, street: int) -> tuple[Outcome, ...]:
        """The first of two streets has no showdown, so any ranking serves it."""
        if street + 1 == len(self.tree.streets):
            return self.outcomes
        oop, ip = (np.zeros(len(hands.weight), dtype=np.int64) for hands in self.players)
        return (Outcome((oop, ip)),)

    def swapped(self) -> "Game":
        """Return the game with each range in the other seat."""
        outcomes = tuple(
            outcome._replace(
                strength=None if outcome.strength is None else outcome.strength[::-1],
                equity=None if outcome.equity is None else 1 - outcome.equity.T,
            )
            for outcome in self.outcomes
        )
        return replace(self, players=self.players[::-1], outcomes=outcomes, moves=self.moves[::-1])
