"""A flop or a turn, where every hand keeps its place, and lines go on to the next card."""

from abc import abstractmethod
from collections.abc import Sequence
from functools import cached_property
from typing import Any, Protocol

import numpy as np

from polarize.betting.tree import NodeKind
from polarize.core.arrays import Floats, Ints
from polarize.core.cards import renamed_places
from polarize.jit.compiling import inner_kernel, kernel
from polarize.jit.threads import in_any_order
from polarize.jit.vectors import WIDTH, aligned, every, read, write
from polarize.solver.cpu.blockers import repay_blockers
from polarize.solver.cpu.decisions import Store, ascend, descend
from polarize.solver.cpu.endings import TERMS, pay_folds
from polarize.solver.cpu.hand_order import HandOrder, live_columns, padded, unranked
from polarize.solver.cpu.layout import Layout
from polarize.solver.cpu.plan import Plan, plan_of
from polarize.solver.cpu.street_solver import Scratch, StreetSolver
from polarize.solver.game import Game
from polarize.solver.traversals import Traversal


class LaterStreets(Protocol):
    """All that comes after a street. `StreetSolver.play` says what it returns."""

    def play(
        self, deals: range, player: int, traversal: Traversal, arriving: Sequence[Floats]
    ) -> Floats: ...


class EarlyStreetSolver(StreetSolver):
    """A flop or a turn of a solve, or any street of a frozen game."""

    def __init__(
        self, game: Game, street: int, layout: Layout, scale: float, later: LaterStreets
    ) -> None:
        combos, deals = game.spot.combos, game.deals[street]
        widths = np.array([[padded(len(held) + 1)] * len(deals) for held in combos])
        super().__init__(game, street, layout, scale, widths, packing=False)
        self.deficit, self._later = aligned(len(self.store.regret)), later
        self.live = [live_columns(held, [deal.board for deal in deals]) for held in combos]
        ends = [
            node.place for node in self.nodes if node.kind in (NodeKind.CHANCE, NodeKind.SHOWDOWN)
        ]
        self.exits = [np.array([rows[ends], layout.value_row[ends]]) for rows in layout.reach_row]
        self._renamed = [
            [np.ascontiguousarray(renamed_places(held, deal.renamings)) for deal in deals]
            for held in combos
        ]
        self._cards_to_come = 1 if game.frozen else 52 - 2 * len(combos) - len(deals[0].board)

    def hands(self, deal: int, player: int) -> Ints:
        return np.minimum(np.arange(self.widths[player, deal]), len(self.combos[player]))

    def play(
        self, deals: range, player: int, traversal: Traversal, arriving: Sequence[Floats]
    ) -> Floats:
        results = np.empty((len(deals), self.layout.lines, self.widths[player, 0]), np.float32)

        def play_one(deal: int) -> None:
            (_, _, renamings, children), scratch = self.deals[deal], self.scratch()
            leaving = self.enter(deal, player, traversal, arriving, scratch)
            _collect(
                self._later.play(children, player, traversal, leaving),
                self._renamed[player][deal],
                1 / (self._cards_to_come * len(renamings)),
                self.exits[player],
                scratch.value,
            )
            self.leave(deal, player, traversal, results[deal - deals.start], scratch)
            self.keep(deal, player, scratch.value)

        in_any_order(play_one, deals)
        return results

    @abstractmethod
    def enter(
        self,
        deal: int,
        player: int,
        traversal: Traversal,
        arriving: Sequence[Floats],
        into: Scratch,
    ) -> Sequence[Floats]:
        """Carry each rival's reach through the street, and return it where the next card comes."""

    @abstractmethod
    def leave(
        self, deal: int, player: int, traversal: Traversal, result: Floats, scratch: Scratch
    ) -> None:
        """Pay the folds, and carry the player's values back to `result` [lines, hands]."""


class HeadsUpEarlyStreet(EarlyStreetSolver):
    """An early street for two players."""

    @cached_property
    def _orders(self) -> tuple[HandOrder, HandOrder]:
        return unranked(self.combos)

    def plan_for(self, player: int) -> Plan:
        return plan_of(self.game, self.layout, player, self.scale)

    def enter(
        self,
        deal: int,
        player: int,
        traversal: Traversal,
        arriving: Sequence[Floats],
        into: Scratch,
    ) -> Sequence[Floats]:
        other = 1 - player
        leaving = np.empty((self.exits[other].shape[1], self.widths[other, deal]), np.float32)
        _enter(
            self.plans[player].down,
            traversal,
            self.store,
            self.base[other, deal],
            self.live[other][deal],
            arriving[0],
            self.exits[other],
            leaving,
            into.reach,
        )
        return (leaving,)

    def leave(
        self, deal: int, player: int, traversal: Traversal, result: Floats, scratch: Scratch
    ) -> None:
        _leave(
            self.plans[player],
            traversal,
            self.store,
            self.base[player, deal],
            self._orders[player].cards,
            self._orders[1 - player].cards,
            self.live[player][deal],
            self.deals[deal].stands_for,
            result,
            scratch,
            self.room_for_bounds(scratch),
            self.deficit,
        )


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
