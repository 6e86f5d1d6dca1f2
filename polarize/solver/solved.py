"""A solved spot, and the nodes in it that a line and some cards lead to."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

import numpy as np

from polarize.betting.line import Line
from polarize.betting.spot import Arrival, Spot
from polarize.betting.tree import Node, NodeKind, Tree
from polarize.core.arrays import Floats, Ints, ratio
from polarize.core.board import Board
from polarize.core.cards import (
    COMBOS,
    RENAMED_CARD,
    RENAMED_COMBO,
    Cards,
    cards_text,
    rivals_met,
    unblocked,
    weight_dealt,
)
from polarize.core.errors import InputError, quote
from polarize.ranges.range import Range
from polarize.solver.backend import CPU, StreetSolution, first_rows_of
from polarize.solver.driver import Goal, Measure, Solve
from polarize.solver.fast.backend import FastBackend
from polarize.solver.game import Game
from polarize.solver.guessing import topped_up
from polarize.solver.margins import GHOST, roughness_of

UNREACHED = 1e-6  # below this share of its starting weight, a hand has not come to a node
NEVER = 1e-9  # a frequency that is only the floor of the average
# Of the pot there, for a street that is solved when it is asked for, unless the solve's is finer.
# Each is by the number of players.
TURN_ACCURACY, RIVER_ACCURACY = {2: 0.001, 3: 0.003}, {2: 0.0005, 3: 0.002}


@dataclass(frozen=True, eq=False)
class SolvedSpot:
    """A spot's solution: the strategy and values of the streets before the river.

    A fast one has only the flop's, and a few figures of each turn.
    """

    spot: Spot
    renamings: Ints  # of the suits, under which one next card stands for others
    next_cards: tuple[int, ...]  # that the second street was solved on
    streets: list[tuple[StreetSolution, ...]]
    iterations: int
    exploitability: float
    accuracy: float
    stopped: bool = False
    device: str = CPU
    turn_figures: Floats | None = None  # as `FastBackend.turn_figures` gives them
    _later: dict[tuple[Line, Cards], "SolvedSpot"] = field(default_factory=dict)

    @classmethod
    def of(cls, solve: Solve, found: Measure, stopped: bool = False) -> Self:
        """Read a solve's strategy as it stands. The solve can still go on."""
        game, backend, streets = solve.game, solve.backend, solve.backend.give()
        has_turns = len(streets) > 1 or solve.is_fast
        cards = tuple(deal.board[-1] for deal in game.deals[1]) if has_turns else ()
        effort = solve.iterations, found.exploitability, solve.goal.accuracy
        solved = cls(game.spot, game.renamings, cards, streets, *effort, stopped, backend.device)
        if not isinstance(backend, FastBackend):
            return solved
        ends = np.array([solved.at(end.line, ()).weights for end in game.spot.tree.ends_of(0)])
        arriving = [ends[:, player, held] for player, held in enumerate(game.spot.combos)]
        return replace(solved, turn_figures=backend.turn_figures(arriving))

    @property
    def is_fast(self) -> bool:
        return self.turn_figures is not None

    @property
    def converged(self) -> bool:
        return self.exploitability <= self.accuracy and not self.stopped

    @property
    def roughness(self) -> float:
        """How far a range's EV may be from the whole game's, as a share of the pot."""
        return roughness_of(self.exploitability, self.is_fast, len(self.spot.ranges))

    @property
    def size(self) -> int:
        """The bytes of its arrays, and of the later streets that were solved since."""
        own = sum(array.nbytes for each in self.streets for kept in each for array in kept)
        return own + sum(later.size for later in [*self._later.values()])

    @cached_property
    def start(self) -> "SolvedNode":
        weights = self.spot.weights
        weights = weights / weights.max(axis=1, keepdims=True)
        first = self.spot.tree.streets[0][0]
        return SolvedNode(self, self, first, self.spot.board, weights, np.ones(len(weights)))

    def at(self, line: Line, cards: Cards) -> "SolvedNode":
        here, left = self.start, list(cards)
        for node in way_to(self.spot.tree, line, cards)[1:]:
            if here.node.kind is NodeKind.CHANCE:
                here = here.dealt(left.pop(0))
            else:
                here = next(after for after in here.options if after.node.line == node.line)
        return here

    def later(
        self, line: Line, board: Cards, game: Callable[[], Game], accuracy: Mapping[int, float]
    ) -> "SolvedSpot":
        """Return the solution of a game that follows the end of a street. It is solved once."""
        if (line, board) not in self._later:
            solve = Solve(game(), Goal(min(self.accuracy, accuracy[len(self.spot.ranges)])))
            street = "turn" if self.is_fast else "river"
            self._later[line, board] = SolvedSpot.of(solve, solve.run(f"Solving the {street}"))
        return self._later[line, board]

    def keep_river(self, here: "SolvedNode", rivers: "SolvedSpot") -> None:
        self._later[here.node.line, here.board] = rivers

    def deal_of(self, card: int) -> tuple[int, int]:
        """Return which of the next cards stands for a card, and under which renaming."""
        alike = RENAMED_CARD[self.renamings, card]
        return self.next_cards.index(alike.min()), self.renamings[alike.argmin()]

    def evened(self, weights: Floats, board: Cards) -> Floats:
        """Rounding tells alike suits apart by a hair, which would cost a solve its symmetry."""
        renamings = self.renamings
        for card in board[len(self.spot.board) :]:
            renamings = renamings[RENAMED_CARD[renamings, card] == card]
        return np.max(weights[..., RENAMED_COMBO[renamings]], axis=-2)

    @cached_property
    def first_rows(self) -> dict[Node, int]:
        kept = self.spot.tree.streets[: len(self.streets)]
        return {node: row for nodes in kept for node, row in first_rows_of(nodes).items()}


def way_to(tree: Tree, line: Line, cards: Cards) -> list[Node]:
    """Return the nodes along a line, with one card for each street that it passes into."""
    nodes = tree.path(line)
    needed = nodes[-1].street
    while nodes[-1].kind is NodeKind.CHANCE and nodes[-1].street < len(cards):
        nodes += tree.children(nodes[-1])
    if len(cards) < needed:
        count = "the next card" if needed == 1 else "the turn and river cards"
        raise InputError(f"The line {quote(line)} goes on to another street. Give {count} as well.")
    if len(cards) > nodes[-1].street:
        extra = cards_text([cards[nodes[-1].street]])
        raise InputError(
            f"The line {quote(line)} does not get as far as the card {extra}. "
            'Finish the street before it, as in "xx", or leave the card out.'
        )
    return nodes


@dataclass(frozen=True, eq=False)
class SolvedNode:
    """A node on one board. Its figures are arrays over all 1,326 combos."""

    whole: SolvedSpot
    solved: SolvedSpot  # that has this street: the whole one, or a later street's own
    node: Node
    board: Board
    weights: Floats  # [players, 1326] for which each whole range's largest weight is 1
    unit: Floats  # [players] the weights that count as 1 in `solved`
    rarity: float = 1.0  # under 1 where the weights have guessed hands, which do not really come

    @property
    def players(self) -> range:
        return self.whole.spot.players

    @property
    def folded(self) -> list[int]:
        return [player for player in self.players if player not in self.node.state.live]

    @cached_property
    def arrived(self) -> Floats:
        """The weights of the hands that have come here."""
        return self.weights * (self.weights >= UNREACHED * self.whole.start.weights)

    @cached_property
    def probability(self) -> Floats:
        relative = ratio(self.arrived, self.arrived.max(axis=1, keepdims=True), missing=0.0)
        deals = relative * [rivals_met(relative, player) for player in self.players]
        return ratio(deals, deals.sum(axis=1, keepdims=True), missing=0.0)

    @property
    def reach(self) -> float:
        """The share of deals that take the line, given its cards."""
        start = self.whole.start.weights * unblocked(self.board)
        taking, everywhere = map(weight_dealt, (self.arrived, start))
        return self.rarity * min(float(ratio(taking, everywhere, missing=0.0)), 1.0)

    @property
    def is_guessed(self) -> bool:
        """Whether a tenth or more of the deals here are of guessed hands."""
        return self.rarity <= 0.9

    @property
    def pot(self) -> float:
        return self.solved.spot.tree.pot_at(self.node)

    @cached_property
    def frequencies(self) -> Floats:
        """[actions, 1326] at a decision."""
        if not self.node.has_choice:
            return np.ones((1, COMBOS))
        first, player = self.solved.first_rows[self.node], self.node.player
        shares = self._by_combo(player, "frequency", slice(first, first + len(self.node.children)))
        shares[shares < NEVER] = 0
        return ratio(shares, shares.sum(axis=0), missing=0.0)

    @cached_property
    def options(self) -> list["SolvedNode"]:
        """The node after each action."""
        if self.node.kind is not NodeKind.DECISION:
            return []
        acts = np.array(self.players)[:, None] == self.node.player
        return [
            replace(self, node=child, weights=self.weights * np.where(acts, share, 1))
            for child, share in zip(
                self.solved.spot.tree.children(self.node), self.frequencies, strict=True
            )
        ]

    @property
    def is_locked(self) -> bool:
        """Whether any lock, loose or not, bears on this decision."""
        return self.node.has_choice and self.solved.spot.has_any_lock(self.node)

    @property
    def action_names(self) -> list[str]:
        return [self.solved.spot.tree.action_name(after.node) for after in self.options]

    def dealt(self, card: int) -> "SolvedNode":
        """Return the first node of the next street."""
        if self.solved.is_fast:
            return self._whole_turn(card)
        solved, node, unit = self.solved, self.node, self.unit
        if node.street + 1 == len(solved.streets):
            if not self.probability.any():
                raise InputError(f"No hands take the line {node.line.explained} to a river.")
            solved = solved.later(node.line, self.board, self.rivers_game, RIVER_ACCURACY)
            node, unit = solved.start.node, self.weights.max(axis=1)
        (first,) = solved.spot.tree.children(node)
        board, weights = Board((*self.board, card)), self.weights * unblocked([card])
        return replace(self, solved=solved, node=first, board=board, weights=weights, unit=unit)

    def _whole_turn(self, card: int) -> "SolvedNode":
        """Solve a turn of a fast solution. Every hand gets an answer, even if it never comes."""
        spot, board = self.whole.spot, Board((*self.board, card))
        guessed = replace(self, weights=topped_up(self))
        ghosts = GHOST * guessed.weights.max(axis=1, keepdims=True) * self.whole.start.weights
        weights = self.whole.evened(np.maximum(guessed.weights, ghosts) * unblocked([card]), board)
        if not replace(guessed, weights=weights).probability.any():
            raise InputError(f"No hands take the line {self.node.line.explained} to {board}.")

        def game() -> Game:
            tree = spot.tree.below(*spot.tree.children(self.node))
            return Game(replace(spot, board=board, ranges=tuple(map(Range, weights)), tree=tree))

        turn = self.whole.later(self.node.line, board, game, TURN_ACCURACY)
        rarity = min(self.reach / guessed.reach, 1.0)
        return SolvedNode(
            self.whole, turn, turn.start.node, board, weights, weights.max(axis=1), rarity
        )

    def rivers_game(self) -> Game:
        """Return the game of every river after the end of a turn."""
        spot, ranges = self.solved.spot, tuple(map(Range, np.minimum(self.weights, 1)))
        tree = spot.tree.after(self.node)
        return Game(replace(spot, board=self.board, ranges=ranges, tree=tree))

    def values(self, player: int) -> Floats:
        """Each hand's payoff from the start of the tree, summed over the rivals' reach."""
        return self._by_combo(player, "value", slice(self.node.place, self.node.place + 1))[0]

    def ev(self, player: int) -> Floats:
        """Each hand's EV, in the spot's unit.

        For chips, that is what it takes from the pot, less what it puts in from here on.
        """
        spot = self.solved.spot
        if player in self.folded and not spot.tree.betting.prizes:
            return np.zeros(COMBOS)
        met = rivals_met(self.weights, player) / np.delete(self.unit, player).prod()
        return spot.ev_at(self.node, player, ratio(self.values(player), met) + spot.even_share)

    def pot_worth(self, player: int) -> float:
        """What winning the pot here is worth beside losing it, in the unit of `ev`."""
        return self.solved.spot.pot_worth(self.node, player)

    def range_ev(self, player: int) -> float:
        live = self.probability[player] > 0
        return (
            float(self.probability[player, live] @ self.ev(player)[live]) if live.any() else np.nan
        )

    @cached_property
    def action_evs(self) -> Floats:
        """[actions, 1326] if the hand takes that action, and all follow the solution after it."""
        player = self.node.player
        paid = [after.node.put_in[player] - self.node.put_in[player] for after in self.options]
        evs = np.array([after.ev(player) for after in self.options])
        return evs if self.whole.spot.tree.betting.prizes else evs - np.array(paid)[:, None]

    def range_of(self, player: int) -> Range:
        largest = self.whole.spot.weights[player].max()
        return Range(np.minimum(self.arrived[player] * largest, 1))

    @property
    def ranges(self) -> tuple[Range, ...]:
        """Those that arrive, each named for the line."""
        return tuple(
            replace(
                self.range_of(p), name=f"{held.name} after {self.node.line}", format=held.format
            )
            for p, held in enumerate(self.whole.spot.ranges)
        )

    @property
    def arrival(self) -> Arrival:
        spot, node = self.whole.spot, self.node
        how = self.whole.exploitability, self.whole.is_fast, self.is_guessed
        return Arrival(spot, node.line, self.reach, self.pot, spot.tree.behind(node), *how)

    def _by_combo(self, player: int, table: str, rows: slice) -> Floats:
        solved = self.solved
        deal, renaming = solved.deal_of(self.board[-1]) if self.node.street else (0, 0)
        kept = getattr(solved.streets[self.node.street][player], table)[deal, rows]
        figures = np.zeros((len(kept), COMBOS))
        figures[:, solved.spot.combos[player]] = kept
        return figures[:, RENAMED_COMBO[renaming]]
