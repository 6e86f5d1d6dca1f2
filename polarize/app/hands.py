"""The Hands screen."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from fastapi import APIRouter

from polarize.app.answers import Form, answering, command
from polarize.app.state import Held, Saved, State
from polarize.core.errors import InputError, printable
from polarize.files import paths
from polarize.files.paths import examples_folder
from polarize.hands.calls.hands import read_hands
from polarize.hands.calls.marks import review_hands
from polarize.hands.inputs.histories import Upload
from polarize.hands.inputs.importing import selected
from polarize.hands.played_hands import PlayedHands
from polarize.hands.view import hands as hands_view
from polarize.hands.view import review as review_view
from polarize.reports.blocks import Heading, Text
from polarize.reports.packing import Data, table_data
from polarize.reports.page import block_data

routes = APIRouter()

EXAMPLE = "example"  # a batch that is always there
KEPT = "kept"  # and one that stands for the store
STORE_FILE = "hands.duckdb"
MOST_LISTED = 5000


class Batch(Form):
    """Names the hand histories that were dropped in together, or else the store, and filters."""

    batch: str
    player: str = ""
    since: str = ""
    until: str = ""
    site: str = ""
    stakes: str = ""
    players: str = ""
    game: str = ""

    def files(self, state: State) -> list[Upload]:
        if self.batch == EXAMPLE:
            return [Upload("data/hands/session.txt", examples_folder() / "hands" / "session.txt")]
        if self.batch not in state.histories:
            raise InputError("The app no longer holds those files. Drop them in again.")
        return state.histories[self.batch]

    def source(self, state: State) -> dict[str, Any]:
        where = {"db": store_file()} if self.batch == KEPT else {"paths": self.files(state)}
        return {**where, "player": self.player or None}

    def arguments(self, state: State) -> dict[str, Any]:
        filters: dict[str, Any] = {key: text for key, text in self._filters.items() if text}
        if self.players.isdecimal() and len(self.players) < 5:
            filters["players"] = int(self.players)
        return self.source(state) | filters

    def command(self, name: str, state: State, **flags: str) -> str:
        flags = {"player": self.player, **self._filters, **flags}
        if self.batch == KEPT:
            return command(name, db=str(store_file()), **flags)
        names = [file.name for file in self.files(state)]
        return command(name, *names if len(names) <= 5 else ["FOLDER"], **flags)

    @property
    def _filters(self) -> dict[str, str]:
        return {
            key: getattr(self, key) for key in Batch.model_fields if key not in ("batch", "player")
        }


def store_file() -> Path:
    return paths.data_folder() / STORE_FILE


class ReviewForm(Batch):
    """Asks for a review of one hand of a batch, or of all."""

    hand_id: str = ""
    tree: str = ""


@routes.post("/histories")
@answering
def upload(file: Saved, batch: str, name: str, state: Held) -> Data:
    state.histories[batch].append(Upload(printable(name), file))
    return {}


@routes.post("/hands/keep")
@answering
def keep(form: Batch, state: Held) -> Data:
    _, skipped, added = selected(form.files(state), {"db": store_file()})
    said = Text(f"{hands_view.what_was_read(added, len(skipped))}.")
    return {"blocks": [*map(block_data, [said, *hands_view.skipped_blocks(skipped)])]}


@routes.post("/hands")
@answering
def hands(form: Batch, state: Held) -> Data:
    if form.batch == KEPT and not store_file().exists():
        return {"blocks": []}
    result = read_hands(**form.arguments(state))
    report, (listed, count) = hands_view.report(result), result.selection.reviewable(MOST_LISTED)
    forms = {"Hand": "text", "Cards": "cards", "Board": "cards", "Position": "text"}
    forms |= {"Spot": "text", "Pot, bb": "amount"}
    rows = (
        (r.hand_id, r.cards, r.board, r.position, r.spot, r.pot)
        for r in listed.fillna({"spot": "other"}).itertuples()
    )
    return {
        "blocks": list(map(block_data, report.page)),
        "players": [name for name, _ in result.heroes.most_common(100)],
        "names": result.selection.commonest_names(100),
        "reviewable": {
            "name": "reviewable",
            "count": count,
            **table_data(forms, rows),
        },
        "why_none": None if count else _why_none(result),
        "ranges": hands_view.ranges_ini(result) if result.ranges else None,
        "command": form.command("hands", state),
    }


def _why_none(result: PlayedHands) -> str:
    if not result.summary["hands"]:
        return "There is nothing to review, since no hand could be read."
    if not result.selection.has_cards():
        return (
            "There is nothing to review, since a review needs the player's cards, and these "
            "hands do not have them. Name a player who showed down."
        )
    return (
        "There is nothing to review. Only decisions after the flop with known cards are marked, "
        "and in these hands the player has none: each ended, or was all-in, before that."
    )


@routes.post("/review")
@answering
def review(form: ReviewForm, state: Held) -> Data:
    given = form.arguments(state)
    given |= {"hand_id": form.hand_id or None, "tree": form.tree or None}
    same = form.command("review", state, hand_id=form.hand_id, tree=form.tree)

    def work() -> Data:
        report = review_view.report(replace(review_hands(**given), left_out=[]))
        blocks = [Heading(report.title), *report.blocks, *report.details]
        return {"blocks": list(map(block_data, blocks)), "command": same}

    return state.begin(f"Reviewing hand {form.hand_id}" if form.hand_id else "Reviewing", work)
