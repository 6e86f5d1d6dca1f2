"""The best answers to an exercise at a table."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from polarize.core.arrays import Floats
from polarize.core.cards import CLASS_NAMES, CLASS_OF
from polarize.core.result import Columns, Result
from polarize.homework.answer_key import WORKING_COLUMNS, answers_table
from polarize.homework.exercises import TableExercise
from polarize.homework.table_marking import HELD, arriving, best_choices, best_ev
from polarize.preflop.table_reasons import reason
from polarize.ranges.range import Range


@dataclass(frozen=True, repr=False, eq=False)
class TableKey(Result):
    """The best answers to one exercise at a table, and why each class plays as it does."""

    name: str
    exercise: TableExercise

    table_names = ("answers", "working")

    @cached_property
    def _arriving(self) -> dict[str, Floats]:
        nodes = self.exercise.nodes
        played = {here.turn.line: best_choices(here) for here in nodes.values()}
        return {name: arriving(here, played) for name, here in nodes.items()}

    @cached_property
    def ranges(self) -> dict[tuple[str, str], Range]:
        found = {}
        for name, here in self.exercise.nodes.items():
            weights = (self._arriving[name] * best_choices(here)[1:]).round(6)
            weights *= self._arriving[name] > HELD
            for action, row in zip(self.exercise.questions[name], weights, strict=True):
                found[name, action] = Range(row[CLASS_OF])
        return found

    def _summarize(self) -> Columns:
        return {
            "spot": self.exercise.spot,
            "model": "exact",
            "unit": "bb",
            "ev": best_ev(self.exercise),
        }

    @cached_property
    def answers(self) -> pd.DataFrame:
        return answers_table(self.ranges)

    @cached_property
    def working(self) -> pd.DataFrame:
        rows = []
        for name, here in self.exercise.nodes.items():
            for cell in np.flatnonzero(self._arriving[name] > HELD).tolist():
                best, second = np.argsort(here.losses[:, cell], kind="stable")[:2].tolist()
                labels = [here.options[k].line[-1].label for k in (best, second)]
                why = reason(here, cell, best, second)
                if len(here.options) > 2:
                    why = f"next is {labels[1]}; {why}"
                rows.append((name, CLASS_NAMES[cell], labels[0], here.losses[second, cell], why))
        return pd.DataFrame(rows, columns=WORKING_COLUMNS)
