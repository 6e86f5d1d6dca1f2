"""A page of a list of hands, for the browser."""

import pandas as pd

from polarize.hands.marks.losses import HandLoss, Losses
from polarize.hands.view.review import mistake_in_words
from polarize.reports.packing import Data, table_data
from polarize.reports.words import seat_label

# By the order that each sorts in: its label, and how its cells are written.
_COLUMNS = {
    "cards": ("Cards", "cards"),
    "board": ("Board", "cards"),
    "net_bb": ("Result, bb", "gain"),
    "lost": ("Lost, bb", "bb"),
    "worst": ("Costliest mistake", "text"),
    "seat": ("Seat", "text"),
    "pot": ("Pot, bb", "tenths"),
    "time": ("Date", "text"),
    "site": ("Site", "text"),
    "player": ("Player", "text"),
    "hand_id": ("Hand", "text"),
}


def list_data(page: pd.DataFrame, losses: Losses, with_players: bool) -> Data:
    rows = page.astype(object).where(page.notna(), None).to_dict("records")
    for row in rows:
        loss = losses.found.get((row["hand"], row["place"]))
        row |= {"time": row["day"], "seat": seat_label(row["seat"] or "")}
        row |= {"lost": loss and loss.lost, "worst": _worst(loss) if loss else ""}
    keys = [key for key in _COLUMNS if with_players or key != "player"]
    return {
        "table": table_data(
            dict(map(_COLUMNS.__getitem__, keys)), ([r[k] for k in keys] for r in rows)
        ),
        "orders": ["lost" if key == "worst" else key for key in keys],
        "seats": [[row["hand"], row["place"]] for row in rows],
    }


def _worst(loss: HandLoss) -> str:
    if loss.worst:
        return mistake_in_words(loss.worst)
    if not loss.is_whole:
        return "not all marked"
    return "none that is sure" if loss.has_a_doubt else "none"
