"""`polarize atlas`."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import pandas as pd

from polarize.atlas.survey import Atlas, average_figures, by_texture
from polarize.atlas.view.solved import EXTREMES, MOST_LISTED, solved_blocks
from polarize.board.expected import KEYS
from polarize.board.index import PLAYERS
from polarize.ranges.view import as_read
from polarize.reports.blocks import Block, Facts, Heading, Report, Table, Text
from polarize.reports.dispatch import view
from polarize.reports.words import counted, figure, percent

if TYPE_CHECKING:
    from matplotlib.figure import Figure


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
        "expected\npol. EV",
    ]
    groups = _groups(boards)
    averages = Table(headers, [_row(name, group) for name, group in groups])
    equities: list[Block] = [averages]
    if len(boards) > MOST_LISTED:
        equities = [*_extremes(result), Heading("Averages by texture"), averages]
    if not pd.isna(error := boards[KEYS[1]].max()):
        said = "The last column is the hero's polarizability EV as foretold with no solve"
        equities.append(Text(f"{said}, give or take {error:.1%} of the pot.", quiet=True))
    title = f"Atlas of {counted(len(boards), 'board')}"
    if result.solves and result.solves.after:
        title += f", after {result.solves.after}"
    elif boards.weight.sum() > len(boards):
        title += f", which stand for {boards.weight.sum():,} flops"
    blocks = [Text(_verdict(result)), Facts(read), *equities]
    if result.solves:
        blocks = [*solved_blocks(result, result.solves, read, groups)]
    return Report(
        title,
        blocks,
        figures=lambda: _figures(result),
        sortable=("boards",),
        details=([Heading("Equity and the index"), *equities] if result.solves else []),
    )


def _verdict(result: Atlas) -> str:
    boards = result.boards
    best, worst = (
        boards.loc[row] for row in (boards.hero_equity.idxmax(), boards.hero_equity.idxmin())
    )
    said = f"Hero has {percent(result.summary['hero_equity'])} equity on average"
    if len(boards) == 1:
        return f"{said}."
    ends = (f"{percent(row.hero_equity)} on {row.board}" for row in (worst, best))
    return f"{said}, from {' to '.join(ends)}."


def _groups(boards: pd.DataFrame) -> list[tuple[str, pd.DataFrame]]:
    """All the boards, and then each of a few, or each texture of many."""
    if len(boards) <= MOST_LISTED:
        return [("all", boards), *((name, boards.iloc[[n]]) for n, name in enumerate(boards.board))]
    return [("all", boards), *(group for kind in by_texture(boards).values() for group in kind)]


def _row(name: str, boards: pd.DataFrame) -> list[str]:
    mean = average_figures(boards)
    spreads = (mean[f"{p}_{name}"] for name in ("polarization", "polarizability") for p in PLAYERS)
    equity, gain = percent(mean["hero_equity"]), figure(mean[KEYS[0]], "+.1%")
    return [name, f"{boards.weight.sum():,}", equity, *map(figure, spreads), gain]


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
    from polarize.atlas import plots as atlas

    plots = [atlas.atlas_parts, atlas.atlas_index_against_ev] if result.has_parts else []
    plots += [atlas.atlas_scatter, atlas.atlas_textures]
    return {plot.__name__: plot(result) for plot in plots}
