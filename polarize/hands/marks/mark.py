"""A marked decision, before the flop or after it, in the terms that leaks are grouped by."""

import json
import math
from collections import Counter
from collections.abc import Iterable, Sequence
from enum import StrEnum
from operator import mul
from typing import Any, NamedTuple

import pandas as pd

from polarize.solver.margins import is_a_mistake
from polarize.table.solved import TableGame


class Facing(StrEnum):
    """What a decision answers."""

    FIRST_IN = "first-in"
    LIMPS = "vs-limps"
    OPEN = "vs-open"
    THREEBET = "vs-threebet"
    FOURBET = "vs-fourbet"  # or a later raise
    ALL_IN = "vs-allin"
    NO_BET = "no-bet"
    BET = "vs-bet"
    RAISE = "vs-raise"


class Why(StrEnum):
    """Why a decision has no mark. Each follows a count of them."""

    ODD_BLINDS = "after blinds or straddles that no table has"
    OFF_THE_TABLE = "on a line that a table of like stacks cannot follow"
    CROWDED = "with four or more players in the pot"
    OUT_OF_STEP = "on a street whose order of play no tree can follow"
    NO_HAND_LEFT = "where another range has no hand left"
    FAILED = "in a hand that could not be solved"


class Alternative(NamedTuple):
    """One action that the player had, as the solution sees it."""

    action: str
    amount: float  # the player's total on this street
    frequency: float  # with this very hand
    ev: float  # in big blinds


class Circumstances(NamedTuple):
    """What a player would know a decision by."""

    spot: str
    street: str
    facing: Facing
    seat: str  # after the flop, `oop`, `mid` or `ip`
    role: str  # `raiser` if the last raise before the flop was the player's, or else `caller`
    players: int  # who have come in, or are still in, with this one
    kind: str  # of hand, in words
    holding: str  # the same more finely, as a range is written
    texture: tuple[str, ...] = ()
    table: str = ""  # before the flop, the one that it is marked against


class Mark(NamedTuple):
    """One decision beside the solution."""

    setting: Circumstances
    options: tuple[Alternative, ...]
    taken: int
    margin: float  # a loss up to this might vanish in a finer solve, in big blinds
    is_a_guess: bool = False  # whether another player's range is

    @property
    def did(self) -> Alternative:
        return self.options[self.taken]

    @property
    def best(self) -> Alternative:
        return max(self.options, key=lambda option: option.ev)

    @property
    def ev_lost(self) -> float:
        return self.best.ev - self.did.ev

    @property
    def is_a_mistake(self) -> bool:
        return is_a_mistake(self.ev_lost, self.margin, self.did.frequency)

    @property
    def beyond_the_mix(self) -> float:
        """What it loses, less what the solution's own mix does. For that mix, the mean is 0."""
        losses = self.losses
        return losses[self.taken] - sum(map(mul, losses, [one.frequency for one in self.options]))

    @property
    def losses(self) -> list[float]:
        """Each option's, as it is added up. Against a guess, part of the margin is taken off."""
        most = max([one.ev for one in self.options])
        losses = [most - one.ev for one in self.options]
        if not self.is_a_guess:
            return losses
        return [
            loss - doubt + doubt**2 / 2 / self.margin
            for loss in losses
            for doubt in [min(loss, self.margin)]
        ]

    def advice(self, instead_of: Alternative) -> str:
        """Name the best action, or how its size differs."""
        best = self.best
        if best is instead_of or best.action != instead_of.action:
            return best.action
        return f"{best.action} {'less' if best.amount < instead_of.amount else 'more'}"


class Unmarked(NamedTuple):
    """A decision with no mark."""

    street: str
    reason: Why


class TableSpot(NamedTuple):
    """Where a decision before the flop was marked."""

    game: TableGame
    line: str


class Counted(NamedTuple):
    """A mark in a hand of a store."""

    mark: Mark
    hand: int  # its row
    place: int  # the player's
    weight: float = 1.0  # how many such hands it stands for, in a sample
    at: TableSpot | None = None


def mistakes_among(decisions: Iterable[Mark | Unmarked]) -> list[Mark]:
    return [one for one in decisions if isinstance(one, Mark) and one.is_a_mistake]


def lost_in(decisions: Sequence[Mark | Unmarked]) -> float:
    """Return what the mistakes lost, or nan if no decision has a mark."""
    if all(isinstance(one, Unmarked) for one in decisions):
        return math.nan
    return float(sum(mistake.ev_lost for mistake in mistakes_among(decisions)))


def marked_share(marked: int, unmarked: Counter[Unmarked]) -> float | None:
    return marked / (marked + unmarked.total()) if marked or unmarked else None


def unmarked_table(unmarked: Counter[Unmarked]) -> pd.DataFrame:
    rows = [(street, str(reason), count) for (street, reason), count in unmarked.most_common()]
    return pd.DataFrame(rows, columns=["street", "reason", "count"])


def marks_text(marks: Iterable[Mark | Unmarked]) -> str:
    return json.dumps([_record(one) if isinstance(one, Mark) else one._asdict() for one in marks])


def read_marks(text: str) -> list[Mark | Unmarked]:
    return [
        Unmarked(one["street"], Why(one["reason"])) if "reason" in one else _read(one)
        for one in json.loads(text)
    ]


def _record(mark: Mark) -> dict[str, object]:
    losses = (mark._replace(taken=k) for k in range(len(mark.options)))
    options = [one.did._asdict() | {"loss": one.ev_lost * one.is_a_mistake} for one in losses]
    own = {"options": options, "taken": mark.taken, "best": mark.advice(mark.did)}
    return mark.setting._asdict() | own | {"margin": mark.margin, "is_a_guess": mark.is_a_guess}


def _read(record: dict[str, Any]) -> Mark:
    setting = Circumstances._make(map(record.get, Circumstances._fields))
    return Mark(
        setting._replace(facing=Facing(setting.facing), texture=tuple(setting.texture)),
        tuple(Alternative._make(map(one.get, Alternative._fields)) for one in record["options"]),
        *(record[key] for key in ("taken", "margin", "is_a_guess")),
    )
