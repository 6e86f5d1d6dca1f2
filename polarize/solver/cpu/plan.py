"""One street of a heads-up tree as the tables that the kernels follow, for one player's values."""

from typing import Any, NamedTuple

import numpy as np

from polarize.betting.tree import Node, NodeKind
from polarize.core.arrays import Ints
from polarize.jit.vectors import WIDTH
from polarize.solver.cpu.layout import DOWN, UP, Layout, Step, in_lanes
from polarize.solver.game import Game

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


def plan_of(game: Game, layout: Layout, player: int, scale: float) -> Plan:
    """Return a street's plan, with payoffs that are multiplied by `scale`."""
    reach_row, value_row = layout.reach_row[1 - player], layout.value_row
    roots: list[int] = []
    children: list[int] = []
    down: list[Step] = []
    up: list[Step] = []
    starts = []
    entries: list[list[Node]] = []
    ends: list[list[Node]] = []
    for bundle in layout.bundles:
        nodes = [node for line in bundle for node in line]
        folds, showdowns = _endings(nodes, is_ranked=not game.frozen)
        starts.append((len(entries), len(down), len(up), len(ends), len(ends) + len(folds)))
        entries += in_lanes([line[0] for line in bundle])
        ends += folds + showdowns
        roots += [value_row[line[0].place] for line in bundle]
        down += layout.steps_down(nodes, 1 - player, player)
        up += layout.steps_up(nodes, player, children)
    starts.append((len(entries), len(down), len(up), len(ends), len(ends)))
    places = np.array([[node.place for node in some] for some in ends], int).reshape(-1, WIDTH)
    lines = np.array([[node.place for node in some] for some in entries])
    payoffs = np.array([[game.pays(node, player) for node in some] for some in ends])
    return Plan(
        np.array(starts, _BUNDLE),
        np.array(roots, np.int32),
        np.stack([lines, reach_row[lines], value_row[lines]], axis=1).astype(np.int32),
        np.array(down, DOWN),
        np.array(up, UP),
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
    return in_lanes(folds[moved:]), in_lanes(showdowns + folds[:moved])
