"""Plots of `board_atlas`."""

import numpy as np
from matplotlib.figure import Figure

from polarize.polarizability.atlas import Atlas, average_figures
from polarize.polarizability.index import PLAYERS
from polarize.reports.plots.style import COLOURS, GREY, canvas, in_percent, literal, plot_of
from polarize.reports.shaping import by_texture


@plot_of(Atlas, made_by="board_atlas")
def atlas_scatter(result: Atlas) -> Figure:
    """Every board's equity against its index, by suits."""
    title = f"Equity and polarizability index by board ({result.bin_count} bins)"
    figure, panels = canvas(title, 1, 2, (11, 5), sharey=True)
    groups = by_texture(result.boards)["suits"]
    for panel, player, recipe in zip(panels, PLAYERS, result.recipes, strict=True):
        for (name, boards), colour, marker in zip(groups, COLOURS, "o^s", strict=False):
            x, y = boards[f"{player}_equity"], boards[f"{player}_polarizability"]
            size = 9 if len(result.boards) > 200 else 40
            panel.scatter(x, y, s=size, alpha=0.6, color=colour, marker=marker, lw=0, label=name)
        panel.set(title=f"{player}: {literal(recipe.name)}", xlabel="range equity")
        in_percent(panel, "x")
    panels[0].set_ylabel("index")
    panels[0].legend()
    return figure


@plot_of(Atlas, made_by="board_atlas")
def atlas_textures(result: Atlas) -> Figure:
    """The hero's equity and both players' index, averaged over each texture."""
    groups = [group for kind in by_texture(result.boards).values() for group in [*kind, None]][:-1]
    rows = np.array([place for place, group in enumerate(groups) if group])
    means = [average_figures(group[1]) for group in groups if group]
    figure, (equity, index) = canvas("Averages by texture", 1, 2, (10, 7), sharey=True)
    equity.axvline(0.5, color=GREY, linewidth=0.8)
    equity.barh(rows, [mean["hero_equity"] - 0.5 for mean in means], left=0.5, color=COLOURS[0])
    equity.set_yticks(rows, [group[0] for group in groups if group])
    equity.set_xlabel("hero's equity")
    equity.invert_yaxis()
    in_percent(equity, "x")
    for seat, player in enumerate(PLAYERS):
        values = [mean[f"{player}_polarizability"] for mean in means]
        index.barh(rows + 0.4 * seat - 0.2, values, 0.4, color=COLOURS[seat], label=player)
    index.set_xlabel(f"polarizability index ({result.bin_count} bins)")
    figure.legend(loc="outside lower right", ncols=2)
    return figure
