"""What every combo holds on every flop, whatever the ranges: its equities, and the board's kind."""

import numpy as np

from flop_values import figures
from flop_values.flops import FLOPS
from polarize.core.arrays import Floats, Ints
from polarize.core.board import Board
from polarize.core.cards import CLASS_OF, COMBOS, HIGH, LOW, unblocked
from polarize.jit.threads import in_threads
from polarize.ranges.presets import top_share
from polarize.table.flop_values import CLASS_TRAITS

YARDSTICKS = np.array([top_share(share) for share in (1, 0.3, 0.07)])
_KEPT = [figures.EQUITY, figures.AHEAD_NOW, figures.RIVER_2, figures.RIVER_16, figures.TURN_16]


def all_holdings() -> Floats:
    """Return [flops, 1326, figures], each scaled to a mean of 0 and a spread of 1."""
    found = np.array(list(in_threads(_on_one, FLOPS)))
    some = found[::7, ::5].astype(float)
    found -= some.mean(axis=(0, 1))
    found /= some.std(axis=(0, 1))
    return found


def _on_one(cards: Ints) -> Floats:
    flop = Board(cards.tolist())
    against, is_live = figures.figures_on(flop, YARDSTICKS), unblocked(flop)
    ranks, in_suit = np.sort(cards // 4), np.bincount(cards % 4, minlength=4)
    board = [*ranks, len(set(ranks)), in_suit.max(), min(ranks[2] - ranks[0], 5)]
    for wide, narrow in ((0, 1), (1, 2)):  # whose range the flop suits
        board.append(np.average(against[wide, :, figures.EQUITY], 0, YARDSTICKS[narrow] * is_live))
    suited = np.maximum(in_suit[HIGH % 4], in_suit[LOW % 4]) + 1 + (HIGH % 4 == LOW % 4)
    pairs = [(card[:, None] // 4 == ranks).sum(axis=1) for card in (HIGH, LOW)]
    near_the_nuts = -np.log(1.004 - np.minimum(against[:, :, _KEPT[:2]], 1))
    columns = [
        *against[:, :, _KEPT],
        *near_the_nuts,
        np.c_[suited, *pairs, CLASS_TRAITS[CLASS_OF, :4]],
        np.tile(board, (COMBOS, 1)),
    ]
    return np.concatenate(columns, axis=1).astype(np.float16)
