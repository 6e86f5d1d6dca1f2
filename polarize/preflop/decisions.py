"""The hero's decisions in a preflop tree, each with the EV of every action for every combo."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from polarize.core.arrays import Floats, ratio
from polarize.core.cards import COMBOS

TIE = 1e-9  # EVs this close are equal, and the more passive action is taken


class Showdown(NamedTuple):
    """Sums over the deals in which an action ends in a showdown, each with its chance."""

    pots: Floats
    won: Floats  # the hero's share of them
    paid: Floats  # what the hero put in

    @property
    def gain(self) -> Floats:
        return self.won - self.paid


@dataclass(frozen=True)
class Decision:
    """One of the hero's preflop decisions, with each action's EV for every combo."""

    after: str | None  # the decision at which the hero raised to get here
    chance: Floats  # that the villains bring a combo here, if the hero raises on the way
    ev: Mapping[str, Floats]  # by action, from fold upward; NaN where the chance is 0
    showdowns: Mapping[str, Showdown] = field(default_factory=dict)  # that follow an action at once
    mix: Floats | None = None  # an equilibrium's share of the boldest action, where EVs are equal

    @cached_property
    def best_ev(self) -> Floats:
        return np.max(list(self.ev.values()), axis=0)

    @property
    def boldest(self) -> str:
        return list(self.ev)[-1]

    @cached_property
    def best(self) -> dict[str, Floats]:
        """For each action, the share of each combo's deals here that takes it."""
        if self.mix is not None:
            return {"fold": 1 - self.mix, self.boldest: self.mix}
        choice = np.argmax([ev >= self.best_ev - TIE for ev in self.ev.values()], axis=0)
        return {action: (choice == place) * 1.0 for place, action in enumerate(self.ev)}

    @property
    def worth(self) -> Floats:
        """What best play here adds to the EV at the start."""
        return self.chance * np.nan_to_num(self.best_ev)


Decisions = Mapping[str, Decision]  # earlier decisions come first


def decision(
    after: str | None,
    chance: Floats,
    gains: Mapping[str, Floats],
    showdowns: Mapping[str, Showdown] | None = None,
) -> Decision:
    """Make a decision from each action's payoffs, summed with their chances from the start."""
    ev = {action: ratio(gain, chance) for action, gain in gains.items()}
    return Decision(after, chance, ev, showdowns or {})


def best_line(tree: Decisions, name: str, action: str) -> Floats:
    """Return the share of each combo's deals whose best line takes an action at a decision."""
    here = tree[name]
    return here.best[action] * (best_line(tree, here.after, "raise") if here.after else 1)


def ev_of_playing(plan: Decisions, tree: Decisions) -> float:
    """Return the EV in one tree of the best play of another that has the same decisions."""
    lost = sum(
        best_line(plan, name, action) @ np.nan_to_num(here.chance * (here.best_ev - ev))
        for name, here in tree.items()
        for action, ev in here.ev.items()
    )
    return float(tree["open"].best_ev.mean() - lost / COMBOS)
