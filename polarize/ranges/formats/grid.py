"""13 x 13 grids whose cells hold weights, action letters or the hands themselves."""

import re
from collections.abc import Iterable
from functools import partial

import numpy as np

from polarize.core.arrays import Floats
from polarize.core.cards import CLASS_NAMES, CLASS_OF, CLASSES
from polarize.core.errors import InputError
from polarize.files.document import Document
from polarize.files.sheets import Row
from polarize.files.workbook import refuse_formulas
from polarize.ranges.formats import grid_layout
from polarize.ranges.formats.colours import painted
from polarize.ranges.formats.contents import Contents, Entry, under, unreadable
from polarize.ranges.formats.grid_layout import WIDE, Titled
from polarize.ranges.formats.scale import Scale
from polarize.ranges.text import number_of, weights_of
from polarize.ranges.tokens import hands_of, is_lettered_hand

_BLANKS = ("", "-", "–", ".")


def read_placed(document: Document, rows: list[Row]) -> Contents | None:
    """Read the grids that their headers, or the hands in their cells, put in place."""
    grids = grid_layout.with_headers(document, rows) or grid_layout.by_names(rows)
    return _contents(document, grids, rows)


def read_without_headers(document: Document, rows: list[Row]) -> Contents | None:
    wide = [cells for _, cells in rows if len(cells) >= WIDE]
    if len(wide) < WIDE:
        return None
    if sum(map(_names_hands, wide)) > len(wide) / 4:
        _refuse_colours(document, wide)
        return None  # it is range text
    return _contents(document, grid_layout.without_headers(document, rows), rows)


def _contents(document: Document, grids: Iterable[Titled], sheet: list[Row]) -> Contents | None:
    entries = []
    for title, grid in grids:
        try:
            if isinstance(grid, InputError):
                raise grid
            entries += [(title, entry) for entry in entries_of(document, grid, sheet)]
        except InputError as error:
            entries.append((title, unreadable("", error)))
    several = len({title for title, _ in entries}) > 1
    named = [
        under(title, entry)
        if several
        else entry._replace(aliases=(*entry.aliases, under(title, entry).name))
        for title, entry in entries
    ]
    return Contents("grid", named) if named else None


def entries_of(document: Document, grid: list[Row], sheet: list[Row]) -> list[Entry]:
    refuse_formulas(document, grid)
    written = [cell for _, row in grid for cell in row]
    cells = ["" if cell in _BLANKS else cell for cell in written]
    distinct, colours = set(cells) - {""}, painted(written, sheet)
    if colours and (not distinct or all(hands_of(cell) for cell in cells)):
        return colours
    if _names_hands(distinct):
        _refuse_colours(document, [row for _, row in grid])
        if len(colours) > 1:
            document.warn(
                grid[0][0], "The hands that this grid names are one range, whatever their colours."
            )
        lines = [
            (grid[i // 13][0], _as_token(cell, CLASS_NAMES[i])) for i, cell in enumerate(cells)
        ]
        return [Entry("", partial(weights_of, document, lines))]
    if any(number_of(cell) is not None for cell in distinct) or not distinct:
        return [Entry("", partial(_weights, document, grid, cells))]
    labels = {cell.casefold(): cell for cell in reversed(cells) if cell}
    folded = np.array([cell.casefold() for cell in cells])
    return [
        Entry(labels[label], partial(np.asarray, (folded == label)[CLASS_OF], float))
        for label in dict.fromkeys(filter(None, folded.tolist()))
    ]


def _as_token(cell: str, own_class: str) -> str:
    """A hand without s or o takes its suiting from its side of the diagonal."""
    hand, *weight = re.split(r"[\s:]+", cell, maxsplit=1)
    return ":".join([own_class if grid_layout.bare(hand) == own_class[:2] else hand, *weight])


def _names_hands(cells: Iterable[str]) -> bool:
    words = (re.split(r"[\s:]", cell)[0] for cell in cells if number_of(cell) is None)
    return any(is_lettered_hand(word) and word.lower() not in ("xx", "none") for word in words)


def _weights(document: Document, grid: list[Row], cells: list[str]) -> Floats:
    scale = Scale(document, cells)
    first_places = {cell: place for place, cell in reversed(list(enumerate(cells)))}
    weight_of = {
        cell: scale.weight(grid[place // 13][0], CLASS_NAMES[place], cell)
        for cell, place in first_places.items()
    }
    return np.array([weight_of[cell] for cell in cells])[CLASS_OF]


def _refuse_colours(document: Document, rows: list[list[str]]) -> None:
    if len(rows) == 13 and sum(bool(hands_of(c)) for cells in rows for c in cells) == CLASSES:
        raise document.error(
            0,
            "This grid names all 169 hands, so its range must be in colours that cannot be read. "
            "Save it as .xlsx with plain fills, or put a weight or a letter in each cell.",
        )
