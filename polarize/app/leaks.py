"""Leaks on the Hands screen, and the way from one to a drill of its spot."""

from collections import defaultdict

from fastapi import APIRouter

from polarize.app.answers import Form, answering
from polarize.app.hands import KEPT, Batch
from polarize.app.state import Held, Opened, OpenedTable, State
from polarize.betting.rules import SEATS
from polarize.core import checks, defaults
from polarize.core.errors import InputError
from polarize.hands.calls.marks import find_leaks
from polarize.hands.leaks.grouping import PlayerLeak
from polarize.hands.leaks.result import MOST_HANDS, Leaks
from polarize.hands.leaks.words import is_preflop, situation
from polarize.hands.marks.mark import Counted
from polarize.hands.view import leaks as view
from polarize.reports.packing import Data, table_data
from polarize.reports.page import block_data
from polarize.spots import solves
from polarize.spots.tables.solves import table_of
from polarize.table.lines import parse_table_line

routes = APIRouter(prefix="/leaks")


class Search(Batch):
    """Asks for the leaks in some hands."""

    minutes: str = str(defaults.LEAK_MINUTES)
    tree: str = ""
    rake: str = ""
    rake_cap: str = ""
    payouts: str = ""


class OneLeak(Form):
    """A leak of a search that the server holds."""

    leaks: str
    rank: int


@routes.post("")
@answering
def search(form: Search, state: Held) -> Data:
    own = {key: getattr(form, key) for key in ("minutes", "tree", "rake", "rake_cap", "payouts")}
    if form.minutes == "0" and form.batch != KEPT:  # the screen always has a tree, for reviews
        del own["tree"]
    given = form.arguments(state) | {key: value for key, value in own.items() if value}
    same = form.command("leaks", state, **own)

    def work() -> Data:
        result = find_leaks(**given)
        return {
            "leaks": state.keep_leaks(result),
            "verdict": view.verdict(result),
            "each": [_told(result, rank) for rank in view.ranks(result)[: view.MOST_LISTED]],
            "blocks": [
                *map(
                    block_data,
                    [*view.habits(result), *view.costliest(result), *view.coverage(result)],
                )
            ],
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
    forms = {"Hand": "text", "Cards": "cards", "Board": "cards", "Lost, bb": "bb"}
    rows = result.hands_of(result.ranked[rank - 1], MOST_HANDS)
    return {
        "sentence": view.sentence(result, rank),
        "is_preflop": is_preflop(result.ranked[rank - 1]),
        "hands": {"name": f"leak-{rank}", **table_data(forms, rows)},
    }


def _at_a_table(result: Leaks, leak: PlayerLeak, state: State) -> Data:
    """Open the decision at which the leak costs most."""
    costs = defaultdict[tuple[str, str], float](float)
    for one in leak.decisions:
        costs[_place_of(one)] += one.mark.ev_lost
    one = max(leak.decisions, key=lambda one: costs[_place_of(one)])
    assert one.at is not None
    solved, line = table_of(one.at.game._replace(folded=0)), one.at.line
    rules = solved.rules
    return {
        "table": state.keep_table(OpenedTable(solved, "")),
        "line": line,
        "seat": rules.seats[solved.path(parse_table_line(line))[-1].state.actor],
        "seats": ",".join(f"{seat}={seat.upper()}" for seat in rules.order_of_play),
        "about": f"Your leak {situation(leak)}, at {one.mark.setting.table}.",
    }


def _place_of(one: Counted) -> tuple[str, str]:
    return one.mark.setting.table, one.at.line if one.at else ""


def _after_the_flop(result: Leaks, leak: PlayerLeak, state: State) -> Data:
    search, some = result.search, leak.decisions[:MOST_HANDS]
    hands = zip(some, search.selection.read([one.hand for one in some]), strict=True)
    heads_up = ((one.hand, one.place, hand) for one, hand in hands if len(hand.behind) == 2)
    if not (found := next(heads_up, None)):
        raise InputError("All of this leak's flops had three players or more, and a drill has two.")
    row, place, hand = found
    flop = search.marker.flop_of(hand, search.payoffs.of_hand(row, hand))
    seats, (solved, _) = sorted(hand.behind), solves.solved(flop, search.marker.goal)
    return {
        "solution": state.keep(Opened(solved, "")),
        "seat": SEATS[seats.index(place)],
        "seats": ",".join(
            f"{s}={hand.positions[p].upper()}" for s, p in zip(SEATS, seats, strict=True)
        ),
        "about": f"Your leak {situation(leak)}, on the flop of hand {hand.hand_id}.",
    }
