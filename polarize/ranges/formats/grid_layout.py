"""Find the 13 x 13 grids in a sheet: alone, stacked or side by side, with headers or without."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from polarize.core.cards import CLASS_NAMES, RANKS
from polarize.core.errors import InputError, quote
from polarize.files.document import Document
from polarize.files.sheets import Row
from polarize.ranges.formats.titles import is_title
from polarize.ranges.text import number_of

Titled = tuple[str, list[Row] | InputError]  # a grid, or why it cannot be read

WIDE = 7  # a row with fewer cells is no attempt at a grid
_HEADERS = list(RANKS[::-1])
_PLACES = {  # where in a grid each name may stand
    name: [divmod(cell, 13) for cell, own in enumerate(CLASS_NAMES) if own.upper().startswith(name)]
    for name in {written.upper() for own in CLASS_NAMES for written in (own, own[:2])}
}


def with_headers(document: Document, rows: list[Row]) -> list[Titled]:
    grids: list[Titled] = []
    for top, (line, cells) in enumerate(rows):
        if len(cells) < WIDE or not ("K" in cells or "k" in cells):
            continue
        ranks = [_rank(cell) for cell in cells]
        for left in range(len(ranks)):
            if ranks[left : left + 3] not in (["A", "K", "Q"], ["Q", "K", "A"]):
                continue
            if ranks[left : left + 13] != _HEADERS:
                problem = f"The header {quote(','.join(cells))} must run from A down to 2."
                raise document.error(line, problem)
            try:
                grids.append((_title(rows, top, left), _under_header(document, rows, top, left)))
            except InputError as error:
                grids.append((_title(rows, top, left), error))
    whole = [grid for _, grid in grids if isinstance(grid, list)]
    if grids and len(whole) == len(grids):
        _refuse_leftovers(document, rows, whole)
    return grids


def by_names(rows: list[Row]) -> list[Titled]:
    """Find grids without headers from where their cells name hands, if that changes anything."""
    wide = [(top, cells) for top, (_, cells) in enumerate(rows) if len(cells) >= WIDE]
    named = {
        (top, left): places
        for top, cells in wide
        for left, cell in enumerate(cells)
        if cell and (places := _PLACES.get(bare(re.split(r"[\s:]", cell)[0])))
    }
    if not any(
        len(places) > 1 or " " in rows[y][1][x] or hasattr(rows[y][1][x], "colour")
        for (y, x), places in named.items()
    ):
        return []  # as range text it means the same
    corners = Counter(
        (y - row, x - column) for (y, x), places in named.items() for row, column in places
    )
    found = []
    for (top, left), count in corners.most_common():
        inside = [(top + row, left + column) for row in range(13) for column in range(13)]
        if (
            count >= WIDE
            and len({y for y, x in inside if (y, x) in named}) > 1
            and count == sum(place in named for place in inside)
        ):
            found.append((top, left))
            for place in inside:
                named.pop(place, None)
    if any(not rows[y][1][x].isdigit() for y, x in named):
        return []
    return [
        (_title(rows, top, left + 1, corner=False), _block(rows, top, left))
        for top, left in sorted(found)
    ]


def bare(hand: str) -> str:
    return hand.upper().replace("10", "T")


def _block(rows: list[Row], top: int, left: int) -> list[Row]:
    padded = (rows[y] if 0 <= y < len(rows) else (0, []) for y in range(top, top + 13))
    return [
        (line, [cells[x] if 0 <= x < len(cells) else "" for x in range(left, left + 13)])
        for line, cells in padded
    ]


def without_headers(document: Document, rows: list[Row]) -> Iterator[Titled]:
    uses = Counter(cell for _, cells in rows for cell in cells if cell)
    title: list[str] = []
    for titles, same in groupby(rows, key=lambda row: _is_title_row(row[1], uses, len(rows))):
        block = list(same)
        if titles:
            title = block[-1][1]
        elif any(any(cells) for _, cells in block):
            for left, grid in _bare_grids(document, block):
                yield next(filter(None, title[left : left + 13]), ""), grid


def _refuse_leftovers(document: Document, rows: list[Row], grids: list[list[Row]]) -> None:
    """Many full rows outside the grids that were found are another grid, which must not vanish."""
    taken: Counter[int] = Counter()
    for line, cells in (row for grid in grids for row in grid):
        taken[line] += 14 - cells.count("")  # with the row's header
    left_over = [
        line
        for line, cells in rows
        if len(cells) - cells.count("") - taken[line] >= WIDE and not {"K", "k"} & set(cells[1:])
    ]
    if len(left_over) >= WIDE and len(left_over) > 2 * len(grids):
        problem = "This looks like one more grid. Give it headers from A to 2, like the others."
        raise document.error(left_over[0], problem)


def _rank(cell: str) -> str:
    number = number_of(cell)  # a spreadsheet may write the header 9 as 9.0
    return cell.upper() if number is None else "T" if number == 10 else f"{number:g}"


def _title(rows: list[Row], top: int, left: int, corner: bool = True) -> str:
    """Return the nearest words above a grid, or else those in its corner."""
    first = max(left - 1, 0)
    for _, cells in reversed(rows[max(top - 3, 0) : max(top, 0)]):
        words = list(dict.fromkeys(filter(None, cells[first : left + 13])))
        if len(words) > 3 or any(number_of(word) is not None for word in words[:1]):
            break
        if words:
            return " ".join(words)
    return rows[top][1][first] if left and corner else ""


def _under_header(document: Document, rows: list[Row], top: int, left: int) -> list[Row]:
    below = rows[top + 1 : top + 60]
    header = rows[top][1]
    first = next((cells for _, cells in below if any(cells[max(left - 1, 0) : left + 13])), [""])
    if left == 0 and _rank(first[0]) == "A" and len(first) > 13:
        left, header = 1, ["", *header]  # the corner cell is missing
    start = max(left - 1, 0)
    margin = {_rank(cell) for _, cells in below[:15] for cell in cells[start:left]}
    if len(margin & {"A", "K", "Q", "J", "T"}) > 2:
        below = [row for row in below if any(row[1][start : left + 13])]
        for (line, cells), rank in zip(below, _HEADERS, strict=False):
            if _rank(cells[start]) != rank:
                raise _wrong_size(document, (line, cells), f"the row for {rank} belongs here")
        count = min(len(below), 13)
        if len(below) > 13 and _is_weights(below[13][1][left : left + 13]):
            count += not is_title(below[13][1][start])  # a row of totals may follow
        grid = below[:count]
    else:
        ends = (i for i, (_, cells) in enumerate(below) if _ends_grid(cells[left : left + 13]))
        grid = below[: next(ends, len(below))]
        places = _thirteens([any(cells[left : left + 13]) for _, cells in grid])
        grid = [grid[place] for place in places[0]] if len(places) == 1 else grid
    if len(grid) != 13:
        raise _wrong_size(document, (grid or [rows[top]])[-1], f"it has {len(grid)} rows")
    usual = Counter(len(cells) for _, cells in grid).most_common(1)[0][0]
    for line, cells in grid:
        shifted = len(cells) > usual and not cells[-1][:1].isalpha()  # by a decimal comma, say
        extra = "".join(cells[left + 13 : left + 14])
        spills = number_of(extra) is not None and not any(header[left + 13 : left + 15])
        if len(cells) < left + 13 or spills or shifted:
            raise _wrong_size(document, (line, cells), f"this row has {len(cells) - left} cells")
    return [(line, cells[left : left + 13]) for line, cells in grid]


def _is_weights(cells: list[str]) -> bool:
    return any(cells) and all(not cell or number_of(cell) is not None for cell in cells)


def _ends_grid(cells: list[str]) -> bool:
    return len(cells) < WIDE or [_rank(cell) for cell in cells] == _HEADERS


def _is_title_row(cells: list[str], uses: Counter[str], rows: int) -> bool:
    words = [cell for cell in cells if cell]
    if not words or rows == 13 or number_of(words[0]) is not None:
        return False
    return len(cells) < WIDE or (
        len(words) < WIDE and all(uses[word] == 1 for word in words) and is_title(" ".join(words))
    )


def _bare_grids(document: Document, block: list[Row]) -> Iterator[tuple[int, list[Row]]]:
    stacked = _thirteens([any(cells) for _, cells in block])
    if not stacked:
        raise _wrong_size(document, block[-1], f"it has {len(block)} rows")
    for places in stacked:
        grid = [block[place] for place in places]
        if [_rank(cells[0]) for _, cells in grid] == _HEADERS:
            grid = [(line, cells[1:]) for line, cells in grid]
        width = Counter(len(cells) for _, cells in grid).most_common(1)[0][0]
        for line, cells in grid:
            if len(cells) < min(width, 13) or len(cells) > width:
                raise _wrong_size(document, (line, cells), f"this row has {len(cells)} cells")
        grid = [(line, cells + [""] * (width - len(cells))) for line, cells in grid]
        filled = [any(cells[column] for _, cells in grid) for column in range(width)]
        if width > 13 and filled[0] and not any(filled[13:]):
            filled = filled[:13]  # every line ends in a separator
        beside = _thirteens(filled)
        if not beside:
            raise _wrong_size(document, grid[0], f"it has {width} columns")
        for columns in beside:
            yield columns[0], [(line, [cells[c] for c in columns]) for line, cells in grid]


def _thirteens(filled: list[bool]) -> list[list[int]]:
    """Return the places of each grid's 13 rows or columns, where only one reading fits."""
    places = [place for place, used in enumerate(filled) if used]
    if len(filled) == 13:
        return [list(range(13))]
    if len(places) == 13:
        return [places]
    if places and places[-1] - places[0] == 12:
        return [list(range(places[0], places[-1] + 1))]
    runs = [list(run) for used, run in groupby(range(len(filled)), filled.__getitem__) if used]
    return runs if all(len(run) == 13 for run in runs) else []


def _wrong_size(document: Document, row: Row, problem: str) -> InputError:
    line, cells = row
    return document.error(
        line,
        f"A grid is 13 x 13, but {problem}: {quote(','.join(cells))}. "
        "If some rows or columns are empty, head them all with A to 2.",
    )
