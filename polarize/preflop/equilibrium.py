"""The big blind who holds the small blind's best EV lowest, by a linear program over the classes.

The unknowns are the share y of each class that has each plan, and the worth v of each of the hero's
classes at each decision. Every action's payoff is linear in y, and v must be at least that payoff.
The program makes the mean v at the start least. Its dual is the hero's own equilibrium play.
"""

from collections.abc import Collection
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from polarize.core import job
from polarize.core.arrays import Floats, ratio
from polarize.core.cards import CLASS_OF, CLASSES, COMBOS
from polarize.equity.preflop_table import pair_equity, pair_fits
from polarize.preflop.blind_game import (
    CALLS,
    FOLDS,
    FOLLOWS,
    PLANS,
    QUITS,
    STAYS,
    VILLAIN_COMBOS,
    endings_of,
    flop_of,
    plans_of,
    questions_of,
    ranges_of,
)
from polarize.preflop.rules import HeadsUpFlop, PreflopRules, Realization
from polarize.preflop.villains import EQUILIBRIUM, IN_PLAY, Villain
from polarize.ranges.range import Range

DECIMALS = 6  # of a weight, so that a range's text is short and reads back the same
CHART_STACKS = np.arange(11, 201) / 10

_SIZE = np.bincount(CLASS_OF)


class Equilibrium(NamedTuple):
    """Both players' play where neither can gain by changing it."""

    ev: float  # the hero's
    plans: Floats  # the villain's, [4, 169]
    mixes: dict[str, Floats]  # of each class that comes to a decision, the share that plays on

    def villain(self, rules: PreflopRules) -> Villain:
        ranges = ranges_of(self.plans[:, CLASS_OF])
        return Villain(
            EQUILIBRIUM, {a: Range(ranges[a].round(DECIMALS)) for a in IN_PLAY[rules.all_in]}, True
        )


class Leak(NamedTuple):
    """What one of a villain's ranges gives away, and that range mended."""

    action: str
    saved: float  # of the hero's best EV, if just this range were mended
    mended: Range


@lru_cache(maxsize=64)
def equilibrium_of(rules: PreflopRules) -> Equilibrium:
    possible = {plan for ending in endings_of(rules)[1:] for plan in ending.plans}
    return _toughest(rules, np.zeros((len(PLANS), CLASSES)), possible, None)


def leaks_of(villain: Villain, rules: PreflopRules) -> list[Leak]:
    """Mend each of a villain's ranges in turn, as well as can be with the others as they are."""
    plans = np.array([np.bincount(CLASS_OF, row) for row in plans_of(villain)]) / _SIZE
    trades = {
        "call": {FOLDS, CALLS},
        "threebet": {FOLDS, QUITS if "shove" in villain.ranges else STAYS},
        "shove": {QUITS, STAYS},
    }
    as_it_is, leaks = _toughest(rules, plans, (), villain).ev, []
    for action in IN_PLAY[rules.all_in]:
        best = _toughest(rules, plans, trades[action], villain)
        leaks.append(Leak(action, max(as_it_is - best.ev, 0), best.villain(rules).ranges[action]))
    return leaks


def push_or_fold(rules: PreflopRules) -> Floats:
    """Return [2, CHART_STACKS, 169]: how often each class shoves, and calls, at equilibrium."""
    found = []
    for done, stack in enumerate(CHART_STACKS.tolist()):
        job.report("Solving each stack", done / len(CHART_STACKS))
        solved = equilibrium_of.__wrapped__(
            replace(rules, sizes={"open_to": stack, "stack": stack})
        )
        found.append((solved.mixes["open"], solved.plans[CALLS]))
    return np.transpose(found, (1, 0, 2))


def _toughest(
    rules: PreflopRules, plans: Floats, free: Collection[int], villain: Villain | None
) -> Equilibrium:
    """Share out among the `free` plans all that the other ones leave of each class."""
    from scipy import sparse
    from scipy.optimize import linprog

    job.stop_if_cancelled()
    decisions = list(questions_of(rules))
    actions, payoffs = _payoffs(rules, flop_of(rules, villain))
    own = np.array([[decision == name for name in decisions] for decision, _ in actions])
    later = np.array(
        [[(FOLLOWS[name], "raise") == taken for name in decisions] for taken in actions]
    )
    free, worths = sorted(free), len(decisions) * CLASSES
    plans = plans.copy()
    plans[free] = 0
    left = np.maximum(1 - plans.sum(axis=0), 0) * bool(free)
    # Each class's plans sum to what is left, so the first needs no unknown of its own.
    unknown = free[1:]
    plans[free[:1]] = left
    changes = payoffs[:, unknown] - payoffs[:, free[:1]]
    each = sparse.eye_array(CLASSES)
    rows = sparse.block_array(
        [
            [
                sparse.kron(later * 1 - own, each),
                sparse.csr_array(changes.reshape(len(payoffs), -1)),
            ],
            [None, sparse.kron(np.ones((1, len(unknown))), each)],
        ]
    )
    limits = np.append(-payoffs.reshape(len(payoffs), -1) @ plans.ravel(), left)
    cost = np.append(_SIZE, np.zeros(rows.shape[1] - CLASSES))
    bounds = [(None, None)] * worths + [(0, 1)] * (len(unknown) * CLASSES)
    found = linprog(cost, rows, limits, bounds=bounds, options={"presolve": False})
    if not found.success:
        raise ArithmeticError(f"The linear program failed: {found.message}")

    plans[unknown] = found.x[worths:].reshape(-1, CLASSES)
    plans[free[:1]] -= plans[unknown].sum(axis=0)
    taken = -found.ineqlin.marginals[:-CLASSES].reshape(len(decisions), 2, CLASSES)
    mixes = ratio(taken[:, 1], taken.sum(axis=1).round(9)).round(DECIMALS).clip(0, 1)
    return Equilibrium(
        found.fun / COMBOS, plans.clip(0, 1), dict(zip(decisions, mixes, strict=True))
    )


def _payoffs(rules: PreflopRules, flop: HeadsUpFlop | None) -> tuple[list[tuple[str, str]], Floats]:
    """Return the hero's actions, and [action and hero's class, plan, villain's class] payoffs."""
    endings = endings_of(rules)
    actions = list(dict.fromkeys((ending.decision, ending.action) for ending in endings))
    chance, share, realized = _by_class(rules.realization, flop)
    payoffs = np.zeros((len(actions), CLASSES, len(PLANS), CLASSES))
    for ending in endings:
        payoff = ending.sure * chance + ending.pot * (realized if ending.realized else share)
        for plan in ending.plans:
            payoffs[actions.index((ending.decision, ending.action)), :, plan] += payoff
    return actions, payoffs.reshape(-1, len(PLANS), CLASSES)


@lru_cache(maxsize=4)
def _by_class(realization: Realization, flop: HeadsUpFlop | None) -> list[Floats]:
    """Given the hero's class: the chance of the villain's, and the hero's share times that."""
    member = np.eye(CLASSES)[CLASS_OF]
    by_pair = pair_fits(), pair_equity(), realization.equity(flop)
    return [member.T @ pairs @ member / _SIZE[:, None] / VILLAIN_COMBOS for pairs in by_pair]
