"""The game that is solved. It knows nothing of how a back end lays it out in memory."""

import math
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np

from polarize.betting.payoffs import Chips, Payoff
from polarize.betting.rules import IP, OOP
from polarize.betting.spot import Spot
from polarize.betting.state import ROUNDING
from polarize.betting.tree import Node, NodeKind
from polarize.core.arrays import Floats, Ints
from polarize.core.cards import weight_met
from polarize.solver.deals import Deal, deals_of, renamings_of


@dataclass(frozen=True, eq=False)
class Game:
    """A spot's tree, ranges and locks, with the cards to deal and what each ending pays."""

    spot: Spot
    frozen: bool = False  # whether the cards to come stay hidden until the showdown
    symmetry: bool = True  # whether one card may stand for those that suits make alike

    @cached_property
    def weights(self) -> Floats:
        """[2, 1326] with each range's largest weight at 1."""
        return self.spot.weights / self.spot.weights.max(axis=1, keepdims=True)

    @cached_property
    def met(self) -> list[Floats]:
        """For each of a player's combos, the weight of the other range that fits beside it."""
        return [weight_met(self.weights[1 - p])[held] for p, held in enumerate(self.spot.combos)]

    @cached_property
    def renamings(self) -> Ints:
        return renamings_of(self.spot) if self.symmetry and not self.frozen else np.zeros(1, int)

    @cached_property
    def deals(self) -> list[list[Deal]]:
        """The boards of each street."""
        if self.frozen:
            return [
                [Deal(self.spot.board, 1, self.renamings, range(1))] for _ in self.spot.tree.streets
            ]
        return deals_of(self.spot.board, self.renamings)

    @property
    def has_only_rivers(self) -> bool:
        streets = self.spot.tree.streets
        return len(streets) == 1 or streets[0][0].kind is NodeKind.CHANCE

    @property
    def kept_streets(self) -> int:
        """How many a solution keeps. Rivers are too many, unless the tree is only for them."""
        streets = len(self.spot.tree.streets)
        return streets if self.has_only_rivers else streets - 1

    @property
    def payoff(self) -> Payoff:
        return Chips(self.spot.tree.betting.rake)

    @cached_property
    def is_zero_sum(self) -> bool:
        """Whether the two players always share the whole pot, as they do without rake."""
        pot = self.spot.tree.betting.pot
        return all(math.isclose(sum(one), pot) for both in self._worths.values() for one in both)

    def pays(self, end: Node, player: int) -> tuple[float, float]:
        """Return (edge, flat): an ending pays edge × (wins − losses) + flat × deals.

        The starting pot counts as half each player's, so without rake the two add up to nothing.
        """
        oop_wins, ip_wins = self._worths[end]
        winning, losing = (
            (oop_wins[OOP], ip_wins[OOP]) if player == OOP else (ip_wins[IP], oop_wins[IP])
        )
        flat = (winning + losing - end.state.stakes.dead) / 2
        return (winning - losing) / 2, flat if abs(flat) > ROUNDING * abs(winning) else 0.0

    @cached_property
    def _worths(self) -> dict[Node, tuple[tuple[float, ...], tuple[float, ...]]]:
        """At each ending, both players' worths if OOP has the better hand, and if IP has."""
        worth, nodes = self.payoff.worth, chain.from_iterable(self.spot.tree.streets)
        return {
            node: (worth(node.state, (1, 0)), worth(node.state, (0, 1)))
            for node in nodes
            if node.kind in (NodeKind.FOLD, NodeKind.SHOWDOWN)
        }
