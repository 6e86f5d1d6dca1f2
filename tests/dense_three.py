"""A best response for two or three players that goes through every deal and every runout.

It shares no code and no description of the game with the package: it has its own rules of betting,
side pots, rake, ICM, bounties and showdowns by eval7. It is given only a strategy.
"""

from functools import cache
from itertools import permutations, product
from math import prod
from typing import NamedTuple

import numpy as np
from oracle import DECK, split, value


class Rules(NamedTuple):
    """One size for every bet and raise, which anyone may make."""

    pot: float
    stacks: tuple
    size: float
    raises: int
    rake: float = 0
    payouts: tuple = ()
    others: tuple = ()
    bounties: tuple = ()


@cache
def worths(rules, put, live, ranks):
    """Return each player's chips won, or their prize equity, when the hand ends."""
    matched = [min(own, sorted(put)[-2]) for own in put]
    won, below, last_winners = -np.array(matched, float), -rules.pot / len(put), {}
    for level in sorted({matched[seat] for seat in live}):
        seats = [seat for seat in live if matched[seat] >= level]
        winners = [seat for seat in seats if ranks[seat] == max(ranks[one] for one in seats)]
        side_pot = sum(min(own, level) - min(own, below) for own in matched)
        won[winners] += side_pot * (1 - rules.rake) / len(winners)
        below, last_winners = level, last_winners | dict.fromkeys(seats, winners)
    if not rules.payouts:
        return won
    stacks = np.round([*(won + rules.stacks), *rules.others], 9)
    equity = icm(stacks, [*rules.stacks, *rules.others], rules.payouts)
    unpaid = sum(rules.bounties)
    for loser in np.flatnonzero(stacks == 0) if rules.bounties else ():
        equity[last_winners[loser]] += rules.bounties[loser] / 2 / len(last_winners[loser])
        unpaid -= rules.bounties[loser] / 2
    return (equity + unpaid * stacks / stacks.sum())[: len(put)]


def icm(stacks, began, payouts):
    prizes, equity = np.array([*payouts, *[0] * len(stacks)]), np.zeros(len(stacks))
    alive, busted = np.flatnonzero(stacks), np.flatnonzero(stacks == 0)
    for order in map(list, permutations(alive)):
        chance = prod(stacks[seat] / stacks[order[k:]].sum() for k, seat in enumerate(order))
        equity[order] += chance * prizes[: len(order)]
    for seat in busted:
        first = len(alive) + sum(began[other] > began[seat] for other in busted)
        equals = sum(began[other] == began[seat] for other in busted)
        equity[seat] = prizes[first : first + equals].mean()
    return equity


def hand_values(board, ranges, rules, strategy, player, responds):
    """Return the EV of each of a player's hands, and its probability.

    `strategy(history, board, totals)` gives [actions, the actor's hands]. A history has each
    action's place among those of its decision, whose `totals` rise, with None for a fold.
    """
    seats = range(len(ranges))
    deals = np.zeros([len(held) for held in ranges])
    cards = [[set(split(hand)) for hand in held] for held in ranges]
    for places in product(*map(range, deals.shape)):
        dealt = set(split(board)).union(*(cards[seat][k] for seat, k in enumerate(places)))
        deals[places] = len(dealt) == len(board) // 2 + 2 * len(ranges)

    def along(seat, by_hand):
        return np.reshape(by_hand, [-1 if one == seat else 1 for one in seats])

    def summed(table):
        return table.sum(axis=tuple(seat for seat in seats if seat != player))

    @cache
    def orders(board):
        values = [[value([*hand, *board]) for hand in held] for held in cards]
        values = np.broadcast_arrays(*map(along, seats, values))
        ranks = np.stack([sum(own > other for other in values) for own in values], axis=-1)
        found, which = np.unique(ranks.reshape(-1, len(seats)), axis=0, return_inverse=True)
        return [tuple(row) for row in found.tolist()], which.reshape(deals.shape)

    def street(board, history, put, live, reach):
        able = [seat for seat in live if put[seat] < rules.stacks[seat]]
        return act(board, history, put, live, reach, able if able[1:] else [], -1, 0)

    def act(board, history, put, live, reach, waiting, raises, last_raise):
        if len(live) == 1:
            return summed(reach) * worths(rules, put, live, (0,) * len(seats))[player]
        if not waiting and len(board) == 5:
            found, which = orders(board)
            paid = np.array([worths(rules, put, live, ranks)[player] for ranks in found])
            return summed(reach * paid[which])
        if not waiting:
            return sum(
                street((*board, card), history, put, live, reach * without(card))
                for card in DECK
                if card not in board
            ) / (52 - len(board) - 2 * len(seats))
        (seat, *later), price = waiting, max(put)
        most = min(rules.stacks[seat], max(rules.stacks[one] for one in live if one != seat))
        totals = [None] * (put[seat] < price) + [min(price, rules.stacks[seat])]
        if most > price and raises < rules.raises:
            pot = rules.pot + sum(put) + price - put[seat]
            totals.append(min(price + max(rules.size * pot, last_raise), most))
        values, shares = [], strategy(history, board, totals)
        for place, total in enumerate(totals):
            now = tuple(total if one == seat and total is not None else put[one] for one in seats)
            still_in = tuple(one for one in live if one != seat or total is not None)
            turn = later, raises, last_raise
            if max(now) > price:
                order = [*(one for one in live if one > seat), *(one for one in live if one < seat)]
                turn = (
                    [one for one in order if now[one] < rules.stacks[one]],
                    raises + 1,
                    total - price,
                )
            going = reach if seat == player else reach * along(seat, shares[place])
            values.append(act(board, (*history, place), now, still_in, going, *turn))
        if seat != player:
            return sum(values)
        return np.max(values, axis=0) if responds else (shares * values).sum(axis=0)

    @cache
    def without(card):
        return prod(along(seat, [card not in hand for hand in cards[seat]]) for seat in seats)

    weights = [np.array([*held.values()]) for held in ranges]
    reach = deals * prod(along(seat, weights[seat]) for seat in seats if seat != player)
    found = street(tuple(split(board)), (), (0.0,) * len(seats), tuple(seats), reach)
    chance = summed(reach) * weights[player]
    return found / np.where(chance > 0, summed(reach), np.nan), chance / chance.sum()
