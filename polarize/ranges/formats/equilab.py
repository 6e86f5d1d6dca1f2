"""Equilab's library of ranges: folders by leading dots, and percents before their hands."""

import re
from functools import partial

from polarize.core.arrays import Floats
from polarize.core.errors import quote
from polarize.core.limits import MAX_NESTING
from polarize.files.document import Document
from polarize.ranges.formats.contents import Contents, Entry
from polarize.ranges.text import Weights, number_of

_PASTED = re.compile(r"\{?(?:100:[2-9]{2}|\d{1,3}:[2-9]{0,2}[AKQJTso+])[^|]*$", re.IGNORECASE)


def read(document: Document) -> Contents | None:
    if not any(text.lower() == "[userdefined]" for _, text in document.lines[:5]):
        return _pasted_body(document)
    folders: list[tuple[int, str]] = []
    entries = []
    for line, text in document.all_lines:  # a name may hold a #, so comments are not cut
        text = text.strip()
        depth = len(text) - len(text.lstrip("."))
        if depth > MAX_NESTING:
            raise document.error(line, f"The folders nest more than {MAX_NESTING} deep.")
        if not depth:
            continue
        while folders and folders[-1][0] >= depth:
            folders.pop()
        name, brace, body = text[depth:].partition("{")
        folders.append((depth, name.strip()))
        if brace:
            path = "/".join(folder for _, folder in folders)
            entries.append(Entry(path, partial(_read_body, document, line, body)))
    return Contents("equilab", entries)


def _pasted_body(document: Document) -> Contents | None:
    if len(document.lines) != 1 or not _PASTED.match(document.lines[0][1]):
        return None
    line, text = document.lines[0]
    body = partial(_read_body, document, line, text.strip("{}") + "}")
    return Contents("equilab", [Entry("", body)])


def _read_body(document: Document, line: int, text: str) -> Floats:
    body, closed, _note = text.partition("}")
    if not closed:
        raise document.error(line, f"{quote('{' + text)} lacks its }}. Is the file cut short?")
    weights = Weights(document)
    weight: float | None = 1.0
    hands = " ".join(body.partition("°")[0].split()).replace(" :", ":").replace(": ", ":")
    for word in hands.replace(",", " ").split():
        percent, colon, token = word.rpartition(":")
        if colon:
            weight = number_of(percent, True)
        if weight is None or not 0 <= weight <= 1:
            raise document.error(
                line, f"{quote(word)} must start with a percent, as in 40:AKs.", word
            )
        weights.add(token, weight, line)
    return weights.finish()
