"""The game that is solved. It knows nothing of how a back end lays it out in memory."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from polarize.betting.spot import Spot
from polarize.betting.state import ROUNDING
from polarize.betting.tree import Node, NodeKind
from polarize.core.arrays import Floats, Ints
from polarize.core.cards import rivals_met
from polarize.solver.deals import Deal, deals_of, renamings_of
from polarize.solver.outcomes import worths_of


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

    @cached_property
    def weights(self) -> Floats:
        """[players, 1326] with each range's largest weight at 1."""
        return self.spot.weights / self.spot.weights.max(axis=1, keepdims=True)

    @cached_property
    def met(self) -> list[Floats]:
        """For each of a player's combos, the weight of the others' deals that fit beside it."""
        return [rivals_met(self.weights, p)[held] for p, held in enumerate(self.spot.combos)]

    def rivals(self, player: int) -> list[int]:
        return [other for other in self.spot.players if other != player]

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

    def has_a_stake(self, node: Node, player: int) -> bool:
        """Whether the play from a node on can change a player's payoff.

        One who has folded still cares who wins, but only where there are prizes.
        """
        return player in node.state.live or self.spot.tree.betting.prizes is not None

    @cached_property
    def is_zero_sum(self) -> bool:
        """Whether what one player gains the other loses, as for two with chips and no rake."""
        pot, worths = self.spot.tree.betting.pot, np.array([*self._worths.values()])
        return len(self.spot.ranges) == 2 and np.allclose(worths.sum(axis=-1), pot, ROUNDING, 0)

    @cached_property
    def has_uneven_splits(self) -> bool:
        """Whether any split pot is worth other than the mean of a win and a loss."""
        return any(self.pays(end, player).split for end in self._worths for player in range(2))

    @cached_property
    def largest_worth(self) -> float:
        return float(np.abs([*self._worths.values()]).max())

    def pays(self, end: Node, player: int) -> HeadsUpPays:
        """Return an ending's worth in the form that the heads-up kernels take."""
        (tie, losing), (winning, _) = self.worth(end, player).tolist()
        flat, noise = (winning + losing) / 2, ROUNDING * (abs(winning) + end.state.stakes.dead)
        return HeadsUpPays(
            (winning - losing) / 2,
            flat if abs(flat) > noise else 0.0,
            tie - flat if abs(tie - flat) > noise else 0.0,
        )

    def worth(self, end: Node, player: int) -> Floats:
        """Return a player's payoff, by their own hand's strength and then by each rival's.

        It counts from an equal share of the starting pot, so for chips all add up to nothing.
        """
        share = self.spot.even_share
        if end.kind is NodeKind.DECISION:  # for the others, since this player has folded
            return np.full((3, 3, 3), -end.put_in[player] - share)
        return self._worths[end][..., player].transpose(player, *self.rivals(player)) - share

    @cached_property
    def _worths(self) -> dict[Node, Floats]:
        return worths_of(self.spot)
