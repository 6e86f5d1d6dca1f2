"""Expected polarizability EV: what a solve would find, foretold from equities alone, with no bins.

The inputs are means of powers of each range's equities, now and after the next card. A sum of
bell curves over them is fitted to polarize's own solves by scripts/fit_expected_ev.py.
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from polarize.core.arrays import Floats
from polarize.equity.showdowns import Showdowns
from polarize.jit.compiling import inlined, kernel

FILE = Path(__file__).with_name("expected_ev.npz")
KEYS = ("expected_polarizability_ev", "expected_polarizability_ev_error")
DEEPEST = 60  # pots behind, beyond which the tree never gets the stacks in
POWERS, FIGURES = 5, 19  # for each player


class Seating(NamedTuple):
    """What the figure needs beside the equities."""

    hero: int  # 0 out of position, and 1 in it
    depth: float  # the stack over the pot
    may_lead: bool = True  # whether OOP may bet first


class Model(NamedTuple):
    """OOP's polarizability EV as a weighted sum of bell curves, each around a solved spot."""

    mean: Floats
    scale: Floats  # of each input, so that a bell is exp(−distance²)
    centres: Floats
    weights: Floats
    furthest: Floats  # squared, from the nearest centre, of a spot that it can speak for
    errors: Floats  # root mean square, on flops and on turns that it was not fitted to

    def distances(self, inputs: Floats) -> Floats:
        """Return [spots, centres], squared."""
        places = (inputs - self.mean) / self.scale
        lengths = (places**2).sum(axis=1)[:, None] + (self.centres**2).sum(axis=1)
        return lengths - 2 * places @ self.centres.T

    def bells(self, inputs: Floats) -> Floats:
        """Return the model's basis functions.

        With nothing behind there is nothing to gain, so each fades with the depth.
        """
        depth = inputs[:, :1]
        return np.exp(-self.distances(inputs)) * depth / (3 + depth)


@cache
def model() -> Model:
    with np.load(FILE) as arrays:
        return Model(*(arrays[name].astype(float) for name in Model._fields))


def expected_figures(found: Showdowns, cards: int, seating: Seating | None) -> dict[str, float]:
    """Return the hero's figure and its error, or NaN for a spot unlike all that were solved."""
    if seating is None or cards == 5:
        return dict.fromkeys(KEYS, np.nan)
    fitted, inputs = model(), inputs_of(found, cards, seating)[None]
    if not fitted.distances(inputs).min() <= fitted.furthest:
        return dict.fromkeys(KEYS, np.nan)
    (gain,) = fitted.bells(inputs) @ fitted.weights
    return dict(zip(KEYS, (-gain if seating.hero else gain, fitted.errors[cards - 3]), strict=True))


def inputs_of(found: Showdowns, cards: int, seating: Seating) -> Floats:
    """Return the model's inputs.

    `found` has the hero first. The inputs start with the depth, and have OOP first.
    """
    players = (1, 0) if seating.hero else (0, 1)
    figures = [_figures(found.weight[p], found.met, found.won, p) for p in players]
    setting = [np.log1p(min(seating.depth, DEEPEST)), cards == 3, seating.may_lead]
    return np.concatenate([setting, *figures])


@kernel
def _figures(weight: Floats, met: Floats, won: Floats, player: int) -> Floats:
    """Return one range's inputs, from its equities e now and after each next card.

    They are the means of e², e⁴, e⁸, e¹⁶ and (1 − e)⁴, and what the card adds to each; the roots
    of those of e⁴ and e¹⁶ likewise, which tell how far a card can leave a range without the nuts;
    the mean of e; and the standard deviation over the card, in four bands of e.
    """
    now, after, found = np.zeros(POWERS), np.zeros((52, POWERS)), np.zeros(FIGURES)
    chance = np.zeros(52)
    for hand in range(len(weight)):
        deals = mean = square = 0.0
        for card in range(52):
            each = weight[hand] * met[card, hand, player]
            if each > 0:
                equity = won[card, hand, player] / met[card, hand, player]
                deals, mean, square = deals + each, mean + each * equity, square + each * equity**2
                chance[card] += each
                _add_powers(after[card], equity, each)
        if deals > 0:
            e = mean / deals
            swing = deals * np.sqrt(max(square / deals - e * e, 0.0))
            _add_powers(now, e, deals)
            found[14] += deals * e
            for band in range(4):
                found[15 + band] += swing * e**band * (1 - e) ** (3 - band)
    whole = chance.sum()
    for k in range(POWERS):
        found[k], found[POWERS + k] = now[k], after[:, k].sum() - now[k]
    for place, k in ((10, 1), (12, 3)):
        found[place] = np.sqrt(now[k] * whole)
        for card in range(52):
            found[place + 1] += np.sqrt(after[card, k] * chance[card])
        found[place + 1] -= found[place]
    for k in range(FIGURES):
        found[k] /= whole
    return found


@inlined
def _add_powers(sums: Floats, equity: float, weight: float) -> None:
    power = equity
    for k in range(POWERS - 1):
        power *= power
        sums[k] += weight * power
    sums[POWERS - 1] += weight * (1 - equity) ** 4
