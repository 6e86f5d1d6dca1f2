"""Discounted counterfactual regret minimization (Brown and Sandholm, 2019) on whole ranges."""

import math
from typing import NamedTuple

import numpy as np

from polarize.betting.tree import IP, OOP, Kind, Node
from polarize.core import defaults, job
from polarize.core.arrays import Floats, Ints
from polarize.games import cfr_kernels as kernels
from polarize.games.cfr_kernels import SUMS, TINY, Discounts, Matchup, Street
from polarize.games.game import Game, Outcome, Strategy
from polarize.jit.lanes import LANES
from polarize.jit.threads import THREADS, in_threads, slices

FIRST_CHECK = 20
# Past regret is kept in the share t^α / (t^α + 1), negative regret is dropped as in CFR+, and
# iteration t weighs t^γ in the average. Of the settings tried on real turns, these were quickest.
ALPHA = 1.5
GAMMA = 4
_BEST_RESPONSE = Discounts(1.0, 0.0)


class Solution(NamedTuple):
    strategy: Strategy
    iterations: int


def solve_by_regret(
    game: Game, accuracy: float, iterations: int = defaults.ITERATIONS, task: str = "Solving"
) -> Solution:
    """Iterate until exploitability, as a share of the pot, is at most `accuracy`."""
    solver = _Solver(game)
    t, next_check, expected = 0, FIRST_CHECK, float(iterations)
    for t in range(1, iterations + 1):
        kept = (t - 1) ** ALPHA
        for player in (OOP, IP):
            solver.traverse(
                player, Discounts(kept / (kept + 1), float(t) ** GAMMA if t > 5 else 1e-9)
            )
        if t == next_check:
            gap = sum(solver.traverse(player, _BEST_RESPONSE) for player in (OOP, IP)) / 2
            if gap <= accuracy:
                break
            # A check costs nearly an iteration, and the gap falls no faster than about 1/t².
            expected = min(t * math.sqrt(gap / accuracy), iterations)
            next_check = int(min(max(expected, 1.05 * t + 3), 2 * t, t + 200))
        job.report(task, t / max(expected, next_check))
    return Solution(solver.average_strategy(), t)


class _Room(NamedTuple):
    reach: Floats
    value: Floats
    scratch: Floats


def _room(nodes: int, own_hands: int, other_hands: int) -> _Room:
    scratch = np.zeros(LANES * (SUMS + 1 + 3 * max(own_hands, other_hands)))
    return _Room(np.zeros((nodes, other_hands)), np.zeros((nodes, own_hands)), scratch)


class _Stage:
    """One street: its regrets and average strategy for each outcome, and room for each thread."""

    def __init__(self, game: Game, street: int) -> None:
        nodes, outcomes = game.tree.streets[street], game.outcomes_on(street)
        self.nodes = nodes
        self.street = _as_arrays(game, nodes)
        self.matchups = [_matchup(game, player, outcomes) for player in (OOP, IP)]
        shape = (2, len(outcomes), len(nodes), game.width)
        self.regret, self.average = np.full(shape, TINY, np.float32)
        self.batches = slices(len(outcomes), -(-len(outcomes) // THREADS))
        sizes = [len(hands.weight) for hands in game.players]
        self.rooms = [
            [_room(len(nodes), sizes[player], sizes[1 - player]) for _ in self.batches]
            for player in (OOP, IP)
        ]

    def play(self, player: int, discounts: Discounts, arriving: Floats) -> Floats:
        """Play a last street, and return the player's values on each line that comes to it."""
        rooms = self.rooms[player]
        results = np.empty((len(self.regret), len(arriving), rooms[0].value.shape[1]))

        def work(batch: int) -> None:
            part = (self.batches[batch].start, self.batches[batch].stop)
            table = (self.street, player, self.matchups[player], part, self.regret, self.average)
            kernels.play_outcomes(*table, discounts, arriving, results, *rooms[batch])

        list(in_threads(work, range(len(self.batches))))
        return results.sum(axis=0)


class _Solver:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._stages = [_Stage(game, street) for street in range(len(game.tree.streets))]
        self._lines = np.array(game.tree.chance_nodes)

    def traverse(self, player: int, discounts: Discounts) -> float:
        """Update one player against the other, and return that player's zero-sum payoff."""
        game, first = self._game, self._stages[0]
        own, other = game.players[player].weight, game.players[1 - player].weight
        if len(self._stages) == 1:
            return float(own @ first.play(player, discounts, other[None])[0]) / game.deals
        reach, value, scratch = first.rooms[player][0]
        regret, average = first.regret[0], first.average[0]
        reach[0] = other
        kernels.descend(first.street, 1 - player, regret, average, discounts.weight, reach, scratch)
        own_move, other_move = game.moves[player], game.moves[1 - player]
        arriving = reach[first.street.last_move[1 - player, self._lines]]
        arriving = arriving if other_move is None else arriving @ other_move
        later = self._stages[1].play(player, discounts, arriving)
        value[self._lines] = later if own_move is None else later @ own_move.T
        kernels.pay(first.street, player, first.matchups[player], 0, reach, value, scratch)
        kernels.ascend(first.street, player, regret, discounts, value, scratch)
        return float(own @ value[0]) / game.deals

    def average_strategy(self) -> Strategy:
        strategy = tuple(stage.average.astype(float) for stage in self._stages)
        for stage, frequency in zip(self._stages, strategy, strict=True):
            for node in (node for node in stage.nodes if node.kind is Kind.DECISION):
                sums = frequency[:, node.children.start : node.children.stop]
                sums /= sums.sum(axis=1, keepdims=True)
        return strategy


def _as_arrays(game: Game, nodes: list[Node]) -> Street:
    def stake(node: Node, player: int) -> float:
        return game.tree.stake(node) * (
            -1 if (node.kind, node.player) == (Kind.FOLD, player) else 1
        )

    def in_fours(kind: Kind) -> Ints:
        places = [place for place, node in enumerate(nodes) if node.kind is kind]
        return np.array(places + places[-1:] * (-len(places) % LANES), np.uint64).reshape(-1, LANES)

    last_move = np.tile(np.arange(len(nodes), dtype=np.uint64), (2, 1))
    for place, node in enumerate(nodes):
        if node.kind is Kind.DECISION:
            last_move[1 - node.player, node.children] = last_move[1 - node.player, place]
    return Street(
        np.array([int(node.kind) for node in nodes]),
        np.array([node.player for node in nodes]),
        np.array([node.children.start for node in nodes]),
        np.array([node.children.stop for node in nodes]),
        np.array([[stake(node, player) for node in nodes] for player in (OOP, IP)]),
        in_fours(Kind.FOLD),
        in_fours(Kind.SHOWDOWN),
        last_move,
    )


def _matchup(game: Game, player: int, outcomes: tuple[Outcome, ...]) -> Matchup:
    cards, other_cards = _cards(game, player), _cards(game, 1 - player)
    place_of = np.full((52, 52), -1, dtype=np.int16)
    place_of[other_cards[:, 0], other_cards[:, 1]] = np.arange(len(other_cards))
    order = np.zeros((len(outcomes), len(other_cards)), dtype=np.uint16)
    marks = np.zeros((len(outcomes), len(cards), 6), dtype=np.uint16)
    edge: Floats = np.zeros((0, 0))
    for k, outcome in enumerate(outcomes):
        if outcome.strength is None:
            assert len(outcomes) == 1  # showdowns by equity have no public card
            edge = (2 * outcome.shares() - 1) * game.fits
            edge = edge if player == OOP else np.ascontiguousarray(-edge.T)
            continue
        own, other = (outcome.strength[seat].astype(np.uint16) for seat in (player, 1 - player))
        order[k] = np.argsort(other, kind="stable")
        bounds = np.array([other[order[k]].searchsorted(own, side) for side in ("left", "right")])
        kernels.find_marks(
            cards, other_cards, order[k], np.argsort(own, kind="stable"), bounds, marks[k]
        )
    return Matchup(
        cards,
        other_cards,
        place_of[cards[:, 0], cards[:, 1]],
        np.array([game.survives(player, outcome) * outcome.chance for outcome in outcomes]),
        np.array([game.survives(1 - player, outcome) * 1.0 for outcome in outcomes]),
        order,
        marks,
        edge,
    )


def _cards(game: Game, player: int) -> Ints:
    """Toy hands all get the same two cards, which are not the other player's."""
    _, weight, cards = game.players[player]
    cards = np.tile([2 * player, 2 * player + 1], (len(weight), 1)) if cards is None else cards
    return np.ascontiguousarray(cards, dtype=np.uint8)
