"""A toy game, as the linear program and the best response both read it.

Two hands are dealt independently, in proportion to their weights. Between two streets a player's
hand may change in private.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from polarize.betting.tree import Tree
from polarize.core.arrays import Floats, Ints

# For each street, [nodes, hands]: how often each hand takes the action that leads to each node.
# Rows are as wide as the wider range.
Strategy = tuple[Floats, ...]


class Holdings(NamedTuple):
    """One player's hands in a toy game."""

    names: tuple[str, ...]
    weight: Floats  # the largest is 1
    strength: Ints  # the higher wins
    unit: float  # the weight, as it was given, that counts as 1


@dataclass(frozen=True)
class RankedGame:
    """A toy game: hands that are only ranks, and a betting tree."""

    players: tuple[Holdings, Holdings]
    tree: Tree
    moves: tuple[Floats | None, Floats | None] = (None, None)  # P(new hand | old) by row

    @cached_property
    def shares(self) -> Floats:
        """OOP's share of a showdown, for each pair of hands."""
        oop, ip = self.players
        return 0.5 + 0.5 * np.sign(oop.strength[:, None] - ip.strength)

    @property
    def deals(self) -> float:
        """The total weight of all pairs of hands."""
        return float(self.players[0].weight.sum() * self.players[1].weight.sum())

    @property
    def width(self) -> int:
        return max(len(hands.weight) for hands in self.players)

    def swapped(self) -> "RankedGame":
        """Return the game with each range in the other seat."""
        return replace(self, players=self.players[::-1], moves=self.moves[::-1])
