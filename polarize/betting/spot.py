"""A Spot: a board, two ranges, a tree and any locks. It is all that decides a solve."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from polarize.betting.line import Line, Move
from polarize.betting.tree import Node, Tree
from polarize.core.arrays import Floats, Ints
from polarize.core.board import Board
from polarize.core.cards import COMBOS, Cards, cards_text, unblocked, weight_met
from polarize.core.errors import InputError, listing, quote
from polarize.ranges.filters import Recipe
from polarize.ranges.range import Range
from polarize.ranges.shortest import hands_named

RARE = 0.01  # below this reach, a solve says little about the ranges on a line


@dataclass(frozen=True, eq=False)
class Spot:
    """A board, the two ranges that come to it, their betting tree, and any locks."""

    board: Board
    ranges: tuple[Range, Range]
    tree: Tree
    locks: Mapping[Line, Recipe] = field(default_factory=dict)  # by the line after the action

    @cached_property
    def weights(self) -> Floats:
        return np.array([held.weights for held in self.ranges]) * unblocked(self.board)

    @cached_property
    def combos(self) -> tuple[Ints, Ints]:
        """Each player's, aces first."""
        oop, ip = (np.flatnonzero(row)[::-1] for row in self.weights)
        return oop, ip

    @property
    def can_be_dealt(self) -> bool:
        oop, ip = (self.weights > 0) * 1.0
        return bool(oop @ weight_met(ip))

    def is_locked(self, node: Node) -> bool:
        return bool(self.locks) and any(c.line in self.locks for c in self.tree.children(node))

    def locked_frequencies(self, node: Node, board: Cards) -> Floats:
        """Return [actions, 1326] for a locked decision. What is left over checks or folds."""
        children = self.tree.children(node)
        shares = np.zeros((len(children), COMBOS))
        for row, child in zip(shares, children, strict=True):
            if child.line in self.locks:
                row += self.locks[child.line].on(board).weights
        held = (self.ranges[node.player].weights > 0) & unblocked(board)
        if (too_many := (shares.sum(axis=0) > 1 + 1e-9) & held).any():
            lines = listing(quote(child.line) for child in children if child.line in self.locks)
            raise InputError(
                f"The locks {lines} overlap in {hands_named(too_many)} on {cards_text(board)}. "
                "A hand's weights at one decision may add up to 1 at most."
            )
        shares[0] = np.maximum(1 - shares.sum(axis=0), 0)
        return np.minimum(shares, 1)


def locked_line(tree: Tree, line: Line) -> Line:
    """Return a lock's line as the tree writes it."""
    found = tree.find(line).line
    if not found or found[-1].move in (Move.CHECK, Move.FOLD):
        raise InputError(
            f"The lock {quote(line)} names no bet, call or raise. Lock those, as in b=none: "
            "the hands that are left check or fold."
        )
    return found


class Arrival(NamedTuple):
    """Where two ranges came from: a line through a solved spot."""

    spot: Spot
    line: Line
    reach: float
    pot: float
    stack: float
    exploitability: float


def arrival_figures(arrival: Arrival | None) -> dict[str, object]:
    """Return what a summary gains."""
    return {"after": str(arrival.line), "reach": arrival.reach} if arrival else {}
