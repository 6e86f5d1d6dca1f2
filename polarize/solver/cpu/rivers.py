"""The rivers, which are nearly all of the work: each is played from start to end in one kernel."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from polarize.core.arrays import Floats, Ints
from polarize.core.cards import bits_of
from polarize.jit.compiling import inlined, inner_kernel
from polarize.jit.threads import side_by_side
from polarize.jit.vectors import (
    WIDTH,
    cell,
    every,
    flush_denormals,
    read,
    read_columns,
    row_starts,
    write,
    write_columns,
)
from polarize.solver.cpu.blockers import repay_blockers
from polarize.solver.cpu.decisions import Store, ascend, descend
from polarize.solver.cpu.endings import TERMS, pay_folds, pay_showdowns
from polarize.solver.cpu.hand_order import HandOrder, padded, ranked_on
from polarize.solver.cpu.layout import Layout
from polarize.solver.cpu.plan import Plan, plan_of
from polarize.solver.cpu.street_solver import Scratch, StreetSolver
from polarize.solver.game import Game
from polarize.solver.traversals import Traversal

RIVERS_IN_A_PART = 6  # after a turn; after a flop, the threads share the turns instead


class _Boards(NamedTuple):
    """What the river kernel needs of each deal."""

    order: Ints  # which board's: the two orders of a turn and a river share theirs
    stands_for: Floats
    base: Ints  # [2, deals] where each player's regrets start


class RiverSolver(StreetSolver):
    """The last street of a solve, where each board's hands are in order of strength."""

    def __init__(self, game: Game, layout: Layout, scale: float, packing: bool) -> None:
        spot, deals = game.spot, game.deals[-1]
        boards = {bits_of(deal.board): deal.board for deal in deals}
        places = {bits: place for place, bits in enumerate(boards)}
        shared = np.array([places[bits_of(deal.board)] for deal in deals])
        self._orders = ranked_on(spot.combos, list(boards.values()))
        widths = np.array([np.diff(order.start)[shared] for order in self._orders])
        self._shared, self._after_a_flop = shared, len(spot.board) == 3
        super().__init__(game, -1, layout, scale, widths, packing)
        self._boards = _Boards(
            shared, np.array([d.stands_for for d in deals], np.float32), self.base
        )

    def plan_for(self, player: int) -> Plan:
        return plan_of(self.game, self.layout, player, self.scale)

    def hands(self, deal: int, player: int) -> Ints:
        start, board = self._orders[player].start, self._shared[deal]
        return self._orders[player].hand[start[board] : start[board + 1]]

    def play(
        self, deals: range, player: int, traversal: Traversal, arriving: Sequence[Floats]
    ) -> Floats:
        size = 1 if self.kept else len(deals) if self._after_a_flop else RIVERS_IN_A_PART
        width = padded(len(self.combos[player]) + 1)
        results = np.empty((-(-len(deals) // size), self.layout.lines, width), np.float32)
        plan, own, other = self.plans[player], self._orders[player], self._orders[1 - player]

        def play_parts(parts: range) -> None:
            some, scratch = deals[parts.start * size : parts.stop * size], self.scratch()
            into = results[parts.start : parts.stop]
            _play(
                plan,
                traversal,
                self.store,
                player,
                own,
                other,
                self._boards,
                some.start,
                some.stop,
                size,
                arriving[0],
                into,
                scratch,
                self.room_for_bounds(scratch),
            )
            self.keep(some.start, player, scratch.value)

        if self.kept:
            for part in range(len(results)):
                play_parts(range(part, part + 1))
        else:
            side_by_side(play_parts, range(len(results)))
        return results


@inner_kernel
def _play(
    plan: Plan,
    traversal: Traversal,
    store: Store,
    player: int,
    own: HandOrder,
    other: HandOrder,
    boards: _Boards,
    first: int,
    last: int,
    size: int,
    arriving: Floats,
    results: Floats,
    scratch: Scratch,
    work: Floats | None,
) -> None:
    """Play the deals from `first` up to `last`, and sum each `size` of them in a part of `results`.

    Lines arrive and return in lanes, so that putting a board's hands in order moves whole vectors.
    """
    reach, value, sums, lanes = scratch
    returned = len(plan.entries) * arriving.shape[1] * WIDTH  # where that half of `lanes` starts
    flush_denormals(True)
    _into_lanes(plan.entries, arriving, lanes)
    for deal in range(first, last):
        if (deal - first) % size == 0:
            for at in range(0, len(plan.entries) * results.shape[2] * WIDTH, WIDTH):
                write(lanes, returned + at, every(0))
        board, times = boards.order[deal], every(boards.stands_for[deal])
        mine = slice(own.start[board], own.start[board + 1])
        theirs = slice(other.start[board], other.start[board + 1])
        hands, others_hands, cards = own.hand[mine], other.hand[theirs], own.cards[mine]
        for k in range(len(plan.bundles) - 1):
            a, z = plan.bundles[k], plan.bundles[k + 1]
            for entry in range(a.entries, z.entries):
                _into_order(
                    lanes, entry * arriving.shape[1], others_hands, plan.entries[entry, 1], reach
                )
            descend(
                plan.down[a.down : z.down],
                traversal,
                store,
                boards.base[1 - player, deal],
                len(others_hands),
                reach,
            )
            ends, payoffs = plan.ends[a.folds : a.showdowns], plan.payoffs[TERMS * a.folds :]
            pay_folds(ends, payoffs, cards, other.cards[theirs], reach, value, sums)
            ends, payoffs = (
                plan.ends[a.showdowns : z.folds],
                plan.payoffs[TERMS * a.showdowns :],
            )
            pay_showdowns(
                ends, payoffs, cards, own.marks[mine], other.adds[theirs], reach, value, sums
            )
            if traversal.careful:
                ranks = own.marks[mine], other.adds[theirs]
                for at in range(a.folds, z.folds):
                    paid = plan.ends[at], plan.payoffs[TERMS * at :]
                    repay_blockers(*paid, cards, other.cards[theirs], *ranks, reach, value, sums)
            ascend(
                plan.up[a.up : z.up],
                plan.children,
                traversal,
                store,
                boards.base[player, deal],
                len(hands),
                value,
                work,
                None,
            )
            for entry in range(a.entries, z.entries):
                _out_of_order(
                    value,
                    plan.entries[entry, 2],
                    hands,
                    times,
                    lanes[returned:],
                    entry * results.shape[2],
                )
        if (deal + 1 - first) % size == 0 or deal + 1 == last:
            _out_of_lanes(plan.entries, lanes[returned:], results[(deal - first) // size])
    flush_denormals(False)


@inlined
def _into_lanes(entries: Ints, rows: Floats, lanes: Floats) -> None:
    width = rows.shape[1]
    for entry in range(len(entries)):
        starts = row_starts(entries[entry, 0], width)
        for j in range(0, width, 4):
            for k, vector in enumerate(read_columns(rows, starts, j)):
                write(lanes, (entry * width + j + k) * WIDTH, vector)


@inlined
def _out_of_lanes(entries: Ints, lanes: Floats, rows: Floats) -> None:
    width = rows.shape[1]
    for entry in range(len(entries)):
        starts = row_starts(entries[entry, 0], width)
        for i in range(0, width, 4):
            at = entry * width + i
            write_columns(rows, starts, i, _four(lanes, at, at + 1, at + 2, at + 3))


@inlined
def _into_order(lanes: Floats, start: int, hands: Ints, rows: Ints, reach: Floats) -> None:
    starts = row_starts(rows, len(hands))
    for j in range(0, len(hands), 4):
        a, b, c, d = cell(hands, j), cell(hands, j + 1), cell(hands, j + 2), cell(hands, j + 3)
        write_columns(reach, starts, j, _four(lanes, start + a, start + b, start + c, start + d))


@inlined
def _out_of_order(
    value: Floats, rows: Ints, hands: Ints, times: Any, lanes: Floats, start: int
) -> None:
    starts = row_starts(rows, len(hands))
    for i in range(0, len(hands), 4):
        for k, vector in enumerate(read_columns(value, starts, i)):
            at = (start + cell(hands, i + k)) * WIDTH
            write(lanes, at, read(lanes, at) + times * vector)


@inlined
def _four(lanes: Floats, a: int, b: int, c: int, d: int) -> Any:
    return (
        read(lanes, a * WIDTH),
        read(lanes, b * WIDTH),
        read(lanes, c * WIDTH),
        read(lanes, d * WIDTH),
    )
