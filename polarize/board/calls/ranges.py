"""`range show`, `range list` and `range convert`."""

import re

import pandas as pd

from polarize.board.shown_range import ConvertedRange, Narrowing, RangeList, ShownRange
from polarize.core.board import Board
from polarize.core.cards import unblocked
from polarize.core.errors import InputError, quote, warn
from polarize.equity import narrowing
from polarize.files import paths
from polarize.ranges.formats import open_bytes
from polarize.ranges.formats.contents import Entry
from polarize.ranges.presets import PRESETS
from polarize.ranges.range import Range
from polarize.spots.ranges import as_recipe


def show_range(source: str, board: str | None, against: str | None = None) -> ShownRange:
    cards, recipe = Board.parse_optional(board), as_recipe(source)
    if against is not None and not any(one.needs_equity for one in recipe.filters):
        problem = "No filter bounds equity, as equity>60% would, so `against` does nothing."
        raise InputError(problem, arguments=["against"])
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
