"""A rule: a few lines in the filters' words, of which the first that fits a hand counts."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from polarize.core import job
from polarize.core.arrays import Flags, Floats, Ints
from polarize.core.cards import COMBOS, RENAMED_CARD, Cards
from polarize.ranges.terms import BY_SHAPE, BY_SUIT, Scene, parse_terms
from polarize.strength.kinds import CATEGORIES, DRAWS, TRAITS

MOST_TERMS_A_LINE = 3
SWAPS = 4
BEAM = 10  # how many rules are grown side by side

# Where two terms fit the same hands of a range, the earlier is used.
_KINDS = (
    *(f"{name}+" for name in CATEGORIES[1:-2]),
    *CATEGORIES,
    *DRAWS[:-1],
    *(f"{name}+" for name in DRAWS[2:-1]),
    *TRAITS,
    *(f"{name}-" for name in CATEGORIES[-2:5:-1]),
)
# These split a kind across its strengths, which is how a pure rule keeps each range balanced.
_SPLITS = (*BY_SHAPE, *BY_SUIT)
# What a term must earn to be worth remembering, as a share of the pot.
_PRICES = dict.fromkeys(_KINDS, 0.00008) | dict.fromkeys(_SPLITS, 0.00012)

Step = tuple[str, int]  # a term, and the place of its action
Costs = Callable[[Ints], Floats]  # of plans [plans, groups], in shares of the pot


class RuleLine(NamedTuple):
    """The hands that meet any of some terms, and their action's place at the decision."""

    terms: tuple[str, ...]
    action: int


class Rule(NamedTuple):
    """A pure strategy at one decision."""

    steps: tuple[Step, ...]
    rest: int  # the action of a hand that no step fits

    @property
    def lines(self) -> list[RuleLine]:
        """Steps with the same action share a line, up to a few."""
        lines: list[RuleLine] = []
        for term, action in self.steps:
            if lines and lines[-1].action == action and len(lines[-1].terms) < MOST_TERMS_A_LINE:
                lines[-1] = RuleLine((*lines[-1].terms, term), action)
            else:
                lines.append(RuleLine((term,), action))
        return lines

    def first_fits(self, board: Cards) -> Ints:
        """Return each combo's line, or one past the last."""
        fits = [np.any([_fits(term, board) for term in line.terms], axis=0) for line in self.lines]
        return np.argmax([*fits, np.ones(COMBOS, bool)], axis=0)

    def actions(self, board: Cards) -> Ints:
        return np.array([*(line.action for line in self.lines), self.rest])[self.first_fits(board)]


@lru_cache(maxsize=256)
def _fits(term: str, board: Cards) -> Flags:
    ((test, _),) = parse_terms(term)
    return test.met(Scene(board, np.ones(COMBOS), None)) > 0


class RuleSearch:
    """Finds cheap rules for some hands. Those that no term tells apart are one *group*.

    A *plan* is an action for each group. A suit that some of the `renamings` swap for another is
    not named, since the solves of such a rule would take up to six times the time and memory.
    """

    def __init__(
        self, board: Cards, combos: Ints, actions: int, most_lines: int, renamings: Ints
    ) -> None:
        swapped = {
            BY_SUIT[suit] for suit in range(4) if (RENAMED_CARD[renamings, suit] != suit).any()
        }
        terms = [term for term in _PRICES if term not in swapped]
        fits = np.array([_fits(term, board)[combos] for term in terms])
        by_group, self.group = np.unique(fits, axis=1, return_inverse=True)
        useful = [k for k in np.unique(by_group, axis=0, return_index=True)[1] if by_group[k].any()]
        self._fits = {terms[k]: by_group[k] for k in sorted(useful)}
        self._all_fits = np.array([*self._fits.values()])
        self._prices = np.array([_PRICES[term] for term in self._fits])
        self._actions, self._most_lines = actions, most_lines

    def plan_of(self, rule: Rule) -> Ints:
        plan = np.full(self._all_fits.shape[1], rule.rest)
        for term, action in reversed(rule.steps):
            plan[self._fits[term]] = action
        return plan

    def cheapest(self, costs: Costs, tried: list[Rule], near: Rule | None = None) -> Rule | None:
        """Grow rules a term at a time, keeping the best few, and then swap their terms.

        With `near`, the rule is that one with a term added, dropped or swapped.
        """
        scores: dict[bytes, tuple[float, Rule]] = {}
        beam = [Rule((), action) for action in range(self._actions)]

        def best_of(rules: list[Rule]) -> list[Rule]:
            found = {}
            for score, plan, rule in (one for r in rules for one in self._with_a_term(r, costs)):
                if score < scores.get(plan, (np.inf,))[0]:
                    found[plan] = scores[plan] = score, rule
            return [rule for _, rule in sorted(found.values())[:BEAM]]

        if near:
            best_of([near, *_shorter(near)])
        for _ in range(0 if near else MOST_TERMS_A_LINE * self._most_lines):
            job.stop_if_cancelled()
            beam = best_of(beam)
        for _ in range(0 if near else SWAPS):
            job.stop_if_cancelled()
            best_of([less for _, r in sorted(scores.values())[:3] for less in _shorter(r)])
        for rule in tried:
            scores.pop(self.plan_of(rule).tobytes(), None)
        return _tidied(self._narrowed(self._needed(min(scores.values())[1]))) if scores else None

    def _needed(self, rule: Rule) -> Rule:
        """Drop each term that later ones, or wider ones before it, have left with nothing to do."""
        plan = self.plan_of(rule)
        alike = (less for less in _shorter(rule) if np.array_equal(self.plan_of(less), plan))
        return rule if (less := next(alike, None)) is None else self._needed(less)

    def _narrowed(self, rule: Rule) -> Rule:
        """After `middle-pair: fold`, say `top-pair+: call` and not `middle-pair+: call`."""
        plan = self.plan_of(rule)
        for place, (term, action) in enumerate(rule.steps):
            of_its_sort = (one for one in self._fits if (one in _KINDS) == (term in _KINDS))
            for other in sorted(of_its_sort, key=lambda one: self._fits[one].sum()):
                steps = (*rule.steps[:place], (other, action), *rule.steps[place + 1 :])
                if np.array_equal(self.plan_of(rule._replace(steps=steps)), plan):
                    rule = rule._replace(steps=steps)
                    break
        return rule

    def _with_a_term(self, rule: Rule, costs: Costs) -> Iterator[tuple[float, bytes, Rule]]:
        """Yield a rule, and the best few with one more term, each with its score and its plan."""
        plan, terms = self.plan_of(rule), [*self._fits]
        price = sum(_PRICES[term] for term, _ in rule.steps)
        yield float(costs(plan[None])[0]) + price, plan.tobytes(), rule
        taken = np.zeros((len(rule.steps) + 1, len(plan)), bool)  # by the steps before each place
        for place, (term, _) in enumerate(rule.steps):
            taken[place + 1] = taken[place] | self._fits[term]

        def with_step(place: int, step: Step) -> Rule:
            return rule._replace(steps=(*rule.steps[:place], step, *rule.steps[place:]))

        slots = [
            (place, action)
            for place in range(len(taken))
            for action in range(self._actions)
            if len(with_step(place, ("", action)).lines) <= self._most_lines
        ]
        if not slots:
            return
        plans = np.concatenate(
            [np.where(self._all_fits & ~taken[place], action, plan) for place, action in slots]
        )
        changed = np.flatnonzero((plans != plan).any(axis=1))
        found = costs(plans[changed]) + price + self._prices[changed % len(terms)]
        for best in np.argsort(found, kind="stable")[: 3 * BEAM]:
            slot, term = divmod(changed[best], len(terms))
            longer = with_step(slots[slot][0], (terms[term], slots[slot][1]))
            yield float(found[best]), plans[changed[best]].tobytes(), longer


def _shorter(rule: Rule) -> list[Rule]:
    steps = rule.steps
    return [rule._replace(steps=steps[:k] + steps[k + 1 :]) for k in range(len(steps))]


def _tidied(rule: Rule) -> Rule:
    """Within a line the order is free, so made hands come first, from the best down."""
    order = (*CATEGORIES, *DRAWS, *TRAITS, *_SPLITS)
    steps = [
        (term, line.action)
        for line in rule.lines
        for term in sorted(line.terms, key=lambda term: order.index(term.rstrip("+-")))
    ]
    return rule._replace(steps=tuple(steps))
