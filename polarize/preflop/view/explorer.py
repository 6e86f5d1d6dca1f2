"""The nodes of a solved table, for the browser."""

from collections.abc import Callable
from itertools import pairwise

from polarize.core.cards import CLASS_NAMES
from polarize.preflop.table_result import TableTables, played_from
from polarize.reports.packing import Data, packed
from polarize.table.lines import address_of
from polarize.table.solved import TableNode, class_range
from polarize.table.words import action_name, node_title, seat_name

MOST_NODES = 90  # on a page, the commonest

Verdict = Callable[[TableNode], str]


def charts_data(result: TableTables, verdict: Verdict) -> Data:
    common = sorted(played_from(result.solved.start), key=lambda node: -node.reach)[:MOST_NODES]
    common += [*result.first_in_nodes, *result.here.way]
    nodes = {one.node.line: one for node in common for one in node.way}
    onward = [node.after(k) for node in nodes.values() for k in range(len(node.options))]
    nodes |= {one.node.line: one for one in onward if one.node.is_over or len(one.options) == 1}
    return {
        "kind": "charts",
        "nodes": [table_node_data(node.for_its_actor, verdict) for node in nodes.values()],
        "first_in": [address_of(node.node.line) for node in result.first_in_nodes],
        "start": address_of(result.here.node.line),
        "hand": None if result.hand is None else CLASS_NAMES[result.hand],
    }


def table_node_data(here: TableNode, verdict: Verdict) -> Data:
    rules, state = here.solved.rules, here.node.state
    path = [{"label": "Start", "line": ""}]
    for before, after in pairwise(here.way):
        label = f"{seat_name(rules, before.seat)} {action_name(before.node, after.node)}"
        path.append({"label": label, "line": address_of(after.node.line)})
    others = [s for s in state.live if here.node.is_over or s in here.node.entered]
    return {
        "line": address_of(here.node.line),
        "title": node_title(here),
        "verdict": verdict(here),
        "path": path,
        "unit": "prize equity" if rules.tournament else "bb",
        "big_blind": rules.big_blind_worth,
        "weights": None if here.node.is_over else packed(here.ranges[here.seat]),
        "actions": _actions(here),
        "ranges": [
            {"name": seat_name(rules, seat), "text": str(held), "share": held.share}
            | {"weights": packed(here.ranges[seat])}
            for seat in (others if len(state.live) > 1 else ())
            for held in [class_range(here.ranges[seat])]
        ],
    }


def _actions(here: TableNode) -> list[Data]:
    found = []
    for k, after in enumerate(here.options):
        action: Data = {
            "name": action_name(here.node, after),
            "action": after.line[-1].action,
            "line": address_of(after.line),
            "frequency": 1.0,
        }
        if len(here.options) > 1:  # a forced fold has no figures worth a solve
            play = here.play
            action |= {
                "frequency": float(here.shares[k]),
                "range": str(class_range(here.ranges[here.seat] * play.frequency[k])),
                "shares": packed(play.frequency[k]),
                "gains": packed(play.ev[k] - play.ev[0]),
                "from_flop": packed(play.from_the_flop[k] - play.from_the_flop[0]),
            }
        found.append(action)
    return found
