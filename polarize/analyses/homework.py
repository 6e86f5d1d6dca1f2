"""`check_homework`: mark one file or a whole class."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from polarize.analyses.exercise_files import KEYS, answers_of, exercise_of
from polarize.core import checks, defaults, job
from polarize.core.errors import InputError, in_file, quote
from polarize.core.result import Columns, Result
from polarize.formats import toml
from polarize.formats.decoding import decode
from polarize.preflop.decisions import Decisions
from polarize.preflop.exercises import Exercise
from polarize.preflop.marking import Mistake, mark
from polarize.preflop.small_blind import SmallBlindSolution
from polarize.preflop.villains import NEEDED
from polarize.storage.paths import FilePath, is_file, locate, names_beside, read

MODELS = ("exact", "classic")
_BACKUPS = ("~", ".bak", ".orig", ".old", ".swp")


class Paper(NamedTuple):
    file: str
    student: str | None
    exercise: Exercise
    best_ev: float  # both are NaN in the classic model
    ev_lost: float
    mistakes: list[Mistake]


@dataclass(frozen=True, repr=False, eq=False)
class Marks(Result):
    model: str
    tolerance: float
    papers: list[Paper]
    errors: dict[str, str]  # by file

    table_names = ("students", "mistakes", "unreadable")

    def _summarize(self) -> Columns:
        passed = not self.errors and not any(paper.mistakes for paper in self.papers)
        return {"passed": passed, "unit": "bb", "model": self.model, "tolerance": self.tolerance}

    @cached_property
    def students(self) -> pd.DataFrame:
        rows = [
            (file, student, best - lost, best, lost, len(mistakes), not mistakes)
            for file, student, _, best, lost, mistakes in self.papers
        ]
        columns = ["file", "student", "ev", "best_ev", "ev_lost", "mistakes", "passed"]
        return pd.DataFrame(rows, columns=columns)

    @cached_property
    def mistakes(self) -> pd.DataFrame:
        rows = [(paper.file, *mistake) for paper in self.papers for mistake in paper.mistakes]
        return pd.DataFrame(rows, columns=["file", *Mistake._fields])

    @cached_property
    def unreadable(self) -> pd.DataFrame:
        return pd.DataFrame(list(self.errors.items()), columns=["file", "error"])


def check_homework(
    paths: FilePath | Iterable[FilePath],
    *,
    model: str = defaults.MODEL,
    tolerance: float = defaults.TOLERANCE,
    exercise: FilePath | None = None,
) -> Marks:
    """Mark homework files or folders of them, with tables `students`, `mistakes` and `unreadable`.

    A file that cannot be read goes in `unreadable`, unless it is the only one: then it raises.
    `exercise` is the teacher's file, whose spot, villains and game replace the students'.
    """
    model = checks.choice("a model", model, MODELS)
    tolerance = checks.number("The tolerance", tolerance)
    teachers_file = None if exercise is None else locate(exercise)
    set_exercise = None
    if teachers_file is not None:
        sheet = _sheet(teachers_file)
        with in_file(teachers_file):
            set_exercise = exercise_of(sheet, teachers_file.parent)
    given = [paths] if isinstance(paths, str | PathLike) else paths
    found = list(dict.fromkeys(f for path in given for f in _files(locate(path), teachers_file)))
    if not found:
        raise InputError("There is no homework to mark. Name a file or a folder.")
    solved: dict[object, Decisions] = {}
    papers, errors = [], {}
    for done, path in enumerate(found, start=1):
        try:
            papers.append(_paper(path, set_exercise, model, tolerance, solved))
        except InputError as error:
            if len(found) == 1:
                raise
            errors[str(path)] = str(error)
        job.report("Marking", done / len(found))
    return Marks(model, tolerance, papers, errors)


def _files(path: Path, teachers_file: Path | None) -> list[Path]:
    """Return a file, or a folder's homework without the teacher's exercise."""
    inside = [path / name for name in sorted(names_beside(path / "any")) if name[0] != "."]
    if not inside:
        return [path]
    papers = [file for file in inside if is_file(file) and _is_homework(file)]
    papers = [f for f in papers if not (teachers_file and f.resolve() == teachers_file.resolve())]
    if not papers:
        raise InputError(f"The folder {quote(path)} holds no homework file.")
    return papers


def _is_homework(path: Path) -> bool:
    """Any file with answers counts, and so does any .toml file but a whole villain."""
    if path.name.lower().endswith(_BACKUPS):
        return False
    is_toml = ".toml" in path.name.lower()
    try:
        if is_toml:
            return not {key.lower() for key in toml.read_toml(decode(*read(path)))} >= set(NEEDED)
        return "[answers" in decode(*read(path)).text.lower()
    except InputError:
        return is_toml


def _sheet(path: Path) -> dict[str, Any]:
    table = toml.read_toml(decode(*read(path)))
    with in_file(path):
        return toml.known_keys(table, KEYS, "a homework file")


def _paper(
    path: Path,
    exercise: Exercise | None,
    model: str,
    tolerance: float,
    solved: dict[object, Decisions],
) -> Paper:
    sheet = _sheet(path)
    with in_file(path):
        exercise = exercise or exercise_of(sheet, path.parent)
        answers = answers_of(sheet, exercise.spot, path.parent)
        if exercise.key not in solved:
            solved[exercise.key] = _solve(exercise, model)
        tree = solved[exercise.key]
        lost, mistakes = mark(tree, answers, tolerance)
    student = str(sheet.get("student", "")).strip() or None
    if model == "classic":  # its Equation 1 is no expectation, so there is no total
        costless = [mistake._replace(cost=np.nan) for mistake in mistakes]
        return Paper(str(path), student, exercise, np.nan, np.nan, costless)
    return Paper(str(path), student, exercise, tree["open"].best_ev.mean(), lost, mistakes)


def _solve(exercise: Exercise, model: str) -> Decisions:
    if exercise.spot == "sb":
        solution = SmallBlindSolution(exercise.villains[0], exercise.terms)
        return solution.tree if model == "exact" else solution.classic.tree()
    if model == "classic":
        raise InputError('The classic model has no "btn" spot. Mark it with the exact model.')
    from polarize.preflop.button import solve_tree  # it brings numba, which "sb" does without

    return solve_tree(exercise.villains[0], exercise.villains[1], exercise.terms)
