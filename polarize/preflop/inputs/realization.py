"""A file that gives each class of hands a realization."""

import re

import numpy as np

from polarize.core.arrays import Floats
from polarize.core.cards import CLASS_NAMES, CLASS_OF, COMBOS
from polarize.core.errors import InputError, listing, quote
from polarize.files.document import Document, TextLine
from polarize.files.sheets import delimiter_of, rows_of
from polarize.ranges.formats import grid_layout
from polarize.ranges.formats.titles import body_of
from polarize.ranges.text import number_of
from polarize.ranges.tokens import hands_of, not_a_hand

HIGHEST = 3.0


def read_realization(document: Document) -> Floats:
    """Return a factor for each combo, from a grid or from hands and numbers."""
    factors = _grid(document)
    if factors is None:
        factors = _pairs(
            document, [(n, word) for n, text in body_of(document) for word in _words(text)]
        )
    if np.isnan(factors).any():
        left_out = listing(CLASS_NAMES[np.unique(CLASS_OF[np.isnan(factors)])], 3)
        document.warn(0, f"It leaves out {left_out}, so they realize 1.")
        factors = np.nan_to_num(factors, nan=1.0)
    return factors


def _words(text: str) -> list[str]:
    if delimiter_of([text]) in ";\t":
        text = text.replace(",", ".")
    text = re.sub(r'"(\d+),(\d+%?)"', r"\1.\2", text).replace(" %", "%")
    return re.findall(r"""[^\s,;:="'{}]+""", text)


def _grid(document: Document) -> Floats | None:
    rows = rows_of(document)
    grids = grid_layout.with_headers(document, rows)
    numeric = [cells for _, cells in rows if sum(number_of(c) is not None for c in cells) > 10]
    if not grids and len(numeric) >= grid_layout.WIDE:
        grids = list(grid_layout.without_headers(document, rows))
    if len(grids) > 1:
        raise document.error(0, f"It holds {len(grids)} grids. Keep one.")
    if not grids:
        return None
    if isinstance(grid := grids[0][1], InputError):
        raise grid
    cells = [(line, cell) for line, row in grid for cell in row]
    return np.array([_factor(document, line, c) if c else np.nan for line, c in cells])[CLASS_OF]


def _pairs(document: Document, words: list[TextLine]) -> Floats:
    if not words:
        raise document.error(0, "It holds no realization. Write lines such as 76s,1.05.")
    factors = np.full(COMBOS, np.nan)
    for (line, token), (next_line, word) in zip(words[::2], [*words[1::2], (0, "")], strict=False):
        hands = hands_of(token)
        if hands is None:
            raise document.error(line, not_a_hand(token), token)
        factors[hands.combos] = _factor(document, next_line or line, word or token)
    return factors


def _factor(document: Document, line: int, word: str) -> float:
    factor = number_of(word)
    if factor is None or not 0 <= factor <= HIGHEST:
        problem = f"{quote(word)} is not a realization from 0 to {HIGHEST:g}, such as 0.85 or 85%."
        raise document.error(line, problem, word)
    return factor
