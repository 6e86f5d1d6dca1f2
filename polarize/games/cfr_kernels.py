"""The inner loops of CFR, each over one street of the tree and whole ranges at once.

Payoffs here are zero-sum: plus or minus the tree's stake.
"""

from typing import Any, NamedTuple

import numpy as np

from polarize.betting.tree import Kind
from polarize.core.arrays import Floats, Ints
from polarize.jit.compiling import inner_kernel, kernel
from polarize.jit.lanes import LANES, lane, load, pack, store

Four = tuple[int, int, int, int]

SUMS = 52  # a room's slots: one for each card, and then the running sums
DECISION, SHOWDOWN = int(Kind.DECISION), int(Kind.SHOWDOWN)
TINY = 1e-30  # the least regret and average, so that a hand with none mixes evenly


class Street(NamedTuple):
    """The nodes of one street, as arrays."""

    kind: Ints
    player: Ints
    first_child: Ints
    last_child: Ints  # one past it
    stake: Floats  # [2, nodes] for each player, and negative where that player folds
    folds: Ints  # [k, 4] nodes, with the last repeated to fill its row
    showdowns: Ints
    last_move: Ints  # [2, nodes] where each player last acted, which is the row with their range


class Matchup(NamedTuple):
    """What one player's n hands need in order to meet the other's m, for every outcome."""

    cards: Ints  # [n, 2]
    other_cards: Ints  # [m, 2]
    twin: Ints  # [n] the other's hand with the same cards, or -1
    survives: Floats  # [outcomes, n] the outcome's chance, or 0 for a hand that it blocks
    other_survives: Floats  # [outcomes, m] 1 or 0
    order: Ints  # [outcomes, m] the other's hands, weakest first
    marks: Ints  # [outcomes, n, 6] see `find_marks`
    edge: Floats  # [n, m] for showdowns by equity: 2 × share − 1. Else [0, 0].


class Discounts(NamedTuple):
    regret: float  # the share of past regret that is kept
    weight: float  # of this iteration in the average strategy; 0 asks for a best response to it


@kernel
def find_marks(
    cards: Ints, other_cards: Ints, order: Ints, ranked: Ints, bounds: Ints, marks: Ints
) -> None:
    """Note where each hand will find the running sums of the hands below it, and up to it.

    A showdown stores three sums after the j-th weakest hand: of all hands at 3j + 1, and of those
    that hold each of its cards at 3j + 2 and 3j + 3. `bounds` counts the weaker and no stronger.
    """
    for side in range(2):
        latest = np.zeros(52, np.int64)
        j = 0
        for i in ranked:
            while j < bounds[side, i]:
                latest[other_cards[order[j], 0]] = 3 * j + 2
                latest[other_cards[order[j], 1]] = 3 * j + 3
                j += 1
            marks[i, 3 * side] = max(3 * j - 2, 0)
            marks[i, 3 * side + 1] = latest[cards[i, 0]]
            marks[i, 3 * side + 2] = latest[cards[i, 1]]


@inner_kernel
def descend(
    street: Street,
    mover: int,
    regret: Floats,
    average: Floats,
    weight: float,
    reach: Floats,
    room: Floats,
) -> None:
    """Carry the mover's range from the first rows of `reach` to its actions', and average it."""
    n = reach.shape[1]
    guide = regret if weight else average
    for node in range(len(street.kind)):
        if street.kind[node] != DECISION or street.player[node] != mover:
            continue
        first, last = street.first_child[node], street.last_child[node]
        here = reach[street.last_move[mover, node]]
        for i in range(n):
            room[i] = guide[first, i]
        for child in range(first + 1, last):
            wish = guide[child]
            for i in range(n):
                room[i] += wish[i]
        for i in range(n):
            room[i] = here[i] / room[i]
        for child in range(first, last):
            there, wish, played = reach[child], guide[child], average[child]
            for i in range(n):
                there[i] = room[i] * wish[i]
            for i in range(n):
                played[i] += weight * there[i]


@inner_kernel
def pay(
    street: Street,
    player: int,
    matchup: Matchup,
    outcome: int,
    reach: Floats,
    value: Floats,
    room: Floats,
) -> None:
    """Fill in the player's values where the hand ends."""
    stakes, rows = street.stake[player], street.last_move[1 - player]
    for four in street.folds:
        nodes = (four[0], four[1], four[2], four[3])
        _folds(matchup, nodes, rows, stakes, reach, value, room)
    for four in street.showdowns[: 0 if len(matchup.edge) else len(street.showdowns)]:
        nodes = (four[0], four[1], four[2], four[3])
        _showdowns(matchup, outcome, nodes, rows, stakes, reach, value, room)
    for i in range(len(matchup.edge)):  # hand by hand, so that its row stays in the cache
        edge = matchup.edge[i]
        for node in range(len(street.kind)):
            if street.kind[node] == SHOWDOWN:
                total, facing = 0.0, reach[rows[node]]
                for j in range(len(edge)):
                    total += edge[j] * facing[j]
                value[node, i] = stakes[node] * total


@inner_kernel
def ascend(
    street: Street, player: int, regret: Floats, discounts: Discounts, value: Floats, room: Floats
) -> None:
    """Carry values up to the first rows, and update the player's regrets on the way."""
    n = value.shape[1]
    for node in range(len(street.kind) - 1, -1, -1):
        if street.kind[node] != DECISION:
            continue
        here, first, last = value[node], street.first_child[node], street.last_child[node]
        own = street.player[node] == player
        if own and discounts.weight:
            _update(regret, discounts, value, node, first, last, room)
            continue
        one, two = value[first], value[min(first + 1, last - 1)]
        if own or last - first == 1:
            for i in range(n):
                here[i] = max(one[i], two[i])
        else:
            for i in range(n):
                here[i] = one[i] + two[i]
        for child in range(first + 2, last):
            there = value[child]
            for i in range(n):
                here[i] = max(here[i], there[i]) if own else here[i] + there[i]


@inner_kernel
def play_outcomes(
    street: Street,
    player: int,
    matchup: Matchup,
    outcomes: tuple[int, int],
    regret: Floats,
    average: Floats,
    discounts: Discounts,
    arriving: Floats,
    results: Floats,
    reach: Floats,
    value: Floats,
    room: Floats,
) -> None:
    """Play some outcomes' last street, from the other's `arriving` to the player's `results`."""
    for k in range(outcomes[0], outcomes[1]):
        for line in range(len(arriving)):
            for j in range(arriving.shape[1]):
                reach[line, j] = arriving[line, j] * matchup.other_survives[k, j]
        descend(street, 1 - player, regret[k], average[k], discounts.weight, reach, room)
        pay(street, player, matchup, k, reach, value, room)
        ascend(street, player, regret[k], discounts, value, room)
        for line in range(len(arriving)):
            for i in range(value.shape[1]):
                results[k, line, i] = value[line, i] * matchup.survives[k, i]


@inner_kernel
def _update(
    regret: Floats,
    discounts: Discounts,
    value: Floats,
    node: int,
    first: int,
    last: int,
    total: Floats,
) -> None:
    here, there, wish = value[node], value[first], regret[first]
    for i in range(len(here)):
        total[i] = wish[i]
        here[i] = there[i] * wish[i]
    for child in range(first + 1, last):
        there, wish = value[child], regret[child]
        for i in range(len(here)):
            total[i] += wish[i]
            here[i] += there[i] * wish[i]
    for i in range(len(here)):
        here[i] /= total[i]
    kept = discounts.regret
    for child in range(first, last):
        there, wish = value[child], regret[child]
        for i in range(len(here)):
            updated = kept * wish[i] + there[i] - here[i]
            wish[i] = updated if updated > TINY else TINY


@inner_kernel
def _folds(
    matchup: Matchup,
    nodes: Four,
    rows: Ints,
    stakes: Floats,
    reach: Floats,
    value: Floats,
    room: Floats,
) -> None:
    cards, other_cards, twin = matchup.cards, matchup.other_cards, matchup.twin
    total, sources = _clear(room), _at(rows, nodes)
    for j in range(reach.shape[1]):
        weight, a, b = _read(reach, sources, j), other_cards[j, 0], other_cards[j, 1]
        total = total + weight
        store(room, a, load(room, a) + weight)
        store(room, b, load(room, b) + weight)
        store(room, SUMS + 1 + j, weight)
    stake = pack(*_at(stakes, nodes))
    for i in range(value.shape[1]):
        same = load(room, SUMS + 1 + twin[i])
        met = total - load(room, cards[i, 0]) - load(room, cards[i, 1]) + same
        _write(value, nodes, i, stake * met)


@inner_kernel
def _showdowns(
    matchup: Matchup,
    outcome: int,
    nodes: Four,
    rows: Ints,
    stakes: Floats,
    reach: Floats,
    value: Floats,
    room: Floats,
) -> None:
    cards, other_cards = matchup.cards, matchup.other_cards
    order, marks, sums = matchup.order[outcome], matchup.marks[outcome], room[LANES * SUMS :]
    total, sources = _clear(room), _at(rows, nodes)
    for j in range(len(order)):
        hand = order[j]
        weight, a, b = _read(reach, sources, hand), other_cards[hand, 0], other_cards[hand, 1]
        total, with_a, with_b = total + weight, load(room, a) + weight, load(room, b) + weight
        store(room, a, with_a)
        store(room, b, with_b)
        store(sums, 3 * j + 1, total)
        store(sums, 3 * j + 2, with_a)
        store(sums, 3 * j + 3, with_b)
    stake = pack(*_at(stakes, nodes))
    for i in range(value.shape[1]):
        # Wins less losses is below + up to − all, and the hand's own combo cancels out of that.
        everyone = load(sums, marks[i, 0]) + load(sums, marks[i, 3]) - total
        with_a = load(sums, marks[i, 1]) + load(sums, marks[i, 4]) - load(room, cards[i, 0])
        with_b = load(sums, marks[i, 2]) + load(sums, marks[i, 5]) - load(room, cards[i, 1])
        _write(value, nodes, i, stake * (everyone - with_a - with_b))


@inner_kernel
def _clear(room: Floats) -> Any:
    nothing = pack(0.0, 0.0, 0.0, 0.0)
    for slot in range(SUMS + 1):
        store(room, slot, nothing)
    return nothing


@inner_kernel
def _at(array: Any, nodes: Four) -> Any:
    return array[nodes[0]], array[nodes[1]], array[nodes[2]], array[nodes[3]]


@inner_kernel
def _read(rows: Floats, nodes: Four, hand: int) -> Any:
    return pack(
        rows[nodes[0], hand], rows[nodes[1], hand], rows[nodes[2], hand], rows[nodes[3], hand]
    )


@inner_kernel
def _write(rows: Floats, nodes: Four, hand: int, figures: Any) -> None:
    for k in range(LANES):
        rows[nodes[k], hand] = lane(figures, k)
