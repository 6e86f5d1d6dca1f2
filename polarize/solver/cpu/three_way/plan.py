"""One street of a three-way tree as the tables that the kernels follow, for one player's values.

An ending pays a sum of *terms*. Each term weighs both rivals' hands by how they rank beside a
*pivot* hand, and multiplies the two. For chips the pivot is always the player's own hand. With
prizes it also matters which rival wins, and for that the pivot is the second rival's hand.
"""

from collections.abc import Iterator, Sequence
from itertools import count, groupby
from typing import Any, NamedTuple

import numpy as np

from polarize.betting.state import ROUNDING
from polarize.betting.tree import Node, NodeKind
from polarize.core.arrays import Floats, Ints
from polarize.jit.vectors import WIDTH
from polarize.solver.cpu.layout import DOWN, UP, Bundle, Layout, Step, in_lanes
from polarize.solver.game import Game

# The kinds of term. Where the pivot is the player's, a bit says whose ranks count.
FLAT, BY_FIRST, BY_SECOND, BY_BOTH, RIVALS_PIVOT = range(5)
ALL_TIE = 5  # for a term in which only hands that are level with the player's count
_BUNDLE = [(name, np.int32) for name in ("lines", "first", "second", "up", "terms", "sums")]
_SUM = [
    ("target", np.int32),
    ("source", np.int32),
    ("times", np.float32),
    ("adds", np.int32),
]
_ALL = (1.0, 1.0, 1.0)

Factors = Sequence[float] | Floats


class PayoffTerm(NamedTuple):
    """Factors for a hand that is below the pivot, level with it, and above it."""

    kind: int
    first: Factors  # for the first rival's hand
    second: Factors  # for the second rival's, or for the player's where that is the pivot


Lane = tuple[Step, PayoffTerm]  # after the rows of each rival's reach, and of value


class Walk(NamedTuple):
    """The decisions of a street that can change one player's payoff."""

    bundles: Any  # where each starts in the tables, and one more row for the end
    lines: Ints  # [lines, 3] each one's number, and its rows of reach and of value
    first: Any  # the first rival's decisions, parents first
    second: Any
    up: Any  # all decisions, children first
    children: Ints  # rows of value


class ThreeWayPlan(NamedTuple):
    """A street's walk, and its terms in lanes."""

    walk: Walk
    kinds: Ints  # [sets]
    rows: Ints  # [sets, 3, lanes] of each rival's reach, and of value
    factors: Floats  # [sets × 6 × lanes]
    sums: Any  # how endings take the rows of terms that are not their own
    value_rows: int  # with those rows


class WalkMaker:
    """Lays out a `Walk` bundle by bundle."""

    def __init__(self, game: Game, layout: Layout, player: int) -> None:
        self._game, self._layout, self._player = game, layout, player
        self._starts: list[Step] = []
        self._lines: list[Step] = []
        self._down: tuple[list[Step], list[Step]] = [], []
        self._up: list[Step] = []
        self._children: list[int] = []

    def begin(self, bundle: Bundle, terms: int, sums: int = 0) -> tuple[list[Node], list[Node]]:
        """Start a bundle, after so many terms and sums. Return its decisions, and where they end.

        A player who folds is paid there and then, unless prizes leave them a stake in the rest.
        """
        layout, street = self._layout, self._game.spot.tree.streets[bundle[0][0].street]
        self._mark(terms, sums)
        roots = [line[0] for line in bundle]
        roots = [root for root in roots if not root.street or self._has_a_stake(root)]
        self._lines += [
            (root.place, layout.reach_row[0, root.place], layout.value_row[root.place])
            for root in roots
        ]
        decisions, ends = [], []
        for node in (nodes := roots):  # which grows as it goes
            if node.kind is NodeKind.DECISION and self._has_a_stake(node):
                decisions.append(node)
                nodes += street[node.children.start : node.children.stop]
            else:
                ends.append(node)
        for steps, rival in zip(self._down, self._game.rivals(self._player), strict=True):
            steps += layout.steps_down(decisions, rival, self._player)
        return decisions, ends

    def finish(self, decisions: list[Node]) -> None:
        self._up += self._layout.steps_up(decisions, self._player, self._children)

    def walk(self, terms: int, sums: int = 0) -> Walk:
        self._mark(terms, sums)
        return Walk(
            np.array(self._starts, _BUNDLE),
            np.array(self._lines, np.int32).reshape(-1, 3),
            np.array(self._down[0], DOWN),
            np.array(self._down[1], DOWN),
            np.array(self._up, UP),
            np.array(self._children, np.int32),
        )

    def _mark(self, terms: int, sums: int) -> None:
        self._starts.append((len(self._lines), *map(len, self._down), len(self._up), terms, sums))

    def _has_a_stake(self, node: Node) -> bool:
        return self._game.has_a_stake(node, self._player)


def three_way_plan(game: Game, layout: Layout, player: int, scale: float) -> ThreeWayPlan:
    """Return a street's plan, with payoffs that are multiplied by `scale`."""
    maker, terms = WalkMaker(game, layout, player), _TermMaker(game, layout, player)
    sets: list[list[Lane]] = []
    for bundle in layout.bundles:
        decisions, ends = maker.begin(bundle, len(sets), len(terms.sums))
        maker.finish(decisions)
        lanes = sorted(terms.lanes_of(ends), key=lambda lane: -lane[1].kind)
        for _, alike in groupby(lanes, key=lambda lane: max(lane[1].kind, BY_BOTH)):
            sets += in_lanes([*alike])
    places = np.array([[rows for rows, _ in some] for some in sets], np.int32)
    factors = np.array([[(*term.first, *term.second) for _, term in some] for some in sets])
    factors = factors.reshape(-1, WIDTH, 6) * np.repeat([scale, 1], 3)
    return ThreeWayPlan(
        maker.walk(len(sets), len(terms.sums)),
        np.array(
            [np.bitwise_or.reduce([term.kind for _, term in some]) for some in sets], np.int32
        ),
        np.ascontiguousarray(places.reshape(-1, WIDTH, 3).transpose(0, 2, 1)),
        factors.transpose(0, 2, 1).astype(np.float32).ravel(),
        np.array(terms.sums, _SUM),
        terms.value_rows,
    )


class _TermMaker:
    """Gives each term a row of value. Flat terms of the same reach share theirs."""

    def __init__(self, game: Game, layout: Layout, player: int) -> None:
        self._game, self._layout, self._player = game, layout, player
        self._known: dict[object, list[PayoffTerm]] = {}
        self.sums: list[tuple[int, int, float, bool]] = []
        self.value_rows = int(layout.value_row.max()) + 1

    def lanes_of(self, ends: Sequence[Node]) -> Iterator[Lane]:
        """Yield one bundle's lanes."""
        game, layout, flat = self._game, self._layout, dict[Step, int]()
        spare, reach_row = (
            count(int(layout.value_row.max()) + 1),
            layout.reach_row[game.rivals(self._player)],
        )
        for end in ends:
            if end.kind is NodeKind.CHANCE and game.has_a_stake(end, self._player):
                continue
            if (chips := (end.put_in, end.state.live)) not in self._known:
                self._known[chips] = [*terms_of(game.worth(end, self._player))]
            own, reach = layout.value_row[end.place], tuple(reach_row[:, end.place].tolist())
            for place, term in enumerate(self._known[chips]):
                if term.kind == FLAT:
                    if reach not in flat:
                        flat[reach] = next(spare)
                        yield (*reach, flat[reach]), PayoffTerm(FLAT, _ALL, _ALL)
                    self.sums.append((own, flat[reach], term.first[0], place > 0))
                    continue
                row = next(spare) if place else own
                yield (*reach, row), term
                self.sums += [(own, row, 1.0, True)] if place else []
        self.value_rows = max(self.value_rows, next(spare))


def terms_of(worth: Floats) -> Iterator[PayoffTerm]:
    """Split a payoff, as `Game.worth` gives it, into terms."""
    noise = ROUNDING * np.abs(worth).max()
    if np.ptp(worth, axis=0).max() <= noise < np.ptp(worth):  # the player has folded
        yield PayoffTerm(RIVALS_PIVOT, worth[1, :, 1], _ALL)
        return
    # Where both rivals are on one side of the player, the second is taken to be the further off.
    beside = worth[1].copy()
    beside[0, 0], beside[2, 2] = worth[2, 1, 0], worth[0, 1, 2]
    if np.ptp(beside, axis=1).max() <= noise:
        yield PayoffTerm(BY_FIRST if np.ptp(beside) > noise else FLAT, beside[:, 0], _ALL)
    elif np.ptp(beside, axis=0).max() <= noise:
        yield PayoffTerm(BY_SECOND, _ALL, beside[0])
    else:
        gains, level = beside - beside[2, 2], np.eye(3)[1]
        shares = gains[:, 0] / max(gains[0, 0], noise)
        rest = gains - np.outer(shares, gains[0])
        if np.abs(rest - rest[1, 1] * np.outer(level, level)).max() <= noise:  # as for chips
            yield from (PayoffTerm(BY_BOTH, shares, gains[0]), PayoffTerm(ALL_TIE, rest[1], level))
        else:
            yield from (PayoffTerm(BY_BOTH, *pair) for pair in zip(np.eye(3), gains, strict=True))
        yield PayoffTerm(FLAT, [beside[2, 2]] * 3, _ALL)
    both_below = [worth[2, 0, 1] - beside[0, 0], worth[2, 1, 1] - beside[0, 0], 0.0]
    both_above = [0.0, worth[0, 1, 1] - beside[2, 2], worth[0, 2, 1] - beside[2, 2]]
    for lacking, own in ((both_below, (0.0, 0.0, 1.0)), (both_above, (1.0, 0.0, 0.0))):
        if np.abs(lacking).max() > noise:
            yield PayoffTerm(RIVALS_PIVOT, lacking, own)
