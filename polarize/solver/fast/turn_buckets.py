"""A turn's hands in buckets, and how one player's buckets fare against the other's.

The hands of a bucket have the same ranks and the same flush draws, so they are equally strong on
every river. All that is lost is which of them block which of the other player's.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from polarize.core.arrays import Floats, Ints, ratio
from polarize.core.cards import COMBOS, HIGH, LOW, Cards, deck_without, unblocked
from polarize.jit.compiling import inlined, inner_kernel
from polarize.jit.vectors import WIDTH, every, larger, read, sum_of_lanes, write
from polarize.solver.fast.matrices import in_whole_panels
from polarize.strength.tables import COLUMN, SUIT_BITS, strengths_on

FEW = 160  # buckets; a range with fewer can afford to keep more of its suits apart
RIVERS, RIVERS_LEFT = 48, 44  # after a turn, and beside two hands


class Bucketing(NamedTuple):
    """How a range falls into buckets, which is the same on all turns of one suit."""

    combos: Ints
    of_hand: Ints
    first: Ints  # one combo of each bucket

    @property
    def width(self) -> int:
        """After the buckets comes one for the hands that the turn blocks, which meets nobody."""
        return int(in_whole_panels(len(self.first) + 1))


def bucketing(combos: Ints, board: Cards) -> Bucketing:
    """Return single combos, or else those with the same flush cards, if either are few.

    A wider range gives up the lone cards of a suit that can only block a flush.
    """
    draws = blockers = COLUMN[combos].astype(np.int64)
    on_the_board = np.bincount(np.array(board) % 4)
    for suit in np.flatnonzero(on_the_board >= 2):
        bits = SUIT_BITS[suit, combos]
        blockers = blockers << 13 | bits
        draws = draws << 13 | bits * (np.bitwise_count(bits) + on_the_board[suit] >= 4)
    kinds = next((one for one in (combos, blockers) if len(np.unique(one)) < FEW), draws)
    _, first, of_hand = np.unique(kinds, return_index=True, return_inverse=True)
    return Bucketing(combos, of_hand, combos[first])


class TurnRange(NamedTuple):
    """One player's buckets on some turns of one suit. Each array starts with the turns."""

    of_hand: Ints  # [combos]
    share: Floats  # [combos] of its bucket's weight
    holding: Floats  # [52, buckets] the share that holds each card
    live: Floats  # [rivers, buckets] the share that the river does not block
    weight: Floats  # [rivers, buckets] of that, as a share of the range
    strength: Floats  # [rivers, buckets]


def turn_range(buckets: Bucketing, weights: Floats, boards: Sequence[Cards]) -> TurnRange:
    combos, width, turns = buckets.combos, buckets.width, np.arange(len(boards))[:, None]
    is_live = np.array([unblocked(board)[combos] for board in boards])
    of_hand, own = np.where(is_live, buckets.of_hand, width - 1), weights[combos] * is_live
    total = np.zeros((len(boards), width))
    np.add.at(total, (turns, of_hand), own)
    share = ratio(own, total[turns, of_hand], missing=0.0).astype(np.float32)
    holding = np.zeros((len(boards), 52, width), np.float32)
    for cards in (HIGH, LOW):
        np.add.at(holding, (turns, cards[combos], of_hand), share)
    rivers = np.array([deck_without(board) for board in boards])
    live = np.maximum((total > 0)[:, None] - holding[turns, rivers], 0)
    of_the_range = ratio(total, total.sum(axis=1, keepdims=True), missing=0.0).astype(np.float32)
    runouts = np.column_stack([np.repeat(boards, RIVERS, axis=0), rivers.ravel()])
    strength = np.zeros_like(live)
    strength.reshape(-1, width)[:, : len(buckets.first)] = strengths_on(runouts, buckets.first)
    return TurnRange(of_hand, share, holding, live, live * of_the_range[:, None], strength)


class Matchups(NamedTuple):
    """OOP's buckets against IP's. Each array starts with the turns."""

    fit: Floats  # [OOP's, IP's] the share of their pairs of hands that can be dealt
    lead: Floats  # [OOP's, IP's] wins less losses, as a share of those
    equity: list[Floats]  # for each player, [rivers, buckets] against the other range


def matchups(oop: TurnRange, ip: TurnRange, combos: Sequence[Ints]) -> Matchups:
    fit = np.zeros((len(oop.live), oop.live.shape[2], ip.live.shape[2]), np.float32)
    twin = np.full(COMBOS, -1)
    twin[combos[1]] = np.arange(len(combos[1]))
    _add_fits(oop, ip, np.column_stack([HIGH, LOW, twin])[combos[0]], fit)
    fit = np.maximum(fit, 0) * ip.live.any(axis=1, keepdims=True)
    sums = [np.zeros((2, *one.shape), np.float32) for one in (fit, oop.live, ip.live)]
    _compare(oop, ip, fit, *sums)
    lead, *leads = (wins / np.maximum(showdowns, 1e-30) for wins, showdowns in sums)
    return Matchups(fit, lead, [(1 + one) / 2 for one in leads])


@inner_kernel
def _add_fits(oop: TurnRange, ip: TurnRange, hands: Ints, fit: Floats) -> None:
    """`hands` has each of OOP's two cards, and IP's same combo, which holding counts twice."""
    for turn in range(len(fit)):
        for hand in range(len(hands)):
            row, share = fit[turn, oop.of_hand[turn, hand]], oop.share[turn, hand]
            high, low = ip.holding[turn, hands[hand, 0]], ip.holding[turn, hands[hand, 1]]
            for b in range(len(row)):
                row[b] += share - share * (high[b] + low[b])
            twin = hands[hand, 2]
            if twin >= 0:
                row[ip.of_hand[turn, twin]] += share * ip.share[turn, twin]


@inner_kernel
def _compare(
    oop: TurnRange, ip: TurnRange, fit: Floats, by_pair: Floats, by_oop: Floats, by_ip: Floats
) -> None:
    """Add up wins less losses in [0], and all showdowns in [1].

    `by_pair` sums over the rivers, as `fit` is shaped. The others sum over the other range.
    """
    for turn in range(len(fit)):
        for river in range(RIVERS):
            for a in range(fit.shape[1]):
                own, own_live = every(oop.strength[turn, river, a]), every(oop.live[turn, river, a])
                own_weight, lead, met = every(oop.weight[turn, river, a]), every(0), every(0)
                for b in range(0, fit.shape[2], WIDTH):
                    pair = (turn * fit.shape[1] + a) * fit.shape[2] + b
                    other = (turn * RIVERS + river) * fit.shape[2] + b
                    sign, fits = who_wins(own, read(ip.strength, other)), read(fit, pair)
                    _count(by_pair, pair, own_live * read(ip.live, other), sign)
                    _count(by_ip, other, fits * own_weight, every(0) - sign)
                    deals = fits * read(ip.weight, other)
                    lead, met = lead + deals * sign, met + deals
                by_oop[0, turn, river, a] = sum_of_lanes(lead)
                by_oop[1, turn, river, a] = sum_of_lanes(met)


@inlined
def who_wins(strength: Any, others: Any) -> Any:
    """Return 1, 0 or −1 in each lane. Strengths are whole numbers."""
    return every(0) - larger(every(-1), every(0) - larger(every(-1), strength - others))


@inlined
def _count(sums: Floats, at: int, showdowns: Any, sign: Any) -> None:
    write(sums, at, read(sums, at) + showdowns * sign)
    write(sums, sums.size // 2 + at, read(sums, sums.size // 2 + at) + showdowns)
