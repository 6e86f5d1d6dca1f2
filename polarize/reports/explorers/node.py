"""The nodes of a solution."""

from collections.abc import Callable, Iterator
from itertools import islice, pairwise

import numpy as np

from polarize.betting.rules import SEATS
from polarize.betting.tree import NodeKind
from polarize.core.cards import CARD_NAMES, cards_text
from polarize.reports.explorers.packing import Data, by_card, kinds_data, packed, plain, table_data
from polarize.reports.shaping import action_name, action_names, of
from polarize.solver.node_tables import NodeTables
from polarize.solver.solved import SolvedNode, way_to

MOST_NODES = 40  # of one street, on a page


def node_data(tables: NodeTables, verdict: str) -> Data:
    here, reached = tables.here, tables.is_reached
    players = [_player(tables, seat) for seat in range(2)] if reached else []
    forms = {"Combos": "amount", "Equity": "percent", "EV, bb": "bb", "Realization": "whole"}
    return {
        **_place(here),
        "board": str(here.board),
        "pot": here.pot,
        "verdict": verdict,
        "path": list(_path(here)),
        "actor": here.node.player if here.options else None,
        "actions": _actions(tables) if reached else [],
        "kinds": kinds_data(here.board),
        "players": players,
        "headline": table_data(
            {"": "text", **forms}, ([p["name"], *p["summary"].values()] for p in players)
        ),
        "by_kind": _by_kind(tables) if reached and len(here.options) > 1 else None,
    }


def walk_data(focus: NodeTables, verdict: Callable[[NodeTables], str]) -> Data:
    """Return the nodes of each street on the way to the focus."""
    solved, start_at = focus.here.whole, _place(focus.here)
    line, cards = focus.here.node.line, focus.here.board[len(solved.spot.board) :]
    way = [
        solved.at(node.line, cards[: node.street]) for node in way_to(solved.spot.tree, line, cards)
    ]
    starts = [way[0], *(now for last, now in pairwise(way) if now.board != last.board)]
    visited = {
        (p.node.line, p.board): p for start in starts for p in islice(_street(start), MOST_NODES)
    }
    visited |= {(here.node.line, here.board): here for here in way}
    nodes = [node_data(tables, verdict(tables)) for tables in map(NodeTables, visited.values())]
    return {"kind": "walk", "nodes": nodes, "start": start_at}


def _street(start: SolvedNode) -> Iterator[SolvedNode]:
    visited = [start]
    for here in visited:  # which grows as it goes
        yield here
        visited += here.options


def _place(here: SolvedNode) -> Data:
    cards = here.board[len(here.whole.spot.board) :]
    return {"line": str(here.node.line), "cards": cards_text(cards)}


def _path(here: SolvedNode) -> Iterator[Data]:
    spot = here.whole.spot
    cards = here.board[len(spot.board) :]
    yield {"line": "root", "cards": "", "dealt": str(spot.board)}
    for last, node in pairwise(way_to(spot.tree, here.node.line, cards)):
        step = {"line": str(node.line), "cards": cards_text(cards[: node.street])}
        if last.kind is NodeKind.CHANCE:
            yield step | {"dealt": CARD_NAMES[cards[last.street]]}
        else:
            yield step | {"label": f"{SEATS[last.player].upper()} {action_name(node, spot.tree)}"}


def _live(here: SolvedNode, seat: int) -> list[int]:
    return np.flatnonzero(here.probability[seat])[::-1].tolist()


def _player(tables: NodeTables, seat: int) -> Data:
    hands, summary = of(tables.hands, SEATS[seat]), tables.summary
    equity, ev = summary[f"{SEATS[seat]}_equity"], summary[f"{SEATS[seat]}_ev"]
    return {
        "name": SEATS[seat].upper(),
        "summary": {
            "combos": round(float(hands.weight.sum()), 1),
            "equity": equity,
            "ev": ev,
            "realization": ev / (equity * summary["pot"]) if equity else None,
        },
        "combos": _live(tables.here, seat),
        **{name: packed(hands[name]) for name in ("weight", "probability", "equity", "ev")},
        "cards": by_card(tables.cards, SEATS[seat]),
    }


def _actions(tables: NodeTables) -> list[Data]:
    here = tables.here
    live = _live(here, here.node.player)
    return [
        {
            "name": name,
            **{key: plain(row[key]) for key in ("action", "line", "frequency")},
            "shares": packed(here.frequencies[k, live]),
            "evs": packed(here.action_evs[k, live]),
        }
        for k, (name, row) in enumerate(
            zip(action_names(here), tables.actions.to_dict("records"), strict=True)
        )
    ]


def _by_kind(tables: NodeTables) -> Data:
    table, count = tables.categories, len(tables.here.options)
    shares = table.frequency.to_numpy().reshape(-1, count)
    rows = zip(table.name[::count], table.combos[::count].round(1), *shares.T, strict=True)
    forms = dict.fromkeys(action_names(tables.here), "whole")
    return table_data(
        {"Kind": "text", "Combos": "amount", **forms}, (r for r in rows if r[0] != "none")
    )
