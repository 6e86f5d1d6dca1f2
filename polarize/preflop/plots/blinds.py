"""Plots of `solve_small_blind` and `solve_button`."""

from typing import Unpack

import numpy as np
from matplotlib.figure import Figure

from polarize.core.errors import InputError
from polarize.preflop.button import ButtonSolution
from polarize.preflop.equilibrium import CHART_STACKS
from polarize.preflop.rules import SOLVED
from polarize.preflop.small_blind import SmallBlindSolution
from polarize.reports.canvas import Canvas, Look, plot_of
from polarize.reports.shaping import class_means
from polarize.reports.style import BLUE, RED, class_heat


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
