"""Plots of `range_equity`."""

from itertools import cycle

from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from polarize.analyses.equity import RangeEquity
from polarize.reports.plots.style import (
    COLOURS,
    canvas,
    equity_curve,
    equity_grids,
    literal,
    plot_of,
    thinned,
)
from polarize.reports.shaping import class_means, of


@plot_of(RangeEquity, made_by="range_equity")
def equity_curves(result: RangeEquity) -> Figure:
    """Each range's hands in order of equity."""
    figure, (panel,) = canvas(f"Equity of each hand {_where(result)}")
    for (player, name), colour in zip(_names(result).items(), cycle([*COLOURS, "black"])):
        equity_curve(panel, of(result.hands, player), label=name, color=colour)
    panel.set_ylabel("equity")
    figure.legend(loc="outside right center")
    return figure


@plot_of(RangeEquity, made_by="range_equity")
def class_equity(result: RangeEquity) -> Figure:
    """Each class's equity on the 13 x 13 grid, for every range."""
    grids = {name: class_means(of(result.hands, p), "equity") for p, name in _names(result).items()}
    return equity_grids(f"Equity by class {_where(result)}", grids)


@plot_of(RangeEquity, made_by="range_equity")
def class_matrix(result: RangeEquity) -> Figure:
    """Class against class for two ranges, each from its strongest class to its weakest."""
    matrix = result.class_matrix
    rows, columns = matrix.mean(axis=1).sort_values().index[::-1], matrix.mean().sort_values().index
    figure, (panel,) = canvas(f"Class against class {_where(result)}", size=(10, 8.5))
    image = panel.imshow(matrix.loc[rows, columns], cmap="RdBu", vmin=0, vmax=1, aspect="auto")
    for axis, names, label in zip(
        (panel.yaxis, panel.xaxis), (rows, columns), _names(result).values(), strict=True
    ):
        some = thinned(len(names), 60)
        axis.set_ticks(range(len(names))[some], names[some], size=7.5)
        axis.set_label_text(f"player {label}")
    panel.tick_params("x", labelrotation=90)
    figure.colorbar(image, label="player 1's equity", format=PercentFormatter(1), shrink=0.8)
    return figure


def _names(result: RangeEquity) -> dict[int, str]:
    return {n: f"{n}: {literal(held.name)}" for n, held in enumerate(result.ranges, start=1)}


def _where(result: RangeEquity) -> str:
    return f"on {result.summary['board']}" if result.board else "before the flop"
