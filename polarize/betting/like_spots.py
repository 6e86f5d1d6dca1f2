"""Decisions after the flop that are alike, whatever the board and the seats."""

import math
from typing import NamedTuple

from polarize.betting.line import Move
from polarize.betting.tree import Node

POTS = ("limped", "raised", "3bet", "4bet")
ROLES = ("raiser", "caller")
NO_BET, RAISES = "no bet", "raises"
# By name: the share of the pot that such a bet is under, and a usual one.
BETS = {
    "tiny bets": (0.22, 0.15),
    "small bets": (0.42, 0.33),
    "half-pot bets": (0.62, 0.5),
    "large bets": (0.87, 0.75),
    "pot-size bets": (1.2, 1.0),
    "overbets": (math.inf, 1.5),
}
FACING = (*BETS, RAISES)


class Standing(NamedTuple):
    """The kind of pot, and a player's role in it before the flop."""

    pot: str
    role: str

    @classmethod
    def after(cls, raises: int, raised_last: bool) -> "Standing":
        return cls(POTS[min(raises, len(POTS) - 1)], ROLES[0 if raised_last else 1])


class LikeSpot(NamedTuple):
    """One kind of decision in a heads-up pot."""

    pot: str
    role: str
    seat: str
    street: str
    facing: str

    @property
    def moves(self) -> tuple[Move, ...]:
        return (
            (Move.CHECK, Move.BET) if self.facing == NO_BET else (Move.FOLD, Move.CALL, Move.RAISE)
        )


def facing_name(wagers: int, share: float) -> str:
    """Name what a player faces after so many bets and raises, the first a `share` of the pot."""
    if wagers != 1:
        return RAISES if wagers else NO_BET
    return next(name for name, (under, _) in BETS.items() if share < under)


def facing_at(node: Node) -> str:
    if node.passive_actions == 1:
        return NO_BET
    return facing_name(1 + node.raises, node.share)
