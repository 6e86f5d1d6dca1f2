"""A counter to a real opponent, as a result."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from polarize.betting.rules import SEATS
from polarize.betting.tree import Node
from polarize.core.result import Columns
from polarize.lessons.countering import Response
from polarize.lessons.villain import Opponent
from polarize.postflop.explained import ExplainedNode
from polarize.solver.restart import start_of
from polarize.strength.kinds import PLAIN_KINDS

LEAST_LISTED = 1e-5  # of the pot, for a change's gain
LEAST_MOVED = 0.001  # of a range


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class Countered(ExplainedNode):
    """The hero's best response to a frozen villain, seen from one node.

    The tables are `changes`, `leans` and `moves`, and then those of a solution.
    """

    villain: Opponent
    response: Response

    table_names = ("changes", "leans", "moves", *ExplainedNode.table_names)

    @property
    def start(self) -> Node:
        return start_of(self.here.whole.spot.tree)

    def _summarize(self) -> Columns:
        response, hero = self.response, 1 - self.villain.seat
        put_in, played = self.start.put_in[hero], response.played
        return {
            "hero_seat": SEATS[hero],
            "ev": response.ev + put_in,
            "solution_ev": response.solution_ev + put_in,
            "value": response.value + put_in,
            "gain": response.ev - response.solution_ev,
            "risk": response.value - response.punished,
            "error": 2 * played.exploitability * played.spot.tree.betting.pot,
            **super()._summarize(),
        }

    @cached_property
    def changes(self) -> pd.DataFrame:
        tree = self.here.whole.spot.tree
        rows = [
            (str(node.line), PLAIN_KINDS[kind], names[was], names[now], gains[kind, was, now])
            for node, gains in self.response.gains.items()
            for names in [[*map(tree.action_name, tree.children(node))]]
            for kind, was, now in np.argwhere(gains > LEAST_LISTED * tree.betting.pot)
        ]
        table = pd.DataFrame(rows, columns=["line", "kind", "was", "now", "gain"])
        return table.sort_values("gain", ascending=False, ignore_index=True)

    @cached_property
    def leans(self) -> pd.DataFrame:
        rows = [
            (str(lean), tally.deals, tally.was / tally.deals, tally.now / tally.deals)
            for lean in self.villain.leans
            if (tally := self.response.tallies[lean]).deals
        ]
        return pd.DataFrame(rows, columns=["lean", "reach", "was", "now"])

    @cached_property
    def moves(self) -> pd.DataFrame:
        rows = [
            (str(lean), PLAIN_KINDS[kind], tally.moved[kind] / tally.deals)
            for lean in self.villain.leans
            for tally in [self.response.tallies[lean]]
            for kind in np.argsort(-np.abs(tally.moved), kind="stable")
            if abs(tally.moved[kind]) > LEAST_MOVED * tally.deals
        ]
        return pd.DataFrame(rows, columns=["lean", "kind", "share"])
