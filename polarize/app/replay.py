"""One played hand on the Hands screen, and the way from a decision to Table or Solve."""

from dataclasses import replace

from fastapi import APIRouter

from polarize.app.answers import answering
from polarize.app.hand_forms import MarkedBatch
from polarize.app.state import Held, Opened, OpenedTable, State
from polarize.app.table import held_study
from polarize.core import checks
from polarize.core.cards import CLASS_NAMES, CLASS_OF, COMBO_NAMES, COMBO_OF
from polarize.core.errors import InputError
from polarize.hands.hand import Hand
from polarize.hands.inputs.importing import selected
from polarize.hands.marks.losses import Losses
from polarize.hands.marks.mark import TableSpot
from polarize.hands.marks.marker import Marker, turns_of
from polarize.hands.marks.postflop import turns_after_the_flop
from polarize.hands.marks.preflop import PreflopMark, marks_of
from polarize.hands.seating import seats_of
from polarize.hands.view import review
from polarize.hands.view.replay import occasion_in_words, replay_data
from polarize.reports.packing import Data
from polarize.reports.page import block_data
from polarize.solver.solved import SolvedNode, SolvedSpot
from polarize.spots.fields import fields_of

routes = APIRouter(prefix="/hand")

SETTLED = "They are a guess after the real actions so far, which every deal here takes."
OWN_TREE = "Its tree also has the sizes that were really bet, which solving again would leave out."


class OneHand(MarkedBatch):
    """A hand by its key, and the player's place in it if they have one."""

    hand: int
    place: int | None = None

    def read(self, state: State) -> tuple[Hand, Losses]:
        selection, *_ = selected(None, self.source(state))
        if selection.among([self.hand]).games.empty:
            raise InputError("That hand is no longer among these. Go back to the list.")
        (hand,) = selection.read([self.hand])
        if self.place is not None:
            checks.whole("The player's place", self.place, 0, len(hand.names) - 1)
        return hand, self.losses(selection, state)


class OneDecision(OneHand):
    """One of the player's actions in a hand, counted from 0."""

    place: int
    number: int


@routes.post("")
@answering
def replay(form: OneHand, state: Held) -> Data:
    """The table is drawn at once, and its marks follow."""
    hand, _ = form.read(state)
    return {
        "title": f"Hand {hand.hand_id}",
        "occasion": occasion_in_words(hand),
        "replay": replay_data(hand, form.place),
    }


@routes.post("/marks")
@answering
def marks(form: OneHand, state: Held) -> Data:
    hand, losses = form.read(state)
    with state.marking.in_front:
        has_cards = form.place in hand.known_cards(losses.selection.names)
        marked = losses.explained(form.hand) if has_cards else []
    if not (one := next((one for one in marked if one.player == form.place), None)):
        why = (
            "The player has no decision in it" if has_cards else "The player's cards are not known"
        )
        return {"verdict": f"{why}, so nothing is marked.", "marks": [], "blocks": []}
    verdict, *facts = review.about_one_hand(
        one, losses.marker(hand.occasion.game), losses.payoffs.given
    )
    return {
        "verdict": block_data(verdict)["text"],
        **review.marks_data(one),
        "blocks": [*map(block_data, facts)],
        "command": form.command("review", state, hand_id=hand.hand_id, **form.marking.given()),
    }


@routes.post("/decision")
@answering
def decision(form: OneDecision, state: Held) -> Data:
    """Hold the solution that a decision was marked by, and return the study that shows it."""
    hand, losses = form.read(state)
    marker, played_for = losses.marker(hand.occasion.game), losses.payoffs.of_hand(form.hand, hand)
    names = losses.selection.names
    if not (cards := hand.known_cards(names).get(form.place)):
        raise InputError("The player's cards are not known, so nothing is marked.")
    before = turns_of(hand, form.place, cards, played_for)
    after = turns_after_the_flop(hand, [form.place])
    number = checks.whole("The decision", form.number, 0, len(before) + len(after) - 1)

    def at_a_table() -> Data:
        if not isinstance(marked := marks_of([before[number]], marker.tables)[0], PreflopMark):
            raise InputError(f"There is no solution {marked}.")
        study = table_study(marker, marked.at, state, f"hand {hand.hand_id}")
        return {
            "screen": "table",
            "study": study | {"hand": CLASS_NAMES[CLASS_OF[COMBO_OF[cards]]]},
        }

    def after_the_flop() -> Data:
        here, players = marker.node_of(hand, names, played_for, *after[number - len(before)][1:])
        solved = with_seats(here, hand, players)
        study = {"solution": state.keep(Opened(solved, "")), **fields_of(solved)}
        study |= {"line": str(here.node.line), "hand": COMBO_NAMES[COMBO_OF[cards]]}
        betting = solved.spot.tree.betting
        caveats = {SETTLED: betting.settled, OWN_TREE: any(size > 0 for size in betting.played)}
        caveat = " ".join(filter(caveats.get, caveats))
        origin = f"the {here.board.street} of hand {hand.hand_id}"
        return {"screen": "solve", "study": study, "origin": origin, "caveat": caveat}

    return state.begin(
        "Opening the decision", at_a_table if number < len(before) else after_the_flop
    )


def table_study(marker: Marker, at: TableSpot, state: State, what: str) -> Data:
    solved = marker.tables.whole(at.game)
    about = f"This is the table that {what} was marked at, with its stacks and sizes rounded."
    if solved.rules.tournament:
        about += " Its EVs are prize equities, which a mark turns into big blinds."
    study = held_study(OpenedTable(solved, ""), state)
    return study | {"line": at.line, "about": about, "about table": study["table"]}


def with_seats(here: SolvedNode, hand: Hand, players: tuple[int, ...]) -> SolvedSpot:
    """Return a node's solution, with each range named for its seat in the hand."""
    seats, spot = seats_of(hand.positions), here.whole.spot
    ranges = (
        replace(held, name=f"{seats[player]} from hand {hand.hand_id}", format="table")
        for player, held in zip(players, spot.ranges, strict=True)
    )
    return replace(here.whole, spot=replace(spot, ranges=tuple(ranges)))
