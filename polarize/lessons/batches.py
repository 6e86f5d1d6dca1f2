"""Go through every decision of a solve on every deal, rivers too, to read or to change its play."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from polarize.betting.loose_locks import Bounds
from polarize.betting.spot import Spot
from polarize.betting.tree import Node, NodeKind
from polarize.core import job
from polarize.core.arrays import Flags, Floats, Ints
from polarize.core.cards import COMBO_BITS, COMBOS, HIGH, LOW, bits_of, pairs_met
from polarize.solver.backend import first_rows_of
from polarize.solver.driver import Solve
from polarize.strength.kinds import plain_kinds


class DealBatch:
    """One street's play on the deals that follow one deal of the street before.

    Arrays are [deals, a player's combos], with any actions between. A change to `frequency` counts
    for every later decision, and `write` puts it into the solve.
    """

    def __init__(
        self, solve: Solve, street: int, deals: range, arriving: list[Floats], chance: float
    ) -> None:
        """`arriving` has each player's reach [lines, combos], and `chance` is the last deal's."""
        self._solve, self._spot = solve, solve.game.spot
        self.street, self.deals, self._arriving = street, deals, arriving
        self._dealt = solve.game.deals[street][deals.start : deals.stop]
        self._nodes = self._spot.tree.streets[street]
        self._rows = first_rows_of(self._nodes)
        cards_left = 53 - 2 * len(arriving) - len(self._dealt[0].board) if street else 1
        self.chance = chance / cards_left * np.array([deal.stands_for for deal in self._dealt])
        self._strategy = [solve.backend.strategy(street, deals, p) for p in self._spot.players]
        self._values: dict[tuple[int, bool], Floats] = {}
        self._bounds: dict[object, Bounds] = {}
        self._kinds: dict[int, Ints] = {}
        boards = np.array([[bits_of(deal.board)] for deal in self._dealt])
        live = [boards & COMBO_BITS[held] == 0 for held in self._spot.combos]
        self._reach = [
            {node: row * live[player] for node, row in zip(self._nodes, rows, strict=False)}
            for player, rows in enumerate(arriving)
        ]

    def decisions(self) -> Iterator[Node]:
        """Yield each choice in turn. What follows it is reckoned after the caller's changes."""
        for node in self._nodes:
            if node.has_choice:
                yield node
            if node.kind is NodeKind.DECISION:
                for place, child in enumerate(self._spot.tree.children(node)):
                    for player, reach in enumerate(self._reach):
                        is_chosen = node.has_choice and player == node.player
                        share = self.frequency(node)[:, place] if is_chosen else None
                        reach[child] = reach[node] if share is None else reach[node] * share

    def frequency(self, node: Node) -> Floats:
        return self._strategy[node.player][:, self.rows(node)]

    def rows(self, node: Node) -> slice:
        return slice(self._rows[node], self._rows[node] + len(node.children))

    def write(self, player: int) -> None:
        self._solve.backend.impose(self.street, self.deals, player, self._strategy[player])

    def hold(self, player: int, free: Flags) -> None:
        self._solve.backend.hold(self.street, self.deals, player, self._strategy[player], free)

    def row_count(self, player: int) -> int:
        return self._strategy[player].shape[1]

    def reach(self, node: Node, player: int) -> Floats:
        return self._reach[player][node]

    def met(self, node: Node) -> Floats:
        """Return the weight of the others' deals that fit beside each of the actor's hands."""
        if len(rivals := self._solve.game.rivals(node.player)) > 1:
            by_combo = np.zeros((2, len(self.deals), COMBOS))
            for rows, rival in zip(by_combo, rivals, strict=True):
                rows[:, self._spot.combos[rival]] = self.reach(node, rival)
            return pairs_met(*by_combo)[:, self._spot.combos[node.player]]
        theirs = self.reach(node, 1 - node.player).astype(float)
        own, other = self._spot.combos[node.player], self._spot.combos[1 - node.player]
        by_card, same = theirs @ _HOLDS[other], self._same[node.player]
        whole = theirs.sum(axis=1, keepdims=True)
        met = whole - by_card[:, HIGH[own]] - by_card[:, LOW[own]] + theirs[:, same] * (same >= 0)
        return np.where(met > 1e-9 * whole, met, 0.0)

    def probability(self, node: Node, met: Floats) -> Floats:
        """Return the share of all deals that come to a decision with each hand."""
        game = self._solve.game
        everywhere = game.weights[0, self._spot.combos[0]] @ game.met[0]
        return self.reach(node, node.player) * met * (self.chance[:, None] / everywhere)

    def losses(self, node: Node, met: Floats, best_response: bool) -> Floats:
        """What each action loses beside the best, in pots, by the play that was last written."""
        player, key = node.player, (node.player, best_response)
        if key not in self._values:
            arriving = [self._arriving[rival] for rival in self._solve.game.rivals(player)]
            self._values[key] = self._solve.backend.values(
                self.street, self.deals, player, arriving, best_response
            )
        values = self._values[key][:, node.children.start : node.children.stop]
        each = np.divide(
            1 / self._spot.tree.pot_at(node), met, np.zeros_like(met), where=met > 1e-30
        )
        return (values.max(axis=1, keepdims=True) - values) * each[:, None].astype(np.float32)

    def kinds(self, player: int) -> Ints:
        if player not in self._kinds:
            combos = self._spot.combos[player]
            self._kinds[player] = np.array([plain_kinds(d.board)[combos] for d in self._dealt])
        return self._kinds[player]

    def locked(self, spot: Spot, node: Node) -> Floats:
        """Return what the lock of another spot with the same tree plays at a decision."""
        combos = spot.combos[node.player]
        return np.array([spot.locked_frequencies(node, d.board)[:, combos] for d in self._dealt])

    def bounds(self, spot: Spot, node: Node) -> Bounds:
        locks = tuple((id(lock), actions) for lock, actions in spot.loose_locks_at(node))
        if (shape := (locks, len(node.children), node.passive_actions)) not in self._bounds:
            combos = spot.combos[node.player]
            each = [spot.bounds(node, deal.board).of(combos).tightened() for deal in self._dealt]
            low, high = (np.array([one[side] for one in each], np.float32) for side in range(2))
            self._bounds[shape] = Bounds(low, high, node.passive_actions)
        return self._bounds[shape]

    def later(self) -> Iterator["DealBatch"]:
        ends = [node for node in self._nodes if node.kind is NodeKind.CHANCE]
        for place, deal in enumerate(self._dealt if ends else ()):
            arriving = [np.array([reach[end][place] for end in ends]) for reach in self._reach]
            yield DealBatch(
                self._solve, self.street + 1, deal.children, arriving, self.chance[place]
            )

    @cached_property
    def _same(self) -> list[Ints]:
        """For each of a player's combos, its place among the other's, or -1."""
        places = np.full((2, len(HIGH)), -1)
        for row, combos in zip(places, self._spot.combos, strict=True):
            row[combos] = np.arange(len(combos))
        return [places[1 - player, combos] for player, combos in enumerate(self._spot.combos)]


_HOLDS = np.eye(52)[HIGH] + np.eye(52)[LOW]


def batches(solve: Solve, task: str, last_street: int = 2) -> Iterator[DealBatch]:
    """Yield each before those that follow it. The caller must go through all its decisions.

    A fast solve has only its flop.
    """
    game, last_street = solve.game, 0 if solve.is_fast else last_street

    def from_here(batch: DealBatch) -> Iterator[DealBatch]:
        deals = len(game.deals[batch.street])
        job.report(task, batch.deals.start / deals)
        yield batch
        for later in batch.later() if batch.street < last_street else ():
            yield from from_here(later)

    pairs = zip(game.weights, game.spot.combos, strict=True)
    arriving: list[Floats] = [row[combos][None].astype(np.float32) for row, combos in pairs]
    return from_here(DealBatch(solve, 0, range(1), arriving, 1.0))
