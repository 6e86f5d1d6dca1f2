"""The headline figures of two ranges on every flop, or on a list of boards."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from polarize.atlas.flops import EVERY_RENAMING, SharedRivers, distinct, every_flop
from polarize.betting.line import Line
from polarize.betting.loose_locks import LooseLock
from polarize.betting.rules import Betting
from polarize.betting.spot import method
from polarize.board.expected import Seating, expected_figures
from polarize.board.index import PLAYERS, profile_of, summary_figures
from polarize.core.arrays import Floats, ratio
from polarize.core.board import Board
from polarize.core.cards import RANKS, Cards, cards_text, symmetries
from polarize.core.errors import InputError, listing, quote, warn
from polarize.core.result import Columns, Result
from polarize.equity import heads_up
from polarize.equity.deal_checks import unblocked_weights
from polarize.equity.narrowing import narrowed
from polarize.equity.showdowns import Showdowns
from polarize.jit.threads import in_threads, slices
from polarize.ranges.filters import Recipe, named_weights
from polarize.ranges.range import setting_of
from polarize.strength.texture import PAIRINGS, SUIT_TEXTURES, texture

BOARDS_PER_BATCH = 8


Row = tuple[Cards, int, Columns]  # a board, the flops that it stands for, and its figures
_STRAIGHTS = ("no straight", "1 straight", "2 straights", "3+ straights")


class Solves(NamedTuple):
    """How an atlas's boards were solved."""

    betting: Betting
    locks: Mapping[Line, Recipe]
    loose_locks: tuple[LooseLock, ...]
    hero_seat: str
    after: Line | None
    is_fast: bool = False  # whether any flop was


@dataclass(frozen=True, repr=False, eq=False)
class Atlas(Result):
    """Two ranges' figures on each of many boards."""

    recipes: tuple[Recipe, ...]
    bin_count: int
    boards: pd.DataFrame
    solves: Solves | None = None

    table_names = ("boards",)

    @property
    def setting(self) -> str:
        named = (replace(recipe.whole, name=recipe.name) for recipe in self.recipes)
        after = self.solves and self.solves.after
        return setting_of(PLAYERS, named) + (f"  ·  after {after}" if after else "")

    @property
    def has_parts(self) -> bool:
        """Whether any board's EV was split, which a fast solve cannot do."""
        return bool(self.solves and self.boards.polarizability_ev.notna().any())

    @property
    def index_lead(self) -> pd.Series:
        """The hero's index less the villain's, on each board."""
        return self.boards.hero_polarizability - self.boards.villain_polarizability

    def _summarize(self) -> Columns:
        summary = {"boards": len(self.boards), "bins": self.bin_count}
        if not self.solves:
            return summary | average_figures(self.boards)
        gain, weight = self.boards.polarizability_ev, self.boards.weight
        return {
            **summary,
            **average_figures(self.boards),
            "unit": "pot",
            "method": method(self.solves.is_fast),
            "error": self.boards.error.max(),
            **_prediction(self.index_lead, gain, weight),
            "expected_correlation": _correlation(
                self.boards.expected_polarizability_ev, gain, weight
            ),
        }


def average_figures(boards: pd.DataFrame) -> dict[str, float]:
    """Average the figures over rows of the atlas, by the flops that they stand for."""
    figures = boards.filter(regex="^(hero|villain)_|_(bet|ev|ev_error|cost)$")
    total = figures.mul(boards.weight, axis=0).sum()
    return dict(total / figures.notna().mul(boards.weight, axis=0).sum())


def _prediction(lead: pd.Series, gain: pd.Series, weight: pd.Series) -> Columns:
    """Say how well a lead in the index foretells polarizability EV."""
    known = weight * (lead + gain).notna()
    return {
        "index_correlation": _correlation(lead, gain, weight),
        "index_agreement": float(ratio(known @ (lead * gain > 0), known.sum())),
    }


def _correlation(one: pd.Series, other: pd.Series, weight: pd.Series) -> float:
    if (known := (one + other).notna()).sum() < 3:
        return np.nan
    moments = np.cov(one[known], other[known], aweights=weight[known])
    return float(ratio(moments[0, 1], np.sqrt(moments[0, 0] * moments[1, 1])))


def all_flops(weights: Floats) -> list[tuple[Board, int]]:
    """Return 1,755 flops with their counts, or 22,100 if some row tells the suits apart."""
    flops = every_flop()
    if not treats_suits_alike(weights):
        return [(Board(flop), 1) for flop in flops.tolist()]
    chosen, group, _ = distinct(flops, EVERY_RENAMING)
    return list(zip(map(Board, chosen.tolist()), np.bincount(group).tolist(), strict=True))


def treats_suits_alike(weights: Floats) -> bool:
    return len(symmetries(weights)) == len(EVERY_RENAMING)


def survey(
    recipes: tuple[Recipe, Recipe],
    listed: Sequence[tuple[Board, int]] | None,
    bins: int,
    seating: Seating | None,
) -> Atlas:
    """Measure the listed boards, or else every flop."""
    weights = unblocked_weights({"hero": recipes[0].whole, "villain": recipes[1].whole}, ())

    def on_its_own(board: Cards) -> Showdowns:
        return heads_up.showdowns(np.array([r.weights for r in narrowed(recipes, board)]), board)

    if listed is not None:
        figures = _figures(on_its_own, [board for board, _ in listed], bins, seating)
    else:
        named = np.array(named_weights(recipes))
        listed = all_flops(named)
        chosen, group, _ = distinct(np.array([flop for flop, _ in listed]), symmetries(named))
        swept = [tuple(flop) for flop in chosen.tolist()]
        shared = treats_suits_alike(weights) and not any(recipe.filters for recipe in recipes)
        showdowns = SharedRivers(weights, swept).showdowns if shared else on_its_own
        found = _figures(showdowns, swept, bins, seating)
        figures = [found[place] for place in group]
    rows = [(*board, own) for board, own in zip(listed, figures, strict=True)]
    return Atlas(recipes, bins, table_of_boards(rows, recipes))


def board_figures(found: Showdowns, board: Cards, bins: int, seating: Seating | None) -> Columns:
    """Return one board's columns. There are none where the ranges cannot be dealt."""
    profiles = tuple(profile_of(found, seat, bins) for seat in range(2))
    if not len(profiles[0].live):
        return {}
    return summary_figures(profiles) | expected_figures(found, len(board), seating)


def _figures(
    showdowns: Callable[[Cards], Showdowns],
    boards: Sequence[Cards],
    bins: int,
    seating: Seating | None,
) -> list[Columns]:
    def some(part: slice) -> list[Columns]:
        return [board_figures(showdowns(board), board, bins, seating) for board in boards[part]]

    batches = slices(len(boards), BOARDS_PER_BATCH)
    parts = in_threads(some, batches, "Measuring each board")
    return [figures for part in parts for figures in part]


def table_of_boards(rows: Sequence[Row], recipes: tuple[Recipe, ...]) -> pd.DataFrame:
    impossible = [cards_text(board) for board, _, figures in rows if not figures]
    problem = f"{quote(recipes[0].name)} and {quote(recipes[1].name)} have no possible deal on"
    if len(impossible) == len(rows):
        raise InputError(f"{problem} any of the boards. Widen a range.")
    if impossible:
        warn(f"{problem} {listing(impossible, 3)}. Those boards are left out.")
    return pd.DataFrame(
        {"board": cards_text(board), "weight": weight, **texture(board), **figures}
        for board, weight, figures in rows
        if figures
    )


def by_texture(boards: pd.DataFrame) -> dict[str, list[tuple[str, pd.DataFrame]]]:
    """Split the atlas's rows by each kind of texture, in the order that players list them."""
    straights = np.minimum(boards.straights, 3)
    ways = {
        "suits": [(name, boards.suits == name) for name in SUIT_TEXTURES],
        "pairing": [(name, boards.pairing == name) for name in PAIRINGS],
        "high card": [(f"{rank} high", boards.high_card == rank) for rank in RANKS[::-1]],
        "straights": [(name, straights == n) for n, name in enumerate(_STRAIGHTS)],
    }
    return {
        texture: [(name, boards[chosen]) for name, chosen in groups if chosen.any()]
        for texture, groups in ways.items()
    }
