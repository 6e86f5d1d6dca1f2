"""Plots of `board_atlas`."""

from typing import Unpack

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from polarize.atlas.survey import Atlas, average_figures, by_texture
from polarize.board.index import PLAYERS
from polarize.core.errors import InputError
from polarize.reports.canvas import Canvas, Look, plot_of
from polarize.reports.style import COLOURS, GREY, in_percent, label_points
from polarize.theory.ev_parts import PARTS


@plot_of(Atlas, made_by="board_atlas")
def atlas_scatter(result: Atlas, **look: Unpack[Look]) -> Figure:
    """Every board's equity against its index, by suits."""
    title = f"Equity and polarizability index by board ({result.bin_count} bins)"
    canvas, boards = Canvas(result, look, title), result.boards
    panels = canvas.side_by_side(players := canvas.players(PLAYERS), 5.2)
    for panel, player in zip(panels, players, strict=True):
        _by_suits(panel, boards, boards[f"{player}_equity"], boards[f"{player}_polarizability"])
        panel.set_xlabel("range equity")
        in_percent(panel, "x")
    panels[0].set_ylabel("index")
    canvas.legend(panels[0].get_legend_handles_labels()[0])
    return canvas.figure


@plot_of(Atlas, made_by="board_atlas")
def atlas_textures(result: Atlas, **look: Unpack[Look]) -> Figure:
    """A player's equity, by default the hero's, and the index, averaged over each texture."""
    canvas = Canvas(result, look, "Averages by texture")
    players = canvas.players(PLAYERS)
    equity, index = canvas.panels(["", ""], (10, 7), sharey=True)
    means = _texture_rows(equity, result)
    equity.axvline(0.5, color=GREY, linewidth=0.8)
    colour = COLOURS[PLAYERS.index(players[0])]
    equity.barh(means.index, means[f"{players[0]}_equity"] - 0.5, left=0.5, color=colour)
    equity.set_xlabel(f"{players[0]}'s equity")
    in_percent(equity, "x")
    for player in players:
        seat, values = PLAYERS.index(player), means[f"{player}_polarizability"]
        index.barh(means.index + 0.4 * seat - 0.2, values, 0.4, color=COLOURS[seat], label=player)
    index.set_xlabel(f"polarizability index ({result.bin_count} bins)")
    canvas.legend(index.get_legend_handles_labels()[0])
    return canvas.figure


@plot_of(Atlas, made_by="board_atlas")
def atlas_parts(result: Atlas, **look: Unpack[Look]) -> Figure:
    """What a player gains beyond equity on each texture, part by part; by default the hero."""
    canvas = Canvas(result, look, "Which textures gain from which part of EV")
    player, sign = _side(canvas, result)
    (panel,) = canvas.panels(size=(9, 8.5))
    means = _texture_rows(panel, result)
    for k, part in enumerate(PARTS[1:]):
        places, name = means.index + 0.28 * (k - 1), part.removesuffix("_ev")
        panel.barh(places, sign * means[part], 0.28, color=COLOURS[k], label=name)
    panel.axvline(0, color="black", linewidth=0.8)
    panel.set_xlabel(f"{player}'s gain, as a share of the pot")
    panel.grid(visible=True, axis="x", alpha=0.25)
    in_percent(panel, "x")
    canvas.legend(panel.get_legend_handles_labels()[0])
    return canvas.figure


@plot_of(Atlas, made_by="board_atlas")
def atlas_index_against_ev(result: Atlas, **look: Unpack[Look]) -> Figure:
    """Each board's lead in the index against its polarizability EV; by default the hero's."""
    correlation = result.summary.get("index_correlation")
    fit = "" if correlation is None else f": correlation {correlation:z.2f}"
    canvas = Canvas(result, look, f"The index against polarizability EV{fit}")
    player, sign = _side(canvas, result)
    (panel,) = canvas.panels(size=(9, 6))
    panel.axhline(0, color=GREY, linewidth=0.8)
    _by_suits(
        panel, result.boards, sign * result.index_lead, sign * result.boards.polarizability_ev
    )
    panel.set_xlabel(f"{player}'s index less the other player's ({result.bin_count} bins)")
    panel.set_ylabel(f"{player}'s polarizability EV, share of the pot")
    in_percent(panel, "y")
    canvas.legend(panel.get_legend_handles_labels()[0])
    return canvas.figure


def _side(canvas: Canvas, result: Atlas) -> tuple[str, int]:
    """What the hero gains from a part, the villain loses."""
    if not result.solves:
        raise InputError("This plot needs a solved atlas. Make one with solve=True.")
    if not result.has_parts:
        raise InputError("This plot needs the parts of EV. Solve the atlas without fast=True.")
    player = canvas.players(PLAYERS)[0]
    return player, 1 if player == "hero" else -1


def _by_suits(panel: Axes, boards: pd.DataFrame, x: pd.Series, y: pd.Series) -> None:
    size = 9 if len(boards) > 200 else 40
    for (name, group), colour, marker in zip(
        by_texture(boards)["suits"], COLOURS, "o^s", strict=False
    ):
        own = x[group.index], y[group.index]
        panel.scatter(*own, s=size, alpha=0.6, color=colour, marker=marker, lw=0, label=name)
    label_points(panel, x, y, boards.board)


def _texture_rows(panel: Axes, result: Atlas) -> pd.DataFrame:
    """Name a row for each texture, with a gap between kinds, and return the means by their row."""
    groups = [group for kind in by_texture(result.boards).values() for group in [*kind, None]]
    rows = {place: group for place, group in enumerate(groups) if group}
    panel.set_yticks(list(rows), [f"{name} ({len(boards):,})" for name, boards in rows.values()])
    panel.set_ylabel("texture (boards)")
    panel.invert_yaxis()
    return pd.DataFrame([average_figures(boards) for _, boards in rows.values()], list(rows))
