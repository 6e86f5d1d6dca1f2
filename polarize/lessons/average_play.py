"""How often the solution takes each action in like spots, over all boards.

scripts/make_average_play.py makes the table from solves.
"""

import csv
from functools import cache
from pathlib import Path
from typing import NamedTuple

from polarize.betting.like_spots import BETS, NO_BET, LikeSpot
from polarize.betting.line import Move

FILE = Path(__file__).with_suffix(".csv")


class Average(NamedTuple):
    """The solution's play in one kind of spot."""

    reach: float  # the share of heads-up flops that come to it
    fold: float
    wager: float  # a bet or a raise

    def share(self, move: Move) -> float:
        if move in (Move.BET, Move.RAISE):
            return self.wager
        return self.fold if move is Move.FOLD else 1 - self.fold - self.wager


def average_in(like: LikeSpot) -> Average | None:
    """Return the solution's play in like spots.

    A size that was not solved takes the nearest, with more folds as it asks a higher price.
    """
    averages = _averages()
    if like in averages or like.facing not in BETS:
        return averages.get(like)
    solved = [size for size in BETS if like._replace(facing=size) in averages]
    if not solved:
        return None
    nearest = min(solved, key=lambda size: abs(_risked(size) - _risked(like.facing)))
    _, fold, wager = averages[like._replace(facing=nearest)]
    folds = min(max(fold + _risked(like.facing) - _risked(nearest), 0.0), 1.0)
    return Average(0.0, folds, wager * (1 - folds) / max(1 - fold, 1e-9))


def average_share(seat: str, street: str, move: Move) -> float:
    """Return how often a seat takes an action on a street, over all kinds of pot."""
    is_unopened = move in (Move.CHECK, Move.BET)
    alike = [
        average
        for like, average in _averages().items()
        if (like.seat, like.street, like.facing == NO_BET) == (seat, street, is_unopened)
    ]
    return sum(one.reach * one.share(move) for one in alike) / sum(one.reach for one in alike)


def _risked(size: str) -> float:
    """The share of the time that a bluff of this size must work."""
    bet = BETS[size][1]
    return bet / (1 + bet)


@cache
def _averages() -> dict[LikeSpot, Average]:
    with FILE.open(newline="") as file:
        _, *rows = csv.reader(file)
    return {LikeSpot(*row[:5]): Average(*map(float, row[5:])) for row in rows}
