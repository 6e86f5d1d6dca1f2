"""Plots of a solution's node."""

from typing import Unpack

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from matplotlib.ticker import PercentFormatter

from polarize.core.arrays import Floats, ratio
from polarize.core.cards import CLASS_OF, unblocked
from polarize.core.errors import InputError
from polarize.postflop.node_tables import AFTER_CHECKS, NodeTables, class_frequencies
from polarize.reports.canvas import Canvas, Look, plot_of
from polarize.reports.shaping import of
from polarize.reports.style import action_bars, card_heat
from polarize.solver.solved import SolvedNode


@plot_of(NodeTables, made_by="solve")
def strategy_grid(result: NodeTables, **look: Unpack[Look]) -> Figure:
    """Each class's actions side by side. A cell's height is its weight beside the heaviest's."""
    here, seat, actions = result.here, result.summary["to_act"], result.actions
    if result.strategy.empty:
        raise InputError(f"This plot needs a decision, and nobody acts after {here.node.line}.")
    where = f"after {here.node.line}" if here.node.line else "first to act"
    canvas = Canvas(result, look, f"{seat.upper()} on {here.board}, {where}")
    canvas.players([seat])
    (panel,) = canvas.panels(size=(8, 8.8))
    colours = draw_strategy(panel, here, here.frequencies)
    keys = [
        Patch(color=colour, label=f"{name}: {share:.1%}")
        for name, colour, share in zip(here.action_names, colours, actions.frequency, strict=True)
    ]
    canvas.legend(keys[::-1])
    return canvas.figure


def draw_strategy(panel: Axes, here: SolvedNode, frequencies: Floats) -> list[str]:
    arrived = np.bincount(CLASS_OF, here.arrived[here.node.player])
    height = ratio(arrived, np.bincount(CLASS_OF, unblocked(here.board)), missing=0.0)
    widths = np.nan_to_num(class_frequencies(here, frequencies))
    moves = [after.node.line[-1].move.value for after in here.options]
    return action_bars(panel, moves, [*widths], height / height.max() * widths.any(axis=0))


@plot_of(NodeTables, made_by="solve")
def next_cards(result: NodeTables, **look: Unpack[Look]) -> Figure:
    """At the end of a street: one player's EV and equity by card, and everyone's bets."""
    here = result.here
    if result.cards.empty:
        raise InputError(f"This plot needs the end of a street, such as xx, not {here.node.line}.")
    canvas = Canvas(result, look, f"Each next card on {here.board}, after {here.node.line}")
    tables = {seat: of(result.cards, seat).set_index("card") for seat in result.live_seats}
    seat = canvas.players(result.live_seats)[-1]
    losing, winning = here.whole.spot.losing_and_winning(here.node, result.seats.index(seat))
    grids = {
        f"{seat.upper()}'s EV, share of the pot": (tables[seat].ev - losing) / (winning - losing),
        f"{seat.upper()}'s equity": tables[seat].equity,
    }
    for place, (bettor, table) in enumerate(tables.items()):
        grids[f"How often {bettor.upper()} bets{AFTER_CHECKS[place]}"] = table.bet_frequency
    panels = canvas.panels(list(grids), (12, 5 if len(grids) < 5 else 7), 2)
    for panel, (title, values) in zip(panels, grids.items(), strict=True):
        limits = (0, 1) if "bets" in title else (values.min() - 0.005, values.max() + 0.005)
        image = card_heat(panel, values, *limits)
        canvas.figure.colorbar(image, ax=panel, format=PercentFormatter(1, decimals=0), shrink=0.8)
    return canvas.figure
