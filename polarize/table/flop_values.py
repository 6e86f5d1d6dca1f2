"""What a flop is worth to each class beyond its equity, by a small model of solved flops.

A hand's share of a pot that sees a flop is its equity plus a *term*. The term is the article's
polarization, position and polarizability EV together. scripts/flop_values fits the model.
"""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from polarize.core.arrays import Floats
from polarize.core.cards import ACE, HIGH, LOW
from polarize.equity.class_odds import FITS, SHARE_OF_DEALS, pair_odds
from polarize.equity.preflop_table import STORED_COMBOS

FILE = Path(__file__).with_name("flop_values.npz")
DEEPEST = 50  # the stack-to-pot ratio up to which flops were solved
SPOTS_AT_ONCE = 24  # which keeps the layers in the processor's cache

_TOP, _KICKER = HIGH[STORED_COMBOS] // 4, LOW[STORED_COMBOS] // 4
_PAIRED = _TOP == _KICKER
_SUITED = HIGH[STORED_COMBOS] % 4 == LOW[STORED_COMBOS] % 4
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


class FlopSpots(NamedTuple):
    """Many heads-up pots before their flops."""

    ranges: Floats  # [spots, 2, 169] by class, out of position first
    spr: Floats  # [spots] the stack-to-pot ratio


class ModelInputs(NamedTuple):
    """What the model is told of each player in some spots, beside CLASS_TRAITS."""

    of_spot: Floats  # [spots, 2, inputs]
    of_hand: Floats  # [spots, 2, 169, inputs]; the first is its equity
    probability: Floats  # [spots, 2, 169] of the player's class, given both ranges


@dataclass(frozen=True, eq=False)
class FlopModel:
    """A small neural network from a class and its spot to the class's term."""

    weights: tuple[Floats, ...]
    biases: tuple[Floats, ...]
    error: float = np.nan  # in a class's share of the pot, on spots and flops that were held out

    def terms(self, spots: FlopSpots) -> Floats:
        """Return [spots, 2, 169] shares of the pot. The two ranges' means add up to nothing."""
        of_spot, of_hand, probability = inputs_of(spots)
        cuts = np.cumsum([CLASS_TRAITS.shape[1], of_spot.shape[-1]])
        by_class, by_spot, by_hand = np.split(self.weights[0], cuts)
        from_class, from_spot = CLASS_TRAITS @ by_class + self.biases[0], of_spot @ by_spot
        terms = np.empty_like(probability)
        for start in range(0, len(terms), SPOTS_AT_ONCE):
            part = slice(start, start + SPOTS_AT_ONCE)
            layer = of_hand[part] @ by_hand
            layer += from_class
            layer += from_spot[part, :, None]
            layer = layer.reshape(-1, layer.shape[-1])
            for weights, biases in zip(self.weights[1:], self.biases[1:], strict=True):
                layer = np.tanh(layer, out=layer) @ weights
                layer += biases
            terms[part] = layer.reshape(terms[part].shape)
        terms *= room_to_play(spots.spr)[:, None, None]
        return terms - (terms * probability).sum(axis=(1, 2), keepdims=True) / 2

    def save(self, file: Path) -> None:
        layers = {f"weights_{k}": weights for k, weights in enumerate(self.weights)}
        layers |= {f"biases_{k}": biases for k, biases in enumerate(self.biases)}
        np.savez(file, allow_pickle=False, error=self.error, **layers)

    @classmethod
    def load(cls, file: Path) -> "FlopModel":
        with np.load(file) as stored:
            weights, biases = (
                tuple(stored[f"{kind}_{k}"] for k in range(len(stored) // 2))
                for kind in ("weights", "biases")
            )
            return cls(weights, biases, float(stored["error"]))


@cache
def shipped_model() -> FlopModel:
    return FlopModel.load(FILE)


def room_to_play(spr: Floats) -> Floats:
    """Return the factor that takes every term to 0 with the stacks."""
    return spr / (spr + 1)


def inputs_of(spots: FlopSpots) -> ModelInputs:
    count = len(spots.spr)
    # A trace of every hand stands in for a range that is empty.
    ranges = spots.ranges / np.maximum(spots.ranges.max(axis=2, keepdims=True), 1e-30) + 1e-9
    ranges = ranges.astype(np.float32)
    met, *meetings = (ranges.reshape(2 * count, -1) @ matrix for matrix in _meetings())
    against = np.stack([one / met for one in meetings], axis=-1).reshape(*ranges.shape, -1)
    # Where a hand stands in its own range says how well that range covers its boards.
    of_hand = np.concatenate([against[:, ::-1], against[..., :1]], axis=-1)
    probability = ranges * SHARE_OF_DEALS.astype(np.float32) * met.reshape(ranges.shape)[:, ::-1]
    probability /= probability.sum(axis=2, keepdims=True)

    traits = probability @ CLASS_TRAITS
    equity = (probability * of_hand[..., 0]).sum(axis=2)
    depth = np.log1p(np.minimum(spots.spr, DEEPEST))[:, None]
    plain = np.broadcast_arrays(equity, np.arange(2), depth, room_to_play(spots.spr)[:, None])
    of_spot = np.concatenate([np.stack(plain, axis=-1), traits, traits[:, ::-1]], axis=-1)
    return ModelInputs(of_spot.astype(np.float32), of_hand, probability)


@cache
def _meetings() -> list[Floats]:
    """Matrices from a range to how often each class meets it, wins, and meets certain hands."""
    top, kicker = _TOP[:, None], _KICKER[:, None]
    # With a rank in common, the better other card wins the big pots.
    is_dominated = (
        ((top == _TOP) & (kicker < _KICKER))
        | ((kicker == _KICKER) & (top < _TOP))
        | ((top == _KICKER) & (kicker < _TOP))
    )
    is_under_a_pair = _PAIRED & (top < _TOP)
    kinds = [is_dominated, is_dominated.T, is_under_a_pair, kicker > _TOP]
    matrices = [FITS, pair_odds().wins, *(FITS * kind for kind in kinds)]
    return [np.ascontiguousarray(matrix.T, np.float32) for matrix in matrices]
