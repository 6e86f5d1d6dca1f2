"""Which combos can be dealt at all, when every player must get cards of their own."""

import numpy as np

from polarize.core.arrays import Flags, Floats, Ints
from polarize.core.cards import COMBO_BITS, HIGH, LOW, fitting

GREEDY_MISSES = 30


def live_combos(weights: Floats) -> Flags:
    """Return, for each player, the combos that are part of some full deal.

    One deal proves every combo that could replace one of its own. Quick random deals prove
    nearly all; an integer program then finds a deal for the rest, or shows that there is none.
    """
    allowed = _beside_each_other(weights > 0)
    live = np.zeros_like(allowed)
    random = np.random.default_rng(0)
    misses = 0
    while (unproven := allowed & ~live).any():
        quick = misses < GREEDY_MISSES
        deal = _greedy_deal(allowed, unproven, random) if quick else _any_deal(allowed, unproven)
        if deal is not None:
            others = np.bitwise_or.reduce(COMBO_BITS[deal]) ^ COMBO_BITS[deal]
            live |= allowed & ((COMBO_BITS & others[:, None]) == 0)
        elif quick:
            misses += 1
        else:
            break
    return live


def _beside_each_other(allowed: Flags) -> Flags:
    """Drop the combos that some other player cannot be dealt beside."""
    every = np.arange(len(COMBO_BITS))
    for player, row in enumerate(allowed):
        if row.sum() <= 101:  # a combo blocks 101, so it cannot block all of a wider range
            fits = fitting(every, np.flatnonzero(row)).any(axis=1)
            allowed[np.arange(len(allowed)) != player] &= fits
    return allowed if allowed.any(axis=1).all() else np.zeros_like(allowed)


def _greedy_deal(allowed: Flags, unproven: Flags, random: np.random.Generator) -> Ints | None:
    first, combo = random.choice(np.argwhere(unproven))
    deal = np.full(len(allowed), combo)
    used = COMBO_BITS[combo]
    for player in np.argsort(allowed.sum(axis=1)):
        if player != first:
            options = np.flatnonzero(allowed[player] & ((COMBO_BITS & used) == 0))
            if not len(options):
                return None
            deal[player] = random.choice(options)
            used |= COMBO_BITS[deal[player]]
    return deal


def _any_deal(allowed: Flags, unproven: Flags) -> Ints | None:
    from scipy.optimize import LinearConstraint, milp  # slow to import, and seldom needed

    players, combos = np.nonzero(allowed)
    cards = np.arange(52)[:, None]
    found = milp(
        np.zeros(len(combos)),
        integrality=1,
        bounds=(0, 1),
        constraints=[
            LinearConstraint(players == np.arange(len(allowed))[:, None], 1, 1),
            LinearConstraint((HIGH[combos] == cards) | (LOW[combos] == cards), 0, 1),
            LinearConstraint(unproven[allowed], 1, np.inf),
        ],
    )
    return None if found.x is None else combos[found.x > 0.5]
