"""Read a homework file: the exercise that it sets, and the student's answers."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from polarize.core import checks, defaults
from polarize.core.arrays import Floats
from polarize.core.cards import COMBOS
from polarize.core.errors import Faults, InputError, in_file, listing, located, quote, warn
from polarize.files import paths, toml
from polarize.files.decoding import decode
from polarize.homework.exercises import (
    LATER_SPOTS,
    QUESTIONS,
    SPOTS,
    Answers,
    AnyExercise,
    Exercise,
    TableExercise,
)
from polarize.homework.papers.paper import Paper, paper_of_table
from polarize.homework.papers.words import SHOVE, Question
from polarize.preflop.inputs.rules import preflop_rules
from polarize.preflop.inputs.villains import game_of, read_villain
from polarize.ranges.shortest import hands_named
from polarize.ranges.text import misspelt_hands
from polarize.spots.ranges import as_range
from polarize.spots.tables.arguments import TableArguments, table_settings
from polarize.spots.tables.solves import table_of
from polarize.table.lines import (
    follow,
    option_named,
    parse_question,
    parse_table_line,
    question_text,
)
from polarize.table.nodes import PreflopNode, next_nodes
from polarize.table.rules import TableRules

ROUNDING = 1e-4  # of the weights in a key
MOST_MISSPELT = 8  # hands in one answer, after the first


def read_exercise(file: paths.FilePath) -> tuple[AnyExercise, Paper]:
    """Return the exercise that a teacher's file sets, and the file as a blank paper."""
    path = paths.locate(file)
    table = toml.read_toml(decode(*paths.read(path)))
    with in_file(path):
        paper = paper_of_table(table)
        return exercise_set_by(paper, path.parent), paper


def exercise_set_by(paper: Paper, folder: Path) -> AnyExercise:
    if paper.is_at_a_table:
        return table_exercise(paper, folder)
    return exercise_of(paper.settings, folder)


def asked_by(paper: Paper, exercise: AnyExercise) -> tuple[str, ...]:
    """Return the questions that are asked: all, but for the button's later ones unless named."""
    named = {name for name, _ in paper.answers}
    return tuple(name for name in exercise.questions if name not in LATER_SPOTS or name in named)


def exercise_of(sheet: Mapping[str, Any], folder: Path) -> Exercise:
    if "spot" not in sheet and "villain" not in sheet:
        raise InputError(
            'It has no spot = "sb" or spot = "btn". Write one, or give the teacher\'s `exercise`.',
            arguments=["exercise"],
        )
    spot = checks.choice("a spot", sheet.get("spot", "sb"), SPOTS)
    presets = defaults.VILLAINS[spot]
    for seat in ("villain", "sb", "bb"):
        if seat in sheet and seat not in presets:
            wanted = " and ".join(presets)
            raise InputError(f"The spot {quote(spot)} takes {wanted}, not {quote(seat)}.")
        if seat in presets and seat not in sheet:
            warn(f"There is no {quote(seat)}, so it is the preset {quote(presets[seat])}.")
    rules = preflop_rules(spot, game_of(spot, sheet), folder)
    sources = (sheet.get(seat, preset) for seat, preset in presets.items())
    return Exercise(spot, tuple(read_villain(one, spot, rules, folder) for one in sources), rules)


def answers_of(paper: Paper, exercise: AnyExercise, folder: Path) -> Answers:
    """Read each question that is answered. An error names every answer that cannot be read."""
    given = {question: text for question, text in paper.answers.items() if str(text).strip()}
    faults = Faults()
    if paper.fault or not given:
        blank = f"The answer {quote(next(iter(exercise.questions)))} is blank."
        problem = paper.fault or f'{blank} Write a range, or "none" for no hands.'
        faults.errors.append(InputError(problem))
    answers: dict[str, dict[str, Floats]] = {}
    for question, source in given.items():
        with faults.gathering():
            weights = _answer(_title(question, exercise), source, folder)
            if named := _as_it_is_asked(question, exercise, has_hands=bool(weights.any())):
                own, action = answers.setdefault(named[0], {}), named[1]
                if not np.array_equal(own.setdefault(action, weights), weights):
                    raise InputError(f"{quote(', '.join(named))} is answered twice. Keep one.")
    for name, own in answers.items():
        if (too_many := np.sum([*own.values()], axis=0) > 1 + ROUNDING).any():
            overlap = (
                f"In the answer {quote(name)}, {listing(own)} overlap in {hands_named(too_many)}."
            )
            faults.errors.append(InputError(f"{overlap} A hand's weights may add up to 1 at most."))
    faults.raise_any()
    if isinstance(exercise, TableExercise):
        return answers
    for name in LATER_SPOTS.keys() & answers.keys():
        for action in set(LATER_SPOTS[name]) - set(answers[name]):
            warn(f"[answers.{name}] has no {quote(action)}, so no hand does that.")
            answers[name][action] = np.zeros(COMBOS)
    return _in_this_game(answers, exercise)


def _title(question: Question, exercise: AnyExercise) -> str:
    if isinstance(exercise, TableExercise):
        return ", ".join(filter(None, question))
    return ".".join(question) if question[0] in LATER_SPOTS else question[0]


def _as_it_is_asked(question: Question, exercise: AnyExercise, has_hands: bool) -> Question | None:
    """Return None for an action that is not open to the hero, and that no hand takes."""
    name, action = question
    if isinstance(exercise, TableExercise):
        named = as_the_table_names(question, exercise)
        if not action and len(exercise.questions[named[0]]) > 1:
            raise InputError(f"The answer {quote(name)} must say which action it is for.")
        return named
    asked = QUESTIONS[exercise.spot]
    if name != SHOVE[0] and name not in asked:
        raise InputError(f"{quote(name)} is no question of the spot {quote(exercise.spot)}.")
    if name == SHOVE[0] or exercise.spot == "sb" or action in asked[name]:
        return question
    if has_hands:
        raise InputError(f"At {quote(name)} the hero cannot {action}. Take that answer out.")
    return None


def _in_this_game(answers: Answers, exercise: Exercise) -> Answers:
    """Where a size is all-in, students name its decision in several ways."""
    questions, kept = exercise.questions, dict(answers)
    last = list(questions)[-1]
    synonym = "call_shove" if exercise.rules.all_in == "threebet_to" else SHOVE[0]
    if exercise.rules.all_in and synonym in kept and not np.any([*kept.get(last, {}).values()]):
        kept[last] = kept.pop(synonym)
    for name in kept.keys() - questions.keys():
        (weights,) = kept.pop(name).values()
        if weights.any() and not np.array_equal([weights], [*kept.get(last, {}).values()]):
            warn(f"This game has no decision {quote(name)}, so that answer is not marked.")
    if exercise.spot == "btn":
        return kept
    return {name: {questions[name][0]: weights} for name in kept for weights in kept[name].values()}


def _answer(name: str, source: Any, folder: Path) -> Floats:
    listed = ",".join(map(str, source)) or "none" if isinstance(source, list) else source
    with located(f"In the answer {quote(name)}"):
        try:
            return as_range(listed, (), folder).weights
        except InputError as error:
            if error.token and not error.file:
                later = str(listed).partition(error.token)[2].partition("|")[0]
                error.reason += "".join(f" {one}" for one in misspelt_hands(later)[:MOST_MISSPELT])
            raise


def table_exercise(paper: Paper, folder: Path) -> TableExercise:
    for seat in {"villain", "sb", "bb"} & paper.settings.keys():
        raise InputError(
            f'The spot "table" takes no {quote(seat)}. Lock that seat under [game.lock] instead.'
        )
    settings = table_settings(paper.settings.get("game", {}), "[game]")
    return exercise_at(TableArguments({}, settings, folder), (name for name, _ in paper.answers))


def exercise_at(arguments: TableArguments, questions: Iterable[str]) -> TableExercise:
    rules = arguments.rules
    nodes = {node.line: node for name in questions for node in [_node_of(name, rules)]}
    if not nodes:
        raise InputError('It asks nothing. Add a table such as [answers."bb after btn raise"].')
    game = arguments.game()
    for node in nodes.values():
        if game.is_fixed(node.line):
            raise InputError(
                f"{quote(question_text(node, rules))} is locked, so it is no question."
            )
    in_order = sorted(nodes.values(), key=lambda node: len(node.line))
    return TableExercise(table_of(game, arguments.goal), tuple(in_order))


def _node_of(name: str, rules: TableRules) -> PreflopNode:
    with located(f"In the question {quote(name)}"):
        seat, line = parse_question(name)
        node = follow(rules, line, seat)[-1]
        if len(next_nodes(node, rules)) < 2:
            raise InputError("The seat has no choice there.")
        return node


def as_the_table_names(question: Question, exercise: TableExercise) -> Question:
    """Return a question in the table's own words.

    A paper may write a line, or an action, in other words than the table's.
    """
    node = _node_of(question[0], exercise.rules)
    name, seat = question_text(node, exercise.rules), exercise.rules.seats[node.state.actor]
    if name not in exercise.questions:
        asked = listing(map(quote, exercise.questions))
        raise InputError(
            f"{quote(question[0])} is no question of this exercise, which asks {asked}."
        )
    if not question[1]:
        return name, exercise.questions[name][0]
    with located(f"In the answer {quote(question[0])}"):
        (step,) = parse_table_line(f"{seat} {question[1]}")
        taken = option_named(step, node, exercise.nodes[name].options, exercise.rules)
        return name, taken.line[-1].label


def unanswered_at_a_table(exercise: TableExercise, paper: Paper, answers: Answers) -> list[str]:
    """Return the questions with no answer, or with an action that is named and left blank.

    An action that is not named at all is taken by no hand, and the paper gets a remark.
    """
    named = {as_the_table_names(question, exercise) for question in paper.answers}
    lacking = []
    for name, actions in exercise.questions.items():
        left_out = [action for action in actions if action not in answers.get(name, ())]
        if name not in answers or any((name, action) in named for action in left_out):
            lacking.append(name)
        elif left_out:
            paper.remarks.append(f"{quote(name)} has no {listing(left_out)}, so no hand does that.")
    return lacking
