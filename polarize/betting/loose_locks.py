"""Loose locks, which bound how often hands take an action and leave the solver free in all else."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from polarize.betting.line import Action, Line, Move
from polarize.betting.preset_spots import TABLE_SEATS
from polarize.betting.rules import POSTFLOP, THREE_SEATS, seats_of
from polarize.betting.tree import Node
from polarize.core import checks
from polarize.core.arrays import Flags, Floats, Ints, ratio
from polarize.core.cards import COMBOS
from polarize.core.errors import InputError, quote
from polarize.ranges.filters import Recipe
from polarize.reports.words import seat_label

SLACK = 1e-9
ANY_STREET = "any"
WAGERS = -1  # the row of Bounds for a decision's bets or raises, all sizes together


class Scope(NamedTuple):
    """One kind of action by one player, at every node of a street: `oop river raise`."""

    seat: str
    street: str
    move: Move

    @classmethod
    def parse(cls, text: str) -> "Scope":
        words = text.split()
        if len(words) != 3:
            raise InputError(
                f"{quote(text)} is no scope. Write a seat, a street and an action, as in "
                '"oop river raise" or "ip any bet".'
            )
        seat = words[0].lower().replace("+", "")
        return cls(
            seat if seat in TABLE_SEATS else checks.choice("a seat", words[0], THREE_SEATS),
            checks.choice("a street", words[1], (*POSTFLOP, ANY_STREET)),
            Move(checks.choice("an action", words[2], list(Move))),
        )

    def seated(self, names: Sequence[str]) -> "Scope":
        """Turn a seat such as bb into oop, mid or ip, by the players' `names` in their order."""
        if self.seat in THREE_SEATS:
            return self
        if (name := seat_label(self.seat)) in names:
            return self._replace(seat=seats_of(len(names))[names.index(name)])
        raise InputError(f"No player here is known to be {name}. Write {' or '.join(names)}.")

    def __str__(self) -> str:
        return f"{self.seat} {self.street} {self.move}"


def parse_where(text: str, players: int = 2) -> Line | Scope:
    """Return a lock's line or scope.

    A line may have spaces too, so a scope is known by its words.
    """
    has_a_word = re.search(
        r"(?i)\b(oop|mid|ip|any|flop|turn|river|check|bet|call|fold|raise)s?\b", text
    )
    return Scope.parse(text) if has_a_word else Line.parse(text, players)


def actions_at(where: Line | Scope, node: Node, children: Sequence[Node], street: str) -> list[int]:
    """Return which of a decision's actions are meant: none, one, or every size of a wager."""
    if isinstance(where, Scope):
        is_here = where.seat == node.seat and where.street in (street, ANY_STREET)
        action = Action(where.move)
    else:
        is_here, action = where[:-1] == node.line, where[-1]
    if not is_here or not node.has_choice:
        return []
    return [place for place, child in enumerate(children) if child.answers_to(action)]


class LooseLock(NamedTuple):
    """`only` these hands may take an action, or they `always` do. A weight is the bound."""

    kind: str
    where: Line | Scope
    hands: Recipe

    def __str__(self) -> str:
        return f"{self.kind} {quote(self.where)}"


class Bounds(NamedTuple):
    """The least and the most that each combo takes each action of one decision.

    Both are [actions + 1, combos]. The last row is for all the wagers together.
    """

    low: Floats
    high: Floats
    passive: int  # how many actions come before the wagers: a check, or a fold and a call

    @classmethod
    def free(cls, actions: int, passive: int) -> "Bounds":
        return cls(np.zeros((actions + 1, COMBOS)), np.ones((actions + 1, COMBOS)), passive)

    def narrow(self, kind: str, actions: Sequence[int], weights: Floats) -> None:
        row = actions[0] if len(actions) == 1 else WAGERS
        if kind == "only":
            self.high[row] = np.minimum(self.high[row], weights)
        else:
            self.low[row] = np.maximum(self.low[row], weights)

    def of(self, combos: Ints) -> "Bounds":
        return Bounds(self.low[:, combos], self.high[:, combos], self.passive)

    def tightened(self) -> "Bounds":
        """Return the same bounds, with each high lowered to what the other actions leave.

        Where bounds are all 0 or 1, the highs alone then say which actions a hand may take.
        """
        low, high = self.low.copy(), self.high.copy()
        calm, bold = slice(self.passive), slice(self.passive, WAGERS)
        low[WAGERS] = np.max(
            [low[WAGERS], low[bold].sum(axis=0), 1 - high[calm].sum(axis=0)], axis=0
        )
        high[WAGERS] = np.min(
            [high[WAGERS], high[bold].sum(axis=0), 1 - low[calm].sum(axis=0)], axis=0
        )
        for part, most in ((calm, 1 - low[WAGERS]), (bold, high[WAGERS])):
            high[part] = np.minimum(high[part], most - (low[part].sum(axis=0) - low[part]))
        return Bounds(low, high, self.passive)

    @property
    def impossible(self) -> Flags:
        """The combos whose bounds cannot all hold."""
        low, high, _ = self.tightened()
        return np.count_nonzero(low > high + SLACK, axis=0) > 0

    def broken_by(self, frequencies: Floats) -> Flags:
        rows = np.vstack([frequencies, frequencies[self.passive :].sum(axis=0)])
        outside = (rows < self.low - SLACK) | (rows > self.high + SLACK)
        return np.count_nonzero(outside, axis=0) > 0

    @property
    def middle(self) -> Floats:
        """[actions, combos] a strategy within the bounds, and as far from them as is easy."""
        low, high, _ = self.tightened()
        wagering, found = (low[WAGERS] + high[WAGERS]) / 2, low.copy()
        for part, total in (
            (slice(self.passive), 1 - wagering),
            (slice(self.passive, WAGERS), wagering),
        ):
            room = high[part] - low[part]
            found[part] += room * ratio(
                total - low[part].sum(axis=0), room.sum(axis=0), missing=0.0
            )
        return found[:WAGERS]
