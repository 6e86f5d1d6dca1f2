"""A player's leaks, as a result."""

from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from polarize.betting.spot import method
from polarize.core.result import Columns, Result
from polarize.hands.hand import Skipped
from polarize.hands.leaks.flop_sample import Sample
from polarize.hands.leaks.grouping import PlayerLeak, cost_interval, leaks_among
from polarize.hands.leaks.search import LeakSearch
from polarize.hands.marks.mark import Counted

HANDS_NAMED = 3
_LEAK_COLUMNS = (
    *("rank", "spot", "street", "kind", "did", "best", "count", "frequency", "solution_frequency"),
    *("cost", "low", "high", "hand_ids", "chances", "table"),
)


@dataclass(frozen=True, repr=False, eq=False)
class Leaks(Result):
    """Where a player loses most. The tables are `leaks`, `mistakes` and `skipped`."""

    search: LeakSearch
    preflop: list[Counted]
    sample: Sample
    other_hands: int  # of the other kind of game, which are never added to these
    left_out: list[Skipped]

    table_names = ("leaks", "mistakes", "skipped")

    def _summarize(self) -> Columns:
        hands = self.search.hands
        lost, low, high = cost_interval(self._mistakes, hands)
        before, after = (
            cost_interval(some, hands)[0] for some in (self.preflop, self.sample.marks)
        )
        rake, _ = self.search.rakes.most_common(1)[0]
        return {
            "hands": hands,
            "reviewed": self.sample.reviewed,
            "unit": "bb",
            "lost": lost,
            "low": low,
            "high": high,
            "lost_preflop": before,
            "lost_postflop": after if self.sample.reviewed else None,
            "game": self.search.selection.filters.game,
            "rake": rake.share,
            "rake_cap": rake.cap,
            "payoff": "prizes" if self.search.payoffs.given.payouts else "chips",
            "marked": len(self.preflop),
            "unmarked": self.search.preflop.unmarked.total(),
            "pots": self.sample.pots,
            "method": method(self.search.marker.goal.fast),
            "skipped": len(self.left_out),
        }

    @cached_property
    def ranked(self) -> list[PlayerLeak]:
        return leaks_among([*self.preflop, *self.sample.marks], self.search.hands)

    @cached_property
    def leaks(self) -> pd.DataFrame:
        rows = []
        for rank, leak in enumerate(self.ranked, start=1):
            (spot, _, street, kind, table), costliest = leak.setting, leak.mistakes[:HANDS_NAMED]
            ids = " ".join(self._seats[one.hand, one.place][0] for one in costliest)
            figures = leak.frequency, leak.solution_frequency, leak.cost, leak.low, leak.high
            group = spot, street, kind, leak.did, leak.best, len(leak.mistakes)
            rows.append((rank, *group, *figures, ids, leak.chances, table or None))
        return pd.DataFrame(rows, columns=_LEAK_COLUMNS)

    @cached_property
    def mistakes(self) -> pd.DataFrame:
        ranks = {(one.setting, one.did, one.best): k for k, one in enumerate(self.ranked, start=1)}
        rows = [
            (
                *self._seats[hand, place],
                *(mark.setting.spot, mark.setting.street, mark.setting.kind, mark.did, mark.best),
                *(mark.loss, weight, ranks.get((mark.setting, mark.did, mark.best))),
            )
            for mark, hand, place, weight in self._mistakes
        ]
        columns = ["hand_id", "player", "cards", "hand_class", "board", "spot", "street", "kind"]
        table = pd.DataFrame(rows, columns=[*columns, "did", "best", "ev_lost", "weight", "leak"])
        return table.astype({"leak": "Int64"})

    @cached_property
    def skipped(self) -> pd.DataFrame:
        return pd.DataFrame(self.left_out, columns=Skipped._fields)

    @cached_property
    def _mistakes(self) -> list[Counted]:
        found = (one for one in (*self.preflop, *self.sample.marks) if one.mark.loss)
        return sorted(found, key=lambda one: -one.mark.loss)

    @cached_property
    def _seats(self) -> dict[tuple[int, int], tuple[str, ...]]:
        return self.search.selection.seats_in({one.hand for one in self._mistakes})
