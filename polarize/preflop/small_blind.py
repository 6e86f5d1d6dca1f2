"""Small blind against big blind: open or fold, 4-bet or fold, call a shove or fold."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from polarize import files
from polarize.arrays import Floats
from polarize.cards import COMBOS, hand_columns
from polarize.equity.preflop_table import EVERY_COMBO, pair_equity, pair_fits
from polarize.preflop.classic import Classic
from polarize.preflop.decisions import Tree, best_line, decision
from polarize.preflop.game import BIG_BLIND, SMALL_BLIND, Game, game_of
from polarize.preflop.villains import Villain, VillainLike, read_villain
from polarize.ranges.argument import RangeLike
from polarize.ranges.range import Range
from polarize.result import Columns, Result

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
    game: Game

    table_names = ("hands",)

    @cached_property
    def tree(self) -> Tree:
        return self._tree(self.game.sizes)

    @cached_property
    def classic(self) -> Classic:
        return Classic(self.villain, self.game.sizes)

    @cached_property
    def ranges(self) -> dict[str, Range]:
        """The best ranges, and those of the classic method."""
        return {
            prefix + name: Range(best_line(tree, name, action))
            for prefix, tree in (("", self.tree), ("classic_", self.classic.tree()))
            for name, action in ANSWERS.items()
        }

    def ev_with_fourbet_to(self, size: float) -> float:
        return float(self._tree({**self.game.sizes, "fourbet_to": size})["open"].best_ev.mean())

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
        shares = [self.game.realized_equity() @ call, pair_equity() @ shove]
        return _Odds(*(sums / VILLAIN_COMBOS for sums in chances + shares))

    def _tree(self, sizes: Mapping[str, float]) -> Tree:
        """Work back from the shove. Folding at the start is 0, since the small blind is gone."""
        odds, raked = self._odds, self.game.raked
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


def solve_small_blind(
    villain: VillainLike = "example",
    *,
    call: RangeLike | None = None,
    threebet: RangeLike | None = None,
    shove: RangeLike | None = None,
    open_to: float | str = 3,
    threebet_to: float | str = 10,
    fourbet_to: float | str = 35,
    stack: float | str = 100,
    rake: float | str = 0,
    rake_cap: float | str | None = None,
    realization: float | files.FilePath = 1,
) -> SmallBlindSolution:
    """Return the best open, 4-bet and call-off ranges against a big blind, with table `hands`.

    `villain` is "example", "homework", a TOML file or a mapping of ranges; `call`, `threebet` and
    `shove` replace its ranges. Nobody bets after the flop, unless `realization` allows for it.
    """
    given = {"call": call, "threebet": threebet, "shove": shove}
    changes = {action: source for action, source in given.items() if source is not None}
    sizes = {"open_to": open_to, "threebet_to": threebet_to, "fourbet_to": fourbet_to}
    terms = {"stack": stack, "rake": rake, "rake_cap": rake_cap, "realization": realization}
    return SmallBlindSolution(read_villain(villain, None, changes), game_of("sb", sizes | terms))
