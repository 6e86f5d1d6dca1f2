"""One street of a three-way tree as the tables that the kernels follow, for one player's values.

An ending pays a sum of *terms*. Each term weighs both rivals' hands by how they rank beside a
*pivot* hand, and multiplies the two. For chips the pivot is always the player's own hand. With
prizes it also matters which rival wins, and for that the pivot is the second rival's hand.
"""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from polarize.betting.state import ROUNDING
from polarize.betting.tree import Node, NodeKind
from polarize.core.arrays import Floats, Ints
from polarize.jit.vectors import WIDTH
from polarize.solver.cpu.layout import DOWN, OTHERS, UP, Bundle, Layout, Step, in_lanes
from polarize.solver.game import Game

FLAT, OWN_PIVOT, RIVALS_PIVOT = range(3)  # the kinds of term; a flat one needs no ranks
_BUNDLE = [(name, np.int32) for name in ("lines", "first", "second", "up", "terms")]
_ALL = (1.0, 1.0, 1.0)

Factors = Sequence[float] | Floats


class Term(NamedTuple):
    """Factors for a hand that is below the pivot, level with it, and above it."""

    kind: int
    first: Factors  # for the first rival's hand
    second: Factors  # for the second rival's, or for the player's where that is the pivot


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
    value_rows: int  # with those that hold an ending's further terms


class WalkMaker:
    """Lays out a `Walk` bundle by bundle."""

    def __init__(self, game: Game, layout: Layout, player: int) -> None:
        self._game, self._layout, self._player = game, layout, player
        self._starts: list[Step] = []
        self._lines: list[Step] = []
        self._down: tuple[list[Step], list[Step]] = [], []
        self._up: list[Step] = []
        self._children: list[int] = []

    def begin(self, bundle: Bundle, terms: int) -> tuple[list[Node], list[Node]]:
        """Start a bundle, after so many terms. Return its decisions, and where they end.

        A player who folds is paid there and then, unless prizes leave them a stake in the rest.
        """
        layout, street = self._layout, self._game.spot.tree.streets[bundle[0][0].street]
        self._mark(terms)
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

    def add_up(self, rows: Sequence[int]) -> None:
        """Have the first of some rows of value get the sum of them all."""
        self._up.append((len(rows), 0, len(self._children), rows[0], OTHERS, 0, 0))
        self._children += rows

    def finish(self, decisions: list[Node]) -> None:
        self._up += self._layout.steps_up(decisions, self._player, self._children)

    def walk(self, terms: int) -> Walk:
        self._mark(terms)
        return Walk(
            np.array(self._starts, _BUNDLE),
            np.array(self._lines, np.int32).reshape(-1, 3),
            np.array(self._down[0], DOWN),
            np.array(self._down[1], DOWN),
            np.array(self._up, UP),
            np.array(self._children, np.int32),
        )

    def _mark(self, terms: int) -> None:
        self._starts.append((len(self._lines), *map(len, self._down), len(self._up), terms))

    def _has_a_stake(self, node: Node) -> bool:
        return self._game.has_a_stake(node, self._player)


def three_way_plan(game: Game, layout: Layout, player: int, scale: float) -> ThreeWayPlan:
    """Return a street's plan, with payoffs that are multiplied by `scale`."""
    maker, reach_row = WalkMaker(game, layout, player), layout.reach_row[game.rivals(player)].T
    sets: list[list[tuple[Step, Term]]] = []
    known: dict[object, list[Term]] = {}
    value_rows = nodes_rows = int(layout.value_row.max()) + 1
    for bundle in layout.bundles:
        (decisions, ends), spare, lanes = maker.begin(bundle, len(sets)), nodes_rows, []
        for end in ends:
            if end.kind is NodeKind.CHANCE and game.has_a_stake(end, player):
                continue
            if (chips := (end.put_in, end.state.live)) not in known:
                known[chips] = [*terms_of(game.worth(end, player))]
            rows = [layout.value_row[end.place], *range(spare, spare + len(known[chips]) - 1)]
            spare += len(rows) - 1
            paid = zip(rows, known[chips], strict=True)
            lanes += [((*reach_row[end.place], row), term) for row, term in paid]
            if len(rows) > 1:
                maker.add_up(rows)
        maker.finish(decisions)
        value_rows = max(value_rows, spare)
        lanes.sort(key=lambda lane: -lane[1].kind)  # so that flat terms fill up the last sweep
        sets += in_lanes([lane for lane in lanes if lane[1].kind == RIVALS_PIVOT])
        sets += in_lanes([lane for lane in lanes if lane[1].kind != RIVALS_PIVOT])
    places = np.array([[rows for rows, _ in some] for some in sets], np.int32)
    factors = np.array([[(*term.first, *term.second) for _, term in some] for some in sets])
    factors = factors.reshape(-1, WIDTH, 6) * np.repeat([scale, 1], 3)
    return ThreeWayPlan(
        maker.walk(len(sets)),
        np.array([some[0][1].kind for some in sets], np.int32),
        np.ascontiguousarray(places.reshape(-1, WIDTH, 3).transpose(0, 2, 1)),
        factors.transpose(0, 2, 1).astype(np.float32).ravel(),
        value_rows,
    )


def terms_of(worth: Floats) -> Iterator[Term]:
    """Split a payoff, as `Game.worth` gives it, into terms."""
    noise = ROUNDING * np.abs(worth).max()
    if np.ptp(worth, axis=0).max() <= noise < np.ptp(worth):  # the player has folded
        yield Term(RIVALS_PIVOT, worth[1, :, 1], _ALL)
        return
    # Where both rivals are on one side of the player, the second is taken to be the further off.
    beside = worth[1].copy()
    beside[0, 0], beside[2, 2] = worth[2, 1, 0], worth[0, 1, 2]
    if np.ptp(beside, axis=1).max() <= noise:
        yield Term(OWN_PIVOT if np.ptp(beside) > noise else FLAT, beside[:, 0], _ALL)
    elif np.ptp(beside, axis=0).max() <= noise:
        yield Term(OWN_PIVOT, _ALL, beside[0])
    else:
        yield from (Term(OWN_PIVOT, *pair) for pair in zip(np.eye(3), beside, strict=True))
    both_below = [worth[2, 0, 1] - beside[0, 0], worth[2, 1, 1] - beside[0, 0], 0.0]
    both_above = [0.0, worth[0, 1, 1] - beside[2, 2], worth[0, 2, 1] - beside[2, 2]]
    for lacking, own in ((both_below, (0.0, 0.0, 1.0)), (both_above, (1.0, 0.0, 0.0))):
        if np.abs(lacking).max() > noise:
            yield Term(RIVALS_PIVOT, lacking, own)
