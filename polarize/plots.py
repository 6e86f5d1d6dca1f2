"""A function for each plot, from a result to a matplotlib figure."""

from polarize.atlas.plots import atlas_index_against_ev, atlas_parts, atlas_scatter, atlas_textures
from polarize.board.plots.board import (
    equity_after_card,
    equity_by_card,
    equity_distributions,
    equity_grid,
    index_by_card,
    nut_share_by_card,
)
from polarize.board.plots.equity import class_equity, class_matrix, equity_curves
from polarize.hands.plots import winnings_graph
from polarize.lessons.plots import rule_grid
from polarize.postflop.plots import next_cards, strategy_grid
from polarize.preflop.plots import (
    ev_by_fourbet_size,
    flop_worth,
    open_ev,
    push_or_fold_chart,
    table_charts,
)
from polarize.theory.plots.ev import betting_gain, ev_against_equity, ev_waterfall
from polarize.theory.plots.toy import beta_densities, ev_by_a, toy_strategy

__all__ = [
    "atlas_index_against_ev",
    "atlas_parts",
    "atlas_scatter",
    "atlas_textures",
    "beta_densities",
    "betting_gain",
    "class_equity",
    "class_matrix",
    "equity_after_card",
    "equity_by_card",
    "equity_curves",
    "equity_distributions",
    "equity_grid",
    "ev_against_equity",
    "ev_by_a",
    "ev_by_fourbet_size",
    "ev_waterfall",
    "flop_worth",
    "index_by_card",
    "next_cards",
    "nut_share_by_card",
    "open_ev",
    "push_or_fold_chart",
    "rule_grid",
    "strategy_grid",
    "table_charts",
    "toy_strategy",
    "winnings_graph",
]
