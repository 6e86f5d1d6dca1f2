"""Brute force with eval7: every deal, one at a time. It uses no logic of the package."""

from collections import defaultdict
from itertools import combinations, product
from math import prod

import pytest

eval7 = pytest.importorskip("eval7", reason="since eval7 is not installed, all of these files")

DECK = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]
CARD = {name: eval7.Card(name) for name in DECK}


def split(cards):
    return [cards[i : i + 2] for i in range(0, len(cards), 2)]


def value(cards):
    return eval7.evaluate([CARD[card] for card in cards])


def random_range(luck, size, cards=DECK):
    """Return {hand: weight}, with each hand's higher card first."""
    hands = luck.sample([b + a for a, b in combinations(sorted(cards, key=DECK.index), 2)], size)
    return {hand: luck.choice([1, 0.5, round(luck.uniform(0.01, 1), 3)]) for hand in hands}


def as_text(weights):
    return ",".join(f"{hand}:{weight}" for hand, weight in weights.items())


def deals(ranges, board, dead=""):
    """Yield (weight, hands, runout, each player's share of the pot)."""
    known = split(board)
    for hands in product(*ranges):
        used = [*known, *split(dead), *split("".join(hands))]
        if len(set(used)) < len(used):
            continue
        weight = prod(weights[hand] for weights, hand in zip(ranges, hands, strict=True))
        for runout in combinations([card for card in DECK if card not in used], 5 - len(known)):
            values = [value([*split(hand), *known, *runout]) for hand in hands]
            winners = [found == max(values) for found in values]
            yield weight, hands, runout, [won / sum(winners) for won in winners]


def equities(ranges, board, dead=""):
    """Return, for each player, {hand: (probability, equity)} and (win, tie)."""
    sums = [defaultdict(lambda: [0.0, 0.0]) for _ in ranges]
    ends, total = [[0.0, 0.0] for _ in ranges], 0.0
    for weight, hands, _, shares in deals(ranges, board, dead):
        total += weight
        for player, (hand, share) in enumerate(zip(hands, shares, strict=True)):
            sums[player][hand][0] += weight
            sums[player][hand][1] += weight * share
            ends[player][share < 1] += weight * (share > 0)
    by_hand = [{hand: (met / total, won / met) for hand, (met, won) in s.items()} for s in sums]
    return by_hand, [(win / total, tie / total) for win, tie in ends]
