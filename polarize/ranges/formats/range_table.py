"""A sheet of range text, with a named range in each row or in each column."""

import re
from collections.abc import Iterator
from functools import partial

from polarize.core.errors import quote
from polarize.files.document import Document
from polarize.files.sheets import Row
from polarize.ranges.formats.columns import Role, filled_down, role_of
from polarize.ranges.formats.contents import Contents, Entry, under
from polarize.ranges.formats.titles import SEAT_NAME, is_title
from polarize.ranges.text import hand_share, weights_of
from polarize.ranges.tokens import hands_of, is_lettered_hand

_RANGE_TITLE = re.compile(r"(.*[ _])?ranges?([ _](text|string))?", re.IGNORECASE)
_NEVER_LABELS = (Role.NOTE, Role.FIGURE, Role.WEIGHT)


def read_by_header(document: Document, rows: list[Row], needs_the_word: bool) -> Contents | None:
    """Read a table whose header says which columns are ranges. The others are labels or notes."""
    rows = [row for row in rows if any(row[1])]
    for top, (_, header) in enumerate(rows[:20]):
        if (
            sum(map(bool, header)) < 2
            or any(map(is_lettered_hand, header))
            or header[0][:2] == "# "
        ):
            continue
        data = [row for row in rows[top + 1 :] if len(row[1]) > 1 and row[1] != header]
        if columns := _range_columns(header, data[:50], needs_the_word):
            tables = list(_under_headings(rows, top))
            return Contents(
                "csv",
                [
                    under((title if len(tables) > 1 else ""), entry)
                    for title, (_, titles), *below in tables
                    for entry in _by_header(
                        document,
                        titles,
                        below,
                        columns if titles == header else _range_columns(titles, below, False),
                    )
                ],
            )
    return None


def _under_headings(rows: list[Row], top: int) -> Iterator[tuple[str, Row, *tuple[Row, ...]]]:
    """Yield each table's heading, header and rows. Notes often have several, one after another."""
    header = rows[top][1]
    starts = [
        place
        for place in range(top, len(rows))
        if place == top
        or (len(rows[place - 1][1]) == 1 < len(rows[place][1]) and rows[place][1][0] == header[0])
    ]
    for start, end in zip(starts, [*starts[1:], len(rows)], strict=True):
        heading = rows[start - 1][1][0].strip("#*: ") if start else ""
        below = (row for row in rows[start + 1 : end] if len(row[1]) > 1 and row[1] != header)
        yield heading, rows[start], *below


def _range_columns(header: list[str], data: list[Row], needs_the_word: bool) -> list[int]:
    named = [c for c, title in enumerate(header) if _RANGE_TITLE.fullmatch(title)]
    if not data or (needs_the_word and not named):
        return []
    columns = [
        [cells[c] for _, cells in data if c < len(cells) and cells[c]] for c in range(len(header))
    ]
    texts = [c for c, column in enumerate(columns) if 2 * sum(map(_is_range, column)) > len(column)]
    if needs_the_word:
        single = all(hands_of(cell) for c in texts for cell in columns[c])
        by_hand = single and {Role.HAND, Role.WEIGHT} & set(map(role_of, header))
        return [] if by_hand or not set(named) & set(texts) else _beside_named(header, named, texts)
    regular = all(len(cells) == len(header) for _, cells in data) and is_title(" ".join(header))
    texts = [c for c in texts if header[c] and not all(map(str.isdigit, columns[c]))]
    return texts if regular and texts and texts[0] > 0 and columns[0] else []


def _beside_named(header: list[str], named: list[int], texts: list[int]) -> list[int]:
    return [c for c in texts if c in named or (c > named[0] and role_of(header[c]) is Role.ACTION)]


def _by_header(
    document: Document, header: list[str], data: list[Row], ranges: list[int]
) -> list[Entry]:
    if not ranges:
        raise document.error(
            data[0][0] if data else 0, f"The table {quote(','.join(header))} has no ranges."
        )
    data = [_fitted(document, header, row, ranges) for row in data]
    data = [row for row in data if any(row[1][c] for c in ranges) or not row[1][0].startswith("#")]
    roles = list(map(role_of, header))
    others = [c for c in range(len(header)) if c not in ranges and roles[c] not in _NEVER_LABELS]
    labels = [c for c in others if c < ranges[0] or roles[c] is Role.LABEL] or others[:1]
    data = filled_down(data, labels)
    if len({tuple(cells[c] for c in labels) for _, cells in data}) < len(data):
        labels = others
    if Role.WEIGHT in roles:
        document.warn(0, f"{quote(header[roles.index(Role.WEIGHT)])} is not applied to the ranges.")
    if but := [t for t in header if re.match("(?i)except|exclud|without|minus", t)]:
        document.warn(0, f"The column {quote(but[0])} is only a note. Its hands are not taken out.")
    entries = []
    for line, cells in data:
        name = "/".join(filter(None, (cells[c].rstrip(":") for c in labels)))
        for column in (column for column in ranges if cells[column] not in ("", "-", "–")):
            full = f"{name}/{header[column]}".lstrip("/")
            read = partial(weights_of, document, [(line, cells[column])])
            entries.append(Entry(full if len(ranges) > 1 else name, read, aliases=(full,)))
    return entries


def _fitted(document: Document, header: list[str], row: Row, ranges: list[int]) -> Row:
    """Put back together a range whose commas were not in quotes."""
    line, cells = row
    cells = cells + [""] * (len(header) - len(cells))
    start = end = ranges[-1]
    spare = len(cells) - len(header)
    if len(ranges) > 1 and any(cells[len(header) :]):
        problem = (
            f"{quote(','.join(cells))} has more cells than the header. Put each range in quotes."
        )
        raise document.error(line, problem)
    while spare and (start + 1 == len(header) or _is_range(cells[end + 1])):
        end, spare = end + 1, spare - 1
    after = "".join(cells[end + 1 : end + 2])
    if (
        end == ranges[-1] + len(cells) - len(header)
        and hands_of(cells[end])
        and is_lettered_hand(after)
    ):
        document.warn(
            line, f"{quote(after)} is under {quote(header[start + 1])}, so not in the range."
        )
    return line, [*cells[:start], ",".join(cells[start : end + 1]), *cells[end + 1 :]][
        : len(header)
    ]


def _is_range(cell: str) -> bool:
    return hand_share(cell) >= 0.5


def read_by_shape(document: Document, rows: list[Row]) -> Contents | None:
    rows = [row for row in rows if any(row[1])]
    start = next((i for i, (_, cells) in enumerate(rows[:20]) if _are_hands(cells[1:])), None)
    if start is None or len(rows) < 2 or not all(is_title(" ".join(c)) for _, c in rows[:start]):
        return None
    data = rows[start:]
    names = [cells[0] for _, cells in data]
    named = 2 * sum(map(is_title, names)) > len(names) and not any(map(_is_range, names))
    if (
        all(names)
        and (named or all(map(is_title, names)))
        and not any("|" in "".join(c) for _, c in data)
    ):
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
