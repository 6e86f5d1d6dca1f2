"""The Solve screen."""

from pathlib import Path

from fastapi import APIRouter, Response

from polarize.app.answers import Form, answering, command, job_for, recipe_of
from polarize.app.game_form import GameForm, lock_names
from polarize.app.seats import SeatNames
from polarize.app.state import Held, Opened, Saved, State
from polarize.betting.preset_spots import seat_names
from polarize.betting.spot import Spot
from polarize.betting.tree import NodeKind
from polarize.core.board import Board
from polarize.core.errors import InputError, printable, shortened
from polarize.postflop.calls import Solution
from polarize.postflop.node_tables import rounded
from polarize.postflop.painting import as_locks, giving_way
from polarize.postflop.view import solution
from polarize.postflop.view.explorer import node_data
from polarize.ranges.range import Range
from polarize.reports.blocks import Heading, Text
from polarize.reports.packing import Data
from polarize.reports.words import board_name, counted
from polarize.solver.driver import Goal, Solve, in_gib
from polarize.solver.game import Game
from polarize.solver.solved import SolvedSpot
from polarize.solver.warm_start import warm_start
from polarize.spots import solves
from polarize.spots.arguments import SpotArguments
from polarize.spots.fields import fields_of
from polarize.spots.record import spot_key
from polarize.spots.saved import read_solution, solution_bytes
from polarize.spots.view import fast_note, game_notes, rule_facts, story_of
from polarize.theory.calls.ev import decompose_ev
from polarize.theory.ev_split import split_ev
from polarize.theory.view import ev

routes = APIRouter()

KEPT_FOR_A_LOCK = 0.25  # of the memory that a solve may take
WHERE = {"oop": "out of position", "mid": "in the middle", "ip": "in position"}


class Painted(Form):
    """The range just painted for one action, and the node's other locks by their keys."""

    painted: str
    others: dict[str, str]
    board: str = ""  # on which the painted range may name kinds of hand


class Place(Form):
    """Names one node of a solution that the server holds."""

    solution: str
    line: str = ""
    cards: str = ""


@routes.post("/solve/estimate")
@answering
def estimate(game: GameForm) -> Data:
    spot, goal = game.read()
    memory = in_gib(Solve(Game(spot), goal).memory)
    said = f"{spot.tree.decisions:,} decisions, in {memory} of memory"
    return {
        "size": said,
        "tree": dict(rule_facts(spot.tree.betting, {}))["Tree"],
        "locks": lock_names(game, spot),
    }


@routes.post("/solve")
@answering
def solve(game: GameForm, state: Held, start_from: str = "") -> Data:
    """A stopped solve goes on: exactly if it is still held, or else from the solution named."""
    spot, goal = game.read()
    key = spot_key("solution", spot, goal)
    own = state.unfinished.get(key) or _new_solve(spot, goal, state, start_from)

    def work() -> Data:
        if is_a_whole_flop := len(spot.board) == 3 and not own.is_fast:
            earlier, state.last_whole = state.last_whole, None
            if not (own.iterations or start_from) and spot.locked_hands:
                own.inherit(earlier)
            del earlier  # and its memory
        solved, _ = solves.solved(spot, goal, own)
        if solved.stopped:
            state.unfinished[key] = own
        elif is_a_whole_flop and own.iterations and own.memory < KEPT_FOR_A_LOCK * goal.memory:
            state.last_whole = own
        same = command("solve", game.board, **(flags := game.flags(spot.tree)))
        return {"solution": state.keep(Opened(solved, same, flags)), "stopped": solved.stopped}

    return state.begin(f"Solving {spot.board}", work, is_a_solve=True)


def _new_solve(spot: Spot, goal: Goal, state: State, start_from: str) -> Solve:
    game, earlier = Game(spot), state.solution(start_from).solved if start_from else None
    alike = spot.board, goal.is_fast_on(spot.board)
    if earlier and (earlier.spot.board, earlier.is_fast) == alike:
        return Solve(game, goal, warm_start(game, earlier))
    return Solve(game, goal)


@routes.post("/node")
@answering
def node(place: Place, state: Held) -> Data:
    solved, root, _ = state.solution(place.solution)
    with (names := SeatNames(solved.spot)).in_messages():
        found = Solution(solved.start).at(place.line, place.cards)
    data = state.look_ahead.node(found.here)
    flags = command(line=place.line.replace("root", ""), cards=place.cards).removeprefix("polarize")
    return {
        "node": data,
        "setting": _setting(solved.spot),
        "facts": names.blocks([solution.facts(found)])[0],
        "converged": solved.converged,
        "stopped": solved.stopped,
        "fast": fast_note(solved.exploitability, solved.spot) if solved.is_fast else "",
        "root": root,
        "command": root and root + flags,
    }


def _setting(spot: Spot) -> str:
    """Say in a line whose ranges, and how many locks, a solution belongs to."""
    ranges = [
        f"{name if name == seat.upper() else f'{name}, {WHERE[seat]}'}: {_in_brief(held)}"
        for name, seat, held in zip(seat_names(spot.ranges), spot.seats, spot.ranges, strict=True)
    ]
    count = len(spot.locked_hands)
    locks = counted(count, "lock") if count else "No locks"
    return " ".join([f"{'. '.join(ranges)}. {locks}.", *game_notes(spot)])


def _in_brief(held: Range) -> str:
    if held.format == "table":
        return counted(round(held.combos), "combo")
    return shortened(held.name.partition(" with ")[2] if held.format == "edited" else held.name, 40)


@routes.post("/node/ranges")
@answering
def node_ranges(place: Place, state: Held) -> Data:
    """The ranges here, and how often each hand takes each action, as text."""
    here = Solution(state.solution(place.solution).solved.start).at(place.line, place.cards).here
    return {
        "ranges": [str(rounded(here.range_of(seat))) for seat in here.players],
        "actions": {str(line): str(held) for line, held in as_locks(here).items()},
    }


@routes.post("/locks/room")
@answering
def make_room(form: Painted) -> Data:
    others = {line: recipe_of(f"The {line}", text) for line, text in form.others.items()}
    painted = recipe_of("The lock", form.painted)
    changed = giving_way(
        others, painted.on(Board.parse(form.board)) if painted.filters else painted.whole
    )
    return {"locks": {line: str(held) for line, held in changed.items()}}


@routes.post("/split")
@answering
def split(place: Place, state: Held) -> Data:
    """Split the EV from the start of a node's street, with the ranges that come there."""
    solved, flags = (opened := state.solution(place.solution)).solved, opened.whole_flags
    spot, here = solved.spot, Solution(solved.start).at(place.line, place.cards).here
    if len(spot.ranges) > 2 or spot.tree.betting.prizes:
        raise InputError("EV can be split only for two players, who play for chips.")
    if here.node.kind is NodeKind.CHANCE:
        raise InputError("This street is over. Pick the next card, and then split the EV.")
    street, after = len(here.board) - len(spot.board), here.node.line.finished
    later = [node for nodes in spot.tree.streets[street:] for node in nodes]
    is_locked = any(spot.has_any_lock(node) for node in later)
    if is_locked or spot.tree.betting.rake.share:
        raise InputError("EV can be split only with no rake, and no locks from this street on.")
    shape = GameForm.without_locks(solved).shape(6 - len(here.board))
    if street:
        same = command("ev", str(here.board), after=str(after), solution=_saved_as(solved), **shape)
    else:
        same = command("ev", str(spot.board), **{**flags, **shape}) if flags else ""

    def work() -> Data:
        if street:
            root = Solution(solved.start)
            result = decompose_ev(str(here.board), after=str(after), solution=root, **shape)
        else:
            result = split_ev(spot, opened.goal)
        story = story_of(spot.tree, after, seat_names(spot.ranges))
        said = f"This is for the start of {board_name(here.board)}, before anybody acts on it"
        blocks = [
            Heading(f"Where the EV comes from, on the {here.board.street}"),
            Text(f"{said}{f', after {story}' if story else ''}.", quiet=True),
            Text(ev.verdict(result)),
            *ev.parts(result),
        ]
        return {"blocks": SeatNames(spot).blocks(blocks), "command": same}

    return state.begin(f"Splitting the EV on {here.board}", work)


def _saved_as(solved: SolvedSpot) -> str:
    return f"{solved.spot.board}.zip"


@routes.get("/solutions/{name}")
def download(name: str, state: Held) -> Response:
    try:
        solved = state.solution(name).solved
    except InputError as error:
        return Response(str(error), 404)
    saved_as = {"content-disposition": f'attachment; filename="{_saved_as(solved)}"'}
    return Response(solution_bytes(solved), headers=saved_as, media_type="application/zip")


@routes.post("/solutions")
@answering
def upload(file: Saved, name: str, state: Held) -> Data:
    try:
        return {"study": opened(file, name, state)}
    finally:
        file.unlink()


def opened(file: Path, name: str, state: State) -> Data:
    """Keep a saved solution, and return the study that shows it with its own settings."""
    with file.open("rb") as stream:
        solved = read_solution(stream, printable(name))
    return {"solution": state.keep(Opened(solved, command("node", name))), **fields_of(solved)}


def warm_up() -> None:
    """Have the solver's kernels compiled before the first solve asks for them."""
    tiny = {"oop": "AA,76s", "ip": "KK", "iterations": 2, "only": {"b": "AA:0.5"}}
    with job_for([]).running():
        for board, fast in (("9s7s4h", True), ("9s7s4hJd", False), ("9s7s4h", False)):
            arguments = SpotArguments({"board": board, "fast": fast, **tiny})
            solved = solves.solved_afresh(arguments.spot(), arguments.goal(), None)
            node_data(Solution(solved.start).at("xx"), solution.verdict)
