"""Counts and winnings as the figures that players know, each with its 95% interval."""

import math
from collections import Counter
from collections.abc import Iterable

import numpy as np
import pandas as pd

from polarize.betting.line import Move
from polarize.betting.loose_locks import Scope
from polarize.betting.rules import POSTFLOP, SEATS
from polarize.core.arrays import Floats
from polarize.lessons.leans import Lean

Z = 1.959964  # standard errors to either side
FEWEST_FOR_A_LEAN = 30  # chances
CURVES = ("net_bb", "allin_bb", "showdown_bb", "other_bb")
CURVE_NAMES = ("winnings", "all-in EV", "with a showdown", "without one")

_UNOPENED, _FACING = (Move.CHECK, Move.BET), (Move.FOLD, Move.CALL, Move.RAISE)


def share_interval(count: int, chances: int) -> tuple[float, float, float]:
    """Return the share and Wilson's interval, which stays within 0 and 1 for any count."""
    if not chances:
        return math.nan, math.nan, math.nan
    middle = (count + Z**2 / 2) / (chances + Z**2)
    reach = Z * math.sqrt(count * (chances - count) / chances + Z**2 / 4) / (chances + Z**2)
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


def leans_of(moves: Iterable[tuple[str, int]]) -> tuple[list[tuple[Lean, int]], int]:
    """Return each lean with its chances, and how many were seen too seldom to be one."""
    counts = Counter[str]()
    for run, count in moves:
        for move in run.split():
            counts[move] += count
    leans, seldom = [], 0
    for player, seat in enumerate(SEATS):
        for street in POSTFLOP:
            for move, among in ((Move.BET, _UNOPENED), (Move.FOLD, _FACING), (Move.RAISE, _FACING)):
                chances = sum(counts[f"{seat}:{street}:{other}"] for other in among)
                if chances >= FEWEST_FOR_A_LEAN:
                    share = math.floor(1000 * counts[f"{seat}:{street}:{move}"] / chances) / 1000
                    leans.append((Lean(Scope(player, street, move), share, False), chances))
                elif chances:
                    seldom += 1
    return leans, seldom
