"""The decisions that a player faced before the flop, and the few tables that stand for them."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from polarize.betting.preset_spots import TABLE_SEATS
from polarize.hands.marks.at_a_table import rounded_depth, rules_of
from polarize.hands.marks.played_for import PlayedFor
from polarize.hands.store.rows import preflop_acts
from polarize.table.pool import AS_GOOD_AS_ALL_IN
from polarize.table.solved import TableGame

ANTE_STEP = 0.25  # big blinds, for all the antes together
NEAR_IN_DEPTH, DEEP = 1.35, 70  # a ratio; and from here up, depth changes little before the flop
NEAR_IN_ANTE = 0.5
OWN_TABLE = 0.25  # of all decisions: so many get their own table, however near another is
WORTH_A_TABLE = 20, 0.05  # decisions, or a share of them all


class TableShape(NamedTuple):
    """A table at which all have one stack, and the big blind pays all the antes."""

    players: int
    depth: int
    ante: float
    played_for: PlayedFor

    @classmethod
    def of(cls, players: int, stack: float, ante: float, played_for: PlayedFor) -> "TableShape":
        in_steps = round(ante / ANTE_STEP) * ANTE_STEP
        payoff = played_for._replace(likely_prizes=())
        return cls(min(players, len(TABLE_SEATS)), rounded_depth(stack), in_steps, payoff)

    def __str__(self) -> str:
        ante = f" with {self.ante:g} bb of antes" if self.ante else ""
        return f"{self.players} seats at {self.depth} bb{ante}"

    @property
    def game(self) -> TableGame:
        rules = rules_of([self.depth] * self.players, [0.0] * self.players, self.played_for)
        return TableGame(replace(rules, bb_ante=self.ante))

    def distance(self, other: "TableShape") -> float:
        return abs(math.log(self.depth / other.depth)) + abs(self.ante - other.ante)

    def stands_for(self, other: "TableShape") -> bool:
        """Whether it can mark the other's decisions.

        A larger table does for a smaller one, with its first seats folded.
        """
        if self.played_for != other.played_for:
            return False
        if self.played_for.prizes and self.players != other.players:
            return False
        low, high = sorted((self.depth, other.depth))
        has_room = self.players >= other.players and (self.players == 2) == (other.players == 2)
        is_as_deep = low >= DEEP or high <= NEAR_IN_DEPTH * low
        return has_room and is_as_deep and abs(self.ante - other.ante) <= NEAR_IN_ANTE


class RealAction(NamedTuple):
    """One real action before the flop."""

    behind: int  # the seat, by how many others act after it in the first round
    action: str
    total: float


class PreflopDecision(NamedTuple):
    """One decision. The last of its steps is the player's."""

    shape: TableShape
    steps: tuple[RealAction, ...]
    to_call: float
    pot: float  # after a call, without the antes
    stacks: tuple[float, ...]  # in the order after the flop, as are the next
    antes: tuple[float, ...]


def decisions_in(
    preflop: str, stacks: Sequence[float], antes: Sequence[float], own: int, played_for: PlayedFor
) -> Iterator[PreflopDecision]:
    """Yield each of one player's.

    `preflop` is as a store writes it. Against a raise, the raiser's stack is what counts.
    """
    count, rivals = len(stacks), {p: stack for p, stack in enumerate(stacks) if p != own}
    blinds = [1.0, 0.5] if count == 2 else [0.5, 1.0, *[0.0] * (count - 2)]
    put_in = [min(blind, stacks[p] - antes[p]) for p, blind in enumerate(blinds)]
    steps, raiser = list[RealAction](), own
    for player, action, total in preflop_acts(preflop):
        stack = stacks[player]
        steps.append(step_of(player, action, total, stacks, min(stack, max(rivals.values()))))
        if player == own:
            depth = min(stack, rivals.get(raiser) or max(rivals.values()))
            called = min(max(1.0, *put_in), stack - antes[own])
            pot = sum(min(chips, called) for chips in put_in) + called - put_in[own]
            shape = TableShape.of(count, depth, sum(antes), played_for)
            yield PreflopDecision(
                shape, (*steps,), called - put_in[own], pot, (*stacks,), (*antes,)
            )
        put_in[player] = total or put_in[player]
        raiser = player if action == "raise" else raiser
        if action == "fold" and len(rivals) > 1:
            rivals.pop(player, None)


def step_of(
    player: int, action: str, total: float, stacks: Sequence[float], most: float
) -> RealAction:
    """Return an action in a table's terms. `most` is what the player can lose."""
    count = len(stacks)
    behind = player if count == 2 else (1 - player) if player < 2 else count + 1 - player
    is_a_shove = action == "raise" and total >= AS_GOOD_AS_ALL_IN * most
    return RealAction(behind, "allin" if is_a_shove else action, total)


def shared_tables(counts: Counter[TableShape]) -> dict[TableShape, TableShape]:
    """Return the table that stands for each. A rare one that is like no other has none."""
    chosen, total = dict[TableShape, TableShape](), counts.total()
    for shape in sorted(counts, key=lambda one: (-counts[one], one[:3])):
        near = [table for table in dict.fromkeys(chosen.values()) if table.stands_for(shape)]
        if near and counts[shape] < OWN_TABLE * total:
            chosen[shape] = min(near, key=shape.distance)
        elif counts[shape] >= min(WORTH_A_TABLE[0], WORTH_A_TABLE[1] * total):
            chosen[shape] = shape
    tables = [*dict.fromkeys(chosen.values())]
    for shape in counts.keys() - chosen.keys():  # one that was chosen later may do for it
        if near := [table for table in tables if table.stands_for(shape)]:
            chosen[shape] = min(near, key=shape.distance)
    return chosen
