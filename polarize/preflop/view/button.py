"""`polarize preflop btn`."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from polarize.preflop.button import ButtonSolution
from polarize.preflop.view.facts import (
    assumption,
    by_class,
    rules_fact,
    the_other_side,
    villain_facts,
)
from polarize.ranges.view import range_text, sized_range_text
from polarize.reports.blocks import Block, Cell, Facts, Heading, Report, Text
from polarize.reports.dispatch import view
from polarize.reports.grids import line_grid
from polarize.reports.words import figure, percent

if TYPE_CHECKING:
    from matplotlib.figure import Figure

STORIES = {
    "bb-threebet": "SB folds, BB 3-bets",
    "squeeze": "SB calls, BB squeezes",
    "sb-threebet": "SB 3-bets, BB folds",
    "threebet-called": "SB 3-bets, BB calls",
    "cold-fourbet": "SB 3-bets, BB 4-bets",
}


@view.register
def report(result: ButtonSolution) -> Report:
    ev, opens, anyway = (
        result.summary["ev"],
        result.range_for("open", "raise"),
        result.open_and_fold,
    )
    read = [
        *villain_facts("SB", result.sb),
        *villain_facts("BB", result.bb),
        rules_fact(result.rules),
    ]
    verdict = f"Best play wins {figure(ev)} bb a hand ({100 * ev:.1f} BB/100)."
    if opens:
        verdict += f" Its opens are 3-bet {percent(result.summary['threebet_share'])} of the time."
    lines = {
        Cell("open", "high"): anyway.weights > 0,
        Cell("def", "low"): (opens - anyway).weights > 0,
    }
    key = "open: pays even if it folds to every 3-bet. def: pays only if it defends at times."
    blocks: list[Block] = [
        Text(verdict),
        Facts([("Open", sized_range_text(opens)), ("Open and fold", sized_range_text(anyway))]),
        line_grid(lines, key),
        *(block for spot in STORIES if opens for block in _spot(result, spot)),
        assumption(result.rules.realization.name),
    ]
    return Report(
        "Button against both blinds",
        [Facts(read), *blocks],
        page=[
            Heading("Your best play, on the button"),
            *blocks,
            *the_other_side({"SB": result.sb, "BB": result.bb}, result.rules),
        ],
        figures=lambda: _figures(result),
        extra_files=lambda: {"classes.csv": by_class(result.hands)},
        sortable=("hands", "decisions"),
    )


def _spot(result: ButtonSolution, spot: str) -> Iterator[Block]:
    chance = result.chance_of(spot)
    yield Heading(
        f"{spot}: {STORIES[spot]} ({percent(chance, 2) + ' of opens' if chance else 'never'})"
    )
    if not chance:
        return
    shove = f"{spot}-shove"
    choices = [
        ("Call", spot, "call"),
        ("4-bet" if shove in result.tree else "All-in", spot, "raise"),
    ]
    choices += [("Stack off", shove, "call")] if shove in result.tree else []
    yield Facts(
        [
            (label, range_text(result.range_for(where, action)))
            for label, where, action in choices
            if action in result.tree[where].ev
        ]
    )


def _figures(result: ButtonSolution) -> dict[str, "Figure"]:
    from polarize.preflop.plots import open_ev

    return {"open_ev": open_ev(result)}
