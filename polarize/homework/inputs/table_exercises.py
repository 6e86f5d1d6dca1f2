"""Read an exercise at a table, and a student's answers to it."""

from collections.abc import Iterable
from pathlib import Path

from polarize.core.errors import InputError, listing, located, quote
from polarize.homework.exercises import Answers, TableExercise
from polarize.homework.papers.paper import Paper
from polarize.homework.papers.words import Question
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
        if node.line in game.locks:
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
        return name, option_named(step, node, exercise.nodes[name].options, exercise.rules).line[
            -1
        ].label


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
