"""The Hands screen: imports, the list of hands, and a player's results."""

from functools import partial
from typing import Any

from fastapi import APIRouter
from pydantic import Field

from polarize.app.answers import Form, answering
from polarize.app.hand_forms import KEPT, Batch, HandFilters, MarkedBatch, store_file
from polarize.app.state import Held, Saved
from polarize.core import checks
from polarize.core.errors import printable
from polarize.hands.calls.hands import read_hands
from polarize.hands.inputs.finding import read_sought
from polarize.hands.inputs.histories import Upload
from polarize.hands.inputs.importing import selected
from polarize.hands.store.listing import ORDERS, HandList
from polarize.hands.view import hands as hands_view
from polarize.hands.view.listing import list_data
from polarize.reports.packing import Data, plain
from polarize.reports.page import block_data

routes = APIRouter()

PAGE = 50  # hands
MOST_NAMES = 100


class Filtered(Batch):
    """Those of some hands that pass filters."""

    filters: HandFilters = Field(default_factory=HandFilters)


class ListForm(Filtered, MarkedBatch):
    """Asks for one page of a list of hands."""

    find: str = ""
    order: str = "time"
    is_rising: bool = False
    page: int = Field(0, ge=0, lt=10**7)


class OneImport(Form):
    """An import of the store, by its number."""

    number: int


class Pause(Form):
    """Whether the marking is to wait."""

    is_paused: bool


@routes.post("/histories")
@answering
def upload(file: Saved, batch: str, name: str, state: Held) -> Data:
    state.histories[batch].append(Upload(printable(name), file))
    return {}


@routes.post("/hands/keep")
@answering
def keep(form: Batch, state: Held) -> Data:
    given = {"db": store_file(), "player": form.player or None}
    with state.marking.stopped(forgets=False):
        selection, skipped, added = selected(form.files(state), given)
    return {
        "said": f"{hands_view.what_was_read(added, len(skipped))}.",
        "skipped": [*map(block_data, hands_view.skipped_blocks(skipped))][1:],
        "import": plain(selection.store.imports()["import"].max()) if added.hands else None,
    }


@routes.post("/hands/forget")
@answering
def forget(form: OneImport, state: Held) -> Data:
    with state.marking.stopped(forgets=True):
        return {"said": read_hands(db=store_file(), forget=form.number).note}


@routes.post("/hands/about")
@answering
def about(form: Batch, state: Held) -> Data:
    """Say what there is, whatever the filters."""
    if form.batch == KEPT and not store_file().exists():
        return {"hands": 0, "imports": [], "names": []}
    result = read_hands(**form.source(state))
    selection, imports = result.selection, result.imports.fillna({"time": ""})
    return {
        "hands": selection.stored,
        "said": hands_view.what_there_is(result, is_kept=form.batch == KEPT),
        "names": selection.commonest_names(MOST_NAMES),
        "sites": [*dict.fromkeys(selection.games.site)],
        "imports": imports[::-1].to_dict("records") if form.batch == KEPT else [],
    }


@routes.post("/hands/list")
@answering
def listed(form: ListForm, state: Held) -> Data:
    """Asking for a list also sets its hands to be marked."""
    order, sought = checks.choice("an order", form.order, [*ORDERS]), read_sought(form.find)
    selection, *_ = selected(None, form.source(state) | form.filters.given())
    losses, hands = form.losses(selection, state), partial(HandList, selection, sought)
    marking = state.marking.follow((selection.filters, sought), losses, hands)
    with selection.store.opened():
        now = hands(losses.table())
        totals = now.totals()
        first = PAGE * min(form.page, max(totals["rows"] - 1, 0) // PAGE)
        page, is_pooled = now.page(order, form.is_rising, first, PAGE), totals["players"] > 1
    flags: dict[str, Any] = form.filters.given() | form.marking.given()
    return {
        **list_data(page, losses, is_pooled and not form.player),
        "totals": totals,
        "first": first,
        "page_size": PAGE,
        "marking": marking,
        "command": form.command("review", state, **flags),
    }


@routes.post("/hands/pause")
@answering
def pause(form: Pause, state: Held) -> Data:
    if form.is_paused:
        state.marking.pause()
    else:
        state.marking.is_paused = False
    return {}


@routes.post("/hands/results")
@answering
def results(form: Filtered, state: Held) -> Data:
    result = read_hands(**form.source(state), **form.filters.given())
    with result.selection.store.opened():
        blocks = [*map(block_data, hands_view.results_page(result))]
    return {
        "blocks": blocks,
        "ranges": hands_view.ranges_ini(result) if result.ranges else None,
        "command": form.command("hands", state, **form.filters.given()),
    }
