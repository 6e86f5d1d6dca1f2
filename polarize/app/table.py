"""The Table screen."""

import io
from typing import Any

from fastapi import APIRouter
from fastapi.responses import Response
from pydantic import Field

from polarize.app.answers import Content, Form, answering, command, job_for, recipe_of
from polarize.app.state import Held, OpenedTable, State
from polarize.core import job
from polarize.core.errors import InputError, in_file, printable
from polarize.files.decoding import decode
from polarize.lessons.profile_file import profile_text
from polarize.preflop.calls.table import TableSolution
from polarize.preflop.view import table as view
from polarize.preflop.view.explorer import table_node_data
from polarize.ranges.formats import open_bytes
from polarize.reports.packing import Data
from polarize.reports.page import block_data
from polarize.reports.words import seat_label
from polarize.spots.tables.arguments import TableArguments, table_settings
from polarize.spots.tables.pools import profile_keys
from polarize.spots.tables.ranges import flop_after, is_a_saved_table
from polarize.spots.tables.solves import table_of
from polarize.table.lines import address_of
from polarize.table.nodes import CALL
from polarize.table.rules import TableStep
from polarize.table.saved import lock_texts, read_table, table_bytes
from polarize.table.solved import SolvedTable, TableGame, TableNode, class_range
from polarize.table.words import action_name, game_settings

routes = APIRouter(prefix="/table")

SAVED_AS = "table.zip"
_SWITCHES = {"yes": True, "no": False}


class TableForm(Form):
    """The Table screen's game."""

    settings: dict[str, str] = Field(default_factory=dict)
    locks: dict[str, str] = Field(default_factory=dict)  # a range by its line, or a file by a seat

    def read(self) -> TableArguments:
        locks = {
            line: recipe_of(f"The lock {line}", text) if " " in line else text
            for line, text in self.locks.items()
        }
        return TableArguments({"lock": locks}, self._settings())  # the form is kept, as a file is

    def command(self) -> str:
        flags = self._settings() | {"lock": [f"{at}={text}" for at, text in self.locks.items()]}
        if flags.get("push_fold") is False:
            del flags["push_fold"]
        return command("preflop", "table", **flags)

    def _settings(self) -> dict[str, Any]:
        given = {key: _SWITCHES.get(text, text) for key, text in self.settings.items() if text}
        settings = table_settings(given, "a table")
        if "lean" in settings:
            settings["lean"] = [one.strip() for one in settings["lean"].split(";") if one.strip()]
        return settings


class TablePlace(Form):
    """A node of a table that the server holds."""

    table: str
    line: str = ""


@routes.post("/solve")
@answering
def solve(form: TableForm, state: Held) -> Data:
    same = form.command()

    def work() -> Data:
        job.current().uploads = state.companions
        arguments = form.read()
        solved = table_of(arguments.game(), arguments.goal)
        return {"table": state.keep_table(OpenedTable(solved, same))}

    return state.begin("Solving the table", work)


@routes.post("/node")
@answering
def node(place: TablePlace, state: Held) -> Data:
    solved, root = state.table(place.table)
    result = TableSolution(solved.node(solved.path(()))).at(place.line)
    here, data = result.here, table_node_data(result.here, view.verdict)
    if len(here.options) > 1:  # a lock's weights are frequencies, whatever came before
        for action, frequency in zip(data["actions"], here.play.frequency, strict=True):
            action["chosen"] = str(class_range(frequency))
    return {
        "node": data,
        "first_in": [table_node_data(node, view.verdict) for node in result.first_in_nodes],
        "blocks": list(map(block_data, view.about_the_table(result))),
        "flop": _flop(here),
        "call": _lacking_call(here),
        "setting": result.setting,
        "seats": seats_to_drill(solved),
        "command": root and root + command(line=place.line).removeprefix("polarize"),
    }


def seats_to_drill(solved: SolvedTable) -> str:
    return ",".join(f"{seat}={seat_label(seat)}" for seat in solved.rules.order_of_play)


def _lacking_call(here: TableNode) -> Data | None:
    """Offer a limp, or a call, that is legal and not in the tree."""
    if not here.options or not here.node.state.legal.to_call:
        return None
    if any(here.node.kind_of(after) == CALL for after in here.options):
        return None
    after = here.node.beside_the_tree(TableStep(here.solved.rules.seats[here.seat], "call"))
    return {
        "name": f"Or {action_name(here.node, after)}, as people do",
        "line": address_of(after.line),
    }


def _flop(here: TableNode) -> Data | None:
    state = here.node.state
    with_chips = [seat for seat in state.live if state.behind(seat)]
    if not here.node.is_over or not 2 <= len(with_chips) <= len(state.live) <= 3:
        return None
    with job_for(warnings := list[str]()).running():
        flop = flop_after(here.solved, here.node.line, "")
    return {
        "seats": [*map(seat_label, flop.seats)],
        "ranges": list(map(str, flop.ranges)),
        "behind": sorted(flop.stacks)[-2],
        "study": {key: _as_text(value) for key, value in flop.settings.items()},
        "caveat": " ".join(warnings),
    }


@routes.get("/{name}")
def download(name: str, state: Held) -> Response:
    try:
        solved = state.table(name).solved
    except InputError as error:
        return Response(str(error), 404)
    saved_as = {"content-disposition": f'attachment; filename="{SAVED_AS}"'}
    return Response(table_bytes(solved), headers=saved_as, media_type="application/zip")


@routes.post("/player")
@answering
def player(content: Content, name: str, state: Held) -> Data:
    open_bytes(content, printable(name))
    return _kept(content, name, state)


@routes.post("/profile")
@answering
def profile(content: Content, name: str, state: Held) -> Data:
    with in_file(printable(name)):
        profile_keys(decode(content, printable(name)))
    return _kept(content, name, state)


def _kept(content: bytes, name: str, state: State) -> Data:
    """Each upload gets a name of its own, since every player's file is called ranges.ini."""
    stem, dot, suffix = printable(name).rpartition(".")
    names = (f"{stem}{-count or ''}{dot}{suffix}" for count in range(len(state.companions) + 1))
    free = next(one for one in names if state.companions.get(one, content) == content)
    state.companions[free] = content
    return {"name": free}


@routes.post("/file")
@answering
def upload(content: Content, name: str, state: Held) -> Data:
    job.current().uploads = state.companions | {name: content}
    return {"study": study_of(name, content, state)}


def study_of(name: str, content: bytes, state: State) -> Data:
    """Return the study that shows a saved table, or that sets the game of a table file."""
    if not is_a_saved_table(name):
        arguments = TableArguments.of_file(name, {})
        return game_fields(arguments.game()) | {"game profile": arguments.profile}
    solved = read_table(io.BytesIO(content), printable(name))
    return held_study(OpenedTable(solved, command("preflop", "table", name)), state)


def held_study(opened: OpenedTable, state: State) -> Data:
    """Keep a table that was solved elsewhere, and return the study that shows it with its game."""
    fields = game_fields(opened.solved.game)
    if (pool := opened.solved.game.pool) and pool.counts:  # so that solving again keeps the pool
        text = profile_text(pool.name, pool.counts, {})
        fields["game profile"] = _kept(text.encode(), "pool.toml", state)["name"]
    return {"table": state.keep_table(opened), **fields}


def game_fields(game: TableGame) -> Data:
    settings = game_settings(game)
    settings["lean"] = "; ".join(settings.get("lean", ()))
    fields = {f"game {key}": _as_text(value) for key, value in settings.items()}
    return fields | {f"lock {line}": text for line, text in lock_texts(game).items()}


def _as_text(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return ",".join(map(_as_text, value))
    return "" if value is None else f"{value:.12g}" if isinstance(value, float) else str(value)
