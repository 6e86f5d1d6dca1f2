"""`polarize range`."""

from collections.abc import Iterator

import pandas as pd

from polarize.board.shown_range import ConvertedRange, RangeList, ShownRange
from polarize.core.cards import unblocked
from polarize.ranges.presets import PRESET_LABEL
from polarize.ranges.view import as_read, range_text
from polarize.reports.blocks import Block, Facts, Heading, Report, Table, Text, Verbatim
from polarize.reports.dispatch import view
from polarize.reports.grids import weight_grid
from polarize.reports.words import amount, board_name, counted, percent
from polarize.strength.view import tables_by_kind

_SUFFIXES = {"grid": "csv", "json": "json"}


@view.register
def shown(result: ShownRange) -> Report:
    held = result.visible
    facts = [
        ("Read", as_read(result.source, held.combos)),
        ("Share", f"{percent(held.share)} of all hands"),
        ("Text", range_text(held)),
    ]
    title = f"Range on {board_name(result.board)}" if result.board else "Range"
    grid = weight_grid(held.weights, unblocked(result.board) * 1.0)
    return Report(title, [Facts(facts), grid, *_filters(result)], sortable=("hands",))


def _filters(result: ShownRange) -> Iterator[Block]:
    def cells(kind: pd.DataFrame) -> list[str]:
        return [amount(n) if n > 1e-9 else "." for n in (kind.kept.sum(), kind.dropped.sum())]

    for number, (one, before, after) in enumerate(result.steps, start=1):
        yield Heading(f"{one.text}: keeps {amount(after.sum())} of {amount(before.sum())} combos")
        rows = result.filters[result.filters.step == number]
        yield from tables_by_kind(rows, ["kept", "dropped"], cells)


@view.register
def converted(result: ConvertedRange) -> Report:
    name = f"range.{_SUFFIXES.get(result.to, 'txt')}"
    title = f"{as_read(result.source)}, as {result.to}"
    return Report(title, [Verbatim(result.text)], extra_files=lambda: {name: result.text})


@view.register
def listed(result: RangeList) -> Report:
    ranges = result.ranges
    names = [name or "(no name)" for name in ranges.name.tolist()]
    rows = list(zip(map(amount, ranges.combos.tolist()), names, strict=True))
    blocks: list[Block] = [Table(["combos", "name"], rows, "><")]
    if not result.origin:
        source = (
            "All but the opens and the big blind's against the button come from polarize's own "
            "table, with a rake of 5% up to 0.6 bb."
        )
        return Report("Presets", [*blocks, Text(f"Each is a {PRESET_LABEL}. {source}", quiet=True)])
    if len(rows) > 1:
        blocks.append(Text("Pick one with FILE#NAME. A unique ending is enough.", quiet=True))
    return Report(f"{result.origin} ({result.format}): {counted(len(rows), 'range')}", blocks)
