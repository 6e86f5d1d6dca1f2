"""What each next card does to the ranges."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from polarize.board.analysis import BoardAnalysis
from polarize.core.cards import CARD_NAMES
from polarize.core.errors import listing
from polarize.reports.blocks import Block, Heading, Table
from polarize.reports.grids import card_grid, signed_card_grid
from polarize.reports.shaping import of
from polarize.reports.words import figure, percent

AT_EACH_END = 3


def best_and_worst(result: BoardAnalysis) -> str:
    points = _points(result)
    if round(points.max(), 1) == round(points.min(), 1):
        return "No next card changes that."
    best, worst = (listing(points.index[points == end], 4) for end in (points.max(), points.min()))
    return (
        f"Hero gains most on {best} ({points.max():+z.1f} points) "
        f"and loses most on {worst} ({points.min():+z.1f})."
    )


def whom_cards_favour(result: BoardAnalysis) -> Iterator[Block]:
    names, points = result.players, _points(result)
    hero, *others = tables = [of(result.cards, player).set_index("card") for player in names]
    yield Heading("Which cards favour whom")
    yield signed_card_grid(points, "Hero's gain in equity on each card, in points.")
    lead = 100 * (hero.nut_share - pd.concat([one.nut_share for one in others], axis=1).max(axis=1))
    whose = "the villain's" if len(others) == 1 else "the larger other"
    yield signed_card_grid(lead, f"Hero's nut share less {whose} on each card, in points.")
    ends = dict.fromkeys([*points.index[:AT_EACH_END], *points.index[-AT_EACH_END:]])
    yield Table(
        ["", "hero\nequity", "gain", "nut share\nhero", *names[1:], "index\nhero", *names[1:]],
        [
            [
                *(card, percent(hero.equity[card]), figure(points[card], "+.1f")),
                *(percent(table.nut_share[card]) for table in tables),
                *(figure(table.polarizability[card]) for table in tables),
            ]
            for card in ends
        ],
    )


def index_by_card(result: BoardAnalysis) -> Iterator[Block]:
    yield Heading("The cards that reshuffle each range")
    for player in result.players:
        index = of(result.cards, player).set_index("card").polarizability
        yield card_grid(index, lambda x: f"{x:.2f}", f"{player.capitalize()}'s index on each card.")


def _points(result: BoardAnalysis) -> pd.Series:
    """The hero's gain in equity on each card, the largest first."""
    by_card = result.profiles[0].by_card()
    cards = np.flatnonzero(by_card["probability"])[::-1]
    equity = pd.Series(by_card["equity"][cards], CARD_NAMES[cards])
    points = 100 * (equity - result.summary["hero_equity"])
    return points.round(9).sort_values(ascending=False, kind="stable")
