"""`range show`, `range list` and `range convert`."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from polarize.analyses.range_arguments import as_recipe
from polarize.core.arrays import Floats
from polarize.core.board import Board
from polarize.core.cards import COMBOS, hand_columns, unblocked
from polarize.core.errors import InputError, InputWarning, quote, warn
from polarize.core.result import Columns, Result
from polarize.equity import narrowing
from polarize.formats.ranges import open_bytes
from polarize.formats.ranges.contents import Entry
from polarize.ranges.filters import Filter
from polarize.ranges.presets import PRESETS
from polarize.ranges.range import Range
from polarize.storage import paths
from polarize.strength.kinds import kinds


class Narrowing(NamedTuple):
    """What one filter did to the combos that the board leaves."""

    filter: Filter
    before: Floats
    after: Floats


@dataclass(frozen=True, repr=False, eq=False)
class ShownRange(Result):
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


def show_range(source: str, board: str | None, against: str | None = None) -> ShownRange:
    cards, recipe = Board.parse_optional(board), as_recipe(source)
    if against is not None and not any(one.needs_equity for one in recipe.filters):
        problem = "No filter bounds equity, as equity>60% would, so `against` does nothing."
        warn(InputWarning(problem, arguments=["against"]))
    equities = None if against is None else narrowing.against(as_recipe(against), cards)
    live = [weights * unblocked(cards) for weights in recipe.steps(cards, equities)]
    steps = tuple(map(Narrowing, recipe.filters, live, live[1:]))
    return ShownRange(recipe.on(cards, equities), cards, steps)


def convert_range(
    source: str, to: str, board: str | None, against: str | None = None
) -> ConvertedRange:
    found = show_range(source, board, against).source
    result = ConvertedRange(found, to.strip().lower(), found.convert(to, board))
    if result.to == "pio" and (single := re.search("[cdhs].[cdhs]", result.text)):
        combo = result.text[single.start() - 1 : single.end()]
        warn(
            f"This text names single combos, such as {combo}. PioSOLVER reads them, but "
            "TexasSolver takes only whole classes."
        )
    return result


def list_ranges(file: str | None) -> RangeList:
    if file is None:
        origin, kind = "", "preset"
        rows = [(name, Range.parse(name).combos) for name in PRESETS]
    else:
        document, contents = open_bytes(*paths.read_named(file))
        origin, kind = document.origin, contents.format
        rows = _sizes(contents.entries)
    return RangeList(origin, kind, pd.DataFrame(rows, columns=["name", "combos"]))


def _sizes(entries: list[Entry]) -> list[tuple[str, float]]:
    """Return the combos of each range that can be read, and warn of the others."""
    sizes, errors = [], []
    for entry in entries:
        try:
            sizes.append((entry.name, float(entry.read().sum())))
        except InputError as error:
            errors.append((entry.name, error))
    if not sizes:
        raise errors[0][1]
    for name, problem in errors:
        warn(f"The range {quote(name)} is left out. {problem}")
    return sizes
