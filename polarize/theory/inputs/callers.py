"""Read who calls a river bet, and the pot that it goes into."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from polarize.betting.size import WHOLE_STACK, Reckoning, Size
from polarize.core import checks
from polarize.core.arrays import Floats
from polarize.core.board import Board
from polarize.core.cards import unblocked
from polarize.core.errors import InputError, InputWarning, listing, quote, warn
from polarize.equity.narrowing import against
from polarize.ranges.filters import Recipe, as_typed
from polarize.ranges.range import Range
from polarize.spots.ranges import as_recipe
from polarize.strength.order import in_strongest
from polarize.strength.tables import strengths

Caller = Recipe | float  # some hands, or the strongest share of the villain's


def read_callers(calls: object, calls_top: object, sizes: Sequence[Size]) -> list[Caller]:
    """Return who calls each size."""
    if not sizes:
        raise InputError("There is no bet size. Give at least one, such as 0.75.")
    if (calls is None) == (calls_top is None):
        raise InputError(
            "Say who calls in one way: a range (`calls`) or a share (`calls_top`).",
            arguments=("calls", "calls_top"),
        )
    name, given = ("calls", calls) if calls_top is None else ("calls_top", calls_top)
    listed: list[Any] = [given] if isinstance(given, Range | Recipe) else checks.one_or_many(given)
    if len(listed) not in (1, len(sizes)):
        raise InputError(
            f"`{name}` is given {len(listed)} times, and `bet` has {listing(map(str, sizes))}. "
            "Give it once for each size, in the same order.",
            arguments=(name, "bet"),
        )
    if len(listed) < len(set(sizes)):
        problem = (
            "The villain is taken to call every size with the same hands, which favours large "
            f"value bets and small bluffs. Give `{name}` once for each `bet`, in the same order."
        )
        warn(InputWarning(problem, arguments=(name, "bet")))
    callers: list[Caller] = [
        as_recipe(one)
        if name == "calls"
        else checks.number("The share that calls, such as 40%,", one, 0, 1)
        for one in listed
    ]
    return callers if len(callers) == len(sizes) else callers * len(sizes)


def read_stakes(sizes: Sequence[Size], pot: object, stack: object) -> Reckoning:
    if pot is None:
        problem = "Give the `pot` on the river, or a line with `after`. A spot gives only ranges."
        raise InputError(problem, arguments=("pot", "after"))
    if stack is None and WHOLE_STACK in sizes:
        problem = 'The size "allin" needs the `stack`, or a line with `after`.'
        raise InputError(problem, arguments=("stack", "after"))
    behind = math.inf if stack is None else checks.big_blinds("The stack", stack)
    return Reckoning(checks.big_blinds("The pot", pot), behind)


def calling_range(caller: Caller, seats: Mapping[str, Range], board: Board) -> Range:
    live = seats["villain"].weights * unblocked(board)
    if not isinstance(caller, Recipe):
        return Range(
            live * in_strongest(live, strengths(board), caller), f"the top {100 * caller:g}%"
        )
    if caller.ranks_all_hands:
        problem = "takes its share of all possible hands. For the villain's, use `calls_top`."
        warn(InputWarning(f"{quote(caller.name)} {problem}", arguments=["calls_top"]))
    return _calling(caller.on(board, against(Recipe(seats["hero"]), board)), seats["villain"], live)


def _calling(named: Range, villain: Range, live: Floats) -> Range:
    if named.format == "top-percent":
        advice = "means preflop hands. For the best on this board, use `calls_top`."
        warn(InputWarning(f"{quote(named.name)} {advice}", arguments=["calls_top"]))
    calling = Range(np.minimum(named.weights, live), as_typed(named.name))
    if not calling and named.name.strip().lower() != "none":
        raise InputError(
            f"The calling range {quote(calling.name)} shares no combo with the villain's "
            f"{quote(villain.name)} on this board. Widen one of them."
        )
    return calling
