"""What an all-in was worth, before the rest of the board came."""

import numpy as np

from polarize.core.cards import COMBO_OF, STREETS
from polarize.equity import preflop_table
from polarize.hands.hand import Hand

_BOARD_CARDS = tuple(STREETS.values())


def expected_net(hand: Hand) -> dict[int, float]:
    """Return each all-in player's exact expectation, after the hand's own share of rake.

    There is none if the river was bet, or if any of their cards are unknown. Folded cards count
    as unseen, as they were to the players.
    """
    end, known = hand.end, hand.shown | hand.dealt
    if len(end.live) < 2 or hand.streets[-1] or not all(player in known for player in end.live):
        return {}
    last = max((street for street, acts in enumerate(hand.streets) if acts), default=0)
    board, holes, pots = hand.board[: _BOARD_CARDS[last]], [known[p] for p in end.live], end.pots
    contesting = np.array([[player in pot.seats for player in end.live] for pot in pots])
    if len(holes) == 2 and not board:
        equity = preflop_table.pair_equity()[COMBO_OF[holes[0]], COMBO_OF[holes[1]]]
        shares = np.where(contesting.all(axis=1, keepdims=True), [equity, 1 - equity], contesting)
    else:
        from polarize.equity.known_hands import pot_shares  # which brings numba

        shares = pot_shares(holes, board, contesting)
    won = hand.paid_out * np.array([pot.amount for pot in pots]) @ shares
    return {
        player: float(own) - hand.paid(player) for player, own in zip(end.live, won, strict=True)
    }
