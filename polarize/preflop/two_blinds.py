"""The chance and the payoff of a line against two villains, exact over all three hands."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from polarize.core.arrays import Floats
from polarize.core.cards import HIGH, LOW, weight_met
from polarize.equity.preflop_table import pair_equity, pair_fits
from polarize.preflop.decisions import Showdown
from polarize.preflop.rules import HeadsUpFlop, PreflopRules
from polarize.ranges.range import Range

DEALS = 1225 * 1128  # of two more hands beside the hero's

ThreeWay = Callable[[Floats, Floats], Floats]  # `pots_won`, or something that remembers its answers


class TwoBlinds:
    """The odds of a line against both blinds.

    Each method takes the two villains' weights for a line, and answers for every hero combo.
    """

    def __init__(self, rules: PreflopRules, three_way: ThreeWay) -> None:
        self._rules, self._three_way = rules, three_way

    def chance(self, one: Floats, other: Floats) -> Floats:
        return _beside(one.tobytes()) @ other

    def folded_out(self, one: Floats, other: Floats, left: float) -> Floats:
        """Return the payoff where both fold in the end.

        Both fold in the end, and leave this much beside the ante.
        """
        return self.chance(one, other) * (left + self._rules.ante)

    def heads_up(self, stays: Floats, folded: Floats, put_in: float, dead_money: float) -> Showdown:
        """Return the showdown with the blind who stays.

        The folded hand's cards may come on the board.
        """
        deals = _beside(folded.tobytes())
        flop = self._flop(stays, put_in, 2 * put_in + dead_money)
        equity = pair_equity() if self._all_in(put_in) else self._rules.realization.equity(flop)
        pot = self._rules.shown_down(2 * put_in + dead_money)
        chance = deals @ stays
        return Showdown(pot * chance, pot * ((deals * equity) @ stays), put_in * chance)

    def three_ways(self, one: Floats, other: Floats, put_in: float) -> Showdown:
        chance = self.chance(one, other)
        if not chance.any():
            return Showdown(chance, chance, chance)
        share = self._three_way(one, other) / DEALS
        if not self._all_in(put_in):
            # The sweep never sees single deals, so here the cap of 1 is on the hand's average.
            share = share * self._rules.realization.factors
        share = np.clip(share, 0, chance)
        for rival in (one, other):
            if flop := self._flop(rival, put_in, 3 * put_in):
                share += chance * flop.terms()[0] / 2
        pot = self._rules.shown_down(3 * put_in)
        return Showdown(pot * chance, pot * share, put_in * chance)

    def _all_in(self, put_in: float) -> bool:
        return put_in == self._rules.sizes["stack"]

    def _flop(self, rival: Floats, put_in: float, bets: float) -> HeadsUpFlop | None:
        own = "btn-open" if put_in == self._rules.sizes["open_to"] else "btn-call-vs-bb-threebet"
        return self._rules.flop(own, Range(rival), put_in, bets, in_position=True)


@lru_cache(maxsize=4)
def _beside(packed: bytes) -> Floats:
    """For the hero's combo and a villain's, the chance of that villain's with the third range."""
    weights = np.frombuffer(packed)
    by_cards = np.zeros((52, 52))
    by_cards[HIGH, LOW] = by_cards[LOW, HIGH] = weights
    with_card = by_cards[HIGH] + by_cards[LOW]
    blocked_by_both = with_card[:, HIGH] + with_card[:, LOW]
    met = weight_met(weights)
    left = met[:, None] + met - weights.sum() + blocked_by_both
    return np.where(left > 1e-13 * weights.sum(), left, 0) * pair_fits() / DEALS
