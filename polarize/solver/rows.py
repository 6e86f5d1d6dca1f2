"""The rows of regrets and averages that a street has on each deal, in either back end.

Each action of a decision has a row of both. A locked decision holds its frequencies in place of
regrets. Bounds have rows after those: their lows among the regrets, their highs among the averages.
"""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

import numpy as np

from polarize.betting.spot import Spot
from polarize.betting.tree import Node
from polarize.core.arrays import Flags, Floats
from polarize.core.cards import Cards
from polarize.jit.vectors import SMALLEST
from polarize.solver.traversals import LEAST_TOTAL

REGRET, AVERAGE = range(2)


class FixedRows(NamedTuple):
    """Some rows that locks fill in before a solve."""

    table: int  # REGRET or AVERAGE
    player: int
    first: int
    numbers: Floats  # [rows, the player's combos]


class Rows:
    """Where each decision of one street has its rows, which follow the order of `nodes`."""

    def __init__(self, spot: Spot, nodes: Iterable[Node]) -> None:
        self._spot, self.counts = spot, [0] * len(spot.ranges)
        self.first = {n: self._next(n.player, len(n.children)) for n in nodes if n.has_choice}
        self.bounds: dict[Node, int] = {}  # like ones share their rows
        self._locked = [node for node in self.first if spot.is_locked(node)]
        alike: dict[object, int] = {}
        for node in self.first:
            if (locks := spot.loose_locks_at(node)) and not spot.is_locked(node):
                bounded = tuple((id(lock), actions) for lock, actions in locks)
                shape = node.player, len(node.children), node.passive_actions, bounded
                if shape not in alike:
                    alike[shape] = self._next(node.player, len(node.children) + 1)
                self.bounds[node] = alike[shape]

    @property
    def has_locks(self) -> bool:
        return bool(self._locked or self.bounds)

    def decisions(self, player: int) -> list[Node]:
        """Return the player's choices in the order of a StreetSolution."""
        return sorted((n for n in self.first if n.player == player), key=lambda node: node.place)

    def locked(self, player: int) -> Flags:
        """Return which rows of a StreetSolution's frequencies are locked."""
        return np.array(
            [self._spot.is_locked(n) for n in self.decisions(player) for _ in n.children], bool
        )

    def fixed_on(self, board: Cards) -> Iterator[FixedRows]:
        """Yield the locks, the bounds, and a start within its bounds for each that has some."""
        spot = self._spot
        for node in self._locked:
            shares = spot.locked_frequencies(node, board)[:, spot.combos[node.player]]
            yield FixedRows(REGRET, node.player, self.first[node], shares)
        starts: dict[tuple[int, int], Floats] = {}
        for node, row in self.bounds.items():
            if (node.player, row) not in starts:
                bounds = spot.bounds(node, board).of(spot.combos[node.player]).tightened()
                starts[node.player, row] = LEAST_TOTAL * bounds.middle
                yield FixedRows(REGRET, node.player, row, bounds.low)
                yield FixedRows(AVERAGE, node.player, row, bounds.high)
            yield FixedRows(REGRET, node.player, self.first[node], starts[node.player, row])

    def as_frequencies(self, player: int, sums: Floats) -> Floats:
        """Make each decision's rows of [deals, rows, combos] add up to 1, in place."""
        first = 0
        for node in self.decisions(player):
            one = sums[:, first : first + len(node.children)]
            one /= np.maximum(one.sum(axis=1, keepdims=True), SMALLEST)
            first += len(node.children)
        return sums

    def twin_runs(self, player: int, other: "Rows", same: Mapping[Node, Node]) -> list[list[int]]:
        """Return the stretches of twins' rows: the first here, the first there, and how many."""
        runs: list[list[int]] = []
        for node, own in self.first.items():
            if node.player == player and node in same:
                theirs = other.first[same[node]]
                if runs and own - runs[-1][0] == theirs - runs[-1][1] == runs[-1][2]:
                    runs[-1][2] += len(node.children)
                else:
                    runs.append([own, theirs, len(node.children)])
        return runs

    def _next(self, player: int, count: int) -> int:
        self.counts[player] += count
        return self.counts[player] - count


def twins(spot: Spot, other: Spot) -> dict[Node, Node]:
    """Pair the decisions that have the same line and actions, and no lock in either spot."""

    def open_decisions(one: Spot) -> Iterator[tuple[object, Node]]:
        for nodes in one.tree.streets:
            for node in nodes:
                if node.has_choice and not one.has_any_lock(node):
                    yield (node.line, len(node.children)), node

    known = dict(open_decisions(other))
    return {node: known[shape] for shape, node in open_decisions(spot) if shape in known}
