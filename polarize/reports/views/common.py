"""Ways to write figures, ranges and grids that several views share."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence

import numpy as np
import pandas as pd

from polarize.core.arrays import Flags, Floats
from polarize.core.board import Board
from polarize.core.cards import CARD_NAMES, CLASS_COMBOS, CLASS_NAMES, CLASS_OF, RANKS
from polarize.core.errors import shortened
from polarize.ranges.presets import ORDERING
from polarize.ranges.range import Range
from polarize.ranges.text import hand_share
from polarize.reports.blocks import Cell, Copyable, Grid, Table, Tone
from polarize.strength.kinds import TRAITS

LONGEST_NAME = 160
NODE_KEY = "A node is the actions so far: x check, b bet, c call, r raise, - next street."


def figure(value: float | None, form: str = ".3f") -> str:
    """Format a number. A missing one is a dash, and one that rounds to zero has no minus."""
    if value is None or math.isnan(value):
        return "-"
    return format(value, form.replace(".", "z."))


def percent(share: float | None, digits: int = 1) -> str:
    return figure(share, f".{digits}%")


def amount(value: float) -> str:
    if math.isnan(value):
        return "-"
    return f"{round(value, 2):,.10g}" if value >= 0.01 or not value else f"{value:.2g}"


def counted(number: float, noun: str) -> str:
    return f"{amount(number)} {noun}{'' if number == 1 else 's'}"


def board_name(board: Board) -> str:
    return f"the {board.street} {' '.join(CARD_NAMES[list(board)])}"


def as_read(held: Range, combos: float | None = None) -> str:
    """Say what a range was read as: its name, its format and its combos."""
    name = shortened(held.name, LONGEST_NAME).replace(", ", ",").replace(",", ", ")  # to wrap
    kind = {
        "preset": "preset, a model-made approximation",
        "table": "solved with modelled flops",
        "top-percent": f"top classes by {ORDERING}",
    }
    is_typed = held.format in ("pio", "stove") and hand_share(held.name.partition("|")[0]) >= 0.5
    described = f" ({kind.get(held.format, held.format)})" if held.format and not is_typed else ""
    return f"{name}{described}, {counted(held.combos if combos is None else combos, 'combo')}"


def range_text(held: Range) -> str:
    """The shortest text, with spaces so that it wraps between tokens."""
    return Copyable((text := str(held)).replace(",", ", "), text)


def sized_range_text(held: Range) -> str:
    size = f"{counted(held.combos, 'combo')}, {percent(held.share)}"
    return Copyable(f"{range_text(held)} ({size})", str(held))


def step(share: float) -> Tone:
    return "low" if share < 1 / 3 else "mid" if share < 2 / 3 else "high"


def class_grid(cell_of: Callable[[int], Cell], caption: str) -> Grid:
    cells = [cell_of(cell) for cell in range(len(CLASS_NAMES))]
    return Grid(RANKS[::-1], cells, f"{caption} Suited hands are above the diagonal.")


def share_grid(shares: Floats, caption: str) -> Grid:
    def cell_of(cell: int) -> Cell:
        share = shares[cell]
        return (
            Cell()
            if np.isnan(share)
            else Cell(f"{100 * share:.0f}", step(share) if share >= 0.005 else "")
        )

    return class_grid(cell_of, caption)


def weight_grid(weights: Floats, possible: Floats) -> Grid:
    def cell_of(cell: int) -> Cell:
        inside = weights[CLASS_COMBOS[cell]][possible[CLASS_COMBOS[cell]] > 0]
        if not inside.any():
            return Cell()
        if inside.min() == 1:
            return Cell(CLASS_NAMES[cell], "high", figure="")
        mark = "%" if inside.min() == inside.max() else "*"
        return Cell(f"{np.clip(100 * inside.mean(), 1, 99):.0f}{mark}", step(inside.mean() * 0.74))

    return class_grid(cell_of, "A name is a whole class; % is its weight; * a mean over its suits.")


def card_grid(values: pd.Series, write: Callable[[float], str], caption: str) -> Grid:
    """The 4 x 13 grid of a figure that is indexed by card."""
    top = max(values.max(), 1e-12)
    return _by_card(values, lambda value: Cell(write(value), step(value / top)), caption)


def signed_card_grid(points: pd.Series, caption: str) -> Grid:
    """The 4 x 13 grid of a gain or a loss. Those under a third of the largest stay plain."""
    third = max(points.abs().max() / 3, 0.05)
    form = "+z.1f" if points.abs().max() < 9.95 else "+z.0f"

    def cell_of(value: float) -> Cell:
        tone: Tone = "cool" if value > third else "warm" if value < -third else ""
        return Cell(format(value, form), tone)

    return _by_card(points, cell_of, caption)


def _by_card(values: pd.Series, cell_of: Callable[[float], Cell], caption: str) -> Grid:
    cards = (rank + suit for suit in "shdc" for rank in RANKS[::-1])
    return Grid(
        "shdc", [cell_of(values[c]) if c in values.index else Cell() for c in cards], caption
    )


def kind_names(hands: pd.DataFrame) -> pd.Series:
    return hands.category.where(hands.draw == "none", hands.category + " + " + hands.draw)


def kinds_with_traits(hands: pd.DataFrame) -> pd.Series:
    names = kind_names(hands)
    return names.where(hands.traits == "", names + " (" + hands.traits.str.replace(" ", ", ") + ")")


def tables_by_kind(
    table: pd.DataFrame, headers: Sequence[str], cells: Callable[[pd.DataFrame], Sequence[str]]
) -> Iterator[Table]:
    """Yield categories, draws and traits apart, since a hand counts under each."""
    for kind, rows in table[table.name != "none"].groupby("kind", sort=False):
        named = rows.groupby("name", sort=False)
        yield Table(
            [str(kind).ljust(max(map(len, TRAITS))), *headers],
            [[str(name), *cells(group)] for name, group in named],
        )


def paired_headers(players: Sequence[str], names: list[str]) -> list[str]:
    return [
        f"{player}\n{name}" if name == names[0] else name for player in players for name in names
    ]


def line_grid(lines: Mapping[Cell, Flags], caption: str, among: Flags | None = None) -> Grid:
    """Show the commonest line of each class's combos, with a * where some take another."""
    counted_in = np.ones(len(CLASS_OF), dtype=bool) if among is None else among
    sizes = np.bincount(CLASS_OF, counted_in)
    counts = np.array([np.bincount(CLASS_OF, takes) for takes in lines.values()])
    mixed = (counts.max(axis=0) > 0) & (counts.max(axis=0) < sizes)

    def cell_of(cell: int) -> Cell:
        shown = list(lines)[counts[:, cell].argmax()] if counts[:, cell].any() else Cell()
        return shown._replace(text=f"{shown.text[:3]}*") if mixed[cell] else shown

    return class_grid(cell_of, caption + (" A * depends on the suits." if mixed.any() else ""))
