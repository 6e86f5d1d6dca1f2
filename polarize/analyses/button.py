"""`solve_button`."""

from functools import lru_cache

import numpy as np

from polarize.analyses.keys import key_of
from polarize.analyses.preflop_arguments import VillainLike, read_spot
from polarize.core import defaults
from polarize.core.arrays import Floats
from polarize.equity.two_villains import pots_won
from polarize.preflop.button import ButtonSolution, solve_tree
from polarize.preflop.decisions import Decisions
from polarize.preflop.terms import Terms
from polarize.preflop.villains import Villain
from polarize.storage import cache, paths


def solve_button(
    sb: VillainLike = defaults.VILLAINS["btn"]["sb"],
    bb: VillainLike = defaults.VILLAINS["btn"]["bb"],
    *,
    open_to: float | str | None = None,
    threebet_to: float | str | None = None,
    squeeze_to: float | str | None = None,
    cold_fourbet_to: float | str | None = None,
    fourbet_to: float | str | None = None,
    fourbet_bb_to: float | str | None = None,
    stack: float | str | None = None,
    ante: float | str | None = None,
    rake: float | str | None = None,
    rake_cap: float | str | None = None,
    realization: float | paths.FilePath | None = None,
) -> ButtonSolution:
    """Return the button's best play against two blinds, with tables `hands` and `decisions`.

    Nobody bets after the flop, unless `realization` allows for it. A villain may also be
    an exercise file. A term that is None is that file's, or else the command's default.
    """
    terms = {
        "open_to": open_to,
        "threebet_to": threebet_to,
        "squeeze_to": squeeze_to,
        "cold_fourbet_to": cold_fourbet_to,
        "fourbet_to": fourbet_to,
        "fourbet_bb_to": fourbet_bb_to,
        "stack": stack,
        "ante": ante,
        "rake": rake,
        "rake_cap": rake_cap,
        "realization": realization,
    }
    (small, big), played = read_spot("btn", {"sb": sb, "bb": bb}, terms)
    return ButtonSolution(small, big, played, button_tree(small, big, played))


def button_tree(small: Villain, big: Villain, terms: Terms) -> Decisions:
    return solve_tree(small, big, terms, _three_way)


def _three_way(one: Floats, other: Floats) -> Floats:
    """This is nearly all of the work, and no size changes it: a whole class can share it."""
    return _remembered(one.tobytes(), other.tobytes())


@lru_cache(maxsize=32)
def _remembered(one: bytes, other: bytes) -> Floats:
    key = key_of("threeway", "preflop", one, other)
    if (stored := cache.recall(key)) is None:
        cache.keep(key, stored := pots_won(np.frombuffer(one), np.frombuffer(other)).tobytes())
    return np.frombuffer(stored)
