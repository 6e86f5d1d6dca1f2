"""The small blind's best play against one big blind."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np
import pandas as pd

from polarize.core.arrays import Floats
from polarize.core.cards import CLASS_NAMES, CLASS_OF, COMBOS, hand_columns
from polarize.core.errors import InputError, shortened
from polarize.core.result import Columns, Result
from polarize.equity.preflop_table import EVERY_COMBO, pair_equity, pair_fits
from polarize.preflop.blind_game import FOLLOWS, VILLAIN_COMBOS, endings_of, flop_of, plans_of
from polarize.preflop.classic import Classic
from polarize.preflop.decisions import (
    Decision,
    Decisions,
    Showdown,
    best_line,
    decision,
    ev_of_playing,
)
from polarize.preflop.equilibrium import CHART_STACKS, equilibrium_of, leaks_of, push_or_fold
from polarize.preflop.rules import HeadsUpFlop, PreflopRules, Realization
from polarize.preflop.villains import NEEDED, Villain
from polarize.ranges.range import Range

# By the raise that is all-in: the line of a hand that plays on at none, one or more decisions.
LINES = {
    None: ("fold", "open-fold", "fourbet-fold", "fourbet-call"),
    "fourbet_to": ("fold", "open-fold", "fourbet-shove"),
    "threebet_to": ("fold", "open-fold", "open-call"),
    "open_to": ("fold", "shove"),
}
NEAR = 1e-3  # big blinds; rounding an equilibrium's weights moves equal EVs apart by less


@dataclass(frozen=True, repr=False, eq=False)
class SmallBlindSolution(Result):
    """The small blind's best play against one known big blind."""

    villain: Villain
    rules: PreflopRules

    table_names = ("hands",)

    @cached_property
    def tree(self) -> Decisions:
        tree = _solved(self.villain, self.rules)
        if not self.villain.is_equilibrium:
            return tree
        mixes = equilibrium_of(self.rules).mixes
        return {name: _mixed(here, mixes[name][CLASS_OF]) for name, here in tree.items()}

    @cached_property
    def classic(self) -> Classic | None:
        """The article's method knows no all-in before the villain's shove."""
        return None if self.rules.all_in else Classic(self.villain, self.rules.sizes)

    @cached_property
    def ranges(self) -> dict[str, Range]:
        """The best ranges, and those of the classic method."""
        trees = {"": self.tree} | ({"classic_": self.classic.tree()} if self.classic else {})
        return {
            prefix + name: Range(
                best_line(tree, name, tree[name].boldest).round(9)
                if name in tree
                else np.zeros(COMBOS)
            )
            for prefix, tree in trees.items()
            for name in FOLLOWS
        }

    def ev_with_fourbet_to(self, size: float) -> float:
        rules = replace(self.rules, sizes={**self.rules.sizes, "fourbet_to": size})
        return float(_solved(self.villain, rules)["open"].best_ev.mean())

    @cached_property
    def equilibrium(self) -> "SmallBlindSolution":
        """The same game against the toughest villain."""
        return SmallBlindSolution(equilibrium_of(self.rules).villain(self.rules), self.rules)

    @cached_property
    def gain_over_equilibrium(self) -> float:
        """What best play wins here beyond what the equilibrium's ranges would."""
        return max(self.summary["ev"] - ev_of_playing(self.equilibrium.tree, self.tree), 0)

    @cached_property
    def leaks(self) -> pd.DataFrame:
        """For each of the villain's ranges, what mending it alone takes off the hero's best EV."""
        rows = [
            (action, self.villain.ranges[action].combos, saved, mended.combos, str(mended))
            for action, saved, mended in leaks_of(self.villain, self.rules)
        ]
        return pd.DataFrame(rows, columns=["range", "combos", "leak", "mended_combos", "mended"])

    @cached_property
    def chart(self) -> pd.DataFrame:
        """The deepest stack, up to 20, at which a class mostly shoves or calls at equilibrium."""
        if self.rules.all_in != "open_to":
            raise InputError(
                "The chart is for an all-in open. Set `open_to`.", arguments=["open_to"]
            )
        columns: dict[str, object] = {"hand_class": CLASS_NAMES}
        for action, plays in zip(("shove", "call"), push_or_fold(self.rules) >= 0.5, strict=True):
            deepest = np.where(plays, CHART_STACKS[:, None], 1).max(axis=0)
            gap = (~plays & (CHART_STACKS[:, None] < deepest)).any(axis=0)
            columns |= {action: deepest, f"{action}_has_gap": gap}
        return pd.DataFrame(columns)

    @property
    def setting(self) -> str:
        return f"small blind against {shortened(self.villain.name, 40)}  ·  {self.rules.stakes}"

    def _summarize(self) -> Columns:
        texts = {name: str(held) for name, held in self.ranges.items()}
        summary = {"unit": "bb", "ev": self.tree["open"].best_ev.mean()}
        summary |= {
            key: texts.get(key) for p in ("", "classic_") for key in (p + n for n in FOLLOWS)
        }
        if self.villain.is_equilibrium:
            summary |= {f"villain_{a}": str(self.villain.ranges.get(a, "none")) for a in NEEDED}
        return summary

    @cached_property
    def hands(self) -> pd.DataFrame:
        tree = self.tree
        depth = sum(self.ranges[name].weights >= 0.5 for name in tree)
        columns = {
            **hand_columns(EVERY_COMBO),
            **{f"ev_{n}": tree[n].ev[tree[n].boldest] if n in tree else np.nan for n in FOLLOWS},
            "line": np.array(LINES[self.rules.all_in])[depth],
        }
        return pd.DataFrame(columns)[::-1].reset_index(drop=True)


def _solved(villain: Villain, rules: PreflopRules) -> Decisions:
    """Work back from the last decision."""
    chances, shares, realized = _odds(villain, rules.realization, flop_of(rules, villain))
    endings = endings_of(rules)
    tree: dict[str, Decision] = {}
    for name in dict.fromkeys(ending.decision for ending in reversed(endings)):
        own = [ending for ending in endings if ending.decision == name]
        gains = {ending.action: np.zeros(COMBOS) for ending in own}
        showdowns = {}
        for _, action, plans, sure, pot, has_chips in own:
            chance = chances[list(plans)].sum(axis=0)
            gains[action] += sure * chance
            if pot:
                won = pot * (realized if has_chips else shares)[list(plans)].sum(axis=0)
                showdowns[action] = Showdown(pot * chance, won, -sure * chance)
                gains[action] += won
        for later in tree.values():
            if later.after == name:
                gains["raise"] += later.worth
        comes = chances[list(own[0].plans)].sum(axis=0) if FOLLOWS[name] else np.ones(COMBOS)
        tree = {name: decision(FOLLOWS[name], comes, gains, showdowns), **tree}
    return tree


@lru_cache(maxsize=32)  # a class's exercises often differ in sizes alone
def _odds(villain: Villain, realization: Realization, flop: HeadsUpFlop | None) -> list[Floats]:
    """By plan and hero's combo: its chance, and that times the hero's plain and realized equity."""
    plans = plans_of(villain) / VILLAIN_COMBOS
    return [plans @ pairs.T for pairs in (pair_fits(), pair_equity(), realization.equity(flop))]


def _mixed(here: Decision, mix: Floats) -> Decision:
    equal = (np.abs(here.ev[here.boldest] - here.ev["fold"]) < NEAR) & ~np.isnan(mix)
    return replace(here, mix=np.where(equal, mix, here.best[here.boldest]))
