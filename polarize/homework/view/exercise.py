"""`polarize homework new` and `homework key`."""

from collections.abc import Iterator

from polarize.core import defaults
from polarize.homework.answer_key import AnswerKey
from polarize.homework.exercises import (
    LATER_SPOTS,
    AnyExercise,
    Exercise,
    NewExercise,
    TableExercise,
)
from polarize.preflop.small_blind import SmallBlindSolution
from polarize.preflop.view.classic import worked_solution
from polarize.preflop.view.facts import assumption, in_words, rules_fact
from polarize.ranges.view import range_text
from polarize.reports.blocks import Block, Facts, Heading, Report, Table, Text
from polarize.reports.dispatch import view
from polarize.reports.words import amount, figure
from polarize.table.solved import SolvedTable
from polarize.table.words import game_facts, method

CLOSEST = 3  # of each action


@view.register
def new(result: NewExercise) -> Report:
    advice = f"Fill in its [answers], then run: polarize homework check {result.path}"
    return Report(f"Wrote {result.path}", [Text(advice)])


@view.register
def key(result: AnswerKey) -> Report:
    exercise = result.exercise
    answers = [
        (answer_name(*question, exercise), range_text(held))
        for question, held in result.ranges.items()
    ]
    blocks: list[Block] = [Facts(exercise_facts(exercise))]
    if isinstance(exercise, TableExercise):  # whose questions are too long to stand beside a range
        blocks += [one for title, text in answers for one in (Heading(title), Facts([("", text)]))]
        blocks += [*_closest_hands(result), table_assumption(exercise.solved)]
    else:
        blocks.append(Facts(answers))
        if result.model == "exact":
            blocks.append(Text(f"These answers win {100 * result.summary['ev']:.2f} BB/100."))
        blocks += [*_closest_hands(result), *_method(exercise)]
    return Report(f"Key to {result.name}", blocks, sortable=("working",))


def answer_name(name: str, action: str, exercise: AnyExercise) -> str:
    """Return a question's name, with the action where it has several or is a table's."""
    if name in LATER_SPOTS or isinstance(exercise, TableExercise):
        return f"{name}, {action}"
    return in_words(name, exercise.rules)


def _method(exercise: Exercise) -> Iterator[Block]:
    spot, villains, rules = exercise
    if spot == "sb" and (solution := SmallBlindSolution(villains[0], rules)).classic:
        yield Heading("The article's method, step by step")
        yield worked_solution(solution, solution.classic)
    if rules.all_in != "open_to":
        yield assumption(rules.realization.name)


def _closest_hands(result: AnswerKey) -> Iterator[Block]:
    for name, rows in result.working.groupby("decision", sort=False):
        closest = rows.sort_values("margin").groupby("best").head(CLOSEST)
        cells = [
            [row.best, figure(row.margin, ".2f"), row.why]
            for row in closest.sort_values(["best", "margin"]).itertuples()
        ]
        yield Heading(f"{in_words(str(name), result.exercise.rules)}: the closest hands")
        yield Table(["best", "by, bb", "why"], cells, "<><")


def table_assumption(solved: SolvedTable) -> Text:
    in_chips = " Marks are in big blinds of that worth." if solved.rules.tournament else ""
    return Text(method(solved) + in_chips, quiet=True)


def exercise_facts(exercise: AnyExercise) -> list[tuple[str, str]]:
    if isinstance(exercise, TableExercise):
        return game_facts(exercise.solved.game)
    spot, villains, rules = exercise
    seats = [
        (seat.upper() if spot == "btn" else "Villain", f"{villain.name}: {sizes} combos")
        for seat, villain in zip(defaults.VILLAINS[spot], villains, strict=True)
        for sizes in [
            ", ".join(f"{in_words(a)} {amount(held.combos)}" for a, held in villain.ranges.items())
        ]
    ]
    return [*seats, rules_fact(rules)]
