"""The eval7 engine: deal every runout and compare every pair of hands.

It shares nothing with the sweep, and is short enough to check by eye.
"""

import warnings
from itertools import combinations

import numpy as np

from polarize.core import job
from polarize.core.arrays import Floats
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
    met, won = np.zeros((2, 1 if len(board) == 5 else 52, len(combos), 2))
    tied = deals = 0.0

    runouts = list(combinations(deck_without(board + dead).tolist(), 5 - len(board)))
    for done, runout in enumerate(runouts, start=1):
        shared = [deck[card] for card in board + runout]
        live = unblocked(runout)[combos]
        value = np.zeros(len(combos), dtype=np.int32)
        value[live] = [eval7.evaluate(hands[i] + shared) for i in np.flatnonzero(live)]
        dealt = fits & live & live[:, None]
        facing = weight[::-1].T
        meets = dealt @ facing
        beats = (dealt & (value[:, None] > value)) @ facing
        ties = (dealt & (value[:, None] == value)) @ facing
        for next_card in runout or (0,):
            met[next_card] += meets
            won[next_card] += beats + ties / 2
        tied += weight[0] @ ties[:, 0]
        deals += weight[0] @ meets[:, 0]
        job.report("Dealing every runout with eval7", done / len(runouts))
    return Showdowns(combos, weight, met, won, tied / deals if deals else np.nan)
