"""The method of Two Plus Two's "Concept of the Week" on preflop mathematics.

Its letters: the villain calls, 3-bets and shoves c, r and s of all hands, whatever the hero holds.
The hero 4-bets b and calls a shove with f, and has equity e when called and v when all-in.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from polarize.core.arrays import Floats, ratio
from polarize.core.cards import CLASS_OF, COMBOS
from polarize.core.errors import InputError
from polarize.core.result import Columns, Result
from polarize.equity.preflop_table import pair_equity, pair_fits
from polarize.preflop.decisions import TIE, Decision, Decisions, Showdown
from polarize.preflop.rules import SIZE_NAMES, SMALL_BLIND, PreflopRules
from polarize.preflop.villains import Villain

Figure = Any  # one number, or an array with one for each combo


def need_a_classic_game(rules: PreflopRules) -> None:
    if rules.all_in:
        raise InputError(
            f"The article's method needs every size below the stack, and the "
            f"{SIZE_NAMES[rules.all_in]} ({rules.all_in}) is all-in for {rules.sizes['stack']:g}. "
            "Use the exact model."
        )


@dataclass(frozen=True)
class Formulas:
    """The equations for one villain's c, r and s, with the constants that the sizes give."""

    c: float
    r: float
    s: float
    sizes: Mapping[str, float]

    @property
    def pot(self) -> float:
        """What a 4-bet wins when the villain folds."""
        return self.sizes["threebet_to"] + self.sizes["open_to"]

    @property
    def risk(self) -> float:
        return self.sizes["fourbet_to"] - self.sizes["open_to"]

    @property
    def fold_share(self) -> float:
        return float(ratio(self.r - self.s, self.r))

    @property
    def fold_share_needed(self) -> float:
        return self.risk / (self.risk + self.pot)

    def all_in_cost(self, printed: bool) -> float:
        """Return what a lost all-in costs.

        The article takes the villain's 3-bet off the hero's loss as well.
        """
        return self.sizes["stack"] - (self.pot if printed else self.sizes["open_to"])

    def open_and_fold(self, e: Figure) -> Figure:
        opened = self.sizes["open_to"]
        called = self.c * (2 * opened * e - (opened - SMALL_BLIND))
        return 1.5 * (1 - self.c - self.r) + called - (opened - SMALL_BLIND) * self.r

    def eq1(self, e: float, b: float, f: float, v: float, printed: bool) -> float:
        r, s, sizes = self.r, self.s, self.sizes
        saved = sizes["open_to"] - SMALL_BLIND
        all_in = 2 * sizes["stack"] * v - (sizes["stack"] - SMALL_BLIND)
        if printed:
            folds, gives_up = sizes["threebet_to"] * (r - s), sizes["fourbet_to"] * (b - f)
            return self.open_and_fold(e) + saved * b + folds + f * all_in - gives_up
        folds = (sizes["threebet_to"] + SMALL_BLIND) * b * (r - s)
        gives_up = (sizes["fourbet_to"] - SMALL_BLIND) * s * (b - f)
        return self.open_and_fold(e) + saved * r * b + folds + s * f * all_in - gives_up

    def eq2(self, v: Figure, printed: bool) -> Figure:
        """Return what 4-betting and calling a shove gains over folding to the 3-bet."""
        return self.after_fourbet(2 * self.sizes["stack"] * v - self.all_in_cost(printed))

    def after_fourbet(self, when_shoved_on: Figure) -> Figure:
        return self.fold_share * self.pot + (1 - self.fold_share) * when_shoved_on


@dataclass(frozen=True)
class Classic:
    """The method applied to each class, against one villain."""

    villain: Villain
    sizes: Mapping[str, float]

    @cached_property
    def formulas(self) -> Formulas:
        c, r, s = (float(self.villain[action].mean()) for action in ("call", "threebet", "shove"))
        return Formulas(c, r, s, self.sizes)

    def equity(self, weights: Floats, action: str) -> float:
        """Return a range's equity against one of the villain's, or 0 if they never meet."""
        won, met = self._against[action]
        return float(ratio(weights @ won, weights @ met, missing=0.0))

    def tree(self, printed: bool = True) -> Decisions:
        """Return each decision's gains over folding there."""
        formulas, nothing = self.formulas, np.zeros(COMBOS)
        e, v = (
            ratio(np.bincount(CLASS_OF, won), np.bincount(CLASS_OF, met), missing=0.0)[CLASS_OF]
            for won, met in (self._against["call"], self._against["shove"])
        )
        all_in = 2 * self.sizes["stack"] * v - formulas.all_in_cost(printed)
        fourbet = formulas.after_fourbet(np.maximum(all_in, -formulas.risk))
        opening = formulas.open_and_fold(e)
        # The article opens whatever 4-bets, so such a class never counts as losing by it.
        opening = np.where(
            fourbet > TIE, np.maximum(opening + formulas.r * fourbet, 3 * TIE), opening
        )
        calling = all_in + formulas.risk if formulas.s else nothing + np.nan
        called, shoved = (
            Showdown(nothing + pots, pots * equity, nothing)
            for pots, equity in (
                (2 * self.sizes["open_to"] * formulas.c, e),
                (2 * self.sizes["stack"] * formulas.s, v),
            )
        )
        return {
            "open": Decision(
                None, nothing + 1, {"fold": nothing, "raise": opening}, {"raise": called}
            ),
            "fourbet": Decision("open", nothing + formulas.r, {"fold": nothing, "raise": fourbet}),
            "call_shove": Decision(
                "fourbet",
                nothing + formulas.s,
                {"fold": nothing, "call": calling},
                {"call": shoved},
            ),
        }

    @property
    def _against(self) -> dict[str, tuple[Floats, Floats]]:
        return _sums_against(self.villain)


@lru_cache(maxsize=32)
def _sums_against(villain: Villain) -> dict[str, tuple[Floats, Floats]]:
    return {
        action: (pair_equity() @ villain[action], pair_fits() @ villain[action])
        for action in ("call", "shove")
    }


@dataclass(frozen=True, repr=False, eq=False)
class Equations(Result):
    """The article's equations, worked for one set of shares."""

    formulas: Formulas
    hero: Mapping[str, float]  # e, b, f and v

    def _summarize(self) -> Columns:
        formulas = self.formulas
        return {
            "unit": "bb",
            "eq1_printed": formulas.eq1(**self.hero, printed=True),
            "eq1_corrected": formulas.eq1(**self.hero, printed=False),
            "eq2_printed": formulas.eq2(self.hero["v"], printed=True),
            "eq2_corrected": formulas.eq2(self.hero["v"], printed=False),
            "fold_share": formulas.fold_share,
            "fold_share_needed": formulas.fold_share_needed,
        }
