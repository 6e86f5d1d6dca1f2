"""A sheet of range text, with a named range in each row or in each column."""

from functools import partial

from polarize.formats.ranges.contents import Contents, Entry, Row
from polarize.formats.titles import SEAT_NAME, is_title
from polarize.ranges.document import Document
from polarize.ranges.text import hand_share, weights_of


def read(document: Document, rows: list[Row]) -> Contents | None:
    rows = [row for row in rows if any(row[1])]
    start = next((i for i, (_, cells) in enumerate(rows[:20]) if _are_hands(cells[1:])), None)
    if start is None or len(rows) < 2 or not all(is_title(" ".join(c)) for _, c in rows[:start]):
        return None
    data = rows[start:]
    if all(is_title(cells[0]) and "|" not in "".join(cells) for _, cells in data):
        header = rows[start - 1][1] if start else []
        return Contents("csv", _by_row(document, header, data))
    if start and _are_columns(header := rows[start - 1][1], data):
        entries = [
            Entry(title, partial(weights_of, document, [(n, cells[column]) for n, cells in data]))
            for column, title in enumerate(header)
            if title
        ]
        return Contents("csv", entries)
    return None


def _by_row(document: Document, header: list[str], data: list[Row]) -> list[Entry]:
    """Several titled columns hold a range each. Otherwise the rest of the row is one range."""
    titled = sum(map(bool, header[1:])) > 1 and all(len(c) == len(header) for _, c in data)
    entries = []
    for line, (name, *cells) in data:
        texts = zip(header[1:], cells, strict=True) if titled else [("", ",".join(cells))]
        entries += [
            Entry(
                f"{name.rstrip(':')}/{title}".rstrip("/"),
                partial(weights_of, document, [(line, text)]),
            )
            for title, text in texts
            if text.strip(",")
        ]
    return entries


def _are_hands(cells: list[str]) -> bool:
    return hand_share(" ".join(cells[:20])) > 0.5


def _are_columns(header: list[str], data: list[Row]) -> bool:
    """A title with a comma in it, over lines of hands, has the same shape but not these signs."""
    if sum(map(bool, header)) < 2 or any(len(cells) != len(header) for _, cells in data):
        return False
    hands = [cell for _, cells in data for cell in cells if cell]
    ragged = any(not cells[0] for _, cells in data)
    seats = all(SEAT_NAME.search(title) for title in header if title)
    return seats or ragged or len(set(hands)) < len(hands)
