"""What every street of a solve has: regrets and averages on each deal, and buffers to work in."""

import threading
from abc import ABC, abstractmethod
from typing import NamedTuple

import numpy as np

from polarize.betting.spot import Spot
from polarize.betting.tree import Node
from polarize.core import job
from polarize.core.arrays import Floats, Ints
from polarize.jit.vectors import SMALLEST, WIDTH, aligned, packed, unpacked
from polarize.solver.backend import StreetSolution
from polarize.solver.cpu.bounded import LEAST_TOTAL
from polarize.solver.cpu.decisions import Pass, Store
from polarize.solver.cpu.hand_order import SUMS, padded
from polarize.solver.cpu.plan import Layout
from polarize.solver.deals import Deal


class Scratch(NamedTuple):
    """One thread's buffers."""

    reach: Floats
    value: Floats
    sums: Floats
    lanes: Floats  # the lines that arrive and return, as [vectors of lines, hands, 8]


class StreetSolver(ABC):
    """One street's regrets and average strategy, and the pass that plays its deals."""

    def __init__(
        self,
        spot: Spot,
        street: int,
        layout: Layout,
        deals: list[Deal],
        widths: Ints,
        packing: bool,
    ) -> None:
        self.nodes, self.combos = spot.tree.streets[street], spot.combos
        self.layout, self.deals = layout, deals
        self.kept: tuple[StreetSolution, StreetSolution] | None = (
            None  # set to have a pass note its values
        )
        sizes = (widths * np.array(layout.stored_rows)[:, None]).ravel()
        self.base = (np.cumsum(sizes) - sizes).reshape(2, -1)
        self.store = Store(
            *(aligned(sizes.sum(), np.uint16 if packing else np.float32) for _ in Store._fields)
        )
        for numbers in () if packing else self.store:  # packed zeros read as this already
            numbers.fill(SMALLEST)
        self._scratches = threading.local()
        self._spot = spot
        self._lock()
        self._bound()

    @abstractmethod
    def hands(self, deal: int, player: int) -> Ints:
        """Return which of the player's combos is in each column. Padding is one past the last."""

    @abstractmethod
    def play(self, deals: range, player: int, trip: Pass, arriving: Floats) -> Floats:
        """Play deals from the other player's reach, `arriving` [lines, hands].

        Return [parts, lines, hands], which add up to the player's values on all the cards that the
        deals stand for. The parts are fixed, so that the threads change nothing.
        """

    def scratch(self) -> Scratch:
        if not hasattr(self._scratches, "scratch"):
            widest = padded(max(map(len, self.combos)) + 1)
            reach, value = self.layout.reach_row.max() + 1, self.layout.value_row.max() + 1
            self._scratches.scratch = Scratch(
                aligned(reach * widest),
                aligned(value * widest),
                aligned(SUMS),
                aligned(2 * self.layout.plans[0].gates.size // 3 * widest),
            )
        return self._scratches.scratch

    def start_keeping(self) -> tuple[StreetSolution, StreetSolution]:
        """Return the average strategy, with space for the values that later passes will fill in."""
        oop, ip = (
            StreetSolution(
                self.frequencies(player),
                np.zeros((len(self.deals), len(self.nodes), len(held)), np.float32),
            )
            for player, held in enumerate(self.combos)
        )
        self.kept = oop, ip
        return self.kept

    def keep(self, deal: int, player: int, value: Floats) -> None:
        if self.kept:
            hands, rows = self.hands(deal, player), self.layout.value_row
            count = rows.max() + 1
            table = value[: count * len(hands)].reshape(count, len(hands))  # maybe of no hands
            real = hands < len(self.combos[player])
            self.kept[player].value[deal][:, hands[real]] = table[rows][:, real]

    def frequencies(self, player: int) -> Floats:
        """Return the average strategy, as in StreetSolution."""
        decisions = [node for node in self.nodes if node.has_choice and node.player == player]
        shape = len(self.deals), self.layout.action_rows[player], len(self.combos[player]) + 1
        frequency, row = np.zeros(shape, np.float32), 0
        for node in decisions:
            guide = self.store.regret if self._spot.is_locked(node) else self.store.average
            first = self.layout.stored[node.place]
            for deal, rows in enumerate(frequency[:, row : row + len(node.children)]):
                sums = (
                    unpacked(self._block(guide, deal, node.player, first, len(rows)))
                    .transpose(1, 0, 2)
                    .reshape(len(rows), -1)
                )
                rows[:, self.hands(deal, player)] = sums / sums.sum(axis=0)
            row += len(node.children)
        return frequency[..., :-1]

    def set_regrets(self, deal: int, node: Node, regrets: Floats) -> None:
        """Replace one decision's on one deal, given as [actions, the player's combos]."""
        self._put(self.store.regret, deal, node.player, self.layout.stored[node.place], regrets)

    def _lock(self) -> None:
        """A locked decision holds its frequencies in place of regrets, and never changes them."""
        locked = [node for node in self.nodes if node.has_choice and self._spot.is_locked(node)]
        for place, deal in enumerate(self.deals if locked else ()):
            job.stop_if_cancelled()
            for node in locked:
                shares = self._spot.locked_frequencies(node, deal.board)
                self.set_regrets(place, node, shares[:, self.combos[node.player]])

    def _bound(self) -> None:
        """Store each set of bounds, and start the decisions that have them from within them."""
        sharing: dict[tuple[int, int], list[Node]] = {}
        for place, row in self.layout.bounds.items():
            sharing.setdefault((self.nodes[place].player, row), []).append(self.nodes[place])
        for place, deal in enumerate(self.deals if sharing else ()):
            job.stop_if_cancelled()
            for (player, row), nodes in sharing.items():
                bounds = self._spot.bounds(nodes[0], deal.board).of(self.combos[player]).tightened()
                self._put(self.store.regret, place, player, row, bounds.low)
                self._put(self.store.average, place, player, row, bounds.high)
                start = LEAST_TOTAL * bounds.middle
                for node in nodes:
                    self.set_regrets(place, node, start)

    def _put(self, numbers: Floats, deal: int, player: int, row: int, rows: Floats) -> None:
        by_column = rows.take(self.hands(deal, player), axis=1, mode="clip")
        vectors = np.maximum(by_column, SMALLEST).reshape(len(rows), -1, WIDTH).transpose(1, 0, 2)
        block = self._block(numbers, deal, player, row, len(rows))
        block[:] = packed(vectors) if block.dtype == np.uint16 else vectors

    def _block(self, numbers: Floats, deal: int, player: int, row: int, rows: int) -> Floats:
        """Return a view of some interleaved rows, such as one decision's, as [vectors, rows, 8]."""
        width = len(self.hands(deal, player))
        start = self.base[player, deal] + row * width
        return numbers[start : start + rows * width].reshape(-1, rows, WIDTH)
