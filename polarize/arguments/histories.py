"""Every hand in some files, folders and zips, each once."""

import io
import shutil
import sys
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple, TypeVar

from polarize.arguments.class_files import files_under
from polarize.core import checks, job
from polarize.core.errors import InputError, did_you_mean, listing, printable, quote
from polarize.core.limits import MAX_BYTES, MAX_UNPACKED
from polarize.formats.histories import read_history
from polarize.formats.papers.envelopes import MOST_WRAPPINGS, is_litter
from polarize.formats.workbook import ZIP
from polarize.histories.hand import Hand, Skipped
from polarize.histories.repeats import Repeats
from polarize.storage import paths

Made = TypeVar("Made")
HANDS_BETWEEN_LOOKS = 500
MOST_NAMES = 5000  # that are kept, to suggest one
_CANNOT_UNPACK = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, OSError, ValueError)


class Upload(NamedTuple):
    """A file that goes by another name than its path, or has none."""

    name: str
    content: Path | IO[bytes]


HistoryPaths = paths.FilePath | Upload | Iterable[paths.FilePath | Upload]


class Histories:
    """The hands in some files, folders and zips.

    After a reading, `skipped` and `repeats` account for all that is not among its hands.
    """

    def __init__(self, sources: HistoryPaths, player: str | None) -> None:
        given = [sources] if isinstance(sources, Upload) else checks.one_or_many(sources)
        self._files = [file for source in given for file in _files_of(source)]
        if not self._files:
            raise InputError(f"There are no files in {listing(map(quote, given)) or 'the list'}.")
        self._player = player
        self.skipped: list[Skipped] = []
        self.repeats = 0
        self._outdone: set[int] = set()

    def read(self, use: Callable[[Iterable[Hand]], Made]) -> Made:
        """Give `use` each hand once, in the copy that knows most cards.

        The hands are not held. So if a better copy comes late, they are all read a second time.
        """
        made = use(self)
        return use(self) if self._outdone else made

    def __iter__(self) -> Iterator[Hand]:
        repeats, seen, self.skipped = Repeats(), False, []
        names: set[str] = set()
        for place, hand in enumerate(self._all()):
            if not repeats.is_new(place, hand) or place in self._outdone:
                continue
            seen = True
            if len(names) < MOST_NAMES or self._player in hand.names:
                names.update(hand.names)
            yield hand
        self.repeats, self._outdone = repeats.count, repeats.outdone
        if not seen and not any(skipped.hand_id for skipped in self.skipped):
            file, _, reason = self.skipped[0]
            if len(self.skipped) > 1:
                reason += f" None of the {len(self.skipped):,} files has a hand."
            raise InputError(reason, file=file)
        if seen and self._player is not None and self._player not in names:
            advice = (
                did_you_mean(self._player, names)
                or f"They have {listing(map(quote, sorted(names)), 6)}."
            )
            raise InputError(f"Nobody in these hands is called {quote(self._player)}. {advice}")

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


def hands_to_review(
    histories: Histories, ids: set[str], player: str | None
) -> tuple[list[Hand], int]:
    """Return the hands to review, and how many others were asked for."""

    def choose(hands: Iterable[Hand]) -> tuple[list[Hand], int, set[str]]:
        chosen, asked, met = [], 0, set()
        for hand in hands:
            met.add(hand.hand_id)
            if not ids or hand.hand_id in ids:
                asked += 1
                chosen += [hand] if hand.deciders(player) else []
        return chosen, asked, met

    chosen, asked, met = histories.read(choose)
    reasons = {skipped.hand_id: skipped.reason for skipped in histories.skipped}
    for missing in sorted(ids - met):
        if missing in reasons:
            raise InputError(f"The hand {quote(missing)} cannot be read. {reasons[missing]}")
        advice = (
            did_you_mean(missing, sorted(met)[:5000]) or f"They have {listing(sorted(met), 4)}."
        )
        raise InputError(f"There is no hand {quote(missing)} in these files. {advice}")
    if not met:
        raise InputError(f"No hand can be read. {next(iter(reasons.values()))}")
    if not chosen:
        who = "a player whose cards are dealt" if player is None else quote(player)
        raise InputError(
            f"No decision after the flop is by {who}, with known cards. Pick other hands, or name "
            "a `player` who showed down.",
            arguments=["player"],
        )
    return chosen, asked - len(chosen)
