"""Rough ranges and equities, where no table or solve can follow a hand."""

from collections.abc import Sequence

import numpy as np

from polarize.betting.line import Move
from polarize.core import defaults
from polarize.core.arrays import Floats, ratio
from polarize.core.cards import COMBOS, Cards, unblocked
from polarize.equity import heads_up
from polarize.equity.methods import find_shares
from polarize.hands.hand import Hand
from polarize.ranges.presets import top_share
from polarize.ranges.range import Range

# The best hands that raise, and that call, by how many raises have come before.
RAISING, CALLING = (0.2, 0.08, 0.04), (0.45, 0.3, 0.12)
# How often a range's worst hands take an action, and how far up the range half of them do.
BY_STRENGTH = {Move.CALL: (0.03, 0.55), Move.BET: (0.1, 0.7), Move.RAISE: (0.03, 0.88)}
STEEPNESS = 12


def usual_ranges(hand: Hand) -> dict[int, Range]:
    """Go by each player's last action before the flop."""
    shares, raises = dict.fromkeys(hand.behind, 1.0), 0
    for player, move, _ in hand.streets[0]:
        if player in shares and move is not Move.CHECK:
            shares[player] = (RAISING if move is Move.RAISE else CALLING)[min(raises, 2)]
        raises += move is Move.RAISE
    return {
        p: Range(top_share(share), f"the best {share:.0%}", "guess") for p, share in shares.items()
    }


def taking_by_strength(move: Move, own: Floats, others: Sequence[Floats], board: Cards) -> Floats:
    """Return how often each combo takes an action, by its place in its range. The best may trap."""
    rivals = sum(ratio(one, one.sum(), missing=0.0) for one in others) + 1e-9 * np.ones(COMBOS)
    rows = np.array([np.ones(COMBOS), rivals / rivals.max()]) * unblocked(board)
    found, equity = heads_up.showdowns(rows, board, by_next_card=False), np.zeros(COMBOS)
    equity[found.combos] = np.nan_to_num(found.equity(0)).round(6)  # so that like suits stay alike
    values, place = np.unique(equity, return_inverse=True)
    held = np.bincount(place, own * unblocked(board), len(values))
    height = ratio(np.cumsum(held) - held / 2, held.sum(), missing=0.5)[place]
    if move is Move.CHECK:
        return 1 - height**4 / 2
    least, middle = BY_STRENGTH[move]
    return least + (1 - least) / (1 + np.exp(STEEPNESS * (middle - height)))


def equity_of(combo: int, others: Sequence[Floats], board: Cards) -> float:
    rows = np.array([np.arange(COMBOS) == combo, *others]) * unblocked(board)
    rows = ratio(rows, rows.max(axis=1, keepdims=True), missing=0.0)
    shares = rows.any(axis=1).all() and find_shares(rows, board, (), False, None, defaults.SEED)
    return float(shares.equity[0, combo]) if shares else np.nan
