"""Hold a student's answers against a solved exercise."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from polarize.core.arrays import Floats, ratio
from polarize.core.cards import CLASS_COMBOS, CLASS_NAMES, CLASS_OF, COMBOS
from polarize.core.errors import quote, warn
from polarize.homework.exercises import Answers
from polarize.homework.solved import SolvedExercise, SolvedQuestion
from polarize.preflop.decisions import TIE
from polarize.preflop.villains import ROUNDING
from polarize.ranges.shortest import hands_named


class Mistake(NamedTuple):
    """One class of hands that a paper plays wrongly at one decision."""

    decision: str
    hand_class: str
    chosen: str
    best: str
    ev_lost: float  # given that the decision is reached
    cost: float  # for each hand dealt; times 100, in BB/100
    why: str


def mark(solved: SolvedExercise, answers: Answers, tolerance: float) -> tuple[float, list[Mistake]]:
    """Return the EV lost in all, and each class's choice that loses more than the tolerance.

    A loss within the error of a table's model of flops counts in all, but is no mistake.

    A strategy falls short of the best by the sum, over its decisions, of how often it gets there
    times what its choice there loses with best play afterwards.
    """
    played: dict[str, Floats] = {}
    total, mistakes = 0.0, list[Mistake]()
    for name, question in solved.questions.items():
        if name not in answers:
            continue
        arrives = question.arriving(played) * question.chance.any()
        named = np.array([answers[name].get(a, np.zeros(COMBOS)) for a in question.actions[1:]])
        acts = named.sum(axis=0)
        # A student need not know what the solution does at a decision that was not asked.
        if not arrives.any() or any(own.question in played for own in question.earlier):
            _warn_of_hands_that_do_not_come(name, acts, arrives)
        taken = ratio(named, np.maximum(arrives, acts), missing=0.0)
        played[name] = choices = np.array([1 - taken.sum(axis=0), *taken])
        total += float(arrives * question.chance @ (choices * question.loss).sum(axis=0)) / COMBOS
        mistakes += _mistakes(name, question, choices, arrives, tolerance)
    return total, mistakes


def _warn_of_hands_that_do_not_come(name: str, acts: Floats, arrives: Floats) -> None:
    if (never := (acts > 0) & (arrives == 0)).any():
        warn(f"The answer {quote(name)} has {hands_named(never)}, which never reach that decision.")
    if (too_often := (acts > arrives + ROUNDING) & (arrives > 0)).any():
        warn(
            f"The answer {quote(name)} gives {hands_named(too_often)} more weight than reaches "
            "that decision, so all that reaches it counts."
        )


def _mistakes(
    name: str, question: SolvedQuestion, choices: Floats, arrives: Floats, tolerance: float
) -> Iterator[Mistake]:
    actions, article, why = question.actions, question.by_the_article, question.why(arrives)
    losses = choices * question.loss
    chosen, best, gaps, sure_gaps = (
        question.by_class(rows, arrives)
        for rows in (choices, question.best, losses, losses * (question.loss > question.margin))
    )
    lost = gaps.sum(axis=0)
    cost = lost * np.bincount(CLASS_OF, arrives * question.chance) / COMBOS
    for cell in np.flatnonzero(sure_gaps.sum(axis=0) > tolerance + TIE).tolist():
        wrong = int(sure_gaps[:, cell].argmax())
        right = max((a for a in range(len(actions)) if a != wrong), key=lambda a: best[a, cell])
        reason = why(cell, right, wrong)
        if article is not None and article[wrong, CLASS_COMBOS[cell][0]]:
            reason += f"; the article's method would {actions[wrong]} too"
        mixes = _mix_text(actions, chosen[:, cell]), _mix_text(actions, best[:, cell])
        yield Mistake(name, CLASS_NAMES[cell], *mixes, float(lost[cell]), float(cost[cell]), reason)


def _mix_text(actions: tuple[str, ...], shares: Floats) -> str:
    taken = {a: share for a, share in zip(actions, shares, strict=True) if share > ROUNDING}
    return ", ".join(a if len(taken) == 1 else f"{a} {share:.0%}" for a, share in taken.items())
