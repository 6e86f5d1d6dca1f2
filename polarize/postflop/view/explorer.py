"""The nodes of a solution."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice, pairwise

import numpy as np

from polarize.betting.preset_spots import seat_names
from polarize.betting.spot import Spot
from polarize.betting.tree import Node, NodeKind
from polarize.core.cards import CARD_NAMES, COMBO_NAMES, cards_text
from polarize.core.errors import shortened
from polarize.postflop.coaching import ranks_of
from polarize.postflop.node_tables import NodeTables
from polarize.postflop.reasons import out_of_range
from polarize.ranges.filters import Recipe, as_typed
from polarize.reports.packing import Data, by_card, packed, plain, table_data
from polarize.reports.shaping import of
from polarize.solver.solved import SolvedNode, way_to
from polarize.spots.units import ev_digits, unit_name
from polarize.strength.view import kinds_data

MOST_NODES = 40  # of one street, on a page
LONGEST_LOCK = 60  # characters


Verdict = Callable[[NodeTables, Sequence[str]], str]  # in the players' names


def node_data(tables: NodeTables, verdict: Verdict) -> Data:
    here, reached = tables.here, tables.is_reached
    names = seat_names(here.whole.spot.ranges)
    players = [{"name": names[p], **_player(tables, p)} for p in here.players if reached]
    spot = here.whole.spot
    ev = f"EV, {unit_name(spot)}"
    forms = {"Combos": "amount", "Equity": "percent", ev: _ev_form(spot), "Realization": "whole"}
    node = way_to(spot.tree, here.node.line, here.board[len(spot.board) :])[-1]
    return {
        **_place(here),
        "board": str(here.board),
        "pot": here.pot,
        "behind": here.solved.spot.tree.behind(here.node),
        "verdict": verdict(tables, names),
        "names": names,
        "seats": spot.seats,
        "live": here.node.state.live,
        "unit": {"name": unit_name(spot), "form": _ev_form(spot)},
        "locks": _locks(spot, node),
        "path": list(_path(here, names)),
        "actor": here.node.player if here.options else None,
        "actions": _actions(tables) if reached else [],
        "kinds": kinds_data(here.board),
        "players": players,
        "headline": table_data(
            {"": "text", **forms}, ([p["name"], *p["summary"].values()] for p in players)
        ),
        "by_kind": _by_kind(tables) if reached and len(here.options) > 1 else None,
        "card_kinds": _card_kinds(tables, names) if len(tables.cards) else None,
    }


def walk_data(focus: NodeTables, verdict: Verdict) -> Data:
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
    nodes = [node_data(tables, verdict) for tables in map(NodeTables, visited.values())]
    hand = None if focus.hand is None else COMBO_NAMES[focus.hand]
    return {"kind": "walk", "nodes": nodes, "start": start_at, "hand": hand}


def _ev_form(spot: Spot) -> str:
    return "bb" if ev_digits(spot) == 2 else "fine"


def _street(start: SolvedNode) -> Iterator[SolvedNode]:
    visited = [start]
    for here in visited:  # which grows as it goes
        yield here
        visited += here.options


def _place(here: SolvedNode) -> Data:
    cards = here.board[len(here.whole.spot.board) :]
    return {"line": str(here.node.line), "cards": cards_text(cards)}


def _path(here: SolvedNode, names: Sequence[str]) -> Iterator[Data]:
    spot = here.whole.spot
    cards = here.board[len(spot.board) :]
    yield {"line": "root", "cards": "", "dealt": str(spot.board)}
    for last, node in pairwise(way_to(spot.tree, here.node.line, cards)):
        step = {"line": str(node.line), "cards": cards_text(cards[: node.street])}
        if last.kind is NodeKind.CHANCE:
            yield step | {"dealt": CARD_NAMES[cards[last.street]]}
        else:
            label = f"{names[last.player]} {spot.tree.action_name(node)}"
            yield step | {"label": label, "locked": bool(_locks(spot, last))}


def _locks(spot: Spot, node: Node) -> list[str]:
    """Say how a decision is locked."""
    children, said = spot.tree.children(node), []
    for child in children if node.has_choice else ():
        if held := spot.locks.get(child.line):
            said.append(f"{spot.tree.action_name(child)} with exactly {_hands(held)}")
    for lock, actions in spot.loose_locks_at(node):
        first = children[actions[0]]
        action = spot.tree.action_name(first) if len(actions) == 1 else first.line[-1].move
        said.append(f"{lock.kind} {action} with {_hands(lock.hands)}")
    return said


def _hands(recipe: Recipe) -> str:
    text = as_typed(recipe.name)
    if len(text) <= LONGEST_LOCK or recipe.filters:
        return shortened(text, LONGEST_LOCK)
    return f"{recipe.whole.combos:,.0f} chosen combos"


def _live(here: SolvedNode, seat: int) -> list[int]:
    return np.flatnonzero(here.probability[seat])[::-1].tolist()


def _player(tables: NodeTables, seat: int) -> Data:
    name, here = tables.seats[seat], tables.here
    hands, equity, ev = (
        of(tables.hands, name),
        *(tables.summary[f"{name}_{k}"] for k in ("equity", "ev")),
    )
    losing, winning = here.whole.spot.losing_and_winning(here.node, seat)
    return {
        "summary": {
            "combos": round(float(hands.weight.sum()), 1),
            "equity": equity,
            "ev": ev,
            "realization": plain(float(tables.realization(seat, equity, ev))),
        },
        "losing": losing,
        "pot_worth": winning - losing,
        "combos": _live(tables.here, seat),
        **{name: packed(hands[name]) for name in ("weight", "probability", "equity", "ev")},
        "cards": by_card(tables.cards, name),
    }


def _actions(tables: NodeTables) -> list[Data]:
    here = tables.here
    if not here.options:
        return []
    live, evs = _live(here, here.node.player), here.action_evs
    shares = np.where(out_of_range(here), evs == evs.max(axis=0), here.frequencies)
    worth = here.pot_worth(here.node.player)
    ranks = ranks_of(evs[:, live], shares[:, live], worth, here.solved.roughness)
    return [
        {
            "name": name,
            **{key: plain(row[key]) for key in ("action", "line", "frequency")},
            "shares": packed(here.frequencies[k, live]),
            "evs": packed(evs[k, live]),
            "ranks": packed(ranks[k]),
        }
        for k, (name, row) in enumerate(
            zip(here.action_names, tables.actions.to_dict("records"), strict=True)
        )
    ]


def _card_kinds(tables: NodeTables, names: Sequence[str]) -> Data:
    spot, live = tables.here.whole.spot, tables.here.node.state.live
    by_name = {names[player]: of(tables.card_kinds, tables.seats[player]) for player in live}
    name, last = [*by_name.items()][-1]
    columns = {
        "Kind of card": ("text", last.kind),
        f"{name}'s equity": ("percent", last.equity),
        f"{name}'s EV, {unit_name(spot)}": (_ev_form(spot), last.ev),
        **{f"{name} bets": ("whole", own.bet_frequency) for name, own in by_name.items()},
        "Cards": ("cards", last.cards.str.replace(" ", "")),
    }
    rows = zip(*(cells for _, cells in columns.values()), strict=True)
    return table_data({label: form for label, (form, _) in columns.items()}, rows)


def _by_kind(tables: NodeTables) -> Data:
    table, count = tables.categories, len(tables.here.options)
    shares = table.frequency.to_numpy().reshape(-1, count)
    rows = zip(table.name[::count], table.combos[::count].round(1), *shares.T, strict=True)
    forms = dict.fromkeys(tables.here.action_names, "whole")
    return table_data(
        {"Kind": "text", "Combos": "amount", **forms}, (r for r in rows if r[0] != "none")
    )
