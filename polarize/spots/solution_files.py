"""Open and save the solution files that users name."""

from pathlib import Path

from polarize.core import job
from polarize.core.errors import InputError, printable, quote
from polarize.files import paths, writing
from polarize.files.archives import ArchiveKind
from polarize.solver.solved import SolvedSpot
from polarize.spots.saved import SOLUTION, read_solution, solution_bytes


def load_solution(file: paths.FilePath) -> SolvedSpot:
    with paths.opened(paths.locate(file)) as stream:
        return read_solution(stream, printable(str(file)))


def place_for_solution(file: paths.FilePath, kind: ArchiveKind = SOLUTION) -> Path:
    path = paths.locate(file)
    writing.check_writable(path.parent)
    with job.current().afresh().running():  # looking at it does not make it an input
        if path.exists() and (path.is_dir() or path.stat().st_size):
            with paths.opened(path) as stream:
                if not kind.holds(stream):
                    raise InputError(
                        f"{quote(path)} exists, and is no {kind.noun}. Choose another name."
                    )
    return path


def write_solution(path: Path, solved: SolvedSpot) -> None:
    write_stored(path, solution_bytes(solved))


def write_stored(path: Path, content: bytes) -> None:
    writing.write_files(path.parent, {path.name: content})
    job.current().inputs.add(path.resolve())  # so that no report replaces it
