"""Open an exercise on the Preflop screen, with the files that it names, in any order."""

from pathlib import Path

from fastapi import APIRouter

from polarize.app.answers import Content, Form, answering
from polarize.app.state import Held
from polarize.app.table import game_fields
from polarize.core import defaults, job
from polarize.core.errors import InputError, in_file, listing, printable, quote, shortened
from polarize.files import toml
from polarize.files.decoding import decode
from polarize.files.document import Document
from polarize.files.paths import NotUploaded
from polarize.homework.exercises import Exercise, TableExercise
from polarize.homework.inputs.exercises import answers_of, asked_by, exercise_set_by
from polarize.homework.papers.paper import Paper, paper_of_table
from polarize.preflop.villains import EQUILIBRIUM, PRESET_VILLAINS
from polarize.ranges.range import Range
from polarize.reports.packing import Data
from polarize.spots.tables.arguments import table_settings

routes = APIRouter(prefix="/preflop")


class Files(Form):
    """The names of the files that were just opened, and of an exercise that waits for more."""

    names: list[str]
    waiting: str = ""


@routes.post("/companion")
@answering
def companion(content: Content, name: str, state: Held) -> Data:
    is_new = state.companions.get(Path(name).name) != content
    state.companions[Path(name).name] = content
    return {"name": Path(name).name, "is_new": is_new}


@routes.post("/open")
@answering
def open_files(form: Files, state: Held) -> Data:
    """An exercise goes before a villain, and any other file is only kept."""
    files = job.current().uploads = state.companions
    kinds = {name: _kind_of(files[name], name) for name in form.names if name in files}
    exercises = [name for name, kind in kinds.items() if kind == "exercise"]
    villains = [name for name, kind in kinds.items() if kind == "villain"]
    if len(exercises) > 1:
        raise InputError(f"{listing(map(quote, exercises))} are each an exercise. Open just one.")
    waiting = [form.waiting] if form.waiting in files else []
    if not (name := next(iter([*exercises, *waiting, *villains]), None)):
        kept = f"{listing(map(quote, kinds))} is kept, but is no exercise"
        return {"said": f"{kept}. Open the exercise too, which is a TOML file."}
    try:
        return {
            "study": study_of(files[name], printable(name), Path()),
            "is_villain": name in villains,
        }
    except NotUploaded as error:
        return {
            "waiting": name,
            "said": f"{quote(name)} needs the file {quote(error.token)}. Open that too.",
        }


def _kind_of(content: bytes, name: str) -> str:
    try:
        keys = {key.lower() for key in toml.read_toml(decode(content, name))}
    except InputError:
        return "exercise" if name.lower().endswith(".toml") else ""  # which says what is wrong
    if keys & {"spot", "answers", "villain"}:
        return "exercise"
    return "villain" if "call" in keys else ""


def study_of(content: bytes, name: str, folder: Path) -> Data:
    """Return the study that sets an exercise or a villain, with any answers that it has."""
    table = toml.read_toml(document := decode(content, name))
    with in_file(name):
        is_villain = "call" in map(str.lower, table)
        paper = Paper(settings={"villain": table}) if is_villain else paper_of_table(table)
        found = exercise_set_by(paper, folder)
        is_begun = any(str(text).strip() for text in paper.answers.values())
        answers = answers_of(paper, found, folder) if is_begun else {}
    study = {"spot": found.spot, "student": paper.student or "", "about": _about(document)}
    study["asked"] = ";".join(asked_by(paper, found))
    if isinstance(found, TableExercise):
        profile = table_settings(paper.settings.get("game", {}), "[game]").get("profile", "")
        study |= game_fields(found.solved.game) | {"game profile": Path(profile).name}
    else:
        study |= _against_villains(found)
    for decision, actions in answers.items():
        study |= {f"answer {decision} {a}": str(Range(weights)) for a, weights in actions.items()}
    return study


def _about(document: Document) -> str:
    """Return the file's name, and its first line if that is a teacher's comment."""
    first = document.text.lstrip().partition("\n")[0].strip()
    comment = first.lstrip("# ") if first.startswith("#") else ""
    return f"Opened {Path(document.origin).name}. {shortened(comment, 400)}".strip()


def _against_villains(exercise: Exercise) -> dict[str, str]:
    study, (spot, villains, rules) = {}, exercise
    for key, figure in rules.figures.items():
        study[f"game {key}"] = figure if isinstance(figure, str) else f"{figure:.12g}"
    study["game realization"] = Path(rules.realization.name).name
    for seat, villain in zip(defaults.VILLAINS[spot], villains, strict=True):
        if (preset := villain.name.partition(" (")[0]) in (*PRESET_VILLAINS, EQUILIBRIUM):
            study[f"preset {seat}"] = preset
        else:
            study |= {f"{seat} {action}": str(held) for action, held in villain.ranges.items()}
    return study
