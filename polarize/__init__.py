"""Exact hold'em range equity, polarizability, and where EV comes from.

The names in `__all__` are the public library. Each loads on first use, which keeps
`import polarize` and `polarize --help` quick.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from polarize import plots, toy
    from polarize.equity.analysis import range_equity
    from polarize.errors import InputError, InputWarning
    from polarize.games.exploit import exploit_river
    from polarize.games.real import decompose_ev
    from polarize.polarizability.atlas import board_atlas
    from polarize.polarizability.board import analyze_board
    from polarize.preflop.button import solve_button
    from polarize.preflop.classic import classic_equations
    from polarize.preflop.homework import check_homework
    from polarize.preflop.small_blind import solve_small_blind
    from polarize.ranges.range import Range
    from polarize.result import Result

__version__ = "0.1.0"

__all__ = [
    "InputError",
    "InputWarning",
    "Range",
    "Result",
    "analyze_board",
    "board_atlas",
    "check_homework",
    "classic_equations",
    "decompose_ev",
    "exploit_river",
    "plots",
    "range_equity",
    "solve_button",
    "solve_small_blind",
    "toy",
]

_HOMES = {
    "InputError": "errors",
    "InputWarning": "errors",
    "Range": "ranges.range",
    "Result": "result",
    "analyze_board": "polarizability.board",
    "board_atlas": "polarizability.atlas",
    "check_homework": "preflop.homework",
    "classic_equations": "preflop.classic",
    "decompose_ev": "games.real",
    "exploit_river": "games.exploit",
    "range_equity": "equity.analysis",
    "solve_button": "preflop.button",
    "solve_small_blind": "preflop.small_blind",
}


def __getattr__(name: str) -> object:
    if name in _HOMES:
        return getattr(import_module(f"polarize.{_HOMES[name]}"), name)
    if name in __all__:
        return import_module(f"polarize.{name}")
    raise AttributeError(f"module 'polarize' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
