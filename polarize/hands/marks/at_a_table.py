"""A played hand as a line at a preflop table like its own."""

import math
from collections.abc import Sequence
from functools import lru_cache
from statistics import median_low

from polarize.betting.icm import Tournament
from polarize.betting.line import Move
from polarize.betting.preset_spots import TABLE_SEATS
from polarize.core import defaults
from polarize.core.errors import InputError
from polarize.hands.hand import Hand
from polarize.hands.marks.played_for import PlayedFor
from polarize.table.lines import follow
from polarize.table.rules import TableLine, TableRules, TableStep, seats_at
from polarize.table.solved import TableGame

# Stacks are rounded to these, so that many hands share a table.
DEPTHS = (2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30, 40, 50, 70, 100, 150, 200)
ANTE_STEP = 0.025
SHOVING_STACK = 20  # up to which a player behind would answer an open by going all-in


def game_of(hand: Hand, played_for: PlayedFor) -> tuple[TableGame, TableLine] | None:
    """Return None where no table is like the hand, as after a straddle or with a blind missing."""
    count = len(hand.names)
    if hand.straddled or "sb" not in hand.positions or count > len(TABLE_SEATS):
        return None
    seats = TableRules((1,) * count).seats  # a hand numbers its players as a table does
    acts = hand.streets[0]
    folded = next((k for k, act in enumerate(acts) if act.move is not Move.FOLD), 0)
    stacks = [rounded_depth(stack) for stack in hand.stacks]
    if not played_for.prizes:
        # Chips that only one player on the flop could bet change nothing, nor does a folded stack.
        depth = sorted(stacks[player] for player in hand.behind)[-2]
        # Nor, to speak of, does that of a player who kept out with enough to play a flop.
        entered = {act.player for act in acts if act.move is not Move.FOLD}
        out = {act.player for act in acts[:folded]}
        out |= {p for p, stack in enumerate(stacks) if p not in entered and stack > SHOVING_STACK}
        stacks = [depth if p in out else min(stack, depth) for p, stack in enumerate(stacks)]
    rules = rules_of(stacks, hand.antes, played_for)
    line = tuple(
        TableStep(seats[player], "allin" if _is_a_shove(hand, player, move, total) else move.value)
        for player, move, total in acts
    )
    return (TableGame(rules, folded=folded), line) if _is_legal(line, rules) else None


def rules_of(stacks: Sequence[float], antes: Sequence[float], played_for: PlayedFor) -> TableRules:
    """Return the table with these players, who are in their order after the flop."""
    count, each = len(stacks), median_low(antes)  # one player may be short of it
    by_seat = dict(zip(TableRules((1,) * count).seats, stacks, strict=True))
    return TableRules(
        tuple(float(by_seat[seat]) for seat in seats_at(count)),
        each_ante=_in_steps(each),
        bb_ante=_in_steps(sum(max(ante - each, 0) for ante in antes)),
        rake=played_for.rake,
        tournament=Tournament(played_for.prizes) if played_for.prizes else None,
        limps=not played_for.rake.share,
    )


def _is_a_shove(hand: Hand, player: int, move: Move, total: float) -> bool:
    return move is Move.RAISE and total >= hand.stacks[player] - hand.antes[player] - 1e-6


def _is_legal(line: TableLine, rules: TableRules) -> bool:
    try:
        return len(follow(rules, line)) == len(line) + 1
    except InputError:
        return False


@lru_cache(maxsize=2**14)
def rounded_depth(stack: float) -> int:
    if math.isinf(stack):  # which a history may leave unknown
        return defaults.TABLE_STACK
    return min(DEPTHS, key=lambda depth: abs(math.log(depth / stack)))


def _in_steps(ante: float) -> float:
    return round(round(ante / ANTE_STEP) * ANTE_STEP, 9)
