"""A table with a row for each hand, and a column of weights for each range."""

from functools import partial

from polarize.errors import quote, warn
from polarize.ranges.document import Contents, Document, Entry, is_title
from polarize.ranges.formats.grid import Row, is_lettered_hand
from polarize.ranges.formats.scale import HAND_WORDS, NOT_WEIGHTS, Scale
from polarize.ranges.text import number_of
from polarize.ranges.tokens import hands_of, not_a_hand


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
    for line, cells in above:
        if any(number_of(cell) is not None for cell in cells[hand + 1 :]) and not is_title(
            cells[0]
        ):
            raise document.error(line, not_a_hand(cells[hand]))
    data = [row for row in data if row[1] != header]  # repeated on each printed page
    width = len(header) if header else hand + 2
    for line, cells in data:
        if any(cells[width:]) or len(cells) < hand + 2 - (len(header) == hand + 1):
            raise document.error(
                line,
                f"{quote(','.join(cells))} does not have {width} cells. Name each column in a "
                "header row, and write decimals with a point.",
            )
    padded = [(line, cells + [""] * (width - len(cells))) for line, cells in data]
    columns = _weight_columns(header, padded, hand) if header else [hand + 1]
    scale = Scale(document, [cells[column] for _, cells in padded for column in columns])
    entries = [
        Entry(
            header[column] if len(columns) > 1 else "",
            partial(scale.read, [(line, cells[hand], cells[column]) for line, cells in padded]),
        )
        for column in columns
    ]
    return Contents("csv", entries or _actions(document, header, padded, hand))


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
        warn(document.at(data[0][0], f"{quote(','.join(data[0][1]))} {advice}"))
        return True
    return False


def _weight_columns(header: list[str], data: list[Row], hand: int) -> list[int]:
    return [
        column
        for column, title in enumerate(header)
        if column != hand
        and (title or column > hand)
        and title.lower() not in NOT_WEIGHTS
        and any(number_of(cells[column]) is not None for _, cells in data)
    ]


def _actions(document: Document, header: list[str], data: list[Row], hand: int) -> list[Entry]:
    """Read `hand,action` rows as one range for each action."""
    titles = [title.lower() for title in header]
    if "action" not in titles:
        line, cells = data[0]
        raise document.error(line, f"{quote(','.join(cells))} has no weight beside its hand.")
    by_action: dict[str, list[tuple[int, str, str]]] = {}
    for line, cells in data:
        if action := cells[titles.index("action")].lower():
            by_action.setdefault(action, []).append((line, cells[hand], "1"))
    return [
        Entry(name, partial(Scale(document, ()).read, rows)) for name, rows in by_action.items()
    ]
