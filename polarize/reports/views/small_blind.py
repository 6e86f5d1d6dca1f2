"""`polarize preflop sb`."""

from typing import TYPE_CHECKING

from polarize.preflop.small_blind import ANSWERS, SmallBlindSolution
from polarize.reports.blocks import Block, Cell, Facts, Heading, Report, Text
from polarize.reports.shaping import by_class
from polarize.reports.views import view
from polarize.reports.views.classic import why_they_differ, worked_solution
from polarize.reports.views.common import figure, line_grid, sized_range_text
from polarize.reports.views.preflop import assumption, terms_fact, villain_facts

if TYPE_CHECKING:
    from matplotlib.figure import Figure

LABELS = {"open": "Open", "fourbet": "4-bet", "call_shove": "Call a shove"}


@view.register
def report(result: SmallBlindSolution) -> Report:
    ev = result.summary["ev"]
    opens, fourbets, calls = (result.ranges[name].weights > 0 for name in ANSWERS)
    lines = {
        Cell("open", "low"): opens & ~fourbets,
        Cell("4bet", "warm"): fourbets & ~calls,
        Cell("CALL", "high"): calls,
    }
    key = "open: and fold to a 3-bet. 4bet: and fold to a shove. CALL: 4-bet and call a shove."
    blocks: list[Block] = [
        Facts([*villain_facts("Villain", result.villain), terms_fact(result.terms)]),
        Text(f"Best play wins {figure(ev)} bb a hand ({100 * ev:.1f} BB/100) more than folding."),
        Facts([(label, sized_range_text(result.ranges[name])) for name, label in LABELS.items()]),
        line_grid(lines, key),
        assumption(result.terms.realization.name),
        Heading("The classic method, as the article prints it"),
        worked_solution(result),
        Text(why_they_differ(result)),
    ]
    return Report(
        "Small blind against big blind",
        blocks,
        figures=lambda: _figures(result),
        extra_files=lambda: {"classes.csv": by_class(result.hands)},
        sortable=("hands",),
    )


def _figures(result: SmallBlindSolution) -> dict[str, "Figure"]:
    from polarize.reports.plots import preflop

    return {plot.__name__: plot(result) for plot in (preflop.open_ev, preflop.ev_by_fourbet_size)}
