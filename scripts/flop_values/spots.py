"""The pots to learn from: those that some tables play, with their ranges and stacks varied."""

from itertools import combinations
from typing import NamedTuple

import numpy as np

from polarize.atlas.flops import EVERY_RENAMING, distinct, every_flop
from polarize.betting.payoffs import Rake
from polarize.core.arrays import Floats, Ints
from polarize.core.board import Board
from polarize.core.cards import CLASS_COMBOS, COMBOS, RENAMED_COMBO, symmetries, unblocked
from polarize.equity.class_odds import SHARE_OF_DEALS
from polarize.table.flop_values import DEEPEST, FlopModel, FlopSpots
from polarize.table.nodes import PreflopNode
from polarize.table.rules import TableRules, line_text
from polarize.table.solving import TableSolve
from polarize.table.tree import build_table_tree

# Each table, with its share of the spots.
TABLES = {
    TableRules((100,) * 6, rake=Rake(0.05, 0.6), limps=False): 0.32,
    TableRules((100,) * 6): 0.22,
    TableRules((200,) * 4): 0.08,
    TableRules((40,) * 6, bb_ante=1): 0.14,
    TableRules((20,) * 6, bb_ante=1): 0.12,
    TableRules((100,) * 2): 0.07,
    TableRules((15,) * 2): 0.05,
}
HELD_OUT_LINES = (
    "co raise, bb call",
    "hj raise, btn call",
    "hj raise, co raise, hj call",
    "co raise, sb raise, co call",
)
SHALLOWEST = 0.3
COMBOS_KEPT = 150  # about, of a wide range; a solve's time is in proportion
RIDING_WEIGHT = 1e-3


class Flops(NamedTuple):
    """The 1,755 flops that differ by more than suits."""

    cards: Ints
    counts: Ints  # of the 22,100
    is_held_out: Ints

    def drawn(self, rng: np.random.Generator, held_out: bool) -> Board:
        chances = self.counts * (self.is_held_out == held_out)
        return Board(rng.choice(self.cards, p=chances / chances.sum()).tolist())


class Pool(NamedTuple):
    """The heads-up pots of some tables, with how much each matters."""

    ranges: Floats  # [pots, 2, 169]
    spr: Floats
    importance: Floats
    lines: np.ndarray


def all_flops() -> Flops:
    cards, group, _ = distinct(every_flop(), EVERY_RENAMING)
    return Flops(cards, np.bincount(group), np.random.default_rng(0).random(len(cards)) < 1 / 8)


def pool_of(model: FlopModel | None) -> Pool:
    """Solve the tables. With no model, a flop pays equity alone."""
    pools = [_pots(rules, share, model) for rules, share in TABLES.items()]
    return Pool(*map(np.concatenate, zip(*pools, strict=True)))


def _pots(rules: TableRules, share: float, model: FlopModel | None) -> Pool:
    tree = build_table_tree(rules, PreflopNode(rules.posted), np.inf)
    solve = TableSolve(tree, model, {})
    solve.run(0.005, "")
    reach, found = solve.average_reach(), []
    taken = reach @ SHARE_OF_DEALS
    for turn, rows in tree.endings:
        # What a flop is worth also decides that a seat never takes some line.
        rarest, *others = np.sort(taken[list(rows)])
        chance, live = max(rarest, 0.005) * np.prod(others), turn.state.live
        for pair in combinations(live, 2):
            spr = min(map(turn.state.behind, pair)) / turn.state.pot
            if spr > SHALLOWEST and chance > 1e-4:
                ranges = reach[[rows[seat] for seat in pair]]
                ranges /= ranges.max(axis=1, keepdims=True)
                importance = chance**0.5 / (len(live) - 1) ** 3
                found.append((ranges, spr, importance, line_text(turn.line)))
    pool = Pool(*map(np.array, zip(*found, strict=True)))
    return pool._replace(importance=share * pool.importance / pool.importance.sum())


def drawn_spots(pool: Pool, count: int, rng: np.random.Generator) -> FlopSpots:
    """Draw pots, and vary them, so that the model also knows ranges that the tables might try."""
    chances = pool.importance * ~np.isin(pool.lines, HELD_OUT_LINES)
    own, other = rng.choice(len(chances), (2, count), p=chances / chances.sum())
    by_deals = pool.ranges / (pool.ranges @ SHARE_OF_DEALS)[..., None]
    mixed_in = np.maximum(rng.uniform(-0.3, 0.35, (count, 2, 1)), 0)
    ranges = (1 - mixed_in) * by_deals[own] + mixed_in * by_deals[other]
    ranges /= ranges.max(axis=2, keepdims=True)
    is_swapped = rng.random((count, 1, 1)) < 0.12
    spr = np.clip(pool.spr[own] * np.exp(rng.normal(0, 0.25, count)), SHALLOWEST, DEEPEST)
    return FlopSpots(np.where(is_swapped, ranges[:, ::-1], ranges), spr)


def held_out_spots(pool: Pool) -> FlopSpots:
    """Those of the first table, as it plays them."""
    places = [pool.lines.tolist().index(line) for line in HELD_OUT_LINES]
    return FlopSpots(pool.ranges[places], pool.spr[places])


def thinned(by_class: Floats, flop: Board, rng: np.random.Generator) -> Floats:
    """Let a few combos carry each class's weight. A class with none rides along at a tiny one."""
    alike = RENAMED_COMBO[symmetries(np.ones(COMBOS), flop)]  # which a solve need not tell apart
    combos_left = [rng.permutation(combos[unblocked(flop)[combos]]) for combos in CLASS_COMBOS]
    amounts = np.maximum(by_class, RIDING_WEIGHT) * [len(combos) for combos in combos_left]
    weights, each = np.zeros(COMBOS), amounts.sum() / COMBOS_KEPT
    for combos, amount in zip(combos_left, amounts, strict=True):
        chosen, times = np.unique(alike[:, combos[: int(amount / each) + 1]], return_counts=True)
        weights[chosen] = amount * times / max(times.sum(), 1)
    return weights / weights.max()
