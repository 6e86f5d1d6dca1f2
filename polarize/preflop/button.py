"""The button against both blinds: the whole tree, with exact three-way pots."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
import pandas as pd

from polarize.core.arrays import Floats
from polarize.core.cards import COMBO_NAMES, COMBOS, hand_columns
from polarize.core.errors import shortened
from polarize.core.result import Columns, Result, table_of
from polarize.equity.preflop_table import EVERY_COMBO
from polarize.files import cache
from polarize.files.cache import key_of
from polarize.preflop.decisions import Decision, Decisions, Showdown, best_line, decision
from polarize.preflop.rules import BIG_BLIND, SMALL_BLIND, PreflopRules
from polarize.preflop.two_blinds import ThreeWay, TwoBlinds
from polarize.preflop.villains import Villain
from polarize.ranges.range import Range

_DECISION_COLUMNS = ["spot", "hand", "action", "ev", "best"]


@dataclass(frozen=True, repr=False, eq=False)
class ButtonSolution(Result):
    """The button's best play against two known blinds."""

    sb: Villain
    bb: Villain
    rules: PreflopRules
    tree: Decisions

    table_names = ("hands", "decisions")

    def range_for(self, spot: str, action: str) -> Range:
        """Return the hands whose best line comes to a spot and takes an action there."""
        return Range(best_line(self.tree, spot, action))

    def chance_of(self, spot: str) -> float:
        """Return how often the best opening range meets a spot, if it raises on the way."""
        opens = best_line(self.tree, "open", "raise") > 0
        return float(self.tree[spot].chance[opens].mean()) if opens.any() else np.nan

    @cached_property
    def open_and_fold(self) -> Range:
        """The hands that gain by opening even if they fold to every raise."""
        raised = [spot for spot in self.tree.values() if spot.after == "open"]
        given_up = sum(s.worth + s.chance * self.rules.sizes["open_to"] for s in raised)
        return Range(self.tree["open"].ev["raise"] - given_up > 0)

    @property
    def setting(self) -> str:
        blinds = " and ".join(shortened(villain.name, 30) for villain in (self.sb, self.bb))
        return f"button against {blinds}  ·  {self.rules.stakes}"

    def _summarize(self) -> Columns:
        raised = [name for name, spot in self.tree.items() if spot.after == "open"]
        return {
            "unit": "bb",
            "ev": self.tree["open"].best_ev.mean(),
            "open": str(self.range_for("open", "raise")),
            "open_fold": str(self.open_and_fold),
            "threebet_share": sum(map(self.chance_of, raised)),
        }

    @cached_property
    def hands(self) -> pd.DataFrame:
        combos = EVERY_COMBO[::-1]
        return pd.DataFrame(
            hand_columns(combos) | {"ev_open": self.tree["open"].ev["raise"][combos]}
        )

    @cached_property
    def decisions(self) -> pd.DataFrame:
        rows = [
            (name, COMBO_NAMES[combos], action, ev[combos], spot.best[action][combos] > 0)
            for name, spot in self.tree.items()
            for combos in [np.flatnonzero(spot.chance)[::-1]]
            for action, ev in spot.ev.items()
            if spot.after
        ]
        return table_of(dict(zip(_DECISION_COLUMNS, row, strict=True)) for row in rows)


def solve_tree(a: Villain, b: Villain, rules: PreflopRules, three_way: ThreeWay) -> Decisions:
    """Solve against the small blind a and the big blind b. Every payoff counts from the start."""
    table, sizes = TwoBlinds(rules, three_way), rules.sizes
    opened, threebet, all_in = sizes["open_to"], sizes["threebet_to"], sizes["stack"]
    a_folds = a.folds("call", "threebet")
    a_stays, a_quits = a.after_raising("threebet")

    def one_raiser(
        name: str, raiser: Villain, action: str, folded: Floats, dead: float, keys: tuple[str, str]
    ) -> dict[str, Decision]:
        raised_to, fourbet_to = sizes[keys[0]], sizes[keys[1]]
        stays, quits = raiser.after_raising(action)
        shove, chance = table.chance(folded, stays), table.chance(folded, raiser[action])
        call_off = table.heads_up(stays, folded, all_in, dead)
        gains = {"fold": -fourbet_to * shove, "call": call_off.gain}
        shoved = decision(name, shove, gains, {"call": call_off})
        called = table.heads_up(raiser[action], folded, raised_to, dead)
        gains = {
            "fold": -opened * chance,
            "call": called.gain,
            "raise": table.folded_out(folded, quits, raised_to + dead) + shoved.worth,
        }
        return {name: decision("open", chance, gains, {"call": called}), f"{name}-shove": shoved}

    def threebet_called() -> Decision:
        caller = b["cold_call"]
        chance = table.chance(caller, a["threebet"])
        showdowns = {
            "call": table.three_ways(caller, a["threebet"], threebet),
            "raise": table.heads_up(a_stays, caller, all_in, threebet),
        }
        gains = {
            "fold": -opened * chance,
            "call": showdowns["call"].gain,
            "raise": table.folded_out(caller, a_quits, 2 * threebet) + showdowns["raise"].gain,
        }
        return decision("open", chance, gains, showdowns)

    def cold_fourbet() -> Decision:
        b_stays, b_quits = b.after_raising("cold_fourbet")
        chance = table.chance(b["cold_fourbet"], a["threebet"])
        called = _together(
            table.heads_up(a_stays, b_quits, all_in, sizes["cold_fourbet_to"]),
            table.heads_up(b_stays, a_quits, all_in, threebet),
            table.three_ways(a_stays, b_stays, all_in),
        )
        shoving = table.folded_out(b_quits, a_quits, threebet + sizes["cold_fourbet_to"])
        shoving += called.gain
        return decision(
            "open", chance, {"fold": -opened * chance, "raise": shoving}, {"raise": called}
        )

    b_leaves = b.folds("cold_call", "cold_fourbet")
    spots = {
        **one_raiser(
            "bb-threebet", b, "threebet", a_folds, SMALL_BLIND, ("threebet_to", "fourbet_bb_to")
        ),
        **one_raiser("squeeze", b, "squeeze", a["call"], opened, ("squeeze_to", "fourbet_to")),
        **one_raiser(
            "sb-threebet", a, "threebet", b_leaves, BIG_BLIND, ("threebet_to", "fourbet_to")
        ),
        "threebet-called": threebet_called(),
        "cold-fourbet": cold_fourbet(),
    }
    called = _together(
        table.heads_up(b["call"], a_folds, opened, SMALL_BLIND),
        table.heads_up(a["call"], b.folds("overcall", "squeeze"), opened, BIG_BLIND),
        table.three_ways(a["call"], b["overcall"], opened),
    )
    steal = table.folded_out(a_folds, b.folds("call", "threebet"), SMALL_BLIND + BIG_BLIND)
    raised = sum(spot.worth for spot in spots.values() if spot.after == "open")
    gains = {"fold": np.zeros(COMBOS), "raise": steal + called.gain + raised}
    return {"open": decision(None, np.ones(COMBOS), gains, {"raise": called}), **spots}


def _together(*lines: Showdown) -> Showdown:
    return Showdown(*np.sum(lines, axis=0))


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
