"""A table with a row for each hand. Columns of weights, and of labels, tell its ranges apart."""

from functools import partial

from polarize.core.errors import quote
from polarize.formats.ranges.contents import Contents, Entry, Row
from polarize.formats.ranges.scale import HAND_WORDS, NOT_WEIGHTS, HandRow, Scale
from polarize.formats.titles import is_title
from polarize.ranges.document import Document
from polarize.ranges.text import number_of
from polarize.ranges.tokens import hands_of, is_lettered_hand, not_a_hand

_LABEL_WORDS = ("action", "position", "pos", "seat", "player", "spot", "range", "name", "node")
_WEIGHT_WORDS = ("weight", "frequency", "freq")


def read(document: Document, rows: list[Row]) -> Contents | None:
    rows = [row for row in rows if any(row[1])]
    start = next((i for i, (_, cells) in enumerate(rows[:20]) if any(map(hands_of, cells))), None)
    if start is None:
        return None
    above, data = rows[:start], rows[start:]
    first = data[0][1]
    header = _header(above, first)
    named = [place for place, title in enumerate(header) if title.lower() in HAND_WORDS]
    hand = named[0] if named else next(place for place, cell in enumerate(first) if cell)
    if not (named and sum(map(bool, header)) > 1) and not _is_table(document, data, hand):
        return None
    headed = False
    for line, cells in above:  # a mistyped first hand is no title
        has_weight = any(number_of(cell) is not None for cell in cells[hand + 1 :])
        if has_weight and (headed or not is_title(cells[0])) and cells != header:
            raise document.error(line, not_a_hand(cells[hand]))
        headed |= cells == header
    # A header may be repeated on each printed page, and a sum may close the table.
    data = [row for row in data if row[1] != header and row[1][0].lower() not in ("total", "sum")]
    if not data:  # a sum such as 22 looked like the first hand
        raise document.error(rows[start][0], f"{quote(','.join(first))} has no hands above it.")
    header = header or [*[""] * hand, "hand", "weight"]
    for line, cells in data:
        if any(cells[len(header) :]) or len(cells) < min(hand + 2, len(header)):
            raise document.error(
                line,
                f"{quote(','.join(cells))} does not have {len(header)} cells. Name each column in "
                "a header row, and write decimals with a point.",
            )
    padded = [(line, cells + [""] * (len(header) - len(cells))) for line, cells in data]
    return Contents("csv", entries_of(document, header, padded, hand))


def entries_of(document: Document, header: list[str], data: list[Row], hand: int) -> list[Entry]:
    """Return the ranges of a table whose first column of hands is known."""
    titles = [title.lower() for title in header]
    hands = [c for c, title in enumerate(titles) if c == hand or (title and title == titles[hand])]
    others = [c for c, title in enumerate(titles) if c not in hands and title not in NOT_WEIGHTS]
    others = [c for c in others if (titles[c] or c > hand) and any(cells[c] for _, cells in data)]
    weights = [c for c in others if _holds_weights(titles[c], [cells[c] for _, cells in data])]
    repeats = len({cells[hand] for _, cells in data}) < len(data)
    labels = [c for c in others if c not in weights and (repeats or titles[c] in _LABEL_WORDS)]
    if not weights and not labels:
        line, cells = data[0]
        raise document.error(line, f"{quote(','.join(cells))} has no weight beside its hand.")
    ranges: dict[tuple[tuple[str, ...], int], list[HandRow]] = {}
    spelled: dict[str, str] = {}
    for line, cells in data:
        label = tuple(spelled.setdefault(cells[c].casefold(), cells[c]) for c in labels)
        for column in weights or [hand]:
            # Where tables stand side by side, a weight belongs to the nearest hands on its left.
            name = cells[max((c for c in hands if c <= column), default=hand)]
            cell = cells[column] if weights else "1" * any(label)
            if cell or (name and weights):
                ranges.setdefault((label, column), []).append((line, name, cell))
    blank = [(line, name) for rows in ranges.values() for line, name, cell in rows if not cell]
    if blank and len(weights) == 1:
        document.warn(blank[0][0], f"{quote(blank[0][1])} has no weight, so it is left out.")
    scale = Scale(document, [cell for rows in ranges.values() for *_, cell in rows])
    return [
        Entry(
            "/".join([*label, *[header[column]] * (len(weights) > 1)]),
            partial(scale.read, rows),
        )
        for (label, column), rows in ranges.items()
    ]


def _holds_weights(title: str, cells: list[str]) -> bool:
    numbers = any(number_of(cell) is not None for cell in cells)
    return title in _WEIGHT_WORDS or (numbers and title not in _LABEL_WORDS)


def _header(above: list[Row], first: list[str]) -> list[str]:
    """Return the nearest row above the hands that names columns, or none."""
    for _, cells in reversed(above):
        if any(cell.lower() in HAND_WORDS for cell in cells) and len(cells) >= len(first):
            return cells
    cells = above[-1][1] if above else []
    return cells if len(cells) >= len(first) and any(cells[1:]) else []


def _is_table(document: Document, data: list[Row], hand: int) -> bool:
    """Tell rows of weights from lines of hands, in which 22 and 75 are numbers too."""
    beside = [cell for _, cells in data for cell in cells[hand + 1 :] if cell]
    first = [cell for cell in data[0][1][hand + 1 :] if cell]
    if not hands_of(data[0][1][hand]) or not first or None in map(number_of, first):
        return False
    if len(first) >= 12 and not is_lettered_hand(data[0][1][hand]):
        return False  # a row of a grid
    if any(map(is_lettered_hand, beside)):
        return False
    if any(number_of(cell) is not None and not hands_of(cell) for cell in beside):
        return True
    if len(data) > 1 and all(len(cells) == hand + 2 for _, cells in data):
        advice = "is read as a hand and its weight. If both are hands, put all on one line."
        document.warn(data[0][0], f"{quote(','.join(data[0][1]))} {advice}")
        return True
    return False
