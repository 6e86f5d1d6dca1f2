"""Plots of the toy games."""

from itertools import cycle
from typing import Unpack

import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from scipy.special import betaln

from polarize.betting.rules import SEATS
from polarize.core.errors import InputError, listing, quote
from polarize.reports.canvas import Canvas, Look, plot_of
from polarize.reports.shaping import of
from polarize.reports.style import BLUE, COLOURS, GREEN, GREY, ORANGE, PURPLE, RED, literal, thinned
from polarize.theory import toy_games
from polarize.theory.toy_games import ToyGame, frequencies

_CURVE = (0, 0.01, 0.03, 0.06, 0.1, 0.2, 0.3, 0.4, 0.5, 0.7, 0.9)
_CURVE_BINS = 50


@plot_of(ToyGame, made_by="a toy game")
def toy_strategy(result: ToyGame, a: float | None = None, **look: Unpack[Look]) -> Figure:
    """What each hand does at each node. For beta, `a` picks the game; by default the last."""
    strategy, title = result.strategy, "Equilibrium"
    if result.by_a:
        a = list(result.by_a)[-1] if a is None else a
        if a not in result.by_a:
            raise InputError(
                f"a = {quote(a)} was not solved. Choose {listing(map(str, result.by_a))}."
            )
        strategy, title = strategy[strategy.a == a], f"{title} at a = {a:g}"
    canvas = Canvas(result, look, title)
    strategy = strategy[strategy.player.isin(canvas.players(SEATS))]
    nodes = [
        n for n in strategy.groupby(["player", "node"], sort=False) if n[1].action.nunique() > 1
    ]
    columns = 2 if len(nodes) <= 4 else 3
    rows = -(-len(nodes) // columns)
    titles = [f"{player.upper()} at {node}" for (player, node), _ in nodes]
    panels = canvas.panels(titles, (11, 2.7 * rows + 1.4), columns)
    colours, spare = {"check": GREEN, "call": BLUE, "fold": GREY}, cycle([RED, ORANGE, PURPLE])
    used: dict[str, str] = {}
    for panel, ((player, _), block) in zip(panels, nodes, strict=True):
        hands = result.still.game.players[SEATS.index(player)]
        names = hands.names[::-1]
        reach = block.groupby("hand").reach.first() / hands.unit
        heights = frequencies(block).mul(reach, axis=0).reindex(names).fillna(0)
        places = (np.arange(len(names)) + 0.5) / (len(names) if result.binned else 1)
        width, below = 1 / len(names) if result.binned else 0.8, np.zeros(len(names))
        for action in heights.columns[::-1]:
            used[action] = used.get(action) or colours.get(action) or next(spare)
            panel.bar(places, heights[action], width, below, color=used[action], linewidth=0)
            below = below + heights[action].to_numpy()
        if not result.binned:
            some = thinned(len(names), 13)
            panel.set_xticks(places[some], map(literal, names[some]))
        panel.set_ylim(0, max(below.max(), 1) * 1.03)
        panel.set_xlabel("hand, weakest first", size=9)
        panel.set_ylabel("weight that comes here", size=9)
    canvas.legend([Patch(color=colour, label=name) for name, colour in used.items()])
    return canvas.figure


@plot_of(ToyGame, made_by="a toy game")
def beta_densities(result: ToyGame, **look: Unpack[Look]) -> Figure:
    """Where a weak, a middling and a strong hand may move to, for each a above 0."""
    _need_beta(result)
    canvas, hands = (
        Canvas(result, look, "Where IP's hand moves between the streets"),
        (0.1, 0.5, 0.9),
    )
    canvas.players(["ip"])
    panels = canvas.panels([f"from {hand}" for hand in hands], (11, 4.2), sharey=True)
    new = np.linspace(0.001, 0.999, 500)
    for panel, hand in zip(panels, hands, strict=True):
        for a, colour in zip(result.by_a, cycle(COLOURS)):
            if a < 1e-6:
                panel.axvline(hand, color=colour, label=f"a = {a:g}")
                continue
            wins, losses = (1 / a - 1) * hand, (1 / a - 1) * (1 - hand)
            log = (wins - 1) * np.log(new) + (losses - 1) * np.log1p(-new) - betaln(wins, losses)
            panel.plot(new, np.exp(log), color=colour, label=f"a = {a:g}")
        panel.set(xlabel="strength on the second street", xlim=(0, 1), ylim=(0, 15))
    panels[0].set_ylabel("density")
    canvas.legend(panels[0].get_legend_handles_labels()[0])
    return canvas.figure


@plot_of(ToyGame, made_by="a toy game")
def ev_by_a(result: ToyGame, **look: Unpack[Look]) -> Figure:
    """Both players' EV against a: the result's own values on a curve that is solved afresh."""
    _need_beta(result)
    bins = min(result.still.game.width, _CURVE_BINS)
    curve = toy_games.beta_game(_CURVE, bins).decomposition
    canvas = Canvas(result, look, "EV against polarizability")
    (panel,) = canvas.panels()
    for player in canvas.players(SEATS):
        colour = COLOURS[SEATS.index(player)]
        line, points = of(curve, player), of(result.decomposition, player)
        panel.plot(line.a, line.total_ev, color=colour, label=f"{player.upper()}, {bins} bins")
        panel.plot(points.a, points.total_ev, "o", color=colour)
    panel.set(xlabel="a", ylabel="EV, share of the pot")
    panel.grid(visible=True, alpha=0.25)
    panel.legend()
    return canvas.figure


def _need_beta(result: ToyGame) -> None:
    if not result.by_a:
        raise InputError(f"This plot is for the beta game, not {quote(result.name)}.")
