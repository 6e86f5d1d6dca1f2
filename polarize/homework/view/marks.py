"""`polarize homework check`."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby
from os.path import commonprefix

from polarize.core.cards import CLASS_NAMES
from polarize.homework.exercises import Exercise, TableExercise
from polarize.homework.gradebook import Gradebook, MarkedPaper
from polarize.homework.marking import Mistake
from polarize.homework.view.exercise import exercise_facts, table_assumption
from polarize.preflop.view.facts import assumption, in_words
from polarize.ranges.range import Range
from polarize.ranges.view import range_text
from polarize.reports.blocks import Block, Cell, Facts, Grid, Heading, Report, Table, Text
from polarize.reports.dispatch import view
from polarize.reports.grids import class_grid
from polarize.reports.words import counted, figure

MOST_ROWS = 12
LONGEST_NAME = 22


@view.register
def marks(result: Gradebook) -> Report:
    papers = result.papers
    alone = len(papers) == 1 and not result.errors
    blocks = [
        *(
            [*_as_read(papers[0]), *_findings(papers[0]), *_costs(papers[0])]
            if alone
            else _whole_class(result)
        ),
        *_method(result, papers),
    ]

    def pages() -> dict[str, Report]:
        return {
            f"students/{number:03}-{_slug(_name(paper))}.html": Report(
                f"Homework: {_name(paper)}", [*_on_a_page(paper), *_method(result, [paper])]
            )
            for number, paper in enumerate(papers, start=1)
        }

    page = [*_on_a_page(papers[0]), *_method(result, papers)] if alone else []
    title = _name(papers[0]) if alone else counted(len(papers) + len(result.errors), "paper")
    sortable = () if alone else ("students", "mistakes")
    return Report(f"Homework: {title}", blocks, sortable=sortable, pages=pages, page=page)


def _name(paper: MarkedPaper) -> str:
    return paper.sender.student or paper.sender.source


def _slug(name: str) -> str:
    return re.sub(r"[\W_]+", "-", name.lower())[-40:].strip("-")


def _method(result: Gradebook, papers: list[MarkedPaper]) -> Iterator[Block]:
    tables = [p.exercise.solved for p in papers if isinstance(p.exercise, TableExercise)]
    model = "" if tables and len(tables) == len(papers) else f"The {result.model} model. "
    yield Text(
        f"{model}A mistake loses over {result.tolerance:g} bb at its decision. "
        "Its cost in BB/100 is in big blinds for each 100 hands dealt.",
        quiet=True,
    )
    yield from map(table_assumption, tables[:1])
    spots = [p.exercise.rules for p in papers if isinstance(p.exercise, Exercise)]
    realizations = {rules.realization.name for rules in spots if result.model == "exact"}
    if any(rules.all_in != "open_to" for rules in spots):
        yield assumption(" or ".join(sorted(realizations)) or "1")


def _on_a_page(paper: MarkedPaper) -> list[Block]:
    return [*_findings(paper), *_reasons(paper), Heading("The exercise"), *_as_read(paper)]


def _reasons(paper: MarkedPaper) -> Iterator[Block]:
    """As sentences, since on a phone a table's last column is out of sight."""
    rows = [
        (
            f"{in_words(m.decision, paper.exercise.rules)}, {m.hand_class}",
            f"Should {m.best}, not {m.chosen}: {m.why}. It costs {100 * m.cost:z.2f} BB/100.",
        )
        for m in paper.costliest
    ]
    if rows:
        yield from (Heading("Why, and what each costs"), Facts(rows))


def _as_read(paper: MarkedPaper) -> Iterator[Block]:
    named = partial(in_words, rules=paper.exercise.rules)
    yield Facts([("File", paper.sender.source), *exercise_facts(paper.exercise)])
    read = [
        (f"{name}, {action}" if len(answer) > 1 else named(name), range_text(Range(weights)))
        for name, answer in paper.answers.items()
        for action, weights in answer.items()
    ]
    yield Heading("The answers, as they were read")
    yield Facts(read)
    yield from map(Text, paper.remarks)


def _lacking(paper: MarkedPaper, question: str) -> str:
    name, given = in_words(question, paper.exercise.rules), paper.answers.get(question)
    blank = [
        one for one in paper.exercise.questions.get(question, ()) if given and one not in given
    ]
    return f"the {' and '.join(blank)} of {name}" if blank else name


def _findings(paper: MarkedPaper) -> Iterator[Block]:
    named = partial(in_words, rules=paper.exercise.rules)
    verdict = "Passed." if paper.passed else f"{counted(len(paper.mistakes), 'mistake')}."
    if paper.unanswered:
        skipped = " and ".join(_lacking(paper, name) for name in paper.unanswered)
        verdict = f"Not passed: {skipped} had no answer. The rest has {verdict}"
    elif not math.isnan(paper.ev_lost):
        best, lost = 100 * paper.best_ev, 100 * paper.ev_lost
        verdict += (
            f" The answer wins {best - lost:z.2f} BB/100 and best play {best:.2f} BB/100, "
            f"so it gives up {lost:z.2f} BB/100."
        )
    yield Text(verdict)
    if not paper.mistakes:
        return
    order = list(dict.fromkeys(mistake.decision for mistake in paper.mistakes))
    alike = sorted(paper.mistakes, key=lambda m: (order.index(m.decision), m.best))
    yield Facts(
        [
            (
                named(decision),
                f"should {best}: {range_text(Range.parse(','.join(m.hand_class for m in same)))}",
            )
            for (decision, best), same in groupby(alike, key=lambda m: (m.decision, m.best))
        ]
    )
    if not isinstance(paper.exercise, TableExercise):
        yield _mistake_grid(paper.mistakes, "At each class's first mistake")
        return
    for decision in order:  # a table's questions need have nothing to do with each other
        own = [mistake for mistake in paper.mistakes if mistake.decision == decision]
        yield _mistake_grid(own, f'At "{decision}"')


def _mistake_grid(mistakes: Sequence[Mistake], where: str) -> Grid:
    first = {m.hand_class: m for m in reversed(mistakes)}

    def cell_of(cell: int) -> Cell:
        if (mistake := first.get(CLASS_NAMES[cell])) is None:
            return Cell()
        more = mistake.best.startswith(("raise", "allin")) or (
            mistake.best not in ("fold", "check") and "fold" in mistake.chosen
        )
        sign = "+" if more else "-"
        return Cell(f"{sign}{mistake.hand_class}", "cool" if more else "warm", figure=sign)

    return class_grid(cell_of, f"{where}: + play it harder, - play it less.")


def _costs(paper: MarkedPaper) -> Iterator[Block]:
    if not paper.mistakes:
        return
    named, shown = partial(in_words, rules=paper.exercise.rules), paper.costliest[:MOST_ROWS]
    are_all = len(shown) == len(paper.mistakes)
    yield Heading("What each costs" if are_all else f"The {MOST_ROWS} costliest")
    yield Table(
        ["decision", "hand", "cost\nBB/100", "why"],
        [
            [
                named(m.decision),
                m.hand_class,
                figure(100 * m.cost, ".2f"),
                f"{m.best}, not {m.chosen}: {m.why}",
            ]
            for m in shown
        ],
        "<<><",
    )


def _whole_class(result: Gradebook) -> Iterator[Block]:
    papers = result.papers
    unread = f" {len(result.errors)} more could not be marked." if result.errors else ""
    yield Text(f"{sum(p.passed for p in papers)} of {len(papers)} passed.{unread}")
    if (exercises := len({paper.exercise for paper in papers})) > 1:
        yield Text(
            f"The papers set {exercises} different exercises, and each is marked on its own."
        )
    if papers:
        yield from _class_table(papers)
    for number, paper in enumerate(papers, start=1):
        yield from (Text(f"In paper {number}, {remark}") for remark in paper.remarks)
    if result.errors:
        yield Heading("Not marked")
        yield from (Text(f"{s.student}, in {e}" if s.student else str(e)) for s, e in result.errors)
    if result.other_files:
        yield Text(
            f"Read as an exercise, or as part of a paper: {', '.join(result.other_files)}.",
            quiet=True,
        )
    misplayed = Counter(hand for p in papers for hand in {m.hand_class for m in p.mistakes})
    if misplayed:
        yield Heading("Where the class goes wrong")
        yield class_grid(
            lambda cell: Cell(str(n), "warm") if (n := misplayed[CLASS_NAMES[cell]]) else Cell(),
            "How many papers misplay each class.",
        )


def _class_table(papers: list[MarkedPaper]) -> Iterator[Block]:
    start = commonprefix([paper.sender.file for paper in papers])  # noqa: RUF071 (cut back below)
    shared = re.sub(r"[^/\\]*$", "", start)
    names = [_shortened(p.sender.student or p.sender.source.removeprefix(shared)) for p in papers]
    rows = [
        [str(number), name, str(len(p.mistakes)), figure(100 * p.ev_lost, ".2f"), _worst(p)]
        for number, (name, p) in enumerate(zip(names, papers, strict=True), start=1)
    ]
    yield Table(["", "student", "mistakes", "lost\nBB/100", "costliest mistake"], rows, "><>><")
    uses = Counter(names)
    notes = [
        (
            str(number),
            ", ".join(filter(None, [p.sender.student, p.sender.source]))
            + (f"; sent before, as {p.repeats.source}" if p.repeats else ""),
        )
        for number, (name, p) in enumerate(zip(names, papers, strict=True), start=1)
        if uses[name] > 1 or p.repeats
    ]
    if notes:
        yield Facts(notes)


def _shortened(name: str) -> str:
    return name if len(name) <= LONGEST_NAME else f"{name[:7]}...{name[10 - LONGEST_NAME :]}"


def _worst(paper: MarkedPaper) -> str:
    if paper.unanswered:
        return f"no answer to {', '.join(map(in_words, paper.unanswered))}"
    if paper.passed:
        return "passed"
    worst = paper.costliest[0]
    return (
        f"{in_words(worst.decision, paper.exercise.rules)}: {worst.hand_class} should {worst.best}"
    )
