"""Solve preflop spots, and keep the three-way pots, which are nearly all of the work."""

from functools import lru_cache

import numpy as np

from polarize.core.arrays import Floats
from polarize.files import cache
from polarize.files.cache import key_of
from polarize.preflop.button import solve_tree
from polarize.preflop.decisions import Decisions
from polarize.preflop.rules import PreflopRules
from polarize.preflop.villains import Villain


def button_tree(small: Villain, big: Villain, rules: PreflopRules) -> Decisions:
    return solve_tree(small, big, rules, _three_way)


def _three_way(one: Floats, other: Floats) -> Floats:
    """No size changes these pots, so a whole class can share them."""
    return _remembered(one.tobytes(), other.tobytes())


@lru_cache(maxsize=32)
def _remembered(one: bytes, other: bytes) -> Floats:
    from polarize.equity.two_villains import pots_won  # it brings numba, which "sb" does without

    key = key_of("threeway", "preflop", np.frombuffer(one), np.frombuffer(other))
    if (stored := cache.recall(key)) is None:
        cache.keep(key, stored := pots_won(np.frombuffer(one), np.frombuffer(other)).tobytes())
    return np.frombuffer(stored)
