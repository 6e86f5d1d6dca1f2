"""What each ending of a table's tree pays, in the form that the kernels take.

A seat's payoff depends on which of its rivals it beats, and that is all that its own cards are
asked. The rest depends on whole ranges and changes slowly: the flop's term, the folded cards, and
under ICM how the other players finish among themselves. It is worked out from the average strategy
now and then.
"""

from functools import cache
from itertools import combinations, permutations
from typing import NamedTuple

import numpy as np

from polarize.betting.preset_spots import TABLE_SEATS
from polarize.core.arrays import Flags, Floats, Ints, ratio
from polarize.core.cards import CLASSES
from polarize.equity.class_odds import FITS, SHARE_OF_DEALS, pair_odds
from polarize.table.endings import ChipWorth, Endings
from polarize.table.flop_terms import FlopTerms
from polarize.table.flop_values import FlopModel
from polarize.table.folded_cards import equity_changes
from polarize.table.tree import TableTree

CROWD = 5  # players at a showdown, from which their orders are too many to go through


class EndingPays(NamedTuple):
    """For each seat and ending, a payoff as a sum over sets of rivals.

    It is the sum of beating[set] times the chance of beating all of that set, plus `tying` times
    the chance of a heads-up tie, plus a term. Bit k of a set is the k-th rival. In a crowd
    the rivals come deepest first, and set k is the first k of them.
    """

    rows: Ints  # [endings, seats]
    is_live: Flags  # [endings, seats]
    rivals: Ints  # [seats, endings, 9] and then -1; none for a seat that folded
    beating: Floats  # [seats, endings, 9]
    tying: Floats  # [seats, endings]
    term_of: Ints  # [seats, endings] a row of `terms`; row 0 is nothing
    terms: Floats  # [rows, 169]


class TablePayoffs:
    """The payoffs of one tree, in chips or prize equity won since the hand began."""

    def __init__(self, tree: TableTree, model: FlopModel) -> None:
        rules, chip_worth = tree.rules, tree.rules.chip_worth
        endings = Endings.of([ending.node.state for ending in tree.endings], rules.rake)
        rows, is_live = np.array([ending.rows for ending in tree.endings]), endings.claims > 0
        self._flops, self._has_prizes = FlopTerms(tree, endings, rows, model), bool(rules.prizes)
        sizes, shape = is_live.sum(axis=1), (*is_live.T.shape, len(TABLE_SEATS))
        self.pays = EndingPays(
            rows,
            is_live,
            np.full(shape, -1, np.int8),
            np.zeros(shape, np.float32),
            np.zeros(shape[:2], np.float32),
            self._flops.term_of,
            np.zeros_like(self._flops.terms),
        )
        self._of_folded_cards, self._mean_of_flops = np.zeros(
            (2, *self.pays.terms.shape), np.float32
        )
        self._counted, self._weights = 0.0, np.zeros(len(rows))
        self._groups = [
            (_Crowds if size >= CROWD else _Showdowns)(endings, sizes == size, chip_worth)
            for size in np.unique(sizes)
        ]
        self._totals = np.zeros(len(rows))
        for group in self._groups:
            self._totals[group.places] = group.worth.sum(axis=2).mean(axis=1)
            group.fill_in(self.pays)

    @property
    def has_flops(self) -> bool:
        return self._flops.are_played

    @property
    def totals(self) -> Floats:
        """What all the seats win together, at each ending."""
        return self._totals + self._flops.totals

    def count(self, weight: float) -> None:
        """Add the flops' terms as they stand to their mean."""
        self._counted += weight
        self._mean_of_flops -= self._flops.terms  # in place, since these are large
        self._mean_of_flops *= 1 - weight / self._counted
        self._mean_of_flops += self._flops.terms

    def hold(self) -> None:
        """Go on with that mean."""
        self._flops.terms[:], self.pays.terms[:] = self._mean_of_flops, self.on_average().terms

    def on_average(self) -> EndingPays:
        """Return the payoffs that an average strategy has been an answer to."""
        return self.pays._replace(terms=self._mean_of_flops + self._of_folded_cards)

    def checked_down(self) -> EndingPays:
        """Return the payoffs if nobody ever bet after the flop."""
        beating = self.pays.beating.copy()
        beating[:, :, 0] -= self._flops.to_bystanders
        return self.pays._replace(beating=beating, terms=self._of_folded_cards)

    def errors(self) -> EndingPays:
        """Return, as payoffs, how far each flop's worth may be off."""
        pays, beating = self.pays, np.zeros_like(self.pays.beating)
        beating[:, :, 0] = self._flops.errors
        return pays._replace(beating=beating, tying=0 * pays.tying, term_of=0 * pays.term_of)

    def follow(self, reach: Floats, rare: float = 0.0, weight: float = 1.0) -> None:
        """Work out the terms for the ranges in `reach` [rows, 169], and add them to their mean.

        `weight` is that of all the ranges so far, with these. An ending that the other seats come
        to less often than `rare` keeps its old terms.
        """
        shares = np.sort((reach @ SHARE_OF_DEALS)[self.pays.rows], axis=1)
        are_due = shares[:, 1:].prod(axis=1) >= rare
        steps = are_due * (1 - self._weights / weight)
        self._weights[are_due] = weight
        self._flops.follow(reach, steps)
        self._mind_the_folded_cards(reach, steps)
        np.add(self._flops.terms, self._of_folded_cards, self.pays.terms)
        if self._has_prizes:
            for group in self._groups:
                rows = np.take_along_axis(self.pays.rows[group.places], group.live, axis=1)
                group.weigh_the_orders(reach, rows)
                group.fill_in(self.pays)
            self.pays.beating[:, :, 0] += self._flops.to_bystanders

    def _mind_the_folded_cards(self, reach: Floats, steps: Floats) -> None:
        pays = self.pays
        places = np.flatnonzero(steps * (pays.is_live.sum(axis=1) == 2))
        ends, seats = np.nonzero(pays.is_live[places])
        changes = equity_changes(reach, pays.rows[places], pays.is_live[places])
        swings, rows = pays.beating[seats, places[ends], 1:2], pays.term_of[seats, places[ends]]
        moved = swings * changes.reshape(-1, CLASSES) - self._of_folded_cards[rows]
        self._of_folded_cards[rows] += steps[places[ends], None] * moved


class _Showdowns:
    """The endings that have the same number of players left."""

    def __init__(self, endings: Endings, are_these: Flags, chip_worth: ChipWorth) -> None:
        self.places, before = np.flatnonzero(are_these), chip_worth.before
        self._endings = own = endings.at(self.places)
        self.live = np.nonzero(own.claims)[1].reshape(len(self.places), -1)
        count, self.size = self.live.shape
        self._orders = self._orders_of(self.size)
        strengths = np.zeros((count, len(self._orders), len(before)))
        np.put_along_axis(
            strengths, self.live[:, self._orders], self.size - np.arange(self.size), 2
        )
        each, flat = own.at(np.arange(count).repeat(len(self._orders))), (-1, len(before))
        self.worth = (
            each.worth(strengths.reshape(flat), chip_worth).reshape(strengths.shape) - before
        )
        self._chances = np.ones(self.worth.shape[:2])  # of each order of the hands
        self._tying = np.zeros_like(self.worth[:, 0])
        if self.size == 2 and chip_worth.prizes:
            split = each.won(strengths.reshape(flat)).reshape(strengths.shape).mean(axis=1)
            self._tying = chip_worth.worth(split) - before - self.worth.mean(axis=1)

    @staticmethod
    def _orders_of(size: int) -> Ints:
        """Return orders of the live seats, the best hand first."""
        return np.array([*permutations(range(size))])

    def fill_in(self, pays: EndingPays) -> None:
        chances, every = self._chances, np.arange(len(self.places))
        weighed = self.worth * chances[:, :, None]
        pays.beating[:, self.places, 0] = (weighed.sum(axis=1) / chances.sum(axis=1)[:, None]).T
        for player, seats in enumerate(self.live.T):
            rivals, by_set = self._for_one(player, weighed[every, :, seats])
            pays.rivals[seats, self.places, : self.size - 1] = rivals
            pays.beating[seats, self.places, : by_set.shape[1]] = by_set
            pays.tying[seats, self.places] = self._tying[every, seats]

    def _for_one(self, player: int, weighed: Floats) -> tuple[Ints, Floats]:
        """From a player's worth in each order times its chance, return `rivals` and `beating`."""
        beats, to_sums = _beaten_sets(self.size, player)
        by_set = (weighed @ beats) / (self._chances @ beats)
        return np.delete(self.live, player, axis=1), by_set @ to_sums

    def weigh_the_orders(self, reach: Floats, rows: Ints) -> None:
        """Rank whole ranges by their shares against each other, as Plackett and Luce do."""
        distinct, place = np.unique(rows, return_inverse=True)
        ranges = reach[distinct] / np.maximum(reach[distinct].max(axis=1, keepdims=True), 1e-30)
        deals, met, won = ranges * SHARE_OF_DEALS, ranges @ FITS.T, ranges @ pair_odds().wins.T
        log_strength = np.zeros(self.live.shape)
        for a, b in combinations(range(self.size), 2):
            wins, meetings = (np.vecdot(deals[place[:, a]], one[place[:, b]]) for one in (won, met))
            share = np.clip(ratio(wins, meetings, missing=0.5), 0.05, 0.95)
            log_strength[:, (a, b)] += np.log(share / (1 - share))[:, None] * (1, -1) / self.size
        in_order = np.exp(log_strength)[:, self._orders]
        self._chances = (in_order / np.cumsum(in_order[..., ::-1], axis=2)[..., ::-1]).prod(axis=2)


class _Crowds(_Showdowns):
    """A player takes a pot by beating all who are in it, and those are always the deepest rivals.

    So for chips it is enough to know the deepest rival who is not beaten. For prizes, that rival
    is taken to have the best hand, and the player the next best.
    """

    @staticmethod
    def _orders_of(size: int) -> Ints:
        pairs = permutations(range(size), 2)
        return np.array([[*pair, *(k for k in range(size) if k not in pair)] for pair in pairs])

    def _for_one(self, player: int, weighed: Floats) -> tuple[Ints, Floats]:
        rivals = np.delete(self.live, player, axis=1)
        claims = np.take_along_axis(self._endings.claims, rivals, axis=1)
        deepest_first = np.argsort(-claims, axis=1, kind="stable")
        losing = np.take_along_axis(weighed[:, self._orders[:, 1] == player], deepest_first, axis=1)
        winning = weighed[:, self._orders[:, 0] == player].mean(axis=1)
        by_set = np.diff(np.c_[losing, winning], axis=1, prepend=0)
        return np.take_along_axis(rivals, deepest_first, axis=1), by_set

    def weigh_the_orders(self, reach: Floats, rows: Ints) -> None:
        """All count alike."""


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
