"""A best response that compares every pair of hands on every runout.

It shares no code and no description of the game with the package: it has its own rules of betting,
deck, showdowns by eval7, and payoffs. It is given only a strategy.
"""

from typing import NamedTuple

import numpy as np
from oracle import DECK, split, value


class Rules(NamedTuple):
    pot: float
    stack: float
    bets: tuple  # shares of the pot, for each street that is left
    raises: tuple  # how many raises of half the pot, for each street
    donk: bool = False
    threshold: float = 0.67
    rake: float = 0
    cap: float = np.inf
    allin_raise: bool = False


def best_response(board, ranges, rules, strategy, player, follows=lambda history: False, best=None):
    """Return the player's EV. At each decision where `follows`, the player keeps to the strategy.

    `best(history, boards, values)` replaces the plain maximum over actions.

    `strategy(history, boards)` gives [actions, boards, hands]. A history has the total that each
    action took its player to, or None for a fold. Actions are in rising order.
    """
    own, other = (list(ranges[seat]) for seat in (player, 1 - player))
    fits = np.array([[not set(split(a)) & set(split(b)) for b in other] for a in own])
    boards = [[tuple(split(board))]]
    while len(boards[-1][0]) < 5:
        boards.append([(*b, card) for b in boards[-1] for card in DECK if card not in b])
    live, others_live = (
        [
            np.array([[not set(split(h)) & set(b) for h in hands] for b in street])
            for street in boards
        ]
        for hands in (own, other)
    )
    mine, theirs = (
        np.array(
            [
                [value([*split(h), *b]) if ok else 0 for h, ok in zip(hands, row, strict=True)]
                for b, row in zip(boards[-1], alive[-1], strict=True)
            ]
        )
        for hands, alive in ((own, live), (other, others_live))
    )
    share = (np.sign(mine[:, :, None] - theirs[:, None]) + 1) / 2

    def end(put, reach, won):
        matched = rules.pot + 2 * min(put)
        prize = matched - min(rules.rake * matched, rules.cap)
        return (fits * (won * prize - min(put)) * reach[:, None]).sum(axis=2)

    def street_over(street, put, history, reach, oop_called):
        if street + 1 == len(boards):
            return end(put, reach, share)
        cards = 52 - len(boards[street][0])
        later = reach.repeat(cards, axis=0) * others_live[street + 1]
        if put[0] == rules.stack:
            found = street_over(street + 1, put, history, later, False)
        else:
            found = act(street + 1, 0, put, history, later, 0, rules.donk or not oop_called)
        return (found * live[street + 1]).reshape(len(reach), cards, -1).sum(axis=1) / (cards - 4)

    def act(street, mover, put, history, reach, raises, may_bet=True):
        owed, pot = max(put), rules.pot + 2 * max(put)
        facing = put[mover] < owed
        if facing:
            adds = [max(pot / 2, owed - put[mover])] * (raises < rules.raises[street])
            if raises and not adds and rules.allin_raise:
                adds = [np.inf]
        else:
            adds = [size * pot for size in rules.bets[street]] * may_bet
        totals = {
            rules.stack if owed + a >= rules.threshold * rules.stack else owed + a for a in adds
        }
        options = [*[None] * facing, owed, *sorted(totals - {owed})]
        shares = strategy(history, boards[street])
        assert len(shares) == len(options), history
        found = []
        for total, taken in zip(options, shares, strict=True):
            onward, after = reach if mover == player else reach * taken, (*history, total)
            now = (total, put[1]) if mover == 0 else (put[0], total)
            if total is None:
                found.append(end(put, onward, float(mover != player)))
            elif total > owed or not (facing or mover):
                found.append(act(street, 1 - mover, now, after, onward, raises + facing))
            else:
                found.append(street_over(street, now, after, onward, facing and mover == 0))
        if mover != player:
            return sum(found)
        if follows(history):
            return (shares * found).sum(axis=0)
        return best(history, boards[street], np.array(found)) if best else np.max(found, axis=0)

    weight, others = (np.array(list(ranges[seat].values())) for seat in (player, 1 - player))
    weight, others = weight * live[0][0], others * others_live[0][0]
    return weight @ act(0, 0, (0, 0), (), others[None], 0)[0] / (weight @ fits @ others)
