"""Small blind against big blind: open or fold, 4-bet or fold, call a shove or fold."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
import pandas as pd

from polarize.core.arrays import Floats
from polarize.core.cards import COMBOS, hand_columns
from polarize.core.errors import shortened
from polarize.core.result import Columns, Result
from polarize.equity.preflop_table import EVERY_COMBO, pair_equity, pair_fits
from polarize.preflop.classic import Classic
from polarize.preflop.decisions import Decisions, Showdown, best_line, decision
from polarize.preflop.terms import BIG_BLIND, SMALL_BLIND, Realization, Terms
from polarize.preflop.villains import Villain
from polarize.ranges.range import Range

# Each answer, and the action that it names at the decision of the same name.
ANSWERS = {"open": "raise", "fourbet": "raise", "call_shove": "call"}
VILLAIN_COMBOS = 1225  # that fit beside the hero's two cards


class _Odds(NamedTuple):
    """For each of the hero's combos, chances from the start. No size changes them."""

    call: Floats
    threebet: Floats
    shove: Floats
    share_when_called: Floats  # times its chance
    share_all_in: Floats


@dataclass(frozen=True, repr=False, eq=False)
class SmallBlindSolution(Result):
    villain: Villain
    terms: Terms

    table_names = ("hands",)

    @cached_property
    def tree(self) -> Decisions:
        return self._tree(self.terms.sizes)

    @cached_property
    def classic(self) -> Classic:
        return Classic(self.villain, self.terms.sizes)

    @cached_property
    def ranges(self) -> dict[str, Range]:
        """The best ranges, and those of the classic method."""
        return {
            prefix + name: Range(best_line(tree, name, action))
            for prefix, tree in (("", self.tree), ("classic_", self.classic.tree()))
            for name, action in ANSWERS.items()
        }

    def ev_with_fourbet_to(self, size: float) -> float:
        return float(self._tree({**self.terms.sizes, "fourbet_to": size})["open"].best_ev.mean())

    @property
    def setting(self) -> str:
        return f"small blind against {shortened(self.villain.name, 40)}  ·  {self.terms.stakes}"

    def _summarize(self) -> Columns:
        ranges = {name: str(held) for name, held in self.ranges.items()}
        return {"unit": "bb", "ev": self.tree["open"].best_ev.mean(), **ranges}

    @cached_property
    def hands(self) -> pd.DataFrame:
        depth = sum(self.ranges[name].weights.astype(int) for name in ANSWERS)
        columns = {
            **hand_columns(EVERY_COMBO),
            **{f"ev_{name}": self.tree[name].ev[action] for name, action in ANSWERS.items()},
            "line": np.array(["fold", "open-fold", "fourbet-fold", "fourbet-call"])[depth],
        }
        return pd.DataFrame(columns)[::-1].reset_index(drop=True)

    def _tree(self, sizes: Mapping[str, float]) -> Decisions:
        """Work back from the shove. Folding at the start is 0, since the small blind is gone."""
        odds, opened = _odds(self.villain, self.terms.realization), sizes["open_to"]

        def showdown(chance: Floats, share: Floats, put_in: float) -> Showdown:
            pot = self.terms.raked(2 * put_in)
            return Showdown(pot * chance, pot * share, (put_in - SMALL_BLIND) * chance)

        all_in = showdown(odds.shove, odds.share_all_in, sizes["stack"])
        gains = {"fold": -odds.shove * (sizes["fourbet_to"] - SMALL_BLIND), "call": all_in.gain}
        shoved = decision("fourbet", odds.shove, gains, {"call": all_in})
        gives_up = (odds.threebet - odds.shove) * (sizes["threebet_to"] + SMALL_BLIND)
        gains = {"fold": -odds.threebet * (opened - SMALL_BLIND), "raise": gives_up + shoved.worth}
        raised = decision("open", odds.threebet, gains)
        steal = (1 - odds.call - odds.threebet) * (SMALL_BLIND + BIG_BLIND)
        called = showdown(odds.call, odds.share_when_called, opened)
        gains = {"fold": np.zeros(COMBOS), "raise": steal + called.gain + raised.worth}
        first = decision(None, np.ones(COMBOS), gains, {"raise": called})
        return {"open": first, "fourbet": raised, "call_shove": shoved}


@lru_cache(maxsize=32)  # a class's exercises often differ in sizes alone
def _odds(villain: Villain, realization: Realization) -> _Odds:
    call, (shove, _) = villain["call"], villain.after_raising("threebet")
    chances = [pair_fits() @ weights for weights in (call, villain["threebet"], shove)]
    shares = [realization.equity() @ call, pair_equity() @ shove]
    return _Odds(*(sums / VILLAIN_COMBOS for sums in chances + shares))
