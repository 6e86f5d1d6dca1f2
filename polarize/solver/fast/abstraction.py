"""The matrices that stand in for a flop's cards to come. They know nothing of the betting.

Buckets blur a showdown. So each street pays what the next one misses of its own pot, and only the
later bets rest on the coarser buckets.
"""

import threading
from itertools import combinations, permutations
from weakref import WeakValueDictionary

import numpy as np

from polarize.core.arrays import Flags, Floats, Ints
from polarize.core.cards import fitting
from polarize.jit.compiling import inner_kernel
from polarize.jit.threads import in_threads
from polarize.jit.vectors import aligned
from polarize.solver.cpu.hand_order import padded
from polarize.solver.fast.matrices import PANEL, in_panels, in_whole_panels, product
from polarize.solver.fast.river_buckets import BUCKETS, CLUSTERS, STEPS, Pair, river_buckets
from polarize.solver.fast.turn_buckets import Bucketing, bucketing, matchups, turn_range
from polarize.solver.game import Game

# A turn's matrices take one rival's reach to a player's values, which is one *view*. The first
# three, a river's, are in the order of `pays`. Only three players need the last two.
RIVER_MET, RIVER_LEAD, RIVER_TIES, INTO_RIVERS, OUT_OF_RIVERS, TURN_MISSED, TURN_MET = range(7)
TURN_LEAD, TURN_MET_MISSED = 7, 8
BATCHES_A_SUIT = 2  # of turns, for the threads to share

_in_use: WeakValueDictionary[object, "Abstraction"] = WeakValueDictionary()


def abstraction_of(game: Game) -> "Abstraction":
    """Solves of the same ranges share one, whatever their trees and locks."""
    key = game.spot.board, game.weights.tobytes(), game.renamings.tobytes()
    return _in_use.get(key) or _in_use.setdefault(key, Abstraction(game))


class Abstraction:
    """Every turn's buckets and matrices. It takes no memory until `build`."""

    def __init__(self, game: Game) -> None:
        self._weights, self._combos, self.deals = game.weights, game.spot.combos, game.deals[1]
        self._suits = np.array([deal.board[-1] % 4 for deal in self.deals])
        by_suit = {
            suit: [bucketing(held, deal.board) for held in self._combos]
            for suit, deal in dict(zip(self._suits, self.deals, strict=True)).items()
        }
        self._bucketings = [by_suit[suit] for suit in self._suits]
        self.widths = np.array([[one.width for one in each] for each in self._bucketings]).T
        self._pairs = [*combinations(game.spot.players, 2)]
        self._matrices_a_view = TURN_LEAD if len(self._combos) == 2 else TURN_MET_MISSED + 1
        # [player, rival, turn, matrix]
        shape = len(self._combos), len(self._combos), len(self.deals), self._matrices_a_view
        self.shapes = np.zeros((*shape, 3), int)
        for own, rival in permutations(game.spot.players, 2):
            each = [_shapes(on_a_turn[own], on_a_turn[rival]) for on_a_turn in self._bucketings]
            self.shapes[own, rival] = np.array(each)[:, : self._matrices_a_view]
        self._sizes = self.shapes.prod(axis=-1)
        self.starts = (np.cumsum(self._sizes) - self._sizes.ravel()).reshape(shape)
        self._hands = [padded(len(held) + 1) for held in self._combos]
        self._building = threading.Lock()

    @property
    def floats(self) -> int:
        return int(
            self._sizes.sum() + 3 * sum(self._hands[a] * self._hands[b] for a, b in self._pairs)
        )

    def build(self) -> None:
        """Solves in two threads may share it, and a second build would spoil the first."""
        with self._building:
            if not hasattr(self, "flop_missed"):
                self._build()

    def _build(self) -> None:
        turns = len(self.deals)
        self.matrices = aligned(self._sizes.sum())
        self.of_hand = [np.zeros((turns, hands), np.uint16) for hands in self._hands]
        self._on_rivers: dict[tuple[int, int], Ints] = {}
        fits = {(a, b): fitting(self._combos[a], self._combos[b]) for a, b in self._pairs}
        missed = {
            pair: np.zeros([in_whole_panels(self._hands[one]) for one in pair], np.float32)
            for pair in self._pairs
        }
        batches = [
            some
            for suit in np.unique(self._suits)
            for some in np.array_split(np.flatnonzero(self._suits == suit), BATCHES_A_SUIT)
            if len(some)
        ]
        for some, by_hand in zip(batches, in_threads(self._build_turns, batches), strict=True):
            for pair in self._pairs:
                _add_missed(missed[pair], fits[pair], self.of_hand[pair[0]][some], by_hand[pair])
        self.flop_missed = {
            view: np.ascontiguousarray(in_panels(matrix[: len(self._combos[view[1]])]))
            for (a, b), lead in missed.items()
            for view, matrix in (((a, b), lead.T), ((b, a), -lead))
        }

    def panels(self, view: Pair, turn: int, matrix: int) -> Floats:
        start, (blocks, inner, outer) = (
            one[view][turn, matrix] for one in (self.starts, self.shapes)
        )
        found = self.matrices[start : start + blocks * inner * outer]
        return found.reshape(blocks, outer // PANEL, inner, PANEL)

    def river_buckets(self, player: int, turn: int) -> Ints:
        """Return [rivers, combos]: the bucket that each hand is in on each river."""
        hands = self.of_hand[player][turn, : len(self._combos[player])]
        return self._on_rivers[player, turn][:, hands]

    def _build_turns(self, turns: Ints) -> dict[Pair, Floats]:
        """Return, for each pair, the earlier player's lead if two hands fit, and as buckets.

        That is [2, turns, the earlier's buckets, the later's hands].
        """
        boards, buckets = [self.deals[turn].board for turn in turns], self._bucketings[turns[0]]
        ranges = [turn_range(*own, boards) for own in zip(buckets, self._weights, strict=True)]
        found = {
            (a, b): matchups(ranges[a], ranges[b], (self._combos[a], self._combos[b]))
            for a, b in self._pairs
        }
        of_bucket, moves, pays = river_buckets(ranges, found)
        for k, turn in enumerate(turns):
            for player, held in enumerate(ranges):
                self.of_hand[player][turn] = buckets[player].width - 1
                self.of_hand[player][turn, : held.of_hand.shape[1]] = held.of_hand[k]
                self._on_rivers[player, turn] = of_bucket[player][k]
        by_hand = {}
        for (a, b), (fit, lead, _) in found.items():
            blurred, later = fit * lead, ranges[b].of_hand
            by_hand[a, b] = np.empty((2, *blurred.shape[:2], later.shape[1]), np.float32)
            for k, turn in enumerate(turns):
                tables = fit[k], blurred[k], moves[a][k], moves[b][k], pays[a, b][k]
                self._lay_out((a, b), turn, *tables)
                for into, leads in zip(by_hand[a, b], (lead, blurred), strict=True):
                    (self.deals[turn].stands_for * leads[k]).take(later[k], 1, into[k], "clip")
        return by_hand

    def _lay_out(
        self,
        pair: Pair,
        turn: int,
        fit: Floats,
        lead: Floats,
        oop_moves: Floats,
        ip_moves: Floats,
        pays: Floats,
    ) -> None:
        def missed_of(on_the_turn: Floats, by_bucket: Floats) -> Floats:
            dealt = product(oop_moves, in_panels(by_bucket))
            return on_the_turn - product(dealt, in_panels(ip_moves.T))

        met, river_lead, ties = pays.transpose(2, 0, 3, 1)
        missed = missed_of(lead, river_lead)
        for_oop = [*pays.transpose(2, 0, 1, 3), ip_moves, oop_moves.T, missed.T, fit.T]
        for_ip = [met, -river_lead, ties, oop_moves, ip_moves.T, -missed, fit]
        if self._matrices_a_view > TURN_LEAD:
            met_missed = missed_of(fit, met)
            for_oop += [lead.T, met_missed.T]
            for_ip += [-lead, met_missed]
        for view, own in ((pair, for_oop), ((pair[1], pair[0]), for_ip)):
            for matrix, entries in enumerate(own):
                panels = self.panels(view, turn, matrix)
                panels[:] = in_panels(entries)[:, :, : panels.shape[2]]


def _shapes(own: Bucketing, other: Bucketing) -> list[tuple[int, int, int]]:
    """Return each matrix's blocks, and each block's inner and outer size."""
    on_rivers, on_the_turn = (CLUSTERS, STEPS, STEPS), (1, len(other.first), own.width)
    into, out_of = (1, len(other.first), BUCKETS), (1, BUCKETS, own.width)
    return [on_rivers, on_rivers, on_rivers, into, out_of, *[on_the_turn] * 4]


@inner_kernel
def _add_missed(missed: Floats, fits: Flags, of_hand: Ints, by_hand: Floats) -> None:
    """Add to [OOP's hands, IP's] what some turns' buckets miss, by blurring who blocks whom."""
    for hand in range(len(fits)):
        row, fit = missed[hand], fits[hand]
        for turn in range(len(of_hand)):
            lead, blurred = (
                by_hand[0, turn, of_hand[turn, hand]],
                by_hand[1, turn, of_hand[turn, hand]],
            )
            for other in range(len(fit)):
                row[other] += np.float32(fit[other]) * lead[other] - blurred[other]
