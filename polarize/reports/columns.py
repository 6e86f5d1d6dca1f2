"""A result's tables as a reader sees them: words for headers, and a form for each figure."""

import pandas as pd

from polarize.core.result import Result
from polarize.reports.packing import Data, table_data

_PLAYERS = {player: f"{player.capitalize()}'s" for player in ("hero", "villain", "third")}
_PLAYERS |= {seat: f"{seat.upper()}'s" for seat in ("oop", "mid", "ip")}
_FORMS = {
    "cards": ("hand", "board", "card", "cards"),
    "class": ("hand_class",),
    "percent": (
        *("equity", "equity_called", "nut_share", "frequency", "share", "preset_share"),
        *("realization", "size", "bet", "bet_frequency", "reach"),
    ),
    "chance": ("probability", "exploitability", "always_cost", "range_bet_cost", "always_error"),
    "index": ("polarization", "polarizability", "volatility"),
    "amount": ("pot", "amount", "best_amount"),
}
_LABELS = {
    "hand_class": "class",
    "hand_id": "hand",
    "polarizability": "index",
    "probability": "chance of being dealt",
    "equity_called": "equity when called",
    "equity_ev": "equity part of EV",
    "bet": "bet frequency",
    "size": "size, of the pot",
    "pot": "pot, bb",
    "amount": "to, bb",
    "best_amount": "best is to, bb",
    "simple_action": "action without blockers",
    "seldom_classes": "classes seen too seldom",
    "guessed_range": "other range is a guess",
    "ev_open": "EV of opening",
    "ev_fourbet": "EV of going on against a 3-bet",
    "ev_call_shove": "EV of calling a shove",
    "ev_bet": "EV of betting",
    "ev_check": "EV of checking",
    "too_close_under": "too close to call under",
    "margin": "gain over the next best",
}
_HEADLINES = ("equity", "polarizability", "nut_share", "polarization", "volatility")
_IN_THE_UNIT = ("error", "margin", "too_close_under", "gain")
_FOR_EACH_HAND_DEALT = ("ev", "best_ev", "ev_lost", "cost")
_SAID_TWICE = ("source", "paper")
_WORDS = {"oop": "OOP", "ip": "IP", "fourbet": "4-bet", "call_shove": "call a shove"}


def long_table(result: Result, name: str) -> Data:
    table = getattr(result, name)
    if "student" in table and "cost" in table:  # each reason early, and one unit
        table = table[["student", "hand_class", "why", "cost", "decision", "chosen", "best"]]
    elif "margin" in table and "mistake" in table:
        table = table.rename(columns={"margin": "too_close_under"})
    table = table.drop(columns=[c for c in table if c in _SAID_TWICE or table[c].isna().all()])
    # What a row is about comes first, since the first column stays in view.
    first = [column for column in ("hand", "student", "hand_id") if column in table][:1]
    if "hero_equity" in table:  # an atlas: each figure for both players, and the textures last
        pairs = [f"{player}_{name}" for name in _HEADLINES for player in ("hero", "villain")]
        solved = table.filter(regex="^(?!expected).*_(ev|bet)$")
        first = [c for c in ("board", *solved, *pairs, "expected_polarizability_ev") if c in table]
    table = table[list(dict.fromkeys([*first, *table]))]
    for column in {"player", "decision"} & set(table):
        table[column] = table[column].replace(_WORDS)
    forms = dict(_column(table[column], str(column), result) for column in table)
    rows = table.astype(object).where(table.notna(), None).to_numpy().tolist()
    return {"kind": "long-table", "name": name, **table_data(forms, rows)}


def _column(cells: pd.Series, column: str, result: Result) -> tuple[str, str]:
    owner, _, rest = column.partition("_")
    name = rest if owner in _PLAYERS else column
    words = " ".join("EV" if word == "ev" else word for word in name.split("_"))
    label = f"{_PLAYERS.get(owner, '')} {_LABELS.get(name, words)}".strip()
    if "students" in result.table_names and name in _FOR_EACH_HAND_DEALT:
        return f"{label}, BB/100", "hundredfold"
    if "ev" in name.split("_") or name in _IN_THE_UNIT:
        in_pots = result.summary.get("unit") == "pot" or name.startswith("expected")
        return (f"{label}, of the pot", "chance") if in_pots else (f"{label}, bb", "index")
    if name == "weight" and "straights" in getattr(result, "boards", ()):
        return "flops", "amount"
    usual = "flag" if cells.dtype == bool else "amount" if cells.dtype.kind in "fi" else "text"
    return label, next((form for form, names in _FORMS.items() if name in names), usual)
