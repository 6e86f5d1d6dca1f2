"""A node's tables, with the reasons for one hand's actions."""

from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from polarize.betting.spot import Arrival, method
from polarize.core.result import Columns
from polarize.postflop.coaching import in_words
from polarize.postflop.node_tables import NodeTables
from polarize.postflop.reasons import HandReasons, reasons_of

_FIGURES = ("ev", "folds", "equity_on", "denied", "blockers")


@dataclass(frozen=True, repr=False, eq=False)
class ExplainedNode(NodeTables):
    """A solution's figures at one node, and why the hand in focus plays as it does."""

    arrival: Arrival | None = None  # if the game starts at a node of another

    table_names = (*NodeTables.table_names, "reasons")

    def _summarize(self) -> Columns:
        found, summary = self._reasons, dict(super()._summarize())
        summary["why"] = in_words(found, self.here.solved.roughness) if found else None
        if self.arrival:
            reach = summary["reach"] * self.arrival.reach
            is_fast = self.arrival.is_fast or self.here.whole.is_fast
            summary |= {"after": str(self.arrival.line), "reach": reach, "method": method(is_fast)}
        return summary

    @cached_property
    def reasons(self) -> pd.DataFrame:
        actions = self._reasons.actions if self._reasons else ()
        rows = [
            (action.move.value, str(after.node.line), *(getattr(action, key) for key in _FIGURES))
            for action, after in zip(actions, self.here.options, strict=False)
        ]
        return pd.DataFrame(rows, columns=["action", "line", *_FIGURES])

    @cached_property
    def _reasons(self) -> HandReasons | None:
        here = self.here
        if self.hand is None or not here.whole.spot.weights[here.node.player, self.hand]:
            return None
        return reasons_of(here, self.hand)
