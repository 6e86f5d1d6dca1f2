"""The four parts of EV from "The Origins of EV" by Sigma."""

import numpy as np

from polarize.betting.rules import SEATS
from polarize.core.result import Columns

PARTS = ("equity_ev", "polarization_ev", "position_ev", "polarizability_ev")


def decomposition(
    equity: float, still: float, swapped: float, real: float | None = None
) -> Columns:
    """Return both players' rows from OOP's figures.

    `still` is OOP's value when no hand can change, and `swapped` the OOP seat's value in that game
    with the other range in it. `real` is OOP's value with the card to come, if there is one.
    """
    polarization = ((still - swapped) - (equity - (1 - equity))) / 2
    position = (still - (1 - swapped)) / 2
    total = still if real is None else real
    gains = (polarization, position, np.nan if real is None else real - still)
    return {
        "player": np.array(SEATS, dtype=object),
        "total_ev": np.array([total, 1 - total]),
        "equity_ev": np.array([equity, 1 - equity]),
        **{
            name: np.array([gain, -gain]) + 0.0 for name, gain in zip(PARTS[1:], gains, strict=True)
        },
    }
