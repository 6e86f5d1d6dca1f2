"""An exercise, and a student's answers to it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from polarize.core.arrays import Floats
from polarize.core.result import Columns, Result
from polarize.preflop.blind_game import questions_of
from polarize.preflop.rules import PreflopRules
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
    "sb": {"open": ("raise",), "fourbet": ("raise",), "call_shove": ("call",)},
    "btn": {"open": ("raise",), **LATER_SPOTS},
}
MODELS = ("exact", "classic")


class Exercise(NamedTuple):
    """Equal exercises have the same solution."""

    spot: str
    villains: tuple[Villain, ...]
    rules: PreflopRules

    @property
    def questions(self) -> Mapping[str, tuple[str, ...]]:
        """An all-in leaves fewer of the small blind's."""
        if self.spot == "btn":
            return QUESTIONS["btn"]
        return {name: (action,) for name, action in questions_of(self.rules).items()}


@dataclass(frozen=True, repr=False, eq=False)
class NewExercise(Result):
    """The exercise file that `homework new` wrote."""

    path: str
    spot: str
    seed: int | None

    def _summarize(self) -> Columns:
        return {"file": self.path, "spot": self.spot, "seed": self.seed}
