"""`range_equity`: range against range, on any street."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from os import PathLike

import numpy as np
import pandas as pd

from polarize.analyses.range_arguments import RangeLike, as_recipe
from polarize.core import checks, defaults
from polarize.core.arrays import ratio
from polarize.core.board import Board, parse_dead
from polarize.core.cards import (
    CLASS_NAMES,
    CLASS_OF,
    CLASSES,
    Cards,
    fitting,
    hand_columns,
)
from polarize.core.errors import InputError, quote
from polarize.core.limits import MAX_RANGES
from polarize.core.result import Columns, Result, table_of
from polarize.equity.methods import find_shares
from polarize.equity.narrowing import narrowed
from polarize.equity.pairs import pair_equity
from polarize.equity.runouts import runout_count
from polarize.equity.seating import no_deal, unblocked_weights
from polarize.equity.shares import Shares
from polarize.ranges.range import Range

MOST_SAMPLES = 10**10


@dataclass(frozen=True, repr=False, eq=False)
class RangeEquity(Result):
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


def range_equity(
    ranges: Iterable[RangeLike],
    board: str | None = None,
    *,
    dead: str | None = None,
    exact: bool = False,
    samples: int | None = None,
    seed: int = defaults.SEED,
) -> RangeEquity:
    """Return the all-in equity of 2 to 9 ranges, with tables `players` and `hands`.

    Two or three ranges are exact. More are exact where that is quick, and otherwise sampled.
    `exact` or `samples` forces one way.
    """
    sources = [ranges] if isinstance(ranges, str | Range | PathLike) else list(ranges)
    if not 2 <= len(sources) <= MAX_RANGES:
        raise InputError(f"Equity needs 2 to {MAX_RANGES} ranges, not {len(sources)}.")
    if samples is not None:
        samples = checks.whole("The number of samples", samples, 1, MOST_SAMPLES)
        if exact:
            raise InputError(f"Ask for an exact answer or for {quote(samples)} samples, not both.")
    seed = checks.whole("The seed", seed, 0, 2**63 - 1)
    cards = Board.parse_optional(board)
    dead_cards = parse_dead(dead, cards)
    if not runout_count(cards, dead_cards, len(sources)):
        raise InputError(f"With {quote(dead)} dead, too few cards are left to deal.")
    found = narrowed([as_recipe(source) for source in sources], cards, dead_cards)
    seats = {f"player {n}": held for n, held in enumerate(found, start=1)}
    weights = unblocked_weights(seats, cards, dead_cards)
    shares = find_shares(weights, cards, dead_cards, exact, samples, seed)
    if shares is None:
        raise no_deal(seats, cards, dead_cards)
    return RangeEquity(tuple(seats.values()), cards, dead_cards, shares, seed)
