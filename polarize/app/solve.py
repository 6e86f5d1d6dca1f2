"""The Solve screen."""

from pathlib import Path

import numpy as np
from fastapi import APIRouter, Response
from pydantic import Field

from polarize.analyses import solving
from polarize.analyses.ev import refuse_rake_and_locks
from polarize.analyses.solve import Solution
from polarize.analyses.spot_arguments import SpotArguments
from polarize.app.answers import Form, answering, command, recipe_of
from polarize.app.state import Held, Opened, Saved, State
from polarize.betting.line import Line
from polarize.betting.rules import POSTFLOP, SEATS, TREES, Betting, streets_of
from polarize.betting.spot import Spot
from polarize.betting.tree import Tree
from polarize.core import defaults
from polarize.core.errors import InputError, printable, warn
from polarize.formats.solution import read_solution, solution_bytes
from polarize.ranges.range import Range
from polarize.reports.blocks import Heading, Text
from polarize.reports.explorers.node import node_data
from polarize.reports.explorers.packing import Data
from polarize.reports.page import block_data
from polarize.reports.shaping import action_name
from polarize.reports.views import ev, position
from polarize.reports.views.common import board_name
from polarize.reports.views.spot import rule_facts
from polarize.solver.converging import Goal, blueprint_for, in_gib
from polarize.solver.position import rounded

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
    donk: bool | None = None
    allin_threshold: str = ""
    rake: str = ""
    rake_cap: str = ""
    accuracy: str = ""
    lock: dict[str, str] = Field(default_factory=dict)

    def read(self) -> tuple[Spot, Goal]:
        given = {key: value for key, value in self.model_dump().items() if value != ""}
        if self.raises.isdecimal():
            given["raises"] = int(self.raises[:9])
        given |= {seat: recipe_of(seat.upper(), given.get(seat, "")) for seat in SEATS}
        given["lock"] = {line: recipe_of(f"The lock {line}", t) for line, t in self.lock.items()}
        arguments = SpotArguments(given)
        return arguments.spot(), arguments.goal()

    def command(self) -> str:
        locks = [f"{line}={text}" for line, text in self.lock.items()]
        return command(
            "solve", self.board, **self.model_dump(exclude={"board", "lock"}), lock=locks
        )


class Painted(Form):
    painted: str
    others: dict[str, str]


class Place(Form):
    solution: str
    line: str = ""
    cards: str = ""


@routes.post("/solve/estimate")
@answering
def estimate(game: GameForm) -> Data:
    spot, goal = game.read()
    memory = in_gib(blueprint_for(spot, goal).memory)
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
    blueprint_for(spot, goal)  # which refuses one that is too large

    def work() -> Data:
        solved, _ = solving.solved(spot, goal, may_stop=True)
        return {"solution": state.keep(Opened(solved, game.command()))}

    return state.begin(f"Solving {spot.board}", work)


@routes.post("/node")
@answering
def node(place: Place, state: Held) -> Data:
    solved, root = state.solution(place.solution)
    found = Solution(solved.start).at(place.line, place.cards)
    flags = command(line=place.line.replace("root", ""), cards=place.cards).removeprefix("polarize")
    return {
        "node": node_data(found, position.verdict(found)),
        "facts": block_data(position.facts(found)),
        "converged": solved.converged,
        "root": root,
        "command": root + flags,
    }


@routes.post("/node/ranges")
@answering
def node_ranges(place: Place, state: Held) -> Data:
    """Both ranges here, and how often each hand takes each action, as text."""
    point = Solution(state.solution(place.solution).solved.start).at(place.line, place.cards).point
    here = point.arrived[point.node.player] > 0
    return {
        "ranges": [str(rounded(point.range_of(seat))) for seat in range(2)],
        "actions": {
            # Rounded down, so that several still add up to 1 at most.
            str(after.node.line): str(Range((20 * shares * here + 0.2) // 1 / 20))
            for after, shares in zip(
                point.options, point.frequencies if point.options else (), strict=True
            )
        },
    }


@routes.post("/locks/room")
@answering
def make_room(form: Painted) -> Data:
    """Take the hands that were painted for one action out of a node's other locks."""
    left = 1 - recipe_of("The lock", form.painted).whole.weights
    changes = {}
    for line, text in form.others.items():
        held, filters = recipe_of(f"The lock {line}", text)
        if not filters and (held.weights > left + 1e-9).any():
            changes[line] = str(rounded(Range(np.minimum(held.weights, left))))
        left = np.maximum(left - held.weights * (not filters), 0)
    return {"locks": changes}


@routes.post("/split")
@answering
def split(place: Place, state: Held) -> Data:
    solved, root = state.solution(place.solution)
    try:
        refuse_rake_and_locks(spot := solved.spot)
    except InputError:
        raise InputError("EV can be split only in a game with no rake and no locks.") from None
    goal = SpotArguments({"accuracy": solved.accuracy}).goal()
    same = ""
    if root.startswith("polarize solve "):  # `ev` has other defaults
        tree = "" if " --tree " in root else f" --tree {defaults.TREE}"
        accuracy = "" if " --accuracy " in root else f" --accuracy {solved.accuracy:g}"
        same = root.replace("solve", "ev", 1) + tree + accuracy

    def work() -> Data:
        result = solving.split_ev(spot, goal)
        blocks = map(block_data, [Text(ev.verdict(result)), *ev.parts(result)])
        title = Heading(f"Where the EV comes from, at the start of {board_name(spot.board)}")
        return {"blocks": [block_data(title), *blocks], "command": same}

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
    spot, betting = solved.spot, solved.spot.tree.betting
    return {
        "solution": state.keep(Opened(solved, command("node", name))),
        "board": str(spot.board),
        **{seat: str(held) for seat, held in zip(SEATS, spot.ranges, strict=True)},
        "pot": f"{betting.pot:.12g}",
        "stack": f"{betting.stack:.12g}",
        "rake": f"{100 * betting.rake.share:g}%" * bool(betting.rake.share),
        "rake_cap": "" if betting.rake.cap is None else f"{betting.rake.cap:g}",
        "accuracy": f"{100 * solved.accuracy:g}%",
        **{
            f"lock {line}": " | ".join([str(whole), *(one.text for one in filters)])
            for line, (whole, filters) in spot.locks.items()
        },
        **{f"locked {line}": _lock_name(spot.tree, line) for line in spot.locks},
        **_tree_of(betting),
    }


def _lock_name(tree: Tree, line: Line) -> str:
    *_, parent, node = tree.path(line)
    return f"{SEATS[parent.player].upper()} {action_name(node, tree)} ({line})"


def _tree_of(betting: Betting) -> dict[str, str]:
    rules = betting.streets, betting.donk, betting.allin_threshold
    for name, tree in TREES.items():
        if rules == (streets_of(tree, len(betting.streets)), tree.donk, tree.allin_threshold):
            return {"tree": name}
    every = [options for both in betting.streets for options in both]
    if any(oop != ip for oop, ip in betting.streets) or len({one[1:] for one in every}) > 1:
        warn("The form cannot hold all of this solution's sizes, so solving again would differ.")
    return {"tree": defaults.TREE, **tree_fields(betting)}


def tree_fields(betting: Betting) -> dict[str, str]:
    """Return a tree's sizes as the form has them, which are OOP's."""
    own = [oop for oop, _ in betting.streets]
    bets = {
        f"{street}_bet": ", ".join(map(str, options.bets)) or "none"
        for street, options in zip(POSTFLOP[-len(own) :], own, strict=True)
    }
    return bets | {
        "raise_": ", ".join(map(str, own[0].raising)),
        "raises": str(own[0].raises),
        "donk": "yes" if betting.donk else "no",
        "allin_threshold": f"{100 * betting.allin_threshold:g}%",
    }
