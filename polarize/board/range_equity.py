"""The result of `range_equity`."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from polarize.core.arrays import ratio
from polarize.core.board import Board
from polarize.core.cards import CLASS_NAMES, CLASS_OF, CLASSES, Cards, fitting, hand_columns
from polarize.core.errors import InputError
from polarize.core.result import Columns, Result, table_of
from polarize.equity.pairs import pair_equity
from polarize.equity.shares import Shares
from polarize.ranges.range import Range


@dataclass(frozen=True, repr=False, eq=False)
class RangeEquity(Result):
    """Each range's all-in equity, in total and by hand."""

    ranges: tuple[Range, ...]
    board: Board
    dead: Cards
    shares: Shares
    seed: int

    table_names = ("players", "hands")

    def _summarize(self) -> Columns:
        sampled = self.shares.samples > 0
        return {
            "method": "monte-carlo" if sampled else "exact",
            "board": str(self.board) or None,
            "samples": self.shares.samples or None,
            "seed": self.seed if sampled else None,
        }

    @cached_property
    def players(self) -> pd.DataFrame:
        live, probability, equity, win, tie, std_error, _ = self.shares
        return pd.DataFrame(
            {
                "player": np.arange(1, len(self.ranges) + 1),
                "range": [held.name for held in self.ranges],
                "combos": [r.weights[row].sum() for r, row in zip(self.ranges, live, strict=True)],
                "equity": np.minimum(np.nansum(probability * equity, axis=1), 1),
                "win": win,
                "tie": tie,
                "std_error": std_error,
            }
        )

    @cached_property
    def hands(self) -> pd.DataFrame:
        return table_of(
            {
                "player": player + 1,
                **hand_columns(combos),
                "probability": self.shares.probability[player, combos],
                "equity": self.shares.equity[player, combos],
            }
            for player, combos in enumerate(np.flatnonzero(row)[::-1] for row in self.shares.live)
        )

    @cached_property
    def class_matrix(self) -> pd.DataFrame:
        """The exact equity of each of the first range's classes against each of the second's."""
        if len(self.ranges) != 2:
            raise InputError(f"A class matrix needs two ranges, not {len(self.ranges)}.")
        combos = np.flatnonzero(self.shares.live.any(axis=0))
        rows, columns = (
            np.eye(CLASSES)[CLASS_OF[combos]] * (held.weights * live)[combos, None]
            for held, live in zip(self.ranges, self.shares.live, strict=True)
        )
        equity = pair_equity(combos, self.board, self.dead)
        matrix = pd.DataFrame(
            ratio(rows.T @ equity @ columns, rows.T @ fitting(combos, combos) @ columns),
            index=pd.Index(CLASS_NAMES, name="hand_class"),
            columns=CLASS_NAMES,
        )
        return matrix.loc[rows.any(axis=0), columns.any(axis=0)]
