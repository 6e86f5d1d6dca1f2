"""The boards that a solve visits. Of the cards that suits make alike, it visits one."""

from typing import NamedTuple

import numpy as np

from polarize.betting.spot import Spot
from polarize.core.arrays import Ints
from polarize.core.cards import RENAMED_CARD, Cards, deck_without, symmetries
from polarize.ranges.filters import named_weights


class Deal(NamedTuple):
    """One board that a solve visits."""

    board: Cards
    stands_for: int  # this many cards
    renamings: Ints  # of the suits, which leave this deal, both ranges and all locks as they are
    children: range = range(0)  # in the next street's deals


def renamings_of(spot: Spot) -> Ints:
    """Return the swaps of suits that leave a spot as it is.

    A filter reads the board street by street, so a renaming must keep each street's cards.
    """
    locked = named_weights(spot.locked_hands)
    streets = [spot.board[:3], *((card,) for card in spot.board[3:])]
    return symmetries(np.array([*spot.weights, *locked]), *streets)


def deals_of(board: Cards, renamings: Ints) -> list[list[Deal]]:
    """Return each street's deals, from the board itself to the rivers."""
    streets = [[Deal(board, 1, renamings)]]
    for _ in range(len(board), 5):
        later: list[Deal] = []
        for place, deal in enumerate(streets[-1]):
            first = len(later)
            later += _after(deal)
            streets[-1][place] = deal._replace(children=range(first, len(later)))
        streets.append(later)
    return streets


def _after(deal: Deal) -> list[Deal]:
    renamed = RENAMED_CARD[deal.renamings].T
    lowest, stays = renamed.min(axis=1).tolist(), renamed == np.arange(52)[:, None]
    return [
        Deal((*deal.board, card), len(deal.renamings) // len(kept), kept)
        for card in deck_without(deal.board).tolist()
        if lowest[card] == card
        for kept in [deal.renamings[stays[card]]]
    ]
