"""How much of its equity each hand keeps when there is still play after the flop."""

import re
from pathlib import Path
from typing import NamedTuple

import numpy as np

from polarize import checks, files
from polarize.arrays import Floats
from polarize.cards import CLASS_NAMES, CLASS_OF, COMBOS, RANKS
from polarize.errors import listing, quote, warn
from polarize.ranges.document import Document, Line, is_title
from polarize.ranges.text import number_of
from polarize.ranges.tokens import hands_of, not_a_hand

HIGHEST = 3.0


class Realization(NamedTuple):
    name: str
    factors: tuple[float, ...]  # one for each combo


def read_realization(source: float | files.FilePath, folder: Path | None = None) -> Realization:
    if not isinstance(source, str | Path) or number_of(str(source).strip()) is not None:
        factor = checks.number("The realization", source, 0, HIGHEST)
        return Realization(f"{factor:g}", (factor,) * COMBOS)
    path = files.locate(source, folder)
    document = Document(files.read_text(path), str(path))
    rows = [(line, words) for line, text in document.body if (words := _words(text))]
    factors = _grid(document, rows)
    if factors is None:
        factors = _pairs(document, [(line, word) for line, words in rows for word in words])
    return Realization(str(source), tuple(factors.tolist()))


def _words(text: str) -> list[str]:
    if ";" in text or "\t" in text:
        text = text.replace(",", ".")
    text = re.sub(r'"(\d+),(\d+%?)"', r"\1.\2", text).replace(" %", "%")
    return [] if is_title(text) else re.findall(r"""[^\s,;:="'{}]+""", text)


def _grid(document: Document, rows: list[tuple[int, list[str]]]) -> Floats | None:
    rows = [row for row in rows if "".join(row[1]).upper() != RANKS[::-1]]
    if not rows or any(len(words) < 12 or number_of(words[2]) is None for _, words in rows[:2]):
        return None
    cells: list[float] = []
    for (line, words), rank in zip(rows, RANKS[::-1], strict=False):
        words = words[1:] if len(words) == 14 and words[0].upper() == rank else words
        if len(words) != 13 or len(rows) != 13:
            problem = (
                f"A grid is 13 rows of 13 numbers, not {len(rows)} rows or {len(words)} cells."
            )
            raise document.error(line, problem)
        cells += [_factor(document, line, word) for word in words]
    return np.array(cells)[CLASS_OF]


def _pairs(document: Document, words: list[Line]) -> Floats:
    if not words:
        raise document.error(0, "It holds no realization. Write lines such as 76s,1.05.")
    factors = np.full(COMBOS, np.nan)
    for (line, token), (next_line, word) in zip(words[::2], [*words[1::2], (0, "")], strict=False):
        hands = hands_of(token)
        if hands is None:
            raise document.error(line, not_a_hand(token))
        factors[hands.combos] = _factor(document, next_line or line, word or token)
    if np.isnan(factors).any():
        left_out = listing(CLASS_NAMES[np.unique(CLASS_OF[np.isnan(factors)])], 3)
        warn(document.at(0, f"It leaves out {left_out}, so they realize 1."))
    return np.nan_to_num(factors, nan=1.0)


def _factor(document: Document, line: int, word: str) -> float:
    factor = number_of(word)
    if factor is None or not 0 <= factor <= HIGHEST:
        problem = f"{quote(word)} is not a realization from 0 to {HIGHEST:g}, such as 0.85 or 85%."
        raise document.error(line, problem)
    return factor
