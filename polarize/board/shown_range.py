"""The results of `range show`, `range list` and `range convert`."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from polarize.core.arrays import Floats
from polarize.core.board import Board
from polarize.core.cards import COMBOS, hand_columns, unblocked
from polarize.core.result import Columns, Result
from polarize.ranges.filters import Filter
from polarize.ranges.range import Range
from polarize.strength.kinds import kinds


class Narrowing(NamedTuple):
    """What one filter did to the combos that the board leaves."""

    filter: Filter
    before: Floats
    after: Floats


@dataclass(frozen=True, repr=False, eq=False)
class ShownRange(Result):
    """One range on a board, with what each of its filters kept."""

    source: Range
    board: Board
    steps: tuple[Narrowing, ...] = ()

    table_names = ("hands", "filters")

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

    @cached_property
    def filters(self) -> pd.DataFrame:
        rows = [
            (number, one.text, kind, name, after @ members, (before - after) @ members)
            for number, (one, before, after) in enumerate(self.steps, start=1)
            for kind, name, members in kinds(one.seen(self.board)).groups()
            if before @ members
        ]
        return pd.DataFrame(rows, columns=["step", "filter", "kind", "name", "kept", "dropped"])


@dataclass(frozen=True, repr=False, eq=False)
class ConvertedRange(Result):
    """A range as another tool's text."""

    source: Range
    to: str
    text: str

    def _summarize(self) -> Columns:
        return {"format": self.to, "text": self.text}


@dataclass(frozen=True, repr=False, eq=False)
class RangeList(Result):
    """The names and sizes of the ranges in a file, or of the presets."""

    origin: str  # empty for the presets
    format: str
    ranges: pd.DataFrame

    table_names = ("ranges",)

    def _summarize(self) -> Columns:
        return {"format": self.format}
