"""Regroup a result's tables in the ways that both views and plots need."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from polarize.betting.line import Line
from polarize.betting.tree import Tree
from polarize.core.arrays import Floats, group_means
from polarize.core.cards import CLASS_NAMES, CLASS_OF, CLASSES, RANKS
from polarize.strength.texture import PAIRINGS, SUIT_TEXTURES

if TYPE_CHECKING:
    from polarize.solver.solved import SolvedNode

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


def class_frequencies(here: "SolvedNode", frequencies: Floats | None = None) -> Floats:
    """Return [actions, 169] at a decision, of the solution or of another strategy."""
    chance = here.probability[here.node.player]
    chance = chance * (chance > 1e-6 * chance.max())
    rows = here.frequencies if frequencies is None else frequencies
    return np.array([group_means(CLASS_OF, row, chance, CLASSES) for row in rows])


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


def means_by(hands: pd.DataFrame, keys: list[str], columns: list[str]) -> pd.DataFrame:
    """Average columns over groups of hands, weighted by their probability."""
    groups = [hands[key] for key in keys]
    sums, weights = (
        table.mul(hands.probability, axis=0).groupby(groups, sort=False).sum()
        for table in (hands[columns], hands[columns].notna())
    )
    return (sums / weights).reset_index()


def by_class(hands: pd.DataFrame) -> pd.DataFrame:
    """Average a preflop table's EVs over the combos of each class."""
    evs = {name: class_means(hands, name, weight=None) for name in hands.filter(like="ev_")}
    return pd.DataFrame({"hand_class": CLASS_NAMES, **evs})


def side_by_side(
    table: pd.DataFrame, players: Sequence[str], key: str, keys: list[Any], columns: list[str]
) -> Iterator[tuple[Any, tuple[Floats, ...]]]:
    """Yield each key with each player's figures, which are NaN where a player has none."""
    figures = [of(table, p).set_index(key).reindex(keys)[columns].to_numpy() for p in players]
    return zip(keys, zip(*figures, strict=True), strict=True)


def frequencies(rows: pd.DataFrame) -> pd.DataFrame:
    """Turn one node's rows of `strategy` into a row for each hand and a column for each action."""
    actions = rows[rows.hand == rows.hand.iloc[0]]
    last = (Line.parse(line)[-1] for line in actions.line)
    names = [str(action) if action.label else action.move.value for action in last]
    shares = rows.frequency.to_numpy().reshape(-1, len(names))
    return pd.DataFrame(shares, index=rows.hand.unique(), columns=names)


def lock_name(tree: Tree, line: Line, names: Sequence[str]) -> str:
    *_, parent, node = tree.path(line)
    return f"{names[parent.player]} {tree.action_name(node)} ({line})"
