"""The nodes of a solution."""

from collections.abc import Callable, Iterator
from itertools import islice, pairwise

import numpy as np

from polarize.betting.rules import SEATS
from polarize.betting.tree import Kind
from polarize.core.cards import CARD_NAMES, cards_text
from polarize.reports.explorers.packing import Data, by_card, kinds_data, packed, plain, table_data
from polarize.reports.shaping import action_name, action_names, of
from polarize.solver.position import Position
from polarize.solver.solved import Point, way_to

MOST_NODES = 40  # of one street, on a page


def node_data(position: Position, verdict: str) -> Data:
    point, reached = position.point, position.is_reached
    players = [_player(position, seat) for seat in range(2)] if reached else []
    forms = {"Combos": "amount", "Equity": "percent", "EV, bb": "bb", "Realization": "whole"}
    return {
        **_place(point),
        "board": str(point.board),
        "pot": point.pot,
        "verdict": verdict,
        "path": list(_path(point)),
        "actor": point.node.player if point.options else None,
        "actions": _actions(position) if reached else [],
        "kinds": kinds_data(point.board),
        "players": players,
        "headline": table_data(
            {"": "text", **forms}, ([p["name"], *p["summary"].values()] for p in players)
        ),
        "by_kind": _by_kind(position) if reached and len(point.options) > 1 else None,
    }


def walk_data(focus: Position, verdict: Callable[[Position], str]) -> Data:
    """Return the nodes of each street on the way to the focus."""
    solved, here = focus.point.whole, _place(focus.point)
    line, cards = focus.point.node.line, focus.point.board[len(solved.spot.board) :]
    way = [
        solved.at(node.line, cards[: node.street]) for node in way_to(solved.spot.tree, line, cards)
    ]
    starts = [way[0], *(now for last, now in pairwise(way) if now.board != last.board)]
    points = {
        (p.node.line, p.board): p for start in starts for p in islice(_street(start), MOST_NODES)
    }
    points |= {(point.node.line, point.board): point for point in way}
    nodes = [node_data(position, verdict(position)) for position in map(Position, points.values())]
    return {"kind": "walk", "nodes": nodes, "start": here}


def _street(start: Point) -> Iterator[Point]:
    points = [start]
    for point in points:  # which grows as it goes
        yield point
        points += point.options


def _place(point: Point) -> Data:
    cards = point.board[len(point.whole.spot.board) :]
    return {"line": str(point.node.line), "cards": cards_text(cards)}


def _path(point: Point) -> Iterator[Data]:
    spot = point.whole.spot
    cards = point.board[len(spot.board) :]
    yield {"line": "root", "cards": "", "dealt": str(spot.board)}
    for last, node in pairwise(way_to(spot.tree, point.node.line, cards)):
        step = {"line": str(node.line), "cards": cards_text(cards[: node.street])}
        if last.kind is Kind.CHANCE:
            yield step | {"dealt": CARD_NAMES[cards[last.street]]}
        else:
            yield step | {"label": f"{SEATS[last.player].upper()} {action_name(node, spot.tree)}"}


def _live(point: Point, seat: int) -> list[int]:
    return np.flatnonzero(point.probability[seat])[::-1].tolist()


def _player(position: Position, seat: int) -> Data:
    hands, summary = of(position.hands, SEATS[seat]), position.summary
    equity, ev = summary[f"{SEATS[seat]}_equity"], summary[f"{SEATS[seat]}_ev"]
    return {
        "name": SEATS[seat].upper(),
        "summary": {
            "combos": round(float(hands.weight.sum()), 1),
            "equity": equity,
            "ev": ev,
            "realization": ev / (equity * summary["pot"]) if equity else None,
        },
        "combos": _live(position.point, seat),
        **{name: packed(hands[name]) for name in ("weight", "probability", "equity", "ev")},
        "cards": by_card(position.cards, SEATS[seat]),
    }


def _actions(position: Position) -> list[Data]:
    point = position.point
    live = _live(point, point.node.player)
    return [
        {
            "name": name,
            **{key: plain(row[key]) for key in ("action", "line", "frequency")},
            "shares": packed(point.frequencies[k, live]),
            "evs": packed(point.action_evs[k, live]),
        }
        for k, (name, row) in enumerate(
            zip(action_names(point), position.actions.to_dict("records"), strict=True)
        )
    ]


def _by_kind(position: Position) -> Data:
    table, count = position.categories, len(position.point.options)
    shares = table.frequency.to_numpy().reshape(-1, count)
    rows = zip(table.name[::count], table.combos[::count].round(1), *shares.T, strict=True)
    forms = dict.fromkeys(action_names(position.point), "whole")
    return table_data(
        {"Kind": "text", "Combos": "amount", **forms}, (r for r in rows if r[0] != "none")
    )
