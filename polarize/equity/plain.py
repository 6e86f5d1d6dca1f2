"""The eval7 engine: deal every runout and compare every pair of hands, or every three.

It shares nothing with the sweep, and is short enough to check by eye.
"""

import warnings
from itertools import combinations

import numpy as np

from polarize.core import job
from polarize.core.arrays import Flags, Floats
from polarize.core.cards import CARD_NAMES, HIGH, LOW, Cards, deck_without, fitting, unblocked
from polarize.core.errors import InputError
from polarize.equity.showdowns import Showdowns


def showdowns(weights: Floats, board: Cards, dead: Cards = ()) -> Showdowns:
    try:
        with warnings.catch_warnings(
            action="ignore", category=DeprecationWarning
        ):  # its parser uses deprecated names
            import eval7
    except ImportError:
        raise InputError(
            'The engine "eval7" needs the eval7 package, which is not installed. '
            'Use the engine "fast", which gives the same figures.'
        ) from None
    deck = [eval7.Card(name) for name in CARD_NAMES]
    combos = np.flatnonzero(weights.any(axis=0) & unblocked(board + dead))
    weight = weights[:, combos]
    hands = [[deck[HIGH[combo]], deck[LOW[combo]]] for combo in combos]
    fits = fitting(combos, combos)
    met, won = np.zeros((2, 1 if len(board) == 5 else 52, len(combos), len(weights)))
    tied = deals = 0.0

    runouts = list(combinations(deck_without(board + dead).tolist(), 5 - len(board)))
    for done, runout in enumerate(runouts, start=1):
        shared = [deck[card] for card in board + runout]
        live = unblocked(runout)[combos]
        value = np.zeros(len(combos), dtype=np.int32)
        value[live] = [eval7.evaluate(hands[i] + shared) for i in np.flatnonzero(live)]
        dealt = fits & live & live[:, None]
        pairs = dealt, dealt & (value[:, None] > value), dealt & (value[:, None] == value)
        if len(weight) == 2:
            meets, beats, ties = (kind @ weight[::-1].T for kind in pairs)
            shares = beats + ties / 2
            tied += weight[0] @ ties[:, 0]
            deals += weight[0] @ meets[:, 0]
        else:
            meets, shares = np.transpose(
                [_against_two(weight, p, *pairs) for p in range(3)], (1, 2, 0)
            )
        for next_card in runout or (0,):
            met[next_card] += meets
            won[next_card] += shares
        job.report("Dealing every runout with eval7", done / len(runouts))
    return Showdowns(combos, weight, met, won, tied / deals if deals else np.nan)


def _against_two(weight: Floats, player: int, dealt: Flags, beats: Flags, ties: Flags) -> Floats:
    """Return [2, combos]: the weight of the others' deals, and that times the share won."""
    own, first, second = (np.flatnonzero(weight[(player + step) % 3]) for step in range(3))
    x, y = weight[(player + 1) % 3, first], weight[(player + 2) % 3, second]
    between = dealt[np.ix_(first, second)] * x[:, None] * y

    def pairs(to_first: Flags, to_second: Flags) -> Floats:
        return (to_first[np.ix_(own, first)] @ between * to_second[np.ix_(own, second)]).sum(axis=1)

    found, one_tie = np.zeros((2, len(dealt))), pairs(beats, ties) + pairs(ties, beats)
    found[:, own] = pairs(dealt, dealt), pairs(beats, beats) + one_tie / 2 + pairs(ties, ties) / 3
    return found
