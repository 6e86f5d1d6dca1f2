"""Plots of `analyze_board`."""

from typing import Unpack

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from polarize.board.analysis import BoardAnalysis
from polarize.board.index import WITH_A_THIRD
from polarize.board.plots.equity import equity_grids
from polarize.core.board import parse_next_card
from polarize.core.cards import CARD_NAMES
from polarize.core.errors import InputError
from polarize.equity.deal_checks import cannot_come
from polarize.reports.canvas import Canvas, Look, plot_of
from polarize.reports.shaping import bin_labels, class_means, of
from polarize.reports.style import (
    BLUE,
    COLOURS,
    GREEN,
    GREY,
    ORANGE,
    SCALE,
    card_heat,
    equity_curve,
    in_percent,
    label_points,
    thinned,
)

_STREET_COLOURS = {"preflop": GREY, "flop": ORANGE, "turn": BLUE, "river": GREEN}


@plot_of(BoardAnalysis, made_by="analyze_board")
def equity_distributions(result: BoardAnalysis, **look: Unpack[Look]) -> Figure:
    """Each player's hands in order of equity, on every street so far."""
    canvas = Canvas(result, look, f"Equity by street on {result.board}")
    panels = canvas.side_by_side(players := canvas.players(result.players))
    for panel, player in zip(panels, players, strict=True):
        for street, hands in of(result.streets, player).groupby("street", sort=False):
            equity_curve(panel, hands, label=street, color=_STREET_COLOURS[street])
    panels[0].set_ylabel("equity")
    panels[0].legend(loc="upper left")
    return canvas.figure


@plot_of(BoardAnalysis, made_by="analyze_board")
def equity_grid(result: BoardAnalysis, **look: Unpack[Look]) -> Figure:
    """Each class's equity on the 13 x 13 grid, for each player."""
    canvas = Canvas(result, look, f"Equity by class on {result.board}")
    players = canvas.players(result.players)
    return equity_grids(canvas, {p: class_means(of(result.hands, p), "equity") for p in players})


@plot_of(BoardAnalysis, made_by="analyze_board")
def equity_by_card(result: BoardAnalysis, **look: Unpack[Look]) -> Figure:
    """What each next card adds to a player's equity; by default the hero's."""
    _need_a_next_card(result)
    canvas = Canvas(result, look, f"Equity gained on each next card on {result.board}")
    player = canvas.players(result.players)[0]
    now = result.summary[f"{player}_equity"]
    (panel,) = canvas.panels([f"{player}, from {now:.1%}"], (9, 3.8))
    points = 100 * (of(result.cards, player).set_index("card").equity - now)
    widest = max(points.abs().max(), 0.1)
    image = card_heat(panel, points, -widest, widest, "+z.1f", "RdBu")
    canvas.figure.colorbar(image, ax=panel, label="points of equity", shrink=0.8)
    return canvas.figure


@plot_of(BoardAnalysis, made_by="analyze_board")
def nut_share_by_card(result: BoardAnalysis, **look: Unpack[Look]) -> Figure:
    """The share of each range that has at least 80% equity, after each next card."""
    _need_a_next_card(result)
    canvas = Canvas(result, look, f"Nut share after each next card on {result.board}")
    players = canvas.players(result.players)
    names = [f"{p}, from {result.summary[f'{p}_nut_share']:.1%}" for p in players]
    panels = canvas.panels(names, (9, 0.8 + 3 * len(players)), columns=1)
    for panel, player in zip(panels, players, strict=True):
        shares = of(result.cards, player).set_index("card").nut_share
        image = card_heat(panel, shares, 0, max(result.cards.nut_share.max(), 0.01))
    label, form = "hands with 80% equity or more", PercentFormatter(1, decimals=0)
    canvas.figure.colorbar(image, ax=panels, label=label, format=form, shrink=0.8)
    return canvas.figure


@plot_of(BoardAnalysis, made_by="analyze_board")
def equity_after_card(
    result: BoardAnalysis, card: str | None = None, **look: Unpack[Look]
) -> Figure:
    """Equity now against equity after a card, with each bin's mean, deviation and index.

    The card defaults to the analysis's own, and else to the one with the hero's highest index.
    """
    _need_a_next_card(result)
    chosen = result.focus.card if card is None else parse_next_card(card, result.board, result.dead)
    if chosen is None:
        chosen = result.card_of_highest_index
    name, bins = CARD_NAMES[chosen], result.bin_count
    if name not in set(result.cards.card):
        raise cannot_come(card)
    canvas = Canvas(result, look, f"Equity on {result.board}, and after {name} ({bins} bins)")
    panels = canvas.side_by_side(players := canvas.players(result.players), 5.9)
    for panel, player in zip(panels, players, strict=True):
        runouts, cells = (of(t, player) for t in (result.runouts, result.card_bins))
        runouts, cells = runouts[runouts.card == name], cells[cells.card == name]
        now = runouts.hand.map(of(result.hands, player).set_index("hand").equity)
        middles, colour = (cells.bin + 0.5) / bins, COLOURS[WITH_A_THIRD.index(player)]
        panel.plot([0, 1], [0, 1], color=GREY, linewidth=0.8)
        panel.scatter(now, runouts.equity, s=12, alpha=0.4, color=colour, label="hands")
        label_points(panel, now, runouts.equity, runouts.hand)
        panel.errorbar(
            middles, cells["mean"], cells.sd, fmt="D", color="black", capsize=3, label="mean ± sd"
        )
        top = panel.secondary_xaxis("top")
        some = thinned(bins, 25)
        top.set_xticks(middles[some], [f"{i:.2f}" for i in cells.polarizability[some]], size=8)
        top.tick_params(length=0, labelrotation=90 * (bins > 12))
        top.set_xlabel("each bin's index", size=9)
        panel.set(xlim=(0, 1), ylim=(-0.05, 1.05), xlabel="equity now")
        in_percent(panel)
    panels[0].set_ylabel(f"equity after {name}")
    canvas.legend(panels[0].get_legend_handles_labels()[0])
    return canvas.figure


@plot_of(BoardAnalysis, made_by="analyze_board")
def index_by_card(result: BoardAnalysis, **look: Unpack[Look]) -> Figure:
    """The index of every bin on every next card. Without `ax`, each bin's average is beside it."""
    _need_a_next_card(result)
    bins = result.bin_count
    title = f"Polarizability index by card and bin on {result.board} ({bins} bins)"
    canvas = Canvas(result, look, title)
    players = canvas.players(result.players)
    if canvas.is_borrowed:
        heats = panels = canvas.panels(players)
    else:
        names, size = [n for p in players for n in (p, "")], (12, 0.8 + 3.2 * len(players))
        panels = canvas.panels(names, size, 2, width_ratios=[5, 1], sharey=True)
        heats = panels[::2]
        for side, player in zip(panels[1::2], players, strict=True):
            _bin_averages(side, result, player)
    highest = max(result.card_bins.polarizability.max(), 0.01)
    for heat, player in zip(heats, players, strict=True):
        cards, cells = of(result.cards, player).card[::-1], of(result.card_bins, player)
        cells = cells.pivot(index="bin", columns="card", values="polarizability")
        cells = cells.reindex(index=range(bins), columns=cards)
        image = heat.imshow(cells, cmap=SCALE, vmin=0, vmax=highest, origin="lower", aspect="auto")
        some = thinned(bins, 10)
        heat.set_xticks(range(len(cards)), cards, size=7.5, rotation=90)
        heat.set_yticks(np.arange(bins)[some], bin_labels(bins)[some], size=8)
        heat.set(ylabel="equity now", xlabel="next card")
    canvas.figure.colorbar(image, ax=panels, label="index", shrink=0.7, pad=0.01)
    return canvas.figure


def _bin_averages(panel: Axes, result: BoardAnalysis, player: str) -> None:
    bins = of(result.bins, player)
    panel.barh(
        bins.bin, bins.polarizability, color=COLOURS[WITH_A_THIRD.index(player)], label="average"
    )
    panel.barh(bins.bin, bins["floor"], color="black", height=0.4, label="floor")
    panel.set(xlabel="index", xlim=(0, max(result.bins.polarizability.max() * 1.1, 0.01)))
    panel.legend(fontsize=8, loc="upper right")


def _need_a_next_card(result: BoardAnalysis) -> None:
    if len(result.board) == 5:
        raise InputError(f"This plot needs a card to come, and {result.board} is a river.")
