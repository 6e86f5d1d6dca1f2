"""The rules of a preflop spot: sizes in big blinds, stack, ante, rake and realization."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from polarize.betting.payoffs import Rake
from polarize.core import defaults
from polarize.core.arrays import Floats
from polarize.core.cards import CLASS_OF
from polarize.equity import preflop_table
from polarize.equity.class_odds import SHARE_OF_DEALS, class_means
from polarize.ranges.range import Range
from polarize.ranges.text import preset_weights
from polarize.table.endings import BENDS
from polarize.table.flop_values import FlopPots, shipped_model

SMALL_BLIND = 0.5
BIG_BLIND = 1.0
SOLVED = "solved"

SIZES = {"sb": defaults.SB._asdict(), "btn": defaults.BTN._asdict()}
COSTS = ("ante", "rake", "rake_cap", "realization")
SIZE_NAMES = {
    "open_to": "open",
    "threebet_to": "3-bet",
    "squeeze_to": "squeeze",
    "cold_fourbet_to": "cold 4-bet",
    "fourbet_to": "4-bet",
    "fourbet_bb_to": "4-bet against the big blind",
    "stack": "stack",
}


class HeadsUpFlop(NamedTuple):
    """A pot of the hero's against one villain, as the table's flop values need to know it."""

    own: str  # the preset that stands for the hero's range, so that an answer cannot change its EVs
    other: Range
    spr: float
    in_position: bool

    def terms(self) -> tuple[Floats, Floats]:
        """By combo: the hero's terms, and what the villain's have above their own mean."""
        order = slice(None, None, -1 if self.in_position else 1)
        ranges = np.array(
            [class_means(weights) for weights in (preset_weights(self.own), self.other.weights)]
        )
        pot = FlopPots(ranges[None, order], np.full((1, 2), self.spr), np.zeros((1, 2, BENDS)))
        own, other = shipped_model().terms(pot)[0][0, order]
        usual = np.average(other, weights=(ranges[1] + 1e-12) * SHARE_OF_DEALS)
        return own[CLASS_OF], (other - usual)[CLASS_OF]


class Realization(NamedTuple):
    """What a pot pays when there is still play after the flop.

    That is a factor on each combo's equity, or if the name is SOLVED the table's flop values.
    """

    name: str
    factors: tuple[float, ...]  # one for each combo

    def equity(self, flop: HeadsUpFlop | None) -> Floats:
        """Return the [1326, 1326] share of a heads-up pot that is not all-in."""
        equity = preflop_table.pair_equity()
        if flop:
            own, other = flop.terms()
            return equity + preflop_table.pair_fits() * (own[:, None] - other)
        factors = np.array(self.factors)
        return equity if (factors == 1).all() else np.minimum(equity * factors[:, None], 1)


@dataclass(frozen=True)
class PreflopRules:
    """The sizes, the stack and the costs that a preflop spot is played with."""

    sizes: Mapping[str, float]  # an all-in is the last raise that has one
    ante: float
    rake: Rake
    realization: Realization

    def __hash__(self) -> int:
        costs = self.ante, self.rake, self.realization.name
        return hash((frozenset(self.sizes.items()), costs))

    @property
    def all_in(self) -> str | None:
        """The raise that is to the whole stack, if one is."""
        raises = (key for key in self.sizes if key != "stack")
        return next((key for key in raises if self.sizes[key] == self.sizes["stack"]), None)

    @property
    def stakes(self) -> str:
        opened = "all-in for" if self.all_in == "open_to" else f"to {self.sizes['open_to']:g} of"
        ante = f", ante {self.ante:g}" if self.ante else ""
        return f"open {opened} {self.sizes['stack']:g} bb{ante}"

    @property
    def figures(self) -> dict[str, float | str]:
        """The sizes and costs, as an exercise's [game] has them."""
        found: dict[str, float | str] = {**self.sizes, "ante": self.ante, "rake": self.rake.share}
        if self.rake.cap is not None:
            found["rake_cap"] = self.rake.cap
        if self.all_in:
            found[self.all_in] = "allin"
        return found

    def flop(
        self, own: str, other: Range, put_in: float, bets: float, in_position: bool
    ) -> HeadsUpFlop | None:
        """Describe a pot for the flop values, if this game uses them."""
        if self.realization.name != SOLVED or put_in >= self.sizes["stack"]:
            return None
        spr = (self.sizes["stack"] - put_in) / (bets + self.ante)
        return HeadsUpFlop(own, other, spr, in_position)

    def shown_down(self, bets: float) -> float:
        """Return what a showdown pays: the bets and the ante, less rake."""
        pot = bets + self.ante
        return pot - self.rake.of(pot)
