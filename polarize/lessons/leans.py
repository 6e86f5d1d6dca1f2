"""A lean moves one of a player's frequencies away from the solution's."""

import re
from typing import NamedTuple

import numpy as np

from polarize.betting.like_spots import FACING, facing_at
from polarize.betting.line import Line
from polarize.betting.loose_locks import Bounds, Scope, parse_where
from polarize.betting.tree import Node
from polarize.core import checks
from polarize.core.arrays import Flags, Floats, ratio
from polarize.core.errors import InputError, located, quote
from polarize.spots.tables.pools import lean_parts

_QUALIFIED = re.compile(r"(.*?)(?: vs\.? (.*?))?( about)?")
_EXAMPLES = '"oop flop fold +15" for 15 points more, or "ip river bet 30%" for just that'

# Hands whose losses are this near move together, so that alike suits never part.
FINEST_LOSS = 0.002  # of the pot
LEVELS, LEVELS_A_DOUBLING = 256, 12


class Lean(NamedTuple):
    """At each such decision, the action's frequency is `share`, or moves by it."""

    where: Line | Scope
    share: float
    is_a_change: bool
    facing: str | None = None  # the one size of bet that it is against
    is_rough: bool = False  # whether it may fall short, where the solution leaves no room for it

    @classmethod
    def parse(cls, text: str, players: int = 2) -> "Lean":
        about, share, is_a_change = lean_parts(text, _EXAMPLES)
        with located(f"In the lean {quote(text)}"):
            words = _QUALIFIED.fullmatch(" ".join(about.lower().split()))
            assert words is not None
            where, facing = parse_where(words[1], players), words[2]
            facing = facing and checks.choice("a size to face", facing, FACING)
            if not where:
                raise InputError(f"It names no action. Write {_EXAMPLES}.")
        return cls(where, share, is_a_change, facing, bool(words[3]))

    @property
    def amount(self) -> str:
        return f"{100 * self.share:+.4g}" if self.is_a_change else f"{100 * self.share:.4g}%"

    def __str__(self) -> str:
        against = f" vs {self.facing}" if self.facing else ""
        return f"{self.where}{against}{' about' if self.is_rough else ''} {self.amount}"

    def holds_at(self, node: Node) -> bool:
        """Whether a decision has the size that it is against, if it names one."""
        return self.facing is None or (node.has_choice and self.facing == facing_at(node))

    def wanted(self, usual: Floats) -> Floats:
        """Return the frequency that it asks for, which may be beyond 0 or 1."""
        return usual + self.share if self.is_a_change else np.full_like(usual, self.share)


def shift(
    frequency: Floats, loss: Floats, chance: Floats, giving: Flags, taking: Flags, share: Floats
) -> None:
    """Move a `share` [deals] of a range between two sets of actions, the cheapest moves first.

    `frequency`, which changes in place, and `loss`, in pots, are [deals, actions, hands].
    `chance` [deals, hands] adds up to 1. A hand goes to the best for it of the actions `taking`.
    """
    if not (giving.any() and taking.any() and share.any()):
        return
    cost = loss[:, taking].min(axis=1, keepdims=True) - loss[:, giving]
    doublings = np.log2(1 + np.maximum(cost, 0) / FINEST_LOSS)
    level = np.minimum(np.rint(LEVELS_A_DOUBLING * doublings), LEVELS - 1).astype(np.intp)
    level += LEVELS * np.arange(len(level))[:, None, None]
    mass = frequency[:, giving] * chance[:, None]
    at_level = np.bincount(level.ravel(), mass.ravel(), LEVELS * len(level)).reshape(-1, LEVELS)
    lacking = share[:, None] - (at_level.cumsum(axis=1) - at_level)
    part = np.clip(lacking / np.maximum(at_level, 1e-30), 0, 1).astype(np.float32)
    moved = frequency[:, giving] * part.ravel()[level]
    frequency[:, giving] -= moved
    best = loss[:, taking].argmin(axis=1)[:, None] == np.arange(taking.sum())[:, None]
    frequency[:, taking] += moved.sum(axis=1, keepdims=True) * best


def within(frequency: Floats, loss: Floats, bounds: Bounds) -> Floats:
    """Return a strategy [deals, actions, hands] brought within tightened bounds, at least loss."""
    low, high = bounds.low[:, :-1], bounds.high[:, :-1]
    found = _summing_to(np.ones(1), np.clip(frequency, low, high), loss, low, high)
    calm, bold = np.s_[:, : bounds.passive], np.s_[:, bounds.passive :]
    wagering = np.clip(found[bold].sum(axis=1), bounds.low[:, -1], bounds.high[:, -1])
    for part, total in ((calm, 1 - wagering), (bold, wagering)):
        found[part] = _summing_to(total, found[part], loss[part], low[part], high[part])
    return found


def _summing_to(total: Floats, shares: Floats, loss: Floats, low: Floats, high: Floats) -> Floats:
    """What is lacking goes to the best actions with room, and what is over comes off the worst."""
    lacking = (total - shares.sum(axis=1))[:, None]
    order = np.argsort(loss * np.sign(lacking), axis=1)
    room = np.take_along_axis(np.where(lacking > 0, high - shares, shares - low), order, axis=1)
    used = np.clip(np.abs(lacking) - (room.cumsum(axis=1) - room), 0, room)
    change = np.zeros_like(shares)
    np.put_along_axis(change, order, used * np.sign(lacking), axis=1)
    return shares + change


def share_of(frequency: Floats, chance: Floats, actions: Flags) -> Floats:
    """Return [deals]: how often a range takes any of some actions."""
    return ratio((frequency[:, actions].sum(axis=1) * chance).sum(axis=1), chance.sum(axis=1), 0.0)
