"""The preflop table that is like a played hand's own, and the hand's line at it.

Stacks and sizes are rounded, so that many hands share a table and a line. That depends on the
hand alone, so a hand has the same marks in any company.
"""

import math
from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache
from statistics import median_low
from typing import NamedTuple

from polarize.betting.icm import Tournament
from polarize.betting.line import Move
from polarize.betting.preset_spots import TABLE_SEATS
from polarize.core import defaults
from polarize.hands.hand import Act
from polarize.hands.marks.played_for import PlayedFor
from polarize.hands.seating import Lineup
from polarize.table.nodes import PreflopNode, next_nodes
from polarize.table.pool import AS_GOOD_AS_ALL_IN
from polarize.table.rules import TableRules, TableStep, seats_at

DEPTHS = (2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30, 40, 50, 70, 100, 200)
SIZES = (2, 2.5, 3, 4, 5, 6, 7.5, 9, 11, 14, 17, 21, 26, 32, 40, 50, 62, 78, 96, 120)
SAME_SIZE = 1.14  # a raise within this ratio of the table's own is that
HARDLY_A_RAISE = 1.3  # times the price: a short stack's all-in for less counts as a call
ANTE_STEP = 0.5  # big blinds, for all the antes together
FULL_RING = 7  # from so many players, the table has nine seats, of which the first fold
SLACK = 1e-3  # big blinds, since a store rounds its amounts


class Stop:
    """A node of a table that played hands come to, by any legal actions."""

    def __init__(self, rules: TableRules, node: PreflopNode, parent: "Stop | None" = None) -> None:
        self.rules, self.node, self.parent = rules, node, parent
        self.actor = -1 if node.is_over else node.state.actor
        self._after: dict[tuple[Move, float], Stop] = {}
        self._by_step: dict[TableStep, Stop] = {}

    @cached_property
    def options(self) -> list[PreflopNode]:
        return next_nodes(self.node, self.rules)

    @cached_property
    def path(self) -> list[PreflopNode]:
        return [*self.parent.path, self.node] if self.parent else [self.node]

    def after(self, move: Move, total: float = 0.0) -> "Stop":
        """Return the stop after a real action. Only a raise has a `total`."""
        if (move, total) not in self._after:
            node = self._raised(total) if move is Move.RAISE else self._passive(move)
            stop = self._by_step.setdefault(node.line[-1], Stop(self.rules, node, self))
            self._after[move, total] = stop
        return self._after[move, total]

    def _passive(self, move: Move) -> PreflopNode:
        if move is Move.FOLD or not self.node.state.legal.to_call:
            return self.options[0]
        return self.node.beside_the_tree(TableStep(self.rules.seats[self.actor], "call"))

    def _raised(self, total: float) -> PreflopNode:
        node, name = self.node, self.rules.seats[self.actor]
        if not (sizes := node.state.legal.raise_to):
            return self._passive(Move.CALL)
        (least, most), blind = sizes, self.rules.blind
        if total < most:
            for option in self.options:
                is_sized = option.line[-1].action == "raise"
                if is_sized and 1 / SAME_SIZE <= option.state.price / total <= SAME_SIZE:
                    return option
            if (size := max(blind * _nearest(SIZES, total / blind), least)) < most:
                alike = (one for one in self.options if math.isclose(one.state.price, size))
                return next(alike, None) or node.beside_the_tree(TableStep(name, "raise", size))
        return node.beside_the_tree(TableStep(name, "allin"))


class Sitting(NamedTuple):
    """A table, and where a hand's players sit at it."""

    start: Stop
    seats: tuple[int, ...]  # each player's, or -1 for one too many
    name: str

    def walked(
        self, acts: Sequence[Act], lineup: Lineup, until: int | None, hero: int = -1
    ) -> Stop | None:
        """Follow some real actions, and then on to the turn of the player `until`, or to the end.

        A player who is all-in at the table has no more turns. One who is only really so goes on
        calling. An empty seat folds, and before a turn so does one that the posts have put all-in.
        """
        stacks = [stack - ante for stack, ante in zip(lineup.stacks, lineup.antes, strict=True)]
        all_in = {self.seats[p] for p, has in enumerate(stacks) if has < lineup.posted[p] + SLACK}
        moves = dict.fromkeys(all_in, Move.CALL if until is None else Move.FOLD)
        here: Stop | None = self.start
        for player, move, total in acts:
            seat, is_all_in = self.seats[player], total > stacks[player] - SLACK
            if here and here.actor != seat and seat >= 0 and not here.node.is_all_in(seat):
                here = self._on_to(seat, here, moves)
            if not here or here.actor != seat or seat < 0:
                continue
            if move is not Move.RAISE:
                here = here.after(move)
            elif is_all_in and total < HARDLY_A_RAISE * here.node.state.price:
                here = here.after(Move.CALL)
            else:
                here = here.after(move, raise_total(here, total, player == hero))
            if is_all_in:
                moves[seat] = Move.CALL
        if here and until is None:
            return self._on_to(-1, here, dict.fromkeys(self.seats, Move.CALL))
        return here and self._on_to(self.seats[until or 0], here, moves)

    def _on_to(self, seat: int, here: Stop, moves: Mapping[int, Move]) -> Stop | None:
        """`moves` has those of the seats that really have no more turns."""
        while here.actor != seat:
            if here.actor < 0 or (here.actor in self.seats and here.actor not in moves):
                return None
            here = here.after(moves.get(here.actor, Move.FOLD))
        return here


def raise_total(here: Stop, total: float, acts_again: bool = False) -> float:
    """A raise of most of the table's stack is all-in there, unless the player acts again."""
    most = AS_GOOD_AS_ALL_IN * here.node.state.stakes.stacks[here.actor]
    return round(total, 2) if total < most else most if acts_again else math.inf


def table_for(
    lineup: Lineup, acts: Sequence[Act], depth: float, played_for: PlayedFor
) -> Sitting | None:
    """Return None where no table has such blinds.

    For chips every stack is the `depth` that is at stake. For prizes each is its own.
    """
    count, first = len(lineup.stacks), 1 + lineup.has_a_small_blind
    straddle = max(lineup.posted)
    if straddle <= 1 + SLACK:
        straddle = 0.0
    elif count <= first or lineup.posted[first] < straddle or straddle > depth / 3:
        return None
    spare = count + (not lineup.has_a_small_blind) - len(TABLE_SEATS)
    left_out: tuple[int, ...] = ()
    if spare > 0:
        entered = {act.player for act in acts if act.move is not Move.FOLD} | {acts[-1].player}
        left_out = tuple(
            [p for p in range(first + bool(straddle), count) if p not in entered][:spare]
        )
        if len(left_out) < spare:
            return None
    places = _Places(count, lineup.has_a_small_blind, left_out, round(2 * straddle) / 2)
    if played_for.prizes:
        heads = tuple(lineup.bounties or ())
        return _own_table(
            places, (*map(_rounded, lineup.stacks),), (*lineup.antes,), heads, played_for
        )
    ante = round(sum(lineup.antes) / ANTE_STEP) * ANTE_STEP
    return _even_table(places, rounded_depth(depth), ante, played_for._replace(likely_prizes=()))


class _Places(NamedTuple):
    """Who sits at a real table."""

    players: int
    has_a_small_blind: bool
    left_out: tuple[int, ...]
    straddle: float

    @property
    def size(self) -> int:
        return self.players - len(self.left_out) + (not self.has_a_small_blind)

    def seats_among(self, size: int) -> tuple[int, ...]:
        """The blinds come first, and the others count back from the button."""
        blinds = [0, 1] if self.has_a_small_blind else [1]
        seats = [*blinds, *range(size - self.size + 2, size)]
        for player in self.left_out:
            seats.insert(player, -1)
        return tuple(seats)


@lru_cache(maxsize=4096)
def _even_table(places: _Places, depth: float, ante: float, played_for: PlayedFor) -> Sitting:
    is_padded = places.size >= FULL_RING and not places.straddle
    size, rake = len(TABLE_SEATS) if is_padded else places.size, played_for.rake
    rules = TableRules(
        (float(depth),) * size,
        bb_ante=ante,
        rake=rake,
        straddle=places.straddle,
        limps=not rake.share,
    )
    more = [f"{ante:g} bb of antes"] if ante else []
    more += [f"a straddle of {places.straddle:g}"] if places.straddle else []
    name = " with ".join(filter(None, [f"{size} seats at {depth:g} bb", " and ".join(more)]))
    return Sitting(_start(rules), places.seats_among(size), name)


@lru_cache(maxsize=4096)
def _own_table(
    places: _Places,
    stacks: tuple[float, ...],
    antes: tuple[float, ...],
    heads: tuple[float, ...],
    played_for: PlayedFor,
) -> Sitting:
    size, seats, each = places.size, places.seats_among(places.size), median_low(antes)
    names = TableRules((1,) * size).seats

    def in_order(by_player: Sequence[float], if_empty: float) -> tuple[float, ...]:
        by_name = {
            names[seat]: own for seat, own in zip(seats, by_player, strict=True) if seat >= 0
        }
        return tuple(by_name.get(name, if_empty) for name in seats_at(size))

    others = tuple(stacks[player] for player in places.left_out)
    rules = TableRules(
        in_order(stacks, 1.0),
        each_ante=round(each, 2),  # one player may be short of it
        bb_ante=round(sum(max(ante - each, 0) for ante in antes), 2),
        tournament=Tournament(played_for.prizes, others),
        bounties=in_order(heads, 0.0) if heads else (),
        straddle=places.straddle,
    )
    return Sitting(_start(rules), seats, f"{size} seats with their own stacks")


@lru_cache(maxsize=512)
def _start(rules: TableRules) -> Stop:
    return Stop(rules, PreflopNode(rules.posted))


@lru_cache(maxsize=2**16)
def rounded_depth(stack: float) -> float:
    if math.isinf(stack):  # which a history may leave unknown
        return defaults.TABLE_STACK
    return _nearest(DEPTHS, stack)


def _rounded(stack: float) -> float:
    return rounded_depth(stack) if math.isinf(stack) else max(float(f"{stack:.2g}"), 0.1)


def _nearest(steps: Sequence[float], amount: float) -> float:
    return min(steps, key=lambda step: abs(math.log(step / amount)))
