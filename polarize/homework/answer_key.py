"""The best answers to an exercise, with their working."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from polarize.core.arrays import Floats
from polarize.core.cards import CLASS_NAMES, CLASS_OF
from polarize.core.result import Columns, Result
from polarize.homework.exercises import AnyExercise
from polarize.homework.solved import SolvedExercise
from polarize.ranges.range import Range


@dataclass(frozen=True, repr=False, eq=False)
class AnswerKey(Result):
    """The best answers to one exercise, and why each class plays as it does."""

    name: str
    exercise: AnyExercise
    asked: tuple[str, ...]
    model: str
    solved: SolvedExercise

    table_names = ("answers", "working")

    @cached_property
    def ranges(self) -> dict[tuple[str, str], Range]:
        """The share of each combo's deals that takes an action, by question and action."""
        found = {}
        for name in self.asked:
            question, arrives = self.solved.questions[name], self._arriving(name)
            weights = (question.key * arrives * (arrives > question.least_held)).round(9)
            for action in self.exercise.questions[name]:
                found[name, action] = Range(weights[question.actions.index(action)])
        return found

    def _summarize(self) -> Columns:
        ev = self.solved.best_ev if self.model == "exact" else None
        return {"spot": self.exercise.spot, "model": self.model, "unit": "bb", "ev": ev}

    @cached_property
    def answers(self) -> pd.DataFrame:
        rows = [(*question, str(held), held.combos) for question, held in self.ranges.items()]
        return pd.DataFrame(rows, columns=["decision", "action", "range", "combos"])

    @cached_property
    def working(self) -> pd.DataFrame:
        rows = [row for name in self.asked for row in self._working(name)]
        return pd.DataFrame(rows, columns=["decision", "hand_class", "best", "margin", "why"])

    def _arriving(self, name: str) -> Floats:
        questions = self.solved.questions
        return questions[name].arriving({asked: questions[asked].key for asked in self.asked})

    def _working(self, name: str) -> Iterator[tuple[str, str, str, float, str]]:
        question, arrives = self.solved.questions[name], self._arriving(name)
        actions, why = question.actions, question.why(arrives)
        losses = question.by_class(question.loss, arrives)
        for cell in np.flatnonzero(~np.isnan(losses[0])).tolist():
            best, second = np.argsort(losses[:, cell].round(9), kind="stable")[:2].tolist()
            reason = why(cell, best, second)
            if len(actions) > 2:
                reason = f"next is {actions[second]}; {reason}"
            if 0 < question.best[best, cell == CLASS_OF].max() < 1:
                reason += f", so {actions[second]} is as good and the equilibrium mixes"
            margin = losses[second, cell] - losses[best, cell]
            yield name, CLASS_NAMES[cell], actions[best], margin, reason
