"""What a player does before the flop, counted over many hands."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from polarize.core.arrays import Floats, Ints, ratio
from polarize.core.cards import CLASS_NAMED, CLASS_OF, CLASSES
from polarize.ranges.presets import ACTIONS, POSITIONS, Situation
from polarize.ranges.text import preset_weights

FEWEST_DEALS = 5  # of a class in one spot, for its shares to be trusted
UNSEEN = CLASSES  # the column for choices made with cards that were not dealt face up

_SIZES = np.bincount(CLASS_OF)


class Habit(NamedTuple):
    """How often a player took each action in one situation, by class."""

    situation: Situation
    counts: Ints  # [ACTIONS, CLASSES + 1]

    @property
    def deals(self) -> Ints:
        return self.counts[:, :UNSEEN].sum(axis=0)

    def share(self, action: str) -> float:
        return float(self.counts[ACTIONS.index(action)].sum() / self.counts.sum())

    def shares(self, action: str) -> Floats:
        """Return the share of each class's deals here that take it, or NaN if there were none."""
        return ratio(self.counts[ACTIONS.index(action), :UNSEEN], self.deals)

    @property
    def can_come(self) -> Floats:
        """The share of each class that comes here, by the presets."""
        earlier = self.situation.earlier
        preset = earlier and earlier.preset("raise")
        return _by_class(preset) if preset else np.ones(CLASSES)

    def preset_shares(self, action: str) -> Floats | None:
        """Return the same as `shares`, by the presets."""
        preset = self.situation.preset(action)
        return ratio(_by_class(preset), self.can_come, missing=0.0) if preset else None

    def preset_share(self, action: str) -> float:
        shares, combos = self.preset_shares(action), self.can_come * _SIZES
        return np.nan if shares is None else float(shares @ combos / combos.sum())

    def differences(self, action: str) -> Floats:
        """How many more of each class's deals took the action than the preset's would have."""
        preset = self.preset_shares(action)
        found = np.zeros(CLASSES) if preset is None else self.shares(action) - preset
        return np.nan_to_num(found) * self.deals * (self.can_come > 0)

    @property
    def seldom(self) -> int:
        """How many of the classes that can come here were seen too seldom."""
        return int(((self.deals < FEWEST_DEALS) & ((self.can_come > 0) | (self.deals > 0))).sum())


def _by_class(preset: str) -> Floats:
    return np.bincount(CLASS_OF, preset_weights(preset)) / _SIZES


def habits_of(counted: Iterable[tuple[str, str | None, int]]) -> dict[Situation, Habit]:
    """Return what a player does in each situation.

    Each row has a run of choices as a HandStats writes it, a class if known, and a count.
    """
    counts = defaultdict[str, Ints](lambda: np.zeros((len(ACTIONS), CLASSES + 1), int))
    for choices, hand_class, count in counted:
        for choice in choices.split():
            name, _, action = choice.partition(":")
            counts[name][ACTIONS.index(action), CLASS_NAMED.get(hand_class, UNSEEN)] += count
    situations = sorted(map(Situation.parse, counts), key=_order)
    return {where: Habit(where, counts[where.name]) for where in situations}


def _order(where: Situation) -> tuple[int, ...]:
    return where.raises, POSITIONS.index(where.seat), POSITIONS.index(where.raiser or where.seat)
