"""An exercise, and a student's answers to it."""

from collections.abc import Mapping
from typing import NamedTuple

from polarize.core.arrays import Floats
from polarize.preflop.small_blind import ANSWERS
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


# For each spot, the questions that may be asked, each with the actions that its answer names.
QUESTIONS: dict[str, dict[str, tuple[str, ...]]] = {
    "sb": {name: (action,) for name, action in ANSWERS.items()},
    "btn": {"open": ("raise",), **LATER_SPOTS},
}
MODELS = ("exact", "classic")


class Exercise(NamedTuple):
    """Equal exercises have the same solution."""

    spot: str
    villains: tuple[Villain, ...]
    terms: Terms
