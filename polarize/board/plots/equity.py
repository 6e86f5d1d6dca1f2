"""Plots of `range_equity`."""

from itertools import cycle
from typing import Unpack

from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from polarize.board.analysis import BoardAnalysis
from polarize.board.range_equity import RangeEquity
from polarize.core.arrays import Floats
from polarize.reports.canvas import Canvas, Look, plot_of
from polarize.reports.shaping import class_means, of
from polarize.reports.style import COLOURS, class_heat, equity_curve, literal, thinned


@plot_of(RangeEquity, BoardAnalysis, made_by="range_equity or analyze_board")
def equity_curves(result: RangeEquity | BoardAnalysis, **look: Unpack[Look]) -> Figure:
    """Each range's hands in order of equity, one curve over another."""
    canvas, names = Canvas(result, look, f"Equity of each hand {_where(result)}"), _names(result)
    colours = dict(zip(names, cycle([*COLOURS, "black"])))
    (panel,) = canvas.panels(size=(9, 5))
    for player in canvas.players(list(names)):
        equity_curve(panel, of(result.hands, player), label=names[player], color=colours[player])
    panel.set_ylabel("equity")
    panel.legend(fontsize=9)
    return canvas.figure


@plot_of(RangeEquity, made_by="range_equity")
def class_equity(result: RangeEquity, **look: Unpack[Look]) -> Figure:
    """Each class's equity on the 13 x 13 grid, for every range."""
    canvas, names = Canvas(result, look, f"Equity by class {_where(result)}"), _names(result)
    players = canvas.players(list(names))
    return equity_grids(
        canvas, {names[p]: class_means(of(result.hands, p), "equity") for p in players}
    )


@plot_of(RangeEquity, made_by="range_equity")
def class_matrix(result: RangeEquity, **look: Unpack[Look]) -> Figure:
    """Class against class for two ranges, each from its strongest class to its weakest."""
    canvas, names = Canvas(result, look, f"Class against class {_where(result)}"), _names(result)
    player = canvas.players([1, 2])[0]
    matrix = result.class_matrix if player == 1 else 1 - result.class_matrix.T
    rows, columns = matrix.mean(axis=1).sort_values().index[::-1], matrix.mean().sort_values().index
    (panel,) = canvas.panels(size=(10, 8.5))
    image = panel.imshow(matrix.loc[rows, columns], cmap="RdBu", vmin=0, vmax=1, aspect="auto")
    for axis, classes, owner in ((panel.yaxis, rows, player), (panel.xaxis, columns, 3 - player)):
        some = thinned(len(classes), 60)
        axis.set_ticks(range(len(classes))[some], classes[some], size=7.5)
        axis.set_label_text(f"player {names[owner]}")
    panel.tick_params("x", labelrotation=90)
    label = f"player {player}'s equity"
    canvas.figure.colorbar(image, ax=panel, label=label, format=PercentFormatter(1), shrink=0.8)
    return canvas.figure


def equity_grids(canvas: Canvas, grids: dict[str, Floats]) -> Figure:
    columns = min(len(grids), 2 if len(grids) == 4 else 3)
    rows = -(-len(grids) // columns)
    panels = canvas.panels(list(grids), (5 * columns + 1, 5.2 * rows + 0.5), columns)
    for panel, equity in zip(panels, grids.values(), strict=True):
        image = class_heat(panel, equity)
    form = PercentFormatter(1)
    canvas.figure.colorbar(image, ax=panels, label="equity", format=form, shrink=0.8 / rows)
    return canvas.figure


def _names(result: RangeEquity | BoardAnalysis) -> dict[object, str]:
    players = zip(result.hands.player.unique().tolist(), result.ranges, strict=True)
    return {player: f"{player}: {literal(held.name)}" for player, held in players}


def _where(result: RangeEquity | BoardAnalysis) -> str:
    return f"on {result.board}" if result.board else "before the flop"
