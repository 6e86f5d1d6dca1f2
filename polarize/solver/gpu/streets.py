"""How a game's streets are cut up for the device, before any of its memory is taken."""

from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from polarize.betting.tree import NodeKind
from polarize.core.cards import bits_of
from polarize.solver.game import Game
from polarize.solver.gpu.hands import Columns
from polarize.solver.gpu.steps import steps_of
from polarize.solver.gpu.store import deal_bytes
from polarize.solver.rows import Rows
from polarize.solver.traversals import Precision

RIVERS_IN_A_PART = 12  # after a flop. A workgroup adds their values up itself, which saves traffic
STEPS_IN_A_PART = 1000
QUAD_BYTES = 16


class Part(NamedTuple):
    """The deals that one workgroup plays, which all follow one deal of the street before."""

    first_deal: int
    end_deal: int
    earlier_deal: int


class StreetPlan:
    """One street's steps, parts and shelves, and its places in the flow between streets."""

    def __init__(
        self,
        game: Game,
        street: int,
        columns: Columns,
        precision: Precision,
        largest_buffer: int,
        flow_start: int,
    ) -> None:
        tree, self._game, self._street = game.spot.tree, game, street
        self.nodes, self.deals = tree.streets[street], game.deals[street]
        before = tree.streets[street - 1] if street else []
        self.lines = max(sum(node.kind is NodeKind.CHANCE for node in before), 1)
        self.rows, roots = Rows(game.spot, self.nodes), self.nodes[: self.lines]
        self.steps = [steps_of(game, roots, self.rows, p, precision.scale) for p in range(2)]
        self.packing = precision.packing and street == 2
        self.deal_bytes = deal_bytes(self.rows, columns, self.packing)
        self.kept_bytes = len(self.nodes) * max(columns.quads) * QUAD_BYTES  # on each deal
        deals_in_a_buffer = largest_buffer // max(self.deal_bytes, self.kept_bytes)
        self.parts = self._parts(deals_in_a_buffer)
        self._part_of = [k for k, part in enumerate(self.parts) for _ in range(*part[:2])]
        self.shelved = self.pieces(
            range(len(self.deals)), largest_buffer // max(self.deal_bytes, 1)
        )
        self.each_arrival = self.lines * max(columns.quads)  # in quads, as are the next three
        self.arriving = flow_start
        self.results = self.arriving + (self.parts[-1].earlier_deal + 1) * self.each_arrival
        self.flow_end = self.results + len(self.parts) * self.each_arrival

    @property
    def stack_rows(self) -> int:
        steps = np.concatenate([own[self.lines + 1 :] for own in self.steps])
        return int((steps["row"] + np.maximum(steps["actions"], 1)).max())

    def parts_of(self, deals: range) -> range:
        return range(self._part_of[deals.start], self._part_of[deals[-1]] + 1)

    def after(self, deals: range) -> range:
        """Return the next street's deals that follow some of this one's."""
        return range(self.deals[deals.start].children.start, self.deals[deals[-1]].children.stop)

    def pieces(self, deals: range, most: int) -> list[range]:
        """Cut some deals between their parts, into stretches of no more than so many."""
        found: list[range] = []
        for first, end, _ in (self.parts[part] for part in self.parts_of(deals)):
            if found and end - found[-1].start <= most:
                first = found.pop().start
            found.append(range(first, end))
        return found

    def deal_table(self, boards: dict[int, int], later: "StreetPlan | None") -> Any:
        """Return each `Deal` of street.wgsl. `boards` numbers the boards by their bits."""
        bit_of, rows = {int(r): 1 << k for k, r in enumerate(self._game.renamings)}, []
        for board, stands_for, renamings, children in self.deals:
            parts = later.parts_of(children) if later else range(0)
            chance = 1 / ((48 - len(board)) * len(renamings))  # two hands hide four cards
            bits = sum(bit_of[renaming] for renaming in renamings.tolist())
            rows.append((boards[bits_of(board)], stands_for, bits, chance, parts.start, parts.stop))
        return np.array(rows, "u4,f4,u4,f4,u4,u4")

    def _parts(self, most_deals: int) -> list[Part]:
        if not self._street:
            return [Part(0, 1, 0)]
        longest = max(np.diff(own["row"][: self.lines + 1]).max() for own in self.steps)
        size = RIVERS_IN_A_PART if self._street == 2 else 1
        size = max(min(size, most_deals, STEPS_IN_A_PART // int(longest)), 1)
        return [
            Part(first, end, earlier)
            for earlier, deal in enumerate(self._game.deals[self._street - 1])
            for first, end in pairwise([*deal.children[::size], deal.children.stop])
        ]
