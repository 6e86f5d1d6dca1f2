"""What a solve cannot be sure of: a small loss, and who takes an action that it hardly takes."""

import numpy as np

from polarize.core.arrays import Flags, Floats

PART_OF_THE_MIX = 0.1  # an action that the solution takes so often is never a mistake

# How near a fast solve mostly is to the whole game, in pots: in what an action loses with one
# hand, and in a range's EV. Each is by the number of players. `benchmarks/fast.py` and
# `benchmarks/three_way.py` measure them.
FAST_LOSS_ERROR, FAST_EV_ERROR = {2: 0.01, 3: 0.015}, {2: 0.003, 3: 0.005}

# How many times the range's error one hand's loss can be out, on the flop, turn and river. Each is
# three times the measured root mean square. Later streets start from ranges that carry the earlier
# ones' errors. `benchmarks/fast.py` and `benchmarks/review.py` try these.
HAND_ERRORS = (5, 10, 14)
RARE_LINE_ERRORS = 0.5  # and after a line that few deals take, this over their share
LEAST_MARGIN = 0.005  # of the pot: even exact equilibria differ on what one hand loses
SLOPPINESS = 0.05  # of the pot: a loss that makes a hand e times less likely to take an odd line
GHOST = 1e-9  # of its first weight: what a hand that does not come to a node is given
TRACE = 1e-4  # of a range's largest weight: what a hand that is not in it is given


def roughness_of(exploitability: float, is_fast: bool, players: int = 2) -> float:
    """Return the exploitability of a whole solve that would make as many false marks.

    However far a fast solve goes, its stand-in's error stays.
    """
    return max(exploitability, FAST_EV_ERROR[players] + 0.4 * exploitability if is_fast else 0)


def margin_of(street: int, roughness: float, reach: float) -> float:
    """Return the share of the pot by which a finer solve might change a loss. 1 is the flop."""
    errors = max(HAND_ERRORS[street - 1], RARE_LINE_ERRORS / reach)
    return max(errors * roughness, LEAST_MARGIN)


def preflop_margin(pot: float) -> float:
    """Return big blinds. Since a table's flops are modelled, a smaller loss is no sure one."""
    return max(0.05, 0.015 * pot)


def is_a_mistake(loss: float, margin: float, frequency: float) -> bool:
    """Whether a loss is sure, and outside the solution's mix.

    A frequency that is not known is NaN.
    """
    return loss > margin and not frequency >= PART_OF_THE_MIX


def guessed_frequency(loss: Floats, is_there: Flags, pot: float) -> Floats:
    """Let each hand, on the last axis, take the action the more often the less it loses by it."""
    least = np.min(loss, axis=-1, keepdims=True, where=is_there, initial=np.inf)
    return np.exp(np.where(is_there, least - loss, -np.inf) / (SLOPPINESS * pot))
