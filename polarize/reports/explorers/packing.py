"""Arrays and tables in the forms that the browser reads."""

import base64
import math
from collections.abc import Iterable, Mapping, Sequence
from itertools import compress
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from polarize.core.cards import Cards
from polarize.strength.kinds import CATEGORIES, DRAWS, kinds

Data = dict[str, Any]

_TELLING_TRAITS = ("top-kicker", "nut-flush-draw", "nut-blocker")


def packed(values: ArrayLike) -> str:
    return base64.b64encode(np.asarray(values, "<f4").tobytes()).decode()


def plain(value: Any) -> Any:
    """JSON has no NaN, and no numpy."""
    value = value.item() if isinstance(value, np.generic) else value
    return None if isinstance(value, float) and math.isnan(value) else value


def table_data(forms: Mapping[str, str], rows: Iterable[Sequence[Any]]) -> Data:
    """`forms` has each column's label, and how its cells are written."""
    columns = [{"label": label, "form": form} for label, form in forms.items()]
    return {"columns": columns, "rows": [list(map(plain, row)) for row in rows]}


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


def by_card(rows: Any, player: str) -> Data:
    """Return one player's rows of a table `cards`, by card."""
    names = list(rows.columns)
    records = (dict(zip(names, map(plain, row), strict=True)) for row in rows.to_numpy().tolist())
    return {row.pop("card"): row for row in records if row.pop("player") == player}
