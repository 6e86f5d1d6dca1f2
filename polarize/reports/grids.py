"""The 13 x 13 grid of classes, and the 4 x 13 grid of cards."""

from collections.abc import Callable, Mapping

import numpy as np
import pandas as pd

from polarize.core.arrays import Flags, Floats
from polarize.core.cards import CLASS_COMBOS, CLASS_NAMES, CLASS_OF, RANKS
from polarize.reports.blocks import Cell, Grid, Tone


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
    """Return the 4 x 13 grid of a figure that is indexed by card."""
    top = max(values.max(), 1e-12)
    return _by_card(values, lambda value: Cell(write(value), step(value / top)), caption)


def signed_card_grid(points: pd.Series, caption: str) -> Grid:
    """Return the 4 x 13 grid of a gain or a loss. Those under a third of the largest stay plain."""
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
