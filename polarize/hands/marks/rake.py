"""The rate and the cap of a game's rake, found from what its pots paid."""

import math

import numpy as np

from polarize.betting.payoffs import Rake
from polarize.core.arrays import Floats

RATES = np.arange(49) / 400  # up to 12%
USUAL_RATE = 0.05  # of the rates that fit about as well, the nearest to this is taken
ABOUT_AS_WELL = 1.05  # times the least miss
MOST_CAPS = 40  # that are tried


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
