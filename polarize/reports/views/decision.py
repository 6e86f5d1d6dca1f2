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
from polarize.solver.position import Position

MOST_COLUMNS = 6


def actions(position: Position) -> Table:
    rows = [
        [name, row.line, figure(row.amount, ".2f"), percent(row.frequency)]
        for name, row in zip(
            action_names(position.point), position.actions.itertuples(), strict=True
        )
    ]
    return Table(["action", "line", "to, bb", "frequency"], rows, "<<")


def one_hand(position: Position) -> Iterator[Block]:
    if position.hand is None:
        return
    name, point = COMBO_NAMES[position.hand], position.point
    rows = position.hands[position.hands.hand == name]
    acting = rows[rows.player == position.summary["to_act"]]
    rows = acting if len(acting) else rows
    for row, kind in zip(rows.itertuples(), kinds_with_traits(rows), strict=True):
        yield Heading(
            f"{row.player.upper()}'s {name}: {kind}, "
            f"equity {percent(row.equity)}, EV {row.ev:z.2f} bb"
        )
    actor = point.node.player
    if not point.options or not point.whole.spot.weights[actor, position.hand]:
        yield from [Text(f"{name} does not come here.")] * rows.empty
        return
    if acting.empty:
        yield Text(f"{SEATS[actor].upper()}'s {name} does not come here. If it did:")
    evs, shares = point.action_evs[:, position.hand], point.frequencies[:, position.hand]
    yield Table(
        ["action", "frequency", "EV, bb", "loses"],
        [
            [action, percent(share), figure(ev, ".2f"), figure(evs.max() - ev, ".2f")]
            for action, share, ev in zip(action_names(point), shares, evs, strict=True)
        ],
    )


def by_class(position: Position) -> Iterator[Block]:
    chances = of(position.hands, position.summary["to_act"]).set_index("hand").probability
    rows = position.strategy.assign(probability=position.strategy.hand.map(chances))
    for name, action in list(
        zip(action_names(position.point), position.actions.itertuples(), strict=True)
    )[1:]:
        if action.frequency >= 0.005:
            shares = class_means(rows[rows.line == action.line], "frequency")
            yield share_grid(shares, f"How often to {name}, in %.")


def by_kind(position: Position) -> Iterator[Block]:
    names = action_names(position.point)
    shown = np.sort(
        np.argsort(-position.actions.frequency.to_numpy(), kind="stable")[:MOST_COLUMNS]
    )

    def cells(kind: pd.DataFrame) -> list[str]:
        shares = (percent(share, 0) for share in kind.frequency.iloc[shown])
        return [amount(round(kind.combos.iloc[0], 1)), *shares]

    yield Heading("By kind of hand")
    headers = ["combos", *(names[k].replace(" ", "\n", 1) for k in shown)]
    yield from tables_by_kind(position.categories, headers, cells)
