"""Plots of `analyze_board`."""

from matplotlib.figure import Figure

from polarize.core.board import parse_next_card
from polarize.core.cards import CARD_NAMES
from polarize.core.errors import InputError
from polarize.equity.seating import cannot_come
from polarize.polarizability.board import BoardAnalysis
from polarize.polarizability.index import PLAYERS
from polarize.reports.plots.style import (
    BLUE,
    COLOURS,
    GREEN,
    GREY,
    ORANGE,
    SCALE,
    canvas,
    equity_curve,
    equity_grids,
    in_percent,
    literal,
    plot_of,
    thinned,
)
from polarize.reports.shaping import bin_labels, class_means, of

_STREET_COLOURS = {"preflop": GREY, "flop": ORANGE, "turn": BLUE, "river": GREEN}


@plot_of(BoardAnalysis, made_by="analyze_board")
def equity_distributions(result: BoardAnalysis) -> Figure:
    """Each player's hands in order of equity, on every street so far."""
    figure, panels = canvas(f"Equity by street: {result.summary['board']}", 1, 2, sharey=True)
    for panel, player, title in zip(panels, PLAYERS, _titles(result), strict=True):
        for street, hands in of(result.streets, player).groupby("street", sort=False):
            equity_curve(panel, hands, label=street, color=_STREET_COLOURS[street])
        panel.set_title(title)
    panels[0].set_ylabel("equity")
    panels[0].legend(loc="upper left")
    return figure


@plot_of(BoardAnalysis, made_by="analyze_board")
def equity_grid(result: BoardAnalysis) -> Figure:
    """Each class's equity on the 13 x 13 grid, for both players."""
    grids = (class_means(of(result.hands, player), "equity") for player in PLAYERS)
    title = f"Equity by class on {result.summary['board']}"
    return equity_grids(title, dict(zip(_titles(result), grids, strict=True)))


@plot_of(BoardAnalysis, made_by="analyze_board")
def equity_after_card(result: BoardAnalysis, card: str | None = None) -> Figure:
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
    title = f"Equity on {result.summary['board']}, and after {name} ({bins} bins)"
    figure, panels = canvas(title, 1, 2, (11, 5.6), sharey=True)
    for seat, (panel, player) in enumerate(zip(panels, PLAYERS, strict=True)):
        runouts, cells = (of(t, player) for t in (result.runouts, result.card_bins))
        runouts, cells = runouts[runouts.card == name], cells[cells.card == name]
        now = runouts.hand.map(of(result.hands, player).set_index("hand").equity)
        middles = (cells.bin + 0.5) / bins
        panel.plot([0, 1], [0, 1], color=GREY, linewidth=0.8)
        panel.scatter(now, runouts.equity, s=12, alpha=0.4, color=COLOURS[seat], label="hands")
        panel.errorbar(
            middles, cells["mean"], cells.sd, fmt="D", color="black", capsize=3, label="mean ± sd"
        )
        top = panel.secondary_xaxis("top")
        some = thinned(bins, 25)
        top.set_xticks(middles[some], [f"{i:.2f}" for i in cells.polarizability[some]], size=8)
        top.tick_params(length=0, labelrotation=90 * (bins > 12))
        top.set_xlabel("each bin's index", size=9)
        panel.set(xlim=(0, 1), ylim=(-0.05, 1.05), xlabel="equity now", title=_titles(result)[seat])
        in_percent(panel)
    panels[0].set_ylabel(f"equity after {name}")
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside lower center", ncols=2)
    return figure


@plot_of(BoardAnalysis, made_by="analyze_board")
def index_by_card(result: BoardAnalysis) -> Figure:
    """The index of every bin on every next card, with each bin's average over the cards."""
    _need_a_next_card(result)
    bins = result.bin_count
    title = f"Polarizability index by card and bin on {result.summary['board']} ({bins} bins)"
    figure, panels = canvas(title, 2, 2, (12, 7), width_ratios=[5, 1], sharey=True)
    highest = max(result.card_bins.polarizability.max(), 0.01)
    for seat, player in enumerate(PLAYERS):
        heat, side = panels[2 * seat : 2 * seat + 2]
        cards = of(result.cards, player).card[::-1]
        cells = of(result.card_bins, player).pivot(
            index="bin", columns="card", values="polarizability"
        )
        cells = cells.reindex(index=range(bins), columns=cards)
        image = heat.imshow(cells, cmap=SCALE, vmin=0, vmax=highest, origin="lower", aspect="auto")
        some = thinned(bins, 10)
        heat.set_xticks(range(len(cards)), cards, size=7.5, rotation=90)
        heat.set_yticks(range(bins)[some], bin_labels(bins)[some], size=8)
        heat.set(title=_titles(result)[seat], ylabel="equity now", xlabel="next card")
        by_bin = of(result.bins, player)
        side.barh(by_bin.bin, by_bin.polarizability, color=COLOURS[seat], label="average")
        side.barh(by_bin.bin, by_bin["floor"], color="black", height=0.4, label="floor")
        side.set(xlabel="index", xlim=(0, max(result.bins.polarizability.max() * 1.1, 0.01)))
        side.legend(fontsize=8, loc="upper right")
    figure.colorbar(image, ax=panels, label="index", shrink=0.7, pad=0.01)
    return figure


def _titles(result: BoardAnalysis) -> list[str]:
    return [f"{p}: {literal(held.name)}" for p, held in zip(PLAYERS, result.ranges, strict=True)]


def _need_a_next_card(result: BoardAnalysis) -> None:
    if len(result.board) == 5:
        raise InputError(
            f"This plot needs a card to come, and {result.summary['board']} is a river."
        )
