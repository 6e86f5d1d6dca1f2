"""Where one street's regrets and average strategy lie, on each of its deals."""

from collections.abc import Mapping

import numpy as np

from polarize.betting.tree import Node
from polarize.core.arrays import Floats, Ints
from polarize.jit.vectors import SMALLEST, WIDTH, aligned, packed
from polarize.solver.cpu.decisions import Store
from polarize.solver.rows import Rows


class StreetRegrets:
    """One street's rows, whose `widths` [players, deals] count each player's columns."""

    def __init__(self, rows: Rows, widths: Ints, packing: bool = False) -> None:
        self.rows, self.widths = rows, widths
        sizes = (widths * np.array(rows.counts)[:, None]).ravel()
        self.base = (np.cumsum(sizes) - sizes).reshape(widths.shape)
        self.store = Store(
            *(aligned(sizes.sum(), np.uint16 if packing else np.float32) for _ in Store._fields)
        )
        for numbers in () if packing else self.store:  # packed zeros read as this already
            numbers.fill(SMALLEST)

    def put(self, table: int, deal: int, player: int, row: int, by_column: Floats) -> None:
        """Replace some interleaved rows, such as one decision's."""
        start, count = self.base[player, deal] + row * by_column.shape[1], len(by_column)
        vectors = np.maximum(by_column, SMALLEST).reshape(count, -1, WIDTH).transpose(1, 0, 2)
        block = self.store[table][start : start + by_column.size].reshape(vectors.shape)
        block[:] = packed(vectors) if block.dtype == np.uint16 else vectors

    def inherit(self, other: "StreetRegrets", same: Mapping[Node, Node]) -> None:
        for player in range(len(self.widths)):
            runs = self.rows.twin_runs(player, other.rows, same)
            for deal, width in enumerate(self.widths[player].tolist()):
                for own, theirs, count in runs:
                    to = self.base[player, deal] + own * width
                    at = other.base[player, deal] + theirs * width
                    size = count * width
                    self.store.regret[to : to + size] = other.store.regret[at : at + size]
