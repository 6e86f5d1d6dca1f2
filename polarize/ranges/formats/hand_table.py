"""A table with a row for each hand. Columns of weights, and of labels, tell its ranges apart."""

from functools import cache, partial
from itertools import pairwise
from typing import NamedTuple

from polarize.core.errors import listing, quote
from polarize.files.document import Document
from polarize.files.sheets import Row
from polarize.ranges.formats.columns import Role, filled_down, role_of
from polarize.ranges.formats.contents import Contents, Entry
from polarize.ranges.formats.scale import HandRow, Scale
from polarize.ranges.formats.titles import is_title
from polarize.ranges.text import ROUNDED, number_of
from polarize.ranges.tokens import hands_of, is_lettered_hand, not_a_hand


def read(document: Document, rows: list[Row]) -> Contents | None:
    rows = [row for row in rows if any(row[1])]
    start = next((i for i, (_, cells) in enumerate(rows[:20]) if any(map(hands_of, cells))), None)
    if start is None:
        return None
    above, data = rows[:start], rows[start:]
    first = data[0][1]
    header = _header(above, first)
    if joined := _two_row_header(above):
        above, header = above[:-2], joined
    named = [place for place, title in enumerate(header) if role_of(title) is Role.HAND]
    hand = named[0] if named else next(place for place, cell in enumerate(first) if cell)
    if not (named and sum(map(bool, header)) > 1) and not _is_table(document, data, hand):
        return None
    headed = False
    for line, cells in above:  # a mistyped first hand is no title
        has_weight = any(number_of(cell) is not None for cell in cells[hand + 1 :])
        if has_weight and (headed or not is_title(cells[0])) and cells != header:
            raise document.error(line, not_a_hand(cells[hand]), cells[hand])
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
    padded = [(line, (cells + [""] * len(header))[: len(header)]) for line, cells in data]
    return Contents("csv", entries_of(document, header, padded, hand))


def entries_of(document: Document, header: list[str], data: list[Row], hand: int) -> list[Entry]:
    """Return the ranges of a table whose first column of hands is known."""
    hands, labels, weights, unused = _columns(document, header, data, hand)
    data = _with_labels(document, data, labels, hand, bool(weights))
    ranges: dict[tuple[tuple[str, ...], int], list[HandRow]] = {}
    spelled: dict[str, str] = {}
    for line, cells in data:
        label = tuple(spelled.setdefault(cells[c].casefold(), cells[c]) for c in labels)
        for column in weights or [hand]:
            # Where tables stand side by side, a weight belongs to the nearest hands on its left.
            name = cells[max((c for c in hands if c <= column), default=hand)]
            cell = cells[column] if weights else ("1" if all(label) else "")
            if cell or (name and weights):
                ranges.setdefault((label, column), []).append((line, name, cell))
    blank = [(line, name) for rows in ranges.values() for line, name, cell in rows if not cell]
    if blank and len(weights) == 1:
        document.warn(blank[0][0], f"{quote(blank[0][1])} has no weight, so it is left out.")
    roles = [role_of(header[c]) for c in weights]
    if Role.WEIGHT in roles and Role.ACTION in roles:
        both = quote(header[weights[roles.index(Role.WEIGHT)]])
        document.warn(
            0, f"Each column is read by itself: the actions are not multiplied by {both}."
        )
    if unused and len(ranges) == 1:
        warn_of_unused(document, [header[c] for c in unused])

    @cache
    def scale(role: Role) -> Scale:
        """A column of percents must not divide one that is plainly something else."""
        alike = (role, Role.ACTION) if role is Role.UNKNOWN else (role,)
        blocks = (rows for (_, c), rows in ranges.items() if role_of(header[c]) in alike)
        return Scale(document, [cell for rows in blocks for *_, cell in rows])

    return [
        Entry(
            "/".join([*label, *([header[column]] if len(weights) > 1 else [])]),
            partial(scale(role_of(header[column])).read, rows),
            aliases=(("/".join([*label, header[column]]),) if weights else ()),
        )
        for (label, column), rows in ranges.items()
    ]


def warn_of_unused(document: Document, titles: list[str]) -> None:
    document.warn(0, f"The figures under {listing(map(quote, titles), 4)} are not read as weights.")


class _Columns(NamedTuple):
    """Which of a table's columns hold what."""

    hands: list[int]
    labels: list[int]
    weights: list[int]
    unused: list[int]  # figures of another kind


def _columns(document: Document, header: list[str], data: list[Row], hand: int) -> _Columns:
    titles, roles = [title.lower() for title in header], list(map(role_of, header))
    hands = [c for c, title in enumerate(titles) if c == hand or (title and title == titles[hand])]
    cells = {c: [row[c] for _, row in data if row[c]] for c in range(len(header)) if c not in hands}
    cells = {c: column for c, column in cells.items() if column and (titles[c] or c > hand)}
    numbers = {
        c: [n for n in map(number_of, column) if n is not None] for c, column in cells.items()
    }
    unused = [c for c in cells if roles[c] is Role.FIGURE and numbers[c]]
    others = [c for c in cells if roles[c] not in (Role.FIGURE, Role.NOTE, Role.HAND)]
    weights = [
        c for c in others if roles[c] is Role.WEIGHT or (numbers[c] and roles[c] is not Role.LABEL)
    ]
    repeats = len({row[hand] for _, row in data}) < len(data)
    labels = [
        c
        for c in others
        if c not in weights and (repeats or roles[c] is not Role.UNKNOWN or not weights)
    ]
    doubtful = [c for c in weights if roles[c] is Role.UNKNOWN and max(numbers[c]) > 1 + ROUNDED]
    keys = {tuple(row[c] for c in (hand, *labels)) for _, row in filled_down(data, labels)}
    # Hands that come again under the same labels are told apart by some column of numbers.
    if (doubtful and len(hands) == 1 and len(keys) < len(data)) or not (weights or labels):
        raise document.error(
            data[0][0],
            f"It is not clear which of the columns {listing(map(quote, header))} has weights. Head "
            'weights "weight" or with an action, and labels with a word such as "stack".',
        )
    return _Columns(hands, labels, weights, unused)


def _with_labels(
    document: Document, data: list[Row], labels: list[int], hand: int, weighted: bool
) -> list[Row]:
    """Repeat blank labels, but for an action that is written out for every hand that takes it."""
    last = [cells[labels[-1]] for _, cells in data] if labels else []
    if weighted or labels[-1] < hand or all(last):
        return filled_down(data, labels)
    line, cells = data[last.index("")]
    written_out = any(above and above == below for above, below in pairwise(last))
    meaning = "is in no range" if written_out else "takes the one above it"
    document.warn(line, f"{quote(cells[hand])} has no label, so it {meaning}.")
    return filled_down(data, labels[:-1] if written_out else labels)


def _two_row_header(above: list[Row]) -> list[str]:
    """Join a row of seats, each over several columns, to the row of actions under it."""
    if len(above) < 2 or len(top := above[-2][1]) != len(low := above[-1][1]):
        return []
    titles = [title for title in low if title]
    if (
        len(set(titles)) == len(titles)
        or sum(map(bool, top)) < 2
        or not any(role_of(t) is Role.ACTION for t in titles)
        or any(map(number_of, titles))
    ):
        return []
    groups = [next(filter(None, top[place::-1]), "") for place in range(len(top))]
    return ["/".join(dict.fromkeys(filter(None, pair))) for pair in zip(groups, low, strict=True)]


def _header(above: list[Row], first: list[str]) -> list[str]:
    """Return the nearest row above the hands that names columns, or none."""
    for _, cells in reversed(above):
        if any(role_of(cell) is Role.HAND for cell in cells) and len(cells) >= len(first):
            return cells
    cells = above[-1][1] if above else []
    return cells if len(cells) >= len(first) and any(cells[1:]) else []


def _is_table(document: Document, data: list[Row], hand: int) -> bool:
    """Tell rows of weights from lines of hands, in which 22 and 75 are numbers too."""
    beside = [cell for _, cells in data for cell in cells[hand + 1 :] if cell]
    # A first row may have lost its weight, and is then refused with the others that are short.
    after = ([cell for cell in cells[hand + 1 :] if cell] for _, cells in data)
    first = next(filter(None, after), [])
    if not hands_of(data[0][1][hand]) or not first or None in map(number_of, first):
        return False
    if len(first) >= 12 and not is_lettered_hand(data[0][1][hand]):
        return False  # a row of a grid
    if any(map(is_lettered_hand, beside)):
        return False
    if any(number_of(cell) is not None and not hands_of(cell) for cell in beside):
        return True
    pairs = [(line, cells) for line, cells in data if len(cells) == hand + 2]
    if len(pairs) > 1 and all(len(cells) <= hand + 2 for _, cells in data):
        advice = "is read as a hand and its weight. If both are hands, put all on one line."
        if len(pairs) == len(data):
            document.warn(pairs[0][0], f"{quote(','.join(pairs[0][1]))} {advice}")
        return True
    return False
