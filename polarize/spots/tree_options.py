"""The keyword arguments of every call that may solve."""

from collections.abc import Iterable, Mapping
from typing import TypedDict

from polarize.betting.size import SizeLike
from polarize.core.errors import InputError
from polarize.files.paths import FilePath
from polarize.spots.ranges import RangeLike

Sizes = SizeLike | Iterable[SizeLike]
Amount = float | str
Amounts = Amount | Iterable[Amount]
Locks = Mapping[str, RangeLike] | Iterable[str]


class StreetOptions(TypedDict, total=False):
    """The keywords that shape a solve.

    One that is left out comes from the `spot` file, or else the named `tree` or a default.
    """

    spot: FilePath | None
    pot: float | str | None
    stack: float | str | None
    tree: str | None
    flop_bet: Sizes | None
    turn_bet: Sizes | None
    river_bet: Sizes | None
    raise_: Sizes | None
    raises: int | None
    allin_raise: bool | None
    donk: bool | None
    allin_threshold: float | str | None
    rake: float | str | None
    rake_cap: float | str | None
    lock: Locks | None
    only: Locks | None
    always: Locks | None
    accuracy: float | str | None
    memory: float | str | None
    iterations: int | None
    device: str | None
    fast: bool | None


class TreeOptions(StreetOptions, total=False):
    """The street options, and the bet sizes of every street."""

    bet: Sizes | None  # apart, since `exploit_river` has a bet of its own


class GameOptions(TreeOptions, total=False):
    """The tree options, with each player's own stack, and prizes in place of chips."""

    stacks: Amounts | None
    payouts: Amounts | None
    others: Amounts | None
    bounties: Amounts | None
    bounty_paid: Amount | None


def refuse_unused(given: Mapping[str, object], problem: str, *named: str) -> None:
    """Refuse the first argument that was given. `problem` goes on from its name."""
    for name, value in given.items():
        if value is not None:
            raise InputError(f"`{name}` {problem}", arguments=(name, *named))
