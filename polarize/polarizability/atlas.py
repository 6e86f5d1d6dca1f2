"""The headline figures of two ranges on every flop, or on a list of boards."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from polarize.core.cards import Cards, cards_text, symmetries
from polarize.core.errors import InputError, listing, quote, warn
from polarize.core.result import Columns, Result
from polarize.equity import heads_up
from polarize.equity.seating import unblocked_weights
from polarize.equity.showdowns import Showdowns
from polarize.jit.threads import in_threads, slices
from polarize.polarizability.flops import EVERY_RENAMING, SharedRivers, distinct, every_flop
from polarize.polarizability.index import profile_of, summary_figures
from polarize.ranges.filters import Recipe
from polarize.strength.texture import texture

BOARDS_PER_BATCH = 8


@dataclass(frozen=True, repr=False, eq=False)
class Atlas(Result):
    recipes: tuple[Recipe, ...]
    bin_count: int
    boards: pd.DataFrame

    table_names = ("boards",)

    def _summarize(self) -> Columns:
        return {"boards": len(self.boards), "bins": self.bin_count, **average_figures(self.boards)}


def average_figures(boards: pd.DataFrame) -> dict[str, float]:
    """Average each player's figures over rows of the atlas, by the flops that they stand for."""
    figures = boards.filter(regex="^(hero|villain)_")
    total = figures.mul(boards.weight, axis=0).sum()
    return dict(total / figures.notna().mul(boards.weight, axis=0).sum())


def survey(recipes: tuple[Recipe, Recipe], listed: Sequence[Cards] | None, bins: int) -> Atlas:
    """Measure the listed boards, or else every flop."""
    weights = unblocked_weights({"hero": recipes[0].whole, "villain": recipes[1].whole}, ())

    def on_its_own(board: Cards) -> Showdowns:
        narrowed = np.array([recipe.on(board).weights for recipe in recipes])
        return heads_up.showdowns(narrowed, board)

    if listed is not None:
        rows = zip(listed, [1] * len(listed), _figures(on_its_own, listed, bins), strict=True)
        return Atlas(recipes, bins, _table(list(rows), recipes))
    flops, renamings = every_flop(), symmetries(weights)
    chosen, group, _ = distinct(flops, renamings)
    solved = [tuple(flop) for flop in chosen.tolist()]
    symmetric = len(renamings) == len(EVERY_RENAMING)
    shared = symmetric and not any(recipe.filters for recipe in recipes)
    figures = _figures(
        SharedRivers(weights, solved).showdowns if shared else on_its_own, solved, bins
    )
    if symmetric:
        every = list(zip(solved, np.bincount(group).tolist(), figures, strict=True))
    else:
        every = [(tuple(f), 1, figures[g]) for f, g in zip(flops.tolist(), group, strict=True)]
    return Atlas(recipes, bins, _table(every, recipes))


def _figures(
    showdowns: Callable[[Cards], Showdowns], boards: Sequence[Cards], bins: int
) -> list[Columns]:
    """Return each board's figures, or none where the ranges cannot be dealt."""

    def one(board: Cards) -> Columns:
        profiles = tuple(profile_of(found, s, bins) for found in [showdowns(board)] for s in (0, 1))
        return summary_figures(profiles) if len(profiles[0].live) else {}

    batches = slices(len(boards), BOARDS_PER_BATCH)
    parts = in_threads(lambda part: [one(b) for b in boards[part]], batches, "Measuring each board")
    return [figures for part in parts for figures in part]


def _table(rows: list[tuple[Cards, int, Columns]], recipes: tuple[Recipe, ...]) -> pd.DataFrame:
    impossible = [cards_text(board) for board, _, figures in rows if not figures]
    problem = f"{quote(recipes[0].name)} and {quote(recipes[1].name)} have no possible deal on"
    if len(impossible) == len(rows):
        raise InputError(f"{problem} any of the boards. Widen a range.")
    if impossible:
        warn(f"{problem} {listing(impossible, 3)}. Those boards are left out.")
    return pd.DataFrame(
        {"board": cards_text(board), "weight": weight, **texture(board), **figures}
        for board, weight, figures in rows
        if figures
    )
