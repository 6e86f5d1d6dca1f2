"""Who may bet what, on each street."""

import math
from collections.abc import Iterable
from typing import Any, NamedTuple

from polarize.betting.size import Size, Unit
from polarize.core.errors import InputError

OOP, IP = 0, 1
SEATS = ("oop", "ip")
POSTFLOP = ("flop", "turn", "river")


class Options(NamedTuple):
    """One player's, on one street."""

    bets: tuple[Size, ...]
    raise_sizes: tuple[Size, ...] | None = None  # None is the sizes of the bets
    raises: int = 0  # the player may raise while the street has had fewer
    donk_sizes: tuple[Size, ...] | None = None  # None is the sizes of the bets

    @property
    def raising(self) -> tuple[Size, ...]:
        return (self.bets if self.raise_sizes is None else self.raise_sizes) * (self.raises > 0)


class Rake(NamedTuple):
    share: float = 0.0
    cap: float | None = None

    def of(self, pot: float) -> float:
        return min(self.share * pot, pot if self.cap is None else self.cap)


class Betting(NamedTuple):
    streets: tuple[tuple[Options, Options], ...]  # those still to be played
    pot: float = 1.0
    stack: float = math.inf
    donk: bool = True
    allin_threshold: float = 1.0
    rake: Rake = Rake()
    # A real hand's first street, as each actor's total after each check, bet, call or raise.
    played: tuple[float, ...] = ()  # a size that the tree lacks is added just there
    settled: int = 0  # how many of those actions are the only ones that the tree has


class Change(NamedTuple):
    """A new value for one field of Options. A street or a player of None means all."""

    field: str
    value: Any
    street: str | None = None
    player: int | None = None


class Preset(NamedTuple):
    bets: tuple[tuple[float, ...], ...]  # on the flop, the turn and the river
    raises: tuple[int, int] = (1, 1)  # on the first street, and on later ones
    raise_sizes: tuple[Size, ...] | None = (Size(0.5),)
    donk: bool = False
    allin_threshold: float = 0.67


TREES = {
    "pot": Preset(((1,), (1,), (1,)), (0, 0), None, donk=True, allin_threshold=1),
    "quick": Preset(((0.33,), (0.75,), (0.75,)), (1, 0)),
    "standard": Preset(((0.33,), (0.75,), (0.75,))),
    "large": Preset(((0.33, 0.75), (0.75,), (0.5, 1.25))),
}


def streets_of(
    preset: Preset, count: int, changes: Iterable[Change] = ()
) -> tuple[tuple[Options, Options], ...]:
    """Return the options on the last `count` streets, with each change made in turn."""
    changes = list(changes)

    def options(street: str, player: int) -> Options:
        place = POSTFLOP.index(street)
        bets = tuple(map(Size, preset.bets[place]))
        found = Options(bets, preset.raise_sizes, preset.raises[place > 3 - count])
        for change in changes:
            if change.street in (None, street) and change.player in (None, player):
                found = found._replace(**{change.field: change.value})
        if any(size.unit is Unit.GEOMETRIC for size in found.raising):
            problem = '"geo" is no size for a raise. Give the raises their own, with `raise_`.'
            raise InputError(problem, arguments=["raise_"])
        return found

    return tuple((options(street, OOP), options(street, IP)) for street in POSTFLOP[-count:])
