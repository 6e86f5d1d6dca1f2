"""`polarize homework`."""

import math
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from polarize.analyses.homework import Marks, Paper
from polarize.analyses.new_exercise import NewExercise
from polarize.core import defaults
from polarize.core.cards import CLASS_NAMES
from polarize.ranges.range import Range
from polarize.reports.blocks import Block, Cell, Facts, Heading, Report, Table, Text
from polarize.reports.views import view
from polarize.reports.views.common import class_grid, counted, figure, range_text
from polarize.reports.views.preflop import assumption, terms_fact

MOST_ROWS = 12


@view.register
def new(result: NewExercise) -> Report:
    advice = f"Fill in its [answers], then run: polarize homework check {result.path}"
    return Report(f"Wrote {result.path}", [Text(advice)])


@view.register
def marks(result: Marks) -> Report:
    papers = result.papers
    blocks = list(_one_paper(papers[0]) if len(papers) == 1 else _whole_class(result))
    if result.errors:
        blocks.append(Text(f"Not marked: {', '.join(result.errors)}."))
    method = (
        f"The {result.model} model; a mistake loses over {result.tolerance:g} bb at its decision."
    )
    realizations = {p.exercise.terms.realization.name for p in papers if result.model == "exact"}
    blocks += [Text(method, quiet=True), assumption(" or ".join(sorted(realizations)) or "1")]
    title = _name(papers[0]) if len(papers) == 1 else counted(len(papers), "paper")
    return Report(f"Homework: {title}", blocks, sortable=("students", "mistakes"))


def _name(paper: Paper) -> str:
    return paper.student or Path(paper.file).name


def _one_paper(paper: Paper) -> Iterator[Block]:
    spot, villains, terms = paper.exercise
    seats = [
        (seat.upper() if spot == "btn" else "Villain", f"{villain.name}: {sizes} combos")
        for seat, villain in zip(defaults.VILLAINS[spot], villains, strict=True)
        for sizes in [", ".join(f"{a} {held.combos:g}" for a, held in villain.ranges.items())]
    ]
    yield Facts([("File", paper.file), *seats, terms_fact(terms)])
    verdict = f"{counted(len(paper.mistakes), 'mistake')}." if paper.mistakes else "Passed."
    if not math.isnan(paper.ev_lost):
        best, lost = 100 * paper.best_ev, 100 * paper.ev_lost
        verdict += (
            f" The answer wins {best - lost:z.2f} BB/100 and best play {best:.2f}, "
            f"so it gives up {lost:z.2f}."
        )
    yield Text(verdict)
    if not paper.mistakes:
        return
    order = list(dict.fromkeys(mistake.decision for mistake in paper.mistakes))
    alike = sorted(paper.mistakes, key=lambda m: (order.index(m.decision), m.best))
    yield Facts(
        [
            (
                decision,
                f"should {best}: {range_text(Range.parse(','.join(m.hand_class for m in same)))}",
            )
            for (decision, best), same in groupby(alike, key=lambda m: (m.decision, m.best))
        ]
    )
    costliest = sorted(paper.mistakes, key=lambda m: m.ev_lost if math.isnan(m.cost) else m.cost)
    yield Heading("What each costs" if len(alike) <= MOST_ROWS else f"The {MOST_ROWS} costliest")
    yield Table(
        ["decision", "hand", "chosen", "best", "bb there", "BB/100"],
        [
            [*m[:4], figure(m.ev_lost, ".2f"), figure(100 * m.cost, ".2f")]
            for m in costliest[::-1][:MOST_ROWS]
        ],
        "<<<<",
    )
    first = {m.hand_class: m for m in reversed(paper.mistakes)}

    def cell_of(cell: int) -> Cell:
        if (mistake := first.get(CLASS_NAMES[cell])) is None:
            return Cell()
        more = mistake.best == "raise" or (mistake.best != "fold" and "fold" in mistake.chosen)
        return Cell(f"{'+' if more else '-'}{mistake.hand_class}", "cool" if more else "warm")

    yield class_grid(cell_of, "At each class's first mistake: + play it harder, - play it less.")


def _whole_class(result: Marks) -> Iterator[Block]:
    if not result.papers:
        return
    passed = sum(not paper.mistakes for paper in result.papers)
    yield Text(f"{passed} of {len(result.papers)} passed.")
    if (exercises := len({paper.exercise.key for paper in result.papers})) > 1:
        yield Text(
            f"The papers set {exercises} different exercises, and each is marked on its own. "
            "To hold all to one, give --exercise FILE."
        )
    yield Table(
        ["student", "mistakes", "BB/100\nlost", "worst mistake"],
        [
            [
                _name(paper)[:28],
                str(len(paper.mistakes)),
                figure(100 * paper.ev_lost, ".2f"),
                _worst(paper),
            ]
            for paper in result.papers
        ],
        "<>><",
    )
    if result.mistakes.empty:
        return
    students = result.mistakes.groupby("hand_class").file.nunique()
    yield Heading("Where the class goes wrong")
    yield class_grid(
        lambda cell: Cell(str(n), "warm") if (n := students.get(CLASS_NAMES[cell])) else Cell(),
        "How many papers misplay each class. Check one file alone to see all its mistakes.",
    )


def _worst(paper: Paper) -> str:
    if not paper.mistakes:
        return "passed"
    worst = max(paper.mistakes, key=lambda mistake: mistake.ev_lost)
    return f"{worst.decision}: {worst.hand_class} should {worst.best}"
