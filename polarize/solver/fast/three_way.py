"""The stand-in for three players."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from polarize.core.arrays import Floats, Ints, ratio
from polarize.core.cards import COMBOS, fitting, pairs_met
from polarize.equity.pairs import pair_equity
from polarize.jit.compiling import inlined, inner_kernel
from polarize.jit.vectors import WIDTH, every, flush_denormals, read, sum_of_lanes, write
from polarize.solver.cpu.decisions import Store, ascend, descend
from polarize.solver.fast import three_way_steps as at
from polarize.solver.fast.matrices import Products, in_panels, in_whole_panels, multiply, product
from polarize.solver.fast.overlap import overlap_of
from polarize.solver.fast.river_buckets import BUCKETS, Pair
from polarize.solver.fast.stand_in import StandIn, into_buckets, out_of_buckets
from polarize.solver.fast.three_way_steps import StepMaker, StreetSteps, bilinear, spare_row
from polarize.solver.traversals import Traversal

TURNS_LEFT = 43  # beside three hands, and two more beside two
LARGEST_SHARE = 100


class _StreetForThree(NamedTuple):
    """A street as the kernel takes it, for one player's traversal."""

    steps: StreetSteps
    store: Store
    base: Ints  # [the player and each rival, turns]


class _TurnsForThree(NamedTuple):
    """What the kernel needs of each turn, for one player's traversal."""

    matrices: Floats
    starts: Ints  # [views, turns, matrices]
    shapes: Ints  # [views, turns, matrices, 3]
    widths: Ints  # [turns, buffers]
    buckets: tuple[Ints, Ints, Ints]  # [turns, hands] for the player and each rival
    stands_for: Floats


class ThreeWayStandIn(StandIn):
    """The turns and rivers of a fast flop for three, where the rivals do not block each other."""

    @property
    def room(self) -> tuple[int, int]:
        streets = zip(self.layouts, self.regrets, strict=True)
        size = max((spare_row(layout) + 1) * one.widths.max() for layout, one in streets)
        return 2 * at.ON_THE_RIVER, size

    def play(
        self, deals: range, player: int, traversal: Traversal, arriving: Sequence[Floats]
    ) -> Floats:
        """A hand's mean payoff is the stand-in's, and the deals that it meets are the true ones."""
        combos, rivals = self.game.spot.combos, self.game.rivals(player)
        by_combo = np.zeros((2, len(arriving[0]), COMBOS))
        for rows, rival, reach in zip(by_combo, rivals, arriving, strict=True):
            rows[:, combos[rival]] = reach[:, : len(combos[rival])]
        met = pairs_met(*by_combo)[:, combos[player]]
        arriving = self._beside_each_other(player, arriving)
        results = super().play(deals, player, traversal, arriving)
        x, y = (self._seen(player, *own)[0] for own in zip(rivals, arriving, strict=True))
        apart = (x * y.astype(float))[:, : met.shape[1]]
        share = np.minimum(ratio(met, apart, missing=0.0), LARGEST_SHARE)
        share *= TURNS_LEFT / (TURNS_LEFT + 1 - np.minimum(share, 1))  # a shared card leaves more
        results[..., : met.shape[1]] *= share.astype(np.float32)
        return results

    def play_turns(
        self,
        ends: Ints,
        player: int,
        traversal: Traversal,
        arriving: Sequence[Floats],
        results: Floats,
    ) -> None:
        tables, (first, second) = self._tables[player], arriving
        _play(*tables, self.deficit, traversal, ends, first, second, results, *self.buffers())

    def missed(self, player: int, arriving: Sequence[Floats]) -> Floats:
        both = [*zip(self.game.rivals(player), arriving, strict=True)]
        x, y = (self._seen(player, rival, reach) for rival, reach in both)
        x_missed, y_missed = (
            product(reach, self.buckets.flop_missed[player, rival]) for rival, reach in both
        )
        factors = self._factors[player]
        found = x_missed * (factors[1, 0] * y[0] + factors[1, 1] * y[1])
        found += y_missed * (factors[0, 1] * x[0] + factors[1, 1] * x[1])
        return found[:, : self.buckets.of_hand[player].shape[1]]

    def _beside_each_other(self, player: int, arriving: Sequence[Floats]) -> list[Floats]:
        """Weigh each rival's hands by how much of the other's reach fits beside them."""
        found, rivals = [], self.game.rivals(player)
        for k, reach in enumerate(arriving):
            fits, _ = self._on_the_flop[rivals[k], rivals[1 - k]]
            weighed = reach * product(arriving[1 - k], fits)[:, : reach.shape[1]].astype(float)
            scale = ratio(reach.sum(axis=1), weighed.sum(axis=1), missing=0.0)
            found.append((weighed * scale[:, None]).astype(np.float32))
        return found

    def _seen(self, player: int, rival: int, reach: Floats) -> list[Floats]:
        """Return [lines, hands] twice: the rival's reach that each hand meets, and its lead."""
        return [product(reach, panels) for panels in self._on_the_flop[player, rival]]

    @cached_property
    def _on_the_flop(self) -> dict[Pair, list[Floats]]:
        combos, found = self.game.spot.combos, {}
        held = np.unique(np.concatenate(combos))
        lead = 2 * pair_equity(held, self.game.spot.board) - 1
        for player, rival in self.buckets.flop_missed:
            own, theirs = combos[player], combos[rival]
            fits = fitting(theirs, own)
            leads = fits * lead.T[np.ix_(held.searchsorted(theirs), held.searchsorted(own))]
            padding = (0, 0), (0, in_whole_panels(self.buckets.of_hand[player].shape[1]) - len(own))
            found[player, rival] = [
                np.ascontiguousarray(in_panels(np.pad(one, padding)), np.float32)
                for one in (fits, leads)
            ]
        return found

    @cached_property
    def _overlap(self) -> float:
        game = self.game
        whole = [row[held][None] for row, held in zip(game.weights, game.spot.combos, strict=True)]
        seen = [
            self._beside_each_other(p, [whole[one] for one in game.rivals(p)]) for p in range(3)
        ]
        ranges = [
            [rows[0] for rows in (*both[:p], whole[p], *both[p:])] for p, both in enumerate(seen)
        ]
        return overlap_of(self.buckets, ranges)

    @cached_property
    def _factors(self) -> list[Floats]:
        """For each player, [2, 2, lines, 1]: what the ends of the flop pay with no more bets."""
        game, scale = self.game, self.scale * TURNS_LEFT / (TURNS_LEFT + 2)
        ends = game.spot.tree.ends_of(0)
        return [
            np.stack(
                [scale * bilinear(game.worth(end, p), self._overlap)[0] for end in ends], axis=2
            )[..., None]
            for p in game.spot.players
        ]

    @cached_property
    def _tables(self) -> list[tuple[_StreetForThree, _StreetForThree, _TurnsForThree]]:
        return [self._tables_for(player) for player in self.game.spot.players]

    def _tables_for(self, player: int) -> tuple[_StreetForThree, _StreetForThree, _TurnsForThree]:
        buckets, (first, second) = self.buckets, self.game.rivals(player)
        turn, river = (
            _StreetForThree(
                StepMaker(
                    self.game, self.layouts, street, player, self.scale, self._overlap
                ).steps(),
                regrets.store,
                regrets.base[[player, first, second]],
            )
            for street, regrets in enumerate(self.regrets)
        )
        views = ([player, player, first], [first, second, second])
        on_the_turn = buckets.widths[[player, first, second, player, first]]
        turns = _TurnsForThree(
            buckets.matrices,
            buckets.starts[views],
            buckets.shapes[views],
            np.column_stack([*on_the_turn, *np.full_like(on_the_turn, BUCKETS)]),
            (buckets.of_hand[player], buckets.of_hand[first], buckets.of_hand[second]),
            self.stands_for,
        )
        return turn, river, turns


@inner_kernel
def _play(
    turn: _StreetForThree,
    river: _StreetForThree,
    turns: _TurnsForThree,
    deficit: Floats,
    traversal: Traversal,
    ends: Ints,
    first: Floats,
    second: Floats,
    results: Floats,
    buffers: Floats,
    work: Floats | None,
) -> None:
    flush_denormals(True)
    for part in range(len(ends) - 1):
        for deal in range(ends[part], ends[part + 1]):
            widths, on_the_river = turns.widths[deal], buffers[at.ON_THE_RIVER :]
            into_buckets(first, turns.buckets[1][deal], widths[at.FIRST], buffers[at.FIRST])
            into_buckets(second, turns.buckets[2][deal], widths[at.SECOND], buffers[at.SECOND])
            _descend(turn, 0, traversal, deal, widths, buffers)
            for bundle in range(len(river.steps.walk.bundles) - 1):
                _multiply(river.steps, 3 * bundle, turns, deal, buffers)
                _descend(river, bundle, traversal, deal, widths[at.ON_THE_RIVER :], on_the_river)
                _multiply(river.steps, 3 * bundle + 1, turns, deal, buffers)
                _pay(river.steps, bundle, widths[at.ON_THE_RIVER :], on_the_river)
                _ascend(
                    river,
                    bundle,
                    traversal,
                    deal,
                    widths[at.ON_THE_RIVER],
                    on_the_river,
                    work,
                    None,
                )
                _multiply(river.steps, 3 * bundle + 2, turns, deal, buffers)
            _multiply(turn.steps, 1, turns, deal, buffers)
            _pay(turn.steps, 0, widths, buffers)
            _ascend(turn, 0, traversal, deal, widths[at.VALUE], buffers, work, deficit)
            times, buckets = turns.stands_for[deal], turns.buckets[0][deal]
            for line in turn.steps.walk.lines:
                found = buffers[at.VALUE, line[2] * widths[at.VALUE] :]
                out_of_buckets(found, buckets, times, results[part, line[0]])
    flush_denormals(False)


@inlined
def _descend(
    street: _StreetForThree,
    bundle: int,
    traversal: Traversal,
    deal: int,
    widths: Ints,
    buffers: Floats,
) -> None:
    walk, store, base = street.steps.walk, street.store, street.base
    a, z = walk.bundles[bundle], walk.bundles[bundle + 1]
    steps = walk.first[a.first : z.first]
    descend(steps, traversal, store, base[1, deal], widths[at.FIRST], buffers[at.FIRST])
    steps = walk.second[a.second : z.second]
    descend(steps, traversal, store, base[2, deal], widths[at.SECOND], buffers[at.SECOND])


@inlined
def _ascend(
    street: _StreetForThree,
    bundle: int,
    traversal: Traversal,
    deal: int,
    width: int,
    buffers: Floats,
    work: Floats | None,
    deficit: Floats | None,
) -> None:
    walk, base, value = street.steps.walk, street.base[0, deal], buffers[at.VALUE]
    steps = walk.up[walk.bundles[bundle].up : walk.bundles[bundle + 1].up]
    ascend(steps, walk.children, traversal, street.store, base, width, value, work, deficit)


@inner_kernel
def _multiply(
    steps: StreetSteps, stage: int, turns: _TurnsForThree, deal: int, buffers: Floats
) -> None:
    sources, targets, times = steps.rows
    for step in steps.products[steps.stages[stage] : steps.stages[stage + 1]]:
        rows, shape = slice(step.first, step.last), turns.shapes[step.pair, deal, step.matrix]
        multiply(
            Products(sources[rows], targets[rows], times[rows]),
            buffers[step.source],
            turns.widths[deal, step.source],
            turns.matrices[turns.starts[step.pair, deal, step.matrix] :],
            (shape[0], shape[1], shape[2]),
            buffers[step.target],
            False,
        )


@inner_kernel
def _pay(steps: StreetSteps, bundle: int, widths: Ints, buffers: Floats) -> None:
    width, value, seen, bundles = (
        widths[at.VALUE],
        buffers[at.VALUE],
        buffers[at.SEEN],
        steps.walk.bundles,
    )
    for end in steps.endings[bundles[bundle].terms : bundles[bundle + 1].terms]:
        times = 1.0 if end.reach == at.ALWAYS else _rivals_lead(end, widths[at.FIRST], buffers)
        neither, both = every(times * end.neither), every(times * end.both)
        first, second = every(times * end.first), every(times * end.second)
        for i in range(0, width, WIDTH):
            y_met, y_lead = read(seen, end.y_met * width + i), read(seen, end.y_lead * width + i)
            paid = read(seen, end.x_met * width + i) * (neither * y_met + second * y_lead)
            paid = paid + read(seen, end.x_lead * width + i) * (first * y_met + both * y_lead)
            to = end.target * width + i
            write(value, to, paid + read(value, to) if end.adds else paid)


@inlined
def _rivals_lead(end: Any, width: int, buffers: Floats) -> float:
    """Return the first rival's wins less losses against the second, as a share of their deals."""
    met = lead = every(0)
    for i in range(0, width, WIDTH):
        reach = read(buffers[at.FIRST], end.reach * width + i)
        met = met + reach * read(buffers[at.BETWEEN], end.met * width + i)
        lead = lead + reach * read(buffers[at.BETWEEN], end.lead * width + i)
    return sum_of_lanes(lead) / max(sum_of_lanes(met), 1e-30)
