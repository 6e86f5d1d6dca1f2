"""Arrays and tables in the forms that the browser reads."""

import base64
import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from polarize.core.cards import Cards
from polarize.strength.kinds import CATEGORIES, DRAWS, TRAITS, kinds

Data = dict[str, Any]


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
    found = kinds(board)
    codes = packed(found.category | found.draw << 4 | found.traits << 7)
    return {"codes": codes, "categories": CATEGORIES, "draws": DRAWS, "traits": TRAITS}


def by_card(rows: Any, player: str) -> Data:
    """Return one player's rows of a table `cards`, by card."""
    own = (row for row in rows.to_dict("records") if row.pop("player") == player)
    return {row.pop("card"): {name: plain(value) for name, value in row.items()} for row in own}
