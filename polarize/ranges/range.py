"""The Range type. Its three ways in and out are the only calls that reach up to later rooms."""

from collections.abc import Iterable
from dataclasses import dataclass
from numbers import Real
from os import PathLike

import numpy as np
from numpy.typing import ArrayLike

from polarize.core import checks
from polarize.core.arrays import Floats
from polarize.core.board import Board
from polarize.core.cards import COMBOS, Cards, cards_text
from polarize.core.errors import InputError, quote, shortened
from polarize.ranges.shortest import shortest_text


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
    def parse(text: str, board: str | None = None, name: str | None = None) -> "Range":
        """Read a preset, with a depth or not, a top percent, or any text. Filters need the board.

        `name` is what reports call the range. In text that holds several, it also picks one.
        """
        from polarize.spots.ranges import typed_recipe

        return typed_recipe(text, name).on(Board.parse_optional(board))

    @staticmethod
    def load(
        path: str | PathLike[str], name: str | None = None, board: str | None = None
    ) -> "Range":
        """Read a file in any format. `name` picks one of several, by any unique ending."""
        from polarize.spots.ranges import from_file

        return from_file(path, name).on(Board.parse_optional(board))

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
        from polarize.ranges.formats.writing import FORMATS, write

        to = checks.choice("a format to convert to", to, FORMATS)
        return write(self.weights, to, Board.parse_optional(board))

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
        return shortest_text(self.weights)

    def __repr__(self) -> str:
        return f"Range.parse({str(self)!r})"


def setting_of(players: Iterable[str], ranges: Iterable[Range], board: Cards = ()) -> str:
    """Name a spot in a line, as a plot does under its title."""
    seats = (
        f"{player.upper() if player in ('oop', 'ip') else player}: {shortened(held.name, 40)}"
        for player, held in zip(players, ranges, strict=True)
    )
    return "  ·  ".join([*([cards_text(board)] if board else []), *seats])
