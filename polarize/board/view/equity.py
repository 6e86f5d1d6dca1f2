"""`polarize equity`."""

from typing import TYPE_CHECKING

import pandas as pd

from polarize.board.range_equity import RangeEquity
from polarize.core.cards import CLASS_NAMES, cards_text
from polarize.ranges.view import as_read
from polarize.reports.blocks import Block, Explorer, Facts, Heading, Report, Table, Text
from polarize.reports.dispatch import view
from polarize.reports.grids import share_grid
from polarize.reports.packing import Data, packed
from polarize.reports.shaping import class_means, of
from polarize.reports.words import board_name, percent

if TYPE_CHECKING:
    from matplotlib.figure import Figure

FEWEST_CLASSES_FOR_A_GRID = 25


@view.register
def report(result: RangeEquity) -> Report:
    players, samples = result.players, result.summary["samples"]
    read = [
        (f"Player {row.player}", as_read(held, row.combos))
        for held, row in zip(result.ranges, players.itertuples(), strict=True)
    ]
    read += [("Dead", cards_text(result.dead))] if result.dead else []
    columns = ["equity", "win", "tie", *(["std_error"] if samples else [])]
    rows = [
        [f"Player {player}", *(percent(share, 2) for share in shares)]
        for player, shares in zip(players.player, players[columns].to_numpy(), strict=True)
    ]
    method = "Exact: every deal is counted."
    if samples:
        method = f"An estimate from {samples:,} random deals, with seed {result.seed}."
    headers = ["", *(column.replace("_", " ") for column in columns)]
    blocks: list[Block] = [Facts(read), Table(headers, rows), Text(method)]
    page: list[Block | Explorer] = [
        *blocks,
        *([Explorer(lambda: _matrix(result))] if len(players) == 2 else []),
    ]
    answered = len(blocks)
    for player in players.player if len(players) == 2 else [1]:
        blocks += _by_class(of(result.hands, player), player)
    return Report(
        f"Equity on {board_name(result.board)}" if result.board else "Equity before the flop",
        blocks,
        figures=lambda: _figures(result),
        extra_files=lambda: (
            {"class_matrix.csv": result.class_matrix.reset_index()} if len(players) == 2 else {}
        ),
        sortable=("hands",),
        page=[*page, *blocks[answered:]],
    )


def _matrix(result: RangeEquity) -> Data:
    matrix = result.class_matrix
    names = {"rows": list(matrix.index), "columns": list(matrix.columns)}
    return {"kind": "matrix", **names, "equity": packed(matrix)}


def _by_class(hands: pd.DataFrame, player: int) -> list[Block]:
    equity = class_means(hands, "equity")
    classes = hands.hand_class.nunique()
    heading = Heading(f"Player {player}'s equity by class")
    if classes >= FEWEST_CLASSES_FOR_A_GRID:
        return [heading, share_grid(equity, "In %.")]
    ranked = pd.Series(equity, CLASS_NAMES).dropna().sort_values(ascending=False)
    listed = ", ".join(f"{name} {percent(share)}" for name, share in ranked.items())
    return [heading, Text(listed)] if classes > 1 else []


def _figures(result: RangeEquity) -> dict[str, "Figure"]:
    from polarize.board.plots import equity

    plots = [equity.equity_curves, equity.class_equity]
    plots += [equity.class_matrix] if len(result.ranges) == 2 else []
    return {plot.__name__: plot(result) for plot in plots}
