"""A played hand as a line at a preflop table like its own."""

import math
from dataclasses import replace
from functools import lru_cache

from polarize.betting.line import Move
from polarize.betting.payoffs import Rake
from polarize.betting.table_lines import follow
from polarize.betting.table_rules import (
    MOST_AT_A_SHOWDOWN,
    TABLE_SEATS,
    TableLine,
    TableRules,
    TableStep,
    seats_at,
)
from polarize.core import defaults
from polarize.core.errors import InputError
from polarize.histories.hand import Hand
from polarize.preflop.table.solved import TableGame

# Stacks are rounded to these, so that many hands share a table.
DEPTHS = (2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30, 40, 50, 70, 100, 150, 200)
ANTE_STEP = 0.025


def game_of(hand: Hand, rake: Rake) -> tuple[TableGame, TableLine] | None:
    """Return None where no table is like the hand, as after a straddle or with a blind missing."""
    count = len(hand.names)
    if hand.straddled or "sb" not in hand.positions or count > len(TABLE_SEATS):
        return None
    seats = TableRules((1,) * count).seats  # a hand numbers its players as a table does
    acts = hand.streets[0]
    folded = next((k for k, act in enumerate(acts) if act.move is not Move.FOLD), 0)
    # Chips that only one of the flop's players could bet change nothing, nor does a folded stack.
    depth = rounded_depth(sorted(hand.stacks[player] for player in hand.behind)[-2])
    stacks = {
        seat: min(rounded_depth(stack), depth)
        for seat, stack in zip(seats, hand.stacks, strict=True)
    }
    stacks |= {seats[act.player]: depth for act in acts[:folded]}
    each = min(hand.antes)
    rules = TableRules(
        tuple(float(stacks[seat]) for seat in seats_at(count)),
        each_ante=_in_steps(each),
        bb_ante=_in_steps(sum(hand.antes) - count * each),
        rake=rake,
        limps=not rake.share,
    )
    line = tuple(
        TableStep(seats[player], "allin" if _is_a_shove(hand, player, move, total) else move.value)
        for player, move, total in acts
    )
    # The usual tree is tried first, since it is more likely to be in the cache.
    for tried in (rules, replace(rules, played=line)):
        if tried.most_in_a_pot <= MOST_AT_A_SHOWDOWN and _is_in_the_tree(line, tried):
            return TableGame(tried, folded=folded), line
    return None


def _is_a_shove(hand: Hand, player: int, move: Move, total: float) -> bool:
    return move is Move.RAISE and total >= hand.stacks[player] - hand.antes[player] - 1e-6


def _is_in_the_tree(line: TableLine, rules: TableRules) -> bool:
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
