"""What each stored hand was played for: the given prizes, or the rake that its stake paid."""

import math
from typing import NamedTuple

import numpy as np

from polarize.betting.payoffs import Rake
from polarize.core.arrays import Floats
from polarize.core.errors import InputError, warn
from polarize.hands.hand import Hand, Played
from polarize.hands.marks.played_for import PlayedFor, prizes_left, usual_prizes
from polarize.hands.store.selection import Selection, Stake

CENT = 0.01
RATES = np.arange(49) / 400  # up to 12%
USUAL_RATE = 0.05  # of the rates that fit about as well, the nearest to this is taken
ABOUT_AS_WELL = 1.05  # times the least miss
MOST_CAPS = 40  # that are tried


class GivenPayoffs(NamedTuple):
    """What a call says that hands were played for."""

    rake: Rake | None = None  # of every cash hand
    cap: float | None = None  # alone, for those that paid rake
    payouts: tuple[float, ...] = ()


class HandPayoffs:
    """What each hand of a selection was played for."""

    def __init__(self, selection: Selection, given: GivenPayoffs) -> None:
        rake, cap, payouts = self.given = given
        self._rakes: dict[Stake, Rake] = {}
        self._not_the_last_table = selection.before_the_last_table()
        for stake, pots in ({} if rake else selection.raked_pots()).items():
            found = fitted_rake(*pots, cent=CENT / stake.big_blind)
            self._rakes[stake] = (
                found._replace(cap=cap) if found.share and cap is not None else found
            )
        if rake is None and cap is not None and not any(r.share for r in self._rakes.values()):
            problem = "`rake_cap` does nothing, since these hands paid no rake. Give a `rake` too."
            raise InputError(problem, arguments=("rake_cap", "rake"))
        games = set(selection.games.game)
        if rake and rake.share and games == {Played.TOURNAMENT}:
            problem = "A tournament takes no `rake` from its pots. Leave it out."
            raise InputError(problem, arguments=["rake"])
        if payouts and Played.TOURNAMENT not in games:
            problem = "`payouts` does nothing, since none of these hands is from a tournament."
            raise InputError(problem, arguments=["payouts"])
        if payouts and self._not_the_last_table:
            warn(
                f"{len(self._not_the_last_table):,} hands were played beside other tables. "
                "The prizes are applied as if each table held all who were left."
            )

    def of(self, key: int, stake: Stake, players: int) -> PlayedFor:
        if stake.game != Played.TOURNAMENT:
            return PlayedFor(self.given.rake or self._rakes.get(stake, Rake()))
        if self.given.payouts:
            return PlayedFor(prizes=prizes_left(self.given.payouts, players))
        if key in self._not_the_last_table:
            return PlayedFor()
        return PlayedFor(likely_prizes=usual_prizes(players))

    def of_hand(self, key: int, hand: Hand) -> PlayedFor:
        site, _, game, currency, *_ = hand.occasion
        return self.of(key, Stake(site, game, currency, hand.big_blind), len(hand.names))


def fitted_rake(pots: Floats, paid: Floats, counts: Floats, cent: float) -> Rake:
    """Return the rake that misses least, in all, of what so many such pots have paid.

    Amounts are in big blinds. Sites round to a `cent`, and a jackpot's fee counts as rake. Small
    pots weigh most, so that such a fee on the large ones raises the cap and not the rate.
    """
    if counts @ (paid > 0) == 0:
        return Rake()
    amounts, place = np.unique(paid, return_inverse=True)
    likeliest = amounts[np.argsort(-amounts * np.bincount(place, counts))[:MOST_CAPS]]
    caps = np.array([math.inf, *likeliest[likeliest > 0]])
    misses = (np.abs(np.minimum(RATES[:, None] * pots, cap) - paid) for cap in caps)
    missed = np.array([np.maximum(miss - cent, 0) @ (counts / pots**2) for miss in misses])
    by_rate = missed.min(axis=0)
    fitting = np.flatnonzero(by_rate <= ABOUT_AS_WELL * by_rate.min() + 1e-10)
    rate = fitting[np.abs(RATES[fitting] - USUAL_RATE).argmin()]
    cap = caps[missed[:, rate].round(10).argmin()]  # none, where that fits as well as any
    if not RATES[rate]:
        return Rake()
    return Rake(float(RATES[rate]), None if math.isinf(cap) else float(f"{cap:.2g}"))
