"""Counts and winnings as the figures that players know, each with its 95% interval."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable

import numpy as np
import pandas as pd

from polarize.betting.like_spots import LikeSpot
from polarize.betting.line import Move
from polarize.core.arrays import Floats

Z = 1.959964  # standard errors to either side
CURVES = ("net_bb", "allin_bb", "showdown_bb", "other_bb")
CURVE_NAMES = ("winnings", "all-in EV", "with a showdown", "without one")


def share_interval(count: float, chances: float) -> tuple[float, float, float]:
    """Return the share and Wilson's interval, which stays within 0 and 1 for any count."""
    if not chances:
        return math.nan, math.nan, math.nan
    middle = (count + Z**2 / 2) / (chances + Z**2)
    reach = Z * math.sqrt(max(count * (chances - count), 0) / chances + Z**2 / 4) / (chances + Z**2)
    return count / chances, max(middle - reach, 0.0), min(middle + reach, 1.0)


def curves_of(results: pd.DataFrame) -> Floats:
    """Return [CURVES, hands + 1]: the running totals, from nothing."""
    net, showdown = results.net_bb.to_numpy(), results.showdown.to_numpy(bool)
    each = np.array([net, results.allin_bb.to_numpy(), net * showdown, net * ~showdown])
    return np.pad(each.cumsum(axis=1), ((0, 0), (1, 0)))


def rate_interval(results: Floats) -> tuple[float, float, float]:
    """Return the mean in BB/100, and its interval."""
    rate = 100 * float(results.mean())
    reach = 100 * Z * results.std(ddof=1) / math.sqrt(len(results)) if len(results) > 1 else np.nan
    return rate, rate - reach, rate + reach


def counts_of(runs: Iterable[tuple[str, int]]) -> dict[LikeSpot, Counter[Move]]:
    """Add up the moves after the flop, from each run of them with how often it was played."""
    counts = defaultdict[LikeSpot, Counter[Move]](Counter)
    for run, count in runs:
        for *like, move in (one.split(":") for one in run.split(",")):
            if len(like) == len(LikeSpot._fields):  # as in all but a hand that no longer reads
                counts[LikeSpot(*like)][Move(move)] += count
    return dict(counts)
