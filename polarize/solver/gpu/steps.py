"""A street's betting lines as the steps that street.wgsl follows, for one player's values.

A line is walked depth first, so that the rows of reach and of value that a thread holds are two
short stacks.
"""

from collections.abc import Iterator
from enum import IntEnum
from typing import Any, NamedTuple

import numpy as np

from polarize.betting.tree import Node, NodeKind
from polarize.solver.game import Game, HeadsUpPays
from polarize.solver.rows import Rows


class StepKind(IntEnum):
    """What a step does. Those from ADD on join the values of a decision's actions."""

    SPLIT = 0  # the other player's reach among their actions
    SPLIT_LOCKED = 1
    SWEEP = 2  # one row of reach, for the endings that it comes to
    PAY = 3
    EXIT = 4  # to the next street
    FINISH = 5
    ADD = 6
    CHOOSE = 7
    CHOOSE_LOCKED = 8
    CHOOSE_BOUNDED = 9


class ShaderStep(NamedTuple):
    """The `Step` of street.wgsl."""

    kind: StepKind
    node: int = 0
    source: int = 0
    row: int = 0
    actions: int = 0
    stored: int = 0
    bounds: int = 0
    passive: int = 0
    edge: float = 0.0
    flat: float = 0.0
    split: float = 0.0


_STEP = [(name, "f4" if name in HeadsUpPays._fields else "u4") for name in ShaderStep._fields]


def steps_of(game: Game, roots: list[Node], rows: Rows, player: int, scale: float) -> Any:
    """Return where each line starts and where the last ends, and then all their steps."""
    spot, swept = game.spot, -1  # the row of reach whose sums the threads hold

    def walk(node: Node, source: int, free: int, row: int) -> Iterator[ShaderStep]:
        """From its row of reach, to its `row` of value. Rows of reach from `free` are unused."""
        nonlocal swept
        here = ShaderStep(StepKind.ADD, node.place, source, row, len(node.children))
        if node.kind is NodeKind.CHANCE:
            yield here._replace(kind=StepKind.EXIT, stored=node.children[0])
        elif node.kind is not NodeKind.DECISION:
            if swept != source:
                swept = source
                yield here._replace(kind=StepKind.SWEEP)
            edge, flat, split = (scale * term for term in game.pays(node, player))
            yield here._replace(kind=StepKind.PAY, edge=edge, flat=flat, split=split)
        elif node.has_choice and node.player != player:
            kind = StepKind.SPLIT_LOCKED if spot.is_locked(node) else StepKind.SPLIT
            swept = -1
            yield here._replace(kind=kind, row=free, stored=rows.first[node])
            for k, child in enumerate(spot.tree.children(node)):
                yield from walk(child, free + k, free + here.actions, row + k)
            yield here
        else:
            for k, child in enumerate(spot.tree.children(node)):
                yield from walk(child, source, free, row + k)
            yield _choosing(here, node, rows, spot.is_locked(node)) if node.has_choice else here

    starts, steps = [len(roots) + 1], []
    for root in roots:
        swept = -1
        steps += [*walk(root, 0, 1, 0), ShaderStep(StepKind.FINISH)]
        starts.append(starts[0] + len(steps))
    return np.array([*(ShaderStep(StepKind.FINISH, row=n) for n in starts), *steps], _STEP)


def _choosing(step: ShaderStep, node: Node, rows: Rows, is_locked: bool) -> ShaderStep:
    step = step._replace(stored=rows.first[node], passive=node.passive_actions)
    if node in rows.bounds:
        return step._replace(kind=StepKind.CHOOSE_BOUNDED, bounds=rows.bounds[node])
    return step._replace(kind=StepKind.CHOOSE_LOCKED if is_locked else StepKind.CHOOSE)
