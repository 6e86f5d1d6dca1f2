"""`polarize atlas`."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import pandas as pd

from polarize.polarizability.atlas import Atlas, average_figures
from polarize.polarizability.index import PLAYERS
from polarize.reports.blocks import Block, Facts, Heading, Report, Table
from polarize.reports.shaping import by_texture
from polarize.reports.views import view
from polarize.reports.views.common import as_read, counted, figure, percent

if TYPE_CHECKING:
    from matplotlib.figure import Figure

EXTREMES = 3
MOST_LISTED = 20


@view.register
def report(result: Atlas) -> Report:
    boards = result.boards
    read = [
        (
            player.capitalize(),
            as_read(recipe.whole) + "".join(f" | {f.text}" for f in recipe.filters),
        )
        for player, recipe in zip(PLAYERS, result.recipes, strict=True)
    ]
    headers = [
        *["", "boards", "hero\nequity", "polarization\nhero", "villain"],
        *[f"index, {counted(result.bin_count, 'bin')}\nhero", "villain"],
    ]
    blocks: list[Block] = [Facts(read)]
    rows = [_row("all", boards)]
    if len(boards) <= MOST_LISTED:
        rows += [_row(board, boards.iloc[[place]]) for place, board in enumerate(boards.board)]
        blocks.append(Table(headers, rows))
    else:
        rows += [
            _row(name, group) for groups in by_texture(boards).values() for name, group in groups
        ]
        blocks += [*_extremes(result), Heading("Averages by texture"), Table(headers, rows)]
    title = f"Atlas of {counted(len(boards), 'board')}"
    if boards.weight.sum() > len(boards):
        title += f", which stand for {boards.weight.sum():,} flops"
    return Report(title, blocks, figures=lambda: _figures(result), sortable=("boards",))


def _row(name: str, boards: pd.DataFrame) -> list[str]:
    mean = average_figures(boards)
    spreads = (mean[f"{p}_{name}"] for name in ("polarization", "polarizability") for p in PLAYERS)
    return [name, f"{boards.weight.sum():,}", percent(mean["hero_equity"]), *map(figure, spreads)]


def _extremes(result: Atlas) -> Iterator[Block]:
    yield Heading(f"Extremes (the index at {counted(result.bin_count, 'bin')})")
    rows = []
    for label, column, form in [
        ("hero equity", "hero_equity", ".1%"),
        ("hero index", "hero_polarizability", ".3f"),
        ("villain index", "villain_polarizability", ".3f"),
    ]:
        ranked = result.boards.dropna(subset=column).sort_values(column)
        cells = [
            f"{b} {value:{form}}" for b, value in zip(ranked.board, ranked[column], strict=True)
        ]
        if len(cells) >= EXTREMES:
            shown = EXTREMES if ranked.board.str.len().max() == 6 else 2
            rows += [[label, "high", *cells[::-1][:shown]], ["", "low", *cells[:shown]]]
    width = min(map(len, rows))
    yield Table([""] * width, [row[:width] for row in rows], "<<")


def _figures(result: Atlas) -> dict[str, "Figure"]:
    from polarize.reports.plots import atlas

    return {plot.__name__: plot(result) for plot in (atlas.atlas_scatter, atlas.atlas_textures)}
