"""Leaks on the Hands screen, and the way from one to a drill of its spot."""

from fastapi import APIRouter

from polarize.app.answers import Form, answering
from polarize.app.hands import KEPT, Batch
from polarize.app.state import Held, Opened, OpenedTable, State
from polarize.betting.rules import SEATS
from polarize.core import checks, defaults
from polarize.hands.calls.marks import find_leaks
from polarize.hands.leaks.grouping import PlayerLeak
from polarize.hands.leaks.result import Leaks
from polarize.hands.view import leaks as view
from polarize.reports.packing import Data, table_data
from polarize.reports.page import block_data
from polarize.spots import solves
from polarize.spots.tables.solves import table_of
from polarize.table.lines import parse_table_line

routes = APIRouter(prefix="/leaks")

MOST_HANDS = 200  # of a leak, that are listed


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
            "blocks": [*map(block_data, [*view.costliest(result), *view.coverage(result)])],
            "command": same,
        }

    return state.begin("Looking for leaks", work)


@routes.post("/spot")
@answering
def spot(form: OneLeak, state: Held) -> Data:
    """Hold the solution that a leak was marked against, and say where in it the leak is."""
    result = state.leaks(form.leaks)
    leak = result.ranked[checks.whole("The rank", form.rank, 1, len(result.ranked)) - 1]
    find = _at_a_table if leak.setting.table else _after_the_flop
    return state.begin("Opening the spot", lambda: find(result, leak, state))


def _told(result: Leaks, rank: int) -> Data:
    own = result.mistakes[result.mistakes.leak == rank][:MOST_HANDS]
    forms = {"Hand": "text", "Cards": "cards", "Board": "cards", "Lost, bb": "bb"}
    rows = own[["hand_id", "cards", "board", "ev_lost"]].to_numpy().tolist()
    return {
        "sentence": view.sentence(result, rank),
        "is_preflop": bool(result.ranked[rank - 1].setting.table),
        "hands": {"name": f"leak-{rank}", **table_data(forms, rows)},
    }


def _at_a_table(result: Leaks, leak: PlayerLeak, state: State) -> Data:
    mark = leak.mistakes[0].mark
    assert mark.game is not None
    solved, line = table_of(mark.game._replace(folded=0)), mark.line
    rules = solved.rules
    return {
        "table": state.keep_table(OpenedTable(solved, "")),
        "line": line,
        "seat": rules.seats[solved.path(parse_table_line(line))[-1].state.actor],
        "seats": ",".join(f"{seat}={seat.upper()}" for seat in rules.order_of_play),
        "about": f"Your leak {leak.setting.story}, at {leak.setting.table}.",
    }


def _after_the_flop(result: Leaks, leak: PlayerLeak, state: State) -> Data:
    _, row, place, _ = leak.mistakes[0]
    search = result.search
    (hand,) = search.selection.read([row])
    flop = search.marker.flop_of(hand, search.payoffs.of_hand(row, hand))
    seats, (solved, _) = sorted(hand.behind), solves.solved(flop, search.marker.goal)
    return {
        "solution": state.keep(Opened(solved, "")),
        "seat": SEATS[seats.index(place)],
        "seats": ",".join(
            f"{s}={hand.positions[p].upper()}" for s, p in zip(SEATS, seats, strict=True)
        ),
        "about": f"Your leak {leak.setting.story}, on the flop of hand {hand.hand_id}.",
    }
