"""Fit the network to solved flops.

A combo's term on one flop is mostly luck: a set is worth pots, and a miss nothing. So the network
learns the term as a sum of products. One factor of each is what the combo holds on that flop, and
the other is what such a holding is worth in that pot. The first factor does not depend on the
ranges, so its mean over all flops is exact, and only that mean is shipped.
"""

from collections.abc import Sequence
from math import comb
from typing import NamedTuple

import jax
import numpy as np
import optax

from flop_values.flops import COUNTS, FLOPS
from polarize.betting.state import BettingState
from polarize.core.arrays import Floats, Ints, ratio
from polarize.core.cards import CLASS_OF, CLASSES, COMBOS, rivals_met, unblocked
from polarize.equity.class_odds import COMBOS_IN_CLASS
from polarize.table import flop_values
from polarize.table.endings import ChipWorth, Endings, later_bets
from polarize.table.flop_shares import FlopTask
from polarize.table.flop_values import CLASS_TRAITS, FlopPots, ModelInputs, Weights

POT_WIDTH, HAND_WIDTH, HOLDING_WIDTH, PRODUCTS = 64, 96, 48, 24
EPOCHS, BATCH, DRAWS = 40, 32, 4
LEARNING_RATE, DECAY = 4e-3, 0.05
BLUR = 0.25  # noise on a pot's scaled inputs, so that the network cannot learn pots by heart
OUT_OF_THE_RANGE = 0.4  # what such a class counts for, beside one within it

_PLACE = {tuple(cards): place for place, cards in enumerate(FLOPS.tolist())}
_IN_CLASS = np.eye(CLASSES, dtype=np.float32)[CLASS_OF]


class Solved(NamedTuple):
    """One solve. Each array starts with the players."""

    inputs: ModelInputs
    flop: int
    terms: Floats  # [1326] times how much likelier the others' cards make this flop; NaN if unknown
    total: float  # of the ranges' mean terms


def pots_of(task: FlopTask) -> FlopPots:
    betting, players = task.betting, np.arange(len(task.ranges))[None]
    endings = Endings.of([BettingState.after_the_flop(betting.stacks, betting.pot)], betting.rake)
    later = later_bets(endings, players, ChipWorth(betting.stacks, betting.rake, betting.prizes))
    return FlopPots(task.ranges[None], later.spr, later.bends)


def solved(task: FlopTask, terms: Floats) -> Solved:
    before = task.ranges[:, CLASS_OF] + 1e-9
    after, players = before * unblocked(task.flop), range(len(before))
    met, usually = (np.array([rivals_met(one, p) for p in players]) for one in (after, before))
    likelier = met / usually * comb(50, 3) / comb(52 - 2 * len(players), 3)
    deals = after * met * ~np.isnan(terms)
    total = (np.nansum(deals * terms, axis=1) / deals.sum(axis=1)).sum()
    inputs = ModelInputs(*(one[0] for one in flop_values.inputs_of(pots_of(task))))
    return Solved(inputs, _PLACE[tuple(task.flop)], np.float32(terms * likelier), total)


def holding_layer(weights: Weights, holdings: Floats) -> Floats:
    first = (holdings @ weights["holding"] + weights["holding_bias"]).clip(0)
    return first @ weights["products"] + weights["products_bias"]


def worths(weights: Weights, pot: Floats, of_hand: Floats) -> Floats:
    """Return [..., 169, PRODUCTS]: what each kind of holding is worth to a class."""
    by_hand = flop_values.hand_layer(weights, pot, of_hand) @ weights["hand_out"]
    return by_hand + (pot @ weights["pot_out"])[..., None, :]


def on_its_flop(weights: Weights, one: Solved, holdings: Floats) -> Floats:
    """Return [players, 1326]: the terms that the network expects of a solve."""
    pot = flop_values.pot_layer(weights, one.inputs.of_pot.clip(weights["least"], weights["most"]))
    held = holding_layer(weights, np.float32(holdings[one.flop]))
    by_combo = worths(weights, pot, one.inputs.of_hand)[:, CLASS_OF]
    return (by_combo * held).sum(axis=2) * one.inputs.room[:, None]


def fitted(solves: Sequence[Solved], holdings: Floats) -> dict[str, Floats]:
    """Return the weights, with the scaling of the inputs folded into them."""
    rng = np.random.default_rng(0)
    inputs = ModelInputs(*map(np.concatenate, zip(*(one.inputs for one in solves), strict=True)))
    scalings = {
        "pot": (inputs.of_pot.mean(axis=0), np.maximum(inputs.of_pot.std(axis=0), 0.03)),
        "hand": (inputs.of_hand.mean(axis=(0, 1)), inputs.of_hand[::7].std(axis=(0, 1))),
    }
    of_pot, of_hand = (
        (one - mean) / spread
        for one, (mean, spread) in zip(inputs[:2], scalings.values(), strict=True)
    )
    scaled = inputs._replace(of_pot=of_pot, of_hand=of_hand)
    weights = _trained(_first_weights(scaled, holdings, rng), scaled, solves, holdings, rng)
    for name, (mean, spread) in scalings.items():
        weights[name] = weights[name] / spread[:, None]
        weights[f"{name}_bias"] = weights[f"{name}_bias"] - mean @ weights[name]
    means = _mean_holdings(weights, holdings)
    return weights | {
        "hand_to_class": means @ weights["hand_out"].T,
        "pot_to_class": weights["pot_out"] @ means.T,
        "least": inputs.of_pot.min(axis=0),
        "most": inputs.of_pot.max(axis=0),
    }


def shipped(weights: Weights) -> dict[str, Floats]:
    """Leave out those that are only for one flop."""
    unused = ("holding", "products", "hand_out", "pot_out")
    return {name: one for name, one in weights.items() if not name.startswith(unused)}


def _first_weights(inputs: ModelInputs, holdings: Floats, rng: np.random.Generator) -> Weights:
    shapes = {
        "pot": (inputs.of_pot.shape[-1], POT_WIDTH, 0.5),
        "second": (POT_WIDTH, POT_WIDTH, 1),
        "hand": (inputs.of_hand.shape[-1], HAND_WIDTH, 0.7),
        "traits": (CLASS_TRAITS.shape[1], HAND_WIDTH, 1),
        "shift": (POT_WIDTH, HAND_WIDTH, 0.5),
        "gain": (POT_WIDTH, HAND_WIDTH, 0.1),
        "cost": (POT_WIDTH, inputs.bends.shape[-1], 0.1),
        "holding": (holdings.shape[-1], HOLDING_WIDTH, 1),
        "products": (HOLDING_WIDTH, PRODUCTS, 0.3),
        "hand_out": (HAND_WIDTH, PRODUCTS, 0.1),
        "pot_out": (POT_WIDTH, PRODUCTS, 0.1),
    }
    weights = {name: rng.normal(0, size / a**0.5, (a, b)) for name, (a, b, size) in shapes.items()}
    for name in ("pot", "second", "hand", "cost", "holding", "products"):
        weights[f"{name}_bias"] = np.full(shapes[name][1], 0.05)
    return {name: np.float32(one) for name, one in weights.items()}


def _trained(
    weights: Weights,
    inputs: ModelInputs,
    solves: Sequence[Solved],
    holdings: Floats,
    rng: np.random.Generator,
) -> dict[str, Floats]:
    sizes = [len(one.terms) for one in solves]
    terms = np.concatenate([one.terms for one in solves])
    flops = np.repeat([one.flop for one in solves], sizes)
    totals = np.repeat([one.total for one in solves], sizes).astype(np.float32)
    solve_of = np.repeat(np.arange(len(solves)), sizes)
    combos = np.array([_one_of_each_class(terms, rng) for _ in range(DRAWS)])
    is_live = np.array([unblocked(cards) for cards in FLOPS.tolist()], np.float32)
    counts = (is_live @ _IN_CLASS / COMBOS_IN_CLASS)[flops] * (np.repeat(sizes, sizes)[:, None] - 1)
    in_range = inputs.probability / COMBOS_IN_CLASS
    counts *= np.where(in_range > 0.05 * in_range.max(axis=1, keepdims=True), 1, OUT_OF_THE_RANGE)

    steps = len(terms) // BATCH
    schedule = optax.warmup_cosine_decay_schedule(0, LEARNING_RATE, steps, EPOCHS * steps)
    adam = optax.chain(optax.clip_by_global_norm(0.3), optax.adamw(schedule, weight_decay=DECAY))

    def loss(weights: Weights, own: ModelInputs, held: Floats, aims: tuple[Floats, ...]) -> Floats:
        terms, counts, cost = aims
        pot = flop_values.pot_layer(weights, own.of_pot)
        products = worths(weights, pot, own.of_hand) * holding_layer(weights, held)
        missed = products.sum(axis=-1) * own.room[:, None] - terms
        cost_missed = flop_values.cost_of_bends(weights, pot, own.bends) * own.room - cost
        return (counts * missed**2).mean() + 2 * (cost_missed**2).mean()

    @jax.jit
    def step(weights: Weights, state: object, *batch: object) -> tuple[Weights, object]:
        changes, state = adam.update(jax.grad(loss)(weights, *batch), state, weights)
        return optax.apply_updates(weights, changes), state

    state = adam.init(weights)
    for epoch in range(EPOCHS):
        # Only the sum of a pot's costs is known, so each player aims at a share of what is missed.
        pot = flop_values.pot_layer(weights, inputs.of_pot)
        costs = np.asarray(flop_values.cost_of_bends(weights, pot, inputs.bends)) * inputs.room
        costs += (totals - np.bincount(solve_of, costs)[solve_of]) / np.repeat(sizes, sizes)
        for rows in rng.permutation(len(terms))[: steps * BATCH].reshape(steps, BATCH):
            chosen = combos[epoch % DRAWS, rows]
            aims = np.nan_to_num(terms[rows[:, None], chosen]), counts[rows], costs[rows]
            own = ModelInputs(*(one[rows] for one in inputs))
            own.of_pot[:] += BLUR * rng.standard_normal(own.of_pot.shape, np.float32)
            weights, state = step(weights, state, own, holdings[flops[rows, None], chosen], aims)
    return {name: np.array(one) for name, one in weights.items()}


def _one_of_each_class(terms: Floats, rng: np.random.Generator) -> Ints:
    """Return [rows, 169]: a random combo of those that were solved."""
    luck = rng.random(terms.shape, np.float32) * ~np.isnan(terms)
    in_order = np.argsort(CLASS_OF + luck / 2, axis=1).astype(np.int16)
    return in_order[:, np.cumsum(COMBOS_IN_CLASS) - 1]


def _mean_holdings(weights: Weights, holdings: Floats) -> Floats:
    sums, counts = np.zeros((COMBOS, PRODUCTS)), np.zeros((COMBOS, 1))
    for cards, count, own in zip(FLOPS.tolist(), COUNTS, holdings, strict=True):
        chance = count * unblocked(cards)[:, None]
        sums, counts = sums + chance * holding_layer(weights, np.float32(own)), counts + chance
    return np.float32(ratio(_IN_CLASS.T @ sums, _IN_CLASS.T @ counts))


def errors_in(
    weights: Weights, solves: Sequence[Solved], modelled: Floats, holdings: Floats
) -> tuple[float, float, float]:
    """Return the error of equity alone and of the `modelled` terms, and the luck that is left.

    The solves are of one pot. A class's true term is the network's mean over all flops, plus what
    the network misses on these. Each figure is a root mean square over the ranges.
    """
    gaps, chances = [], []
    for one in solves:
        missed, is_known = one.terms - on_its_flop(weights, one, holdings), ~np.isnan(one.terms)
        gaps.append(ratio(np.nan_to_num(missed) @ _IN_CLASS, is_known @ _IN_CLASS, missing=0.0))
        chances.append([unblocked(FLOPS[one.flop].tolist()) @ _IN_CLASS])
    shares = chances / np.sum(chances, axis=0)
    missed = (shares * gaps).sum(axis=0)
    inputs = ModelInputs(*(one[None] for one in solves[0].inputs))
    true = flop_values.FlopModel(weights, {}).unbalanced(inputs)[0][0] + missed
    squares = true**2, (modelled - true) ** 2, ((shares * (gaps - missed)) ** 2).sum(axis=0)
    alone, error, luck = ((inputs.probability * one).sum() / len(true) for one in squares)
    return alone**0.5, error**0.5, luck**0.5
