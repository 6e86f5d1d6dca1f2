"""A profile of real play, as leans for one game.

A profile's frequency is an average over many boards, so it is never set at a node. It counts as a
shift: its distance from the solution's average in like spots.
"""

import math
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from polarize.betting.like_spots import FACING, NO_BET, LikeSpot, Standing
from polarize.betting.line import Line, Move
from polarize.betting.loose_locks import ANY_STREET, Scope
from polarize.betting.rules import POSTFLOP
from polarize.betting.tree import Tree
from polarize.lessons.average_play import average_in, average_share
from polarize.lessons.leans import Lean

HALF_BELIEVED = 50  # chances, at which half of a shift is taken as real
AVERAGE_ERROR = 0.02  # of the table's averages, for other ranges and boards
SURE = 2  # standard errors; a shift within them is no habit

Counts = Mapping[LikeSpot, Counter[Move]]


class OpponentProfile(NamedTuple):
    """How an opponent plays, in either seat: as counts of their actions, or as written leans."""

    name: str
    counts: Counts
    leans: tuple[Lean, ...]

    def is_about(self, seat: str, tree: Tree) -> bool:
        streets = POSTFLOP[-len(tree.streets) :]
        return any(like.seat == _like(seat) and like.street in streets for like in self.counts)

    def leans_for(self, seat: str, tree: Tree, standing: Standing | None) -> list[Lean]:
        """Return its leans for one seat.

        The written come first. Where the `standing` is not known, all pots count alike.
        """
        written = [shift for lean in self.leans for shift in _as_shifts(lean, tree)]
        streets = POSTFLOP[-len(tree.streets) :]
        counted = (self._counted(seat, street, standing) for street in streets)
        return [*written, *(lean for leans in counted for lean in leans)]

    def _counted(self, seat: str, street: str, standing: Standing | None) -> Iterator[Lean]:
        own = {
            like: moves
            for like, moves in self.counts.items()
            if (like.seat, like.street) == (_like(seat), street)
        }
        for move, sizes in ((Move.BET, (NO_BET,)), (Move.FOLD, FACING), (Move.RAISE, FACING)):
            alike = {like: moves for like, moves in own.items() if like.facing in sizes}
            overall = _shift(alike, move, prior=0.0)
            for facing in sizes:
                nearest = {
                    like: moves
                    for like, moves in alike.items()
                    if like.facing == facing and standing in (None, like[:2])
                }
                if shift := round(_shift(nearest, move, prior=overall), 2):
                    size = None if facing == NO_BET else facing
                    yield Lean(Scope(seat, street, move), shift, True, size, is_rough=True)


def _like(seat: str) -> str:
    """Profiles are of heads-up pots. The player in the middle has one behind, as OOP has."""
    return "oop" if seat == "mid" else seat


def _shift(counts: Counts, move: Move, prior: float) -> float:
    """Return the counts' distance from the averages, shrunk toward a `prior` one.

    It is 0 where they do not surely differ from the averages, unless they are too few to tell.
    """
    chances = beyond = variance = 0.0
    for like, moves in counts.items():
        if average := average_in(like):
            share = min(max(average.share(move), 0.0), 1.0)
            chances += moves.total()
            beyond += moves[move] - share * moves.total()
            variance += max(share * (1 - share), 0.05) * moves.total()
    if not chances:
        return prior
    found = beyond / chances
    doubt = SURE * math.sqrt(variance / chances**2 + AVERAGE_ERROR**2)
    shrunk = (beyond + HALF_BELIEVED * prior) / (chances + HALF_BELIEVED)
    return shrunk if abs(found) > doubt or (prior and abs(found - prior) < doubt) else 0.0


def _as_shifts(lean: Lean, tree: Tree) -> Iterator[Lean]:
    """A signed lean stays as it is. A share counts from the average for its seat and street."""
    where = lean.where
    places: list[tuple[Line | Scope, Scope]]
    if lean.is_a_change:
        yield lean
        return
    if isinstance(where, Line):
        if tree.line_like(where) is None:
            return
        node = tree.path(where)[-2]
        places = [
            (where, Scope(node.seat, POSTFLOP[node.street - len(tree.streets)], where[-1].move))
        ]
    else:
        streets = POSTFLOP if where.street == ANY_STREET else (where.street,)
        places = [(scope, scope) for scope in (where._replace(street=s) for s in streets)]
    for place, (seat, street, move) in places:
        shift = lean.share - average_share(_like(seat), street, move)
        if abs(shift) > AVERAGE_ERROR:
            yield lean._replace(where=place, share=round(shift, 2), is_a_change=True, is_rough=True)
