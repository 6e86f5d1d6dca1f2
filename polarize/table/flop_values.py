"""What a flop is worth to each class beyond its equity, by a small model of solved flops.

A hand's share of a pot that sees a flop is its equity plus a *term*. The term is the article's
polarization, position and polarizability EV together. scripts/flop_values fits the model.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from polarize.core.arrays import Floats
from polarize.core.cards import ACE, CLASSES, HIGH, LOW
from polarize.equity.class_odds import FITS, RAW_EQUITY, SHARE_OF_DEALS, pair_odds
from polarize.equity.preflop_table import STORED_COMBOS

FILE = Path(__file__).with_name("flop_values.npz")
DEEPEST = 50  # the stack-to-pot ratio up to which flops were solved
POTS_AT_ONCE = 12  # which keeps the layers in the processor's cache

_TOP, _KICKER = HIGH[STORED_COMBOS] // 4, LOW[STORED_COMBOS] // 4
_PAIRED = _TOP == _KICKER
_SUITED = HIGH[STORED_COMBOS] % 4 == LOW[STORED_COMBOS] % 4
_TOP_PAIR, _KICKER_PAIR = np.flatnonzero(_PAIRED)[::-1][[_TOP, _KICKER],]
_TEN, _JACK, _KING = ACE - 4, ACE - 3, ACE - 1


def _class_traits() -> Floats:
    straights = [{(low + step) % 13 for step in range(5)} for low in range(-1, 9)]
    made = [sum({a, b} <= run for run in straights) for a, b in zip(_TOP, _KICKER, strict=True)]
    traits = [
        _TOP / ACE,
        _KICKER / ACE,
        _PAIRED,
        _SUITED,
        np.where(_PAIRED, 0, made) / 4,  # straights that use both cards
        _TOP == ACE,
        _KICKER >= _TEN,
        (_PAIRED & (_TOP >= _JACK)) | (_KICKER == _KING),
        _PAIRED & (_TOP >= _KING),
    ]
    return np.array(traits, np.float32).T


CLASS_TRAITS = _class_traits()
# What a range is described by: those, and how much of it is of each strength.
_RANGE_TRAITS = np.c_[
    CLASS_TRAITS, np.exp(-(((RAW_EQUITY[:, None] - (0.38, 0.47, 0.55, 0.62, 0.7)) / 0.05) ** 2))
].astype(np.float32)
_COVERAGE = np.c_[_PAIRED & (_TOP < _TEN), _SUITED & (_TOP < _TEN), _SUITED].astype(np.float32)


class FlopPots(NamedTuple):
    """Many pots before their flops, all of two players or all of three, in the order of play."""

    ranges: Floats  # [pots, players, 169] by class
    spr: Floats  # [pots, players], and the bends, as LaterBets has them
    bends: Floats


class ModelInputs(NamedTuple):
    """What the model is told of each player, beside CLASS_TRAITS. Each starts [pots, players]."""

    of_pot: Floats  # [inputs]
    of_hand: Floats  # [169, inputs]
    probability: Floats  # [169] of the player's class, given all the ranges
    room: Floats  # the factor that takes every term to 0 with the stacks
    bends: Floats


Weights = Mapping[str, Floats]


def pot_layer(weights: Weights, of_pot: Floats) -> Floats:
    """The fit runs this and the next two on its own arrays, so they call no function of NumPy's."""
    first = (of_pot @ weights["pot"] + weights["pot_bias"]).clip(0)
    return (first @ weights["second"] + weights["second_bias"]).clip(0)


def hand_layer(weights: Weights, pot: Floats, of_hand: Floats) -> Floats:
    layer = of_hand @ weights["hand"]
    layer += CLASS_TRAITS @ weights["traits"] + weights["hand_bias"]
    layer += (pot @ weights["shift"])[..., None, :]
    layer = layer.clip(0)
    layer *= (1 + pot @ weights["gain"])[..., None, :]
    return layer


def cost_of_bends(weights: Weights, pot: Floats, bends: Floats) -> Floats:
    """Return each player's part of what rake or prizes add to all the terms together."""
    return (abs(pot @ weights["cost"] + weights["cost_bias"]) * bends).sum(axis=-1)


@dataclass(frozen=True, eq=False)
class FlopModel:
    """A small neural network from a class and its pot to the class's term."""

    weights: Weights
    errors: Mapping[str, float]  # in a class's share of the pot, held out, by the kind of pot

    @property
    def error(self) -> float:
        return float(np.mean(np.square([*self.errors.values()])) ** 0.5)

    def terms(self, pots: FlopPots) -> tuple[Floats, Floats]:
        """Return [pots, players, 169] shares of the pot, and [pots, players] each range's mean.

        For chips with no rake, the means add up to nothing.
        """
        inputs = inputs_of(pots)
        terms, cost = self.unbalanced(inputs)
        means = (terms * inputs.probability).sum(axis=2)
        surplus = (means - cost).mean(axis=1, keepdims=True)
        return terms - surplus[..., None], means - surplus

    def unbalanced(self, inputs: ModelInputs) -> tuple[Floats, Floats]:
        """Return the network's own terms, and what they should add up to."""
        weights = self.weights
        pot = pot_layer(weights, inputs.of_pot.clip(weights["least"], weights["most"]))
        terms = pot @ weights["pot_to_class"]
        for start in range(0, len(terms), POTS_AT_ONCE):
            part = slice(start, start + POTS_AT_ONCE)
            layer = hand_layer(weights, pot[part], inputs.of_hand[part])
            terms[part] += np.einsum("pqcj,cj->pqc", layer, weights["hand_to_class"])
        cost = cost_of_bends(weights, pot, inputs.bends)
        return terms * inputs.room[..., None], cost * inputs.room

    def save(self, file: Path) -> None:
        kinds, errors = zip(*self.errors.items(), strict=True)
        np.savez(file, allow_pickle=False, kinds=kinds, errors=errors, **self.weights)

    @classmethod
    def load(cls, file: Path) -> "FlopModel":
        with np.load(file) as stored:
            weights = dict(stored)
        kinds, errors = (weights.pop(name).tolist() for name in ("kinds", "errors"))
        return cls(weights, dict(zip(kinds, errors, strict=True)))


@cache
def shipped_model() -> FlopModel:
    return FlopModel.load(FILE)


def inputs_of(pots: FlopPots) -> ModelInputs:
    players = pots.ranges.shape[1]
    # A trace of every hand stands in for a range that is empty.
    ranges = pots.ranges / np.maximum(pots.ranges.max(axis=2, keepdims=True), 1e-30) + 1e-9
    ranges = ranges.astype(np.float32)
    seen = (ranges.reshape(-1, CLASSES) @ _meetings()).reshape(*ranges.shape[:2], -1, CLASSES)
    met, against = seen[:, :, 0], seen[:, :, 1:] / seen[:, :, :1]
    rivals = np.array([np.delete(range(players), own) for own in range(players)])
    first, last = rivals[:, 0], rivals[:, -1]  # who are the same, heads-up
    probability = ranges * SHARE_OF_DEALS.astype(np.float32) * met[:, rivals].prod(axis=2)
    probability /= probability.sum(axis=2, keepdims=True)
    # The first few combos of a kind count most, since without them a range has no such boards.
    covered = np.sqrt(probability)
    held = np.stack([covered, covered[..., _TOP_PAIR], covered[..., _KICKER_PAIR]], axis=2)
    against = np.concatenate([held, against], axis=2)
    of_hand = [
        (against[:, first] + against[:, last]) / 2,
        against[:, last, 3:4] - against[:, first, 3:4],
        # A hand is paid off less on boards that the rest of its range is known to hit.
        against[:, :, :6],
    ]

    equity = of_hand[0][:, :, 3]
    figures = [
        (probability * equity).sum(axis=2),
        (probability * (equity - 0.5) ** 2).sum(axis=2),
        np.log((probability**2 / SHARE_OF_DEALS).sum(axis=2)),  # how narrow it is
        np.log1p(np.minimum(pots.spr, DEEPEST)),
        pots.spr / (pots.spr + 1),
    ]
    of_range = [
        probability @ _RANGE_TRAITS,
        covered @ _COVERAGE,
        (of_hand[0][:, :, 4:] @ probability[..., None])[..., 0],
        np.stack(figures, axis=-1),
        pots.bends,
    ]
    own = np.concatenate(of_range, axis=-1)
    seat = np.c_[np.linspace(0, 1, players), [players - 2] * players, np.arange(players) == 0]
    of_pot = [
        own,
        (own[:, first] + own[:, last]) / 2,
        own[:, last] - own[:, first],
        np.broadcast_to(seat, (len(own), *seat.shape)),
    ]
    room = np.broadcast_to(figures[-1].max(axis=1, keepdims=True), pots.spr.shape)
    return ModelInputs(
        np.concatenate(of_pot, axis=-1, dtype=np.float32),
        np.concatenate(of_hand, axis=2).swapaxes(2, 3),
        probability,
        *(one.astype(np.float32) for one in (room, pots.bends)),
    )


@cache
def _meetings() -> Floats:
    """A matrix from a range to how often each class meets it, wins, and meets certain hands."""
    top, kicker = _TOP[:, None], _KICKER[:, None]
    # With a rank in common, the better other card wins the big pots.
    is_dominated = (
        ((top == _TOP) & (kicker < _KICKER))
        | ((kicker == _KICKER) & (top < _TOP))
        | ((top == _KICKER) & (kicker < _TOP))
    )
    kinds = [
        (top == _TOP) | (top == _KICKER),
        (kicker == _TOP) | (kicker == _KICKER),
        is_dominated,
        is_dominated.T,
        _PAIRED & (top < _TOP),  # under a pair
        kicker > _TOP,
    ]
    matrices = [FITS, pair_odds().wins, *(FITS * kind for kind in kinds)]
    return np.ascontiguousarray(np.concatenate(matrices).T, np.float32)
