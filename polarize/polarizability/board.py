"""`analyze_board`: two ranges on one board, now and after each next card."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from polarize import checks
from polarize.arrays import Floats, Ints, group_means, ratio
from polarize.cards import (
    CARD_NAMES,
    COMBO_NAMES,
    STREETS,
    Cards,
    cards_text,
    hand_columns,
    parse_board,
    parse_dead,
    parse_hand,
    parse_next_card,
    street_of,
)
from polarize.equity import heads_up, plain
from polarize.equity.seating import cannot_come, no_deal, unblocked_weights
from polarize.equity.showdowns import Showdowns
from polarize.errors import InputError, quote
from polarize.polarizability.index import MOST_BINS, PLAYERS, Profile, profile_of, summary_figures
from polarize.ranges.argument import RangeLike, as_range
from polarize.ranges.range import Range
from polarize.result import Columns, Result, stack
from polarize.strength.kinds import CATEGORIES, DRAWS, kinds

ENGINES: dict[str, Callable[[Floats, Cards, Cards], Showdowns]] = {
    "fast": heads_up.showdowns,
    "eval7": plain.showdowns,
}


@dataclass(frozen=True, repr=False, eq=False)
class BoardAnalysis(Result):
    board: Cards
    dead: Cards
    ranges: tuple[Range, ...]
    bin_count: int
    engine: str
    showdowns: Showdowns
    profiles: tuple[Profile, ...]
    card: int | None  # the next card and the hand that a report looks at closely
    hand: int | None

    table_names = ("hands", "categories", "streets", "runouts", "card_bins", "bins", "cards")

    def _summarize(self) -> Columns:
        return {
            "board": cards_text(self.board),
            "street": street_of(self.board),
            "bins": self.bin_count,
            **summary_figures(self.profiles),
        }

    @cached_property
    def hands(self) -> pd.DataFrame:
        return stack(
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
        category, draw, _ = kinds(self.board)
        return stack(
            {"player": player, "kind": kind, **_by_kind(profile, of[self.showdowns.combos], names)}
            for player, profile in self._players()
            for kind, of, names in (("category", category, CATEGORIES), ("draw", draw, DRAWS))
        )

    @cached_property
    def streets(self) -> pd.DataFrame:
        streets = {name: self._on_street(n) for name, n in STREETS.items() if n <= len(self.board)}
        return stack(
            {
                "player": player,
                "street": street,
                "hand": COMBO_NAMES[found.combos[live]],
                "probability": found.probability(seat)[live],
                "equity": found.equity(seat)[live],
            }
            for seat, player in enumerate(PLAYERS)
            for street, found in streets.items()
            for live in [np.flatnonzero(found.probability(seat))[::-1]]
        )

    @cached_property
    def runouts(self) -> pd.DataFrame:
        return stack(self._runouts(seat) for seat in range(2))

    @cached_property
    def card_bins(self) -> pd.DataFrame:
        return stack(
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
        return stack(
            {"player": player, **_possible({"bin": np.arange(self.bin_count), **profile.by_bin()})}
            for player, profile in self._players()
        )

    @cached_property
    def cards(self) -> pd.DataFrame:
        return stack(
            {"player": player, **_possible({"card": CARD_NAMES, **profile.by_card()})}
            for player, profile in self._players()
        )

    @property
    def card_of_highest_index(self) -> int:
        """The next card that reshuffles the hero's range most. A river has none."""
        return int(np.nanargmax(self.profiles[0].by_card()["polarizability"]))

    def _players(self) -> Iterator[tuple[str, Profile]]:
        return zip(PLAYERS, self.profiles, strict=True)

    def _on_street(self, length: int) -> Showdowns:
        if length == len(self.board):
            return self.showdowns
        weights = np.array([held.weights for held in self.ranges])
        if length == 0:
            return heads_up.showdowns(weights, ())
        return ENGINES[self.engine](weights, self.board[:length], self.dead)

    def _runouts(self, seat: int) -> Columns:
        found = self.showdowns
        met, won = found.met[:, :, seat].T, found.won[:, :, seat].T
        deals = found.weight[seat, :, None] * met * (len(self.board) < 5)
        hands, cards = (places[::-1] for places in np.nonzero(deals))
        return {
            "player": PLAYERS[seat],
            "hand": COMBO_NAMES[found.combos[hands]],
            "card": CARD_NAMES[cards],
            "probability": ratio(deals[hands, cards], deals.sum()),
            "equity": np.minimum(won[hands, cards] / met[hands, cards], 1),
        }


def _by_kind(profile: Profile, kind: Ints, names: tuple[str, ...]) -> Columns:
    chance, count = profile.probability, len(names)
    return _possible(
        {
            "name": np.array(names, dtype=object),
            "combos": np.bincount(kind, profile.weight * (chance > 0), count),
            "probability": np.bincount(kind, chance, count),
            "equity": group_means(kind, profile.equity, chance, count),
            "volatility": group_means(kind, profile.volatility, chance, count),
        }
    )


def _possible(columns: Columns) -> Columns:
    return {name: cells[columns["probability"] > 0] for name, cells in columns.items()}


def analyze_board(
    board: str,
    hero: RangeLike = "btn-open",
    villain: RangeLike = "bb-call",
    *,
    bins: int = 10,
    dead: str | None = None,
    engine: str = "fast",
    card: str | None = None,
    hand: str | None = None,
) -> BoardAnalysis:
    """Return every hand's equity on a flop, turn or river, and how each range polarizes.

    The tables are `hands`, `categories`, `streets`, `runouts`, `card_bins`, `bins` and `cards`.
    `card` and `hand` choose what a report or plot looks at closely; they change no table.
    """
    cards = parse_board(board)
    dead_cards = parse_dead(dead, cards)
    bins = checks.whole("The number of bins", bins, 1, MOST_BINS)
    engine = checks.choice("an engine", engine, tuple(ENGINES))
    next_card = None if card is None else parse_next_card(card, cards, dead_cards)
    combo = None if hand is None else parse_hand(hand, cards, dead_cards)
    seats = {"hero": as_range(hero, cards), "villain": as_range(villain, cards)}
    found = ENGINES[engine](unblocked_weights(seats, cards, dead_cards), cards, dead_cards)
    if not found.possible:
        raise no_deal(seats, cards, dead_cards)
    profiles = tuple(profile_of(found, seat, bins) for seat in range(2))
    if next_card is not None and not profiles[0].cell_probability[next_card].any():
        raise cannot_come(card)
    if combo is not None and all(combo not in found.combos[p.live] for p in profiles):
        raise InputError(
            f"{quote(hand)} is dealt to neither range. Add it to one, or pick another."
        )
    ranges = tuple(seats.values())
    return BoardAnalysis(cards, dead_cards, ranges, bins, engine, found, profiles, next_card, combo)
