"""The plot of `simplify`."""

from typing import Unpack

import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from polarize.lessons.simplification import Simplification
from polarize.postflop.plots import draw_strategy
from polarize.reports.canvas import Canvas, Look, plot_of


@plot_of(Simplification, made_by="simplify")
def rule_grid(result: Simplification, **look: Unpack[Look]) -> Figure:
    """The rule beside the solution, with each class's actions side by side."""
    here, summary = result.here, result.summary
    where = f"after {result.where.line}" if result.where.line else "first to act"
    canvas = Canvas(result, look, f"{summary['player'].upper()} on {here.board}, {where}")
    canvas.players([summary["player"]])
    cost = result.options.iloc[-1]
    price = "about 0" if cost.cost <= result.error else f"{cost.cost_share:.1%} of the pot"
    rule, solution = canvas.panels([f"The rule, which costs {price}", "The solution"], (13, 8.6))
    draw_strategy(rule, here, 1.0 * (result.chosen == np.arange(len(here.options))[:, None]))
    colours = draw_strategy(solution, here, here.frequencies)
    lines = "\n".join(f"{hands}: {action}" for hands, action in result.rule_in_words)
    rule.text(0, 13.25, lines, va="top", size=10)
    named = zip(here.action_names, colours, strict=True)
    canvas.legend([Patch(color=colour, label=name) for name, colour in named][::-1])
    return canvas.figure
