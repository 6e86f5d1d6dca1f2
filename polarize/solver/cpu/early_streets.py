"""A flop or a turn, where every hand keeps its place, and lines go on to the next card."""

from typing import Any, Protocol

import numpy as np

from polarize.betting.tree import NodeKind
from polarize.core.arrays import Floats, Ints
from polarize.core.cards import renamed_places, unblocked
from polarize.jit.compiling import inner_kernel, kernel
from polarize.jit.threads import in_any_order
from polarize.jit.vectors import WIDTH, aligned, every, read, write
from polarize.solver.cpu.blockers import repay_blockers
from polarize.solver.cpu.decisions import Store, ascend, descend
from polarize.solver.cpu.endings import TERMS, pay_folds
from polarize.solver.cpu.hand_order import unranked
from polarize.solver.cpu.plan import Layout, Plan
from polarize.solver.cpu.street_solver import Scratch, StreetSolver
from polarize.solver.game import Game
from polarize.solver.traversals import Traversal


class LaterStreets(Protocol):
    """All that comes after a street. `StreetSolver.play` says what it returns."""

    def play(self, deals: range, player: int, traversal: Traversal, arriving: Floats) -> Floats: ...


class EarlyStreetSolver(StreetSolver):
    """A flop or a turn of a solve, or any street of a frozen game."""

    def __init__(self, game: Game, street: int, layout: Layout, later: LaterStreets) -> None:
        spot, combos, deals = game.spot, game.spot.combos, game.deals[street]
        self._orders, self._later = unranked(combos), later
        self._widths = [len(order.hand) for order in self._orders]
        widths = np.repeat(np.array(self._widths)[:, None], len(deals), axis=1)
        super().__init__(spot, street, layout, deals, widths, packing=False)
        self._deficit = aligned(len(self.store.regret))
        ends = [
            node.place for node in self.nodes if node.kind in (NodeKind.CHANCE, NodeKind.SHOWDOWN)
        ]
        self._exits = [np.array([rows[ends], layout.value_row[ends]]) for rows in layout.reach_row]
        self._live = [
            np.pad(
                np.array([unblocked(deal.board)[held] for deal in deals], np.float32),
                ((0, 0), (0, n - len(held))),
            )
            for held, n in zip(combos, self._widths, strict=True)
        ]
        self._renamed = [
            [np.ascontiguousarray(renamed_places(held, deal.renamings)) for deal in deals]
            for held in combos
        ]
        self._cards = 1 if game.frozen else 48 - len(deals[0].board)  # that two hands leave to come

    def hands(self, deal: int, player: int) -> Ints:
        return np.minimum(np.arange(self._widths[player]), len(self.combos[player]))

    def play(self, deals: range, player: int, traversal: Traversal, arriving: Floats) -> Floats:
        results = np.empty((len(deals), len(arriving), self._widths[player]), np.float32)
        in_any_order(
            lambda deal: self._play(deal, player, traversal, arriving, results[deal - deals.start]),
            deals,
        )
        return results

    def _play(
        self, deal: int, player: int, traversal: Traversal, arriving: Floats, result: Floats
    ) -> None:
        plan, other, scratch, exits = (
            self.layout.plans[player],
            1 - player,
            self.scratch(),
            self._exits[player],
        )
        _, stands_for, renamings, children = self.deals[deal]
        leaving = np.empty((exits.shape[1], self._widths[other]), np.float32)
        _enter(
            plan.down,
            traversal,
            self.store,
            self.base[other, deal],
            self._live[other][deal],
            arriving,
            exits,
            leaving,
            scratch.reach,
        )
        _collect(
            self._later.play(children, player, traversal, leaving),
            self._renamed[player][deal],
            1 / (self._cards * len(renamings)),
            exits,
            scratch.value,
        )
        cards = self._orders[player].cards, self._orders[other].cards
        _leave(
            plan,
            traversal,
            self.store,
            self.base[player, deal],
            *cards,
            self._live[player][deal],
            stands_for,
            result,
            scratch,
            self.room_for_bounds(scratch),
            self._deficit,
        )
        self.keep(deal, player, scratch.value)


@inner_kernel
def _enter(
    steps: Any,
    traversal: Traversal,
    store: Store,
    base: int,
    live: Floats,
    arriving: Floats,
    exits: Ints,
    leaving: Floats,
    reach: Floats,
) -> None:
    """Carry the other player's range from `arriving` to `leaving`, both [lines, hands]."""
    width = len(live)
    for line in range(len(arriving)):
        for j in range(0, width, WIDTH):
            write(reach, line * width + j, read(arriving, line * width + j) * read(live, j))
    descend(steps, traversal, store, base, width, reach)
    for line in range(len(leaving)):
        for j in range(0, width, WIDTH):
            write(leaving, line * width + j, read(reach, exits[0, line] * width + j))


@kernel
def _collect(returns: Floats, renamed: Ints, chance: float, exits: Ints, value: Floats) -> None:
    """Add up the next cards' values [parts, lines, hands] in float64, under each renaming."""
    parts, lines, width = returns.shape
    for line in range(lines):
        total, found = np.zeros(width), value[exits[1, line] * width :]
        for part in range(parts):
            for i in range(width):
                total[i] += returns[part, line, i]
        for i in range(renamed.shape[1]):
            alike = 0.0
            for renaming in range(len(renamed)):
                alike += total[np.uint64(renamed[renaming, i])]
            found[i] = chance * alike
        for i in range(renamed.shape[1], width):
            found[i] = 0


@inner_kernel
def _leave(
    plan: Plan,
    traversal: Traversal,
    store: Store,
    base: int,
    cards: Ints,
    others_cards: Ints,
    live: Floats,
    stands_for: int,
    result: Floats,
    scratch: Scratch,
    work: Floats | None,
    deficit: Floats,
) -> None:
    """Carry the player's values back to the start of each line, in `result` [lines, hands]."""
    reach, value, sums, _ = scratch
    width, times = len(live), every(stands_for)
    pay_folds(
        plan.ends[: plan.bundles[0].showdowns],
        plan.payoffs,
        cards,
        others_cards,
        reach,
        value,
        sums,
    )
    for at in range(plan.bundles[0].showdowns if traversal.careful else 0):
        paid = plan.ends[at], plan.payoffs[TERMS * at :]
        unranked = cards, others_cards  # a fold never looks at the order of strength
        repay_blockers(*paid, cards, others_cards, *unranked, reach, value, sums)
    ascend(plan.up, plan.children, traversal, store, base, width, value, work, deficit)
    for line in range(len(result)):
        for i in range(0, width, WIDTH):
            found = read(value, plan.roots[line] * width + i)
            write(result, line * width + i, found * read(live, i) * times)
