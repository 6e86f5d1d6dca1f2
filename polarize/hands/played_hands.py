"""The hands of a store as a result: what the player won, how they play, and how the pool does."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from polarize.core import checks
from polarize.core.arrays import Floats
from polarize.core.cards import CLASS_NAMES, CLASS_OF
from polarize.core.result import Columns, Result
from polarize.hands.hand import Skipped
from polarize.hands.statistics.counting import STATS
from polarize.hands.statistics.habits import Habit, habits_of
from polarize.hands.statistics.rates import CURVES, curves_of, rate_interval, share_interval
from polarize.hands.store.adding import Added
from polarize.hands.store.selection import Selection
from polarize.ranges.presets import ACTIONS, Situation
from polarize.ranges.range import Range


@dataclass(frozen=True, repr=False, eq=False)
class PlayedHands(Result):
    """Played hands, with the player's results, statistics and preflop choices."""

    selection: Selection
    left_out: list[Skipped]
    added: Added
    note: str = ""  # what else was done: a profile written, or an import undone

    table_names = (
        "hands",
        "choices",
        "classes",
        "skipped",
        "results",
        "stats",
        "winnings",
        "imports",
    )

    @property
    def setting(self) -> str:
        return ", ".join(dict.fromkeys(self.selection.games.site))

    def _summarize(self) -> Columns:
        return {
            "hands": self.selection.games.hands.sum().astype(int),
            "skipped": len(self.left_out),
            "repeats": self.added.repeats,
            "added": self.added.hands,
            "unit": "bb",
        }

    @cached_property
    def heroes(self) -> Counter[str]:
        """Each player whose choices count, with their hands."""
        return Counter({name: hands for name, hands, _ in self._heroes})

    @cached_property
    def pools_opponents(self) -> bool:
        """Whether those players sit in the same hands, so that their winnings cancel out."""
        query = "SELECT count(*) > count(DISTINCT hand) FROM seated WHERE mine"
        return len(self._heroes) > 1 and self.selection.rows(query)[0][0]

    @property
    def unlike_the_presets(self) -> int:
        """How many of those hands were heads-up or short."""
        return sum(unlike for _, _, unlike in self._heroes)

    @cached_property
    def _heroes(self) -> list[tuple[str, int, int]]:
        return self.selection.heroes()

    @cached_property
    def habits(self) -> dict[Situation, Habit]:
        return habits_of(self.selection.choices())

    @cached_property
    def hands(self) -> pd.DataFrame:
        return self.selection.hands()

    @cached_property
    def imports(self) -> pd.DataFrame:
        store = self.selection.store
        return store.imports() if store.file else store.imports()[:0]

    @cached_property
    def results(self) -> pd.DataFrame:
        return self.selection.results()

    @cached_property
    def stats(self) -> pd.DataFrame:
        rows = [
            (
                "player" if mine else "pool",
                stat,
                count,
                chances,
                *share_interval(count, chances),
                game,
            )
            for game, mine, *counts in self.selection.stats()
            for stat, count, chances in zip(STATS, counts[::2], counts[1::2], strict=True)
        ]
        columns = ["who", "stat", "count", "chances", "share", "low", "high", "game"]
        return pd.DataFrame(rows, columns=columns)

    @cached_property
    def winnings(self) -> pd.DataFrame:
        rows = [
            (game, len(own), *self.curves[game][:, -1], *rates[0], *rates[1])
            for game, own in self._own_results.items()
            for rates in [[rate_interval(own[key].to_numpy()) for key in CURVES[:2]]]
        ]
        rates = [f"{start}{end}" for start in ("", "allin_") for end in ("rate", "low", "high")]
        return pd.DataFrame(rows, columns=["game", "hands", *CURVES, *rates])

    @cached_property
    def curves(self) -> dict[str, Floats]:
        """By kind of game, since those of two kinds are never added together."""
        return {game: curves_of(own) for game, own in self._own_results.items()}

    @cached_property
    def _own_results(self) -> dict[str, pd.DataFrame]:
        own = self.selection.winnings()
        return {str(game): results for game, results in own.groupby("game")}

    def habits_named(self, names: Iterable[str]) -> list[Habit]:
        known = {where.name: habit for where, habit in self.habits.items()}
        return [known[checks.choice("a spot in these hands", name, [*known])] for name in names]

    @cached_property
    def skipped(self) -> pd.DataFrame:
        return pd.DataFrame(self.left_out, columns=Skipped._fields)

    @cached_property
    def choices(self) -> pd.DataFrame:
        rows = [
            (
                where.name,
                action,
                count,
                habit.share(action),
                habit.preset_share(action),
                habit.seldom,
            )
            for where, habit in self.habits.items()
            for action, count in zip(ACTIONS, habit.counts.sum(axis=1).tolist(), strict=True)
        ]
        columns = ["spot", "action", "count", "share", "preset_share", "seldom_classes"]
        return pd.DataFrame(rows, columns=columns)

    @cached_property
    def classes(self) -> pd.DataFrame:
        rows = [
            (where.name, CLASS_NAMES[cell], action, count)
            for where, habit in self.habits.items()
            for cell in np.flatnonzero(habit.deals)
            for action, count in zip(ACTIONS, habit.counts[:, cell].tolist(), strict=True)
        ]
        return pd.DataFrame(rows, columns=["spot", "hand_class", "action", "count"])

    @cached_property
    def ranges(self) -> dict[str, Range]:
        """By `spot/action`. After a raise of the player's own, `-of-all` weighs that in too."""
        found = {}
        for where, habit in self.habits.items():
            for action in ACTIONS if habit.deals.any() else ():
                shares = {f"{where.name}/{action}": habit.shares(action)}
                if where.earlier:
                    came = self.habits[where.earlier].shares("raise")
                    shares[f"{where.name}/{action}-of-all"] = habit.shares(action) * came
                for name, weights in shares.items():
                    found[name] = Range(np.nan_to_num(weights).round(6)[CLASS_OF], name)
        return found
