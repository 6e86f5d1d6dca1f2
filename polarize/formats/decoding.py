"""Bytes to text."""

import json
import re

from polarize.core.errors import InputError, quote
from polarize.ranges.document import Document

_LINE_ENDS = re.compile("(?<!\r)\r++\n|[\r\x0c\x85\u2028\u2029]")
_INVISIBLE = re.compile("[\ufeff\u200b-\u200f\u2060\ufe0e\ufe0f\x1a]")
_ODD_SPACES = re.compile("[\xa0\u2000-\u200a\u202f\u3000]")


def decode(data: bytes, name: str) -> Document:
    """Read UTF-8, UTF-16 or Windows-1252, with or without a byte order mark."""
    from bs4 import UnicodeDammit  # slow to import, and typed ranges do without it

    text = (
        UnicodeDammit(data, [json.detect_encoding(data), "cp1252"]).unicode_markup if data else ""
    )
    if text is None or "\0" in text:
        raise InputError(f"{quote(name)} is not a text file. Save or export it as text.")
    return Document(tidy(text), name)


def tidy(text: str) -> str:
    """Give text plain line ends and spaces, and drop the characters that cannot be seen."""
    return _ODD_SPACES.sub(" ", _INVISIBLE.sub("", _LINE_ENDS.sub("\n", text)))
