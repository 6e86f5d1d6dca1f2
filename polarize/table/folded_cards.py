"""What the cards of those who have folded do to a showdown between two others.

People fold low cards, so fewer of those come on the board or are in the rival's hand. This is the
first-order effect, by the ranks alone.
"""

import numpy as np

from polarize.core.arrays import Flags, Floats, Ints
from polarize.core.cards import HIGH, LOW
from polarize.equity.class_odds import FITS, SHARE_OF_DEALS, gains_by_rank, pair_odds
from polarize.equity.preflop_table import STORED_COMBOS

ON_THE_BOARD = 5 / 43  # the odds that a card comes, beside two hands
_RANKS = np.eye(13)[HIGH[STORED_COMBOS] // 4] + np.eye(13)[LOW[STORED_COMBOS] // 4]


def equity_changes(reach: Floats, rows: Ints, is_live: Flags) -> Floats:
    """Return [endings, 2, 169] for the two live seats. The last two are [endings, seats]."""
    deals = (reach + 1e-20) * SHARE_OF_DEALS
    deals /= deals.sum(axis=1, keepdims=True)
    # How many more cards of each rank are dead than if those who fold did so at random.
    dead = ((deals @ _RANKS - 2 / 13)[rows] * ~is_live[..., None]).sum(axis=1)
    rivals = deals[rows[is_live].reshape(-1, 2)[:, ::-1]]
    on_the_board = -ON_THE_BOARD * (dead @ gains_by_rank().T)[:, None]
    on_the_board = on_the_board - (rivals * on_the_board).sum(axis=2, keepdims=True)
    usual = (rivals / SHARE_OF_DEALS).astype(np.float32)
    bunched = usual * np.exp(-dead @ _RANKS.T / 4, dtype=np.float32)[:, None]
    return on_the_board + _equity_against(bunched) - _equity_against(usual)


def _equity_against(ranges: Floats) -> Floats:
    flat = ranges.reshape(-1, ranges.shape[-1])
    won, met = (flat @ matrix.T.astype(np.float32) for matrix in (pair_odds().wins, FITS))
    return (won / met).reshape(ranges.shape)
