"""What a combo earns on one flop beyond its equity, learnt from the solves.

A class's result on a few flops is mostly luck. Its result as a function of its exact figures there
is not, and those figures are cheap on all 1,755 flops.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from flop_values import figures
from flop_values.figures import AHEAD_NOW, EQUITY, MET, RIVER_2, RIVER_4, RIVER_16, figures_on
from flop_values.networks import Layers, fitted
from flop_values.spots import Flops
from polarize.core.arrays import Floats, Ints
from polarize.core.board import Board
from polarize.core.cards import CLASS_OF, CLASSES, HIGH, LOW, unblocked
from polarize.jit.threads import in_threads
from polarize.table.flop_shares import FlopTask
from polarize.table.flop_values import CLASS_TRAITS, FlopSpots, room_to_play

HIDDEN = (64, 32)
EPOCHS = 48
PER_HAND = 22  # the inputs that come before those of the whole spot


class SolvedHands(NamedTuple):
    """A row for each combo of one solve."""

    inputs: Floats
    terms: Floats
    room: float
    players: Ints
    classes: Ints
    met: Floats  # the other range's weight beside the combo
    weights: Floats


def solved_hands(task: FlopTask, shares: Floats) -> SolvedHands:
    found = figures_on(task.flop, task.weights)[None]
    of_hands, of_ranges = _inputs(task.flop, found, task.weights[None], np.arange(len(CLASS_OF)))
    players, combos = np.nonzero(task.weights)
    of_spot = _with_the_seat(of_ranges, np.array([task.spr]))[0]
    against = found[0, 1 - players, combos]
    return SolvedHands(
        np.c_[of_hands[0, players, combos], of_spot[players]],
        shares[players, combos] - against[:, EQUITY],
        float(room_to_play(np.array(task.spr))),
        players,
        CLASS_OF[combos],
        against[:, MET] / task.weights.sum(axis=1)[1 - players],
        task.weights[players, combos],
    )


def fit_networks(solves: Sequence[SolvedHands], count: int) -> list[Layers]:
    inputs = np.concatenate([one.inputs for one in solves])
    targets = np.concatenate([one.terms / one.room for one in solves])
    importance = np.concatenate([0.4 + (one.weights > 0.02) for one in solves])
    settings = {"hidden_layer_sizes": HIDDEN, "alpha": 0.02}
    return [
        fitted(inputs, targets, importance, EPOCHS, random_state=seed, **settings)
        for seed in range(count)
    ]


def predicted(networks: Sequence[Layers], hands: SolvedHands) -> Floats:
    outputs = [_output(net, hands.inputs @ net[0][0] + net[1][0]) for net in networks]
    return hands.room * np.mean(outputs, axis=0)


def over_the_flops(
    networks: Sequence[Layers], pairs: Floats, variants: Floats, flops: Flops, every: int
) -> tuple[FlopSpots, Floats]:
    """Return spots, and each class's term in them as a mean over the flops.

    Each of the `pairs` of ranges is played at each of its `variants`, which are stack-to-pot
    ratios. On each flop one combo stands for its class, and the networks take turns.
    """
    weights = pairs[:, :, CLASS_OF]

    def on_one(place: int) -> tuple[Floats, Floats]:
        flop, rng = Board(flops.cards[place].tolist()), np.random.default_rng(place)
        net = networks[place % len(networks)]
        left = rng.permutation(np.flatnonzero(unblocked(flop)))
        chosen = np.zeros(CLASSES, int)
        chosen[CLASS_OF[left]] = left
        found = figures_on(flop, weights.reshape(-1, len(CLASS_OF))).reshape(*weights.shape, -1)
        of_hands, of_ranges = _inputs(flop, found, weights * unblocked(flop), chosen)
        from_hands = of_hands @ net[0][0][:PER_HAND] + net[1][0]
        terms = []
        for spr in variants.T:
            from_spot = _with_the_seat(of_ranges, spr) @ net[0][0][PER_HAND:]
            terms.append(_output(net, from_hands + from_spot[:, :, None]))
        chance = found[:, ::-1, chosen, MET] * np.bincount(CLASS_OF[left], minlength=CLASSES)
        return np.array(terms) * chance * flops.counts[place], chance * flops.counts[place]

    sums, chances = 0, 0
    for terms, chance in in_threads(on_one, range(0, len(flops.cards), every)):
        sums, chances = sums + terms, chances + chance
    spots = FlopSpots(np.tile(pairs, (variants.shape[1], 1, 1)), variants.T.ravel())
    return spots, (sums / chances).reshape(-1, 2, CLASSES) * room_to_play(spots.spr)[:, None, None]


def _inputs(flop: Board, found: Floats, weights: Floats, combos: Ints) -> tuple[Floats, Floats]:
    """From figures [spots, 2, 1326, 10], return the inputs of some combos, and of the ranges."""
    against, among = found[:, ::-1][:, :, combos], found[:, :, combos]
    in_suit = np.bincount(np.array(flop) % 4, minlength=4)
    high, low = HIGH[combos], LOW[combos]
    suited = np.maximum(in_suit[high % 4], in_suit[low % 4]) + 1 + (high % 4 == low % 4)
    pairs = sum((high // 4 == card // 4) * 1.0 + (low // 4 == card // 4) for card in flop)
    plain = np.c_[CLASS_TRAITS[CLASS_OF[combos], :5], suited, pairs]
    of_hands = [
        against[..., EQUITY:],
        -np.log(1.004 - np.minimum(against[..., [EQUITY, AHEAD_NOW]], 1)),  # how near the nuts
        among[..., [EQUITY, AHEAD_NOW, RIVER_4, figures.TURN_16]],
        np.broadcast_to(plain, (*against.shape[:-1], plain.shape[1])),
    ]
    whole = found[:, ::-1]
    equity, chance = whole[..., EQUITY], weights * whole[..., MET]
    square = equity * equity
    spreads = [equity, square, (square * square) ** 2, whole[..., RIVER_2], whole[..., RIVER_16]]
    of_ranges = np.stack([(one * chance).sum(axis=2) for one in spreads], axis=-1)
    return np.concatenate(of_hands, -1, dtype=np.float32), of_ranges / chance.sum(axis=2)[..., None]


def _with_the_seat(of_ranges: Floats, spr: Floats) -> Floats:
    seat = np.broadcast_arrays(np.arange(2), np.log1p(spr)[:, None], room_to_play(spr)[:, None])
    parts = [of_ranges, of_ranges[:, ::-1, 1:], np.stack(seat, axis=-1)]
    return np.concatenate(parts, axis=-1, dtype=np.float32)


def _output(network: Layers, first_layer: Floats) -> Floats:
    layer = first_layer.reshape(-1, first_layer.shape[-1])
    for weights, biases in zip(network[0][1:], network[1][1:], strict=True):
        layer = np.maximum(layer, 0, out=layer) @ weights
        layer += biases
    return layer.reshape(first_layer.shape[:-1])
