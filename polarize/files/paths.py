"""Find the files that users name, and read their bytes."""

import io
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import BinaryIO, NamedTuple

from polarize.core import job
from polarize.core.errors import InputError, did_you_mean, printable, quote
from polarize.core.limits import MAX_BYTES

FilePath = str | os.PathLike[str]

STANDARD_INPUT = "-"
_PACKAGE = Path(__file__).parents[1]


class Source(NamedTuple):
    """The bytes of a user's file, and its name for messages."""

    data: bytes
    name: str


class NotUploaded(InputError):
    """A file names another, which the browser has yet to send. The `token` is its name."""


def is_file(path: FilePath) -> bool:
    """Whether the path names something readable as a file. Any text may be asked about."""
    if (uploads := job.current().uploads) is not None:
        return Path(path).name in uploads
    try:
        return _is_in_reach(path) and Path(path).exists() and not Path(path).is_dir()
    except (OSError, ValueError):
        return False


def _is_in_reach(path: FilePath) -> bool:
    within = job.current().within
    return within is None or Path(os.path.realpath(path)).is_relative_to(os.path.realpath(within))


def locate(name: FilePath, folder: Path | None = None) -> Path:
    """Return the path that a user means, relative to the folder of the file that names it."""
    path = Path(os.path.expanduser(name))  # noqa: PTH111 (Path's version raises on "~nobody")
    if folder is None:
        return path
    portable = folder / str(path).replace("\\", "/")  # the file may come from Windows
    return portable if is_file(portable) or not _is_in_reach(portable) else folder / path


def is_among(path: Path, others: Iterable[Path]) -> bool:
    """Whether it is one of these files, by any name or link. They need not exist yet."""

    def is_the_same(other: Path) -> bool:
        try:
            return path.samefile(other)
        except (OSError, ValueError):
            return os.path.realpath(path) == os.path.realpath(other)

    return any(map(is_the_same, others))


def data_folder() -> Path:
    """Return the folder where the app keeps what is the user's own."""
    import platformdirs

    own = os.environ.get("POLARIZE_DATA_DIR")
    return Path(own) if own else platformdirs.user_data_path("polarize", False)


def names_beside(path: Path) -> list[str]:
    if job.current().uploads is not None or not _is_in_reach(path):
        return []
    try:
        return [entry.name for entry in path.parent.iterdir()]
    except (OSError, ValueError):
        return []


def missing_file(path: Path, others: Iterable[str] = ()) -> InputError:
    """Return the error for a file that is not there, with the nearest name that is."""
    is_an_answers = job.current().within is not None
    if is_an_answers and (job.current().uploads is not None or not _is_in_reach(path)):
        return InputError(f"The file {quote(path.name)} was not sent with it, so it is not read.")
    if job.current().uploads is not None:
        return NotUploaded(f"It needs the file {quote(path.name)}. Open that too.", token=path.name)
    if os.path.isdir(path):  # noqa: PTH112 (Path's version raises on a name that is too long)
        return InputError(f"{quote(path)} is a folder. Name a file in it.")
    advice = did_you_mean(path.name, [*others, *names_beside(path)])
    return InputError(f"There is no file {quote(path)}. {advice or 'Check the name and folder.'}")


@contextmanager
def opened(path: Path) -> Iterator[BinaryIO]:
    if not is_file(path):
        raise missing_file(path)
    if (uploads := job.current().uploads) is not None:
        yield io.BytesIO(uploads[path.name])
        return
    job.current().inputs.add(path.resolve())
    try:
        with path.open("rb") as stream:
            yield stream
    except OSError as error:
        raise InputError(f"Cannot read {quote(path)}: {error.strerror}.") from None


def read(path: Path) -> Source:
    with opened(path) as stream:
        return _read_stream(stream, printable(str(path)))


def _read_stream(stream: BinaryIO, name: str) -> Source:
    data = stream.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise InputError(f"{quote(name)} is over the limit of 16 MiB. Split it into smaller files.")
    return Source(data, name)


def read_standard_input() -> Source:
    """Read it once, so that several arguments can each take a range from it."""
    return _read_once(sys.stdin.buffer if sys.stdin else io.BytesIO())


@cache
def _read_once(stream: BinaryIO) -> Source:
    return _read_stream(stream, "standard input")


def read_named(name: FilePath) -> Source:
    """Read a file, or standard input for a dash."""
    return read_standard_input() if name == STANDARD_INPUT else read(locate(name))


def examples_folder() -> Path:
    return next(filter(Path.is_dir, [_PACKAGE / "data", _PACKAGE.parent / "data"]))  # or a clone's
