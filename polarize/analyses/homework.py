"""`check_homework`, and the key to an exercise."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from os import PathLike
from pathlib import Path

import numpy as np

from polarize.analyses.class_files import files_under, pieces_of
from polarize.analyses.exercise_files import answers_of, asked_by, exercise_of, read_exercise
from polarize.core import checks, defaults, job
from polarize.core.errors import InputError, in_file, located, printable, warn
from polarize.formats.papers import papers_in
from polarize.formats.papers.envelopes import Piece
from polarize.formats.papers.paper import Paper
from polarize.preflop.answer_key import AnswerKey
from polarize.preflop.classic import Classic, need_a_classic_game
from polarize.preflop.decisions import Decisions
from polarize.preflop.exercises import LATER_SPOTS, MODELS, Exercise
from polarize.preflop.gradebook import Marked, Marks, Sender
from polarize.preflop.marking import mark
from polarize.preflop.small_blind import SmallBlindSolution
from polarize.storage.paths import FilePath, locate


def check_homework(
    paths: FilePath | Iterable[FilePath],
    *,
    model: str = defaults.MODEL,
    tolerance: float = defaults.TOLERANCE,
    exercise: FilePath | None = None,
) -> Marks:
    """Mark files, folders or zips of homework, with tables `students`, `mistakes`, `unreadable`.

    A file that cannot be read goes in `unreadable`, unless it is the only one: then it raises.
    `exercise` is the teacher's file, whose spot, villains and game replace the students'.
    """
    model = checks.choice("a model", model, MODELS)
    tolerance = checks.number("The tolerance", tolerance)
    given = [locate(path) for path in ([paths] if isinstance(paths, str | PathLike) else paths)]
    files = list(dict.fromkeys(file for path in given for file in files_under(path)))
    marker = _Marker(model, tolerance, exercise)
    files = [file for file in files if file in given or file.resolve() not in marker.named.inputs]
    if not files:
        raise InputError("There is no homework to mark. Name a file, or a folder that holds some.")
    for done, file in enumerate(files, start=1):
        marker.take(file, pieces_of(file))
        job.report("Marking", done / len(files))
    marks = marker.marks()
    if not marks.papers and len(marks.errors) == len(files) == 1:
        raise marks.errors[0][1]
    return marks


def mark_paper(name: str, content: bytes) -> Marks:
    """Mark one paper that is in no file, and that sets its own exercise."""
    marker = _Marker(defaults.MODEL, defaults.TOLERANCE, None)
    marker.take(Path(name), [Piece(name, content)])
    if (marks := marker.marks()).errors:
        raise marks.errors[0][1]
    return marks


def answer_key(file: FilePath, model: str = defaults.MODEL) -> AnswerKey:
    model = checks.choice("a model", model, MODELS)
    exercise, blank = read_exercise(file)
    asked = asked_by(blank, exercise)
    return AnswerKey(printable(str(file)), exercise, asked, model, _solve(exercise, model))


def _solve(exercise: Exercise, model: str) -> Decisions:
    if exercise.spot == "sb":
        if model == "exact":
            return SmallBlindSolution(exercise.villains[0], exercise.terms).tree
        need_a_classic_game(exercise.terms)
        return Classic(exercise.villains[0], exercise.terms.sizes).tree()
    if model == "classic":
        raise InputError('The classic model has no "btn" spot. Mark it with the exact model.')
    from polarize.analyses.button import button_tree  # it brings numba, which "sb" does without

    return button_tree(exercise.villains[0], exercise.villains[1], exercise.terms)


class _Marker:
    def __init__(self, model: str, tolerance: float, exercise: FilePath | None) -> None:
        self._model, self._tolerance, self._solved = model, tolerance, cache(_solve)
        self._papers: list[Marked] = []
        self._errors: list[tuple[Path, Sender, InputError]] = []
        self._seen: dict[object, Sender] = {}
        self._marked_files: set[Path] = set()
        # A villain or a range that a paper names may lie beside it, and is no paper itself.
        self.named = replace(job.current(), inputs=set())
        with self.named.running():
            self._set = None if exercise is None else read_exercise(exercise)

    def take(self, file: Path, pieces: Iterable[Piece]) -> None:
        for name, data, sent_by in pieces:
            try:
                if isinstance(data, InputError):
                    raise data
                with in_file(name):
                    papers = papers_in(data, name)
            except InputError as error:
                self._errors.append(
                    (file, Sender(name, None, sent_by and printable(sent_by)), error)
                )
                continue
            for paper in papers:
                student = paper.student or (None if paper.row else sent_by)
                sender = Sender(name, paper.row, student and printable(student))
                try:
                    with (
                        in_file(name),
                        located(f"row {paper.row}" if paper.row else ""),
                        self.named.running(),
                    ):
                        marked = self._mark(sender, paper, file.parent)
                except InputError as error:
                    self._errors.append((file, sender, error))
                    continue
                self._papers.append(marked._replace(repeats=self._earlier(sender, data)))
                self._marked_files.add(file.resolve())

    def marks(self) -> Marks:
        named, inputs = self.named.inputs, job.current().inputs
        # If a report wants the name of a file that is no paper, that file can be moved aside.
        inputs -= {file.resolve() for file, *_ in self._errors} - self._marked_files
        inputs |= named
        errors: list[tuple[Sender, Exception]] = []
        others = []
        for file, sender, error in self._errors:
            if file.resolve() in named and file.resolve() not in self._marked_files:
                others.append(sender.file)
            else:
                errors.append((sender, error))
        return Marks(self._model, self._tolerance, self._papers, errors, others)

    def _mark(self, sender: Sender, paper: Paper, folder: Path) -> Marked:
        if not paper.answers:
            raise InputError(paper.fault or "It has no answers.")
        exercise, blank = self._set or (exercise_of(paper.settings, folder), paper)
        answers = answers_of(paper, exercise, folder)
        skipped = [
            name
            for name in asked_by(blank, exercise)
            if name not in answers
            or (
                name in LATER_SPOTS
                and any(q[0] == name and paper.answers.get(q, "") == "" for q in blank.answers)
            )
        ]
        tree = self._solved(exercise, self._model)
        has_classic = (exercise.spot, self._model) == ("sb", "exact") and not exercise.terms.all_in
        classic = self._solved(exercise, "classic") if has_classic else None
        whole = {name: answer for name, answer in answers.items() if name not in skipped}
        lost, mistakes = mark(tree, whole, self._tolerance, classic)
        if self._model == "classic":  # its Equation 1 is no expectation, so there is no total
            return Marked(
                sender, exercise, np.nan, np.nan, mistakes, skipped, answers, paper.remarks
            )
        return Marked(
            sender,
            exercise,
            tree["open"].best_ev.mean(),
            lost,
            mistakes,
            skipped,
            answers,
            paper.remarks,
        )

    def _earlier(self, sender: Sender, data: bytes) -> Sender | None:
        key = (
            " ".join(sender.student.casefold().split())
            if sender.student
            else (hash(data), sender.row)
        )
        first = self._seen.setdefault(key, sender)
        if first is sender:
            return None
        how = f"is also from {sender.student}" if sender.student else "is the very same paper"
        warn(f"{sender.source} {how}, like {first.source}. Both are marked.")
        return first
