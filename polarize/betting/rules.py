"""The sizes that a postflop tree offers, by street and player, and the named trees."""

import math
from collections.abc import Iterable
from typing import Any, NamedTuple

from polarize.betting.payoffs import Rake
from polarize.betting.prizes import Prizes
from polarize.betting.size import Size, Unit
from polarize.core.errors import InputError

OOP, IP = 0, 1
SEATS, THREE_SEATS = ("oop", "ip"), ("oop", "mid", "ip")
POSTFLOP = ("flop", "turn", "river")


def seats_of(players: int) -> tuple[str, ...]:
    """Return the players' names after the flop, in the order of play."""
    return SEATS if players == 2 else THREE_SEATS


class BetOptions(NamedTuple):
    """One player's, on one street."""

    bets: tuple[Size, ...]
    raise_sizes: tuple[Size, ...] | None = None  # None is the sizes of the bets
    raises: int = 0  # the player may raise while the street has had fewer
    donk_sizes: tuple[Size, ...] | None = None  # None is the sizes of the bets
    allin_under: float = 0.0  # all-in joins any other sizes while it adds less than this many pots

    @property
    def raising(self) -> tuple[Size, ...]:
        if not self.raises:
            return ()
        return self.bets if self.raise_sizes is None else self.raise_sizes


class Betting(NamedTuple):
    """All that decides a postflop tree: the sizes, the pot, the stacks, and rake or prizes."""

    streets: tuple[tuple[BetOptions, ...], ...]  # each seat's, on those still to be played
    pot: float = 1.0
    stacks: tuple[float, ...] = (math.inf, math.inf)  # by seat, in the order of play
    donk: bool = True
    allin_threshold: float = 1.0
    rake: Rake = Rake()
    # A real hand's first street, as the actor's total after each action.
    played: tuple[float, ...] = ()  # a size that the tree lacks is added just there
    settled: int = 0  # how many of those actions are the only ones that the tree has
    allin_raise: bool = False  # whether a player with no raise left may answer one all-in
    prizes: Prizes | None = None  # in place of chips
    folded: tuple[int, ...] = ()  # the seats that are out already, and whose cards are still dead

    @property
    def seats(self) -> tuple[str, ...]:
        return seats_of(len(self.stacks))

    @property
    def stack(self) -> float:
        """The effective stack: the most that two players can both put in."""
        return sorted(s for seat, s in enumerate(self.stacks) if seat not in self.folded)[-2]


class Change(NamedTuple):
    """A new value for one field of BetOptions. A street or a seat of None means all."""

    field: str
    value: Any
    street: str | None = None
    seat: str | None = None


class NamedTree(NamedTuple):
    """The sizes that a name such as `quick` stands for."""

    bets: tuple[tuple[float, ...], ...]  # on the flop, the turn and the river
    raises: tuple[int, int] = (1, 1)  # on the first street, and on later ones
    raise_sizes: tuple[Size, ...] | None = (Size(0.5),)
    donk: bool = False
    allin_threshold: float = 0.67
    allin_raise: bool = False

    def betting(self, streets: int, players: int = 2) -> Betting:
        """Return its rules for the last so many streets, but for the pot and the stacks."""
        return Betting(
            streets_of(self, streets, players=players),
            stacks=(math.inf,) * players,
            donk=self.donk,
            allin_threshold=self.allin_threshold,
            allin_raise=self.allin_raise,
        )


TREES = {
    "pot": NamedTree(((1,), (1,), (1,)), (0, 0), None, donk=True, allin_threshold=1),
    "quick": NamedTree(((0.33,), (0.75,), (0.75,)), (1, 0)),
    "standard": NamedTree(((0.33,), (0.75,), (0.75,))),
    "sound": NamedTree(((0.33,), (0.75,), (0.75,)), allin_raise=True),
    "large": NamedTree(((0.33, 0.75), (0.75,), (0.5, 1.25))),
}


def streets_of(
    preset: NamedTree, count: int, changes: Iterable[Change] = (), players: int = 2
) -> tuple[tuple[BetOptions, ...], ...]:
    """Return the options on the last `count` streets, with each change made in turn."""
    changes = list(changes)

    def options(street: str, seat: str) -> BetOptions:
        place = POSTFLOP.index(street)
        bets = tuple(map(Size, preset.bets[place]))
        found = BetOptions(bets, preset.raise_sizes, preset.raises[place > 3 - count])
        for change in changes:
            if change.street in (None, street) and change.seat in (None, seat):
                found = found._replace(**{change.field: change.value})
        if found.raise_sizes is None and any(one.unit is Unit.GEOMETRIC for one in found.raising):
            problem = '"geo" is no size for a raise. Give the raises their own, with `raise_`.'
            raise InputError(problem, arguments=["raise_"])
        return found

    return tuple(
        tuple(options(street, seat) for seat in seats_of(players)) for street in POSTFLOP[-count:]
    )
