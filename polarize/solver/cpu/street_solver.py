"""What every street of a solve has: regrets and averages on each deal, and buffers to work in."""

import copy
import threading
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, NamedTuple, Self

import numpy as np

from polarize.betting.tree import Node
from polarize.core import job
from polarize.core.arrays import Flags, Floats, Ints
from polarize.jit.vectors import SMALLEST, WIDTH, aligned, packed, unpacked
from polarize.solver.cpu.hand_order import FIRST_FREE, SUMS, padded
from polarize.solver.cpu.layout import Layout
from polarize.solver.cpu.regrets import StreetRegrets
from polarize.solver.game import Game
from polarize.solver.rows import REGRET
from polarize.solver.traversals import Traversal


class Scratch(NamedTuple):
    """One thread's buffers."""

    reach: Floats  # for three players, the second rival's follows the first's
    value: Floats
    sums: Floats
    work: Floats  # heads-up, the lines that arrive and return, as [vectors of lines, hands, lanes]


class Kept(NamedTuple):
    """Where a pass notes each node's values."""

    first_deal: int
    value: Floats  # [deals, nodes, combos]


class StreetSolver(StreetRegrets, ABC):
    """One street's regrets and average strategy, and the pass that plays its deals."""

    def __init__(
        self,
        game: Game,
        street: int,
        layout: Layout,
        scale: float,
        widths: Ints,
        packing: bool,
    ) -> None:
        super().__init__(layout.rows, widths, packing)
        self.game, self.scale, self.layout = game, scale, layout
        self.nodes, self.deals = game.spot.tree.streets[street], game.deals[street]
        self.combos = game.spot.combos
        self.plans = [self.plan_for(player) for player in game.spot.players]
        self.kept: Kept | None = None
        self._scratches = threading.local()
        self._places: dict[tuple[int, int], Ints] = {}
        for place, deal in enumerate(self.deals):
            job.stop_if_cancelled()
            for table, player, row, numbers in layout.rows.fixed_on(deal.board):
                self._put(table, place, player, row, numbers)

    @abstractmethod
    def plan_for(self, player: int) -> Any:
        """Return the tables that its kernels follow."""

    @abstractmethod
    def hands(self, deal: int, player: int) -> Ints:
        """Return which of the player's combos is in each column. Padding is one past the last."""

    @abstractmethod
    def play(
        self, deals: range, player: int, traversal: Traversal, arriving: Sequence[Floats]
    ) -> Floats:
        """Play deals from each rival's reach, `arriving` [lines, hands].

        Return [parts, lines, hands], which add up to the player's values on all the cards that the
        deals stand for. The parts are fixed, so that the threads change nothing.
        """

    def scratch(self) -> Scratch:
        if not hasattr(self._scratches, "scratch"):
            self._scratches.scratch = self.new_scratch(padded(max(map(len, self.combos)) + 1))
        return self._scratches.scratch

    def new_scratch(self, widest: int) -> Scratch:
        reach, value = self.layout.reach_row.max() + 1, self.layout.value_row.max() + 1
        lanes = 2 * self.plans[0].entries.size // 3
        return Scratch(*map(aligned, (reach * widest, value * widest, SUMS, lanes * widest)))

    def room_for_bounds(self, scratch: Scratch) -> Floats | None:
        """Return the bounded kernel's work space.

        It is written over, so it leaves out the slot of the sums that stays 0.
        """
        return scratch.sums[FIRST_FREE:] if self.layout.rows.bounds else None

    def with_layout(self, layout: Layout) -> Self:
        """Return a solver of the very same regrets, whose passes go by another plan."""
        other = copy.copy(self)
        other.layout, other._scratches = layout, threading.local()
        other.plans = [other.plan_for(player) for player in self.game.spot.players]
        return other

    def start_keeping(self, deals: range, player: int) -> Floats:
        """Return the values that the next pass will fill in. The layout must be a whole one."""
        shape = len(deals), len(self.nodes), len(self.combos[player])
        self.kept = Kept(deals.start, np.zeros(shape, np.float32))
        return self.kept.value

    def keep(self, deal: int, player: int, value: Floats) -> None:
        if self.kept:
            hands, rows = self.hands(deal, player), self.layout.value_row
            count = rows.max() + 1
            table = value[: count * len(hands)].reshape(count, len(hands))  # maybe of no hands
            real = hands < len(self.combos[player])
            self.kept.value[deal - self.kept.first_deal][:, hands[real]] = table[rows][:, real]

    def frequencies(self, deals: range, player: int) -> Floats:
        """Return the average strategy, as in StreetSolution."""
        locked = self.layout.rows.locked(player)
        sums = np.zeros((len(deals), len(locked), len(self.combos[player]) + 1), np.float32)
        for rows, deal in zip(sums, deals, strict=True):
            start, places = self.base[player, deal], self._places_of(deal, player)
            found = self.store.average[start:][places]
            found[locked] = self.store.regret[start:][places[locked]]
            rows[:, self.hands(deal, player)] = unpacked(found)
        return self.layout.rows.as_frequencies(player, sums)[..., :-1]

    def set_averages(self, deals: range, player: int, frequency: Floats) -> None:
        for rows, deal in zip(frequency, deals, strict=True):
            self._put_rows(self.store.average, deal, player, rows)

    def hold(self, deals: range, player: int, frequency: Floats, free: Flags) -> None:
        """Beside regrets as large as frequencies, what an iteration adds is as good as nothing."""
        for rows, is_free, deal in zip(frequency, free, deals, strict=True):
            self._put_rows(self.store.regret, deal, player, rows * ~is_free[:, None])

    def set_regrets(self, deal: int, node: Node, regrets: Floats) -> None:
        """Replace one decision's on one deal, given as [actions, the player's combos]."""
        self._put(REGRET, deal, node.player, self.rows.first[node], regrets)

    def _put(self, table: int, deal: int, player: int, row: int, by_combo: Floats) -> None:
        by_column = by_combo.take(self.hands(deal, player), axis=1, mode="clip")
        self.put(table, deal, player, row, by_column)

    def _places_of(self, deal: int, player: int) -> Ints:
        """Return [actions, columns]: where each of a deal's numbers lies, counted from its base."""
        width = len(self.hands(deal, player))
        if (player, width) not in self._places:
            blocks = [np.zeros((0, width), np.int32)]
            for node in self.layout.rows.decisions(player):
                count, first = len(node.children), self.layout.rows.first[node] * width
                block = np.arange(first, first + count * width, dtype=np.int32)
                by_row = block.reshape(-1, count, WIDTH).transpose(1, 0, 2)
                blocks.append(by_row.reshape(count, width))
            self._places[player, width] = np.concatenate(blocks)
        return self._places[player, width]

    def _put_rows(self, numbers: Floats, deal: int, player: int, rows: Floats) -> None:
        by_column = np.maximum(rows.take(self.hands(deal, player), axis=1, mode="clip"), SMALLEST)
        stored = packed(by_column) if numbers.dtype == np.uint16 else by_column
        numbers[self.base[player, deal] :][self._places_of(deal, player)] = stored
