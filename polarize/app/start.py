"""What the page needs at its start, the file that it opens with, and the running task."""

import zipfile
from contextlib import suppress
from pathlib import Path

from fastapi import APIRouter

from polarize.app import exercises, solve, table
from polarize.app.answers import answering
from polarize.app.state import Held, State
from polarize.betting.preset_spots import SPOTS
from polarize.betting.rules import TREES
from polarize.core import defaults, job
from polarize.core.errors import InputError, quote
from polarize.files import paths
from polarize.files.decoding import decode
from polarize.files.envelopes import files_under
from polarize.files.toml import read_toml
from polarize.hands.inputs.histories import Histories, Upload
from polarize.preflop.rules import SIZE_NAMES, SIZES
from polarize.ranges.formats.writing import FORMATS
from polarize.ranges.presets import CLASSES_BY_EQUITY, PRESETS
from polarize.reports.packing import Data
from polarize.spots.fields import tree_fields
from polarize.spots.saved import is_solution
from polarize.spots.tables.ranges import is_a_saved_table
from polarize.strength.kinds import CATEGORIES, DRAWS
from polarize.strength.texture import TEXTURES

routes = APIRouter()


@routes.get("/start")
@answering
def start(state: Held) -> Data:
    sizes = {
        spot: {key: [SIZE_NAMES[key], size] for key, size in own.items()}
        for spot, own in SIZES.items()
    }
    return {
        "presets": list(PRESETS),
        "spots": {name: spot._asdict() for name, spot in SPOTS.items()},
        "trees": {name: tree_fields(tree.betting(3)) for name, tree in TREES.items()},
        "accuracy": f"{100 * defaults.ACCURACY:g}%",
        "classes_by_equity": CLASSES_BY_EQUITY,
        "formats": FORMATS,
        "kinds": {"made": CATEGORIES, "draws": DRAWS[:-1]},
        "preflop_sizes": sizes,
        "textures": TEXTURES,
        "study": state.start,
    }


@routes.get("/task")
@answering
def task(state: Held, name: str = "") -> Data:
    """With no name, the one that is running, if any is."""
    found = state.task(name) if name else state.running or state.marking.running
    return found.status() if found else {"running": False}


@routes.post("/stop")
@answering
def stop(state: Held) -> Data:
    if running := state.running:
        running.stop()
    elif state.marking.running:
        state.marking.pause()
    return {}


def open_with(file: paths.FilePath, state: State) -> None:
    """Start on a solution, a table, an exercise or a villain, or hand histories."""
    path = paths.locate(file)
    if is_a_saved_table(path) or _is_a_table_file(path):
        state.start = {"screen": "table", **table.study_of(str(path), paths.read(path).data, state)}
    elif path.suffix.lower() == ".toml":
        state.start = {"screen": "preflop", **exercises.study_of(*paths.read(path), path.parent)}
        state.companions |= {one.name: one.read_bytes() for one in job.current().inputs}
    elif not path.is_dir() and _is_a_solution(path):
        state.start = {"screen": "solve", **solve.opened(path, path.name, state)}
    else:
        uploads = [Upload(str(one), one) for one in files_under(path)]
        try:
            next(iter(Histories(uploads)), None)
        except InputError as error:
            problem = f"{quote(path)} is no solution, exercise or hand history"
            raise InputError(f"{problem} that the app can start with. {error.reason}") from None
        state.histories["given"], state.start = uploads, {"screen": "hands", "batch": "given"}


def _is_a_table_file(path: Path) -> bool:
    if path.suffix.lower() != ".toml":
        return False
    keys = {key.lower(): value for key, value in read_toml(decode(*paths.read(path))).items()}
    is_a_game = keys.get("spot") == "table" or keys.keys() & {"players", "stack", "stacks"}
    return bool(is_a_game) and "answers" not in keys


def _is_a_solution(path: Path) -> bool:
    with paths.opened(path) as stream, suppress(zipfile.BadZipFile):
        return is_solution(stream)
    return False
