"""The solves that expected polarizability EV is fitted to: random spots, boards and depths."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from polarize.betting.line import Line
from polarize.betting.preset_spots import SPOTS
from polarize.betting.rules import TREES
from polarize.betting.spot import Spot
from polarize.betting.tree import NodeKind, build_tree, continued
from polarize.core import defaults
from polarize.core.arrays import Floats
from polarize.core.board import Board
from polarize.core.cards import COMBOS, RENAMED_COMBO, deck_without, symmetries
from polarize.equity import heads_up
from polarize.ranges.range import Range
from polarize.solver.driver import Goal, Measure, Solve
from polarize.solver.game import Game
from polarize.solver.solved import SolvedSpot
from polarize.spots.ranges import as_range

FLOP_GOAL, TURN_GOAL = Goal(0.005), Goal(0.002)
POT_KINDS = {"": 0.6, "-3bet": 0.32, "-4bet": 0.08}
FLOP_LINES = ("xx", "xbc", "bc", "xbrc")
LEAST_REACH = 0.03
TURNS_A_LINE = 3
COMBOS_KEPT = 150  # of each range, which makes a flop four times as quick


class Sample(NamedTuple):
    """One spot, with a pot of 1."""

    spot: str
    board: Board
    weights: Floats  # [2, 1326], out of position first
    depth: float
    gain: float = np.nan  # OOP's polarizability EV
    may_lead: bool = True


def flop_and_turns(seed: int) -> list[Sample]:
    """Return a solved flop, and some turns to solve: after its lines, and with its first ranges."""
    rng = np.random.default_rng(seed)
    kind = rng.choice([*POT_KINDS], p=[*POT_KINDS.values()])
    names = [name for name in SPOTS if name.endswith(kind) and (kind or "bet" not in name)]
    against_the_blind = [name for name in names if "bb" in name]
    name = str(rng.choice(names + 2 * against_the_blind))
    preset, flop = SPOTS[name], Board(rng.choice(52, 3, replace=False).tolist())
    whole = np.array([as_range(held).weights for held in preset.ranges])
    whole = whole[::-1] if rng.random() < 0.15 else whole
    depth = preset.stack / preset.pot * np.exp(rng.choice([0, rng.normal(-0.3, 0.6)]))
    sample, solution = solved(Sample(name, flop, _thinned(whole, flop, rng), depth))
    samples = [sample]
    for node in solution.spot.tree.streets[0]:
        if node.kind is NodeKind.CHANCE and str(node.line) in FLOP_LINES:
            end = solution.at(node.line, ())
            behind = solution.spot.tree.behind(node) / end.pot
            if end.reach >= LEAST_REACH and behind:
                cards = rng.choice(deck_without(flop), TURNS_A_LINE, replace=False).tolist()
                turns = map(end.dealt, cards)
                samples += [Sample(name, turn.board, turn.arrived, behind) for turn in turns]
    board = Board((*flop, int(rng.choice(deck_without(flop)))))
    return [*samples, Sample(name, board, whole, depth)]


def solved_turns(turns: list[Sample], seed: int) -> Iterator[Sample]:
    """Solve each twice: with and without a lead, and once at another depth."""
    rng = np.random.default_rng([seed, 1])
    for turn in turns:
        leads, other_depth = bool(rng.integers(2)), turn.depth * np.exp(rng.normal(0, 0.5))
        yield solved(turn._replace(may_lead=leads))[0]
        yield solved(turn._replace(may_lead=not leads, depth=other_depth))[0]


def solved(sample: Sample) -> tuple[Sample, SolvedSpot]:
    rules = TREES[defaults.TREE].betting(6 - len(sample.board))
    rules = continued(rules, Line.parse("" if sample.may_lead else "xbc"), 1.0, sample.depth)
    oop, ip = (Range(row / row.max()) for row in sample.weights)
    spot = Spot(sample.board, (oop, ip), build_tree(rules))
    solve = Solve(Game(spot), FLOP_GOAL if len(spot.board) == 3 else TURN_GOAL)
    real = solve.run()
    return sample._replace(gain=gain_over_frozen(spot, real)), SolvedSpot.of(solve, real)


def gain_over_frozen(spot: Spot, real: Measure) -> float:
    frozen = Solve(Game(spot, frozen=True), TURN_GOAL).run()
    leads = [each.best[0] - each.best[1] for each in (real, frozen)]
    return (leads[0] - leads[1]) / 2 / spot.tree.betting.pot


def _thinned(whole: Floats, flop: Board, rng: np.random.Generator) -> Floats:
    """Keep combos at even steps through each range's equities, with those that suits make alike."""
    alike = RENAMED_COMBO[symmetries(whole, flop)].min(axis=0)
    found, thin = heads_up.showdowns(whole, flop), np.zeros((2, COMBOS))
    for player in range(2):
        order = np.argsort(found.equity(player))
        groups, weights = alike[found.combos[order]], found.weight[player, order]
        steps = round(COMBOS_KEPT * len(set(groups[weights > 0])) / np.count_nonzero(weights))
        marks = (np.arange(steps) + rng.random()) / steps * weights.sum()
        chosen = np.bincount(groups[weights.cumsum().searchsorted(marks)], minlength=COMBOS)
        thin[player] = chosen[alike] / np.bincount(alike)[alike]
    is_narrow = np.count_nonzero(found.weight, axis=1, keepdims=True) <= COMBOS_KEPT
    return np.where(is_narrow, whole, thin)
