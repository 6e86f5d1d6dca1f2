"""Where one street's nodes lie in the kernels' buffers, and the steps through its decisions.

The kernels work in buffers of rows, with a number for each hand in a row: each rival's `reach`, and
this player's `value`. A street's lines are taken in bundles, each small enough for its rows to stay
in the processor's cache.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeVar

import numpy as np

from polarize.betting.spot import Spot
from polarize.betting.tree import Node, NodeKind
from polarize.core.arrays import Ints
from polarize.jit.vectors import WIDTH
from polarize.solver.rows import Rows

# The fewest and the most nodes in a bundle, by the players. Three have more kinds of lane to fill.
BUNDLE = {2: (7 * WIDTH, 20 * WIDTH), 3: (25 * WIDTH, 40 * WIDTH)}

OTHERS, OWN, LOCKED, BOUNDED = range(4)

# `stored` is the first of the decision's rows among its player's regrets.
DOWN = [
    (name, np.int32) for name in ("actions", "stored", "source", "target", "locked", "averages")
]
UP = [
    (name, np.int32)
    for name in ("actions", "stored", "children", "target", "whose", "bounds", "passive")
]

Bundle = list[list[Node]]  # each line's nodes on the street, parents first
Step = tuple[int, ...]
Item = TypeVar("Item")


class Layout(NamedTuple):
    """A street's bundles, and the rows of each of its nodes."""

    spot: Spot
    bundles: list[Bundle]
    rows: Rows
    reach_row: Ints  # [whose reach, nodes]
    value_row: Ints  # [nodes]

    @property
    def lines(self) -> int:
        return sum(map(len, self.bundles))

    def steps_down(self, nodes: Sequence[Node], rival: int, player: int) -> list[Step]:
        """Return a rival's decisions, parents first.

        Of three players' traversals, only that of the next one in the hand adds to an average.
        """
        steps: list[Step] = []
        for node in (node for node in nodes if node.has_choice and node.player == rival):
            source, target = self.reach_row[rival, [node.place, node.children[0]]]
            live = node.state.live
            flags = self.spot.is_locked(node), live[(live.index(rival) + 1) % len(live)] == player
            steps.append((len(node.children), self.rows.first[node], source, target, *flags))
        return steps

    def steps_up(self, nodes: Sequence[Node], player: int, children: list[int]) -> list[Step]:
        """Return all decisions, children first. Their actions' rows are added to `children`."""
        steps: list[Step] = []
        for node in (node for node in reversed(nodes) if node.has_choice):
            is_bounded = node in self.rows.bounds
            own = LOCKED if self.spot.is_locked(node) else BOUNDED if is_bounded else OWN
            rows = self.rows.first[node], len(children), self.value_row[node.place]
            limits = self.rows.bounds.get(node, 0), node.passive_actions
            whose = own if node.player == player else OTHERS
            steps.append((len(node.children), *rows, whose, *limits))
            children += self.value_row[node.children].tolist()
        return steps


def layout_of(spot: Spot, street: int, whole: bool) -> Layout:
    """Return a street's layout. A `whole` one is a single bundle that keeps every value."""
    nodes, before = spot.tree.streets[street], spot.tree.ends_of(street - 1) if street else []
    lines = [list(_below(nodes, root)) for root in nodes[: max(len(before), 1)]]
    bundles = [lines] if whole else list(_bundled(lines, spot))
    rows = Rows(spot, (node for line in lines for node in line))
    reach_row = np.zeros((len(spot.ranges), len(nodes)), np.int32)
    value_row = np.zeros(len(nodes), np.int32)
    for bundle in bundles:
        _give_rows(bundle, reach_row, value_row, whole)
    return Layout(spot, bundles, rows, reach_row, value_row)


def _below(nodes: Sequence[Node], node: Node) -> Iterator[Node]:
    yield node
    for place in node.children if node.kind is NodeKind.DECISION else ():
        yield from _below(nodes, nodes[place])


def _bundled(lines: list[list[Node]], spot: Spot) -> Iterator[Bundle]:
    """Cut each bundle where its lines, folds and showdowns leave the fewest lanes empty."""
    counts = np.array([[sum(n.kind is k for n in line) for k in NodeKind] for line in lines])
    start, (fewest, most) = 0, BUNDLE[len(spot.ranges)]
    while start < len(lines):
        sums = counts[start : start + most].cumsum(axis=0)
        nodes = sums.sum(axis=1)
        lanes = np.c_[sums[:, [NodeKind.FOLD, NodeKind.SHOWDOWN]], np.arange(1, len(sums) + 1)]
        waste = (-lanes % WIDTH).sum(axis=1) / nodes
        fits = np.flatnonzero((nodes >= fewest) & (nodes <= most))
        if nodes[-1] <= most or not len(fits):
            count = max(int(np.count_nonzero(nodes <= most)), 1)
        else:
            count = int(fits[np.argmin(waste[fits])]) + 1
        yield lines[start : start + count]
        start += count


def _give_rows(bundle: Bundle, reach_row: Ints, value_row: Ints, whole: bool) -> None:
    """Nodes share rows where they can: a parent's reach, and a first child's value."""
    nodes = [node for line in bundle for node in line]
    reach_row[:, [line[0].place for line in bundle]] = range(len(bundle))
    used = [len(bundle)] * len(reach_row)
    for node in (node for node in nodes if node.kind is NodeKind.DECISION):
        reach_row[:, node.children] = reach_row[:, [node.place]]
        if node.has_choice:
            reach_row[node.player, node.children] = used[node.player] + np.arange(
                len(node.children)
            )
            used[node.player] += len(node.children)
    fresh = iter(range(len(nodes)))
    for node in reversed(nodes):
        shares = node.kind is NodeKind.DECISION and not (whole and node.has_choice)
        value_row[node.place] = value_row[node.children[0]] if shares else next(fresh)


def in_lanes(items: list[Item]) -> list[list[Item]]:
    """Cut a list into vectors. The last is repeated to fill its lanes."""
    found = items + items[-1:] * (-len(items) % WIDTH)
    return [found[start : start + WIDTH] for start in range(0, len(found), WIDTH)]
