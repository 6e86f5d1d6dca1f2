from . import plots as plots
from . import toy as toy
from .analyses.atlas import board_atlas as board_atlas
from .analyses.board import analyze_board as analyze_board
from .analyses.button import solve_button as solve_button
from .analyses.counter import counter as counter
from .analyses.equity import range_equity as range_equity
from .analyses.ev import decompose_ev as decompose_ev
from .analyses.exploit import exploit_river as exploit_river
from .analyses.hands import read_hands as read_hands
from .analyses.homework import check_homework as check_homework
from .analyses.leaks import find_leaks as find_leaks
from .analyses.review import review_hands as review_hands
from .analyses.simplify import simplify as simplify
from .analyses.small_blind import classic_equations as classic_equations
from .analyses.small_blind import solve_small_blind as solve_small_blind
from .analyses.solve import Solution as Solution
from .analyses.solve import solve as solve
from .analyses.table import TableSolution as TableSolution
from .analyses.table import solve_table as solve_table
from .core.errors import InputError as InputError
from .core.errors import InputWarning as InputWarning
from .core.result import Result as Result
from .ranges.range import Range as Range

__version__: str
