"""The rules of a preflop spot: sizes in big blinds, stack, ante, rake and realization."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from polarize.betting.payoffs import Rake
from polarize.core import defaults
from polarize.core.arrays import Floats
from polarize.equity import preflop_table

SMALL_BLIND = 0.5
BIG_BLIND = 1.0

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


class Realization(NamedTuple):
    """How much of its equity each hand keeps when there is still play after the flop."""

    name: str
    factors: tuple[float, ...]  # one for each combo

    def equity(self) -> Floats:
        """The [1326, 1326] share of a heads-up pot that is not all-in."""
        factors = np.array(self.factors)
        equity = preflop_table.pair_equity()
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

    def shown_down(self, bets: float) -> float:
        """Return what a showdown pays: the bets and the ante, less rake."""
        pot = bets + self.ante
        return pot - self.rake.of(pot)
