"""A player's usual statistics, beside the solution's in the same spots with the same cards."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np
import pandas as pd

from polarize.hands.marks.mark import Circumstances, Counted, Facing
from polarize.hands.statistics.rates import share_interval

_RAISES, _CALLS, _FOLDS = ("raise", "allin"), ("call", "limp"), ("fold",)


class Statistic(NamedTuple):
    """A kind of chance, and the actions that count there."""

    words: str
    is_a_chance: Callable[[Circumstances], bool]
    actions: tuple[str, ...]
    is_the_first: bool = False  # whether only a hand's first decision is a chance


def _at(facing: Facing, street: str = "preflop", role: str = "") -> Callable[[Circumstances], bool]:
    return lambda at: (at.facing, at.street) == (facing, street) and role in ("", at.role)


STATISTICS = {
    "vpip": Statistic("play a hand", lambda at: True, (*_CALLS, *_RAISES), is_the_first=True),
    "pfr": Statistic("raise at once", lambda at: True, _RAISES, is_the_first=True),
    "open": Statistic("open first in", _at(Facing.FIRST_IN), _RAISES),
    "limp": Statistic("limp first in", _at(Facing.FIRST_IN), _CALLS),
    "cold_call": Statistic(
        "cold-call an open", lambda at: at.facing is Facing.OPEN and at.seat != "bb", _CALLS, True
    ),
    "bb_fold": Statistic(
        "fold the big blind", lambda at: at.facing is Facing.OPEN and at.seat == "bb", _FOLDS, True
    ),
    "threebet": Statistic("3-bet", _at(Facing.OPEN), _RAISES),
    "fold_to_threebet": Statistic("fold to a 3-bet", _at(Facing.THREEBET, role="raiser"), _FOLDS),
    "cbet": Statistic("c-bet the flop", _at(Facing.NO_BET, "flop", "raiser"), ("bet",)),
    "fold_to_cbet": Statistic("fold to a flop bet", _at(Facing.BET, "flop", "caller"), _FOLDS),
    "raise_flop": Statistic("raise a flop bet", _at(Facing.BET, "flop"), _RAISES),
    "bet_turn": Statistic("bet the turn", _at(Facing.NO_BET, "turn"), ("bet",)),
    "fold_turn": Statistic("fold to a turn bet", _at(Facing.BET, "turn"), _FOLDS),
    "bet_river": Statistic("bet the river", _at(Facing.NO_BET, "river"), ("bet",)),
    "fold_river": Statistic("fold to a river bet", _at(Facing.BET, "river"), _FOLDS),
}


def habits_of(marks: Iterable[Counted]) -> pd.DataFrame:
    """A sample's shares are weighted back, and their intervals go by its effective size."""
    sums = defaultdict[tuple[Circumstances, bool], dict[str, list[float]]](dict)
    last = None
    for mark, hand, place, weight, _ in marks:
        at, did = mark.setting, mark.did.action
        is_the_first, last = at.street == "preflop" and last != (hand, place), (hand, place)
        plain = Circumstances("", at.street, at.facing, at.seat, at.role, 0, "", "")
        by_action = sums[plain, is_the_first]
        for action, _, share, _ in mark.options:
            by_action.setdefault(action, [0.0] * 4)[3] += weight * share
        own = by_action[did]
        own[0], own[1], own[2] = own[0] + 1, own[1] + weight, own[2] + weight**2
    rows = []
    for name, (_, is_a_chance, actions, only_the_first) in STATISTICS.items():
        chances = [
            (action in actions, own)
            for (at, is_the_first), by_action in sums.items()
            if is_a_chance(at) and (is_the_first or not only_the_first)
            for action, own in by_action.items()
        ]
        if chances:
            whole = np.sum([own for _, own in chances], axis=0)
            taken = np.sum([np.multiply(own, counts) for counts, own in chances], axis=0)
            share, size = taken[1] / whole[1], whole[1] ** 2 / whole[2]
            _, low, high = share_interval(share * size, size)
            rows.append((name, int(taken[0]), int(whole[0]), share, low, high, taken[3] / whole[1]))
    return pd.DataFrame(
        rows, columns=["stat", "count", "chances", "share", "low", "high", "solution_share"]
    )
