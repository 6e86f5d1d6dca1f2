"""The best answers to an exercise, with their working."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from polarize.core.arrays import group_means
from polarize.core.cards import CLASS_NAMES, CLASS_OF, CLASSES
from polarize.core.result import Columns, Result
from polarize.homework.exercises import Exercise
from polarize.homework.reasons import Reasons
from polarize.preflop.decisions import Decisions, best_line
from polarize.ranges.range import Range

WORKING_COLUMNS = ["decision", "hand_class", "best", "margin", "why"]


@dataclass(frozen=True, repr=False, eq=False)
class AnswerKey(Result):
    """The best answers to one exercise, and why each class plays as it does."""

    name: str
    exercise: Exercise
    asked: tuple[str, ...]
    model: str
    tree: Decisions

    table_names = ("answers", "working")

    @cached_property
    def ranges(self) -> dict[tuple[str, str], Range]:
        return {
            (name, action): Range(best_line(self.tree, name, action).round(9))
            for name in self.asked
            for action in self.exercise.questions[name]
        }

    def _summarize(self) -> Columns:
        ev = self.tree["open"].best_ev.mean() if self.model == "exact" else None
        return {"spot": self.exercise.spot, "model": self.model, "unit": "bb", "ev": ev}

    @cached_property
    def answers(self) -> pd.DataFrame:
        return answers_table(self.ranges)

    @cached_property
    def working(self) -> pd.DataFrame:
        rows = [row for name in self.asked for row in self._working(name)]
        return pd.DataFrame(rows, columns=WORKING_COLUMNS)

    def _working(self, name: str) -> Iterator[tuple[str, str, str, float, str]]:
        here = self.tree[name]
        arrives = best_line(self.tree, here.after, "raise") if here.after else here.chance
        reasons, actions = Reasons(self.tree, name, arrives), list(here.ev)
        evs = np.array(
            [group_means(CLASS_OF, ev, arrives * here.chance, CLASSES) for ev in here.ev.values()]
        )
        for cell in np.flatnonzero(~np.isnan(evs[0])).tolist():
            best, second = np.argsort(-evs[:, cell].round(9), kind="stable")[:2]
            why = reasons.why(cell, actions[best], actions[second])
            if 0 < here.best[actions[best]][cell == CLASS_OF].max() < 1:
                why += f", so {actions[second]} is as good and the equilibrium mixes"
            yield name, CLASS_NAMES[cell], actions[best], evs[best, cell] - evs[second, cell], why


def answers_table(ranges: dict[tuple[str, str], Range]) -> pd.DataFrame:
    rows = [(*question, str(held), held.combos) for question, held in ranges.items()]
    return pd.DataFrame(rows, columns=["decision", "action", "range", "combos"])
