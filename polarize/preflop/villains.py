"""A villain: for each action, the share of each combo's deals that takes it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from polarize.core.arrays import Floats
from polarize.core.cards import COMBOS
from polarize.core.errors import InputError, quote
from polarize.ranges.range import Range
from polarize.ranges.shortest import hands_named

NEEDED = ("call", "threebet", "shove")
# The big blind's ranges that still count, by the raise that is all-in.
IN_PLAY = {"open_to": NEEDED[:1], "threebet_to": NEEDED[:2], "fourbet_to": NEEDED, None: NEEDED}
OPTIONAL = ("overcall", "squeeze", "cold_call", "cold_fourbet")
EQUILIBRIUM = "equilibrium"
ROUNDING = 1e-9
# The range that each falls back on, and the range that it then gives way to.
_DEFAULTS = {
    "overcall": ("call", "squeeze"),
    "squeeze": ("threebet", "overcall"),
    "cold_fourbet": ("shove", "cold_call"),
}

PRESET_VILLAINS = {
    "example": {
        "call": "TT-22,AJs-A2s,K9s+,Q9s+,J9s+,T8s+,97s+,87s,76s,65s,AJo-A2o,K9o+,Q9o+,J9o+,T9o",
        "threebet": "JJ+,AQ+",
        "shove": "QQ+,AK",
    },
    # Only the shove survives in the article. The other two are a model-made reconstruction that
    # fits its figures: 612 calls, 124 polarized 3-bets, and 44.0% for any two cards when called.
    "homework": {
        "call": "99-44,AJs-A6s,K2s+,Q4s+,J7s+,T7s+,97s+,87s,76s,AJo-A2o,K2o+,Q5o+,J7o+,T7o+,98o",
        "threebet": "TT+,AQ+,33,A5s-A2s,Q3s-Q2s,J6s-J5s,T6s,96s,86s,75s,65s,54s",
        "shove": "TT+,AQ+",
    },
}


@dataclass(frozen=True)
class Villain:
    """An opponent before the flop, as a range for each action."""

    name: str = field(compare=False)
    ranges: Mapping[str, Range]  # those that were given
    is_equilibrium: bool = False

    def __hash__(self) -> int:
        return hash(frozenset(self.ranges.items()))

    def __getitem__(self, action: str) -> Floats:
        """Return an action's weights. A default gives way to the given range beside it."""
        if action in self.ranges:
            return self.ranges[action].weights
        if action == "cold_call":
            return np.zeros(COMBOS)
        default, rival = _DEFAULTS[action]
        return np.minimum(self[default], 1 - self[rival] if rival in self.ranges else 1)

    def folds(self, call: str, raise_: str) -> Floats:
        return without(np.ones(COMBOS), self[call] + self[raise_])

    def after_raising(self, raise_: str) -> tuple[Floats, Floats]:
        """Split the hands that raised into those that go all-in and those that fold."""
        stays = np.minimum(self["shove"], self[raise_])
        return stays, without(self[raise_], stays)


def without(whole: Floats, part: Floats) -> Floats:
    """Subtract, so that 1 − 0.7 − 0.3 leaves nothing."""
    return np.where(whole - part > 1e-12, whole - part, 0.0)


def check_villain(ranges: Mapping[str, Range], needed: Sequence[str]) -> None:
    for action in needed:
        if action not in ranges:
            raise InputError(f'There is no {quote(action)} range. For no hands, write "none".')
    for call, raise_ in (("call", "threebet"), OPTIONAL[:2], OPTIONAL[2:]):
        if call in ranges and raise_ in ranges:
            check_overlap(call, raise_, ranges[call].weights + ranges[raise_].weights)
    if "shove" not in needed:
        return
    outside = ranges["shove"].weights > ranges["threebet"].weights + ROUNDING
    if outside.any():
        raise InputError(
            f"The shove range has {hands_named(outside)} outside the 3-bet range (threebet). "
            "A hand cannot shove more often than it 3-bets."
        )


def check_overlap(call: str, raise_: str, total: Floats) -> None:
    if (total > 1 + ROUNDING).any():
        raise InputError(
            f"The {call} and {raise_} ranges overlap in {hands_named(total > 1 + ROUNDING)}. "
            "A hand's two weights may add up to 1 at most."
        )
