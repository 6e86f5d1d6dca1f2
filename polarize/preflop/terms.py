"""The terms of a preflop spot: sizes in big blinds, stack, ante, rake and realization."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from polarize.core import defaults
from polarize.core.arrays import Floats
from polarize.equity import preflop_table

SMALL_BLIND = 0.5
BIG_BLIND = 1.0

SIZES = {"sb": defaults.SB._asdict(), "btn": defaults.BTN._asdict()}
OTHER_TERMS = ("ante", "rake", "rake_cap", "realization")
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
class Terms:
    sizes: Mapping[str, float]  # an all-in is the last raise that has one
    ante: float
    rake: float
    rake_cap: float | None
    realization: Realization

    def __hash__(self) -> int:
        costs = self.ante, self.rake, self.rake_cap, self.realization.name
        return hash((frozenset(self.sizes.items()), costs))

    @property
    def all_in(self) -> str | None:
        """The raise that is to the whole stack, if one is."""
        raises = (key for key in self.sizes if key != "stack")
        return next((key for key in raises if self.sizes[key] == self.sizes["stack"]), None)

    @property
    def stakes(self) -> str:
        opened = "all-in for" if self.all_in == "open_to" else f"to {self.sizes['open_to']:g} of"
        return f"open {opened} {self.sizes['stack']:g} bb" + f", ante {self.ante:g}" * bool(
            self.ante
        )

    def shown_down(self, bets: float) -> float:
        """Return what a showdown pays: the bets and the ante, less rake."""
        pot = bets + self.ante
        return pot - min(self.rake * pot, pot if self.rake_cap is None else self.rake_cap)
