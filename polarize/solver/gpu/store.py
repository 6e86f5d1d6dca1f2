"""One street's regrets and averages on the device, spread over as many buffers as they need."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from polarize.betting.tree import Node
from polarize.core.arrays import Floats
from polarize.jit.vectors import SMALLEST, packed, unpacked
from polarize.solver.gpu.device import Buffer, Device
from polarize.solver.gpu.hands import QUAD, Columns
from polarize.solver.rows import AVERAGE, REGRET, Rows

Writing = tuple[Buffer, int, Any]


class Shelf(NamedTuple):
    """A buffer of [players, regrets and averages, these deals, rows, columns]."""

    deals: range
    buffer: Buffer


def deal_bytes(rows: Rows, columns: Columns, packing: bool) -> int:
    return 2 * QUAD * (2 if packing else 4) * int(np.dot(rows.counts, columns.quads))


class DeviceStore:
    """Takes and gives numbers by combo, as [deals, rows, combos]."""

    def __init__(
        self, device: Device, rows: Rows, columns: Columns, packing: bool, shelved: Sequence[range]
    ) -> None:
        self._device, self._rows, self._columns, self.packing = device, rows, columns, packing
        self._dtype = np.dtype(np.uint16 if packing else np.float32)
        each = deal_bytes(rows, columns, packing)
        self.shelves = [Shelf(deals, device.zeros(each * len(deals))) for deals in shelved]
        self._shelf_of = [shelf for shelf in self.shelves for _ in shelf.deals]

    def start(self, shelf: Shelf, player: int) -> int:
        """Return the player's first quad."""
        return 2 * len(shelf.deals) * self._rows.counts[0] * self._columns.quads[0] if player else 0

    def read(self, table: int, player: int, deals: range) -> Floats:
        shape, found = (self._rows.counts[player], QUAD * self._columns.quads[player]), []
        for shelf in self.shelves:
            if some := common(shelf.deals, deals):
                place = self._place(table, player, some.start, 0)
                found.append(self._device.read(*place, (len(some), *shape), self._dtype))
        numbers = unpacked(self._columns.gathered(player, np.concatenate(found)))
        return np.maximum(numbers, np.float32(SMALLEST))

    def writings(
        self, table: int, player: int, deals: range, row: int, numbers: Floats
    ) -> Iterator[Writing]:
        by_column = self._columns.spread(player, numbers.astype(np.float32, copy=False))
        for deal, rows in zip(deals, packed(by_column) if self.packing else by_column, strict=True):
            yield *self._place(table, player, deal, row), rows

    def frequencies(self, player: int, deals: range) -> Floats:
        locked = self._rows.locked(player)
        sums = self.read(AVERAGE, player, deals)[:, : len(locked)]
        if locked.any():
            sums[:, locked] = self.read(REGRET, player, deals)[:, : len(locked)][:, locked]
        return self._rows.as_frequencies(player, sums)

    def inherit(self, other: "DeviceStore", same: Mapping[Node, Node]) -> None:
        for player in range(2):
            runs = self._rows.twin_runs(player, other._rows, same)
            self._device.copy(
                (
                    *other._place(REGRET, player, deal, theirs),
                    *self._place(REGRET, player, deal, own),
                    count * QUAD * self._columns.quads[player] * self._dtype.itemsize,
                )
                for deal in range(len(self._shelf_of))
                for own, theirs, count in runs
            )

    def _place(self, table: int, player: int, deal: int, row: int) -> tuple[Buffer, int]:
        shelf = self._shelf_of[deal]
        block = table * len(shelf.deals) + deal - shelf.deals.start
        quad = (block * self._rows.counts[player] + row) * self._columns.quads[player]
        return shelf.buffer, (self.start(shelf, player) + quad) * QUAD * self._dtype.itemsize


def common(one: range, other: range) -> range:
    return range(max(one.start, other.start), min(one.stop, other.stop))
