"""Small blind against big blind: open or fold, 4-bet or fold, call a shove or fold."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from polarize.core.arrays import Floats
from polarize.core.cards import COMBOS, hand_columns
from polarize.core.result import Columns, Result
from polarize.equity.preflop_table import EVERY_COMBO, pair_equity, pair_fits
from polarize.preflop.classic import Classic
from polarize.preflop.decisions import Decisions, best_line, decision
from polarize.preflop.terms import BIG_BLIND, SMALL_BLIND, Terms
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

    @cached_property
    def _odds(self) -> _Odds:
        call, threebet = self.villain["call"], self.villain["threebet"]
        shove, _ = self.villain.after_raising("threebet")
        chances = [pair_fits() @ weights for weights in (call, threebet, shove)]
        shares = [self.terms.realized_equity() @ call, pair_equity() @ shove]
        return _Odds(*(sums / VILLAIN_COMBOS for sums in chances + shares))

    def _tree(self, sizes: Mapping[str, float]) -> Decisions:
        """Work back from the shove. Folding at the start is 0, since the small blind is gone."""
        odds, raked = self._odds, self.terms.raked
        opened, threebet_to = sizes["open_to"], sizes["threebet_to"]
        shoved = decision(
            "fourbet",
            odds.shove,
            {
                "fold": -odds.shove * (sizes["fourbet_to"] - SMALL_BLIND),
                "call": odds.share_all_in * raked(2 * sizes["stack"])
                - odds.shove * (sizes["stack"] - SMALL_BLIND),
            },
        )
        raised = decision(
            "open",
            odds.threebet,
            {
                "fold": -odds.threebet * (opened - SMALL_BLIND),
                "raise": (odds.threebet - odds.shove) * (threebet_to + SMALL_BLIND) + shoved.worth,
            },
        )
        steal = (1 - odds.call - odds.threebet) * (SMALL_BLIND + BIG_BLIND)
        called = odds.share_when_called * raked(2 * opened) - odds.call * (opened - SMALL_BLIND)
        gains = {"fold": np.zeros(COMBOS), "raise": steal + called + raised.worth}
        return {
            "open": decision(None, np.ones(COMBOS), gains),
            "fourbet": raised,
            "call_shove": shoved,
        }
