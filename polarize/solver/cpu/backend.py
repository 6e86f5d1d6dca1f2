"""The processor's back end: how a game lies in memory, and a pass through all its streets."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Self

import numpy as np

from polarize.betting.rules import OOP
from polarize.betting.tree import Node, NodeKind
from polarize.core.arrays import Flags, Floats, Ints
from polarize.core.cards import bits_of, fitting
from polarize.equity.pairs import pair_equity
from polarize.jit.threads import THREADS
from polarize.solver.backend import CPU, Discounts, StreetSolution
from polarize.solver.cpu import hand_order
from polarize.solver.cpu.early_streets import HeadsUpEarlyStreet, LaterStreets
from polarize.solver.cpu.hand_order import padded
from polarize.solver.cpu.layout import Layout, layout_of
from polarize.solver.cpu.rivers import RiverSolver
from polarize.solver.cpu.street_solver import StreetSolver
from polarize.solver.cpu.three_way.streets import ThreeWayEarlyStreet, ThreeWayRivers
from polarize.solver.game import Game
from polarize.solver.traversals import SHOWING, Precision, Traversal

FLOAT = 4  # bytes


class CpuBackend:
    """A `Backend` on all the processor's cores."""

    device = CPU

    def __init__(self, game: Game, accuracy: float) -> None:
        self._game = game
        self._precision = Precision.of(game, accuracy)
        self._scale, self._packing, _ = self._precision
        self.streets: list[StreetSolver] = []
        self._arriving = [
            np.pad(row[held], (0, padded(len(held) + 1) - len(held))).astype(np.float32)[None]
            for row, held in zip(game.weights, game.spot.combos, strict=True)
        ]

    @cached_property
    def _layouts(self) -> list[Layout]:
        game = self._game
        return [
            layout_of(game.spot, street, whole=game.frozen or street < game.kept_streets)
            for street in range(len(game.spot.tree.streets))
        ]

    def estimate(self) -> int:
        game, combos = self._game, self._game.spot.combos
        unranked = np.array([padded(len(held) + 1) for held in combos])
        total = 3 * 8 * unranked.prod() if game.frozen else 0  # the matrices of equity
        for street, (layout, deals) in enumerate(zip(self._layouts, game.deals, strict=True)):
            rows, columns, each = np.array(layout.rows.counts), unranked * len(deals), FLOAT
            is_a_river = street + 1 == len(self._layouts) and not game.frozen
            if is_a_river and len(combos) == 2:
                boards = [deal.board for deal in deals]
                columns = np.array([hand_order.widths(held, boards).sum() for held in combos])
                distinct = len(set(map(bits_of, boards))) / len(boards)
                total += hand_order.BYTES_PER_HAND * columns.sum() * distinct
            if is_a_river:
                each = 2 if self._packing else FLOAT
            else:
                total += FLOAT * rows @ columns  # negative regrets
            total += 2 * each * rows @ columns  # regrets and averages
            if street < game.kept_streets:
                total += FLOAT * (rows + len(layout.value_row)) @ columns
            scratch_rows = 4 * (layout.value_row.max() + layout.lines)
            total += FLOAT * (THREADS + 1) * scratch_rows * unranked.max()
        return int(total)

    def allocate(self) -> None:
        game, layouts = self._game, [*self._layouts]
        rivers = RiverSolver if len(game.spot.ranges) == 2 else ThreeWayRivers
        if not game.frozen:
            self.streets = [rivers(game, layouts.pop(), self._scale, self._packing)]
        for street in reversed(range(len(layouts))):
            later = self.streets[0] if self.streets else _AllInEquity(game, self._scale)
            self.streets.insert(0, self._early_street(street, later))

    def _early_street(self, street: int, later: LaterStreets) -> StreetSolver:
        kind = HeadsUpEarlyStreet if len(self._arriving) == 2 else ThreeWayEarlyStreet
        return kind(self._game, street, self._layouts[street], self._scale, later)

    def step(self, discounts: Discounts) -> None:
        for player in self._game.spot.tree.streets[0][0].state.live:
            self._values(player, self._precision.training(discounts))

    def measure(self, player: int, best_response: bool) -> Floats:
        return self._values(player, self._precision.measuring(best_response))

    def give(self) -> list[tuple[StreetSolution, ...]]:
        streets, by_player = self.streets[: self._game.kept_streets], []
        for player in self._game.spot.players:
            values = [street.start_keeping(range(len(street.deals)), player) for street in streets]
            try:
                self._values(player, SHOWING)
            finally:
                for street in streets:
                    street.kept = None
            by_player.append(
                [
                    StreetSolution(
                        street.frequencies(range(len(value)), player), value / self._scale
                    )
                    for street, value in zip(streets, values, strict=True)
                ]
            )
        return list(zip(*by_player, strict=True))

    def take(self, regrets: Mapping[Node, Floats]) -> None:
        for node, by_deal in regrets.items():
            for deal, numbers in enumerate(by_deal):
                self.streets[node.street].set_regrets(deal, node, numbers * self._scale)

    def inherit(self, other: Self, same: Mapping[Node, Node]) -> None:
        if self._packing == other._packing:
            for own, theirs in zip(self.streets, other.streets, strict=True):
                own.inherit(theirs, same)

    def strategy(self, street: int, deals: range, player: int) -> Floats:
        return self.streets[street].frequencies(deals, player)

    def impose(self, street: int, deals: range, player: int, frequency: Floats) -> None:
        self.streets[street].set_averages(deals, player, frequency)

    def hold(self, street: int, deals: range, player: int, frequency: Floats, free: Flags) -> None:
        self.streets[street].hold(deals, player, frequency, free)

    def values(
        self,
        street: int,
        deals: range,
        player: int,
        arriving: Sequence[Floats],
        best_response: bool,
    ) -> Floats:
        solver = self._keeping[street]
        reach = [*map(self._in_columns, self._game.rivals(player), arriving)]
        values = solver.start_keeping(deals, player)
        try:
            solver.play(deals, player, self._precision.measuring(best_response), reach)
        finally:
            solver.kept = None
        values /= self._scale
        return values

    def _in_columns(self, player: int, by_combo: Floats) -> Floats:
        rows = np.zeros((len(by_combo), self._arriving[player].shape[1]), np.float32)
        rows[:, : by_combo.shape[1]] = by_combo
        return rows

    @cached_property
    def _keeping(self) -> list[StreetSolver]:
        """The streets, each with a layout that keeps every node's values."""
        whole = layout_of(self._game.spot, len(self.streets) - 1, whole=True)
        return [*self.streets[:-1], self.streets[-1].with_layout(whole)]

    def _values(self, player: int, traversal: Traversal) -> Floats:
        arriving = [self._arriving[rival] for rival in self._game.rivals(player)]
        sums = self.streets[0].play(range(1), player, traversal, arriving)
        return sums[0, 0, : len(self._game.spot.combos[player])].astype(float) / self._scale


class _AllInEquity:
    """What a frozen game's showdowns pay, which is one matrix product for all of them."""

    def __init__(self, game: Game, scale: float) -> None:
        tree, (oop, ip) = game.spot.tree, game.spot.combos
        either: Ints = np.union1d(oop, ip)
        places = np.ix_(*map(either.searchsorted, (oop, ip)))
        edge = np.zeros((padded(len(oop) + 1), padded(len(ip) + 1)), np.float32)
        lead = 2 * pair_equity(either, game.spot.board)[places] - 1
        edge[: len(oop), : len(ip)] = lead * fitting(oop, ip)
        self._against = np.ascontiguousarray(edge.T), -edge
        ends = [node for node in tree.streets[-1] if node.kind is NodeKind.SHOWDOWN]
        self._stakes = np.array([[scale * game.pays(node, OOP).edge] for node in ends], np.float32)

    def play(
        self, deals: range, player: int, traversal: Traversal, arriving: Sequence[Floats]
    ) -> Floats:
        return (self._stakes * (arriving[0] @ self._against[player]))[None]
