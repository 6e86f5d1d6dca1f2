"""An exercise, and a student's answers to it."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from polarize.core.arrays import Floats
from polarize.core.errors import quote, warn
from polarize.core.result import Columns, Result
from polarize.preflop.blind_game import questions_of
from polarize.preflop.rules import PreflopRules
from polarize.preflop.villains import Villain
from polarize.table.lines import question_text
from polarize.table.nodes import PreflopNode
from polarize.table.rules import TableRules
from polarize.table.solved import SolvedTable, TableNode
from polarize.table.words import guesses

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
TABLE = "table"
SPOTS = (*QUESTIONS, TABLE)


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


@dataclass(frozen=True, eq=False)
class TableExercise:
    """Questions on some decisions at a solved table. Each is named as in `bb after btn raise`."""

    solved: SolvedTable
    asked: tuple[PreflopNode, ...]  # the earlier first

    spot = TABLE

    def __eq__(self, other: object) -> bool:
        return isinstance(other, TableExercise) and self._identity == other._identity

    def __hash__(self) -> int:
        return hash(self._identity)

    @property
    def _identity(self) -> tuple[object, ...]:
        locks = frozenset((line, rows.tobytes()) for line, rows in self.solved.game.locks.items())
        return self.rules, locks, repr(self.solved.game.pool), frozenset(self.asked)

    @property
    def rules(self) -> TableRules:
        return self.solved.rules

    @cached_property
    def nodes(self) -> dict[str, TableNode]:
        nodes = (self.solved.node(self.solved.path(node.line)) for node in self.asked)
        found = {question_text(here.node, self.rules): here.for_its_actor for here in nodes}
        for question, here in found.items():
            if here.guessed:
                advice = "To see the hands, give this exercise and the line to `preflop table`."
                warn(f"For {quote(question)}: {' '.join(guesses(here))} {advice}")
        return found

    @cached_property
    def questions(self) -> Mapping[str, tuple[str, ...]]:
        """Each has its actions but the first, which the hands that are left take."""
        return {
            name: tuple(after.line[-1].label for after in node.options[1:])
            for name, node in self.nodes.items()
        }


AnyExercise = Exercise | TableExercise


@dataclass(frozen=True, repr=False, eq=False)
class NewExercise(Result):
    """The exercise file that `homework new` wrote."""

    path: str
    spot: str
    seed: int | None

    def _summarize(self) -> Columns:
        return {"file": self.path, "spot": self.spot, "seed": self.seed}
