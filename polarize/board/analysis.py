"""Two or three ranges on one board, now and after each next card."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from polarize.betting.spot import Arrival, arrival_figures
from polarize.board.expected import Seating, expected_figures
from polarize.board.index import (
    WITH_A_THIRD,
    Profile,
    nut_share_by_card,
    profile_of,
    summary_figures,
)
from polarize.core.arrays import Floats, ratio
from polarize.core.board import Board
from polarize.core.cards import CARD_NAMES, COMBO_NAMES, STREETS, Cards, hand_columns
from polarize.core.result import NO_FOCUS, Columns, Focus, Result, table_of
from polarize.equity import plain
from polarize.equity.deal_checks import no_deal, unblocked_weights
from polarize.equity.methods import showdowns
from polarize.equity.showdowns import Showdowns
from polarize.files import cache
from polarize.ranges.range import Range, setting_of
from polarize.strength.kinds import kinds

ENGINES: dict[str, Callable[[Floats, Cards, Cards], Showdowns]] = {
    "fast": showdowns,
    "eval7": plain.showdowns,
}


@dataclass(frozen=True, repr=False, eq=False)
class BoardAnalysis(Result):
    """Some ranges' equities on one board, and how each polarizes on the next card."""

    board: Board
    dead: Cards
    ranges: tuple[Range, ...]
    bin_count: int
    engine: str
    showdowns: Showdowns
    profiles: tuple[Profile, ...]
    focus: Focus = NO_FOCUS
    arrival: Arrival | None = None
    seating: Seating | None = None

    table_names = (
        "hands",
        "categories",
        "traits",
        "streets",
        "runouts",
        "card_bins",
        "bins",
        "cards",
    )

    @property
    def players(self) -> tuple[str, ...]:
        return WITH_A_THIRD[: len(self.ranges)]

    @property
    def setting(self) -> str:
        return setting_of(self.players, self.ranges)

    def _summarize(self) -> Columns:
        return {
            "board": str(self.board),
            "street": self.board.street,
            "bins": self.bin_count,
            **summary_figures(self.profiles),
            **expected_figures(self.showdowns, len(self.board), self.seating),
            **arrival_figures(self.arrival),
        }

    @cached_property
    def hands(self) -> pd.DataFrame:
        return table_of(
            {
                "player": player,
                **hand_columns(combos),
                "weight": profile.weight[profile.live],
                "probability": profile.probability[profile.live],
                "equity": profile.equity[profile.live],
                "bin": profile.bin[profile.live],
                "volatility": profile.volatility[profile.live],
                **kinds(self.board).columns(combos),
            }
            for player, profile in self._players()
            for combos in [self.showdowns.combos[profile.live]]
        )

    @cached_property
    def categories(self) -> pd.DataFrame:
        return self._by_kind("category", "draw")

    @cached_property
    def traits(self) -> pd.DataFrame:
        """Apart from `categories`, since a hand may have several traits or none."""
        return self._by_kind("trait").drop(columns="kind")

    @cached_property
    def streets(self) -> pd.DataFrame:
        streets = {name: self._on_street(n) for name, n in STREETS.items() if n <= len(self.board)}
        return table_of(
            {
                "player": player,
                "street": street,
                "hand": COMBO_NAMES[found.combos[live]],
                "probability": found.probability(seat)[live],
                "equity": found.equity(seat)[live],
            }
            for seat, player in enumerate(self.players)
            for street, found in streets.items()
            for live in [np.flatnonzero(found.probability(seat))[::-1]]
        )

    @cached_property
    def runouts(self) -> pd.DataFrame:
        return table_of(map(self._runouts, range(len(self.ranges))))

    @cached_property
    def card_bins(self) -> pd.DataFrame:
        return table_of(
            {
                "player": player,
                "card": CARD_NAMES[cells[0]],
                "bin": cells[1],
                "probability": profile.cell_probability[cells],
                "mean": profile.cell_mean[cells],
                "sd": np.sqrt(profile.cell_variance[cells]),
                "polarizability": profile.cell_index[cells],
            }
            for player, profile in self._players()
            for cells in [np.nonzero(profile.cell_probability)]
        )

    @cached_property
    def bins(self) -> pd.DataFrame:
        return table_of(
            {"player": player, **_possible({"bin": np.arange(self.bin_count), **profile.by_bin()})}
            for player, profile in self._players()
        )

    @cached_property
    def cards(self) -> pd.DataFrame:
        return table_of(
            {"player": player, **_possible({"card": CARD_NAMES, **profile.by_card(), **nuts})}
            for seat, (player, profile) in enumerate(self._players())
            for nuts in [{"nut_share": np.resize(nut_share_by_card(self.showdowns, seat), 52)}]
        )

    @property
    def card_of_highest_index(self) -> int:
        """The next card that reshuffles the hero's range most. A river has none."""
        return int(np.nanargmax(self.profiles[0].by_card()["polarizability"]))

    def _players(self) -> Iterator[tuple[str, Profile]]:
        return zip(self.players, self.profiles, strict=True)

    def _by_kind(self, *wanted: str) -> pd.DataFrame:
        groups = [group for group in kinds(self.board).groups() if group[0] in wanted]
        sorts, names, members = (np.array(column) for column in zip(*groups, strict=True))
        members = members[:, self.showdowns.combos]

        def figures(profile: Profile) -> Columns:
            live, chance = members[:, profile.live], profile.probability[profile.live]
            return {
                "kind": sorts.astype(object),
                "name": names.astype(object),
                "combos": live @ profile.weight[profile.live],
                "probability": live @ chance,
                "equity": ratio(live @ (chance * profile.equity[profile.live]), live @ chance),
                "volatility": ratio(
                    live @ (chance * profile.volatility[profile.live]), live @ chance
                ),
            }

        return table_of(
            {"player": player, **_possible(figures(p))} for player, p in self._players()
        )

    def _on_street(self, length: int) -> Showdowns:
        if length == len(self.board):
            return self.showdowns
        weights = np.array([held.weights for held in self.ranges])
        if length == 0:
            return showdowns(weights, ()) if len(weights) == 2 else _before_the_flop(weights)
        return ENGINES[self.engine](weights, self.board[:length], self.dead)

    def _runouts(self, seat: int) -> Columns:
        found = self.showdowns
        met, won = found.met[:, :, seat].T, found.won[:, :, seat].T
        deals = found.weight[seat, :, None] * met * (len(self.board) < 5)
        hands, cards = (places[::-1] for places in np.nonzero(deals))
        return {
            "player": WITH_A_THIRD[seat],
            "hand": COMBO_NAMES[found.combos[hands]],
            "card": CARD_NAMES[cards],
            "probability": ratio(deals[hands, cards], deals.sum()),
            "equity": np.minimum(won[hands, cards] / met[hands, cards], 1),
        }


def _before_the_flop(weights: Floats) -> Showdowns:
    """Three ranges take seconds there, and are the same for every board, so the cache has them."""
    key, combos = cache.key_of("equity", "preflop", weights), np.flatnonzero(weights.any(axis=0))
    if (stored := cache.recall(key)) is None:
        found = showdowns(weights, ())
        cache.keep(key, stored := np.array([found.met, found.won]).tobytes())
    met, won = np.frombuffer(stored).reshape(2, 1, len(combos), len(weights))
    return Showdowns(combos, weights[:, combos], met, won, np.nan)


def _possible(columns: Columns) -> Columns:
    return {name: cells[columns["probability"] > 0] for name, cells in columns.items()}


def study(
    board: Board, dead: Cards, seats: Mapping[str, Range], bins: int, engine: str
) -> BoardAnalysis:
    found = ENGINES[engine](unblocked_weights(seats, board, dead), board, dead)
    if not found.possible:
        raise no_deal(seats, board, dead)
    profiles = tuple(profile_of(found, seat, bins) for seat in range(len(seats)))
    return BoardAnalysis(board, dead, tuple(seats.values()), bins, engine, found, profiles)
