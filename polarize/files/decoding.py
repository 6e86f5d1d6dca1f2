"""Bytes to text."""

import io
import json
import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, TYPE_CHECKING

from polarize.core.errors import InputError, quote
from polarize.files.document import Document

if TYPE_CHECKING:
    from bs4 import UnicodeDammit

SAMPLE = 2**20  # bytes

_LINE_ENDS = re.compile("(?<!\r)\r++\n|[\r\x0c\x85\u2028\u2029]")
_INVISIBLE = re.compile("[\ufeff\u200b-\u200f\u2060\ufe0e\ufe0f\x1a]")
_ODD_SPACES = re.compile("[\xa0\u2000-\u200a\u202f\u3000]")

logging.getLogger("bs4.dammit").setLevel(logging.ERROR)  # or a binary file gets a stray warning


def decode(data: bytes, name: str) -> Document:
    text = _decoded(data).unicode_markup if data else ""
    if text is None or "\0" in text:
        raise InputError(f"{quote(name)} is not a text file. Save or export it as text.")
    return Document(tidy(text), name)


@contextmanager
def as_text(stream: IO[bytes]) -> Iterator[IO[str]]:
    """Read a file that may be too large to hold, in the encoding of its first lines."""
    lines = stream.read(SAMPLE) + stream.readline(SAMPLE)
    stream.seek(0)
    whole_letters = lines + bytes(len(lines) % 2)  # UTF-16 has two bytes for a line's end
    text = io.TextIOWrapper(stream, _decoded(whole_letters).original_encoding or "utf-8", "replace")
    try:
        yield text
    finally:
        if not stream.closed:
            text.detach()  # or it would close the stream, which is the caller's


def _decoded(data: bytes) -> "UnicodeDammit":
    """Read UTF-8, UTF-16 or Windows-1252, with or without a byte order mark."""
    from bs4 import UnicodeDammit  # slow to import, and typed ranges do without it

    return UnicodeDammit(data, user_encodings=[json.detect_encoding(data), "cp1252"])


def tidy(text: str) -> str:
    """Give text plain line ends and spaces, and drop the characters that cannot be seen."""
    return _ODD_SPACES.sub(" ", _INVISIBLE.sub("", _LINE_ENDS.sub("\n", text)))
