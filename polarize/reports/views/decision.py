"""The decision at one node: for the range, for one hand, by class and by kind."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from polarize.betting.rules import SEATS
from polarize.core.cards import COMBO_NAMES
from polarize.reports.blocks import Block, Heading, Table, Text
from polarize.reports.shaping import action_names, class_means, of
from polarize.reports.views.common import (
    amount,
    figure,
    kinds_with_traits,
    percent,
    share_grid,
    tables_by_kind,
)
from polarize.solver.node_tables import NodeTables

MOST_COLUMNS = 6


def actions(tables: NodeTables) -> Table:
    rows = [
        [name, row.line, figure(row.amount, ".2f"), percent(row.frequency)]
        for name, row in zip(action_names(tables.here), tables.actions.itertuples(), strict=True)
    ]
    return Table(["action", "line", "to, bb", "frequency"], rows, "<<")


def one_hand(tables: NodeTables) -> Iterator[Block]:
    if tables.hand is None:
        return
    name, here = COMBO_NAMES[tables.hand], tables.here
    rows = tables.hands[tables.hands.hand == name]
    acting = rows[rows.player == tables.summary["to_act"]]
    rows = acting if len(acting) else rows
    for row, kind in zip(rows.itertuples(), kinds_with_traits(rows), strict=True):
        yield Heading(
            f"{row.player.upper()}'s {name}: {kind}, "
            f"equity {percent(row.equity)}, EV {row.ev:z.2f} bb"
        )
    actor = here.node.player
    if not here.options or not here.whole.spot.weights[actor, tables.hand]:
        if rows.empty:
            yield Text(f"{name} does not come here.")
        return
    if acting.empty:
        yield Text(f"{SEATS[actor].upper()}'s {name} does not come here. If it did:")
    evs, shares = here.action_evs[:, tables.hand], here.frequencies[:, tables.hand]
    yield Table(
        ["action", "frequency", "EV, bb", "loses"],
        [
            [action, percent(share), figure(ev, ".2f"), figure(evs.max() - ev, ".2f")]
            for action, share, ev in zip(action_names(here), shares, evs, strict=True)
        ],
    )


def by_class(tables: NodeTables) -> Iterator[Block]:
    chances = of(tables.hands, tables.summary["to_act"]).set_index("hand").probability
    rows = tables.strategy.assign(probability=tables.strategy.hand.map(chances))
    for name, action in list(
        zip(action_names(tables.here), tables.actions.itertuples(), strict=True)
    )[1:]:
        if action.frequency >= 0.005:
            shares = class_means(rows[rows.line == action.line], "frequency")
            yield share_grid(shares, f"How often to {name}, in %.")


def by_kind(tables: NodeTables) -> Iterator[Block]:
    names = action_names(tables.here)
    shown = np.sort(np.argsort(-tables.actions.frequency.to_numpy(), kind="stable")[:MOST_COLUMNS])

    def cells(kind: pd.DataFrame) -> list[str]:
        shares = (percent(share, 0) for share in kind.frequency.iloc[shown])
        return [amount(round(kind.combos.iloc[0], 1)), *shares]

    yield Heading("By kind of hand")
    headers = ["combos", *(names[k].replace(" ", "\n", 1) for k in shown)]
    yield from tables_by_kind(tables.categories, headers, cells)
