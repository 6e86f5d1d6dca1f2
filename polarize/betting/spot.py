"""A Spot: a board, the players' ranges, a tree and any locks. It is all that decides a solve."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, TypeVar

import numpy as np

from polarize.betting.exchange import Exchange, least_worth
from polarize.betting.line import Line
from polarize.betting.loose_locks import Bounds, LooseLock, actions_at
from polarize.betting.rules import POSTFLOP
from polarize.betting.tree import Node, Tree
from polarize.core.arrays import Floats, Ints
from polarize.core.board import Board
from polarize.core.cards import COMBOS, Cards, cards_text, unblocked, weight_dealt
from polarize.core.errors import InputError, listing, quote
from polarize.ranges.filters import Recipe
from polarize.ranges.range import Range
from polarize.ranges.shortest import hands_named

Figures = TypeVar("Figures", float, Floats)

RARE = 0.01  # below this reach, a solve says little about the ranges on a line


@dataclass(frozen=True, eq=False)
class Spot:
    """A board, the ranges that come to it, their betting tree, and any locks."""

    board: Board
    ranges: tuple[Range, ...]  # in the order of play
    tree: Tree
    locks: Mapping[Line, Recipe] = field(default_factory=dict)  # by the line after the action
    loose_locks: tuple[LooseLock, ...] = ()

    @cached_property
    def weights(self) -> Floats:
        return np.array([held.weights for held in self.ranges]) * unblocked(self.board)

    @cached_property
    def combos(self) -> tuple[Ints, ...]:
        """Each player's, aces first."""
        return tuple(np.flatnonzero(row)[::-1] for row in self.weights)

    @property
    def can_be_dealt(self) -> bool:
        return bool(weight_dealt((self.weights > 0) * 1.0))

    @property
    def seats(self) -> tuple[str, ...]:
        return self.tree.betting.seats

    @property
    def players(self) -> range:
        return range(len(self.ranges))

    @property
    def unit(self) -> str:
        """What its EVs are in."""
        return "prize" if self.tree.betting.prizes else "bb"

    @property
    def even_share(self) -> float:
        """Of the starting pot. A solver's values count from it."""
        return self.tree.betting.pot / len(self.ranges)

    @cached_property
    def exchange(self) -> Exchange:
        return Exchange.of(self.tree.betting)

    def ev_at(self, node: Node, player: int, won: Figures) -> Figures:
        """Turn the chips won since the tree's start into an EV at a node, in `unit`.

        For chips that is what is taken from the pot from there on. For prizes it is all the equity.
        """
        if self.tree.betting.prizes:
            return self.exchange.losing[player] + self.exchange.per_chip[player] * won
        return won + node.put_in[player]

    def losing_and_winning(self, node: Node, player: int) -> tuple[float, float]:
        """Return a player's EVs at a node, if the pot is lost or won with no more bets."""
        if prizes := self.tree.betting.prizes:
            losing, winning = (float(row[player]) for row in prizes.losing_and_winning(node.state))
            return losing, max(winning, losing + least_worth(prizes))
        return 0.0, self.tree.pot_at(node)

    def pot_worth(self, node: Node, player: int) -> float:
        """Return what the pot at a node is worth to a player, in `unit`."""
        losing, winning = self.losing_and_winning(node, player)
        return winning - losing

    def is_locked(self, node: Node) -> bool:
        return bool(self.locks) and any(c.line in self.locks for c in self.tree.children(node))

    @property
    def locked_hands(self) -> list[Recipe]:
        """The hands that its locks name, loose ones too."""
        return [*self.locks.values(), *(lock.hands for lock in self.loose_locks)]

    def has_any_lock(self, node: Node) -> bool:
        """Whether a lock, loose or not, bears on a node."""
        return self.is_locked(node) or bool(self.loose_locks_at(node))

    def loose_locks_at(self, node: Node) -> tuple[tuple[LooseLock, tuple[int, ...]], ...]:
        """Return each loose lock on a decision, with the actions that it bounds."""
        if not self.loose_locks or not node.has_choice:
            return ()
        street, children = POSTFLOP[len(self.board) - 3 + node.street], self.tree.children(node)
        found = (
            (lock, actions_at(lock.where, node, children, street)) for lock in self.loose_locks
        )
        return tuple((lock, tuple(actions)) for lock, actions in found if actions)

    def bounds(self, node: Node, board: Cards) -> Bounds:
        """Return what the loose locks allow at a decision, or refuse them with a hand."""
        locks = self.loose_locks_at(node)
        bounds = Bounds.free(len(node.children), node.passive_actions)
        held = (self.ranges[node.player].weights > 0) & unblocked(board)
        for lock, actions in locks:
            weights = np.where(held, lock.hands.on(board).weights, lock.kind == "only")
            bounds.narrow(lock.kind, actions, weights)
        if (stuck := bounds.impossible).any():
            raise InputError(
                f"At {node.line.explained} on {cards_text(board)}, "
                f"{listing(str(lock) for lock, _ in locks)} cannot all hold for "
                f"{hands_named(stuck)}. A hand's frequencies must add up to 1."
            )
        return bounds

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
        loose = self.loose_locks_at(node)
        if loose and (against := self.bounds(node, board).broken_by(shares) & held).any():
            raise InputError(
                f"At {node.line.explained} on {cards_text(board)}, the lock plays "
                f"{hands_named(against)} against {listing(str(lock) for lock, _ in loose)}. "
                "Change one of them."
            )
        return np.minimum(shares, 1)


class Arrival(NamedTuple):
    """Where some ranges came from: a line through a solved spot."""

    spot: Spot
    line: Line
    reach: float
    pot: float
    stack: float
    exploitability: float
    is_fast: bool = False
    is_guessed: bool = False

    def following(self, earlier: "Arrival | None") -> "Arrival":
        """Count it from the start of the solve that its own spot came from."""
        if earlier is None:
            return self
        line = earlier.line.finished.joined(self.line)
        reach = earlier.reach * self.reach
        return earlier._replace(line=line, reach=reach, pot=self.pot, stack=self.stack)


def arrival_figures(arrival: Arrival | None) -> dict[str, object]:
    """Return what a summary gains."""
    if arrival is None:
        return {}
    return {"after": str(arrival.line), "reach": arrival.reach, "method": method(arrival.is_fast)}


def method(is_fast: bool) -> str:
    """Return how a flop was solved, as summaries and files say it."""
    return "fast" if is_fast else "whole"
