"""Arrays and tables in the forms that the browser reads."""

import base64
import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

Data = dict[str, Any]


def packed(values: ArrayLike) -> str:
    return base64.b64encode(np.asarray(values, "<f4").tobytes()).decode()


def plain(value: Any) -> Any:
    """JSON has no NaN, and no numpy."""
    value = value.item() if isinstance(value, np.generic) else value
    return None if isinstance(value, float) and math.isnan(value) else value


def table_data(forms: Mapping[str, str], rows: Iterable[Sequence[Any]]) -> Data:
    """Return a table for the browser.

    `forms` has each column's label, and how its cells are written.
    """
    columns = [{"label": label, "form": form} for label, form in forms.items()]
    return {"columns": columns, "rows": [list(map(plain, row)) for row in rows]}


def by_card(rows: Any, player: str) -> Data:
    """Return one player's rows of a table `cards`, by card."""
    names = list(rows.columns)
    records = (dict(zip(names, map(plain, row), strict=True)) for row in rows.to_numpy().tolist())
    return {row.pop("card"): row for row in records if row.pop("player") == player}
