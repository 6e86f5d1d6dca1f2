"""One street of the tree as the tables that the kernels follow, for one player's values.

The kernels work in two buffers of rows, with a number for each hand in a row: the other player's
`reach`, and this player's `value`. A street's lines are taken in bundles, each small enough for
its rows to stay in the processor's cache.
"""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from polarize.betting.tree import Node, NodeKind
from polarize.core.arrays import Ints
from polarize.jit.vectors import WIDTH
from polarize.solver.game import Game
from polarize.solver.rows import Rows

FEWEST_NODES, MOST_NODES = 7 * WIDTH, 20 * WIDTH  # in a bundle

OTHERS, OWN, LOCKED, BOUNDED = range(4)

# `stored` is the first of the decision's rows among its player's regrets.
_DOWN = [(name, np.int32) for name in ("actions", "stored", "source", "target", "locked")]
_UP = [
    (name, np.int32)
    for name in ("actions", "stored", "children", "target", "whose", "bounds", "passive")
]
_BUNDLE = [(name, np.int32) for name in ("entries", "down", "up", "folds", "showdowns")]


class Plan(NamedTuple):
    """One street as flat tables, which the kernels follow to find one player's values."""

    bundles: Any  # where each starts in the tables below, and one more row for the end
    roots: Ints  # each line's row of value
    entries: Ints  # [sets, 3, lanes] a line in each lane: its number, rows of reach and of value
    down: Any  # the other player's decisions, parents first
    up: Any  # all decisions, children first
    children: Ints  # rows of value
    ends: Ints  # [sets, 2, lanes] an end of the hand in each lane: its rows of reach, and of value
    payoffs: Any  # [sets × 3 × lanes] the terms of their `HeadsUpPays`


class Layout(NamedTuple):
    """A street's plans for both players, and where each of its nodes is found."""

    plans: tuple[Plan, Plan]
    rows: Rows
    reach_row: Ints  # [2, nodes]
    value_row: Ints  # [nodes]


def layout_of(game: Game, street: int, scale: float, whole: bool) -> Layout:
    """Return a street's plans.

    Payoffs are multiplied by `scale`. A `whole` street is one bundle that keeps every value.
    """
    tree, nodes = game.spot.tree, game.spot.tree.streets[street]
    before = tree.streets[street - 1] if street else []
    roots = nodes[: max(sum(node.kind is NodeKind.CHANCE for node in before), 1)]
    lines = [list(_below(nodes, root)) for root in roots]
    bundles = [lines] if whole else list(_bundled(lines))
    rows = Rows(game.spot, (node for line in lines for node in line))
    reach_row, value_row = np.zeros((2, len(nodes)), np.int32), np.zeros(len(nodes), np.int32)
    for bundle in bundles:
        _give_rows(bundle, reach_row, value_row, whole)
    oop, ip = (_plan(game, bundles, p, scale, rows, reach_row[p], value_row) for p in range(2))
    return Layout((oop, ip), rows, reach_row, value_row)


def _below(nodes: Sequence[Node], node: Node) -> Iterator[Node]:
    yield node
    for place in node.children if node.kind is NodeKind.DECISION else ():
        yield from _below(nodes, nodes[place])


def _bundled(lines: list[list[Node]]) -> Iterator[list[list[Node]]]:
    """Cut each bundle where its lines, folds and showdowns leave the fewest lanes empty."""
    counts = np.array([[sum(n.kind is k for n in line) for k in NodeKind] for line in lines])
    start = 0
    while start < len(lines):
        sums = counts[start : start + MOST_NODES].cumsum(axis=0)
        nodes = sums.sum(axis=1)
        lanes = np.c_[sums[:, [NodeKind.FOLD, NodeKind.SHOWDOWN]], np.arange(1, len(sums) + 1)]
        waste = (-lanes % WIDTH).sum(axis=1) / nodes
        fits = np.flatnonzero((nodes >= FEWEST_NODES) & (nodes <= MOST_NODES))
        if nodes[-1] <= MOST_NODES or not len(fits):
            count = max(int(np.count_nonzero(nodes <= MOST_NODES)), 1)
        else:
            count = int(fits[np.argmin(waste[fits])]) + 1
        yield lines[start : start + count]
        start += count


def _give_rows(bundle: list[list[Node]], reach_row: Ints, value_row: Ints, whole: bool) -> None:
    """Nodes share rows where they can: a parent's reach, and a first child's value."""
    nodes = [node for line in bundle for node in line]
    reach_row[:, [line[0].place for line in bundle]] = range(len(bundle))
    used = [len(bundle)] * 2
    for node in (node for node in nodes if node.kind is NodeKind.DECISION):
        reach_row[:, node.children] = reach_row[:, [node.place]]
        if node.has_choice:
            viewer = 1 - node.player
            reach_row[viewer, node.children] = used[viewer] + np.arange(len(node.children))
            used[viewer] += len(node.children)
    fresh = iter(range(len(nodes)))
    for node in reversed(nodes):
        shares = node.kind is NodeKind.DECISION and not (whole and node.has_choice)
        value_row[node.place] = value_row[node.children[0]] if shares else next(fresh)


def _plan(
    game: Game,
    bundles: list[list[list[Node]]],
    player: int,
    scale: float,
    rows: Rows,
    reach_row: Ints,
    value_row: Ints,
) -> Plan:
    roots: list[int] = []
    children: list[int] = []
    down: list[tuple[int, ...]] = []
    up: list[tuple[int, ...]] = []
    starts = []
    entries: list[list[Node]] = []
    ends: list[list[Node]] = []
    for bundle in bundles:
        nodes = [node for line in bundle for node in line]
        folds, showdowns = _endings(nodes, is_ranked=not game.frozen)
        starts.append((len(entries), len(down), len(up), len(ends), len(ends) + len(folds)))
        entries += _in_lanes([line[0] for line in bundle])
        ends += folds + showdowns
        roots += [value_row[line[0].place] for line in bundle]
        decisions = [
            (n, len(n.children), rows.first[n], game.spot.is_locked(n))
            for n in nodes
            if n.has_choice
        ]
        for node, actions, row, locked in decisions:
            if node.player != player:
                down.append((actions, row, *reach_row[[node.place, node.children[0]]], locked))
        for node, actions, row, locked in reversed(decisions):
            own = LOCKED if locked else BOUNDED if node in rows.bounds else OWN
            whose = own if node.player == player else OTHERS
            limits = rows.bounds.get(node, 0), node.passive_actions
            up.append((actions, row, len(children), value_row[node.place], whose, *limits))
            children += value_row[node.children].tolist()
    starts.append((len(entries), len(down), len(up), len(ends), len(ends)))
    places = np.array([[node.place for node in some] for some in ends], int).reshape(-1, WIDTH)
    lines = np.array([[node.place for node in some] for some in entries])
    payoffs = np.array([[game.pays(node, player) for node in some] for some in ends])
    return Plan(
        np.array(starts, _BUNDLE),
        np.array(roots, np.int32),
        np.stack([lines, reach_row[lines], value_row[lines]], axis=1).astype(np.int32),
        np.array(down, _DOWN),
        np.array(up, _UP),
        np.array(children, np.int32),
        np.stack([reach_row[places], value_row[places]], axis=1),
        (scale * payoffs.reshape(-1, WIDTH, 3).transpose(0, 2, 1)).astype(np.float32).ravel(),
    )


def _endings(nodes: list[Node], is_ranked: bool) -> tuple[list[list[Node]], list[list[Node]]]:
    """Return folds and showdowns in lanes.

    A sweep of ranked hands can pay a fold too, so its empty lanes may save a set of folds.
    """
    folds, showdowns = (
        [node for node in nodes if node.kind is kind] for kind in (NodeKind.FOLD, NodeKind.SHOWDOWN)
    )
    left_over = len(folds) % WIDTH
    moved = left_over if is_ranked and left_over <= -len(showdowns) % WIDTH else 0
    return _in_lanes(folds[moved:]), _in_lanes(showdowns + folds[:moved])


def _in_lanes(nodes: list[Node]) -> list[list[Node]]:
    """The last is repeated to fill its lanes."""
    found = nodes + nodes[-1:] * (-len(nodes) % WIDTH)
    return [found[start : start + WIDTH] for start in range(0, len(found), WIDTH)]
