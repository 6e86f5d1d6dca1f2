"""For a hand that cannot be solved: its equity against the ranges that are known."""

from collections.abc import Iterator, Mapping
from functools import cache

import numpy as np

from polarize.board.index import spread
from polarize.core import defaults
from polarize.core.arrays import Floats
from polarize.core.cards import COMBO_OF, COMBOS, Cards, deck_without, rivals_met, unblocked
from polarize.equity.methods import find_shares
from polarize.hands.hand import Hand
from polarize.hands.marks.postflop import Outlook, ReviewedDecision, outlook_of
from polarize.ranges.range import Range


def unsolved_decisions(
    hand: Hand, heroes: Mapping[int, Cards], known: Mapping[int, Range]
) -> Iterator[ReviewedDecision]:
    """Yield the heroes' decisions, with equities alone.

    The ranges are those from before the flop, of the players who are still in.
    """

    @cache
    def outlook(player: int, others: tuple[int, ...], board: Cards) -> Outlook:
        combo = int(COMBO_OF[heroes[player]])
        if len(others) == 1:
            own = known[player].weights if player in known else np.zeros(COMBOS)
            found = outlook_of(combo, own, known[others[0]].weights, board)
            return found if player in known else found._replace(polarizability=np.nan)
        rows = np.array([np.arange(COMBOS) == combo, *(known[other].weights for other in others)])
        return _multiway(rows, combo, board) if others else Outlook()

    for street in range(1, len(hand.streets)):
        for step, (player, _, total) in enumerate(hand.streets[street]):
            if player in heroes:
                state = hand.states[street][step]
                others = tuple(one for one in state.live if one in known and one != player)
                found = outlook(player, others, hand.board[: street + 2])
                bets = sum(max(chips - state.earlier, 0) for chips in state.put_in)
                pot = hand.pots[street - 1] + bets
                yield ReviewedDecision(player, street, step, pot, total, found, rivals=len(others))


def _multiway(weights: Floats, combo: int, board: Cards) -> Outlook:
    def equity_on(cards: Cards) -> float:
        rows = weights * unblocked(cards)
        shares = (
            find_shares(rows, cards, (), False, None, defaults.SEED)
            if rows.any(axis=1).all()
            else None
        )
        return np.nan if shares is None else float(shares.equity[0, combo])

    equity = equity_on(board)
    if len(weights) > 3 or len(board) == 5 or np.isnan(equity):
        return Outlook(equity)
    boards = [(*board, card) for card in deck_without(board).tolist()]
    chances = np.array([rivals_met(weights * unblocked(cards), 0)[combo] for cards in boards])
    after = np.array([equity_on(cards) for cards, p in zip(boards, chances, strict=True) if p])
    variance = np.average((after - equity) ** 2, weights=chances[chances > 0])
    return Outlook(equity, float(spread(np.array(equity), variance)))
