"""The Preflop screen."""

from pathlib import Path
from typing import Any, Literal

from fastapi import APIRouter
from pydantic import Field

from polarize.app.answers import Content, Form, answering, command, recipe_of
from polarize.app.state import Held
from polarize.core import defaults, job
from polarize.core.errors import in_file, printable
from polarize.files import toml
from polarize.files.decoding import decode
from polarize.homework.calls import mark_paper
from polarize.homework.exercise_file import homework_text
from polarize.homework.exercises import LATER_SPOTS, Exercise
from polarize.homework.inputs.exercises import answers_of, asked_by, exercise_of
from polarize.homework.papers.paper import Paper, paper_of_table
from polarize.homework.view import marks as homework
from polarize.preflop.button import ButtonSolution, button_tree
from polarize.preflop.small_blind import SmallBlindSolution
from polarize.preflop.view.button import STORIES
from polarize.preflop.view.facts import in_words
from polarize.preflop.villains import EQUILIBRIUM, IN_PLAY, PRESET_VILLAINS
from polarize.ranges.range import Range
from polarize.reports.blocks import Heading
from polarize.reports.dispatch import report_of
from polarize.reports.packing import Data
from polarize.reports.page import block_data

routes = APIRouter(prefix="/preflop")

PAPER = "answer.toml"


class Seat(Form):
    """A villain on the Preflop screen."""

    preset: Literal["example", "homework", "equilibrium"]
    ranges: dict[str, str] = Field(default_factory=dict)  # that were painted over the preset's


class PreflopForm(Form):
    """The Preflop screen's request: an exercise, and any answers to it."""

    spot: Literal["sb", "btn"]
    seats: dict[str, Seat]
    game: dict[str, str] = Field(default_factory=dict)
    student: str = ""
    answers: dict[str, str] = Field(default_factory=dict)  # by "decision action"
    asked: list[str] = Field(default_factory=list)  # the later spots that an exercise wants

    def exercise(self) -> Exercise:
        seats: dict[str, Any] = {name: seat.preset for name, seat in self.seats.items()}
        for name, seat in self.seats.items():
            if seat.ranges:
                plain = exercise_of({"spot": self.spot, "game": self.game, **seats}, Path())
                own = plain.villains[list(defaults.VILLAINS[self.spot]).index(name)].ranges
                painted = {
                    a: recipe_of(f"The {in_words(a)} range", t) for a, t in seat.ranges.items()
                }
                in_play = painted if self.spot == "btn" else IN_PLAY[plain.rules.all_in]
                seats[name] = {**own, **{a: r for a, r in painted.items() if a in in_play}}
        return exercise_of({"spot": self.spot, "game": self.game, **seats}, Path())


@routes.post("/exercise")
@answering
def exercise(sheet: PreflopForm, state: Held) -> Data:
    job.current().uploads = state.companions
    found = sheet.exercise()
    return {
        "villains": {
            seat: [[action, in_words(action), str(held)] for action, held in villain.ranges.items()]
            for seat, villain in zip(defaults.VILLAINS[found.spot], found.villains, strict=True)
        },
        "questions": [
            [
                f"{name} {action}",
                _later(name, action) if name in LATER_SPOTS else in_words(name, found.rules),
                name in LATER_SPOTS,
            ]
            for name, actions in found.questions.items()
            for action in actions
        ],
    }


@routes.post("/mark")
@answering
def mark(sheet: PreflopForm, state: Held) -> Data:
    """What is marked is the very file that the student can hand in."""
    job.current().uploads = state.companions
    paper = _paper(sheet)
    report = homework.marks(mark_paper("Your answer", paper.encode()))
    blocks = [Heading("Your marks"), *report.page]
    return {
        "blocks": list(map(block_data, blocks)),
        "paper": paper,
        "command": command("homework", "check", PAPER),
    }


@routes.post("/paper")
@answering
def paper_to_save(sheet: PreflopForm, state: Held) -> Data:
    job.current().uploads = state.companions
    return {"paper": _paper(sheet)}


@routes.post("/best")
@answering
def best(sheet: PreflopForm, state: Held) -> Data:
    job.current().uploads = state.companions
    spot, villains, rules = sheet.exercise()
    if spot == "sb":
        report, seats = report_of(SmallBlindSolution(villains[0], rules)), {"villain": PAPER}
    else:
        small, big = villains
        solved = ButtonSolution(small, big, rules, button_tree(small, big, rules))
        report, seats = report_of(solved), {"sb": PAPER, "bb": PAPER}
    return {
        "blocks": list(map(block_data, report.page)),
        "paper": _paper(sheet),
        "command": command("preflop", spot, **seats),
    }


@routes.post("/file")
@answering
def upload(content: Content, name: str, state: Held) -> Data:
    job.current().uploads = state.companions
    return {"study": study_of(content, printable(name), Path())}


@routes.post("/companion")
@answering
def companion(content: Content, name: str, state: Held) -> Data:
    state.companions[name] = content
    return {}


def study_of(content: bytes, name: str, folder: Path) -> Data:
    """Return the study that sets an exercise or a villain, with any answers that it has."""
    table = toml.read_toml(decode(content, name))
    with in_file(name):
        is_villain = "call" in map(str.lower, table)
        paper = Paper(settings={"villain": table}) if is_villain else paper_of_table(table)
        spot, villains, rules = found = exercise_of(paper.settings, folder)
        is_begun = any(str(text).strip() for text in paper.answers.values())
        answers = answers_of(paper, found, folder) if is_begun else {}
    study = {
        "spot": spot,
        "student": paper.student or "",
        "asked": ",".join(asked_by(paper, found)),
    }
    for key, figure in rules.figures.items():
        study[f"game {key}"] = figure if isinstance(figure, str) else f"{figure:.12g}"
    study["game realization"] = Path(rules.realization.name).name
    for seat, villain in zip(defaults.VILLAINS[spot], villains, strict=True):
        if (preset := villain.name.partition(" (")[0]) in (*PRESET_VILLAINS, EQUILIBRIUM):
            study[f"preset {seat}"] = preset
        else:
            study |= {f"{seat} {action}": str(held) for action, held in villain.ranges.items()}
    for decision, actions in answers.items():
        study |= {f"answer {decision} {a}": str(Range(weights)) for a, weights in actions.items()}
    return study


def _later(spot: str, action: str) -> str:
    first = spot.removesuffix("-shove")
    story = STORIES[first] if spot == first else f"{STORIES[first]}, then shoves"
    return f"{story}: you {action}"


def _paper(sheet: PreflopForm) -> str:
    exercise, answers = sheet.exercise(), {}
    for name, actions in exercise.questions.items():
        texts = {action: sheet.answers.get(f"{name} {action}", "") for action in actions}
        if name not in LATER_SPOTS or name in sheet.asked or any(texts.values()):
            for action, text in texts.items():  # a blank stays one, as a teacher would find it
                whose = f"The answer “{in_words(name)}”"
                answers[name, action] = text and str(recipe_of(whose, text).on(()))
    presets = {name: seat.preset for name, seat in sheet.seats.items() if not seat.ranges}
    return homework_text(
        exercise, student=printable(sheet.student), answers=answers, presets=presets
    )
