"""A real turn or river as a Game."""

import operator
from dataclasses import replace

import numpy as np

from polarize.betting.tree import Tree
from polarize.core.arrays import Floats, Ints
from polarize.core.cards import COMBO_NAMES, HIGH, LOW, Cards, deck_without, fitting
from polarize.core.errors import InputError
from polarize.equity.pairs import pair_equity
from polarize.games.game import Game, Holdings, Outcome
from polarize.strength.tables import strengths

MOST_BYTES = 4 * 2**30
UNSEEN_RIVERS = 44  # once both hands and a turn board are out
# For each node and hand: a regret, an average and a frequency for each river, and then the rest.
_BYTES_PER_RIVER = 16
_BYTES_BESIDES = 400


def dealt_combos(weights: Floats) -> tuple[Ints, Ints]:
    """Return each player's combos that fit beside some combo of the other, aces first."""
    oop, ip = (np.flatnonzero(row)[::-1] for row in weights)
    fits = fitting(oop, ip)
    return oop[fits.any(axis=1)], ip[fits.any(axis=0)]


def real_game(board: Cards, weights: Floats, tree: Tree) -> Game:
    oop, ip = dealt_combos(weights)
    width = max(len(oop), len(ip))
    node_bytes = [width * (_BYTES_PER_RIVER * rivers + _BYTES_BESIDES) for rivers in (1, 48)]
    if sum(map(operator.mul, node_bytes, map(len, tree.streets))) > MOST_BYTES:
        raise InputError("The tree is over the memory limit of 4 GiB. Use fewer sizes or raises.")

    def hands(combos: Ints, row: Floats) -> Holdings:
        return Holdings(
            tuple(COMBO_NAMES[combos]), row[combos] / row.max(), np.c_[HIGH[combos], LOW[combos]]
        )

    def showdown(river: Cards) -> Outcome:
        strength = strengths(river)
        return Outcome((strength[oop], strength[ip]))

    outcomes = (
        (showdown(board),)
        if len(board) == 5
        else tuple(
            showdown((*board, card))._replace(card=card, chance=1 / UNSEEN_RIVERS)
            for card in deck_without(board).tolist()
        )
    )
    return Game((hands(oop, weights[0]), hands(ip, weights[1])), tree, outcomes)


def frozen_game(game: Game, board: Cards, weights: Floats) -> Game:
    """Return the same betting with the river never shown: a showdown pays all-in equity."""
    oop, ip = dealt_combos(weights)
    combos = np.union1d(oop, ip)
    equity = pair_equity(combos, board)[np.ix_(combos.searchsorted(oop), combos.searchsorted(ip))]
    return replace(game, outcomes=(Outcome(equity=equity),))
