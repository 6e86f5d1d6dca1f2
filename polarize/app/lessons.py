"""What the Solve screen teaches about a node: why a hand plays so, a rule, and a counter."""

from typing import Any

from fastapi import APIRouter

from polarize.app.answers import Content, answering, command
from polarize.app.seats import SeatNames
from polarize.app.solve import Place
from polarize.app.state import Held, Opened
from polarize.betting.line import Line
from polarize.betting.preset_spots import seat_names
from polarize.core import checks, defaults
from polarize.core.board import Board
from polarize.core.errors import InputError, in_file, printable, quote
from polarize.core.limits import MAX_RULE_LINES
from polarize.files.decoding import decode
from polarize.lessons.counter import countered
from polarize.lessons.inputs import leans_in, parse_leans, player_in, requested_decision, villain_in
from polarize.lessons.profile_file import read_profile
from polarize.lessons.simplifying import simplified
from polarize.lessons.view import counter as counter_view
from polarize.lessons.view import simplify as simplify_view
from polarize.postflop.calls import Solution
from polarize.postflop.view import decision
from polarize.reports.blocks import Heading
from polarize.reports.packing import Data
from polarize.reports.words import board_name
from polarize.solver.backend import CPU
from polarize.spots.later_games import AskedGame, game_on_the_street_of
from polarize.spots.locks import seated
from polarize.spots.nodes import requested_node
from polarize.spots.view import story_of

routes = APIRouter()


class OfAHand(Place):
    """One hand at a node."""

    hand: str


class RuleForm(Place):
    """A decision, and the most lines that its rule may have."""

    rules: int = defaults.RULES


class CounterForm(Place):
    """The hero's seat and the villain's leans, a line each."""

    hero_seat: str = defaults.HERO_SEAT
    leans: str = ""


@routes.post("/why")
@answering
def why(form: OfAHand, state: Held) -> Data:
    solved = state.solution(form.solution).solved
    found = Solution(solved.start).at(form.line, form.cards, form.hand)
    return {"blocks": SeatNames(solved.spot).blocks(decision.one_hand(found))}


@routes.post("/simplify")
@answering
def simplify(form: RuleForm, state: Held) -> Data:
    opened = state.solution(form.solution)
    most_lines = checks.whole("The number of a rule's lines", form.rules, 1, MAX_RULE_LINES)
    game = AskedGame(opened.solved.spot, opened.goal, may_be_fast=opened.goal.device == CPU)
    with (names := SeatNames(game.spot)).in_messages():
        wanted = requested_decision(game.spot, None, form.line, form.cards)

    def work() -> Data:
        with names.in_messages():
            result = simplified(game, wanted, most_lines, opened.solved)
        story = story_of(game.spot.tree, wanted.node.line, seat_names(game.spot.ranges))
        title = f"Simpler play on {board_name(result.here.board)}"
        blocks = [
            Heading(f"{title}, after {story}" if story else title),
            *simplify_view.page(result),
        ]
        flags = {"cards": form.cards, "rules": form.rules}
        same = _command("simplify", opened, game.spot.board, wanted.node.line, **flags)
        return {"blocks": names.blocks(blocks), "command": same}

    return state.begin("Looking for simpler play", work)


@routes.post("/counter")
@answering
def counter(form: CounterForm, state: Held) -> Data:
    opened, leans = state.solution(form.solution), [*filter(str.strip, form.leans.splitlines())]
    given = parse_leans(leans, len(opened.solved.spot.ranges))
    with (names := SeatNames(opened.solved.spot)).in_messages():
        game, line = game_on_the_street_of(opened.solved, opened.goal, form.line, form.cards)
        spot, villain = villain_in(game, player_in(game.spot, form.hero_seat), given, None)
        wanted = requested_node(spot, line, None, None)
    # In the command, a painted range does not say whose it is.
    given = [lean._replace(where=seated(lean.where, seat_names(spot.ranges))) for lean in given]

    def work() -> Data:
        with names.in_messages():
            result = countered(spot, game.goal, villain, wanted, game.arrival)
        blocks = [Heading(counter_view.report(result).title), *counter_view.page(result)]
        flags = {"hero_seat": form.hero_seat, "lean": [*map(str, given)]}
        flags["after"] = str(game.before) if game.before else ""
        same = _command("counter", opened, spot.board, wanted.node.line, **flags)
        return {"blocks": [one | {"inset": True} for one in names.blocks(blocks)], "command": same}

    return state.begin("Finding the counter", work)


@routes.post("/profile")
@answering
def profile(content: Content, name: str, solution: str, hero_seat: str, state: Held) -> Data:
    """Return those of a profile's leans that are about the villain in a solution's tree."""
    with in_file(printable(name)):
        found = read_profile(decode(content, printable(name)))
    game = AskedGame((opened := state.solution(solution)).solved.spot, opened.goal)
    if not (leans := leans_in(found, game, player_in(game.spot, hero_seat))):
        raise InputError(
            f"In {quote(name)} that seat plays as the solution does, so it has no lean."
        )
    return {"leans": SeatNames(game.spot).text("\n".join(map(str, leans)))}


def _command(name: str, opened: Opened, board: Board, line: Line, **flags: Any) -> str:
    """There is none for a solution that was opened from a file."""
    own = (
        opened.flags
        if len(board) > 3 or opened.goal.fast or flags.get("cards")
        else opened.whole_flags
    )
    flags = {**own, "line": str(line) if line else "", **flags}
    return command(name, str(board), **flags) if opened.flags else ""
