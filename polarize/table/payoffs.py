"""What each ending of a table's tree pays, in the form that the kernels take.

A seat's payoff depends on which of its rivals it beats, and that is all that its own cards are
asked. The rest depends on whole ranges and changes slowly: the flop's term, and under ICM how the
other players finish among themselves. It is worked out from the average strategy now and then.
"""

from functools import cache
from itertools import combinations, permutations
from typing import NamedTuple

import numpy as np

from polarize.betting.payoffs import Chips, Rake
from polarize.betting.state import ROUNDING
from polarize.core.arrays import Flags, Floats, Ints, ratio
from polarize.core.cards import CLASSES
from polarize.equity.class_odds import FITS, SHARE_OF_DEALS, pair_odds
from polarize.table.flop_values import FlopModel, FlopSpots
from polarize.table.later_bets import LATER_BETS, PRIZE_RISK
from polarize.table.rules import MOST_AT_A_SHOWDOWN, TableRules
from polarize.table.tree import TableTree

# In a pot of three or more, a hand's term is the mean of its terms against each of the others.
SETS_OF_RIVALS = 2 ** (MOST_AT_A_SHOWDOWN - 1)
TOO_RARE = 1e-5  # an ending that the other seats come to less often keeps its old term


class EndingPays(NamedTuple):
    """For each seat and ending, a payoff as a sum over sets of rivals.

    It is the sum of beating[set] times the chance of beating all of that set, plus `tying` times
    the chance of a heads-up tie, plus the flop's term. Bit k of a set is the k-th rival.
    """

    rows: Ints  # [endings, seats]
    rivals: Ints  # [seats, endings, 3] in their order, and then -1; none for a seat that folded
    beating: Floats  # [seats, endings, SETS_OF_RIVALS]
    tying: Floats  # [seats, endings]
    term_of: Ints  # [seats, endings] a row of `terms`; row 0 is nothing
    terms: Floats  # [rows, 169]


class TablePayoffs:
    """The payoffs of one tree, in chips or prize equity won since the hand began."""

    def __init__(self, tree: TableTree, model: FlopModel | None) -> None:
        self._model, self._is_icm = model, tree.rules.tournament is not None
        sizes = np.array([len(ending.node.state.live) for ending in tree.endings])
        self._groups = [_Endings(tree, np.flatnonzero(sizes == size)) for size in set(sizes)]
        shape = len(tree.rules.seats), len(sizes)
        rivals, term_of = np.full((*shape, MOST_AT_A_SHOWDOWN - 1), -1), np.zeros(shape, int)
        self.totals, terms = np.zeros(len(sizes)), 1  # what all the seats win together
        for group in self._groups:
            self.totals[group.places] = group.worth.sum(axis=2).mean(axis=1)
            flops = group.places[group.has_play]
            for k, seats in enumerate(group.live.T):
                rivals[seats, group.places, : group.size - 1] = np.delete(group.live, k, axis=1)
                term_of[seats[group.has_play], flops] = range(terms, terms + len(flops))
                terms += len(flops)
        self.pays = EndingPays(
            np.array([ending.rows for ending in tree.endings]),
            rivals,
            np.zeros((*shape, SETS_OF_RIVALS), np.float32),
            np.zeros(shape, np.float32),
            term_of,
            np.zeros((terms, CLASSES), np.float32),
        )
        for group in self._groups:
            group.fill_in(self.pays, group.worth)

    def checked_down(self) -> EndingPays:
        """Return the payoffs if nobody ever bet after the flop."""
        pays = self.pays._replace(beating=self.pays.beating.copy(), terms=0 * self.pays.terms)
        for group in self._groups:
            group.fill_in(pays, group.checked_down)
        return pays

    def follow(self, reach: Floats, step: float) -> None:
        """Move the flops' terms by a `step` towards those of the ranges in `reach` [rows, 169]."""
        shares = reach @ SHARE_OF_DEALS
        for group in self._groups:
            if group.size == 1:
                continue
            rows = self.pays.rows[group.places]
            live_rows = np.take_along_axis(rows, group.live, axis=1)
            all_but_the_rarest = np.sort(shares[rows], axis=1)[:, 1:].prod(axis=1)
            if self._model:
                due = group.value_flops(self._model, reach, live_rows, all_but_the_rarest, step)
                group.fill_in_terms(self.pays, due)
            if self._is_icm:
                group.chances = group.order_chances(reach[live_rows])
                group.fill_in(self.pays, group.worth)


class _Endings:
    """The endings that have the same number of players left."""

    def __init__(self, tree: TableTree, places: Ints) -> None:
        rules, self.places = tree.rules, places
        states = [tree.endings[place].node.state for place in places]
        self.live = np.array([state.live for state in states])
        self.size = self.live.shape[1]
        self._orders = list(permutations(range(self.size)))  # of the live seats, best hand first
        self._pairs = list(combinations(range(self.size), 2))
        chips = Chips(rules.rake if self.size > 1 else Rake())

        def won(order: tuple[int, ...], ties: bool = False) -> Floats:
            strengths = np.zeros((len(states), len(rules.seats)))
            if not ties:
                np.put_along_axis(strengths, self.live[:, order], -np.arange(self.size), axis=1)
            return np.array(list(map(chips.worth, states, strengths.tolist())))

        by_order = np.stack([won(order) for order in self._orders], axis=1)
        self.worth = worth_of(by_order, rules)  # [endings, orders, seats]
        self.checked_down = self.worth.copy()
        self.chances: Floats = np.ones(self.worth.shape[:2])  # of each order of the hands
        self._tying = np.zeros_like(self.worth[:, 0])
        if self.size == 2 and rules.tournament:
            self._tying = worth_of(won((0, 1), ties=True), rules) - self.worth.mean(axis=1)

        behind = np.array([[state.behind(seat) for seat in state.live] for state in states])
        self._pots = np.array([state.pot for state in states])
        self._stacks = behind[:, self._pairs].min(axis=2) if self._pairs else 0 * behind
        self.has_play: Flags = (self._stacks > 0).any(axis=1)
        self._terms = np.zeros((self.has_play.sum(), len(self._pairs), 2, CLASSES), np.float32)
        self._is_valued = np.zeros(len(states), bool)
        if self.has_play.any() and (rules.tournament or rules.rake.share):
            self._charge_for_later_bets(by_order, rules)

    def fill_in(self, pays: EndingPays, worth: Floats) -> None:
        chances = self.chances
        weighed = worth * chances[:, :, None]
        pays.beating[:, self.places, 0] = (weighed.sum(axis=1) / chances.sum(axis=1)[:, None]).T
        every = np.arange(len(self.places))
        for k, seats in enumerate(self.live.T):
            beats, to_sums = _beaten_sets(self.size, k)
            by_set = (weighed[every, :, seats] @ beats) / (chances @ beats)
            pays.beating[seats, self.places, : len(to_sums)] = by_set @ to_sums
            pays.tying[seats, self.places] = self._tying[every, seats]

    def order_chances(self, ranges: Floats) -> Floats:
        """Rank whole ranges by their shares against each other, as Plackett and Luce do."""
        log_strength = np.zeros(self.live.shape)
        ranges = ranges / np.maximum(ranges.max(axis=2, keepdims=True), 1e-30)
        for pair, (a, b) in enumerate(self._pairs):
            met, won = (ranges[:, b] @ matrix.T for matrix in (FITS, pair_odds().wins))
            won[self.has_play] += met[self.has_play] * self._terms[:, pair, 0]
            deals = ranges[:, a] * SHARE_OF_DEALS
            share = ratio((deals * won).sum(axis=1), (deals * met).sum(axis=1), missing=0.5)
            share = np.clip(share, 0.05, 0.95)
            log_strength[:, (a, b)] += np.log(share / (1 - share))[:, None] * (1, -1) / self.size
        in_order = np.exp(log_strength)[:, self._orders]
        return (in_order / np.cumsum(in_order[..., ::-1], axis=2)[..., ::-1]).prod(axis=2)

    def value_flops(
        self, model: FlopModel, reach: Floats, rows: Ints, chance: Floats, step: float
    ) -> Flags:
        """Return which endings were valued."""
        due = self.has_play & ((chance > TOO_RARE) | ~self._is_valued)
        if not due.any():
            return due
        self._is_valued |= due
        spr = self._stacks[due] / self._pots[due, None]
        ranges = reach[rows[due][:, self._pairs]].reshape(-1, 2, CLASSES)
        terms = model.terms(FlopSpots(ranges, spr.ravel())).reshape(*spr.shape, 2, CLASSES)
        self._terms[due[self.has_play]] += step * (terms - self._terms[due[self.has_play]])
        return due

    def fill_in_terms(self, pays: EndingPays, due: Flags) -> None:
        terms = self._terms[due[self.has_play]]
        own_rows = pays.term_of[self.live[due], self.places[due, None]]
        pays.terms[own_rows] = 0
        for pair, both in enumerate(self._pairs):
            for side, (k, rival) in enumerate((both, both[::-1])):
                swing = self.worth[:, self._order(k, rival)] - self.worth[:, self._order(rival, k)]
                at_stake = swing[due, self.live[due, k]] / (self.size - 1)
                pays.terms[own_rows[:, k]] += at_stake[:, None] * terms[:, pair, side]

    def _order(self, first: int, second: int) -> int:
        return next(k for k, order in enumerate(self._orders) if order[:2] == (first, second))

    def _charge_for_later_bets(self, won: Floats, rules: TableRules) -> None:
        flops = np.flatnonzero(self.has_play)
        every, live, playing = np.arange(len(flops)), self.live[flops], self._stacks[flops] > 0
        change = np.zeros((len(flops), len(rules.seats)))
        for pair, (a, b) in enumerate(self._pairs):
            moved = self._moved_by_later_bets(won, rules, pair)
            if rules.tournament:
                swing = self.checked_down[flops, self._order(a, b)]
                swing = np.abs(swing - self.checked_down[flops, self._order(b, a)])
                moved = _as_played_for_prizes(moved, swing, live[:, (a, b)])
            change += (playing[:, pair] / playing.sum(axis=1))[:, None] * moved
        if rules.tournament:  # whose risk costs a weak hand as much as a strong one
            self.worth[flops] += change[:, None]
            return
        for place, (first, *_) in enumerate(self._orders):  # the rake is the winner's to pay
            self.worth[flops, place, live[:, first]] += self.size * change[every, live[:, first]]

    def _moved_by_later_bets(self, won: Floats, rules: TableRules, pair: int) -> Floats:
        """Return [flops, seats]: what they change on average, if either of a pair may win them."""
        flops = np.flatnonzero(self.has_play)
        every, pots, live = np.arange(len(flops)), self._pots[flops], self.live[flops]
        rake = np.vectorize(rules.rake.of, otypes=[float])
        moved = np.zeros((len(flops), len(rules.seats)))
        for winner, loser in permutations(self._pairs[pair]):
            order = self._order(winner, loser)
            for size, chance in LATER_BETS.items():
                bet = np.minimum(size * pots, self._stacks[flops, pair])
                after = won[flops, order]
                after[every, live[:, winner]] += bet - (rake(pots + 2 * bet) - rake(pots))
                after[every, live[:, loser]] -= bet
                moved += chance / 2 * (worth_of(after, rules) - self.checked_down[flops, order])
        return moved


def _as_played_for_prizes(moved: Floats, swing: Floats, two: Ints) -> Floats:
    """Return what the later bets really move. What the `two` seats lose, the others gain."""
    before, pot = (np.take_along_axis(one, two, axis=1) for one in (moved, swing))
    after = -pot * PRIZE_RISK.cost(ratio(-before, pot, missing=0.0))
    is_a_risk = before.sum(axis=1) < -ROUNDING * pot.sum(axis=1)
    found = moved * ratio(-after.sum(axis=1), -before.sum(axis=1) * is_a_risk, missing=0.0)[:, None]
    np.put_along_axis(found, two, after, axis=1)
    return found


def worth_of(won: Floats, rules: TableRules) -> Floats:
    """Turn chips won, by seat on the last axis, into what they are worth."""
    if rules.tournament is None:
        return won.copy()
    stacks = np.array(rules.began) + won.reshape(-1, won.shape[-1])
    distinct, row = np.unique(stacks.round(9), axis=0, return_inverse=True)
    equities = rules.tournament.equities(distinct, rules.began)[row.ravel()]
    return equities.reshape(won.shape) - worth_before(rules)


def worth_before(rules: TableRules) -> Floats:
    """Return each seat's prize equity before the hand. In a cash game the count starts from 0."""
    if rules.tournament is None:
        return np.zeros(len(rules.began))
    return rules.tournament.equities(np.array([rules.began]), rules.began)[0]


@cache
def _beaten_sets(size: int, player: int) -> tuple[Floats, Floats]:
    """Return which set of rivals a player beats in each order, and Möbius's inversion over sets."""
    rivals, sets = [k for k in range(size) if k != player], range(2 ** (size - 1))
    beaten = [
        sum(1 << bit for bit, k in enumerate(rivals) if order.index(k) > order.index(player))
        for order in permutations(range(size))
    ]
    within = np.array([[part & whole == part for whole in sets] for part in sets], float)
    return np.eye(len(sets))[beaten], np.linalg.inv(within)
