"""`polarize preflop sb`."""

from typing import TYPE_CHECKING

import numpy as np

from polarize.preflop.small_blind import SmallBlindSolution
from polarize.preflop.view.classic import why_they_differ, worked_solution
from polarize.preflop.view.facts import (
    assumption,
    by_class,
    in_words,
    rules_fact,
    the_other_side,
    villain_facts,
)
from polarize.ranges.view import sized_range_text
from polarize.reports.blocks import Block, Cell, Facts, Heading, Report, Table, Text
from polarize.reports.dispatch import view
from polarize.reports.grids import line_grid
from polarize.reports.words import amount, figure

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

_OPENS = ("Open", Cell("open", "low"), "and fold to a 3-bet")
# By the raise that is all-in: each decision's label, its cell, and what that cell means.
_STEPS = {
    None: [
        _OPENS,
        ("4-bet", Cell("4bet", "warm"), "and fold to a shove"),
        ("Call a shove", Cell("CALL", "high"), "4-bet and call a shove"),
    ],
    "fourbet_to": [_OPENS, ("4-bet all-in", Cell("JAM", "high"), "open, and 4-bet all-in")],
    "threebet_to": [_OPENS, ("Call the shove", Cell("CALL", "high"), "open, and call a shove")],
    "open_to": [("Shove", Cell("JAM", "high"), "go all-in")],
}
SMALLEST_LEAK = 5e-5  # big blinds; less would print as 0.00 BB/100


@view.register
def report(result: SmallBlindSolution) -> Report:
    ev, rules = result.summary["ev"], result.rules
    labels, cells, meanings = zip(*_STEPS[rules.all_in], strict=True)
    ranges = [result.ranges[name] for name in result.tree]
    depth = np.sum([held.weights >= 0.5 for held in ranges], axis=0)
    key = " ".join(f"{cell.text}: {text}." for cell, text in zip(cells, meanings, strict=True))
    if any((held.weights % 1).any() for held in ranges):
        key += " A class that mixes shows what it does most."
    blocks: list[Block] = [
        Text(f"Best play wins {figure(ev)} bb a hand ({100 * ev:z.1f} BB/100) more than folding."),
        Facts(list(zip(labels, map(sized_range_text, ranges), strict=True))),
        line_grid({cell: depth == n for n, cell in enumerate(cells, start=1)}, key),
    ]
    if rules.all_in != "open_to":
        blocks.append(assumption(rules.realization.name))
    more = [] if result.villain.is_equilibrium else _against_equilibrium(result)
    if result.classic:
        more += [
            Heading("The classic method, as the article prints it"),
            worked_solution(result, result.classic),
            Text(why_they_differ(result, result.classic)),
        ]
    return Report(
        "Small blind against big blind",
        [Facts([*villain_facts("Villain", result.villain), rules_fact(rules)]), *blocks, *more],
        page=[
            Heading("Your best play, in the small blind"),
            *blocks,
            *the_other_side({"Villain": result.villain}, rules),
            *more,
        ],
        figures=lambda: _figures(result),
        extra_files=lambda: _files(result),
        sortable=("hands",),
        hint=(
            "The report of --out DIR has the push-or-fold chart for every stack."
            if rules.all_in == "open_to"
            else ""
        ),
    )


def _against_equilibrium(result: SmallBlindSolution) -> list[Block]:
    ev, least = 100 * result.summary["ev"], 100 * result.equilibrium.summary["ev"]
    gain, leaks = 100 * result.gain_over_equilibrium, result.leaks
    worst = leaks.loc[leaks.leak.idxmax()]
    verdict = (
        f"Its {in_words(worst['range'])} range leaks most."
        if worst.leak >= SMALLEST_LEAK
        else "No range of its own can be mended alone."
    )
    rows = [
        [
            in_words(row.range),
            amount(row.combos),
            amount(row.mended_combos),
            figure(100 * row.leak, ".2f"),
        ]
        for row in leaks.itertuples()
    ]
    return [
        Heading("Where this villain leaks"),
        Text(
            f"The equilibrium's ranges would win {ev - gain:z.1f} BB/100 here, so the best answer "
            f"gains {gain:z.1f} over them. The toughest villain allows {least:z.1f}. {verdict}"
        ),
        Table(["range", "combos", "combos if\nmended", "leak\nBB/100"], rows),
        Text("A leak is what the villain would save by mending that range alone.", quiet=True),
    ]


def _files(result: SmallBlindSolution) -> dict[str, "pd.DataFrame"]:
    files = {"classes.csv": by_class(result.hands)}
    if not result.villain.is_equilibrium:
        files["leaks.csv"] = result.leaks
    if result.rules.all_in == "open_to":
        files["chart.csv"] = result.chart
    return files


def _figures(result: SmallBlindSolution) -> dict[str, "Figure"]:
    from polarize.preflop import plots

    drawn = [plots.push_or_fold_chart] if result.rules.all_in == "open_to" else []
    drawn.append(plots.open_ev)
    if "fourbet_to" in result.rules.sizes:
        drawn.append(plots.ev_by_fourbet_size)
    return {plot.__name__: plot(result) for plot in drawn}
