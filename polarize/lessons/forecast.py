"""A forecast of what a pure strategy is worth once the other player has adapted to it.

It only steers the search for a rule. Every price that is shown comes from a solve.

An action's worth depends on the hands that take it. Each solve gives every hand's EV against one
answer, which flatters any other set of hands than the one that was answered: by about the square
of the distance between their make-ups. A *make-up* says, for each runout, how much of the set is
above each of a few equities. The forecast blends the solves, and the nearest counts most.
"""

from itertools import permutations
from typing import NamedTuple

import numpy as np

from polarize.core.arrays import Floats, Ints, ratio
from polarize.core.cards import COMBOS, deck_without
from polarize.equity.methods import showdowns
from polarize.solver.solved import SolvedNode

EQUITY_STEPS = np.array([0.15, 0.4, 0.6, 0.75, 0.88, 0.96])
SOFTNESS = 0.03  # of each step
RIVERS_A_TURN = 2  # that stand for a flop's runouts
USUAL_STEEPNESS = 4.0  # pots lost for each unit of squared distance, as on five trial boards
SELDOM = 0.05  # the answer to an action that is taken less often is trusted less


class _Answer(NamedTuple):
    """What one solve found for one action."""

    share: float  # of the range, that took it
    mix: Floats  # each hand's part of that
    make_up: Floats
    ev: Floats  # by hand, in pots


class Forecast:
    """Learns from solves of one decision, and puts a worth on plans for groups of hands."""

    def __init__(self, here: SolvedNode, combos: Ints, group: Ints) -> None:
        self._chance = here.probability[here.node.player, combos]
        self._above = _above_each_step(here, combos, self._chance)
        self._by_group = np.eye(group.max() + 1)[group].T * self._chance
        self._groups_above = (self._by_group @ self._above).astype(np.float32)
        self._answers: list[list[_Answer]] = [[] for _ in here.options]
        self._steepness = [USUAL_STEEPNESS] * len(here.options)
        self._lookups: dict[int, tuple[Floats, Floats]] = {}

    def learn(self, action: int, frequency: Floats, ev: Floats) -> None:
        taking, answers = self._chance * (frequency + 1e-9), self._answers[action]
        mix = taking / taking.sum()
        answers.append(_Answer(taking.sum(), mix, np.sqrt(mix @ self._above), ev))
        self._steepness[action] = _steepness(answers)
        sums = self._by_group @ np.array([np.ones(len(ev)), *(one.ev for one in answers)]).T
        make_ups = np.array([one.make_up for one in answers])
        self._lookups[action] = sums.astype(np.float32), make_ups.astype(np.float32)

    def costs(self, plans: Ints) -> Floats:
        """Return [plans]: what each is worth, in pots, with its sign turned."""
        return -np.sum([self._worth(action, plans == action) for action in self._lookups], axis=0)

    def _worth(self, action: int, takes: Floats) -> Floats:
        (by_group, known), takes = self._lookups[action], takes.astype(np.float32)
        sums = takes @ by_group
        share, flattered = sums[:, :1], sums[:, 1:]
        squares = takes @ self._groups_above / np.maximum(share, 1e-12)
        near = squares.sum(axis=1, keepdims=True) + (known**2).sum(axis=1)
        distance = np.maximum(near - 2 * np.sqrt(squares) @ known.T, 1e-5)
        trust = np.minimum([one.share / SELDOM for one in self._answers[action]], 1) / distance**2
        each = flattered - self._steepness[action] * share * distance
        return np.minimum((trust * each).sum(axis=1) / trust.sum(axis=1), flattered.min(axis=1))


def _steepness(answers: list[_Answer]) -> float:
    """Return how much one answer flatters another's hands, for each unit of squared distance."""
    distance = 0.01
    flattery = USUAL_STEEPNESS * distance
    for one, other in permutations((one for one in answers if one.share > SELDOM), 2):
        flattery += float(one.mix @ (other.ev - one.ev))
        distance += ((one.make_up - other.make_up) ** 2).sum()
    return max(float(flattery / distance), 0.0)


def _above_each_step(here: SolvedNode, combos: Ints, chance: Floats) -> Floats:
    """Return [combos, runouts × steps]: whether each hand's equity there is above each step."""
    weights = here.arrived / here.arrived.max(axis=1, keepdims=True)

    def equities(*more: int) -> Floats:
        found, player = (
            showdowns(weights, (*here.board, *more), folded=here.folded),
            here.node.player,
        )
        equity = np.full((len(found.met), COMBOS), np.nan)
        equity[:, found.combos] = ratio(found.won[:, :, player], found.met[:, :, player])
        return equity[:, combos]

    if len(here.board) > 3:
        equity = equities()
    else:
        deck = deck_without(here.board)
        rivers = np.random.default_rng(0).permutation(deck)
        equity = np.concatenate(
            [
                equities(turn)[np.roll(rivers, -RIVERS_A_TURN * place)[:RIVERS_A_TURN]]
                for place, turn in enumerate(deck.tolist())
            ]
        )
    equity = equity[~np.isnan(equity).all(axis=1)].T
    above = (1 + np.tanh((equity[:, :, None] - EQUITY_STEPS) / SOFTNESS)) / 2
    above = above.reshape(len(combos), -1)
    usual = ratio(chance @ np.nan_to_num(above), chance @ ~np.isnan(above), missing=0.0)
    return np.where(np.isnan(above), usual, above) / above.shape[1]  # a blocked hand tips nothing
