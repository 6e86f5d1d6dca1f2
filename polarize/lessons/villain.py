"""Turn the hero's rivals into real opponents, who play the solution but for some habits."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from polarize.betting.loose_locks import actions_at
from polarize.betting.rules import POSTFLOP
from polarize.betting.spot import RARE, Spot
from polarize.betting.tree import Node, NodeKind
from polarize.core import job
from polarize.core.arrays import Flags, Floats, ratio
from polarize.lessons.batches import DealBatch, batches
from polarize.lessons.leans import Lean, share_of, shift, within
from polarize.solver.backend import Discounts
from polarize.solver.discounts import average_kept
from polarize.solver.driver import Solve
from polarize.solver.margins import guessed_frequency
from polarize.strength.kinds import PLAIN_KINDS

GUESSED = 0.1  # how often the likeliest hand takes an odd action, while its answer is learnt
WORTH_AN_ANSWER = 0.002  # of all deals, that come to odd actions
ANSWER_ITERATIONS = {3: 50, 4: 150, 5: 400}  # by the cards on the board


class Opponent(NamedTuple):
    """All who play against the hero, and their habits: some leans, and the locks of a spot."""

    hero: int
    leans: tuple[Lean, ...]
    locked: Spot  # which has none of the hero's

    @property
    def players(self) -> list[int]:
        return [one for one in self.locked.tree.streets[0][0].state.live if one != self.hero]

    def leans_at(self, node: Node) -> list[tuple[Lean, Flags]]:
        """Return each lean on a decision, with the actions that it means."""
        spot = self.locked
        street, children = POSTFLOP[len(spot.board) - 3 + node.street], spot.tree.children(node)
        leans = [lean for lean in self.leans if lean.holds_at(node)]
        found = ((lean, actions_at(lean.where, node, children, street)) for lean in leans)
        places = np.arange(len(children))
        return [(lean, np.isin(places, actions)) for lean, actions in found if actions]

    def has_a_habit_at(self, node: Node) -> bool:
        if not node.has_choice or node.player == self.hero:
            return False
        locked = self.locked
        return bool(self.leans_at(node) or locked.has_any_lock(node))

    @property
    def last_street(self) -> int:
        nodes = (node for street in self.locked.tree.streets for node in street)
        return max((node.street for node in nodes if self.has_a_habit_at(node)), default=0)


@dataclass
class LeanTally:
    """What one lean did, in sums over the deals that come to its decisions."""

    deals: float = 0.0
    was: float = 0.0
    wanted: float = 0.0
    now: float = 0.0
    moved: Floats = field(default_factory=lambda: np.zeros(len(PLAIN_KINDS)))


class Freezer:
    """Changes the villain's play in a solve, which must not go on afterwards."""

    def __init__(self, solve: Solve, villain: Opponent) -> None:
        self._solve, self._villain = solve, villain
        self.tallies: dict[Lean, LeanTally] = defaultdict(LeanTally)
        # By a decision and a batch's first deal: [deals, actions] that are new to the solution.
        self._odd: dict[tuple[Node, int], Flags] = {}
        self.guessed = defaultdict[Node, float](float)  # the share of deals that take each

    def answer_odd_actions(self) -> None:
        """Where the villain will do what the solution does not, solve what follows for a guess."""
        for batch in self._batches("Looking for lines that the solution never takes"):
            for node in filter(self._villain.has_a_habit_at, batch.decisions()):
                self._find_odd_actions(batch, node)
        if sum(self.guessed.values()) < WORTH_AN_ANSWER:
            self._odd.clear()
            self.guessed.clear()
            return
        self._hold_all_but_the_answers()
        count = ANSWER_ITERATIONS[len(self._villain.locked.board)]
        for t in range(count):
            job.report("Solving the answers to those lines", t / count)
            self._solve.backend.step(Discounts(t, 1.0, average_kept(t)))

    def freeze(self) -> None:
        for batch in self._batches("Leaning the villain"):
            for node in filter(self._villain.has_a_habit_at, batch.decisions()):
                frequency = batch.frequency(node)
                if (odd := self._odd.get((node, batch.deals.start))) is not None:
                    frequency[odd] = 0  # the guess has done its work
                    frequency /= np.maximum(frequency.sum(axis=1, keepdims=True), 1e-30)
                self._change(batch, node, self.tallies)
            for player in self._villain.players:
                batch.write(player)

    def _batches(self, task: str) -> Iterator[DealBatch]:
        return batches(self._solve, task, self._villain.last_street)

    def _change(self, batch: DealBatch, node: Node, tallies: dict[Lean, LeanTally]) -> None:
        """A lean leaves alone the actions of those before it, and a lock has the last word."""
        frequency, met, locked = batch.frequency(node), batch.met(node), self._villain.locked
        loss, before = batch.losses(node, met, best_response=False), frequency.copy()
        probability = batch.probability(node, met)
        deals = probability.sum(axis=1)
        chance = ratio(probability, deals[:, None], missing=0.0)
        leans, free = self._villain.leans_at(node), np.ones(len(node.children), bool)
        for lean, meant in leans:
            wanted = lean.wanted(share_of(before, chance, meant))
            lacking = np.clip(wanted, 0, 1) - share_of(frequency, chance, meant)
            free &= ~meant
            shift(frequency, loss, chance, free, meant, np.maximum(lacking, 0))
            taking = _taking_over(node, meant, free)
            shift(frequency, loss, chance, meant, taking, np.maximum(-lacking, 0))
            tallies[lean].wanted += deals @ wanted
        if locked.is_locked(node):
            frequency[:] = batch.locked(locked, node)
        elif locked.loose_locks_at(node):
            frequency[:] = within(frequency, loss, batch.bounds(locked, node))
        for lean, meant in leans if tallies is self.tallies else ():
            tally, moved = tallies[lean], (frequency - before)[:, meant].sum(axis=1) * probability
            tally.deals += deals.sum()
            tally.was += deals @ share_of(before, chance, meant)
            tally.now += deals @ share_of(frequency, chance, meant)
            kinds = batch.kinds(node.player).ravel()
            tally.moved += np.bincount(kinds, moved.ravel(), len(PLAIN_KINDS))

    def _find_odd_actions(self, batch: DealBatch, node: Node) -> None:
        probability = batch.probability(node, batch.met(node))[:, None]
        usual = (batch.frequency(node) * probability).sum(axis=2)
        self._change(batch, node, defaultdict(LeanTally))
        now, deals = (batch.frequency(node) * probability).sum(axis=2), probability.sum(axis=2)
        children = self._villain.locked.tree.children(node)
        goes_on = [child.kind in (NodeKind.DECISION, NodeKind.CHANCE) for child in children]
        odd = (usual < RARE * deals) & (now > 2 * RARE * deals) & goes_on
        if odd.any():
            self._odd[node, batch.deals.start] = odd
            for child, share in zip(children, (now * odd).sum(axis=0).tolist(), strict=True):
                self.guessed[child] += share

    def _hold_all_but_the_answers(self) -> None:
        spot = self._solve.game.spot
        game_deals, tree = self._solve.game.deals, spot.tree
        is_open: dict[Node, Flags] = {}  # on each of its street's deals

        def opened(node: Node) -> Flags:
            return is_open.setdefault(node, np.zeros(len(game_deals[node.street]), bool))

        for (node, first), actions in self._odd.items():
            for child, on_deals in zip(tree.children(node), actions.T, strict=True):
                opened(child)[first : first + len(on_deals)] |= on_deals
        for node in (node for street in tree.streets for node in street):
            for child in tree.children(node):
                counts = [len(deal.children) for deal in game_deals[node.street]]
                is_dealt = node.kind is NodeKind.CHANCE
                opened(child)[:] |= opened(node).repeat(counts) if is_dealt else opened(node)
        for batch in batches(self._solve, "Guessing who takes those lines"):
            free = [np.zeros((len(batch.deals), batch.row_count(p)), bool) for p in spot.players]
            for node in batch.decisions():
                if (odd := self._odd.get((node, batch.deals.start))) is not None:
                    self._guess(batch, node, odd)
                elif not spot.has_any_lock(node):
                    here = opened(node)[batch.deals.start : batch.deals.stop]
                    free[node.player][:, batch.rows(node)] = here[:, None]
            for player in spot.players:
                batch.hold(player, free[player])

    def _guess(self, batch: DealBatch, node: Node, odd: Flags) -> None:
        frequency, met = batch.frequency(node), batch.met(node)
        reach = batch.reach(node, node.player)
        is_there = (reach * (met > 0) > RARE * reach.max(axis=1, keepdims=True))[:, None]
        guess = guessed_frequency(batch.losses(node, met, best_response=True), is_there, pot=1.0)
        frequency += GUESSED * guess * odd[:, :, None]
        frequency /= np.maximum(frequency.sum(axis=1, keepdims=True), 1e-30)


def _taking_over(node: Node, meant: Flags, free: Flags) -> Flags:
    """A player who folds too little calls instead, and does not start to bluff-raise."""
    is_a_fold = node.passive_actions == 2 and meant[0]
    return np.arange(len(free)) == 1 if is_a_fold and free[1] else free
