"""Read each paper that a class handed in, and keep the reason for any that cannot be read."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path, PurePosixPath

from polarize.core import job
from polarize.core.errors import InputError, in_file, located, printable, quote, warn
from polarize.files.envelopes import Piece, pieces_of
from polarize.files.paths import FilePath
from polarize.homework.exercises import LATER_SPOTS, AnyExercise, TableExercise
from polarize.homework.gradebook import Gradebook, MarkedPaper, Sender, Submission
from polarize.homework.inputs.exercises import (
    answers_of,
    asked_by,
    exercise_set_by,
    read_exercise,
    unanswered_at_a_table,
)
from polarize.homework.papers import papers_in
from polarize.homework.papers.paper import Paper

EXERCISE = "exercise.toml"  # in a class's folder or zip, this is the teacher's file
SetExercise = tuple[AnyExercise, Paper]  # with its blank paper, which says what is asked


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
        self._by_folder: dict[Path, SetExercise | None] = {}
        self._enclosed: set[str] = set()  # the files in zips and mails that a paper has named
        # A villain or a range that a paper names may lie beside it, and is no paper itself.
        self.named = replace(job.current(), inputs=set())
        with self.named.running():
            self._set = None if exercise is None else read_exercise(exercise)

    def take(self, file: Path, pieces: Iterable[Piece], folder: Path | None = None) -> None:
        """Mark the papers of one file. `folder` is the class's, if the file was found in one."""
        pieces = list(pieces)
        # The outermost counts, so that a student's own folder cannot replace the class's exercise.
        inside = [one for one in reversed(file.parents) if folder and one.is_relative_to(folder)]
        exercise = self._set or next(filter(None, map(self._exercise_in, inside)), None)
        wrapped = [piece for piece in pieces if piece.name != printable(str(file))]
        if not exercise and (own := _blank_exercise_among(wrapped)):
            exercise = self._read_wrapped_exercise(own, wrapped)
        for piece in pieces:
            enclosed = _Enclosures(piece, pieces, self._enclosed) if wrapped else None
            self._errors += self._take_piece(file, piece, exercise, enclosed)

    def _take_piece(
        self, file: Path, piece: Piece, exercise: SetExercise | None, enclosed: "_Enclosures | None"
    ) -> Iterator[tuple[Path, Sender, InputError]]:
        name, data, sent_by = piece
        try:
            if isinstance(data, InputError):
                raise data
            with in_file(name):
                is_at_a_table = exercise and isinstance(exercise[0], TableExercise)
                papers = papers_in(
                    data, name, exercise[0].questions if exercise and is_at_a_table else None
                )
        except InputError as error:
            yield file, Sender(name, None, sent_by and printable(sent_by)), error
            return
        for paper in papers:
            student = paper.student or (None if paper.row else sent_by)
            sender = Sender(name, paper.row or None, student and printable(student))
            place = f"row {paper.row}" if paper.row else ""
            try:
                with in_file(name), located(place), self.named.running():
                    marked = self._mark(_submission(sender, paper, exercise, file.parent, enclosed))
            except InputError as error:
                yield file, sender, error
                continue
            self._papers.append(marked._replace(repeats=self._earlier(sender, data)))
            self._marked_files.add(file.resolve())

    def _exercise_in(self, folder: Path) -> SetExercise | None:
        if folder not in self._by_folder:
            files = [f for f in folder.iterdir() if f.name.lower() == EXERCISE and f.is_file()]
            blank = _blank_exercise_among(
                [piece for file in files[:1] for piece in pieces_of(file)]
            )
            with self.named.running():
                self._by_folder[folder] = read_exercise(files[0]) if blank else None
        return self._by_folder[folder]

    def _read_wrapped_exercise(self, own: Piece, pieces: list[Piece]) -> SetExercise:
        self._enclosed.add(own.name)
        with replace(self.named, uploads=_Enclosures(own, pieces, self._enclosed)).running():
            return read_exercise(PurePosixPath(own.name).name)

    def gradebook(self, model: str, tolerance: float) -> Gradebook:
        named, inputs = self.named.inputs, job.current().inputs
        # If a report wants the name of a file that is no paper, that file can be moved aside.
        inputs -= {file.resolve() for file, *_ in self._errors} - self._marked_files
        inputs |= named
        errors: list[tuple[Sender, Exception]] = []
        others = []
        for file, sender, error in self._errors:
            is_named = file.resolve() in named and file.resolve() not in self._marked_files
            if is_named or sender.file in self._enclosed:
                others.append(sender.file)
            else:
                errors.append((sender, error))
        return Gradebook(model, tolerance, self._papers, errors, others)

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


class _Enclosures(dict[str, bytes]):
    """The files beside a paper in its zip or mail, by name. It notes those that are read."""

    def __init__(self, paper: Piece, pieces: list[Piece], read: set[str]) -> None:
        home = paper.name.rpartition("/")[0] + "/"
        beside = [piece for piece in pieces if piece.name.startswith(home)]
        beside.sort(
            key=lambda piece: -piece.name.count("/")
        )  # so that the nearest of a name counts
        self._names = {PurePosixPath(p.name).name: p.name for p in beside}
        self._read = read
        super().__init__(
            {PurePosixPath(p.name).name: p.data for p in beside if isinstance(p.data, bytes)}
        )

    def __getitem__(self, name: str) -> bytes:
        self._read.add(self._names[name])
        return super().__getitem__(name)


def _blank_exercise_among(pieces: list[Piece]) -> Piece | None:
    """Return the teacher's file, if it lies above every paper. A student's copy has answers."""
    depth = min((piece.name.count("/") for piece in pieces), default=0)
    for piece in pieces:
        name, data, _ = piece
        is_named_so = Path(name).name.lower() == EXERCISE and name.count("/") == depth
        if is_named_so and isinstance(data, bytes):
            with suppress(InputError):  # it is then listed as a paper that cannot be read
                paper, *others = papers_in(data, name)
                if paper.settings and not (others or any(paper.answers.values())):
                    job.report(f"The exercise is {quote(name)}.", None)
                    return piece
    return None


def _submission(
    sender: Sender,
    paper: Paper,
    given: SetExercise | None,
    folder: Path,
    enclosed: Mapping[str, bytes] | None,
) -> Submission:
    if not paper.answers:
        raise InputError(paper.fault or "It has no answers.")
    exercise, blank = given or (exercise_set_by(paper, folder), paper)
    own = job.current()
    # An answer comes from someone else, and may name only the files that were sent with it.
    with replace(
        own, within=folder, uploads=own.uploads if enclosed is None else enclosed
    ).running():
        answers = answers_of(paper, exercise, folder)

    if isinstance(exercise, TableExercise):
        unanswered = unanswered_at_a_table(exercise, paper, answers)
        return Submission(sender, exercise, answers, unanswered, paper.remarks)

    def is_half_answered(name: str) -> bool:
        parts = (question for question in blank.answers if question[0] == name)
        return name in LATER_SPOTS and any(paper.answers.get(q, "") == "" for q in parts)

    asked = asked_by(blank, exercise)
    unanswered = [name for name in asked if name not in answers or is_half_answered(name)]
    return Submission(sender, exercise, answers, unanswered, paper.remarks)
