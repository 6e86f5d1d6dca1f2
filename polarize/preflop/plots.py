"""The plots of the small blind, the button and the table."""

from typing import Unpack

import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from polarize.core.errors import InputError
from polarize.preflop.button import ButtonSolution
from polarize.preflop.equilibrium import CHART_STACKS
from polarize.preflop.rules import SOLVED
from polarize.preflop.small_blind import SmallBlindSolution
from polarize.preflop.table_result import TableTables
from polarize.reports.canvas import Canvas, Look, plot_of
from polarize.reports.shaping import class_means
from polarize.reports.style import BLUE, RED, action_bars, class_heat
from polarize.table.solved import TableNode
from polarize.table.words import action_name, node_title, seat_name

IN_A_ROW = 3


@plot_of(SmallBlindSolution, ButtonSolution, made_by="solve_small_blind or solve_button")
def open_ev(result: SmallBlindSolution | ButtonSolution, **look: Unpack[Look]) -> Figure:
    """Each class's EV of opening, on the 13 x 13 grid."""
    ev = class_means(result.hands, "ev_open", weight=None)
    flops = (
        "modelled flops" if result.rules.realization.name == SOLVED else "no play after the flop"
    )
    title = "EV of shoving" if result.rules.all_in == "open_to" else f"EV of opening, with {flops}"
    canvas = Canvas(result, look, title)
    canvas.players(["hero"])
    (panel,) = canvas.panels(size=(7.5, 6.8))
    # The premium hands would otherwise leave every close decision the same colour.
    limit = max(float(np.quantile(np.abs(ev), 0.95)), 0.01)
    image = class_heat(panel, ev, -limit, limit, "+z.2f", "RdBu")
    canvas.figure.colorbar(
        image, ax=panel, label="big blinds, over folding", shrink=0.8, extend="both"
    )
    return canvas.figure


@plot_of(SmallBlindSolution, made_by="solve_small_blind")
def ev_by_fourbet_size(result: SmallBlindSolution, **look: Unpack[Look]) -> Figure:
    """The EV of best play for each size of 4-bet, from the smallest legal one to all-in."""
    sizes = result.rules.sizes
    if "fourbet_to" not in sizes:
        raise InputError("This game has no 4-bet, since an earlier raise is all-in.")
    chosen, smallest = sizes["fourbet_to"], 2 * sizes["threebet_to"] - sizes["open_to"]
    tried = np.union1d(np.linspace(min(smallest, chosen), sizes["stack"], 120), [chosen])
    canvas = Canvas(result, look, "EV against the size of the 4-bet")
    canvas.players(["hero"])
    (panel,) = canvas.panels(["The villain's ranges stay the same at every size."])
    panel.plot(tried, [100 * result.ev_with_fourbet_to(size) for size in tried], color=BLUE)
    panel.plot(chosen, 100 * result.summary["ev"], "o", color=RED, label=f"4-bet to {chosen:g}")
    panel.set(xlabel="4-bet to, in big blinds", ylabel="EV of best play, BB/100")
    low, high = panel.get_ylim()
    margin = max(0.5 - (high - low) / 2, 0)  # or rounding would look like a slope
    panel.set_ylim(low - margin, high + margin)
    panel.grid(visible=True, alpha=0.25)
    panel.legend()
    return canvas.figure


@plot_of(SmallBlindSolution, made_by="solve_small_blind")
def push_or_fold_chart(result: SmallBlindSolution, **look: Unpack[Look]) -> Figure:
    """The deepest stack at which each class shoves, and calls, at equilibrium."""
    chart, deepest, rules = result.chart, CHART_STACKS[-1], result.rules
    costs = f"ante {rules.ante:g}" if rules.ante else "no ante"
    if rules.rake.share:
        costs += f", rake {100 * rules.rake.share:g}%"
    title = f"Push or fold at equilibrium, {costs}\nPlay a hand with this stack or less"
    canvas = Canvas(result, {**look, "title": look.get("title", title)}, title)
    shown = [{"hero": "shove", "villain": "call"}[p] for p in canvas.players(["hero", "villain"])]
    names = {"shove": "The small blind shoves", "call": "The big blind calls"}
    panels = canvas.panels([names[action] for action in shown], (0.8 + 6 * len(shown), 7))
    for panel, action in zip(panels, shown, strict=True):
        stacks = chart[action].to_numpy()
        texts = [
            (f"{deepest:g}+" if stack == deepest else f"{stack:.1f}") + ("*" if gap else "")
            for stack, gap in zip(stacks, chart[f"{action}_has_gap"], strict=True)
        ]
        image = class_heat(panel, stacks, 0, deepest, texts)
    label = "stack in big blinds; * is folded at some shorter stacks"
    canvas.figure.colorbar(image, ax=panels, label=label, shrink=0.7)
    return canvas.figure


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
