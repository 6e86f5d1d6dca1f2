"""The Solve screen's form, which holds the arguments of `solve` as text."""

from dataclasses import replace
from typing import Any, Self

from pydantic import Field

from polarize.app.answers import Form, recipe_of
from polarize.betting.line import Line
from polarize.betting.preset_spots import seat_names, table_seat
from polarize.betting.rules import seats_of
from polarize.betting.spot import Spot
from polarize.betting.tree import Tree
from polarize.core import job
from polarize.core.board import Board
from polarize.core.errors import InputError, printable, quote, warn
from polarize.ranges.range import Range
from polarize.solver.driver import Goal
from polarize.solver.solved import SolvedSpot
from polarize.spots.arguments import SpotArguments
from polarize.spots.fields import fields_of
from polarize.spots.locks import LOCK_KINDS, is_in_the_tree, where_in
from polarize.spots.view import lock_name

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
    origin: str = ""  # the line there that they came by, as long as they are its ranges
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
        seats, names = seats_of(3 if self.mid else 2), self.seats.split(",")
        for place, seat in enumerate(seats):
            name = names[place] if len(names) == len(seats) else ""
            recipe = recipe_of(name or seat.upper(), given.get(seat, ""))
            given[seat] = recipe._replace(whole=self._of_the_seat(name, recipe.whole))
        for kind in LOCK_KINDS:
            given[kind] = {
                at: recipe_of(f"The lock {at}", text) for at, text in given[kind].items()
            }
        for name, why in self._idle().items():
            warn(f"{_FIELDS.get(name, name)} does nothing, since {why.replace('`', '')}.")
            del given[name]
        _settle_the_locks(given)
        arguments = SpotArguments(given)
        return arguments.spot(), arguments.goal()

    def flags(self, tree: Tree) -> dict[str, Any]:
        """Return what follows the board in the command that does the same."""
        flags = self.model_dump(exclude={"board", "seats", "origin", *self._idle()})
        for kind in LOCK_KINDS:
            flags[kind] = [
                f"{place}={text}"
                for where, text in flags[kind].items()
                for place in _places(where)
                if place == where or is_in_the_tree(tree, kind, place)
            ]
        return flags

    def shape(self, streets: int) -> dict[str, Any]:
        """Return the arguments that shape the tree of the last so many streets."""
        kept = ("tree", "allin_raise", "donk", "accuracy", "device", *_SIZES[3 - streets :])
        given = {key: value for key, value in self._given().items() if key in kept}
        idle = SpotArguments(given).idle_arguments(streets)
        return {key: value for key, value in given.items() if key not in idle}

    def _of_the_seat(self, name: str, held: Range) -> Range:
        """A range's name is how a solution, and its file, know whose it is."""
        seat = name.lower().replace("+", "")
        if seat in ("", table_seat(held)):
            return held
        if self.origin:
            return replace(held, name=f"{seat} from {printable(self.origin)}", format="table")
        return replace(held, name=f"{seat} with {held.name}", format="edited")

    def _idle(self) -> dict[str, str]:
        """The form keeps its fields from one board to the next, so some may not apply."""
        return SpotArguments(self._given()).idle_arguments(6 - len(Board.parse(self.board)))

    def _given(self) -> dict[str, Any]:
        fields = self.model_dump(exclude={"seats", "origin"})
        given = {key: value for key, value in fields.items() if value not in ("", None)}
        if self.raises.isdecimal():
            given["raises"] = int(self.raises[:9])
        return given


def _places(where: str) -> list[str]:
    """One lock of the form may be for both kinds of wager, as in "ip river bet or raise"."""
    start = where.removesuffix(" bet or raise")
    return [where] if start == where else [f"{start} bet", f"{start} raise"]


def _settle_the_locks(given: dict[str, Any]) -> None:
    """In the app a lock was right when it was made, so one that fits nowhere needs its tree."""
    if not any(given[kind] for kind in LOCK_KINDS):
        return
    with job.Job(on_warning=lambda _: None).running():  # the whole spot will say the same
        tree = SpotArguments(given | dict.fromkeys(LOCK_KINDS)).spot().tree
    for kind in LOCK_KINDS:
        written, given[kind] = given[kind], {}
        for where, hands in written.items():
            if not (places := [one for one in _places(where) if is_in_the_tree(tree, kind, one)]):
                first = where_in(tree, _places(where)[0])
                raise InputError(
                    f"The action {quote(first.in_words if isinstance(first, Line) else where)} is "
                    "locked, and this tree does not have it. Unlock it under Locks, or change the "
                    "tree back.",
                    token=f"{kind} {where}",
                )
            given[kind] |= dict.fromkeys(places, hands)


def lock_names(form: GameForm, spot: Spot) -> dict[str, str]:
    """Say in words whose action each lock is for, by its place as the form has it."""
    found, names = {}, seat_names(spot.ranges)
    for where in (where for kind in LOCK_KINDS for where in getattr(form, kind)):
        first, *more = _places(where)
        name = lock_name(spot.tree, where_in(spot.tree, first), names)
        found[where] = name.replace(" bets", " bets or raises") if more else name
    return found
