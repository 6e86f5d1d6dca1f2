"""The turns and rivers of a fast solve: the whole tree's betting, played by buckets of hands."""

import threading
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from polarize.betting.rules import OOP
from polarize.betting.tree import Node
from polarize.core import job
from polarize.core.arrays import Floats, Ints
from polarize.jit.compiling import inlined, inner_kernel
from polarize.jit.threads import side_by_side
from polarize.jit.vectors import aligned, flush_denormals
from polarize.solver.cpu.decisions import Store, ascend, descend
from polarize.solver.cpu.plan import Layout, Plan
from polarize.solver.cpu.regrets import StreetRegrets
from polarize.solver.fast import steps as at
from polarize.solver.fast.abstraction import Abstraction
from polarize.solver.fast.locks import river_rows, turn_rows
from polarize.solver.fast.matrices import Products, multiply, product
from polarize.solver.fast.river_buckets import BUCKETS
from polarize.solver.fast.steps import ProductSteps, steps_of
from polarize.solver.game import Game
from polarize.solver.traversals import Traversal

PARTS = 12  # of the turns, which most numbers of threads can share evenly


class _Street(NamedTuple):
    """A street as the kernel takes it, for one player's traversal."""

    plan: Plan
    store: Store
    own_base: Ints  # [turns]
    others_base: Ints


class _Turns(NamedTuple):
    """What the kernel needs of each turn, for one player's traversal."""

    matrices: Floats
    starts: Ints  # [turns, matrices]
    shapes: Ints  # [turns, matrices, 3]
    widths: Ints  # [turns, buffers]
    own_buckets: Ints  # [turns, hands]
    others_buckets: Ints
    stands_for: Floats


class StandIn:
    """The `LaterStreets` of a fast flop. `layouts` are the turn's and the river's."""

    def __init__(
        self, game: Game, buckets: Abstraction, layouts: Sequence[Layout], scale: float
    ) -> None:
        buckets.build()
        self.buckets, self._layouts, turns = buckets, layouts, len(buckets.deals)
        widths = buckets.widths, np.full_like(buckets.widths, BUCKETS)
        self._regrets = [StreetRegrets(one.rows, w) for one, w in zip(layouts, widths, strict=True)]
        self._deficit = aligned(len(self._regrets[0].store.regret))
        for regrets, fixed in zip(self._regrets, (turn_rows, river_rows), strict=True):
            for turn in range(turns if regrets.rows.has_locks else 0):
                job.stop_if_cancelled()
                for table, player, row, numbers in fixed(game, regrets.rows, buckets, turn):
                    regrets.put(table, turn, player, row, numbers)
        ends = game.spot.tree.ends_of(0)
        self._stakes = np.array([[scale * game.pays(end, OOP).edge] for end in ends], np.float32)
        self._tables = [(steps_of(game, layouts, p, scale), *self._tables_for(p)) for p in range(2)]
        self._parts = turns * np.arange(PARTS + 1) // PARTS
        self._threads = threading.local()

    def play(self, deals: range, player: int, traversal: Traversal, arriving: Floats) -> Floats:
        """Play every turn. The last part is what their buckets miss of the flop's own pot."""
        hands = self.buckets.of_hand[player].shape[1]
        results = np.zeros((PARTS + 1, len(arriving), hands), np.float32)

        def play_parts(parts: range) -> None:
            ends = self._parts[parts.start : parts.stop + 1]
            self._play(ends, player, traversal, arriving, results[parts.start :])
            if not parts.start:  # this thread is the first to begin
                missed = product(arriving, self.buckets.flop_missed[player])
                results[PARTS] = self._stakes * missed[:, :hands]

        side_by_side(play_parts, range(PARTS))
        return results

    def on_one_turn(
        self, turn: int, player: int, traversal: Traversal, arriving: Floats
    ) -> tuple[Floats, Floats]:
        """Return the other player's reach and this one's values, as [the turn's nodes, buckets]."""
        unused = np.zeros((1, len(arriving), self.buckets.of_hand[player].shape[1]), np.float32)
        buffers = self._play(np.array([turn, turn + 1]), player, traversal, arriving, unused)
        layout, (own, others) = self._layouts[0], self.buckets.widths[[player, 1 - player], turn]
        return (
            buffers[at.TURN_REACH, others * layout.reach_row[player, :, None] + np.arange(others)],
            buffers[at.TURN_VALUE, own * layout.value_row[:, None] + np.arange(own)],
        )

    def inherit(self, other: "StandIn", same: Mapping[Node, Node]) -> None:
        if self.buckets is other.buckets:
            for own, theirs in zip(self._regrets, other._regrets, strict=True):
                own.inherit(theirs, same)

    def _tables_for(self, player: int) -> tuple[_Street, _Street, _Turns]:
        buckets, other = self.buckets, 1 - player
        turn, river = (
            _Street(layout.plans[player], regrets.store, *regrets.base[[player, other]])
            for layout, regrets in zip(self._layouts, self._regrets, strict=True)
        )
        turns = _Turns(
            buckets.matrices,
            buckets.starts[player],
            buckets.shapes[player],
            np.column_stack([*buckets.widths[[other, player]], *self._regrets[1].widths]),
            buckets.of_hand[player],
            buckets.of_hand[other],
            np.array([deal.stands_for for deal in buckets.deals], np.float32),
        )
        return turn, river, turns

    def _play(
        self, ends: Ints, player: int, traversal: Traversal, arriving: Floats, results: Floats
    ) -> Floats:
        """Return this thread's buffers, as the last turn leaves them."""
        if not hasattr(self._threads, "buffers"):
            size = max(
                (len(layout.value_row) + 1) * regrets.widths.max()
                for layout, regrets in zip(self._layouts, self._regrets, strict=True)
            )
            is_bounded = any(layout.rows.bounds for layout in self._layouts)
            self._threads.buffers = aligned(4 * size).reshape(4, size)
            self._threads.work = aligned(size) if is_bounded else None
        buffers, work = self._threads.buffers, self._threads.work
        _play(
            *self._tables[player], self._deficit, traversal, ends, arriving, results, buffers, work
        )
        return buffers


@inner_kernel
def _play(
    steps: ProductSteps,
    turn: _Street,
    river: _Street,
    turns: _Turns,
    deficit: Floats,
    traversal: Traversal,
    ends: Ints,
    arriving: Floats,
    results: Floats,
    buffers: Floats,
    work: Floats | None,
) -> None:
    """Play the turns between each two `ends`, and add their values to a part of `results`.

    `arriving` is [lines, the other player's hands], and `results` [parts, lines, this one's].
    """
    turn_reach, turn_value = buffers[at.TURN_REACH], buffers[at.TURN_VALUE]
    river_reach, river_value = buffers[at.RIVER_REACH], buffers[at.RIVER_VALUE]
    flush_denormals(True)
    for part in range(len(ends) - 1):
        for deal in range(ends[part], ends[part + 1]):
            others, own = turns.widths[deal, at.TURN_REACH], turns.widths[deal, at.TURN_VALUE]
            wide = turns.widths[deal, at.RIVER_REACH]
            _into_buckets(arriving, turns.others_buckets[deal], others, turn_reach)
            plan, base = turn.plan, turn.others_base[deal]
            descend(plan.down, traversal, turn.store, base, others, turn_reach)
            _multiply(steps, at.DEALING, turns, deal, buffers)
            plan, base = river.plan, river.others_base[deal]
            descend(plan.down, traversal, river.store, base, wide, river_reach)
            _multiply(steps, at.ON_THE_RIVER, turns, deal, buffers)
            store, base = river.store, river.own_base[deal]
            ascend(plan.up, plan.children, traversal, store, base, wide, river_value, work, None)
            _multiply(steps, at.ON_THE_TURN, turns, deal, buffers)
            plan, store, base = turn.plan, turn.store, turn.own_base[deal]
            ascend(plan.up, plan.children, traversal, store, base, own, turn_value, work, deficit)
            times, buckets = turns.stands_for[deal], turns.own_buckets[deal]
            for line in range(len(arriving)):
                found, into = turn_value[plan.roots[line] * own :], results[part, line]
                for hand in range(len(into)):
                    into[hand] += times * found[buckets[hand]]
    flush_denormals(False)


@inlined
def _into_buckets(arriving: Floats, buckets: Ints, width: int, reach: Floats) -> None:
    for place in range(len(arriving) * width):
        reach[place] = 0
    for hand in range(len(buckets)):
        for line in range(len(arriving)):
            reach[np.uint64(line * width + buckets[hand])] += arriving[line, hand]


@inlined
def _multiply(steps: ProductSteps, stage: int, turns: _Turns, deal: int, buffers: Floats) -> None:
    sources, targets, times = steps.rows
    for step in steps.table:
        if step.stage == stage:
            rows, shape = slice(step.first, step.last), turns.shapes[deal, step.matrix]
            multiply(
                Products(sources[rows], targets[rows], times[rows]),
                buffers[step.source],
                turns.widths[deal, step.source],
                turns.matrices[turns.starts[deal, step.matrix] :],
                (shape[0], shape[1], shape[2]),
                buffers[step.target],
                step.adds != 0,
            )
