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
from polarize.files import cache
from polarize.postflop.node_tables import NodeTables, rounded
from polarize.ranges.range import Range, setting_of
from polarize.solver.driver import Goal, Measure, Solve
from polarize.solver.game import Game
from polarize.solver.solved import SolvedNode, SolvedSpot
from polarize.spots.record import spot_key
from polarize.spots.solves import measures_bytes, read_measures, solved
from polarize.theory.ev_parts import decomposition


@dataclass(frozen=True, repr=False, eq=False)
class Decomposition(Result):
    """Two real ranges' EV in its four parts, and the solution that it comes from."""

    solved: SolvedSpot
    measures: tuple[Measure, Measure, Measure]  # of the real game, the frozen one, and that swapped
    focus: NodeTables  # what a report shows
    street: SolvedNode  # where the street of the focus starts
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
            "device": self.solved.device,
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
            (SEATS[here.node.player], str(after.node.line)): rounded(
                after.range_of(here.node.player)
            )
            for here in self._shown()
            for after in here.options
        }

    @cached_property
    def _start(self) -> NodeTables:
        return NodeTables(self.solved.start)

    def _shown(self) -> Iterator[SolvedNode]:
        """The decisions of the first street, and of the one that is in focus."""
        for start in dict.fromkeys([self.solved.start, self.street]):
            visited = [start]
            for here in visited:  # which grows as it goes
                visited += here.options
            yield from (here for here in visited if here.options)

    def _rows(self, here: SolvedNode) -> Columns:
        player, nodes = here.node.player, [after.node for after in here.options]
        hands = np.flatnonzero(here.arrived[player] * (self.solved.start.probability[player] > 0))[
            ::-1
        ]
        return {
            "player": SEATS[player],
            "node": str(here.node.line),
            "hand": COMBO_NAMES[hands].repeat(len(nodes)),
            "action": np.tile(np.array([n.line[-1].move.value for n in nodes], object), len(hands)),
            "line": np.tile(np.array([str(node.line) for node in nodes], object), len(hands)),
            "size": np.tile([node.share for node in nodes], len(hands)),
            "frequency": here.frequencies[:, hands].T.ravel(),
            "reach": here.range_of(player).weights[hands].repeat(len(nodes)),
            "card": cards_text(here.board[len(self.spot.board) :]) or None,
            "ev": here.action_evs[:, hands].T.ravel() / self.solved.start.pot,
        }


def frozen_measures(spot: Spot, goal: Goal, real: Measure) -> tuple[Measure, Measure]:
    """Solve the frozen game, and that with the ranges swapped. A river is frozen already."""

    def measure(played: Spot, name: str) -> Measure:
        game = Game(played, frozen=len(played.board) < 5)
        return Solve(game, goal).run(f"Solving the {name} game")

    frozen = measure(spot, "frozen") if len(spot.board) < 5 else real
    return frozen, measure(replace(spot, ranges=spot.ranges[::-1]), "swapped")


def split_ev(spot: Spot, goal: Goal) -> Decomposition:
    solution, real = solved(spot, goal)
    if len(spot.board) > 3:
        frozen, swapped = frozen_measures(spot, goal, real)
    elif stored := cache.recall(key := spot_key("frozen", spot, goal)):
        frozen, swapped = read_measures(stored)
    else:
        frozen, swapped = frozen_measures(spot, goal, real)
        cache.keep(key, measures_bytes(frozen, swapped))
    start = solution.start
    return Decomposition(solution, (real, frozen, swapped), NodeTables(start), start)
