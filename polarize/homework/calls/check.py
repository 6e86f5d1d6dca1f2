"""`check_homework`, and the key to an exercise."""

from collections.abc import Callable, Iterable
from functools import cache
from os import PathLike
from pathlib import Path

from polarize.core import checks, defaults, job
from polarize.core.errors import InputError, printable
from polarize.files.envelopes import Piece
from polarize.files.folders import files_under, pieces_of
from polarize.files.paths import FilePath, locate
from polarize.homework.answer_key import AnswerKey
from polarize.homework.exercises import MODELS
from polarize.homework.gradebook import (
    Gradebook,
    MarkedPaper,
    Submission,
    marked_paper,
)
from polarize.homework.inputs.class_papers import ClassPapers
from polarize.homework.inputs.exercises import asked_by, read_exercise
from polarize.homework.solved import solved_exercise


def check_homework(
    paths: FilePath | Iterable[FilePath],
    *,
    model: str = defaults.MODEL,
    tolerance: float = defaults.TOLERANCE,
    exercise: FilePath | None = None,
) -> Gradebook:
    """Mark files, folders or zips of homework, with tables `students`, `mistakes`, `unreadable`.

    A file that cannot be read goes in `unreadable`, unless it is the only one: then it raises.
    `exercise` is the teacher's file, whose spot, villains and game replace the students'.
    Without it, a blank exercise.toml in a class's folder or zip does the same.
    """
    model = checks.choice("a model", model, MODELS)
    tolerance = checks.number("The tolerance", tolerance)
    given = [locate(path) for path in ([paths] if isinstance(paths, str | PathLike) else paths)]
    found_in = {file: path for path in given for file in files_under(path)}
    papers = ClassPapers(exercise, _marker(model, tolerance))
    files = [
        file for file in found_in if file in given or file.resolve() not in papers.named.inputs
    ]
    if not files:
        raise InputError("There is no homework to mark. Name a file, or a folder that holds some.")
    for done, file in enumerate(files, start=1):
        papers.take(file, pieces_of(file), found_in[file] if found_in[file].is_dir() else None)
        job.report("Marking", done / len(files))
    book = papers.gradebook(model, tolerance)
    if not book.papers and len(book.errors) == len(files) == 1:
        raise book.errors[0][1]
    return book


def mark_paper(name: str, content: bytes) -> Gradebook:
    """Mark one paper that is in no file, and that sets its own exercise."""
    papers = ClassPapers(None, _marker(defaults.MODEL, defaults.TOLERANCE))
    papers.take(Path(name), [Piece(name, content)])
    book = papers.gradebook(defaults.MODEL, defaults.TOLERANCE)
    if book.errors:
        raise book.errors[0][1]
    return book


def answer_key(file: FilePath, model: str = defaults.MODEL) -> AnswerKey:
    """Return the best answers to the exercise in a file."""
    model = checks.choice("a model", model, MODELS)
    exercise, blank = read_exercise(file)
    solved = solved_exercise(exercise, model)
    return AnswerKey(printable(str(file)), exercise, asked_by(blank, exercise), model, solved)


def _marker(model: str, tolerance: float) -> Callable[[Submission], MarkedPaper]:
    solved = cache(solved_exercise)  # a class shares a few exercises
    return lambda paper: marked_paper(paper, solved(paper.exercise, model), tolerance)
