"""The decision at one node: for the range, for one hand, by class and by kind."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from polarize.core.cards import COMBO_NAMES
from polarize.postflop.coaching import in_words
from polarize.postflop.node_tables import NodeTables, class_frequencies
from polarize.postflop.reasons import HandReasons, reasons_of
from polarize.reports.blocks import Block, Heading, Table, Text
from polarize.reports.grids import share_grid
from polarize.reports.words import amount, figure, percent
from polarize.spots.units import ev_amount
from polarize.strength.view import kinds_with_traits, tables_by_kind

MOST_COLUMNS = 6


def actions(tables: NodeTables) -> Table:
    rows = [
        [name, row.line, figure(row.amount, ".2f"), percent(row.frequency)]
        for name, row in zip(tables.here.action_names, tables.actions.itertuples(), strict=True)
    ]
    return Table(["action", "line", "to, bb", "frequency"], rows, "<<")


def one_hand(tables: NodeTables) -> Iterator[Block]:
    if tables.hand is None:
        return
    name, here, spot = COMBO_NAMES[tables.hand], tables.here, tables.here.whole.spot
    rows = tables.hands[tables.hands.hand == name]
    acting = rows[rows.player == tables.summary["to_act"]]
    rows = acting if len(acting) else rows
    for row, kind in zip(rows.itertuples(), kinds_with_traits(rows), strict=True):
        out = "" if row.player in tables.live_seats else ", folded"
        yield Heading(
            f"{row.player.upper()}'s {name}{out}: {kind}, "
            f"equity {percent(row.equity)}, EV {ev_amount(spot, row.ev)}"
        )
    actor = here.node.player
    if not here.options or not here.whole.spot.weights[actor, tables.hand]:
        if rows.empty:
            yield Text(f"{name} does not come here.")
        return
    if acting.empty:
        yield Text(f"{here.node.seat.upper()}'s {name} does not come here. If it did:")
    if found := reasons_of(here, tables.hand):
        said = in_words(found, here.solved.roughness)
        most = max(found.actions, key=lambda action: action.frequency)
        if here.is_locked and not said.lower().startswith(most.name):
            locked = f"With the lock, it is to {most.name} {most.frequency:.0%} of the time."
            said = f"{locked} If it were free: {said}"
        yield from (Text(said), _reasons(found))
        if found.rivals > 1:
            yield Text("They fold only if both opponents do.", quiet=True)


def _reasons(found: HandReasons) -> Table:
    best = max(action.ev for action in found.actions)
    ev = f"EV, {found.unit}".replace(" prizes", "\nprizes")
    headers, form = ["action", "frequency", ev, "loses"], f".{found.digits}f"
    return Table(
        [*headers, "they\nfold", "equity if\nthey go on", "pot\ndenied", "blockers,\npoints"],
        [
            [
                *(one.name, percent(one.frequency), figure(one.ev, form)),
                figure(best - one.ev, form),
                *(percent(share, 0) for share in (one.folds, one.equity_on, one.denied)),
                figure(100 * one.blockers, "+.1f"),
            ]
            for one in found.actions
        ],
    )


def by_class(tables: NodeTables) -> Iterator[Block]:
    here = tables.here
    each = zip(here.action_names, tables.actions.frequency, class_frequencies(here), strict=True)
    for name, frequency, shares in [*each][1:]:
        if frequency >= 0.005:
            yield share_grid(shares, f"How often to {name}, in %.")


def by_kind(tables: NodeTables) -> Iterator[Block]:
    names = tables.here.action_names
    shown = np.sort(np.argsort(-tables.actions.frequency.to_numpy(), kind="stable")[:MOST_COLUMNS])

    def cells(kind: pd.DataFrame) -> list[str]:
        shares = (percent(share, 0) for share in kind.frequency.iloc[shown])
        return [amount(round(kind.combos.iloc[0], 1)), *shares]

    yield Heading("By kind of hand")
    headers = ["combos", *(names[k].replace(" ", "\n", 1) for k in shown)]
    yield from tables_by_kind(tables.categories, headers, cells)
