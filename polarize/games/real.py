"""Where two real ranges' EV comes from."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from polarize.betting.rules import SEATS
from polarize.betting.spot import Arrival, Spot, arrival_figures
from polarize.core.cards import COMBO_NAMES, cards_text
from polarize.core.result import Columns, Result, table_of
from polarize.games.parts import decomposition
from polarize.ranges.range import Range, setting_of
from polarize.solver.cfr import Measure, Solver
from polarize.solver.converging import Goal, blueprint_for, converge
from polarize.solver.position import Position, rounded
from polarize.solver.solved import Point, Solved


@dataclass(frozen=True, repr=False, eq=False)
class Decomposition(Result):
    solved: Solved
    measures: tuple[Measure, Measure, Measure]  # of the real game, the frozen one, and that swapped
    focus: Position  # what a report shows
    street: Point  # where the street of the focus starts
    arrival: Arrival | None = None

    table_names = ("decomposition", "hands", "strategy")

    @property
    def spot(self) -> Spot:
        return self.solved.spot

    @property
    def setting(self) -> str:
        return setting_of(SEATS, self.spot.ranges, self.spot.board)

    def _summarize(self) -> Columns:
        exploitability = max(each.exploitability for each in self.measures)
        return {
            "board": str(self.spot.board),
            "unit": "pot",
            "pot": self.solved.start.pot,
            "exploitability": exploitability,
            "error": 2 * exploitability,
            "converged": exploitability <= self.solved.accuracy,
            **arrival_figures(self.arrival),
        }

    @cached_property
    def decomposition(self) -> pd.DataFrame:
        pot = self.solved.start.pot
        # OOP's value is taken midway between what the two best responses allow.
        real, frozen, swapped = (
            (each.best[0] + pot - each.best[1]) / 2 / pot for each in self.measures
        )
        with_card = real if len(self.spot.board) < 5 else None
        return table_of(
            [decomposition(self._start.summary["oop_equity"], frozen, swapped, with_card)]
        )

    @cached_property
    def hands(self) -> pd.DataFrame:
        table, pot = self._start.hands, self.solved.start.pot
        real, frozen = (
            np.concatenate(
                [
                    ev[self.solved.start.probability[player, self.spot.combos[player]] > 0] / pot
                    for player, ev in enumerate(each.hand_best)
                ]
            )
            for each in self.measures[:2]
        )
        gain = real - frozen if len(self.spot.board) < 5 else np.nan
        return table.drop(columns=["weight", "realization"]).assign(ev=real, polarizability_ev=gain)

    @cached_property
    def strategy(self) -> pd.DataFrame:
        return table_of(map(self._rows, self._shown()))

    def ranges_after_actions(self) -> dict[tuple[str, str], Range]:
        """Return the range that takes each action in `strategy`, by player and line."""
        return {
            (SEATS[point.node.player], str(after.node.line)): rounded(
                after.range_of(point.node.player)
            )
            for point in self._shown()
            for after in point.options
        }

    @cached_property
    def _start(self) -> Position:
        return Position(self.solved.start)

    def _shown(self) -> Iterator[Point]:
        """The decisions of the first street, and of the one that is in focus."""
        for start in dict.fromkeys([self.solved.start, self.street]):
            points = [start]
            for point in points:  # which grows as it goes
                points += point.options
            yield from (point for point in points if point.options)

    def _rows(self, point: Point) -> Columns:
        player, nodes = point.node.player, [after.node for after in point.options]
        hands = np.flatnonzero(point.arrived[player] * (self.solved.start.probability[player] > 0))[
            ::-1
        ]
        return {
            "player": SEATS[player],
            "node": str(point.node.line),
            "hand": COMBO_NAMES[hands].repeat(len(nodes)),
            "action": np.tile(np.array([n.line[-1].move.value for n in nodes], object), len(hands)),
            "line": np.tile(np.array([str(node.line) for node in nodes], object), len(hands)),
            "size": np.tile([node.share for node in nodes], len(hands)),
            "frequency": point.frequencies[:, hands].T.ravel(),
            "reach": point.range_of(player).weights[hands].repeat(len(nodes)),
            "card": cards_text(point.board[len(self.spot.board) :]) or None,
            "ev": point.action_evs[:, hands].T.ravel() / self.solved.start.pot,
        }


def frozen_measures(spot: Spot, goal: Goal, real: Measure) -> tuple[Measure, Measure]:
    """Solve the frozen game, and that with the ranges swapped. A river is frozen already."""

    def measure(game: Spot, name: str) -> Measure:
        solver = Solver(blueprint_for(game, goal, frozen=len(game.board) < 5))
        return converge(solver, goal, f"Solving the {name} game")

    frozen = measure(spot, "frozen") if len(spot.board) < 5 else real
    return frozen, measure(replace(spot, ranges=spot.ranges[::-1]), "swapped")
