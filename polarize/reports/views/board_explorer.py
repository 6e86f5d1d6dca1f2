"""The data behind the interactive part of a board's page."""

import base64
from typing import Any

import numpy as np
import pandas as pd

from polarize.core.cards import CARD_NAMES, CLASS_NAMES
from polarize.polarizability.board import BoardAnalysis
from polarize.polarizability.index import PLAYERS
from polarize.reports.shaping import bin_labels, of
from polarize.reports.views.common import kinds_with_traits


def explorer_data(result: BoardAnalysis) -> dict[str, Any]:
    from polarize.reports.plots.style import scale_colours

    return {
        "card": None if result.focus.card is None else CARD_NAMES[result.focus.card],
        "cards": CARD_NAMES.tolist(),
        "classes": CLASS_NAMES.tolist(),
        "bins": bin_labels(result.bin_count),
        "colours": scale_colours(51),
        "players": [_player(result, player) for player in PLAYERS],
    }


def _player(result: BoardAnalysis, player: str) -> dict[str, Any]:
    hands, cells = of(result.hands, player), of(result.card_bins, player)
    cells = cells.assign(
        share=cells.probability / cells.groupby("card").probability.transform("sum")
    )
    listed = hands.assign(
        cell=pd.Index(CLASS_NAMES).get_indexer(hands.hand_class), kind=kinds_with_traits
    )
    listed["equity"] = listed.equity.round(6)  # full precision would only swell the page
    listed["probability"] = [float(f"{chance:.5g}") for chance in listed.probability]
    by_bin = ["bin", "probability", "mean", "floor", "polarizability"]
    return {
        "name": player,
        "equity": result.summary[f"{player}_equity"],
        "hands": listed[["hand", "cell", "kind", "probability", "equity"]].to_numpy().tolist(),
        "runouts": _packed(hands, of(result.runouts, player)),
        "bins": _rows(of(result.bins, player)[by_bin]),
        "cards": {
            card.card: {
                "equity": card.equity,
                "index": card.polarizability,
                "bins": _rows(
                    cells.loc[
                        cells.card == card.card, ["bin", "share", "mean", "sd", "polarizability"]
                    ]
                ),
            }
            for card in of(result.cards, player).itertuples()
        },
    }


def _rows(table: pd.DataFrame) -> list[list[float]]:
    return table.round(6).to_numpy().tolist()


def _packed(hands: pd.DataFrame, runouts: pd.DataFrame) -> str:
    """Return P(card | hand) and the equity after it as [hands, 52, 2] 16-bit shares, in base64."""
    rows = pd.Index(hands.hand).get_indexer(runouts.hand)
    columns = pd.Index(CARD_NAMES).get_indexer(runouts.card)
    chance = runouts.probability.to_numpy() / hands.probability.to_numpy()[rows]
    packed = np.zeros((len(hands), 52, 2), dtype="<u2")
    packed[rows, columns] = np.c_[np.ceil(chance * 65534), np.rint(runouts.equity * 65535)]
    return base64.b64encode(packed.tobytes()).decode()
