"""The Hands screen."""

from dataclasses import replace

from fastapi import APIRouter

from polarize.analyses.hands import read_hands
from polarize.analyses.review import review_hands
from polarize.app.answers import Form, answering, command
from polarize.app.state import Held, Saved, State
from polarize.arguments.histories import Upload
from polarize.core.errors import InputError, printable
from polarize.histories.habits import PlayedHands
from polarize.reports.blocks import Heading
from polarize.reports.explorers.packing import Data, table_data
from polarize.reports.page import block_data
from polarize.reports.views import hands as hands_view
from polarize.reports.views import review as review_view
from polarize.storage.examples import examples_folder

routes = APIRouter()

EXAMPLE = "example"  # a batch that is always there
MOST_LISTED = 5000


class Batch(Form):
    """Names the hand histories that were dropped in together."""

    batch: str
    player: str = ""

    def files(self, state: State) -> list[Upload]:
        if self.batch == EXAMPLE:
            return [Upload("data/hands/session.txt", examples_folder() / "hands" / "session.txt")]
        if self.batch not in state.histories:
            raise InputError("The app no longer holds those files. Drop them in again.")
        return state.histories[self.batch]

    def command(self, name: str, state: State, **flags: str) -> str:
        names = [file.name for file in self.files(state)]
        return command(name, *names if len(names) <= 5 else ["FOLDER"], player=self.player, **flags)


class ReviewForm(Batch):
    """Asks for a review of one hand of a batch, or of all."""

    hand_id: str = ""
    tree: str = ""


@routes.post("/histories")
@answering
def upload(file: Saved, batch: str, name: str, state: Held) -> Data:
    state.histories[batch].append(Upload(printable(name), file))
    return {}


@routes.post("/hands")
@answering
def hands(form: Batch, state: Held) -> Data:
    result = read_hands(form.files(state), player=form.player or None)
    report, listed = hands_view.report(result), result.reviewable[::-1][:MOST_LISTED]
    forms = {"Hand": "text", "Cards": "cards", "Board": "cards", "Position": "text"}
    forms |= {"Spot": "text", "Pot, bb": "amount"}
    rows = (
        (r.hand_id, r.cards, r.board, r.position, r.spot or "none: not solved", r.pot)
        for r in listed
    )
    return {
        "blocks": list(map(block_data, report.page)),
        "players": [name for name, _ in result.heroes.most_common(100)],
        "reviewable": {
            "name": "reviewable",
            "count": len(result.reviewable),
            **table_data(forms, rows),
        },
        "why_none": None if listed else _why_none(result),
        "ranges": hands_view.ranges_ini(result) if result.ranges else None,
        "command": form.command("hands", state),
    }


def _why_none(result: PlayedHands) -> str:
    if not len(result.hands):
        return "There is nothing to review, since no hand could be read."
    if result.hands.cards.isna().all():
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
    files, same = (
        form.files(state),
        form.command("review", state, hand_id=form.hand_id, tree=form.tree),
    )

    def work() -> Data:
        given = {key: value or None for key, value in form.model_dump(exclude={"batch"}).items()}
        report = review_view.report(replace(review_hands(files, **given), left_out=[]))
        blocks = [Heading(report.title), *report.blocks, *report.details]
        return {"blocks": list(map(block_data, blocks)), "command": same}

    return state.begin(f"Reviewing hand {form.hand_id}" if form.hand_id else "Reviewing", work)
