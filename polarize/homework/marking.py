"""Hold a student's answers against a solved tree."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from polarize.core.arrays import Floats, group_means, ratio
from polarize.core.cards import CLASS_COMBOS, CLASS_NAMES, CLASS_OF, CLASSES, COMBOS
from polarize.core.errors import quote, warn
from polarize.homework.exercises import Answers
from polarize.homework.reasons import Reasons
from polarize.preflop.decisions import TIE, Decision, Decisions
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


def mark(
    tree: Decisions, answers: Answers, tolerance: float, classic: Decisions | None = None
) -> tuple[float, list[Mistake]]:
    """Return the EV lost in all, and each class's choice that loses more than the tolerance.

    A strategy falls short of the best by the sum, over its decisions, of how often it gets there
    times what its choice there loses with best play afterwards. With `classic`, a mistake
    also says where the article's method would make it too.
    """
    raised: dict[str | None, Floats] = {None: np.ones(COMBOS)}
    total = 0.0
    mistakes: list[Mistake] = []
    for name, decision in tree.items():
        arrives = raised[decision.after]
        if name not in answers:
            raised[name] = arrives * decision.best.get("raise", 0)
            continue
        choices = shares_here(name, answers[name], arrives * decision.chance.any())
        raised[name] = arrives * choices.get("raise", 0)
        losses = [share * (decision.best_ev - decision.ev[act]) for act, share in choices.items()]
        loss, reach = np.nan_to_num(np.sum(losses, axis=0)), arrives * decision.chance
        total += float(reach @ loss) / COMBOS
        article = None if classic is None else classic[name]
        reasons = Reasons(tree, name, arrives)
        mistakes += _mistakes(name, decision, choices, loss, reach, tolerance, reasons, article)
    return total, mistakes


def shares_here(name: str, answer: Mapping[str, Floats], arrives: Floats) -> dict[str, Floats]:
    """Turn shares of all a combo's deals into shares of those that get here."""
    acts = np.sum(list(answer.values()), axis=0)
    if (never := (acts > 0) & (arrives == 0)).any():
        warn(f"The answer {quote(name)} has {hands_named(never)}, which never reach that decision.")
    if (too_often := (acts > arrives + ROUNDING) & (arrives > 0)).any():
        warn(
            f"The answer {quote(name)} gives {hands_named(too_often)} more weight than reaches "
            "that decision, so all that reaches it counts."
        )
    whole = np.maximum(arrives, acts)
    choices = {action: ratio(weights, whole, missing=0.0) for action, weights in answer.items()}
    return {"fold": 1 - ratio(acts, whole, missing=0.0), **choices}


def _mistakes(
    name: str,
    decision: Decision,
    choices: Mapping[str, Floats],
    loss: Floats,
    reach: Floats,
    tolerance: float,
    reasons: Reasons,
    article: Decision | None,
) -> Iterator[Mistake]:
    def by_class(figures: Floats) -> Floats:
        return group_means(CLASS_OF, figures, reach, CLASSES)

    lost, cost = by_class(loss), np.bincount(CLASS_OF, reach * loss) / COMBOS
    chosen = {action: by_class(shares) for action, shares in choices.items()}
    best = {action: by_class(takes) for action, takes in decision.best.items()}
    gap = {a: by_class(choices[a] * (decision.best_ev - decision.ev[a])) for a in choices}
    for cell in np.flatnonzero(lost > tolerance + TIE).tolist():
        wrong = max(gap, key=lambda action: gap[action][cell])
        right = max((a for a in best if a != wrong), key=lambda action: best[action][cell])
        why = reasons.why(cell, wrong, right)
        if article is not None and article.best[wrong][CLASS_COMBOS[cell][0]]:
            why += f"; the article's method would {wrong} too"
        mixes = mix_text(chosen, cell), mix_text(best, cell)
        yield Mistake(name, CLASS_NAMES[cell], *mixes, float(lost[cell]), float(cost[cell]), why)


def mix_text(shares: Mapping[str, Floats], cell: int) -> str:
    taken = {action: share[cell] for action, share in shares.items() if share[cell] > ROUNDING}
    return ", ".join(a if len(taken) == 1 else f"{a} {share:.0%}" for a, share in taken.items())
