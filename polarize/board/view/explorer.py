"""The ranges on a board."""

import re
from collections.abc import Iterable, Sequence

import numpy as np

from polarize.board.analysis import BoardAnalysis
from polarize.board.index import WITH_A_THIRD
from polarize.core.arrays import ratio
from polarize.core.cards import CARD_NAMES
from polarize.reports.packing import Data, by_card, packed, plain, table_data
from polarize.reports.shaping import bin_labels
from polarize.strength.kinds import CATEGORIES, DRAWS, TRAITS
from polarize.strength.view import kinds_data

NAMES = ("Hero", "Villain", "Third")


def board_data(
    result: BoardAnalysis,
    verdict: str,
    cards: Iterable[int] = range(52),
    names: Sequence[str] = NAMES,
) -> Data:
    """Return what the browser draws a board from.

    Each hand's figures after a next card are large, so they are there only for `cards`.
    """
    names = names[: len(result.players)]
    figures = [profile.figures() for profile in result.profiles]
    forms = {
        "Combos": "amount",
        "Equity": "percent",
        "Nut share": "percent",
        "Polarization": "index",
    }
    keys = ["combos", "equity", "nut_share", "polarization"]
    if len(result.board) < 5:
        forms, keys = (
            forms | {"Index": "index", "Volatility": "index"},
            [*keys, "polarizability", "volatility"],
        )
    rows = [[name, *map(own.get, keys)] for name, own in zip(names, figures, strict=True)]
    return {
        "kind": "board",
        "board": str(result.board),
        "verdict": re.sub("|".join(NAMES), lambda found: names[NAMES.index(found[0])], verdict),
        "card": None if result.focus.card is None else CARD_NAMES[result.focus.card],
        "player": 0,  # whose next cards show first
        "kinds": kinds_data(result.board),
        "headline": table_data({"": "text", **forms}, rows),
        "by_kind": _by_kind(result, names),
        "players": [
            {"name": name, **_player(result, seat, list(cards))} for seat, name in enumerate(names)
        ],
    }


def _player(result: BoardAnalysis, seat: int, cards: list[int]) -> Data:
    profile, labels = result.profiles[seat], bin_labels(result.bin_count)
    bins = profile.by_bin()
    forms = {"Equity now": "text", "Share": "percent", "Index": "index", "Floor": "index"}
    rows = zip(labels, bins["probability"], bins["polarizability"], bins["floor"], strict=True)
    hands = ("weight", "probability", "equity", "volatility")
    return {
        "summary": {name: plain(value) for name, value in profile.figures().items()},
        "combos": result.showdowns.combos[profile.live].tolist(),
        **{name: packed(getattr(profile, name)[profile.live]) for name in hands},
        "cards": by_card(result.cards, WITH_A_THIRD[seat]),
        "bins": table_data(forms, (row for row in rows if row[1])),
        "after": {
            CARD_NAMES[card]: _after(result, seat, card)
            for card in cards
            if profile.cell_probability[card].any()
        },
    }


def _after(result: BoardAnalysis, seat: int, card: int) -> Data:
    profile, found = result.profiles[seat], result.showdowns
    met, won = (sums[card, profile.live, seat] for sums in (found.met, found.won))
    deals, chances = profile.weight[profile.live] * met, profile.cell_probability[card]
    figures = (
        profile.cell_mean[card],
        np.sqrt(profile.cell_variance[card]),
        profile.cell_index[card],
    )
    rows = zip(bin_labels(result.bin_count), chances / chances.sum(), *figures, strict=True)
    forms = dict.fromkeys(("Share", "Mean after", "Standard deviation"), "percent")
    return {
        "probability": packed(deals / deals.sum()),
        "equity": packed(ratio(won, met)),
        "bins": table_data(
            {"Equity now": "text", **forms, "Index": "index"}, (r for r in rows if r[1])
        ),
    }


def _by_kind(result: BoardAnalysis, names: Sequence[str]) -> Data:
    columns = ("player", "name", "combos", "probability", "equity")
    found = {
        (player, name): (combos, share, equity)
        for table in (result.categories, result.traits)
        for player, name, combos, share, equity in zip(
            *(table[c].tolist() for c in columns), strict=True
        )
    }
    rows = [
        [
            name,
            *(cell for player in result.players for cell in found.get((player, name), [None] * 3)),
        ]
        for name in (*CATEGORIES, *DRAWS[:-1], *TRAITS)
        if any((player, name) in found for player in result.players)
    ]
    forms = {
        f"{player}'s {name}": form
        for player in names
        for name, form in (("combos", "amount"), ("share", "percent"), ("equity", "percent"))
    }
    return table_data({"Kind": "text", **forms}, rows)
