"""A class's marks."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from polarize.core.result import Columns, Result
from polarize.homework.exercises import Answers, AnyExercise
from polarize.homework.marking import Mistake, mark
from polarize.homework.solved import SolvedExercise


class Sender(NamedTuple):
    """Where a paper came from, and whose it is."""

    file: str
    row: int | None = None  # in a form's sheet
    student: str | None = None

    @property
    def source(self) -> str:
        return f"{self.file}, row {self.row}" if self.row else self.file


class Submission(NamedTuple):
    """A paper that has been read, and is ready to be marked."""

    sender: Sender
    exercise: AnyExercise
    answers: Answers
    unanswered: list[str]
    remarks: list[str]  # on what was not read


class MarkedPaper(NamedTuple):
    """A paper with its mistakes, and the EV that they lose."""

    sender: Sender
    exercise: AnyExercise
    best_ev: float  # both are NaN in the classic model
    ev_lost: float
    mistakes: list[Mistake]
    unanswered: list[str]
    answers: Answers
    remarks: list[str]
    repeats: Sender | None = None  # an earlier paper of the same student, or the very same one

    @property
    def passed(self) -> bool:
        return not self.mistakes and not self.unanswered

    @property
    def costliest(self) -> list[Mistake]:
        return sorted(self.mistakes, key=lambda mistake: -mistake.cost)


@dataclass(frozen=True, repr=False, eq=False)
class Gradebook(Result):
    """A class's marked papers, and the files that could not be read."""

    model: str
    tolerance: float
    papers: list[MarkedPaper]
    errors: list[tuple[Sender, Exception]]
    other_files: list[str]  # that the exercise or a paper names

    table_names = ("students", "mistakes", "unreadable")

    def _summarize(self) -> Columns:
        passed = not self.errors and all(paper.passed for paper in self.papers)
        return {"passed": passed, "unit": "bb", "model": self.model, "tolerance": self.tolerance}

    @cached_property
    def students(self) -> pd.DataFrame:
        rows = [
            (
                *(p.sender.file, p.sender.student, p.best_ev - p.ev_lost, p.best_ev, p.ev_lost),
                *(len(p.mistakes), p.passed, len(p.unanswered), number, p.sender.source),
                p.repeats and p.repeats.source,
            )
            for number, p in enumerate(self.papers, start=1)
        ]
        columns = "file student ev best_ev ev_lost mistakes passed unanswered paper source repeats"
        return pd.DataFrame(rows, columns=columns.split())

    @cached_property
    def mistakes(self) -> pd.DataFrame:
        rows = [
            (paper.sender.file, *mistake, paper.sender.student, number)
            for number, paper in enumerate(self.papers, start=1)
            for mistake in paper.mistakes
        ]
        return pd.DataFrame(rows, columns=["file", *Mistake._fields, "student", "paper"])

    @cached_property
    def unreadable(self) -> pd.DataFrame:
        rows = [
            (sender.file, str(error), sender.student, str(error)) for sender, error in self.errors
        ]
        return pd.DataFrame(rows, columns=["file", "error", "student", "reason"])


def marked_paper(paper: Submission, solved: SolvedExercise, tolerance: float) -> MarkedPaper:
    """Return a paper with its marks. A question that is only half answered is not marked."""
    sender, exercise, answers, unanswered, remarks = paper
    whole = {name: answer for name, answer in answers.items() if name not in unanswered}
    lost, mistakes = mark(solved, whole, tolerance)
    best, lost = solved.best_ev, np.nan if np.isnan(solved.best_ev) else lost
    return MarkedPaper(sender, exercise, best, lost, mistakes, unanswered, answers, remarks)
