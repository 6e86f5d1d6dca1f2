"""Every hand in some files, folders and zips."""

import io
import shutil
import sys
import tempfile
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from polarize.core import checks, job
from polarize.core.errors import InputError, listing, printable, quote
from polarize.core.limits import MAX_BYTES, MAX_UNPACKED
from polarize.files import paths
from polarize.files.envelopes import MOST_WRAPPINGS, files_under, is_litter
from polarize.files.workbook import ZIP
from polarize.hands.hand import Hand, Skipped
from polarize.hands.sites import read_history

HANDS_BETWEEN_LOOKS = 500
_CANNOT_UNPACK = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, OSError, ValueError)


class Upload(NamedTuple):
    """A file that goes by another name than its path, or has none."""

    name: str
    content: Path | IO[bytes]


HistoryPaths = paths.FilePath | Upload | Iterable[paths.FilePath | Upload]


class Histories:
    """The hands in some files, folders and zips. A reading lists all else in `skipped`."""

    def __init__(self, sources: HistoryPaths, but_for: Sequence[Path] = ()) -> None:
        given = [sources] if isinstance(sources, Upload) else checks.one_or_many(sources)
        self._files = [
            file
            for source in given
            for file in _files_of(source)
            if isinstance(file, Upload) or not paths.is_among(file, but_for)
        ]
        if not self._files:
            raise InputError(f"There are no files in {listing(map(quote, given)) or 'the list'}.")
        self.skipped: list[Skipped] = []
        names = (one.name if isinstance(one, Upload) else str(one) for one in given)
        self.named = printable(", ".join(names))

    def __iter__(self) -> Iterator[Hand]:
        hand, self.skipped = None, []
        for hand in self._all():
            yield hand
        if hand is None and not any(skipped.hand_id for skipped in self.skipped):
            file, _, reason = self.skipped[0]
            if len(self.skipped) > 1:
                reason += f" None of the {len(self.skipped):,} files has a hand."
            raise InputError(reason, file=file)

    def _all(self) -> Iterator[Hand]:
        for done, file in enumerate(self._files):
            count, name = 0, printable(file.name if isinstance(file, Upload) else str(file))
            try:
                with _opened(file) as stream:
                    size = max(stream.seek(0, io.SEEK_END), 1)
                    stream.seek(0)
                    for count, found in enumerate(_inside(stream, name, 0), start=1):
                        if count % HANDS_BETWEEN_LOOKS == 1:
                            job.report(
                                "Reading hands", (done + stream.tell() / size) / len(self._files)
                            )
                        if isinstance(found, Hand):
                            yield found
                        else:
                            self.skipped.append(found)
            except InputError as error:
                self.skipped.append(Skipped(name, None, error.reason))
            else:
                if not count:
                    self.skipped.append(Skipped(name, None, "It holds no hand."))


def _files_of(source: paths.FilePath | Upload) -> list[Path | Upload]:
    if isinstance(source, Upload):
        return [source]
    if source == paths.STANDARD_INPUT:
        return [Upload("standard input", _spooled(sys.stdin.buffer if sys.stdin else io.BytesIO()))]
    found = files_under(path := paths.locate(source))
    if found == [path] and not paths.is_file(path):
        raise paths.missing_file(path)
    if found == [path] and not path.is_file():  # a pipe
        with paths.opened(path) as stream:
            return [Upload(str(path), _spooled(stream))]
    return [*found]


def _spooled(stream: IO[bytes]) -> IO[bytes]:
    """Keep what comes down a pipe, since a zip is read from its end, and a file maybe twice."""
    copy = tempfile.SpooledTemporaryFile(MAX_BYTES)  # noqa: SIM115
    shutil.copyfileobj(stream, copy)
    return copy


def _opened(file: Path | Upload) -> AbstractContextManager[IO[bytes]]:
    if isinstance(file, Path):
        return paths.opened(file)
    return file.content.open("rb") if isinstance(file.content, Path) else nullcontext(file.content)


def _inside(stream: IO[bytes], name: str, depth: int) -> Iterator[Hand | Skipped]:
    is_zip = stream.read(len(ZIP)) == ZIP
    stream.seek(0)
    if not is_zip:
        yield from read_history(stream, name)
        return
    try:
        archive = zipfile.ZipFile(stream)
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        raise InputError("This zip is damaged or cut short.") from None
    if depth == MOST_WRAPPINGS or sum(m.file_size for m in archive.filelist) > MAX_UNPACKED:
        raise InputError("This zip is nested too deep, or unpacks to over the limit of 4 GiB.")
    for member in archive.filelist:
        if member.is_dir() or any(map(is_litter, PurePosixPath(member.filename).parts)):
            continue
        inner = f"{name}/{printable(member.filename)}"
        try:
            with archive.open(member) as unpacked:
                yield from _inside(unpacked, inner, depth + 1)
        except InputError as error:
            yield Skipped(inner, None, error.reason)
        except _CANNOT_UNPACK:
            yield Skipped(inner, None, "It is locked or damaged, and cannot be unpacked.")
