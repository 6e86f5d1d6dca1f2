"""Read users' files however they were saved, and write ours whole or not at all."""

import codecs
import os
import re
import sys
import uuid
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import BinaryIO

from polarize.errors import InputError, did_you_mean, quote

FilePath = str | os.PathLike[str]

STANDARD_INPUT = "-"
MAX_BYTES = 16 * 2**20
MAX_NESTING = 32

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_LINE_ENDS = re.compile("(?<!\r)\r++\n|[\r\x0c\x85\u2028\u2029]")
_INVISIBLE = re.compile("[\ufeff\u200b-\u200f\u2060\ufe0e\ufe0f\x1a]")
_ODD_SPACES = re.compile("[\xa0\u2000-\u200a\u202f\u3000]")


_watched: list[set[Path]] = []


@contextmanager
def sparing_inputs() -> Iterator[None]:
    """Within this, `write_files` refuses to replace a file that was read."""
    _watched.append(set())
    try:
        yield
    finally:
        _watched.pop()


def is_file(path: FilePath) -> bool:
    """Whether the path names something readable as a file. Any text may be asked about."""
    try:
        return Path(path).exists() and not Path(path).is_dir()
    except (OSError, ValueError):
        return False


def locate(name: FilePath, folder: Path | None = None) -> Path:
    """Return the path that a user means, relative to the folder of the file that names it."""
    path = Path(os.path.expanduser(name))  # noqa: PTH111 (Path's version raises on "~nobody")
    if folder is None:
        return path
    portable = folder / str(path).replace("\\", "/")  # the file may come from Windows
    return portable if is_file(portable) else folder / path


def names_beside(path: Path) -> list[str]:
    try:
        return [entry.name for entry in path.parent.iterdir()]
    except (OSError, ValueError):
        return []


def missing_file(path: Path, others: Iterable[str] = ()) -> InputError:
    """Return the error for a file that is not there, with the nearest name that is."""
    if os.path.isdir(path):  # noqa: PTH112 (Path's version raises on a name that is too long)
        return InputError(f"{quote(path)} is a folder. Name a file in it.")
    advice = did_you_mean(path.name, [*others, *names_beside(path)])
    return InputError(f"There is no file {quote(path)}. {advice or 'Check the name and folder.'}")


def read_bytes(path: Path) -> bytes:
    if not is_file(path):
        raise missing_file(path)
    for inputs in _watched:
        inputs.add(path.resolve())
    try:
        with path.open("rb") as stream:
            return _read_stream(stream, str(path))
    except OSError as error:
        raise InputError(f"Cannot read {quote(path)}: {error.strerror}.") from None


def _read_stream(stream: BinaryIO, name: str) -> bytes:
    data = stream.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise InputError(f"{quote(name)} is over the limit of 16 MiB. Split it into smaller files.")
    return data


def read_standard_input() -> bytes:
    """Read it once, so that several arguments can each take a range from it."""
    return b"" if sys.stdin is None else _read_once(sys.stdin.buffer)


@cache
def _read_once(stream: BinaryIO) -> bytes:
    return _read_stream(stream, "standard input")


def read_text(path: Path) -> str:
    return decode(read_bytes(path), str(path))


def decode(data: bytes, name: str) -> str:
    """Decode UTF-8, UTF-16 or Windows-1252, with or without a byte order mark."""
    for encoding in _likely_encodings(data):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return tidy(text)
    raise InputError(f"{quote(name)} is not a text file. Save or export it as text.")


def tidy(text: str) -> str:
    """Give text plain line ends and spaces, and drop the characters that cannot be seen."""
    return _ODD_SPACES.sub(" ", _INVISIBLE.sub("", _LINE_ENDS.sub("\n", text)))


def _likely_encodings(data: bytes) -> tuple[str, ...]:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return (encoding,)
    if b"\0" in data:
        return ("utf-16-le" if data[1::2].count(0) >= data[::2].count(0) else "utf-16-be",)
    return ("utf-8", "cp1252")


def write_files(folder: Path, contents: Mapping[str, bytes]) -> None:
    """Write every file beside its place first, and move them all in only when all are whole."""
    drafts: dict[Path, Path] = {}
    try:
        for name, content in contents.items():
            target = folder / name
            if target.is_dir():
                raise InputError(f"Cannot write {quote(target)}: it is a folder.")
            if any(target.resolve() in inputs for inputs in _watched):
                raise InputError(f"Writing would replace the input {quote(target)}. Change --out.")
            folder.mkdir(parents=True, exist_ok=True)
            drafts[target] = _draft_in(folder)
            drafts[target].write_bytes(content)
        for target, draft in drafts.items():
            draft.replace(target)
    except OSError as error:
        raise cannot_write(folder, error) from None
    finally:
        for draft in filter(is_file, drafts.values()):
            draft.unlink()


def check_writable(folder: Path) -> None:
    """Fail before the work, not after it."""
    try:
        nearest = next(place for place in (folder, *folder.absolute().parents) if place.exists())
        (draft := _draft_in(nearest)).touch()
        draft.unlink()
    except OSError as error:
        raise cannot_write(folder, error) from None


def _draft_in(folder: Path) -> Path:
    return folder / f".{uuid.uuid4().hex}.part"


def cannot_write(path: Path, error: OSError) -> InputError:
    return InputError(f"Cannot write to {quote(path)}: {error.strerror}. Choose another place.")
