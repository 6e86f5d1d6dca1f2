"""`polarize homework new` and `homework key`."""

from polarize.homework.answer_key import AnswerKey
from polarize.homework.exercises import LATER_SPOTS, NewExercise
from polarize.preflop.small_blind import SmallBlindSolution
from polarize.reports.blocks import Block, Facts, Heading, Report, Table, Text
from polarize.reports.views import view
from polarize.reports.views.classic import worked_solution
from polarize.reports.views.common import figure, range_text
from polarize.reports.views.preflop import assumption, exercise_facts, in_words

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
    for name, rows in result.working.groupby("decision", sort=False):
        closest = (
            rows.sort_values("margin").groupby("best").head(CLOSEST).sort_values(["best", "margin"])
        )
        cells = [[row.best, figure(row.margin, ".2f"), row.why] for row in closest.itertuples()]
        blocks += [
            Heading(f"{in_words(str(name), rules)}: the closest hands"),
            Table(["best", "by, bb", "why"], cells, "<><"),
        ]
    if spot == "sb" and (solution := SmallBlindSolution(villains[0], rules)).classic:
        working = worked_solution(solution, solution.classic)
        blocks += [Heading("The article's method, step by step"), working]
    if rules.all_in != "open_to":
        blocks.append(assumption(rules.realization.name))
    return Report(f"Key to {result.name}", blocks, sortable=("working",))
