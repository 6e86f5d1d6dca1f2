"""Choose how to find the equity of 2 to 9 ranges, and bring each way to the same form."""

from collections.abc import Sequence

import numpy as np

from polarize.core.arrays import Floats, ratio
from polarize.core.cards import COMBOS, Cards, rivals_met
from polarize.core.errors import InputError
from polarize.equity import heads_up, many_way, three_way
from polarize.equity.deals import live_combos
from polarize.equity.sampling import sample
from polarize.equity.shares import Shares
from polarize.equity.showdowns import Showdowns

QUICK_WALK = 2e8  # deals; a few seconds
LONGEST_WALK = 3e11  # about an hour
# The three-way sweep subtracts large sums, so a hand must meet at least this share of them.
FULL_PRECISION = 1e-4  # for errors under 1e-11
FAIR_PRECISION = 1e-9  # for errors under 1e-6, where walking would be slow


def showdowns(
    weights: Floats,
    board: Cards,
    dead: Cards = (),
    by_next_card: bool = True,
    folded: Sequence[int] = (),
) -> Showdowns:
    """Play out two or three rows of weights exactly. Of three, some may have `folded`."""
    if len(weights) == 2:
        return heads_up.showdowns(weights, board, dead, by_next_card)
    return three_way.showdowns(weights, board, dead, by_next_card, folded)


def find_shares(
    weights: Floats, board: Cards, dead: Cards, exact: bool, samples: int | None, seed: int
) -> Shares | None:
    """Return each player's shares, or None if the ranges cannot all be dealt."""
    weights = weights / weights.max(axis=1, keepdims=True)  # products of small weights vanish
    if len(weights) == 2 and samples is None:
        return _two_ranges(weights, board, dead)
    live = live_combos(weights)
    if not live.any():
        return None
    if samples is None:
        weights = weights * live
        deals = many_way.deals_to_walk(weights, board, dead)
        needed = FULL_PRECISION if deals <= QUICK_WALK else FAIR_PRECISION
        if len(weights) == 3 and (shares := _three_ranges(weights, board, dead, needed)):
            return shares
        if deals <= (LONGEST_WALK if exact else QUICK_WALK):
            return _exact(weights, *many_way.walk(weights, board, dead))
        if exact:
            raise InputError(
                f"An exact answer would walk through some {deals:.0e} deals, and the limit is "
                f"{LONGEST_WALK:.0e}. Narrow the ranges, add a board, or let it sample."
            )
    return sample(weights, live, board, dead, samples, seed)


def _two_ranges(weights: Floats, board: Cards, dead: Cards) -> Shares | None:
    found = heads_up.showdowns(weights, board, dead, by_next_card=False)
    if not found.possible:
        return None
    probability, equity = np.zeros((2, 2, COMBOS))
    for player in range(2):
        probability[player, found.combos] = found.probability(player)
        equity[player, found.combos] = found.equity(player)
    win = np.clip((probability * equity).sum(axis=1) - found.tie / 2, 0, 1)
    return Shares(probability > 0, probability, equity, win, np.full(2, found.tie), np.zeros(2))


def _three_ranges(weights: Floats, board: Cards, dead: Cards, needed: float) -> Shares | None:
    met = np.array([rivals_met(weights, hero) for hero in range(3)])
    sizes = weights.sum(axis=1, keepdims=True)
    if (met < needed * sizes.prod() / sizes)[weights > 0].any():
        return None
    share, win, win_or_tie = three_way.pairs_beaten(weights, board, dead) * weights
    return _exact(weights, met * weights, share, win, win_or_tie - win)


def _exact(weights: Floats, dealt: Floats, share: Floats, win: Floats, tie: Floats) -> Shares:
    total = dealt.sum(axis=1)
    return Shares(
        weights > 0,
        dealt / total[:, None],
        np.clip(ratio(share, dealt), 0, 1),
        np.clip(win.sum(axis=1) / total, 0, 1),
        np.clip(tie.sum(axis=1) / total, 0, 1),
        np.zeros(len(weights)),
    )
