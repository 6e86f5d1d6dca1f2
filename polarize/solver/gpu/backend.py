"""The graphics card's back end: a pass is one dispatch down each street, and one up again."""

import struct
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple, Self

import numpy as np

from polarize.betting.tree import Node
from polarize.core import job
from polarize.core.arrays import Flags, Floats
from polarize.core.cards import COMBO_BITS, bits_of
from polarize.solver.backend import Discounts, StreetSolution
from polarize.solver.game import Game
from polarize.solver.gpu.choosing import the_device
from polarize.solver.gpu.device import Buffer, Dispatch, device_error
from polarize.solver.gpu.hands import ORDER_BYTES, QUAD, Columns
from polarize.solver.gpu.shaders import ORDER_THREADS, Needs, order_shader, street_shader
from polarize.solver.gpu.store import DeviceStore, common
from polarize.solver.gpu.streets import QUAD_BYTES, StreetPlan
from polarize.solver.rows import AVERAGE, REGRET
from polarize.solver.traversals import SHOWING, Precision, Traversal

BOARDS_A_DISPATCH = 256  # that are put in order
_JOB = struct.Struct("8I I4f2I 14I")  # the `Job` of street.wgsl


class DeviceStreet(NamedTuple):
    """What one street has on the device."""

    store: DeviceStore
    steps: list[Buffer]  # for each player's values
    parts: Buffer
    deals: Buffer


class GpuBackend:
    """A `Backend` on a graphics card. Only measures and results come back from it."""

    def __init__(self, game: Game, accuracy: float, device: str = "") -> None:
        self._game, self._device, self._columns = game, the_device(device), Columns(game)
        self._precision, self._stride = Precision.of(game, accuracy), max(self._columns.quads)
        self.device = f"gpu ({self._device.name})"
        self._boards = {bits_of(deal.board): deal.board for deals in game.deals for deal in deals}
        self._plans: list[StreetPlan] = []
        for street in range(len(game.deals)):
            start = self._plans[-1].flow_end if street else 1  # after the flag for a cut pass
            sizes = self._precision, self._device.largest_buffer, start
            self._plans.append(StreetPlan(game, street, self._columns, *sizes))

    def estimate(self) -> int:
        stored = sum(plan.deal_bytes * len(plan.deals) for plan in self._plans)
        kept = sum(2 * p.kept_bytes * len(p.deals) for p in self._plans[: self._game.kept_streets])
        orders = ORDER_BYTES * len(self._boards) * sum(self._columns.quads)
        return stored + kept + orders + QUAD_BYTES * self._plans[-1].flow_end

    def allocate(self) -> None:
        device, plans = self._device, self._plans
        self._hands = device.holding(self._columns.hands())
        self._orders = self._ordered()
        self._flow, self._nothing = device.zeros(QUAD_BYTES * plans[-1].flow_end), device.zeros(0)
        numbers = {bits: number for number, bits in enumerate(self._boards)}
        self._streets = [
            DeviceStreet(
                DeviceStore(device, plan.rows, self._columns, plan.packing, plan.shelved),
                [device.holding(steps) for steps in plan.steps],
                device.holding(np.array(plan.parts, np.uint32)),
                device.holding(plan.deal_table(numbers, later)),
            )
            for plan, later in zip(plans, [*plans[1:], None], strict=True)
        ]
        actions = max(len(node.children) for plan in plans for node in plan.nodes)
        self._sizes = self._stride, max(plan.stack_rows for plan in plans), actions
        for street in range(len(plans)):
            self._fix(street)

    def step(self, discounts: Discounts) -> None:
        for player in range(2):
            self._arrive(0, range(1), player, self._whole_range(1 - player))
            self._device.run(
                self._traversal(0, range(1), player, self._precision.training(discounts))
            )

    def measure(self, player: int, best_response: bool) -> Floats:
        self._arrive(0, range(1), player, self._whole_range(1 - player))
        self._device.run(
            self._traversal(0, range(1), player, self._precision.measuring(best_response))
        )
        sums = self._read(self._flow, self._plans[0].results, (), player)
        return sums.astype(float) / self._precision.scale

    def give(self) -> list[tuple[StreetSolution, ...]]:
        by_player = []
        for player in range(2):
            self._arrive(0, range(1), player, self._whole_range(1 - player))
            self._device.run(self._traversal(0, range(1), player, SHOWING))
            by_player.append(
                [
                    StreetSolution(
                        self.strategy(street, every := range(len(plan.deals)), player),
                        self._kept(street, every, player, SHOWING),
                    )
                    for street, plan in enumerate(self._plans[: self._game.kept_streets])
                ]
            )
        return list(zip(*by_player, strict=True))

    def take(self, regrets: Mapping[Node, Floats]) -> None:
        for node, numbers in regrets.items():
            row, scaled = self._plans[node.street].rows.first[node], numbers * self._precision.scale
            self._write(REGRET, node.street, range(len(numbers)), node.player, row, scaled)

    def inherit(self, other: Self, same: Mapping[Node, Node]) -> None:
        if self._precision.packing == other._precision.packing and self._device is other._device:
            for own, theirs in zip(self._streets, other._streets, strict=True):
                own.store.inherit(theirs.store, same)

    def strategy(self, street: int, deals: range, player: int) -> Floats:
        frequency = self._streets[street].store.frequencies(player, deals)
        if street + 1 == len(self._plans):
            dealt = self._plans[street].deals[deals.start : deals.stop]
            boards = np.array([[[bits_of(deal.board)]] for deal in dealt])
            frequency *= boards & COMBO_BITS[self._game.spot.combos[player]] == 0
        return frequency

    def impose(self, street: int, deals: range, player: int, frequency: Floats) -> None:
        self._write(AVERAGE, street, deals, player, 0, frequency)

    def hold(self, street: int, deals: range, player: int, frequency: Floats, free: Flags) -> None:
        self._write(REGRET, street, deals, player, 0, frequency * ~free[..., None])

    def values(
        self,
        street: int,
        deals: range,
        player: int,
        arriving: Sequence[Floats],
        best_response: bool,
    ) -> Floats:
        traversal = self._precision.measuring(best_response)
        self._arrive(street, deals, player, arriving[0])
        if street + 1 < len(self._plans):
            self._device.run(self._traversal(street, deals, player, traversal))
        return self._kept(street, deals, player, traversal)

    def _ordered(self) -> Buffer:
        device, count, quads = self._device, len(self._boards), sum(self._columns.quads)
        orders, shader = device.zeros(ORDER_BYTES * count * quads), device.shader(order_shader())
        strengths = device.holding(self._columns.strengths([*self._boards.values()]))
        device.run(
            Dispatch(
                shader,
                (self._hands, strengths, orders),
                struct.pack("3I", self._columns.quads[0], quads, first),
                (-(-quads // ORDER_THREADS), min(BOARDS_A_DISPATCH, count - first)),
            )
            for first in range(0, count, BOARDS_A_DISPATCH)
        )
        return orders

    def _fix(self, street: int) -> None:
        plan, store = self._plans[street], self._streets[street].store
        for place, deal in enumerate(plan.deals):
            job.stop_if_cancelled()
            if writings := [
                writing
                for table, player, row, numbers in plan.rows.fixed_on(deal.board)
                for writing in store.writings(
                    table, player, range(place, place + 1), row, numbers[None]
                )
            ]:
                self._device.write(writings)

    def _write(
        self, table: int, street: int, deals: range, player: int, row: int, numbers: Floats
    ) -> None:
        self._device.write(self._streets[street].store.writings(table, player, deals, row, numbers))

    def _whole_range(self, player: int) -> Floats:
        return self._game.weights[player, self._game.spot.combos[player]][None]

    def _arrive(self, street: int, deals: range, player: int, reach: Floats) -> None:
        """Set the other player's reach [lines, combos], for deals that follow one earlier deal."""
        plan = self._plans[street]
        earlier = plan.parts[plan.parts_of(deals).start].earlier_deal
        rows = self._columns.spread(1 - player, reach.astype(np.float32), self._stride)
        start = QUAD_BYTES * (plan.arriving + earlier * plan.each_arrival)
        self._device.write([(self._flow, start, rows)])

    def _traversal(
        self, street: int, deals: range, player: int, traversal: Traversal
    ) -> Iterator[Dispatch]:
        if street + 1 < len(self._plans):
            yield from self._dispatches(street, deals, player, traversal, descends=True)
            yield from self._traversal(
                street + 1, self._plans[street].after(deals), player, traversal
            )
        yield from self._dispatches(street, deals, player, traversal)

    def _kept(self, street: int, deals: range, player: int, traversal: Traversal) -> Floats:
        """Play a street again from the flow that the last pass left, and return every value."""
        plan, found = self._plans[street], []
        for some in plan.pieces(deals, self._device.largest_buffer // plan.kept_bytes):
            kept = self._device.zeros(plan.kept_bytes * len(some))
            self._device.run(self._dispatches(street, some, player, traversal, kept=kept))
            found.append(self._read(kept, 0, (len(some), len(plan.nodes)), player))
        return np.concatenate(found) / np.float32(self._precision.scale)

    def _read(self, buffer: Buffer, quad: int, rows: tuple[int, ...], player: int) -> Floats:
        if self._device.read(self._flow, 0, (), np.float32):
            raise device_error(
                f"{self._device.name} gave up on this tree, whose lines are too long."
            )
        found = self._device.read(
            buffer, QUAD_BYTES * quad, (*rows, QUAD * self._stride), np.float32
        )
        return self._columns.gathered(player, found)

    def _dispatches(
        self,
        street: int,
        deals: range,
        player: int,
        traversal: Traversal,
        descends: bool = False,
        kept: Buffer | None = None,
    ) -> Iterator[Dispatch]:
        plan, (store, steps, part_table, deal_table) = self._plans[street], self._streets[street]
        later, quads = self._plans[min(street + 1, len(self._plans) - 1)], self._columns.quads
        tables = self._hands, self._orders, steps[player], part_table, deal_table
        has_exits = later is not plan
        has_extras = has_exits or traversal.careful or kept is not None
        has_bounds, splits = bool(plan.rows.bounds), self._game.has_uneven_splits
        needs = Needs(store.packing, has_exits, has_bounds, has_extras, splits)
        shader = self._device.shader(street_shader(*self._sizes, needs))
        for shelf in store.shelves:
            if some := common(shelf.deals, deals):
                own, other = (
                    (p * quads[0], quads[p], store.start(shelf, p), plan.rows.counts[p])
                    for p in (player, 1 - player)
                )
                parts = plan.parts_of(some)
                fields = _JOB.pack(
                    *(*own, *other, *traversal),
                    *(descends, self._columns.in_both, self._stride),
                    *(parts.start, shelf.deals.start, len(shelf.deals)),
                    *(plan.arriving, plan.results, plan.lines),
                    *(later.arriving, later.results, later.lines),
                    *(len(plan.nodes) if kept else 0, deals.start),
                )
                buffers = *tables, shelf.buffer, self._flow, kept or self._nothing
                yield Dispatch(shader, buffers, fields, (plan.lines, len(parts)))
