"""Regroup a result's tables in the ways that both views and plots need."""

import numpy as np
import pandas as pd

from polarize.arrays import Floats, group_means
from polarize.cards import CLASS_NAMES, CLASSES, RANKS
from polarize.strength.texture import PAIRINGS, SUIT_TEXTURES

_STRAIGHTS = ("no straight", "1 straight", "2 straights", "3+ straights")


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


def by_texture(boards: pd.DataFrame) -> dict[str, list[tuple[str, pd.DataFrame]]]:
    """Split the atlas's rows by each kind of texture, in the order that players list them."""
    straights = np.minimum(boards.straights, 3)
    ways = {
        "suits": [(name, boards.suits == name) for name in SUIT_TEXTURES],
        "pairing": [(name, boards.pairing == name) for name in PAIRINGS],
        "high card": [(f"{rank} high", boards.high_card == rank) for rank in RANKS[::-1]],
        "straights": [(name, straights == n) for n, name in enumerate(_STRAIGHTS)],
    }
    return {
        texture: [(name, boards[chosen]) for name, chosen in groups if chosen.any()]
        for texture, groups in ways.items()
    }
