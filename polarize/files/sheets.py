"""Cut CSV text and Markdown tables into rows of cells."""

import csv
import re
from collections.abc import Iterator

from polarize.files.document import Document, TextLine, uncommented

Row = tuple[int, list[str]]  # its line, and its cells

MOST_LINES_IN_A_CELL = 200

_NOT_A_ROW = re.compile(r'"?sep=."?|(?=.*\||.*---)[\s|:]*+-[\s|:-]*+| *+', re.IGNORECASE)
_OPEN_QUOTE = re.compile(r'(?:^|[,;\t]) *"(?:[^"]|"")*+$')


def rows_of(document: Document, comments: bool = True) -> list[Row]:
    """Return the rows of CSV text. Text that is no CSV gives no rows."""
    lines = [(n, uncommented(text) if comments else text) for n, text in document.all_lines]
    lines = [line for line in _records(lines) if not _NOT_A_ROW.fullmatch(line[1])]
    delimiter = delimiter_of([text for _, text in lines])
    if delimiter == "|" and len(lines) == 1:  # a range and its filter
        return []
    try:
        return [(number, _cells(text, delimiter)) for number, text in lines]
    except csv.Error:
        return []


def delimiter_of(lines: list[str]) -> str:
    """Return the first of tab, semicolon, bar and comma that most lines have, or else a space.

    csv.Sniffer will not do: it gives up at a title or a short row, and takes decimal commas.
    """
    sample = [re.sub('"[^"]*"', "", text) for text in lines[:200] if not text.startswith("#")]
    if sum(text.startswith("|") for text in sample) > 1:  # a Markdown table
        return "|"
    common = (
        mark for mark in "\t;|," if 2 * sum(mark in text for text in sample) >= len(sample) > 0
    )
    return next(common, " ")


def _records(lines: list[TextLine]) -> Iterator[TextLine]:
    """Join the lines that a quoted cell runs over. A quote that is never closed joins none."""
    place = 0
    while place < len(lines):
        number, text = lines[place]
        place += 1
        if text.count('"') % 2 and _OPEN_QUOTE.search(text):
            later = [text for _, text in lines[place : place + MOST_LINES_IN_A_CELL]]
            count = next((n for n, more in enumerate(later, 1) if more.count('"') % 2), 0)
            text, place = " ".join([text, *later[:count]]), place + count
        yield number, text


def _cells(text: str, delimiter: str) -> list[str]:
    if delimiter == " ":
        return text.split()
    if delimiter == "|" and text.startswith("|"):
        return [cell.strip(" *`") for cell in text.rstrip().removesuffix("|").split("|")[1:]]
    if '"' not in text:  # csv would refuse a long cell, such as a whole range by combo
        return [cell.strip() for cell in text.split(delimiter)]
    cells = next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))
    return [cell.strip() for cell in cells]
