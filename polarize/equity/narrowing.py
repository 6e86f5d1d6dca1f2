"""Apply the filters of two ranges, which may bound equity against each other."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from polarize.core.arrays import Floats
from polarize.core.cards import COMBOS, Cards
from polarize.ranges.filters import Recipe
from polarize.ranges.range import Range
from polarize.ranges.terms import Equities


def narrowed(recipes: Sequence[Recipe], board: Cards, dead: Cards = ()) -> list[Range]:
    if len(recipes) != 2:
        return [recipe.on(board) for recipe in recipes]
    return [own.on(board, against(other, board, dead)) for own, other in (recipes, recipes[::-1])]


def against(other: Recipe, board: Cards, dead: Cards = ()) -> Equities:
    """Return the equities that a filter's bounds go by.

    The other range's own bounds are left out, or two ranges could wait on each other.
    """

    @cache
    def equities(seen: Cards) -> Floats:
        from polarize.equity import heads_up  # most filters need no kernel

        plain = Recipe(other.whole, tuple(one for one in other.filters if not one.needs_equity))
        weights = plain.on(board).weights
        rows = np.array([np.ones(COMBOS), weights / (weights.max() or 1)])
        found = heads_up.showdowns(rows, seen, dead, by_next_card=False)
        equity = np.full(COMBOS, np.nan)
        equity[found.combos] = np.where(found.probability(0) > 0, found.equity(0), np.nan)
        return equity

    return equities
