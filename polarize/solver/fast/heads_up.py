"""The stand-in for two players, in which every ending is one matrix product."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from polarize.core.arrays import Floats, Ints
from polarize.jit.compiling import inlined, inner_kernel
from polarize.jit.vectors import flush_denormals
from polarize.solver.cpu.decisions import Store, ascend, descend
from polarize.solver.cpu.plan import Plan, plan_of
from polarize.solver.fast import steps as at
from polarize.solver.fast.matrices import Products, multiply, product
from polarize.solver.fast.stand_in import (
    TURN_REACH,
    TURN_VALUE,
    StandIn,
    into_buckets,
    out_of_buckets,
)
from polarize.solver.fast.steps import ProductSteps, steps_of
from polarize.solver.traversals import Traversal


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


class HeadsUpStandIn(StandIn):
    """The turns and rivers of a fast flop for two."""

    @property
    def room(self) -> tuple[int, int]:
        streets = zip(self.layouts, self.regrets, strict=True)
        return 4, max((len(layout.value_row) + 1) * one.widths.max() for layout, one in streets)

    def play_turns(
        self,
        ends: Ints,
        player: int,
        traversal: Traversal,
        arriving: Sequence[Floats],
        results: Floats,
    ) -> None:
        tables = self._tables[player]
        _play(*tables, self.deficit, traversal, ends, arriving[0], results, *self.buffers())

    def missed(self, player: int, arriving: Sequence[Floats]) -> Floats:
        missed = product(arriving[0], self.buckets.flop_missed[player, 1 - player])
        return self._stakes[player] * missed[:, : self.buckets.of_hand[player].shape[1]]

    @cached_property
    def _stakes(self) -> Floats:
        ends = self.game.spot.tree.ends_of(0)
        edges = [[[self.game.pays(end, player).edge] for end in ends] for player in range(2)]
        return (self.scale * np.array(edges)).astype(np.float32)

    @cached_property
    def _tables(self) -> list[tuple[ProductSteps, _Street, _Street, _Turns]]:
        return [self._tables_for(player) for player in range(2)]

    def _tables_for(self, player: int) -> tuple[ProductSteps, _Street, _Street, _Turns]:
        buckets, other = self.buckets, 1 - player
        turn, river = (
            _Street(
                plan_of(self.game, layout, player, self.scale),
                one.store,
                *one.base[[player, other]],
            )
            for layout, one in zip(self.layouts, self.regrets, strict=True)
        )
        turns = _Turns(
            buckets.matrices,
            buckets.starts[player, other],
            buckets.shapes[player, other],
            np.column_stack([*buckets.widths[[player, other]], *self.regrets[1].widths]),
            buckets.of_hand[player],
            buckets.of_hand[other],
            self.stands_for,
        )
        return steps_of(self.game, self.layouts, player, self.scale), turn, river, turns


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
    turn_reach, turn_value = buffers[TURN_REACH], buffers[TURN_VALUE]
    river_reach, river_value = buffers[at.RIVER_REACH], buffers[at.RIVER_VALUE]
    flush_denormals(True)
    for part in range(len(ends) - 1):
        for deal in range(ends[part], ends[part + 1]):
            others, own = turns.widths[deal, TURN_REACH], turns.widths[deal, TURN_VALUE]
            wide = turns.widths[deal, at.RIVER_REACH]
            into_buckets(arriving, turns.others_buckets[deal], others, turn_reach)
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
                found = turn_value[plan.roots[line] * own :]
                out_of_buckets(found, buckets, times, results[part, line])
    flush_denormals(False)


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
