"""The three steps of a pass through a table's tree, for one seat and all 169 classes.

`seen[row]` is that row's range as another seat's classes see it: how often each meets it, beats
it, ties with it, and then the three-way factors. Given the hero's cards, the other seats' cards
are taken as independent of each other.
"""

from typing import NamedTuple

import numpy as np

from polarize.core.arrays import Flags, Floats, Ints
from polarize.core.cards import CLASSES
from polarize.equity.class_odds import FACTORS
from polarize.jit.compiling import inlined, kernel
from polarize.table.payoffs import CROWD, EndingPays

MET, WON, TIED, FIRST_FACTOR = range(4)
FOLLOW, LEARN, RESPOND = range(3)
NO_WEIGHT = 1e-20  # arithmetic on far smaller numbers is slow


class SeatDecisions(NamedTuple):
    """One seat's decisions, the earlier first."""

    parent: Ints  # the row of the seat's action before
    first: Ints  # row of its actions
    actions: Ints
    is_locked: Flags
    is_barred: Flags  # by row: an action that a best response may not take


@kernel
def descend(decisions: SeatDecisions, strategy: Floats, reach: Floats) -> None:
    """Fill in the seat's `reach` [rows, 169] from that of its first row."""
    for d in range(len(decisions.first)):
        before = reach[decisions.parent[d]]
        for row in range(decisions.first[d], decisions.first[d] + decisions.actions[d]):
            for h in range(CLASSES):
                reach[row, h] = before[h] * strategy[row, h]


@kernel
def endings_met(
    seat: int, rows: Ints, shares: Floats, rare: float, iteration: int
) -> tuple[Ints, Floats, Flags]:
    """Return the endings to visit, how much each counts, and which rows of the others they use.

    `shares` is the share of deals that take each row. Most endings are far less likely than `rare`.
    Such a one is visited only that much less often, and then counts as much more.
    """
    endings, counts, found = np.empty(len(rows), np.int64), np.empty(len(rows), np.float32), 0
    is_used = np.zeros(len(shares), np.bool_)
    for end in range(len(rows)):
        chance = 1.0
        for other in range(rows.shape[1]):
            if other != seat:
                chance *= shares[rows[end, other]]
        # Steps of the golden ratio spread the visits evenly, and the same in every run.
        if chance > rare * ((0.6180339887 * iteration + 0.7548776662 * end) % 1):
            endings[found], counts[found], found = end, max(rare / chance, 1), found + 1
            for other in range(rows.shape[1]):
                is_used[rows[end, other]] |= other != seat
    return endings[:found], counts[:found], is_used


@kernel
def look_at(rows: Ints, needed: Ints, reach: Floats, views: Floats, seen: Floats) -> None:
    """Fill in the first `needed` views of some rows. `views` is [169, all the views' classes].

    Most ranges have few classes, and so this is quicker than a product of matrices.
    """
    for row in rows:
        found = seen[row].reshape(-1)[: needed[row] * CLASSES]
        found[:] = 0
        for cell in range(CLASSES):
            weight, view = reach[row, cell], views[cell]
            if weight > NO_WEIGHT:
                for k in range(len(found)):
                    found[k] += weight * view[k]


@kernel
def pay_endings(
    seat: int,
    endings: Ints,
    counts: Floats,
    pays: EndingPays,
    seen: Floats,
    signs: Floats,
    in_crowds: Floats,
    value: Floats,
) -> None:
    """Add each ending's payoff, times the chance that the others come to it, to the seat's row."""
    paid = np.empty(CLASSES, np.float32)
    shared = np.empty((5, CLASSES), np.float32)
    for place, end in enumerate(endings):
        rows, rivals = pays.rows[end], pays.rivals[seat, end]
        pay, term = pays.beating[seat, end], pays.terms[pays.term_of[seat, end]]
        if rivals[0] < 0:
            paid[:] = pay[0]
        elif rivals[1] < 0:
            a, tie = seen[rows[rivals[0]]], pays.tying[seat, end]
            for h in range(CLASSES):
                paid[h] = (pay[0] + term[h]) * a[MET, h] + pay[1] * a[WON, h] + tie * a[TIED, h]
        elif rivals[CROWD - 2] >= 0:
            _against_a_crowd(pay, term, rows, rivals, seen, signs, in_crowds, shared, paid)
        else:
            a, b = seen[rows[rivals[0]]], seen[rows[rivals[1]]]
            _shared_luck(a, b, signs, shared[0])
            for h in range(CLASSES):
                paid[h] = _against_two(pay[0] + term[h], pay[1], pay[2], pay[3], a, b, shared, h)
            if rivals[2] >= 0:
                c = seen[rows[rivals[2]]]
                _add_a_third_rival(pay, a, b, c, signs, in_crowds[3], shared, paid)
        for other in range(len(rows)):
            if other != seat and not (pays.is_live[end, seat] and pays.is_live[end, other]):
                met = seen[rows[other], MET]
                for h in range(CLASSES):
                    paid[h] *= met[h]
        own = value[rows[seat]]
        for h in range(CLASSES):
            own[h] += counts[place] * paid[h]


@inlined
def _shared_luck(a: Floats, b: Floats, signs: Floats, shared: Floats) -> None:
    """What the chance of beating two ranges has beyond the product of the chances."""
    for h in range(CLASSES):
        shared[h] = 0
    for k in range(FACTORS):
        for h in range(CLASSES):
            shared[h] += signs[k, h] * a[FIRST_FACTOR + k, h] * b[FIRST_FACTOR + k, h]


@inlined
def _against_two(
    sure: float,
    beats_a: float,
    beats_b: float,
    both: float,
    a: Floats,
    b: Floats,
    shared: Floats,
    h: int,
) -> float:
    meeting_b = (sure * a[MET, h] + beats_a * a[WON, h]) * b[MET, h]
    return meeting_b + (beats_b * a[MET, h] + both * a[WON, h]) * b[WON, h] + both * shared[0, h]


@inlined
def _add_a_third_rival(
    pay: Floats,
    a: Floats,
    b: Floats,
    c: Floats,
    signs: Floats,
    nuts: Floats,
    shared: Floats,
    paid: Floats,
) -> None:
    _shared_luck(a, c, signs, shared[1])
    _shared_luck(b, c, signs, shared[2])
    for h in range(CLASSES):
        met = a[MET, h] * b[MET, h] * c[MET, h]
        beating_c = _against_two(pay[4], pay[5], pay[6], pay[7], a, b, shared, h) * c[WON, h]
        beating_c += shared[1, h] * (pay[5] * b[MET, h] + pay[7] * b[WON, h])
        beating_c += shared[2, h] * (pay[6] * a[MET, h] + pay[7] * a[WON, h])
        if met > 0:
            # The board's luck is skewed as a beta distribution of this mean and variance would be.
            mean = (a[WON, h] / a[MET, h] + b[WON, h] / b[MET, h] + c[WON, h] / c[MET, h]) / 3
            pairs = shared[0, h] * c[MET, h] + shared[1, h] * b[MET, h] + shared[2, h] * a[MET, h]
            variance = pairs / met / 3
            skew = 2 * (1 - 2 * mean) * variance**2 / (mean * (1 - mean) + abs(variance))
            beating_c += pay[7] * met * (skew + nuts[h])
        paid[h] = paid[h] * c[MET, h] + beating_c


@inlined
def _against_a_crowd(
    pay: Floats,
    term: Floats,
    rows: Ints,
    rivals: Ints,
    seen: Floats,
    signs: Floats,
    in_crowds: Floats,
    work: Floats,
    paid: Floats,
) -> None:
    """The board's luck is taken as a beta distribution, of the mean and variance that pairs show.

    Each rival that is beaten makes a lucky board likelier, and so the next one easier to beat.
    """
    pair, mean, variance, beating, met = work[0], work[1], work[2], work[3], work[4]
    count, tiny = 0, np.float32(1e-30)
    while rivals[count] >= 0:
        count += 1
    for h in range(CLASSES):
        mean[h], variance[h], beating[h], met[h], paid[h] = 0, 0, 1, 1, pay[0] + term[h]
    for k in range(count):
        a, b = seen[rows[rivals[k]]], seen[rows[rivals[(k + 1) % count]]]
        _shared_luck(a, b, signs, pair)
        for h in range(CLASSES):
            mean[h] += a[WON, h] / (a[MET, h] + tiny) / count
            variance[h] += pair[h] / (a[MET, h] * b[MET, h] + tiny) / count
    for k in range(count):
        a = seen[rows[rivals[k]]]
        for h in range(CLASSES):
            luck = min(max(variance[h] / (mean[h] * (1 - mean[h]) + tiny), 0), 0.9)
            easier = 1 + k * luck * (1 - mean[h]) / (mean[h] * (1 - luck + k * luck) + tiny)
            beating[h] *= min(a[WON, h] * easier, a[MET, h])
            met[h] *= a[MET, h]
            paid[h] = paid[h] * a[MET, h] + pay[k + 1] * (beating[h] + in_crowds[k + 1, h] * met[h])


@kernel
def ascend(
    decisions: SeatDecisions,
    mode: int,
    kept: tuple[float, float],
    value: Floats,
    strategy: Floats,
    regret: Floats,
) -> None:
    """Carry `value` up to the seat's first row, by its strategy or by a best response.

    To LEARN, each action's lead is added to its `regret`, and `strategy` becomes the next one.
    `kept` is the share that stays of a regret above 0, and of one below.
    """
    worth, total = np.empty(CLASSES, np.float32), np.empty(CLASSES, np.float32)
    gains, losses, zero = np.float32(kept[0]), np.float32(kept[1]), np.float32(0)
    for d in range(len(decisions.first) - 1, -1, -1):
        first, last = decisions.first[d], decisions.first[d] + decisions.actions[d]
        responds = mode == RESPOND and not decisions.is_locked[d]
        for h in range(CLASSES):
            worth[h] = value[first, h] if responds else zero
        for row in range(first, last):
            if responds and decisions.is_barred[row]:
                continue
            for h in range(CLASSES):
                played = worth[h] + strategy[row, h] * value[row, h]
                worth[h] = max(worth[h], value[row, h]) if responds else played
        before = value[decisions.parent[d]]
        for h in range(CLASSES):
            before[h] += worth[h]
            total[h] = 0
        if mode != LEARN or decisions.is_locked[d]:
            continue
        for row in range(first, last):
            for h in range(CLASSES):
                old = regret[row, h]
                regret[row, h] = (gains if old > 0 else losses) * old + value[row, h] - worth[h]
                total[h] += max(regret[row, h], zero)
        for row in range(first, last):
            for h in range(CLASSES):
                share = max(regret[row, h], zero) / total[h]
                strategy[row, h] = share if total[h] > 0 else strategy[row, h]


@kernel
def add_to_average(
    decisions: SeatDecisions, weight: float, strategy: Floats, reach: Floats, average: Floats
) -> None:
    """A class that never comes to a decision still counts a little, so that it has a strategy."""
    counted, trace = np.float32(weight), np.float32(1e-6)
    for d in range(len(decisions.first)):
        before = reach[decisions.parent[d]]
        for row in range(decisions.first[d], decisions.first[d] + decisions.actions[d]):
            for h in range(CLASSES):
                average[row, h] += counted * (before[h] + trace) * strategy[row, h]
