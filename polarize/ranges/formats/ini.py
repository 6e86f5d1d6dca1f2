"""`key = range` lines, under optional `[section]` lines."""

import re
from functools import partial

from polarize.core.errors import quote
from polarize.files.document import Document, TextLine
from polarize.ranges.formats.contents import Contents, Entry
from polarize.ranges.formats.titles import is_title
from polarize.ranges.text import hand_share, weights_of

_SECTION = re.compile(r"\[([^\[\]]+)\]")
_SETTINGS = "strategy"


def read(document: Document) -> Contents | None:
    if "=" not in document.text:
        return None
    lines = [line for line in document.lines if not line[1].startswith(";")]
    if not any(_is_named_range(text) for _, text in lines):
        return None
    section = ""
    values: list[tuple[str, str, list[TextLine]]] = []
    for line, text in lines:
        key, equals, value = (part.strip() for part in text.partition("="))
        if heading := _SECTION.fullmatch(text):
            section = heading[1].strip()
        elif equals:
            values.append((section, key, [(line, value)] if value else []))
        elif values and values[-1][0] == section:
            values[-1][2].append((line, text))  # a long range carries on
        elif section or not is_title(text):
            raise document.error(line, f"{quote(text)} needs a name. Write name = hands.")
    entries = [
        Entry(f"{section}/{key}".lstrip("/"), partial(weights_of, document, hands))
        for section, key, hands in values
        if hands and section.lower() != _SETTINGS
    ]
    return Contents("ini", entries)


def _is_named_range(text: str) -> bool:
    key, _, value = text.partition("=")
    return hand_share(value) >= 0.5 and "," not in key and not value.strip().isdigit()
