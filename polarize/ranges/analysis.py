"""The results of `range show`, `range list` and `range convert`."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from polarize import files
from polarize.cards import COMBOS, Cards, hand_columns, parse_optional_board, unblocked
from polarize.ranges.argument import as_range
from polarize.ranges.presets import PRESETS
from polarize.ranges.range import Range, contents_of
from polarize.result import Columns, Result


@dataclass(frozen=True, repr=False, eq=False)
class ShownRange(Result):
    source: Range
    board: Cards

    table_names = ("hands",)

    @cached_property
    def visible(self) -> Range:
        return Range(self.source.weights * unblocked(self.board))

    def _summarize(self) -> Columns:
        combos = self.visible.combos
        return {
            "format": self.source.format,
            "combos": combos,
            "share": combos / COMBOS,
            "text": str(self.visible),
        }

    @cached_property
    def hands(self) -> pd.DataFrame:
        combos = np.flatnonzero(self.visible.weights)[::-1]
        return pd.DataFrame(hand_columns(combos) | {"weight": self.visible.weights[combos]})


@dataclass(frozen=True, repr=False, eq=False)
class ConvertedRange(Result):
    source: Range
    to: str
    text: str

    def _summarize(self) -> Columns:
        return {"format": self.to, "text": self.text}


@dataclass(frozen=True, repr=False, eq=False)
class RangeList(Result):
    origin: str  # empty for the presets
    format: str
    ranges: pd.DataFrame

    table_names = ("ranges",)

    def _summarize(self) -> Columns:
        return {"format": self.format}


def show_range(source: str, board: str | None) -> ShownRange:
    cards = parse_optional_board(board)
    return ShownRange(as_range(source, cards), cards)


def convert_range(source: str, to: str, board: str | None) -> ConvertedRange:
    found = show_range(source, board).source
    return ConvertedRange(found, to.strip().lower(), found.convert(to, board))


def list_ranges(file: str | None) -> RangeList:
    if file is None:
        origin, kind = "", "preset"
        rows = [(name, Range.parse(name).combos) for name in PRESETS]
    else:
        document, contents = contents_of(
            None if file == files.STANDARD_INPUT else files.locate(file)
        )
        origin, kind = document.origin, contents.format
        rows = [(entry.name, entry.read().sum()) for entry in contents.entries]
    return RangeList(origin, kind, pd.DataFrame(rows, columns=["name", "combos"]))
