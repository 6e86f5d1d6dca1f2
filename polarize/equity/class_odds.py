"""Preflop odds between the 169 classes, as matrices that a range by class can be multiplied by.

Row h is the hero's class and column a another player's. Each entry includes the chance that the
other player is dealt a, given the hero's two cards.
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from polarize.core.arrays import Floats
from polarize.core.cards import CLASS_OF, CLASSES, COMBOS, fitting
from polarize.equity.preflop_table import BOARDS, EVERY_COMBO, STORED_COMBOS, stored_counts

FACTORS_FILE = Path(__file__).with_name("three_way_factors.npz")
FACTORS = 6
OTHER_COMBOS = 1225  # that fit beside the hero's two cards

COMBOS_IN_CLASS = np.bincount(CLASS_OF)
SHARE_OF_DEALS = COMBOS_IN_CLASS / COMBOS


def _by_class(by_combo: Floats) -> Floats:
    return np.array([np.bincount(CLASS_OF, row, CLASSES) for row in by_combo]) / OTHER_COMBOS


FITS = _by_class(fitting(STORED_COMBOS, EVERY_COMBO) * 1.0)


class PairOdds(NamedTuple):
    """The exact chance of meeting a class and then beating it, or tying. A tie is half a win."""

    wins: Floats
    ties: Floats


class ThreeWayOdds(NamedTuple):
    """A board that suits the hero against one hand tends to suit it against another.

    With ranges x and y, the chance of meeting and beating both is (wins x)(wins y), plus the sum
    over k of signs[k] (factors[k] x)(factors[k] y).
    """

    factors: Floats  # [FACTORS, 169, 169]
    signs: Floats  # [FACTORS, 169]
    in_crowds: Floats  # [rivals, 169] what the chance of beating more has beyond a guess from two


@cache
def pair_odds() -> PairOdds:
    wins, ties = stored_counts()
    return PairOdds(_by_class((wins + ties / 2) / BOARDS), _by_class(ties / BOARDS))


@cache
def three_way_odds() -> ThreeWayOdds:
    with np.load(FACTORS_FILE) as stored:
        signs, in_crowds = (
            np.ascontiguousarray(one, np.float32)
            for one in (stored["signs"].T, stored["in_crowds"])
        )
        return ThreeWayOdds(stored["factors"].transpose(1, 0, 2) * FITS, signs, in_crowds)


@cache
def gains_by_rank() -> Floats:
    """Return [169, 13]: what a card of each rank on the board adds to a class's raw equity."""
    with np.load(FACTORS_FILE) as stored:
        return stored["by_rank"].astype(float)


RAW_EQUITY = pair_odds().wins.sum(axis=1) / FITS.sum(axis=1)  # against any two cards


def class_means(by_combo: Floats) -> Floats:
    return np.bincount(CLASS_OF, by_combo, CLASSES) / COMBOS_IN_CLASS
