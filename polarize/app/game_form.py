"""The Solve screen's form, which holds the arguments of `solve` as text."""

from dataclasses import replace
from typing import Any, Self

from pydantic import Field

from polarize.app.answers import Form, recipe_of
from polarize.betting.rules import seats_of
from polarize.betting.spot import Spot
from polarize.core import job
from polarize.core.board import Board
from polarize.core.errors import InputError, quote, warn
from polarize.ranges.filters import Recipe
from polarize.solver.driver import Goal
from polarize.solver.solved import SolvedSpot
from polarize.spots.arguments import SpotArguments
from polarize.spots.fields import fields_of
from polarize.spots.locks import LOCK_KINDS, is_in_the_tree

_SIZES = ("flop_bet", "turn_bet", "river_bet", "raise_", "raises", "allin_threshold")
_FIELDS = {
    "flop_bet": "The flop's bet",
    "turn_bet": "The turn's bet",
    "raise_": "The raise's size",
    "allin_raise": "The all-in raise",
    "donk": "The donk bet",
    "rake_cap": "The rake cap",
}


class GameForm(Form):
    """The arguments of `solve`. An empty one is left to the named tree."""

    board: str
    oop: str
    ip: str
    mid: str = ""
    seats: str = ""  # at the table that the ranges came from, such as "BB,CO,BTN"
    pot: str = ""
    stack: str = ""
    stacks: str = ""
    payouts: str = ""
    others: str = ""
    bounties: str = ""
    bounty_paid: str = ""
    tree: str = ""
    flop_bet: str = ""
    turn_bet: str = ""
    river_bet: str = ""
    raise_: str = ""
    raises: str = ""
    allin_raise: bool | None = None
    donk: bool | None = None
    allin_threshold: str = ""
    rake: str = ""
    rake_cap: str = ""
    accuracy: str = ""
    device: str = ""
    fast: bool | None = None
    lock: dict[str, str] = Field(default_factory=dict)
    only: dict[str, str] = Field(default_factory=dict)
    always: dict[str, str] = Field(default_factory=dict)

    @classmethod
    def without_locks(cls, solved: SolvedSpot) -> Self:
        fields = fields_of(solved).items()
        return cls.model_validate({key: text for key, text in fields if key in cls.model_fields})

    def read(self) -> tuple[Spot, Goal]:
        given = self._given()
        seats, at_the_table = seats_of(3 if self.mid else 2), self.seats.lower().split(",")
        given |= {seat: recipe_of(seat.upper(), given.get(seat, "")) for seat in seats}
        for seat, name in (
            zip(seats, at_the_table, strict=False) if len(at_the_table) == len(seats) else ()
        ):
            whole, filters = given[seat]
            given[seat] = Recipe(
                replace(whole, name=f"{name} from the table", format="table"), filters
            )
        for kind in LOCK_KINDS:
            given[kind] = {
                at: recipe_of(f"The lock {at}", text) for at, text in given[kind].items()
            }
        for name, why in self._idle().items():
            warn(f"{_FIELDS.get(name, name)} does nothing, since {why.replace('`', '')}.")
            del given[name]
        self._refuse_stray_locks(given)
        arguments = SpotArguments(given)
        return arguments.spot(), arguments.goal()

    def flags(self) -> dict[str, Any]:
        """Return what follows the board in the command that does the same."""
        flags = self.model_dump(exclude={"board", "seats", *self._idle()})
        for kind in LOCK_KINDS:
            flags[kind] = [f"{where}={text}" for where, text in flags[kind].items()]
        return flags

    def shape(self, streets: int) -> dict[str, Any]:
        """Return the arguments that shape the tree of the last so many streets."""
        kept = ("tree", "allin_raise", "donk", "accuracy", "device", *_SIZES[3 - streets :])
        given = {key: value for key, value in self._given().items() if key in kept}
        idle = SpotArguments(given).idle_arguments(streets)
        return {key: value for key, value in given.items() if key not in idle}

    def _idle(self) -> dict[str, str]:
        """The form keeps its fields from one board to the next, so some may not apply."""
        return SpotArguments(self._given()).idle_arguments(6 - len(Board.parse(self.board)))

    def _given(self) -> dict[str, Any]:
        fields = self.model_dump(exclude={"seats"})
        given = {key: value for key, value in fields.items() if value not in ("", None)}
        if self.raises.isdecimal():
            given["raises"] = int(self.raises[:9])
        return given

    @staticmethod
    def _refuse_stray_locks(given: dict[str, Any]) -> None:
        """In the app a lock was right when it was made, so the tree is what has changed."""
        places = [(kind, where) for kind in LOCK_KINDS for where in given[kind]]
        if not places:
            return
        with job.Job(on_warning=lambda _: None).running():  # the whole spot will say the same
            tree = SpotArguments(given | dict.fromkeys(LOCK_KINDS)).spot().tree
        for kind, where in places:
            if not is_in_the_tree(tree, kind, where):
                raise InputError(
                    f"The action {quote(where)} is locked, and this tree does not have it. "
                    "Unlock it under Locks, or change the tree back.",
                    token=f"{kind} {where}",
                )
