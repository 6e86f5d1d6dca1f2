"""Read each paper that a class handed in, and keep the reason for any that cannot be read."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path

from polarize.arguments.exercises import answers_of, asked_by, exercise_of, read_exercise
from polarize.core import job
from polarize.core.errors import InputError, in_file, located, printable, warn
from polarize.formats.papers import papers_in
from polarize.formats.papers.envelopes import Piece
from polarize.formats.papers.paper import Paper
from polarize.homework.exercises import LATER_SPOTS
from polarize.homework.gradebook import Gradebook, MarkedPaper, Sender, Submission
from polarize.storage.paths import FilePath


class ClassPapers:
    """A class's papers, each given to `mark` as it is read. One bad paper stops no other."""

    def __init__(
        self, exercise: FilePath | None, mark: Callable[[Submission], MarkedPaper]
    ) -> None:
        self._mark = mark
        self._papers: list[MarkedPaper] = []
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
                sender = Sender(name, None, sent_by and printable(sent_by))
                self._errors.append((file, sender, error))
                continue
            for paper in papers:
                student = paper.student or (None if paper.row else sent_by)
                sender = Sender(name, paper.row, student and printable(student))
                place = f"row {paper.row}" if paper.row else ""
                try:
                    with in_file(name), located(place), self.named.running():
                        marked = self._mark(self._submission(sender, paper, file.parent))
                except InputError as error:
                    self._errors.append((file, sender, error))
                    continue
                self._papers.append(marked._replace(repeats=self._earlier(sender, data)))
                self._marked_files.add(file.resolve())

    def gradebook(self, model: str, tolerance: float) -> Gradebook:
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
        return Gradebook(model, tolerance, self._papers, errors, others)

    def _submission(self, sender: Sender, paper: Paper, folder: Path) -> Submission:
        if not paper.answers:
            raise InputError(paper.fault or "It has no answers.")
        exercise, blank = self._set or (exercise_of(paper.settings, folder), paper)
        answers = answers_of(paper, exercise, folder)

        def is_half_answered(name: str) -> bool:
            parts = (question for question in blank.answers if question[0] == name)
            return name in LATER_SPOTS and any(paper.answers.get(q, "") == "" for q in parts)

        asked = asked_by(blank, exercise)
        unanswered = [name for name in asked if name not in answers or is_half_answered(name)]
        return Submission(sender, exercise, answers, unanswered, paper.remarks)

    def _earlier(self, sender: Sender, data: bytes) -> Sender | None:
        """Return an earlier paper of the same student, or the very same nameless one."""
        key: object = (hash(data), sender.row)
        if sender.student:
            key = " ".join(sender.student.casefold().split())
        first = self._seen.setdefault(key, sender)
        if first is sender:
            return None
        how = f"is also from {sender.student}" if sender.student else "is the very same paper"
        warn(f"{sender.source} {how}, like {first.source}. Both are marked.")
        return first
