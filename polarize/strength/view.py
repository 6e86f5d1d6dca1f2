"""Kinds of hand in a report's tables and pages."""

from collections.abc import Callable, Iterator, Sequence
from itertools import compress

import numpy as np
import pandas as pd

from polarize.core.cards import Cards
from polarize.reports.blocks import Table
from polarize.reports.packing import Data, packed
from polarize.strength.kinds import CATEGORIES, DRAWS, TRAITS, kinds

_TELLING_TRAITS = ("top-kicker", "nut-flush-draw", "nut-blocker")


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


def kinds_data(board: Cards) -> Data:
    """Name each combo by its category and draw, and by those traits that its cards do not show."""
    found = kinds(board)
    alike = np.c_[found.category, found.draw, *map(found.has, _TELLING_TRAITS)]
    distinct, codes = np.unique(
        alike @ 16 ** np.arange(alike.shape[1]), return_index=True, return_inverse=True
    )[1:]
    names = [
        ", ".join(
            [
                CATEGORIES[made],
                *([DRAWS[draw]] if DRAWS[draw] != "none" else []),
                *compress(_TELLING_TRAITS, has),
            ]
        )
        for made, draw, *has in alike[distinct].tolist()
    ]
    return {"codes": packed(codes), "names": [n.replace("flush-draw, nut-", "nut-") for n in names]}
