"""Leaks on the Hands screen, and the way from one to its hands, its range and a drill."""

from collections import defaultdict

from fastapi import APIRouter

from polarize.app.answers import Form, answering
from polarize.app.hand_forms import KEPT, MarkedBatch
from polarize.app.hands import Filtered
from polarize.app.replay import table_study, with_seats
from polarize.app.state import Held, Opened, State
from polarize.app.table import seats_to_drill
from polarize.betting.preset_spots import seat_names
from polarize.core import checks, defaults
from polarize.core.cards import COMBO_OF
from polarize.hands.calls.marks import find_leaks
from polarize.hands.leaks.grouping import PlayerLeak
from polarize.hands.leaks.result import MOST_HANDS, Leaks
from polarize.hands.leaks.words import is_preflop, range_text, situation
from polarize.hands.marks.mark import Counted
from polarize.hands.marks.postflop import circumstances_of, turns_after_the_flop
from polarize.hands.view import leaks as view
from polarize.hands.view.review import mistake_in_words
from polarize.reports.packing import Data, table_data
from polarize.reports.page import block_data
from polarize.table.lines import parse_table_line

routes = APIRouter(prefix="/leaks")

FOCUSED = "Half of the hands are among those that you misplay."


class Search(Filtered, MarkedBatch):
    """Asks for the leaks in some hands."""

    minutes: str = str(defaults.LEAK_MINUTES)


class OneLeak(Form):
    """A leak of a search that the server holds."""

    leaks: str
    rank: int


@routes.post("")
@answering
def search(form: Search, state: Held) -> Data:
    own = {**form.filters.given(), **form.marking.given(), "minutes": form.minutes}
    given = form.source(state) | own
    is_idle = form.minutes == "0" and form.batch != KEPT  # only a store has flops from before
    same = form.command("leaks", state, **own | ({"tree": ""} if is_idle else {}))

    def work() -> Data:
        result = find_leaks(**given)
        return {
            "leaks": state.keep_leaks(result),
            "verdict": view.verdict(result),
            "each": [_told(result, rank) for rank in view.ranks(result)[: view.MOST_LISTED]],
            "singles": _hands(result, result.outside_the_leaks[: view.MOST_MISTAKES], "singles"),
            "blocks": [*map(block_data, [*view.habits(result), *view.coverage(result)])],
            "command": same,
        }

    return state.begin("Looking for leaks", work)


@routes.post("/spot")
@answering
def spot(form: OneLeak, state: Held) -> Data:
    """Hold the solution that a leak was marked against, and say where in it the leak is."""
    result = state.leaks(form.leaks)
    leak = result.ranked[checks.whole("The rank", form.rank, 1, len(result.ranked)) - 1]
    find = _at_a_table if is_preflop(leak) else _after_the_flop
    return state.begin("Opening the spot", lambda: find(result, leak, state))


def _told(result: Leaks, rank: int) -> Data:
    leak = result.ranked[rank - 1]
    return {
        "sentence": view.advice(result, rank),
        "is_preflop": is_preflop(leak),
        "hands": _hands(result, leak.decisions[:MOST_HANDS], f"leak-{rank}"),
        "range": [*map(block_data, view.beside_the_solution(leak))],
    }


def _hands(result: Leaks, decisions: list[Counted], name: str) -> Data:
    forms = {"Cards": "cards", "Board": "cards", "Mistake": "text", "Lost, bb": "bb"}
    rows = [
        (cards, board, mistake_in_words(one.mark), one.mark.ev_lost, hand_id)
        for one in decisions
        for hand_id, _, cards, _, board in [result.seats[one.hand, one.place]]
    ]
    seats = [(one.hand, one.place, one.mark.setting.street) for one in decisions]
    return {"name": name, "seats": seats, **table_data({**forms, "Hand": "text"}, rows)}


def _at_a_table(result: Leaks, leak: PlayerLeak, state: State) -> Data:
    """Open the decision at which the leak costs most."""
    costs = defaultdict[tuple[str, str], float](float)
    for one in leak.decisions:
        costs[_place_of(one)] += one.mark.ev_lost
    one = max(leak.decisions, key=lambda one: costs[_place_of(one)])
    assert one.at is not None
    study = table_study(result.search.marker, one.at, state, "this leak")
    solved = state.table(study["table"]).solved
    drill = {
        "table": study["table"],
        "line": one.at.line,
        "seat": solved.rules.seats[solved.path(parse_table_line(one.at.line))[-1].state.actor],
        "seats": seats_to_drill(solved),
        "about": f"Your leak {situation(leak)}, at {one.mark.setting.table}. {FOCUSED}",
        "focus": range_text(leak),
    }
    return {"table": study, "drill": drill}


def _place_of(one: Counted) -> tuple[str, str]:
    return one.mark.setting.table, one.at.line if one.at else ""


def _after_the_flop(result: Leaks, leak: PlayerLeak, state: State) -> Data:
    """Open the costliest of its decisions that faces no guessed range, if it has one."""
    search, one = result.search, min(leak.decisions, key=lambda one: one.mark.is_a_guess)
    (hand,), names = search.selection.read([one.hand]), search.selection.names
    combo = int(COMBO_OF[hand.known_cards(names)[one.place]])
    street, step = next(
        (street, step)
        for _, street, step in turns_after_the_flop(hand, [one.place])
        if circumstances_of(hand, street, step, combo) == one.mark.setting
    )
    played_for = search.payoffs.of_hand(one.hand, hand)
    here, players = search.marker.node_of(hand, names, played_for, street, step)
    solved = with_seats(here, hand, players)
    seats = zip(solved.spot.seats, seat_names(solved.spot.ranges), strict=True)
    drill = {
        "solution": state.keep(Opened(solved, "")),
        "line": str(here.node.line),
        "seat": here.node.seat,
        "seats": ",".join(map("=".join, seats)),
        "about": f"Your leak {situation(leak)}, in the spot of hand {hand.hand_id}. {FOCUSED}",
        "focus": range_text(leak),
    }
    return {"drill": drill}
