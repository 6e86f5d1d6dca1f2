"""Solve preflop spots, and keep the three-way pots, which are nearly all of the work."""

from functools import lru_cache

import numpy as np

from polarize.core.arrays import Floats
from polarize.core.errors import InputError
from polarize.homework.exercises import Exercise
from polarize.preflop.button import solve_tree
from polarize.preflop.classic import Classic, need_a_classic_game
from polarize.preflop.decisions import Decisions
from polarize.preflop.rules import PreflopRules
from polarize.preflop.small_blind import SmallBlindSolution
from polarize.preflop.villains import Villain
from polarize.storage import cache
from polarize.storage.cache import key_of


def solve_exercise(exercise: Exercise, model: str) -> Decisions:
    if exercise.spot == "sb":
        if model == "exact":
            return SmallBlindSolution(exercise.villains[0], exercise.rules).tree
        need_a_classic_game(exercise.rules)
        return Classic(exercise.villains[0], exercise.rules.sizes).tree()
    if model == "classic":
        raise InputError('The classic model has no "btn" spot. Mark it with the exact model.')

    return button_tree(exercise.villains[0], exercise.villains[1], exercise.rules)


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
