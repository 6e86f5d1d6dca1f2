"""One board of a solved atlas. It gives plain rows, so that any machine can do it."""

from typing import Any, NamedTuple

import numpy as np

from polarize.atlas.survey import board_figures
from polarize.betting.line import Line
from polarize.betting.spot import RARE, Spot, method
from polarize.betting.tree import Tree
from polarize.board.expected import Seating
from polarize.core.board import Board
from polarize.core.cards import RENAMED_CARD, cards_text, deck_without
from polarize.equity import heads_up
from polarize.files.cache import Key
from polarize.lessons.pricing import Pricing
from polarize.lessons.simplifying import first_choice
from polarize.postflop.node_tables import bet_frequency
from polarize.solver.driver import Goal, Solve
from polarize.solver.game import Game
from polarize.solver.restart import spot_from
from polarize.solver.solved import SolvedNode, SolvedSpot
from polarize.spots import solves
from polarize.spots.arguments import Setup
from polarize.spots.record import betting_record, spot_key
from polarize.theory.ev_parts import PARTS
from polarize.theory.ev_split import Decomposition, split_ev

Rows = list[tuple[list[int], dict[str, Any]]]  # the cards that follow the board, and the figures
COLUMNS = 3  # raised when rows gain a column, so that cached ones are made again


class Sequel(NamedTuple):
    """A line to the start of a later street, and the game that is split from there."""

    line: Line
    tree: Tree
    goal: Goal


class BoardTask(NamedTuple):
    """One board of a solved atlas, with all that a worker needs to solve it."""

    board: Board
    setup: Setup
    goal: Goal
    hero: int  # seat
    bins: int
    sequel: Sequel | None
    simplify: bool = False

    @property
    def spot(self) -> Spot:
        return self.setup.on(Board(self.board[:3]) if self.sequel else self.board)

    @property
    def key(self) -> Key:
        asked = {"cards": cards_text(self.board[3:]), "hero": self.hero, "bins": self.bins}
        asked |= {"columns": COLUMNS, "simplify": self.simplify}
        if self.sequel:
            line, tree, goal = self.sequel
            asked["after"] = [
                str(line),
                betting_record(tree.betting),
                goal.accuracy,
                goal.iterations,
            ]
        return spot_key("rows", self.spot, self.goal, asked)

    def rows(self) -> Rows:
        if not (spot := self.spot).can_be_dealt:
            return [([], {})]
        if not self.sequel and self.goal.is_fast_on(spot.board):
            return [([], self._fast_figures(spot))]
        if not self.sequel:
            parts = split_ev(spot, self.goal)
            return [([], self._split_figures(parts, parts.solved.start))]
        solved, _ = solves.solved(spot, self.goal)
        if len(self.board) > 3:
            return [([], self._later(solved.at(self.sequel.line, self.board[3:]), self.sequel))]
        end, turns = solved.at(self.sequel.line, ()), deck_without(self.board).tolist()
        alike = RENAMED_CARD[solved.renamings].min(axis=0).tolist()
        found = {c: self._later(end.dealt(c), self.sequel) for c in turns if alike[c] == c}
        return [([card], found[alike[card]]) for card in reversed(turns)]

    def _later(self, start: SolvedNode, sequel: Sequel) -> dict[str, Any]:
        if not start.probability.any():
            return {}
        parts = split_ev(Spot(start.board, start.ranges, sequel.tree), sequel.goal)
        return self._split_figures(parts, start) | {"reach": start.reach}

    def _fast_figures(self, spot: Spot) -> dict[str, Any]:
        """The other parts of EV are too small for a fast solve. Its rows are all that is kept."""
        solve = Solve(Game(spot), self.goal)
        solved = SolvedSpot.of(solve, solve.run())
        start, shares = solved.start, dict.fromkeys(("total_ev", *PARTS), np.nan)
        shares["total_ev"] = start.range_ev(self.hero) / start.pot
        figures = self._figures(solved, start, shares, solved.roughness)
        return figures | {"equity_ev": figures["hero_equity"]}

    def _split_figures(self, parts: Decomposition, start: SolvedNode) -> dict[str, Any]:
        own = parts.decomposition.iloc[self.hero].drop("player").to_dict()
        return self._figures(parts.solved, start, own, parts.summary["error"])

    def _figures(
        self, solved: SolvedSpot, start: SolvedNode, shares: dict[str, float], error: float
    ) -> dict[str, Any]:
        """`shares` are the hero's EV and its parts, in the game `solved`."""
        spot = solved.spot
        weights = np.array(spot.weights[[self.hero, 1 - self.hero]])
        betting, first = spot.tree.betting, spot.tree.streets[0][0]
        seating = Seating(self.hero, betting.stack / betting.pot, first.has_choice)
        goal = self.sequel.goal if self.sequel else self.goal
        return {
            **board_figures(
                heads_up.showdowns(weights, spot.board), spot.board, self.bins, seating
            ),
            "oop_bet": bet_frequency(start, 0),
            "ip_bet": bet_frequency(start, 1),
            **shares,
            "exploitability": start.whole.exploitability,
            "error": error,
            "method": method(start.whole.is_fast),
            **(always_figures(solved, self.hero, goal) if self.simplify else {}),
        }


def always_figures(solved: SolvedSpot, player: int, goal: Goal) -> dict[str, object]:
    """Return an atlas's columns: the cheapest `always` at a player's first choice, and its cost."""
    first = solved.at(first_choice(solved.spot, player).line, ())
    found: dict[str, object] = {"always": None}
    found |= dict.fromkeys(("always_cost", "range_bet_cost", "always_error"), np.nan)
    if first.node.passive_actions == 2 or first.reach < RARE:
        return found
    pricing = Pricing(spot_from(first), goal)
    best, bet = (max(some, key=lambda one: one.ev) for some in (pricing.always, pricing.always[1:]))
    roughest = max(option.exploitability for option in pricing.always)
    costs = ((pricing.solution.ev - option.ev) / first.pot for option in (best, bet))
    return dict(
        zip(found, (best.name, *costs, pricing.solution.exploitability + roughest), strict=True)
    )
