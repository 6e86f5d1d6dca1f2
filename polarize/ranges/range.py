"""The Range type, and how one comes from text or a file."""

from dataclasses import dataclass
from numbers import Real
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from polarize import checks, files
from polarize.arrays import Floats
from polarize.cards import COMBOS, Cards, parse_optional_board
from polarize.errors import InputError, quote
from polarize.ranges import formats, writing
from polarize.ranges.document import Contents, Document
from polarize.ranges.filters import factors, starts_with_filter


@dataclass(frozen=True, eq=False, init=False, repr=False)
class Range:
    """A weight from 0 to 1 for each of the 1,326 combos, in PioSOLVER's order.

    `a | b` takes each combo's larger weight, `a & b` the smaller, `a - b` what is left of a's,
    and `a * 0.5` scales. `name` and `format` say where it was read from, and do not affect `==`.
    """

    weights: Floats
    name: str = ""
    format: str = ""

    __array_ufunc__ = None  # so that a numpy number times a Range comes to __rmul__

    def __init__(self, weights: ArrayLike, name: str = "", format: str = "") -> None:
        try:
            array = np.array(weights, dtype=float) + 0.0
        except (TypeError, ValueError):
            array = np.empty(0)
        if array.shape != (COMBOS,) or not ((array >= 0) & (array <= 1)).all():
            raise InputError(
                f"A Range is 1,326 weights from 0 to 1, not {quote(weights)}. "
                "For text, use Range.parse."
            )
        array.flags.writeable = False
        for key, value in {"weights": array, "name": name, "format": format}.items():
            object.__setattr__(self, key, value)

    @staticmethod
    def parse(text: str, board: str | None = None) -> "Range":
        """Read a preset, a top percent, or text in any format. Filters need the board."""
        return from_text(text).on(parse_optional_board(board))

    @staticmethod
    def load(path: files.FilePath, name: str | None = None, board: str | None = None) -> "Range":
        """Read a file in any format. `name` picks one of several, by any unique ending."""
        return from_file(files.locate(path), name).on(parse_optional_board(board))

    @property
    def combos(self) -> float:
        """The sum of the weights."""
        return float(self.weights.sum())

    @property
    def share(self) -> float:
        """The combos as a share of all 1,326."""
        return self.combos / COMBOS

    def convert(self, to: str, board: str | None = None) -> str:
        """Write as stove, pio, gtowizard, flopzilla, upi, grid or json, less the board's cards."""
        to = checks.choice("a format to convert to", to, writing.FORMATS)
        return writing.write(self.weights, to, parse_optional_board(board))

    def __or__(self, other: "Range") -> "Range":
        if not isinstance(other, Range):
            return NotImplemented
        return Range(np.maximum(self.weights, other.weights))

    def __and__(self, other: "Range") -> "Range":
        if not isinstance(other, Range):
            return NotImplemented
        return Range(np.minimum(self.weights, other.weights))

    def __sub__(self, other: "Range") -> "Range":
        if not isinstance(other, Range):
            return NotImplemented
        return Range(np.maximum(self.weights - other.weights, 0))

    def __mul__(self, factor: float) -> "Range":
        if not isinstance(factor, Real):
            return NotImplemented
        scaled = self.weights * checks.number("A range's factor", factor)
        if scaled.max() > 1 + 1e-12:
            raise InputError(f"Scaling by {quote(factor)} takes a weight above 1. Use less.")
        return Range(np.minimum(scaled, 1))

    __rmul__ = __mul__

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Range) and np.array_equal(self.weights, other.weights)

    def __hash__(self) -> int:
        return hash(self.weights.tobytes())

    def __reduce__(self) -> tuple[type["Range"], tuple[object, ...]]:
        return Range, (self.weights, self.name, self.format)  # so that a copy is read-only too

    def __bool__(self) -> bool:
        return bool(self.weights.any())

    def __str__(self) -> str:
        return writing.shortest_text(self.weights)

    def __repr__(self) -> str:
        return f"Range.parse({str(self)!r})"


class Recipe(NamedTuple):
    """A range, and the filters that narrow it once a board is known."""

    whole: Range
    filters: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return " | ".join([self.whole.name, *(" ".join(text.split()) for text in self.filters)])

    def on(self, board: Cards) -> Range:
        if not self.filters:
            return self.whole
        weights = self.whole.weights * factors("|".join(self.filters), board)
        return Range(weights, self.name, self.whole.format)


def contents_of(path: Path | None) -> tuple[Document, Contents]:
    """Find the ranges in a file, or with no path on standard input."""
    if path is None:
        return formats.open_bytes(files.read_standard_input(), "standard input")
    return formats.open_bytes(files.read_bytes(path), str(path))


def from_text(text: str) -> Recipe:
    if not isinstance(text, str):
        raise InputError(f"Range text must be a string, not {quote(text)}.")
    if len(text) > files.MAX_BYTES:
        raise InputError("The range text is over the limit of 16 MiB.")
    text = files.tidy(text)
    if starts_with_filter(text) or text.lstrip().startswith("|"):
        return Recipe(Range(np.ones(COMBOS), "random", "stove"), (text.strip().removeprefix("|"),))
    document = Document(text)
    name = " ".join(text.partition("|")[0].split())
    return _chosen(document, formats.open_document(document), None, name)


def from_file(path: Path | None, name: str | None) -> Recipe:
    document, contents = contents_of(path)
    return _chosen(document, contents, name, document.origin)


def _chosen(document: Document, contents: Contents, name: str | None, label: str) -> Recipe:
    entry = formats.choose(document, contents.entries, name)
    label += f"#{entry.name}" if entry.name and document.origin else ""
    filters = () if entry.filters is None else (entry.filters,)
    return Recipe(Range(entry.read(), label, contents.format), filters)
