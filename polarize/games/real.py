"""Where two real ranges' EV comes from, on a turn or a river."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from polarize.betting.tree import SEATS, Kind, Node, Tree
from polarize.core.arrays import Floats, Ints
from polarize.core.board import Board
from polarize.core.cards import (
    CARD_NAMES,
    COMBOS,
    hand_columns,
)
from polarize.core.result import Columns, Result, table_of
from polarize.games.best_response import Assessment, assess
from polarize.games.cfr import solve_by_regret
from polarize.games.game import Game, Strategy
from polarize.games.parts import decomposition, oop_equity, reaches, strategy_rows
from polarize.games.spots import dealt_combos, frozen_game, real_game
from polarize.ranges.range import Range
from polarize.strength.kinds import kinds

FILE_DIGITS = 4


@dataclass(frozen=True, repr=False, eq=False)
class Decomposition(Result):
    board: Board
    ranges: tuple[Range, ...]
    combos: tuple[Ints, Ints]
    game: Game
    frozen: Game  # on a river, the game itself
    frequencies: Strategy
    assessments: tuple[Assessment, ...]  # real, frozen, swapped
    accuracy: float
    focus: Node  # the node that a report shows
    card: int | None = None

    table_names = ("decomposition", "hands", "strategy")

    def _summarize(self) -> Columns:
        exploitability = max(each.exploitability for each in self.assessments)
        return {
            "board": str(self.board),
            "unit": "pot",
            "pot": self.game.tree.betting.pot,
            "exploitability": exploitability,
            "error": 2 * exploitability,
            "converged": exploitability <= self.accuracy * (1 + 1e-6),
        }

    @cached_property
    def decomposition(self) -> pd.DataFrame:
        real, frozen, swapped = (each.value for each in self.assessments)
        with_card = real if len(self.board) == 4 else None
        return table_of([decomposition(oop_equity(self.frozen), frozen, swapped, with_card)])

    @cached_property
    def hands(self) -> pd.DataFrame:
        return table_of(map(self._hands, range(2)))

    @cached_property
    def strategy(self) -> pd.DataFrame:
        card = None if self.card is None else CARD_NAMES[self.card]
        blocks = (
            {**rows, "card": card if street else None}
            for street, places in enumerate(self._shown)
            for rows in strategy_rows(self.game, self.frequencies, places, self._outcome)
        )
        return table_of(blocks)

    def ranges_after_actions(self) -> dict[tuple[str, str], Range]:
        """Return the range that takes each action in `strategy`, by player and line."""
        weights, found = reaches(self.game, self.frequencies, self._outcome), {}
        for street, place in (place for places in self._shown for place in places):
            nodes = self.game.tree.streets[street]
            node = nodes[place]
            for child in node.children if node.kind is Kind.DECISION else ():
                row = np.zeros(COMBOS)
                row[self.combos[node.player]] = weights[street, child][node.player]
                found[SEATS[node.player], str(nodes[child].line)] = Range(row.round(FILE_DIGITS))
        return found

    @property
    def _outcome(self) -> int:
        cards = [outcome.card for outcome in self.game.outcomes]
        return 0 if self.card is None else cards.index(self.card)

    @cached_property
    def _shown(self) -> list[list[tuple[int, int]]]:
        """The first street's nodes, and with a card the river's after the turn that is in focus."""
        streets = self.game.tree.streets[: 1 if self.card is None else 2]
        turn = self.focus.line.streets[0]
        return [
            [(s, p) for p, node in enumerate(nodes) if not s or node.line.streets[0] == turn]
            for s, nodes in enumerate(streets)
        ]

    def _hands(self, player: int) -> Columns:
        (real, frozen, _), game = self.assessments, self.frozen
        fits, shares = game.fits, game.outcomes[0].shares()
        fits, shares = (fits.T, 1 - shares.T) if player else (fits, shares)
        other = game.players[1 - player].weight
        met, ev = fits @ other, real.hand_ev[player]
        return {
            "player": SEATS[player],
            **hand_columns(self.combos[player]),
            **kinds(self.board).columns(self.combos[player]),
            "probability": game.players[player].weight * met / game.deals,
            "equity": np.clip((shares * fits) @ other / met, 0, 1),
            "ev": ev,
            "polarizability_ev": ev - frozen.hand_ev[player] if len(self.board) == 4 else np.nan,
        }


def split_ev(
    board: Board,
    ranges: tuple[Range, ...],
    weights: Floats,
    tree: Tree,
    accuracy: float,
    iterations: int,
) -> Decomposition:
    def solve(which: Game, name: str) -> tuple[Strategy, Assessment]:
        strategy, _ = solve_by_regret(which, accuracy, iterations, f"Solving the {name} game")
        return strategy, assess(which, strategy)

    game = real_game(board, weights, tree)
    strategy, real = solve(game, "real")
    frozen = frozen_game(game, board, weights) if len(board) == 4 else game
    still = solve(frozen, "frozen")[1] if len(board) == 4 else real
    found = (real, still, solve(frozen.swapped(), "swapped")[1])
    combos, root = dealt_combos(weights), tree.streets[0][0]
    return Decomposition(board, ranges, combos, game, frozen, strategy, found, accuracy, root)
