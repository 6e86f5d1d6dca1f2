"""The streets of a three-way solve. On the river too, every hand keeps its column."""

from collections.abc import Sequence
from functools import cached_property
from operator import itemgetter
from typing import Any, NamedTuple

import numpy as np

from polarize.betting.tree import Node
from polarize.core.arrays import Floats, Ints
from polarize.jit.compiling import inlined, inner_kernel
from polarize.jit.threads import side_by_side
from polarize.jit.vectors import WIDTH, aligned, every, flush_denormals, read, write
from polarize.solver.cpu.decisions import Store, ascend, descend
from polarize.solver.cpu.early_streets import EarlyStreetSolver
from polarize.solver.cpu.hand_order import live_columns, padded
from polarize.solver.cpu.layout import Layout
from polarize.solver.cpu.rivers import RIVERS_IN_A_PART
from polarize.solver.cpu.street_solver import Scratch, StreetSolver
from polarize.solver.cpu.three_way.blockers import WORK, repay_blockers
from polarize.solver.cpu.three_way.endings import (
    FACTORS,
    Order,
    load,
    sweep_own,
    sweep_rivals,
    sweep_ties,
    unload,
)
from polarize.solver.cpu.three_way.hands import SLOTS, Blocking, Ranks, blocking_of, ranks_on
from polarize.solver.cpu.three_way.plan import (
    ALL_TIE,
    RIVALS_PIVOT,
    ThreeWayPlan,
    Walk,
    three_way_plan,
)
from polarize.solver.game import Game
from polarize.solver.traversals import Traversal

Three = tuple[Any, Any, Any]  # the player's, the first rival's and the second's


class _Seating(NamedTuple):
    """What the kernels need of a street's deals, for one player's values."""

    blocking: Blocking
    ranks: Three  # of `Ranks`
    live: Three  # [deals, columns]
    base: Three  # [deals] where the regrets start
    stands_for: Floats


class _ThreeWayStreet(StreetSolver):
    """What all streets for three players have alike."""

    def plan_for(self, player: int) -> ThreeWayPlan:
        return three_way_plan(self.game, self.layout, player, self.scale)

    def hands(self, deal: int, player: int) -> Ints:
        return np.minimum(np.arange(self.widths[player, deal]), len(self.combos[player]))

    def new_scratch(self, widest: int) -> Scratch:
        reach, value = 2 * (self.layout.reach_row.max() + 1), max(p.value_rows for p in self.plans)
        sums = aligned(SLOTS + FACTORS)
        return Scratch(aligned(reach * widest), aligned(value * widest), sums, np.zeros(WORK + 52))

    def keep(self, deal: int, player: int, value: Floats) -> None:
        """After a player's fold there is nothing to find, and those rows are left as they were."""
        super().keep(deal, player, value)
        if self.kept:
            self.kept.value[deal - self.kept.first_deal, self._without_a_stake[player]] = 0

    @cached_property
    def _without_a_stake(self) -> list[list[int]]:
        def is_out(node: Node, player: int) -> bool:
            return not self.game.has_a_stake(node, player)

        return [[n.place for n in self.nodes if is_out(n, p)] for p in self.game.spot.players]

    @cached_property
    def seatings(self) -> list[_Seating]:
        boards = [deal.board for deal in self.deals]
        ranks: list[Ranks] = [ranks_on(held, boards) for held in self.combos]
        live = [live_columns(held, boards) for held in self.combos]
        stands_for, found = np.array([deal.stands_for for deal in self.deals], np.float32), []
        for player in self.game.spot.players:
            seats = itemgetter(player, *self.game.rivals(player))
            blocking = blocking_of(*seats(self.combos))
            found.append(
                _Seating(blocking, seats(ranks), seats(live), seats(self.base), stands_for)
            )
        return found


class ThreeWayEarlyStreet(_ThreeWayStreet, EarlyStreetSolver):
    """A flop or a turn for three players."""

    def enter(
        self,
        deal: int,
        player: int,
        traversal: Traversal,
        arriving: Sequence[Floats],
        into: Scratch,
    ) -> Sequence[Floats]:
        walk, seating, (first, second) = self.plans[player].walk, self.seatings[player], arriving
        _enter(walk, 0, traversal, self.store, seating, deal, first, second, into.reach)
        leaving = []
        for rival, reach in zip(self.game.rivals(player), into.reach.reshape(2, -1), strict=True):
            width = self.widths[rival, deal]
            rows = reach[: len(reach) // width * width].reshape(-1, width)
            leaving.append(rows[self.exits[rival][0]])
        return leaving

    def leave(
        self, deal: int, player: int, traversal: Traversal, result: Floats, scratch: Scratch
    ) -> None:
        result[:] = 0
        plan, seating, work = (
            self.plans[player],
            self.seatings[player],
            self.room_for_bounds(scratch),
        )
        _leave(plan, 0, traversal, self.store, seating, deal, result, scratch, work, self.deficit)


class ThreeWayRivers(_ThreeWayStreet):
    """The last street for three players."""

    def __init__(self, game: Game, layout: Layout, scale: float, packing: bool) -> None:
        deals = len(game.deals[-1])
        widths = np.array([[padded(len(held) + 1)] * deals for held in game.spot.combos])
        super().__init__(game, -1, layout, scale, widths, packing)

    def play(
        self, deals: range, player: int, traversal: Traversal, arriving: Sequence[Floats]
    ) -> Floats:
        after_a_flop = len(self.game.spot.board) == 3
        size = 1 if self.kept else len(deals) if after_a_flop else RIVERS_IN_A_PART
        shape = -(-len(deals) // size), self.layout.lines, self.widths[player, 0]
        results, (first, second) = np.zeros(shape, np.float32), arriving
        tables = self.plans[player], traversal, self.store, self.seatings[player]

        def play_parts(parts: range) -> None:
            scratch = self.scratch()
            for part in parts:
                some, work = deals[part * size : (part + 1) * size], self.room_for_bounds(scratch)
                _play(*tables, some.start, some.stop, first, second, results[part], scratch, work)
                self.keep(some.start, player, scratch.value)

        side_by_side(play_parts, range(len(results)))
        return results


@inner_kernel
def _play(
    plan: ThreeWayPlan,
    traversal: Traversal,
    store: Store,
    seating: _Seating,
    start: int,
    stop: int,
    first: Floats,
    second: Floats,
    result: Floats,
    scratch: Scratch,
    work: Floats | None,
) -> None:
    """Play the rivers from `start` up to `stop`, and add their values to `result`."""
    for deal in range(start, stop):
        for bundle in range(len(plan.walk.bundles) - 1):
            _enter(plan.walk, bundle, traversal, store, seating, deal, first, second, scratch.reach)
            _leave(plan, bundle, traversal, store, seating, deal, result, scratch, work, None)


@inner_kernel
def _enter(
    walk: Walk,
    bundle: int,
    traversal: Traversal,
    store: Store,
    seating: _Seating,
    deal: int,
    first: Floats,
    second: Floats,
    reach: Floats,
) -> None:
    """Carry both rivals' reach [lines, hands] through one bundle's decisions."""
    a, z, seconds = walk.bundles[bundle], walk.bundles[bundle + 1], reach[len(reach) // 2 :]
    lines, (_, first_live, second_live) = walk.lines[a.lines : z.lines], seating.live
    flush_denormals(True)
    _arrive(lines, first, first_live[deal], reach)
    _arrive(lines, second, second_live[deal], seconds)
    base = seating.base[1][deal]
    descend(walk.first[a.first : z.first], traversal, store, base, first.shape[1], reach)
    base = seating.base[2][deal]
    descend(walk.second[a.second : z.second], traversal, store, base, second.shape[1], seconds)
    flush_denormals(False)


@inlined
def _arrive(lines: Ints, arriving: Floats, live: Floats, reach: Floats) -> None:
    width = len(live)
    for line in lines:
        for j in range(0, width, WIDTH):
            write(reach, line[1] * width + j, read(arriving, line[0] * width + j) * read(live, j))


@inner_kernel
def _leave(
    plan: ThreeWayPlan,
    bundle: int,
    traversal: Traversal,
    store: Store,
    seating: _Seating,
    deal: int,
    result: Floats,
    scratch: Scratch,
    work: Floats | None,
    deficit: Floats | None,
) -> None:
    """Pay one bundle's endings, and add its lines' values to `result` [lines, hands]."""
    walk, value, live = plan.walk, scratch.value, seating.live[0][deal]
    a, z, width = walk.bundles[bundle], walk.bundles[bundle + 1], len(live)
    flush_denormals(True)
    _pay(plan, a.terms, z.terms, traversal.careful, seating, deal, scratch)
    for step in plan.sums[a.sums : z.sums]:
        for i in range(0, width, WIDTH):
            term, to = (
                every(step.times) * read(value, step.source * width + i),
                step.target * width + i,
            )
            write(value, to, term + read(value, to) if step.adds else term)
    steps, base = walk.up[a.up : z.up], seating.base[0][deal]
    ascend(steps, walk.children, traversal, store, base, width, value, work, deficit)
    times = every(seating.stands_for[deal])
    for line in walk.lines[a.lines : z.lines]:
        for i in range(0, width, WIDTH):
            found, to = read(value, line[2] * width + i) * read(live, i), line[0] * width + i
            write(result, to, read(result, to) + times * found)
    flush_denormals(False)


@inner_kernel
def _pay(
    plan: ThreeWayPlan,
    start: int,
    stop: int,
    careful: bool,
    seating: _Seating,
    deal: int,
    scratch: Scratch,
) -> None:
    (own, x, y), blocking, (reach, value, sums, work) = seating.ranks, seating.blocking, scratch
    order = Order(
        own.column[deal],
        own.level[deal],
        x.column[deal],
        x.level[deal],
        y.column[deal],
        y.level[deal],
    )
    for k in range(start, stop):
        rows, factors, kind, seen = (
            plan.rows[k],
            plan.factors[FACTORS * k :],
            plan.kinds[k],
            work[WORK:],
        )
        load(rows, blocking, reach, reach[len(reach) // 2 :], sums)
        if kind == RIVALS_PIVOT:
            sweep_rivals(factors, blocking, order, sums)
        elif kind == ALL_TIE:
            sweep_ties(factors, blocking, order, sums)
        else:
            sweep_own(kind, factors, blocking, order, sums, seen)
        unload(rows, len(blocking.own), sums, value)
        if careful:
            is_by_rivals = kind == RIVALS_PIVOT
            repay_blockers(is_by_rivals, rows, factors, blocking, order, sums, seen, work, value)
