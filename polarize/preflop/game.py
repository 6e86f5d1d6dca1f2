"""The terms of a preflop spot: sizes in big blinds, stack, rake and realization."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np

from polarize import checks
from polarize.arrays import Floats
from polarize.equity import preflop_table
from polarize.errors import InputError, quote, warn
from polarize.preflop.realization import Realization, read_realization

SMALL_BLIND = 0.5
BIG_BLIND = 1.0

SIZES = {
    "sb": {"open_to": 3.0, "threebet_to": 10.0, "fourbet_to": 35.0, "stack": 100.0},
    "btn": {
        "open_to": 3.0,
        "threebet_to": 12.0,
        "squeeze_to": 15.0,
        "cold_fourbet_to": 40.0,
        "fourbet_to": 30.0,
        "fourbet_bb_to": 40.0,
        "stack": 100.0,
    },
}
OTHER_TERMS = ("rake", "rake_cap", "realization")
SIZE_NAMES = {
    "open_to": "open",
    "threebet_to": "3-bet",
    "squeeze_to": "squeeze",
    "cold_fourbet_to": "cold 4-bet",
    "fourbet_to": "4-bet",
    "fourbet_bb_to": "4-bet against the big blind",
    "stack": "stack",
}
_RISING = (
    ("open_to", "threebet_to", "fourbet_to", "stack"),
    ("open_to", "squeeze_to", "fourbet_to"),
    ("threebet_to", "fourbet_bb_to", "stack"),
    ("threebet_to", "cold_fourbet_to", "stack"),
)


@dataclass(frozen=True)
class Game:
    sizes: Mapping[str, float] = field(hash=False)
    rake: float
    rake_cap: float | None
    realization: Realization

    def raked(self, pot: float) -> float:
        return pot - min(self.rake * pot, pot if self.rake_cap is None else self.rake_cap)

    def realized_equity(self) -> Floats:
        """The [1326, 1326] share of a heads-up pot that is not all-in."""
        factors = np.array(self.realization.factors)
        equity = preflop_table.pair_equity()
        return equity if (factors == 1).all() else np.minimum(equity * factors[:, None], 1)


def game_of(spot: str, terms: Mapping[str, Any], folder: Path | None = None) -> Game:
    """Check a spot's terms. Those left out, or None, take their defaults."""
    given = {key: value for key, value in terms.items() if value is not None}
    sizes = {
        key: checks.big_blinds(f"The {SIZE_NAMES[key]} ({key})", given.get(key, default))
        for key, default in SIZES[spot].items()
    }
    if sizes["open_to"] <= BIG_BLIND:
        raise InputError(f"The open (open_to) must be above 1 big blind, not {sizes['open_to']:g}.")
    for low, high in (pair for chain in _RISING for pair in pairwise(chain)):
        if {low, high} <= set(sizes) and sizes[low] >= sizes[high]:
            raise InputError(
                f"The sizes are out of order: the {SIZE_NAMES[high]} ({high} {sizes[high]:g}) "
                f"must be above the {SIZE_NAMES[low]} ({low} {sizes[low]:g})."
            )
    rake = checks.number("The rake, a share such as 0.05 or 5%,", given.get("rake", 0), 0, 1)
    if rake == 1:
        raise InputError(
            f"A rake of {quote(given['rake'])} takes the whole pot. For 1%, write 0.01."
        )
    cap = (
        checks.big_blinds("The rake cap", given["rake_cap"], True) if "rake_cap" in given else None
    )
    if cap is not None and not rake:
        warn("The rake cap does nothing, since there is no rake. Set one, such as 5%.")
    return Game(sizes, rake, cap, read_realization(given.get("realization", 1), folder))
