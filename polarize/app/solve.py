"""The Solve screen."""

from pathlib import Path

from fastapi import APIRouter, Response
from pydantic import Field

from polarize.analyses.solve import Solution
from polarize.app.answers import Form, answering, command, recipe_of
from polarize.app.state import Held, Opened, Saved, State
from polarize.arguments.locks import LOOSE_KINDS
from polarize.arguments.spot import SpotArguments, can_be_split
from polarize.arguments.spot_fields import fields_of
from polarize.betting.rules import SEATS
from polarize.betting.spot import Spot
from polarize.core import defaults
from polarize.core.errors import InputError, printable
from polarize.formats.solution import read_solution, solution_bytes
from polarize.lessons.painting import as_locks, giving_way
from polarize.reports.blocks import Heading, Text
from polarize.reports.explorers.node import node_data
from polarize.reports.explorers.packing import Data
from polarize.reports.page import block_data
from polarize.reports.shaping import lock_name
from polarize.reports.views import ev, solution
from polarize.reports.views.common import board_name
from polarize.reports.views.spot import rule_facts
from polarize.running import solves
from polarize.solver.driver import Goal, Solve, in_gib
from polarize.solver.game import Game
from polarize.solver.node_tables import rounded

routes = APIRouter()


class GameForm(Form):
    """The arguments of `solve`. An empty one is left to the named tree."""

    board: str
    oop: str
    ip: str
    pot: str = ""
    stack: str = ""
    tree: str = ""
    flop_bet: str = ""
    turn_bet: str = ""
    river_bet: str = ""
    raise_: str = ""
    raises: str = ""
    allin_raise: bool | None = None
    donk: bool | None = None
    allin_threshold: str = ""
    rake: str = ""
    rake_cap: str = ""
    accuracy: str = ""
    lock: dict[str, str] = Field(default_factory=dict)
    only: dict[str, str] = Field(default_factory=dict)
    always: dict[str, str] = Field(default_factory=dict)

    def read(self) -> tuple[Spot, Goal]:
        given = {key: value for key, value in self.model_dump().items() if value != ""}
        if self.raises.isdecimal():
            given["raises"] = int(self.raises[:9])
        given |= {seat: recipe_of(seat.upper(), given.get(seat, "")) for seat in SEATS}
        for kind in ("lock", *LOOSE_KINDS):
            given[kind] = {
                at: recipe_of(f"The lock {at}", text) for at, text in given[kind].items()
            }
        arguments = SpotArguments(given)
        return arguments.spot(), arguments.goal()

    def command(self, name: str = "solve") -> str:
        flags = self.model_dump(exclude={"board"})
        if name == "ev":  # which has other defaults
            flags["tree"] = self.tree or defaults.TREE
            flags["accuracy"] = self.accuracy or f"{defaults.ACCURACY:g}"
        for kind in ("lock", *LOOSE_KINDS):
            flags[kind] = [f"{where}={text}" for where, text in flags[kind].items()]
        return command(name, self.board, **flags)


class Painted(Form):
    """The range just painted for one action, and the node's other locks by line."""

    painted: str
    others: dict[str, str]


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
        "command": game.command(),
    }


@routes.post("/solve")
@answering
def solve(game: GameForm, state: Held) -> Data:
    spot, goal = game.read()
    Solve(Game(spot), goal)  # which refuses one that is too large

    def work() -> Data:
        solved, _ = solves.solved(spot, goal, may_stop=True)
        return {"solution": state.keep(Opened(solved, game.command(), game.command("ev")))}

    return state.begin(f"Solving {spot.board}", work)


@routes.post("/node")
@answering
def node(place: Place, state: Held) -> Data:
    solved, root, _ = state.solution(place.solution)
    found = Solution(solved.start).at(place.line, place.cards)
    flags = command(line=place.line.replace("root", ""), cards=place.cards).removeprefix("polarize")
    return {
        "node": node_data(found, solution.verdict(found)),
        "facts": block_data(solution.facts(found)),
        "converged": solved.converged,
        "root": root,
        "command": root + flags,
    }


@routes.post("/node/ranges")
@answering
def node_ranges(place: Place, state: Held) -> Data:
    """Both ranges here, and how often each hand takes each action, as text."""
    here = Solution(state.solution(place.solution).solved.start).at(place.line, place.cards).here
    return {
        "ranges": [str(rounded(here.range_of(seat))) for seat in range(2)],
        "actions": {str(line): str(held) for line, held in as_locks(here).items()},
    }


@routes.post("/locks/room")
@answering
def make_room(form: Painted) -> Data:
    others = {line: recipe_of(f"The lock {line}", text) for line, text in form.others.items()}
    changed = giving_way(others, recipe_of("The lock", form.painted).whole)
    return {"locks": {line: str(held) for line, held in changed.items()}}


@routes.post("/split")
@answering
def split(place: Place, state: Held) -> Data:
    solved, _, split_command = state.solution(place.solution)
    if not can_be_split(spot := solved.spot):
        raise InputError("EV can be split only in a game with no rake and no locks.")
    goal = SpotArguments({"accuracy": solved.accuracy}).goal()

    def work() -> Data:
        result = solves.split_ev(spot, goal)
        title = Heading(f"Where the EV comes from, at the start of {board_name(spot.board)}")
        blocks = [title, Text(ev.verdict(result)), *ev.parts(result)]
        return {"blocks": list(map(block_data, blocks)), "command": split_command}

    return state.begin(f"Splitting the EV on {spot.board}", work)


@routes.get("/solutions/{name}")
def download(name: str, state: Held) -> Response:
    try:
        solved = state.solution(name).solved
    except InputError as error:
        return Response(str(error), 404)
    saved_as = {"content-disposition": f'attachment; filename="{solved.spot.board}.zip"'}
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
    return {
        "solution": state.keep(Opened(solved, command("node", name))),
        **fields_of(solved),
        **{f"locked {line}": lock_name(solved.spot.tree, line) for line in solved.spot.locks},
    }
