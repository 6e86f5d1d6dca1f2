"""What every analysis returns: a summary and named tables."""

import math
from collections.abc import Iterable, Mapping
from functools import cached_property
from os import PathLike
from typing import Any, ClassVar, NamedTuple

import numpy as np
import pandas as pd

Columns = Mapping[str, Any]


class Focus(NamedTuple):
    """The next card and the hand that a report looks at closely. No figure depends on them."""

    card: int | None = None
    hand: int | None = None


NO_FOCUS = Focus()


class Result:
    """A `summary` of single figures, and a DataFrame attribute for each name in `table_names`.

    Each table is built when it is first used.
    """

    table_names: ClassVar[tuple[str, ...]] = ()

    @cached_property
    def summary(self) -> dict[str, Any]:
        """The headline figures, as plain Python values. A missing one is None."""
        return {key: _plain(value) for key, value in self._summarize().items()}

    @property
    def tables(self) -> dict[str, pd.DataFrame]:
        return {name: getattr(self, name) for name in self.table_names}

    def to_dict(self) -> dict[str, Any]:
        """Return the object that `--json` prints."""
        return {"summary": self.summary} | {
            name: _records(table) for name, table in self.tables.items()
        }

    def save(self, folder: str | PathLike[str]) -> None:
        """Write the tables, the summary, the plots and report.html, as `--out` does."""
        from polarize.reports.of_a_result import save_report

        save_report(self, folder)

    @property
    def setting(self) -> str:
        """The spot in a line, for a plot to name."""
        return ""

    def _summarize(self) -> Columns:
        raise NotImplementedError

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.summary} with tables {list(self.table_names)}>"

    def _repr_html_(self) -> str:
        from polarize.reports.of_a_result import notebook_html

        return notebook_html(self)


def table_of(parts: Iterable[Columns]) -> pd.DataFrame:
    """Join blocks of rows into one table. A single value fills its column of the block."""
    columns: dict[str, list[Any]] = {}
    for part in parts:
        rows = max(len(cells) for cells in part.values() if np.ndim(cells))
        for name, cells in part.items():
            if not np.ndim(cells):
                cells = np.full(rows, cells, dtype=object if isinstance(cells, str) else None)
            columns.setdefault(name, []).append(cells)
    return pd.DataFrame({name: np.concatenate(c) for name, c in columns.items()}, copy=False)


def _records(table: pd.DataFrame) -> list[dict[str, Any]]:
    names = list(table.columns)
    columns = [table[name].astype(object).where(table[name].notna(), None) for name in names]
    return [dict(zip(names, row, strict=True)) for row in zip(*columns, strict=True)]


def _plain(value: object) -> object:
    if isinstance(value, np.generic):
        value = value.item()
    return None if isinstance(value, float) and math.isnan(value) else value
