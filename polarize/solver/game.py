"""The game that is solved. It knows nothing of how a back end lays it out in memory."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import NamedTuple

import numpy as np

from polarize.betting.payoffs import Chips, Payoff
from polarize.betting.spot import Spot
from polarize.betting.state import ROUNDING
from polarize.betting.tree import Node, NodeKind
from polarize.core.arrays import Floats, Ints
from polarize.core.cards import weight_met
from polarize.solver.deals import Deal, deals_of, renamings_of


class HeadsUpPays(NamedTuple):
    """Heads-up, an ending pays edge × (wins − losses) + flat × deals + split × ties."""

    edge: float
    flat: float
    split: float  # what a split pot is worth beyond the mean of a win and a loss


@dataclass(frozen=True, eq=False)
class Game:
    """A spot's tree, ranges and locks, with the cards to deal and what each ending pays."""

    spot: Spot
    frozen: bool = False  # whether the cards to come stay hidden until the showdown
    symmetry: bool = True  # whether one card may stand for those that suits make alike
    played_for: Payoff | None = None  # in place of chips less the tree's rake

    @cached_property
    def weights(self) -> Floats:
        """[players, 1326] with each range's largest weight at 1."""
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

    def worth(self, end: Node, strengths: Sequence[float]) -> tuple[float, ...]:
        """Return what an ending is worth to each player, if their hands rank as `strengths`."""
        payoff = self.played_for or Chips(self.spot.tree.betting.rake)
        return payoff.worth(end.state, strengths)

    @cached_property
    def is_zero_sum(self) -> bool:
        """Whether the players always share the whole pot, as they do for chips without rake."""
        pot = self.spot.tree.betting.pot
        return all(math.isclose(sum(one), pot) for end in self._worths.values() for one in end)

    @cached_property
    def has_uneven_splits(self) -> bool:
        """Whether any split pot is worth other than the mean of a win and a loss."""
        return any(self.pays(end, player).split for end in self._worths for player in range(2))

    def pays(self, end: Node, player: int) -> HeadsUpPays:
        """Return an ending's worth in the form that the heads-up kernels take.

        The starting pot counts as half each player's, so without rake the two add up to nothing.
        The end of an earlier street is worth what it would be with no more betting.
        """
        *wins, tie = self._worths[end]
        winning, losing = wins[player][player], wins[1 - player][player]
        flat = (winning + losing - end.state.stakes.dead) / 2
        split, noise = tie[player] - (winning + losing) / 2, ROUNDING * abs(winning)
        return HeadsUpPays(
            (winning - losing) / 2,
            flat if abs(flat) > noise else 0.0,
            split if abs(split) > noise else 0.0,
        )

    @cached_property
    def _worths(self) -> dict[Node, list[tuple[float, ...]]]:
        """At each ending, the players' worths if each in turn has the best hand, and if all tie."""
        players = len(self.spot.ranges)
        outcomes = [*np.eye(players).tolist(), [0.0] * players]
        found, alike = {}, {}
        for node in chain.from_iterable(self.spot.tree.streets):
            if node.kind is not NodeKind.DECISION:
                if (chips := (node.put_in, node.state.live)) not in alike:
                    alike[chips] = [self.worth(node, strengths) for strengths in outcomes]
                found[node] = alike[chips]
        return found
