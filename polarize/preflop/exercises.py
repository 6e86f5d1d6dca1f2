"""An exercise, and a student's answers to it."""

from collections.abc import Mapping
from typing import NamedTuple

from polarize.core.arrays import Floats
from polarize.preflop.terms import Terms
from polarize.preflop.villains import Villain

Answers = Mapping[str, Mapping[str, Floats]]  # by decision, then by action

LATER_SPOTS = {
    "bb-threebet": ("call", "raise"),
    "bb-threebet-shove": ("call",),
    "squeeze": ("call", "raise"),
    "squeeze-shove": ("call",),
    "sb-threebet": ("call", "raise"),
    "sb-threebet-shove": ("call",),
    "threebet-called": ("call", "raise"),
    "cold-fourbet": ("raise",),
}


class Exercise(NamedTuple):
    spot: str
    villains: tuple[Villain, ...]
    terms: Terms

    @property
    def key(self) -> object:
        """Equal for exercises that have the same solution."""
        return self.spot, tuple(frozenset(v.ranges.items()) for v in self.villains), self.terms
