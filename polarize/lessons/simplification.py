"""The simpler ways to play one decision, with their prices, as a result."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from polarize.betting.line import Line
from polarize.betting.spot import Arrival, Spot, method
from polarize.core.arrays import Ints
from polarize.core.cards import Cards, cards_text, hand_columns
from polarize.core.result import Columns, Result
from polarize.lessons.pricing import Option
from polarize.lessons.rules import Rule
from polarize.ranges.range import setting_of
from polarize.solver.solved import SolvedNode, SolvedSpot
from polarize.strength.kinds import kinds

THE_REST = "random"  # the filter that every hand meets


class Whereabouts(NamedTuple):
    """Where a decision is, in the game that a call asked for."""

    spot: Spot
    line: Line
    cards: Cards
    reach: float
    is_first: bool  # whether the game starts with it
    arrival: Arrival | None = None
    before: Line = Line()  # the streets before that game, from which its locks are written


@dataclass(frozen=True, repr=False, eq=False)
class Simplification(Result):
    """Simpler ways to play one decision. The tables are `options`, `rule` and `hands`."""

    where: Whereabouts
    here: SolvedNode  # in the game that starts there
    solution: Option
    priced: list[Option]  # the rule is the last
    searched_fast: bool = False
    fast_flop: SolvedSpot | None = None  # if such a solve said which hands come here, or prices

    table_names = ("options", "rule", "hands")

    @property
    def setting(self) -> str:
        return setting_of(self.where.spot.seats, self.where.spot.ranges)

    @property
    def error(self) -> float:
        """The most that any cost can be out, for two players with chips and no rake."""
        spot, roughest = self.here.whole.spot, max(one.exploitability for one in self.priced)
        pot = spot.pot_worth(spot.tree.streets[0][0], self.here.node.player)
        return (self.solution.exploitability + roughest) * pot

    @property
    def pot_worth(self) -> float:
        return self.here.pot_worth(self.here.node.player)

    def _summarize(self) -> Columns:
        arrived_fast = bool(self.where.arrival and self.where.arrival.is_fast)
        return {
            "board": str(self.here.board),
            "line": str(self.where.line),
            "player": self.here.node.seat,
            "unit": self.where.spot.unit,
            "pot": self.here.pot,
            "reach": self.where.reach * (self.where.arrival.reach if self.where.arrival else 1),
            "ev": self.solution.ev,
            "error": self.error,
            "method": method(self.searched_fast or bool(self.fast_flop) or arrived_fast),
            "rule": "; ".join(f"{hands}: {action}" for hands, action in self.rule_in_words),
        }

    @property
    def rule_in_words(self) -> list[tuple[str, str]]:
        *lines, (_, rest) = zip(self.rule.hands, self.rule.action, strict=True)
        return [*lines, ("the rest" if lines else "every hand", rest)]

    @cached_property
    def options(self) -> pd.DataFrame:
        rows = [
            (option.name, option.ev, cost, cost / self.pot_worth, self._flags(option))
            for option in self.priced
            for cost in [self.solution.ev - option.ev]
        ]
        return pd.DataFrame(rows, columns=["option", "ev", "cost", "cost_share", "flags"])

    @cached_property
    def rule(self) -> pd.DataFrame:
        here, lines = self.here, self._rule.lines
        actions = [*(line.action for line in lines), self._rule.rest]
        fits, count = self._rule.first_fits(here.board), len(actions)
        chance = here.probability[here.node.player]
        agreeing = chance * here.frequencies[self.chosen, np.arange(len(fits))]
        share = np.bincount(fits, chance, count)
        return pd.DataFrame(
            {
                "order": np.arange(1, count + 1),
                "hands": [*(", ".join(line.terms) for line in lines), THE_REST],
                "action": [here.action_names[action] for action in actions],
                "combos": np.bincount(fits, here.range_of(here.node.player).weights, count),
                "probability": share,
                "solution_frequency": np.bincount(fits, agreeing, count)
                / np.maximum(share, 1e-300),
            }
        )

    @cached_property
    def hands(self) -> pd.DataFrame:
        here, live = self.here, self.live
        return pd.DataFrame(
            {
                **hand_columns(live),
                **kinds(here.board).columns(live),
                "probability": here.probability[here.node.player, live],
                "order": self._rule.first_fits(here.board)[live] + 1,
                "action": np.array(here.action_names, object)[self.chosen[live]],
                "solution_frequency": here.frequencies[self.chosen[live], live],
            }
        )

    @cached_property
    def chosen(self) -> Ints:
        """Each combo's action under the rule."""
        return self._rule.actions(self.here.board)

    @cached_property
    def live(self) -> Ints:
        chance = self.here.probability[self.here.node.player]
        return np.flatnonzero(chance > 1e-6 * chance.max())[::-1]

    @property
    def _rule(self) -> Rule:
        rule = self.priced[-1].rule
        assert rule is not None
        return rule

    def _flags(self, option: Option) -> str:
        where = self.where
        start = ":".join(filter(None, [str(where.line), cards_text(where.cards)]))
        flags = [] if where.is_first else [f"--start {start}"]
        for kind, line, hands in option.locks:
            lock = f"{where.before.joined(where.line).then(line[-1], False)}={hands}"
            flags.append(f'--{kind} "{lock}"' if "," in lock else f"--{kind} {lock}")
        return " ".join(flags)
