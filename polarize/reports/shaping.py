"""Regroup a result's tables in the ways that both views and plots need."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from polarize.core.arrays import Floats, group_means
from polarize.core.cards import CLASS_NAMES, CLASSES

if TYPE_CHECKING:
    pass


def of(table: pd.DataFrame, player: object) -> pd.DataFrame:
    return table[table.player == player]


def class_means(hands: pd.DataFrame, column: str, weight: str | None = "probability") -> Floats:
    """Average a column over the rows of each of the 169 classes. A class with none gets NaN."""
    values = hands[column].to_numpy(dtype=float)
    weights = ~np.isnan(values) * (hands[weight].to_numpy() if weight else 1.0)
    return group_means(
        pd.Index(CLASS_NAMES).get_indexer(hands.hand_class), values, weights, CLASSES
    )


def bin_labels(bins: int) -> list[str]:
    return [f"{100 * low / bins:.0f}-{100 * (low + 1) / bins:.0f}%" for low in range(bins)]


def means_by(hands: pd.DataFrame, keys: list[str], columns: list[str]) -> pd.DataFrame:
    """Average columns over groups of hands, weighted by their probability."""
    groups = [hands[key] for key in keys]
    sums, weights = (
        table.mul(hands.probability, axis=0).groupby(groups, sort=False).sum()
        for table in (hands[columns], hands[columns].notna())
    )
    return (sums / weights).reset_index()


def side_by_side(
    table: pd.DataFrame, players: Sequence[str], key: str, keys: list[Any], columns: list[str]
) -> Iterator[tuple[Any, tuple[Floats, ...]]]:
    """Yield each key with each player's figures, which are NaN where a player has none."""
    figures = [of(table, p).set_index(key).reindex(keys)[columns].to_numpy() for p in players]
    return zip(keys, zip(*figures, strict=True), strict=True)
