from . import plots as plots
from . import toy as toy
from .atlas.calls import board_atlas as board_atlas
from .board.calls.board import analyze_board as analyze_board
from .board.calls.equity import range_equity as range_equity
from .core.errors import InputError as InputError
from .core.errors import InputWarning as InputWarning
from .core.result import Result as Result
from .hands.calls.hands import read_hands as read_hands
from .hands.calls.marks import find_leaks as find_leaks
from .hands.calls.marks import review_hands as review_hands
from .homework.calls import check_homework as check_homework
from .lessons.calls import counter as counter
from .lessons.calls import simplify as simplify
from .postflop.calls import Solution as Solution
from .postflop.calls import solve as solve
from .preflop.calls.blinds import classic_equations as classic_equations
from .preflop.calls.blinds import solve_button as solve_button
from .preflop.calls.blinds import solve_small_blind as solve_small_blind
from .preflop.calls.table import TableSolution as TableSolution
from .preflop.calls.table import solve_table as solve_table
from .ranges.range import Range as Range
from .theory.calls.ev import decompose_ev as decompose_ev
from .theory.calls.exploit import exploit_river as exploit_river

__version__: str
