"""Plots of `solve_table`."""

from typing import Unpack

import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from polarize.core.errors import InputError
from polarize.preflop.table_result import TableTables
from polarize.reports.canvas import Canvas, Look, plot_of
from polarize.reports.style import action_bars, class_heat
from polarize.table.solved import TableNode
from polarize.table.words import action_name, node_title, seat_name

IN_A_ROW = 3


@plot_of(TableTables, made_by="solve_table")
def table_charts(result: TableTables, **look: Unpack[Look]) -> Figure:
    """Each class's actions at a node, or with no node chosen for every seat that is first in."""
    here = _a_decision(result)
    nodes = result.first_in_nodes if result.is_overview else [here]
    canvas = Canvas(result, look, "First in" if result.is_overview else node_title(here))
    seats = canvas.players([result.rules.seats[node.seat] for node in nodes])
    nodes = [node for node in nodes if result.rules.seats[node.seat] in seats]
    names = [seat_name(result.rules, node.seat) if result.is_overview else "" for node in nodes]
    side = 8 if len(nodes) == 1 else 4.6
    size = side * min(len(nodes), IN_A_ROW), (side + 0.7) * -(-len(nodes) // IN_A_ROW) + 0.5
    for panel, node in zip(canvas.panels(names, size, IN_A_ROW), nodes, strict=True):
        weights, actions = node.ranges[node.seat], [one.line[-1].action for one in node.options]
        height = np.round(weights / weights.max(), 2)
        colours = action_bars(panel, actions, list(node.play.frequency), height, side + 1.2)
        keys = [
            Patch(color=colour, label=f"{action_name(node.node, after)}: {share:.1%}")
            for after, colour, share in zip(node.options, colours, node.shares, strict=True)
        ]
        panel.legend(
            handles=keys[::-1], loc="upper center", bbox_to_anchor=(0.5, 0), ncols=2, frameon=False
        )
    return canvas.figure


@plot_of(TableTables, made_by="solve_table")
def flop_worth(result: TableTables, **look: Unpack[Look]) -> Figure:
    """What playing the flop adds to each class's raw equity, if it stays in the hand."""
    here = _a_decision(result)
    canvas = Canvas(result, look, f"What playing the flop adds: {node_title(here)}")
    canvas.players([result.rules.seats[here.seat]])
    (panel,) = canvas.panels(size=(7.5, 6.8))
    # The premium hands would otherwise leave every close decision the same colour.
    limit = max(float(np.quantile(np.abs(here.flop_worth), 0.93)), 0.01)
    image = class_heat(panel, here.flop_worth, -limit, limit, "+z.2f", "RdBu")
    unit = "prize equity" if result.rules.tournament else "big blinds"
    label = f"{unit}, beyond raw equity, by the best action but a fold"
    canvas.figure.colorbar(image, ax=panel, label=label, shrink=0.8, extend="both")
    return canvas.figure


def _a_decision(result: TableTables) -> TableNode:
    if not result.here.options:
        raise InputError(
            f"This plot needs a decision, and nobody acts after {result.summary['line']}."
        )
    return result.here
