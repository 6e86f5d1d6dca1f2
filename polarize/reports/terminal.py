"""Print a report. Everything goes to rich as plain text, so a user's words are never markup."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from rich import text as rich
from rich.cells import cell_len
from rich.console import Console

from polarize.core.cards import RANKS
from polarize.core.errors import printable
from polarize.reports.blocks import (
    Block,
    Facts,
    Grid,
    Heading,
    Report,
    Steps,
    Table,
    Text,
    Verbatim,
)

WIDEST = 100

_SUIT_STYLES = {"s": "bold", "h": "bold red", "d": "bold bright_blue", "c": "bold green"}
_TONE_STYLES = {
    "": "dim",
    "low": "black on #deebf7",
    "mid": "black on #9ecae1",
    "high": "bright_white on #2166ac",
    "cool": "black on #9ecae1",
    "warm": "black on #fdb863",
}
_CARDS = re.compile(r"\b(?:[2-9TJQKA][cdhs])+\b")


def show(report: Report) -> None:
    console = Console(highlight=False, soft_wrap=True)
    width = min(console.width, WIDEST) if console.is_terminal else 80
    if all(isinstance(block, Verbatim) for block in report.blocks):
        print(*(block[0] for block in report.blocks), sep="\n")
        return
    lines = list(_lines(Heading(report.title), width))
    after_heading = True
    for block in [
        *_in_a_row(report.blocks),
        *([Text(report.hint, quiet=True)] if report.hint else []),
    ]:
        lines += [*([] if after_heading else [rich.Text()]), *_lines(block, width)]
        after_heading = isinstance(block, Heading)
    if console.color_system:
        console.print(*map(_with_suit_colours, lines), sep="\n")
    else:
        print(*(line.plain.rstrip() for line in lines), sep="\n")


def _in_a_row(blocks: Sequence[Block]) -> Iterator[Block]:
    for block in blocks:
        if isinstance(block, Steps):
            for step in block.steps:
                yield from (Heading(step.title or step.name), *step.blocks)
        else:
            yield block


def _lines(block: Block, width: int) -> Iterator[rich.Text]:
    match block:
        case Heading(text):
            yield from (rich.Text(line, "bold") for line in _wrapped(text, width))
        case Text(text, quiet):
            yield from (rich.Text(line, "dim" if quiet else "") for line in _wrapped(text, width))
        case Facts(rows):
            indent = max((cell_len(label) for label, _ in rows), default=0) + 2
            for label, text in rows:
                for start, line in zip_longest(
                    [label], _wrapped(text, width - indent), fillvalue=""
                ):
                    yield rich.Text(f"{start:<{indent}}{line}")
        case Table():
            yield from _table(block, width)
        case Grid():
            yield from _grid(block, width)


def _wrapped(text: str, width: int) -> list[str]:
    return textwrap.wrap(printable(text), max(width, 20), break_on_hyphens=False)


def _table(table: Table, width: int) -> Iterator[rich.Text]:
    """Pad the columns. A last column of words wraps; nothing is ever cut."""
    depth = max(len(header.splitlines()) for header in table.headers)
    headers = [[""] * (depth - len(h.splitlines())) + h.splitlines() for h in table.headers]
    rows = [*zip(*headers, strict=True), *([printable(c) for c in row] for row in table.rows)]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    last = len(widths) - 1
    indent = sum(widths[:last]) + 2 * last
    for number, row in enumerate(rows):
        cells = []
        for column, cell in enumerate(row):
            gap = " " * (widths[column] - cell_len(cell))
            cells.append(cell + gap if table.side(column) == "<" else gap + cell)
        more: list[str] = []
        if table.side(last) == "<" and row[last]:
            cells[last], *more = _wrapped(row[last], width - indent) or [""]
        yield rich.Text("  ".join(cells).rstrip(), "italic" if number < depth else "")
        yield from (rich.Text(" " * indent + line) for line in more)


def _grid(grid: Grid, width: int) -> Iterator[rich.Text]:
    yield rich.Text("  " + "".join(f"{rank:>4} " for rank in RANKS[::-1]))
    for label, cells in grid.rows():
        yield rich.Text.assemble(
            (label, _SUIT_STYLES.get(label, "")),
            " ",
            *((f"{printable(cell.text):>4} "[:5], _TONE_STYLES[cell.tone]) for cell in cells),
        )
    yield from _lines(Text(grid.caption, quiet=True), width)


def _with_suit_colours(line: rich.Text) -> rich.Text:
    if not line.spans:
        for found in _CARDS.finditer(line.plain):
            for start in range(found.start(), found.end(), 2):
                line.stylize(_SUIT_STYLES[line.plain[start + 1]], start, start + 2)
    return line
