"""The chance and the payoff of a line against two villains, exact over all three hands."""

from functools import cached_property, lru_cache

import numpy as np

from polarize.core.arrays import Floats
from polarize.core.cards import COMBOS
from polarize.equity.preflop_table import pair_equity, pair_fits
from polarize.equity.three_way import pairs_beaten
from polarize.preflop.decisions import Showdown
from polarize.preflop.terms import Terms

DEALS = 1225 * 1128  # of two more hands beside the hero's


class TwoBlinds:
    """Each method takes the two villains' weights for a line, and answers for every hero combo."""

    def __init__(self, terms: Terms) -> None:
        self._terms = terms

    def chance(self, one: Floats, other: Floats) -> Floats:
        return _beside(one.tobytes()) @ other

    def heads_up(self, stays: Floats, folded: Floats, put_in: float, dead_money: float) -> Showdown:
        """The folded hand's cards may come on the board."""
        deals = _beside(folded.tobytes())
        equity = pair_equity() if self._all_in(put_in) else self._realized
        pot = self._terms.raked(2 * put_in + dead_money)
        chance = deals @ stays
        return Showdown(pot * chance, pot * ((deals * equity) @ stays), put_in * chance)

    def three_ways(self, one: Floats, other: Floats, put_in: float) -> Showdown:
        chance = self.chance(one, other)
        if not chance.any():
            return Showdown(chance, chance, chance)
        share = _three_way_share(one.tobytes(), other.tobytes())
        if not self._all_in(put_in):
            # The sweep never sees single deals, so here the cap of 1 is on the hand's average.
            share = share * self._terms.realization.factors
        pot = self._terms.raked(3 * put_in)
        return Showdown(pot * chance, pot * np.clip(share, 0, chance), put_in * chance)

    def _all_in(self, put_in: float) -> bool:
        return put_in == self._terms.sizes["stack"]

    @cached_property
    def _realized(self) -> Floats:
        return self._terms.realization.equity()


@lru_cache(maxsize=4)
def _beside(packed: bytes) -> Floats:
    """For the hero's combo and a villain's, the chance of that villain's with the third range."""
    weights, fits = np.frombuffer(packed), pair_fits()
    held = np.flatnonzero(weights)
    return (fits[:, held] * (weights[held] / DEALS)) @ fits[held] * fits


@lru_cache(maxsize=32)  # a class's exercises often differ in sizes alone
def _three_way_share(one: bytes, other: bytes) -> Floats:
    weights = np.array([np.ones(COMBOS), np.frombuffer(one), np.frombuffer(other)])
    return pairs_beaten(weights, (), (), heroes=1, task="Dealing a three-way pot")[0, 0] / DEALS
