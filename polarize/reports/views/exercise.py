"""`polarize homework new` and `homework key`."""

from collections.abc import Iterator

from polarize.homework.answer_key import AnswerKey
from polarize.homework.exercises import LATER_SPOTS, NewExercise
from polarize.homework.table_key import TableKey
from polarize.preflop.small_blind import SmallBlindSolution
from polarize.reports.blocks import Block, Facts, Heading, Report, Table, Text
from polarize.reports.views import view
from polarize.reports.views.classic import worked_solution
from polarize.reports.views.common import figure, range_text
from polarize.reports.views.preflop import assumption, exercise_facts, in_words, table_assumption

CLOSEST = 3  # of each action


@view.register
def new(result: NewExercise) -> Report:
    advice = f"Fill in its [answers], then run: polarize homework check {result.path}"
    return Report(f"Wrote {result.path}", [Text(advice)])


@view.register
def key(result: AnswerKey) -> Report:
    spot, villains, rules = result.exercise
    answers = [
        (f"{name}, {action}" if name in LATER_SPOTS else in_words(name, rules), range_text(held))
        for (name, action), held in result.ranges.items()
    ]
    blocks: list[Block] = [Facts(exercise_facts(result.exercise)), Facts(answers)]
    if result.model == "exact":
        blocks.append(Text(f"These answers win {100 * result.summary['ev']:.2f} BB/100."))
    blocks += _closest_hands(result)
    if spot == "sb" and (solution := SmallBlindSolution(villains[0], rules)).classic:
        working = worked_solution(solution, solution.classic)
        blocks += [Heading("The article's method, step by step"), working]
    if rules.all_in != "open_to":
        blocks.append(assumption(rules.realization.name))
    return Report(f"Key to {result.name}", blocks, sortable=("working",))


@view.register
def table_key(result: TableKey) -> Report:
    answers = [(", ".join(question), range_text(held)) for question, held in result.ranges.items()]
    blocks: list[Block] = [Facts(exercise_facts(result.exercise))]
    for title, text in answers:
        blocks += [Heading(title), Facts([("", text)])]
    blocks += [*_closest_hands(result), table_assumption(result.exercise.solved)]
    return Report(f"Key to {result.name}", blocks, sortable=("working",))


def _closest_hands(result: AnswerKey | TableKey) -> Iterator[Block]:
    for name, rows in result.working.groupby("decision", sort=False):
        closest = rows.sort_values("margin").groupby("best").head(CLOSEST)
        cells = [
            [row.best, figure(row.margin, ".2f"), row.why]
            for row in closest.sort_values(["best", "margin"]).itertuples()
        ]
        yield Heading(f"{in_words(str(name), result.exercise.rules)}: the closest hands")
        yield Table(["best", "by, bb", "why"], cells, "<><")
