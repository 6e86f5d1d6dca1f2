"""Plots of the toy games."""

from itertools import cycle

import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from scipy.special import betaln

from polarize.betting.rules import SEATS
from polarize.core.errors import InputError, listing, quote
from polarize.games import toy_games
from polarize.games.toy_games import ToyGame
from polarize.reports.plots.style import (
    BLUE,
    COLOURS,
    GREEN,
    GREY,
    ORANGE,
    PURPLE,
    RED,
    canvas,
    literal,
    plot_of,
    thinned,
)
from polarize.reports.shaping import frequencies, of

_CURVE = (0, 0.01, 0.03, 0.06, 0.1, 0.2, 0.3, 0.4, 0.5, 0.7, 0.9)
_CURVE_BINS = 50


@plot_of(ToyGame, made_by="a toy game")
def toy_strategy(result: ToyGame, a: float | None = None) -> Figure:
    """What each hand does at each node. For beta, `a` picks the game; by default the last."""
    strategy, title = result.strategy, literal(result.name)
    if result.by_a:
        a = list(result.by_a)[-1] if a is None else a
        if a not in result.by_a:
            raise InputError(
                f"a = {quote(a)} was not solved. Choose {listing(map(str, result.by_a))}."
            )
        strategy, title = strategy[strategy.a == a], f"{title}, a = {a:g}"
    nodes = [
        n for n in strategy.groupby(["player", "node"], sort=False) if n[1].action.nunique() > 1
    ]
    columns = 2 if len(nodes) <= 4 else 3
    rows = -(-len(nodes) // columns)
    figure, panels = canvas(f"Equilibrium of {title}", rows, columns, (11, 2.7 * rows + 1))
    colours, spare = {"check": GREEN, "call": BLUE, "fold": GREY}, cycle([RED, ORANGE, PURPLE])
    used: dict[str, str] = {}
    for panel, ((player, node), block) in zip(panels, nodes, strict=False):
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
        panel.set(title=f"{player.upper()} at {node}", ylim=(0, max(below.max(), 1) * 1.03))
    for panel in panels[len(nodes) :]:
        panel.set_axis_off()
    figure.supxlabel("hand, weakest first", size=10)
    figure.supylabel("weight that comes to the node", size=10)
    figure.legend(
        handles=[Patch(color=c, label=name) for name, c in used.items()], loc="outside right center"
    )
    return figure


@plot_of(ToyGame, made_by="a toy game")
def beta_densities(result: ToyGame) -> Figure:
    """Where a weak, a middling and a strong hand may move to, for each a above 0."""
    _need_beta(result)
    figure, panels = canvas(
        "Where IP's hand moves between the streets", 1, 3, (11, 3.8), sharey=True
    )
    new = np.linspace(0.001, 0.999, 500)
    for panel, hand in zip(panels, (0.1, 0.5, 0.9), strict=True):
        for a, colour in zip(result.by_a, cycle(COLOURS)):
            if a < 1e-6:
                panel.axvline(hand, color=colour, label=f"a = {a:g}")
                continue
            wins, losses = (1 / a - 1) * hand, (1 / a - 1) * (1 - hand)
            log = (wins - 1) * np.log(new) + (losses - 1) * np.log1p(-new) - betaln(wins, losses)
            panel.plot(new, np.exp(log), color=colour, label=f"a = {a:g}")
        panel.set(
            title=f"from {hand}", xlabel="strength on the second street", xlim=(0, 1), ylim=(0, 15)
        )
    panels[0].set_ylabel("density")
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside right center")
    return figure


@plot_of(ToyGame, made_by="a toy game")
def ev_by_a(result: ToyGame) -> Figure:
    """Both players' EV against a: the result's own values on a curve that is solved afresh."""
    _need_beta(result)
    bins = min(result.still.game.width, _CURVE_BINS)
    curve = toy_games.beta_game(_CURVE, bins).decomposition
    figure, (panel,) = canvas("EV against polarizability", size=(8, 4.5))
    for player, colour in zip(SEATS, COLOURS, strict=False):
        line, points = of(curve, player), of(result.decomposition, player)
        panel.plot(line.a, line.total_ev, color=colour, label=f"{player.upper()}, {bins} bins")
        panel.plot(points.a, points.total_ev, "o", color=colour)
    panel.set(xlabel="a", ylabel="EV, share of the pot")
    panel.grid(visible=True, alpha=0.25)
    panel.legend()
    return figure


def _need_beta(result: ToyGame) -> None:
    if not result.by_a:
        raise InputError(f"This plot is for the beta game, not {quote(result.name)}.")
