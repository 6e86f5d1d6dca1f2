"""A player's leaks, as a result."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import pandas as pd

from polarize.betting.spot import method
from polarize.core.result import Columns, Result
from polarize.hands.hand import Skipped
from polarize.hands.leaks.flop_sample import Sample
from polarize.hands.leaks.grouping import PlayerLeak, cost_interval, leaks_among
from polarize.hands.leaks.habits import habits_of
from polarize.hands.leaks.search import LeakSearch
from polarize.hands.leaks.words import habit_in_words, is_preflop, range_text
from polarize.hands.marks.mark import Counted, marked_share, unmarked_table

HANDS_NAMED, MOST_HANDS = 3, 200  # of a leak: in its row, and in a list
_LEAK_COLUMNS = (
    *("rank", "spot", "street", "kind", "did", "best", "count", "frequency", "solution_frequency"),
    *("cost", "low", "high", "hand_ids", "chances", "table", "range", "habit"),
)


@dataclass(frozen=True, repr=False, eq=False)
class Leaks(Result):
    """Where a player loses most. The main tables are `leaks`, `habits` and `mistakes`."""

    search: LeakSearch
    preflop: list[Counted]
    sample: Sample
    other_hands: int  # of the other kind of game, which are never added to these
    left_out: list[Skipped]

    table_names = ("leaks", "mistakes", "skipped", "habits", "unmarked")

    def _summarize(self) -> Columns:
        hands = self.search.hands
        lost, low, high = cost_interval([*self.preflop, *self.sample.marks], hands)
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
            "unmarked": self.search.unmarked.total(),
            "pots": self.sample.pots,
            "method": method(self.search.marker.goal.fast),
            "skipped": len(self.left_out),
            "marked_preflop": marked_share(len(self.preflop), self.search.unmarked),
            "marked_postflop": marked_share(len(self.sample.marks), self.sample.unmarked),
            "against": self.search.marker.against,
        }

    @cached_property
    def ranked(self) -> list[PlayerLeak]:
        return leaks_among([*self.preflop, *self.sample.marks], self.search.hands)

    @cached_property
    def leaks(self) -> pd.DataFrame:
        rows = []
        for rank, leak in enumerate(self.ranked, start=1):
            where = {} if leak.is_the_rest else leak.where
            ids = " ".join(
                self.seats[one.hand, one.place][0] for one in leak.decisions[:HANDS_NAMED]
            )
            parts = (where.get(facet) for facet in ("seat", "role", "players", "suits", "pairing"))
            spot = "-".join(map(str, filter(None, [*parts, leak.facing])))
            street = "preflop" if is_preflop(leak) else where.get("street", "postflop")
            group = spot, street, where.get("kind"), leak.did, leak.best, len(leak.decisions)
            figures = leak.frequency, leak.solution_frequency, leak.cost, leak.low, leak.high
            tables = Counter(one.mark.setting.table for one in leak.decisions)
            more = tables.most_common(1)[0][0] or None, range_text(leak), habit_in_words(leak)
            rows.append((rank, *group, *figures, ids, len(leak.spots), *more))
        return pd.DataFrame(rows, columns=_LEAK_COLUMNS)

    @cached_property
    def outside_the_leaks(self) -> list[Counted]:
        """The other mistakes, the costliest first."""
        inside = {id(one) for leak in self.ranked for one in leak.decisions}
        return [one for one in self._mistakes if id(one) not in inside]

    @cached_property
    def mistakes(self) -> pd.DataFrame:
        ranks = {id(one): k for k, leak in enumerate(self.ranked, 1) for one in leak.decisions}
        rows = [
            (
                *self.seats[one.hand, one.place],
                *(mark.setting.spot, mark.setting.street, mark.setting.kind, mark.did.action),
                *(mark.advice(mark.did), mark.ev_lost, one.weight, ranks.get(id(one))),
            )
            for one in self._mistakes
            for mark in [one.mark]
        ]
        columns = ["hand_id", "player", "cards", "hand_class", "board", "spot", "street", "kind"]
        table = pd.DataFrame(rows, columns=[*columns, "did", "best", "ev_lost", "weight", "leak"])
        return table.astype({"leak": "Int64"})

    @cached_property
    def habits(self) -> pd.DataFrame:
        return habits_of([*self.preflop, *self.sample.marks])

    @cached_property
    def unmarked(self) -> pd.DataFrame:
        return unmarked_table(self.search.unmarked + self.sample.unmarked)

    @cached_property
    def skipped(self) -> pd.DataFrame:
        return pd.DataFrame(self.left_out, columns=Skipped._fields)

    @cached_property
    def _mistakes(self) -> list[Counted]:
        found = (one for one in (*self.preflop, *self.sample.marks) if one.mark.is_a_mistake)
        return sorted(found, key=lambda one: -one.mark.ev_lost)

    @cached_property
    def seats(self) -> dict[tuple[int, int], tuple[str, ...]]:
        """Those of each mistake, and of each leak's costliest hands, as `seats_in` gives them."""
        named = chain(self._mistakes, *(leak.decisions[:MOST_HANDS] for leak in self.ranked))
        return self.search.selection.seats_in({one.hand for one in named})
