"""The matrices that stand in for a flop's cards to come. They know nothing of the betting.

Buckets blur a showdown. So each street pays what the next one misses of its own pot, and only the
later bets rest on the coarser buckets.
"""

from weakref import WeakValueDictionary

import numpy as np

from polarize.core.arrays import Flags, Floats, Ints
from polarize.core.cards import fitting
from polarize.jit.compiling import inner_kernel
from polarize.jit.threads import in_threads
from polarize.jit.vectors import aligned
from polarize.solver.cpu.hand_order import padded
from polarize.solver.fast.matrices import PANEL, in_panels, in_whole_panels, product
from polarize.solver.fast.river_buckets import BUCKETS, CLUSTERS, STEPS, river_buckets
from polarize.solver.fast.turn_buckets import Bucketing, bucketing, matchups, turn_range
from polarize.solver.game import Game

# A turn's matrices for one player's values. The first three, a river's, are in the order of `pays`.
RIVER_MET, RIVER_LEAD, RIVER_TIES, INTO_RIVERS, OUT_OF_RIVERS, TURN_MISSED, TURN_MET = range(7)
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
        self.widths = np.array([[one.width for one in both] for both in self._bucketings]).T
        self.shapes = np.array(
            [[_shapes(both[p], both[1 - p]) for both in self._bucketings] for p in range(2)]
        )
        sizes = self.shapes.prod(axis=3)
        self.starts = (np.cumsum(sizes) - sizes.ravel()).reshape(sizes.shape)
        self._hands = [padded(len(held) + 1) for held in self._combos]

    @property
    def floats(self) -> int:
        return int(self.shapes.prod(axis=3).sum() + 3 * np.prod(self._hands))

    def build(self) -> None:
        if hasattr(self, "flop_missed"):
            return
        turns = len(self.deals)
        self.matrices = aligned(self.shapes.prod(axis=3).sum())
        self.of_hand = [np.zeros((turns, hands), np.uint16) for hands in self._hands]
        self._on_rivers: dict[tuple[int, int], Ints] = {}
        fits = fitting(*self._combos)
        missed = np.zeros([*map(in_whole_panels, self._hands)], np.float32)
        batches = [
            some
            for suit in np.unique(self._suits)
            for some in np.array_split(np.flatnonzero(self._suits == suit), BATCHES_A_SUIT)
            if len(some)
        ]
        for some, by_hand in zip(batches, in_threads(self._build_turns, batches), strict=True):
            _add_missed(missed, fits, self.of_hand[0][some], by_hand)
        by_player = missed.T[: fits.shape[1]], -missed[: len(fits)]
        self.flop_missed = [np.ascontiguousarray(in_panels(one)) for one in by_player]

    def panels(self, player: int, turn: int, matrix: int) -> Floats:
        start, (blocks, inner, outer) = (
            self.starts[player, turn, matrix],
            self.shapes[player, turn, matrix],
        )
        found = self.matrices[start : start + blocks * inner * outer]
        return found.reshape(blocks, outer // PANEL, inner, PANEL)

    def river_buckets(self, player: int, turn: int) -> Ints:
        """Return [rivers, combos]: the bucket that each hand is in on each river."""
        hands = self.of_hand[player][turn, : len(self._combos[player])]
        return self._on_rivers[player, turn][:, hands]

    def _build_turns(self, turns: Ints) -> Floats:
        """Return [2, turns, OOP's buckets, IP's hands]: the lead if they fit, and as buckets."""
        boards, buckets = [self.deals[turn].board for turn in turns], self._bucketings[turns[0]]
        both = oop, ip = [turn_range(buckets[p], self._weights[p], boards) for p in range(2)]
        found = matchups(oop, ip, self._combos)
        of_bucket, moves, pays = river_buckets(oop, ip, found)
        blurred = found.fit * found.lead
        by_hand = np.empty((2, *blurred.shape[:2], ip.of_hand.shape[1]), np.float32)
        for k, turn in enumerate(turns):
            self._lay_out(turn, found.fit[k], blurred[k], moves[0][k], moves[1][k], pays[k])
            for player, held in enumerate(both):
                self.of_hand[player][turn] = buckets[player].width - 1
                self.of_hand[player][turn, : held.of_hand.shape[1]] = held.of_hand[k]
                self._on_rivers[player, turn] = of_bucket[player][k]
            for into, leads in zip(by_hand, (found.lead, blurred), strict=True):
                (self.deals[turn].stands_for * leads[k]).take(ip.of_hand[k], 1, into[k], "clip")
        return by_hand

    def _lay_out(
        self,
        turn: int,
        fit: Floats,
        lead: Floats,
        oop_moves: Floats,
        ip_moves: Floats,
        pays: Floats,
    ) -> None:
        met, river_lead, ties = pays.transpose(2, 0, 3, 1)
        on_rivers = product(product(oop_moves, in_panels(river_lead)), in_panels(ip_moves.T))
        missed = lead - on_rivers
        for_oop = *pays.transpose(2, 0, 1, 3), ip_moves, oop_moves.T, missed.T, fit.T
        for_ip = met, -river_lead, ties, oop_moves, ip_moves.T, -missed, fit
        for player, own in enumerate((for_oop, for_ip)):
            for matrix, entries in enumerate(own):
                panels = self.panels(player, turn, matrix)
                panels[:] = in_panels(entries)[:, :, : panels.shape[2]]


def _shapes(own: Bucketing, other: Bucketing) -> list[tuple[int, int, int]]:
    """Return each matrix's blocks, and each block's inner and outer size."""
    on_rivers, on_the_turn = (CLUSTERS, STEPS, STEPS), (1, len(other.first), own.width)
    into, out_of = (1, len(other.first), BUCKETS), (1, BUCKETS, own.width)
    return [on_rivers, on_rivers, on_rivers, into, out_of, on_the_turn, on_the_turn]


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
