"""Plots of `decompose_ev` and `exploit_river`."""

from typing import Unpack

import numpy as np
from matplotlib.figure import Figure

from polarize.betting.rules import SEATS
from polarize.reports.canvas import Canvas, Look, plot_of
from polarize.reports.shaping import of
from polarize.reports.style import BLUE, GREEN, GREY, ORANGE, RED, in_percent, label_points
from polarize.theory.ev_parts import PARTS
from polarize.theory.ev_split import Decomposition
from polarize.theory.known_calls import Exploit
from polarize.theory.toy_games import ToyGame

_GROUPS = {
    "no draw": (("none", "backdoor-flush"), GREY, "o"),
    "gutshot": (("gutshot",), GREEN, "v"),
    "open-ended": (("open-ended",), BLUE, "s"),
    "flush or combo draw": (("flush-draw", "combo-draw"), RED, "^"),
}


@plot_of(Decomposition, ToyGame, made_by="decompose_ev or a toy game")
def ev_waterfall(result: Decomposition | ToyGame, **look: Unpack[Look]) -> Figure:
    """Each player's EV, built up from equity to the total. For beta, at the last a."""
    canvas = Canvas(result, look, "From equity to EV")
    seats = canvas.players(SEATS)
    panels = canvas.side_by_side([seat.upper() for seat in seats])
    for panel, seat in zip(panels, seats, strict=True):
        parts = of(result.decomposition, seat)[list(PARTS)].iloc[-1].dropna()
        steps, ends = parts.to_numpy(), parts.cumsum().to_numpy()
        names = [*(name.removesuffix("_ev") for name in parts.index), "total"]
        colours = [GREY, *np.where(steps[1:] >= 0, BLUE, ORANGE), GREY]
        panel.bar(names, [*steps, ends[-1]], bottom=[0, *ends[:-1], 0], color=colours)
        labels = [f"{steps[0]:.2%}", *(f"{step:+z.2%}" for step in steps[1:]), f"{ends[-1]:.2%}"]
        tops = np.maximum([*ends, ends[-1]], [0, *ends[:-1], 0])
        for place, (label, top) in enumerate(zip(labels, tops, strict=True)):
            panel.annotate(label, (place, top), (0, 3), textcoords="offset points", ha="center")
        panel.use_sticky_edges = False
        panel.margins(y=0.08)
        panel.tick_params("x", labelsize=9)
        in_percent(panel, "y")
    panels[0].set_ylim(bottom=0)
    panels[0].set_ylabel("share of the pot")
    return canvas.figure


@plot_of(Decomposition, made_by="decompose_ev")
def ev_against_equity(result: Decomposition, **look: Unpack[Look]) -> Figure:
    """Each hand's EV against its equity. Hands above the line win more than their share."""
    canvas = Canvas(result, look, "EV against equity")
    seats = canvas.players(SEATS)
    panels = canvas.side_by_side([seat.upper() for seat in seats], 5.2)
    for panel, seat in zip(panels, seats, strict=True):
        hands = of(result.hands, seat)
        panel.plot([0, 1], [0, 1], color="black", linewidth=0.8, label="EV = equity")
        for label, (draws, colour, marker) in _GROUPS.items():
            group = hands[hands.draw.isin(draws)]
            label = (
                label if len(result.spot.board) < 5 and result.hands.draw.isin(draws).any() else ""
            )
            panel.scatter(
                group.equity, group.ev, 14, colour, marker=marker, alpha=0.7, lw=0, label=label
            )
        label_points(panel, hands.equity, hands.ev, hands.hand_class)
        panel.set_xlabel("equity")
        in_percent(panel)
    panels[0].set_ylabel("EV, share of the pot")
    panels[0].legend()
    return canvas.figure


@plot_of(Exploit, made_by="exploit_river")
def betting_gain(result: Exploit, **look: Unpack[Look]) -> Figure:
    """What betting gains over checking, for each hand by its equity."""
    canvas = Canvas(result, look, f"Bet or check on {result.board}")
    (panel,) = canvas.panels(canvas.players(["hero"]))
    panel.axhline(0, color="black", linewidth=0.8)
    for action, colour, marker in (("value", BLUE, "^"), ("check", GREY, "o"), ("bluff", RED, "v")):
        hands = result.hands[result.hands.action == action]
        panel.scatter(
            hands.equity, hands.ev_bet - hands.ev_check, 16, colour, marker=marker, label=action
        )
    hands = result.hands
    label_points(panel, hands.equity, hands.ev_bet - hands.ev_check, hands.hand_class)
    panel.set(xlabel="equity", ylabel="EV of betting less checking, in big blinds")
    in_percent(panel, "x")
    panel.legend()
    return canvas.figure
