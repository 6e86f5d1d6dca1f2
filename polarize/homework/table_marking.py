"""Hold a student's answers against a solved table, and make the best answers.

Under ICM every EV here is in what a big blind is worth on average.
"""

from collections.abc import Iterator, Mapping

import numpy as np

from polarize.core.arrays import Floats, ratio
from polarize.core.cards import CLASS_NAMES, CLASS_OF, CLASSES, COMBOS
from polarize.equity.class_odds import SHARE_OF_DEALS, class_means
from polarize.homework.exercises import Answers, TableExercise
from polarize.homework.marking import Mistake, mix_text, shares_here
from polarize.preflop.table_reasons import reason
from polarize.table.rules import TableLine
from polarize.table.solved import TableNode

HELD = 0.015  # the least share of a class's deals with which it comes to a question
AS_GOOD = 0.02  # big blinds; an action of the solution's that loses more is left out of a key


def best_ev(exercise: TableExercise) -> float:
    """What the seats that are asked about win together, for each hand dealt."""
    solved, seats = exercise.solved, list({node.seat for node in exercise.nodes.values()})
    return float((solved.seat_evs - solved.before)[seats].sum() / solved.rules.big_blind_worth)


def mark_table(
    exercise: TableExercise, answers: Answers, tolerance: float
) -> tuple[float, list[Mistake]]:
    """Return the EV lost in all, and each class's choice that loses more than the tolerance."""
    played: dict[TableLine, Floats] = {}  # each answer's frequencies, by its turn's line
    total, mistakes = 0.0, []
    for name, here in exercise.nodes.items():
        if name not in answers:
            continue
        arrives = arriving(here, played)
        answer = {
            action: answers[name].get(action, np.zeros(COMBOS))
            for action in exercise.questions[name]
        }
        # Only a student's own earlier answer can make a weight too large.
        is_own = any(before.turn.line in played for before, _ in _own_actions(here))
        named = np.sum(list(answer.values()), axis=0)
        room = arrives[CLASS_OF] if is_own else np.maximum(arrives[CLASS_OF], named)
        choices = np.array([class_means(one) for one in shares_here(name, answer, room).values()])
        played[here.turn.line] = choices
        loss = (choices * here.losses).sum(axis=0)
        cost = arrives * here.met * SHARE_OF_DEALS * loss
        total += float(cost.sum())
        for cell in np.flatnonzero((loss > tolerance + 1e-9) & (arrives > HELD)).tolist():
            labels = [after.line[-1].label for after in here.options]
            wrong, right = (choices * here.losses)[:, cell].argmax(), here.losses[:, cell].argmin()
            chosen = mix_text(dict(zip(labels, choices, strict=True)), cell)
            why = reason(here, cell, int(right), int(wrong))
            mistakes.append(
                Mistake(name, CLASS_NAMES[cell], chosen, labels[right], loss[cell], cost[cell], why)
            )
    return total, mistakes


def best_choices(here: TableNode) -> Floats:
    """The solution's frequencies in whole twentieths, less any that a mark could fault."""
    kept = np.where(here.losses <= AS_GOOD, here.play.frequency, 0)
    kept[here.losses.argmin(axis=0), np.arange(CLASSES)] += 1e-6
    edges = np.round(20 * np.cumsum(kept / kept.sum(axis=0), axis=0)) / 20
    return np.diff(edges, axis=0, prepend=0)


def arriving(here: TableNode, played: Mapping[TableLine, Floats]) -> Floats:
    """The share of each class's deals that the seat brings here, by its answers or the solution."""
    shares = np.ones(CLASSES)
    for before, after in _own_actions(here):
        if before.turn.line in played:
            shares *= played[before.turn.line][before.options.index(after.turn)]
        else:
            shares *= ratio(after.ranges[here.seat], before.ranges[here.seat], missing=0.0)
    return shares


def _own_actions(here: TableNode) -> Iterator[tuple[TableNode, TableNode]]:
    after = here
    while before := after.parent:
        if before.seat == here.seat:
            yield before, after
        after = before
