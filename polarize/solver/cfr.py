"""Discounted counterfactual regret minimization (Brown and Sandholm, 2019), in steps.

`Blueprint` says what a solve needs before any of it is taken. A `Solver` then allocates, steps,
measures and reads.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from polarize.betting.spot import Spot
from polarize.betting.tree import Kind
from polarize.core.arrays import Floats, Ints, ratio
from polarize.core.cards import COMBOS, bits_of, fitting, weight_met
from polarize.equity.pairs import pair_equity
from polarize.jit.octets import DROPPED_BITS
from polarize.jit.threads import THREADS
from polarize.solver import seating
from polarize.solver.deals import Deal, deals_of, renamings_of
from polarize.solver.decisions import FOLLOW, RESPOND, TRAIN, Pass
from polarize.solver.plan import layout_of, payoff
from polarize.solver.rivers import Rivers
from polarize.solver.seating import padded
from polarize.solver.stage import Kept, Stage
from polarize.solver.streets import Street

# Past regret is kept in the share t^α / (t^α + 1), negative regret is dropped as in CFR+, and
# iteration t weighs about t^γ in the average.
ALPHA = 1.5
GAMMA = 4
FORGOTTEN = 5  # iterations, which are too far from any equilibrium to count in the average
GOLDEN = (5**0.5 - 1) / 2  # its multiples spread more evenly than random numbers
HEADROOM = 64  # times the largest value, which packed regrets can hold


class Blueprint:
    """`frozen` never shows the cards to come. `packing` keeps the rivers' numbers in 16 bits."""

    def __init__(
        self, spot: Spot, *, frozen: bool = False, packing: bool = False, symmetry: bool = True
    ) -> None:
        self.spot, self.frozen, self.packing = spot, frozen, packing
        tree, weights = spot.tree, spot.weights
        self.weights = weights / weights.max(axis=1, keepdims=True)
        self.combos = spot.combos
        self.renamings = renamings_of(spot) if symmetry and not frozen else np.zeros(1, int)
        if frozen:
            self.deals = [[Deal(spot.board, 1, self.renamings, range(1))] for _ in tree.streets]
        else:
            self.deals = deals_of(spot.board, self.renamings)
        largest = max(tree.pot_at(node) for nodes in tree.streets for node in nodes)
        self.scale = 1 / (HEADROOM * COMBOS * largest)
        # Rivers are too many to keep, unless the tree is only there for them.
        last = len(tree.streets) - 1
        self.kept_streets = last + (last == 0 or tree.streets[0][0].kind is Kind.CHANCE)
        self.layouts = [
            layout_of(spot, street, self.scale, whole=frozen or street < self.kept_streets)
            for street in range(last + 1)
        ]

    @property
    def memory(self) -> int:
        """Return the bytes that solving and reading take."""
        in_place = np.array([padded(len(held) + 1) for held in self.combos])
        total = 3 * 8 * in_place.prod() * self.frozen
        for street, (layout, deals) in enumerate(zip(self.layouts, self.deals, strict=True)):
            rows, columns, each = np.array(layout.stored_rows), in_place * len(deals), 4
            if street + 1 == len(self.layouts) and not self.frozen:
                boards = [deal.board for deal in deals]
                columns = np.array([seating.widths(held, boards).sum() for held in self.combos])
                distinct = len(set(map(bits_of, boards))) / len(boards)
                total += seating.BYTES_PER_SEAT * columns.sum() * distinct
                each = 2 if self.packing else 4
            total += 2 * each * rows @ columns
            total += 4 * (rows + len(layout.value_row)) @ columns * (street < self.kept_streets)
            total += (
                4
                * 4
                * (THREADS + 1)
                * (layout.value_row.max() + len(layout.plans[0].roots))
                * in_place.max()
            )
        return int(total)


class Measure(NamedTuple):
    """In big blinds from the start of the tree, where the whole pot is there to be won."""

    hand_best: tuple[Floats, Floats]  # each combo's EV, by a best response that keeps its locks
    best: tuple[float, float]
    exploitability: float  # as a share of the pot


class Solver:
    def __init__(self, blueprint: Blueprint) -> None:
        self.blueprint, self.iterations = blueprint, 0
        spot, combos = blueprint.spot, blueprint.combos
        streets = list(enumerate(zip(blueprint.layouts, blueprint.deals, strict=True)))
        self.stages: list[Stage] = []
        if not blueprint.frozen:
            self.stages.append(Rivers(spot, combos, *streets.pop()[1], blueprint.packing))
        for street, (layout, deals) in reversed(streets):
            later = self.stages[0] if self.stages else _all_in_equity(blueprint)
            self.stages.insert(0, Street(spot, street, combos, layout, deals, later))
        self._arriving = [
            np.pad(row[held], (0, padded(len(held) + 1) - len(held))).astype(np.float32)[None]
            for row, held in zip(blueprint.weights, combos, strict=True)
        ]
        self._met = [weight_met(blueprint.weights[1 - p])[held] for p, held in enumerate(combos)]

    def step(self) -> None:
        """Update each player in turn against the other."""
        t = self.iterations
        regret_kept, average_kept = t**ALPHA / (t**ALPHA + 1), (t / (t + 1)) ** (GAMMA + 1)
        dither = int(t * GOLDEN % 1 * 2**DROPPED_BITS)  # so that rounding has no bias over time
        for player in range(2):
            self._values(player, Pass(TRAIN, regret_kept, average_kept * (t > FORGOTTEN), dither))
        self.iterations += 1

    def measure(self) -> Measure:
        """Play a best response to each player's average strategy, through the whole game."""
        tree = self.blueprint.spot.tree
        pot = tree.pot_at(tree.streets[0][0])
        sums = [self._values(player, Pass(RESPOND)) for player in range(2)]
        oop, ip = (self._mean(player, sums[player]) for player in range(2))
        played = 0.0  # the two payoffs add up to nothing, but for rake
        if tree.betting.rake.share:
            played = sum(self._mean(p, self._values(p, Pass(FOLLOW))) for p in range(2))
        by_hand = [pot / 2 + ratio(total, met) for total, met in zip(sums, self._met, strict=True)]
        gap = max((oop + ip - played) / 2 / pot, 0.0)
        return Measure((by_hand[0], by_hand[1]), (pot / 2 + oop, pot / 2 + ip), gap)

    def read(self) -> list[tuple[Kept, Kept]]:
        """Return the average strategy and its values, on the streets that are kept."""
        stages = self.stages[: self.blueprint.kept_streets]
        streets = [stage.start_keeping() for stage in stages]
        for player in range(2):
            self._values(player, Pass(FOLLOW))
        for stage, kept in zip(stages, streets, strict=True):
            stage.kept = None
            for _, value in kept:
                value /= self.blueprint.scale
        return streets

    def _values(self, player: int, trip: Pass) -> Floats:
        sums = self.stages[0].play(range(1), player, trip, self._arriving[1 - player])
        return sums[0, 0, : len(self._met[player])].astype(float) / self.blueprint.scale

    def _mean(self, player: int, sums: Floats) -> float:
        weight = self.blueprint.weights[player, self.blueprint.combos[player]]
        return float(weight @ sums / (weight @ self._met[player]))


def _all_in_equity(blueprint: Blueprint) -> Callable[[int, Floats], Floats]:
    """Return what a frozen game's showdowns pay, which is one matrix product for all of them."""
    tree, (oop, ip) = blueprint.spot.tree, blueprint.combos
    either: Ints = np.union1d(oop, ip)
    equity = pair_equity(either, blueprint.spot.board)[np.ix_(*map(either.searchsorted, (oop, ip)))]
    edge = np.zeros((padded(len(oop) + 1), padded(len(ip) + 1)), np.float32)
    edge[: len(oop), : len(ip)] = (2 * equity - 1) * fitting(oop, ip)
    against = np.ascontiguousarray(edge.T), -edge
    ends = [node for node in tree.streets[-1] if node.kind is Kind.SHOWDOWN]
    stakes = np.array([[blueprint.scale * payoff(tree, node, 0)[0]] for node in ends], np.float32)
    return lambda player, reach: stakes * (reach @ against[player])
