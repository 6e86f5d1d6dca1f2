"""The Preflop screen."""

import re
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Any, Literal

from fastapi import APIRouter
from pydantic import Field

from polarize.app.answers import Form, answering, command, recipe_of
from polarize.app.seats import reworded
from polarize.app.state import Held
from polarize.app.table import TableForm
from polarize.core import defaults, job
from polarize.core.errors import printable
from polarize.homework.answer_key import AnswerKey
from polarize.homework.calls import mark_paper
from polarize.homework.exercise_file import homework_text, table_homework_text
from polarize.homework.exercises import LATER_SPOTS, TABLE, AnyExercise, Exercise, TableExercise
from polarize.homework.inputs.exercises import exercise_at, exercise_of
from polarize.homework.solved import solved_exercise
from polarize.homework.view import marks as homework
from polarize.preflop.button import ButtonSolution, button_tree
from polarize.preflop.small_blind import SmallBlindSolution
from polarize.preflop.view.button import STORIES
from polarize.preflop.view.facts import in_words
from polarize.preflop.villains import IN_PLAY
from polarize.reports.blocks import Block, Explorer, Facts, Heading
from polarize.reports.dispatch import report_of
from polarize.reports.packing import Data
from polarize.reports.page import block_data
from polarize.reports.words import to_do
from polarize.table.lines import parse_table_line
from polarize.table.saved import lock_texts
from polarize.table.words import action_name, game_facts, node_title, story

routes = APIRouter(prefix="/preflop")

PAPER = "answer.toml"


class Seat(Form):
    """A villain on the Preflop screen."""

    preset: Literal["example", "homework", "equilibrium"]
    ranges: dict[str, str] = Field(default_factory=dict)  # that were painted over the preset's


class PreflopForm(Form):
    """The Preflop screen's request: an exercise, and any answers to it."""

    spot: Literal["sb", "btn", "table"]
    seats: dict[str, Seat] = Field(default_factory=dict)
    locks: dict[str, str] = Field(default_factory=dict)  # at a table
    game: dict[str, str] = Field(default_factory=dict)
    student: str = ""
    answers: dict[str, str] = Field(default_factory=dict)  # by "decision action"
    asked: list[str] = Field(default_factory=list)  # the later spots, or a table's questions

    def exercise(self) -> AnyExercise:
        if self.spot == TABLE:
            return exercise_at(TableForm(settings=self.game, locks=self.locks).read(), self.asked)
        return self._against_villains()

    def _against_villains(self) -> Exercise:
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
    if isinstance(found := sheet.exercise(), TableExercise):
        return _at_a_table(found)
    return {
        "villains": {
            seat: [[action, in_words(action), str(held)] for action, held in villain.ranges.items()]
            for seat, villain in zip(defaults.VILLAINS[found.spot], found.villains, strict=True)
        },
        "questions": [
            [
                f"{name} {action}",
                f"{_story_of(name)}: you {action}"
                if name in LATER_SPOTS
                else in_words(name, found.rules),
                name in LATER_SPOTS,
            ]
            for name, actions in found.questions.items()
            for action in actions
        ],
    }


def _at_a_table(exercise: TableExercise) -> Data:
    questions = [
        [f"{name} {label}", f"{node_title(here)}: {to_do(action_name(here.node, after))}", False]
        for name, here in exercise.nodes.items()
        for label, after in zip(exercise.questions[name], here.options[1:], strict=True)
    ]
    game = exercise.solved.game
    facts = [row for row in game_facts(game) if row[0] != "Locked"]
    for line, text in lock_texts(game).items():
        here = exercise.solved.node(exercise.solved.path(parse_table_line(line)))
        facts.append(("Locked", f"{story(here)} with {text.replace(',', ', ')}"))
    return {"villains": {}, "questions": questions, "facts": block_data(Facts(facts))}


def _as_on_the_tabs(blocks: Iterable[Block | Explorer], exercise: AnyExercise) -> list[Data]:
    """A report calls each question by its key in the file, which this screen never shows."""
    if isinstance(exercise, TableExercise):
        titles = {name: f"“{node_title(here)}”" for name, here in exercise.nodes.items()}
    else:
        titles = {name: f"“{_story_of(name)}”" for name in LATER_SPOTS if exercise.spot == "btn"}
    titles["allin"] = to_do("allin")
    keys = "|".join(sorted(map(re.escape, titles), key=len, reverse=True))
    key = re.compile(rf"(?<![\w-])(?<!\d )({keys})(?![\w-]| (after|raise|call|allin))")
    return [reworded(block_data(one), partial(key.sub, lambda k: titles[k[0]])) for one in blocks]


@routes.post("/mark")
@answering
def mark(sheet: PreflopForm, state: Held) -> Data:
    """What is marked is the very file that the student can hand in."""
    job.current().uploads = state.companions
    paper = _paper(sheet)
    report = homework.marks(mark_paper("Your answer", paper.encode()))
    blocks = [Heading("Your marks"), *report.page]
    return {
        "blocks": _as_on_the_tabs(blocks, sheet.exercise()),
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
    if isinstance(found := sheet.exercise(), TableExercise):
        answers = solved_exercise(found, defaults.MODEL)
        key = report_of(AnswerKey(PAPER, found, (*found.questions,), defaults.MODEL, answers))
        shown = [Heading("The best play"), *key.blocks[1:]]
        return {
            "blocks": _as_on_the_tabs(shown, found),
            "command": command("homework", "key", PAPER),
        }
    spot, villains, rules = found
    if spot == "sb":
        report, seats = report_of(SmallBlindSolution(villains[0], rules)), {"villain": PAPER}
    else:
        small, big = villains
        solved = ButtonSolution(small, big, rules, button_tree(small, big, rules))
        report, seats = report_of(solved), {"sb": PAPER, "bb": PAPER}
    blocks = list(map(block_data, report.page))
    return {"blocks": blocks, "command": command("preflop", spot, **seats)}


def _story_of(spot: str) -> str:
    first = spot.removesuffix("-shove")
    return STORIES[first] if spot == first else f"{STORIES[first]}, then shoves"


def _paper(sheet: PreflopForm) -> str:
    exercise, answers = sheet.exercise(), {}
    for name, actions in exercise.questions.items():
        texts = {action: sheet.answers.get(f"{name} {action}", "") for action in actions}
        if name not in LATER_SPOTS or name in sheet.asked or any(texts.values()):
            for action, text in texts.items():  # a blank stays one, as a teacher would find it
                whose = f"The answer “{in_words(name)}”"
                answers[name, action] = text and str(recipe_of(whose, text).on(()))
    student = printable(sheet.student)
    if isinstance(exercise, TableExercise):
        profile = sheet.game.get("profile", "")
        return table_homework_text(exercise, student=student, answers=answers, profile=profile)
    presets = {name: seat.preset for name, seat in sheet.seats.items() if not seat.ranges}
    return homework_text(exercise, student=student, answers=answers, presets=presets)
