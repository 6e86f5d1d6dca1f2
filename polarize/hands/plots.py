"""The plots of played hands."""

from typing import Unpack

import numpy as np
from matplotlib.figure import Figure

from polarize.core.errors import InputError
from polarize.hands.played_hands import PlayedHands
from polarize.hands.statistics.rates import CURVE_NAMES
from polarize.reports.canvas import Canvas, Look, plot_of
from polarize.reports.style import BLUE, GREEN, ORANGE, RED

# The hues that trackers use, each with a line of its own for any colour vision.
_LINES = ((GREEN, "-", 2.2), (ORANGE, "--", 1.6), (BLUE, "-", 1.0), (RED, ":", 1.3))
MOST_POINTS = 5000


@plot_of(PlayedHands, made_by="read_hands")
def winnings_graph(result: PlayedHands, **look: Unpack[Look]) -> Figure:
    """Winnings, all-in EV, and winnings with and without a showdown, over the hands."""
    if not result.curves:
        raise InputError("This plot needs hands in which the player's result is known.")
    canvas = Canvas(result, look, "Winnings")
    canvas.players(["hero"])  # read_hands chose the player, so any other is refused
    panels = canvas.panels(
        [f"{game} hands" for game in result.curves], (6 + 3 * len(result.curves), 5)
    )
    for panel, curves in zip(panels, result.curves.values(), strict=True):
        hands = np.unique(np.linspace(0, curves.shape[1] - 1, MOST_POINTS).round()).astype(int)
        lines = [
            panel.plot(hands, curve[hands], style, color=colour, linewidth=width, label=name)[0]
            for curve, name, (colour, style, width) in zip(curves, CURVE_NAMES, _LINES, strict=True)
        ]
        panel.axhline(0, color="black", linewidth=0.6)
        panel.set(xlabel="hands", ylabel="big blinds won", xlim=(0, hands[-1]))
        panel.locator_params(axis="x", integer=True)
        panel.grid(visible=True, alpha=0.25)
    canvas.legend(lines)
    return canvas.figure
