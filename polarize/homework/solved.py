"""An exercise's questions with their best play, in one form for every kind of exercise."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import NamedTuple

import numpy as np

from polarize.core.arrays import Floats, group_means, ratio
from polarize.core.cards import CLASS_OF, CLASSES, COMBOS
from polarize.core.errors import InputError
from polarize.equity.class_odds import class_means
from polarize.homework.exercises import AnyExercise, Exercise, TableExercise
from polarize.homework.reasons import Reasons
from polarize.preflop.button import button_tree
from polarize.preflop.classic import Classic, need_a_classic_game
from polarize.preflop.decisions import Decision, Decisions
from polarize.preflop.small_blind import SmallBlindSolution
from polarize.preflop.table_reasons import reason
from polarize.table.solved import HARDLY_COMES, TableNode

AS_GOOD = 0.02  # big blinds; an action of a table's that loses more is left out of a key

Why = Callable[[int, int, int], str]  # from a class, a better action and a worse one


class OwnAction(NamedTuple):
    """What the seat did on the way to a question."""

    question: str  # empty if that decision is not asked about
    action: int
    usual: Floats  # the share of each combo's deals there with which the solution does it


class SolvedQuestion(NamedTuple):
    """One decision. Its arrays have a column for each combo, and a row for each action."""

    actions: tuple[str, ...]  # the hands that an answer leaves out take the first
    earlier: tuple[OwnAction, ...]
    chance: Floats  # that the other players bring a combo here
    loss: Floats  # in big blinds, beside the best action and with best play afterwards
    best: Floats
    key: Floats  # best play as a teacher hands it out
    why: Callable[[Floats], Why]  # given the share of each combo's deals that the seat brings
    least_held: float = 0.0
    by_the_article: Floats | None = None  # how its method plays, where that is another
    margin: Floats | float = 0.0  # a smaller loss may be only the error of a model of flops

    def arriving(self, played: Mapping[str, Floats]) -> Floats:
        """Return the share of each combo's deals that the seat brings, by its answers so far."""
        shares = np.ones(COMBOS)
        for question, action, usual in self.earlier:
            shares *= played[question][action] if question in played else usual
        return shares

    def by_class(self, rows: Floats, arrives: Floats) -> Floats:
        """Return each row's mean over a class's deals here, or NaN if it hardly comes."""
        reach = arrives * self.chance * (class_means(arrives) > self.least_held)[CLASS_OF]
        return np.array([group_means(CLASS_OF, row, reach, CLASSES) for row in rows])


class SolvedExercise(NamedTuple):
    """Under ICM, its EVs are in what a big blind is worth on average."""

    questions: Mapping[str, SolvedQuestion]  # the earlier first
    best_ev: float  # for each hand dealt; NaN in the classic model, whose EV is no expectation


def solved_exercise(exercise: AnyExercise, model: str) -> SolvedExercise:
    """Return an exercise's questions as the `exact` or the `classic` model plays them."""
    if model == "classic" and exercise.spot != "sb":
        problem = f'The classic model has no "{exercise.spot}" spot.'
        raise InputError(f"{problem} Mark it with the exact model.")
    if isinstance(exercise, TableExercise):
        return _at_a_table(exercise)
    return _against_villains(exercise, model)


def _against_villains(exercise: Exercise, model: str) -> SolvedExercise:
    spot, villains, rules = exercise
    article: Decisions = {}
    if model == "classic":
        need_a_classic_game(rules)
        tree = Classic(villains[0], rules.sizes).tree()
    elif spot == "sb":
        tree = SmallBlindSolution(villains[0], rules).tree
        article = {} if rules.all_in else Classic(villains[0], rules.sizes).tree()
    else:
        tree = button_tree(villains[0], villains[1], rules)
    questions: dict[str, SolvedQuestion] = {}
    for name, here in tree.items():
        earlier: tuple[OwnAction, ...] = ()
        if here.after:
            before = questions[here.after]
            raising = before.actions.index("raise")
            earlier = (*before.earlier, OwnAction(here.after, raising, before.best[raising]))
        best = _best_of(here)
        questions[name] = SolvedQuestion(
            tuple(here.ev),
            earlier,
            here.chance,
            np.nan_to_num([here.best_ev - ev for ev in here.ev.values()]),
            best,
            best,
            partial(Reasons, tree, name),
            by_the_article=_best_of(article[name]) if article else None,
        )
    return SolvedExercise(questions, tree["open"].best_ev.mean() if model == "exact" else np.nan)


def _best_of(here: Decision) -> Floats:
    return np.array([here.best.get(action, np.zeros(COMBOS)) for action in here.ev])


def _at_a_table(exercise: TableExercise) -> SolvedExercise:
    names = {here.node.line: name for name, here in exercise.nodes.items()}

    def own_actions(here: TableNode) -> Iterator[OwnAction]:
        after = here
        while before := after.parent:
            if before.seat == here.seat:
                usual = ratio(after.ranges[here.seat], before.ranges[here.seat], missing=0.0)
                is_asked = before.node.line in names and after.node in before.options
                action = before.options.index(after.node) if is_asked else 0
                yield OwnAction(
                    names[before.node.line] if is_asked else "", action, usual[CLASS_OF]
                )
            after = before

    def question(here: TableNode) -> SolvedQuestion:
        return SolvedQuestion(
            tuple(after.line[-1].label for after in here.options),
            tuple(own_actions(here)),
            here.met[CLASS_OF],
            here.losses[:, CLASS_OF],
            np.eye(len(here.options))[:, here.losses.argmin(axis=0)[CLASS_OF]],
            _in_twentieths(here)[:, CLASS_OF],
            lambda _: partial(reason, here),
            HARDLY_COMES,
            margin=here.margins[:, CLASS_OF],
        )

    solved, seats = exercise.solved, [*{here.seat for here in exercise.nodes.values()}]
    won = (solved.seat_evs - solved.before)[seats].sum() / solved.rules.big_blind_worth
    return SolvedExercise({name: question(n) for name, n in exercise.nodes.items()}, float(won))


def _in_twentieths(here: TableNode) -> Floats:
    """Return the solution's frequencies rounded, less any that a mark could fault."""
    kept = np.where(here.losses <= AS_GOOD, here.play.frequency, 0)
    kept[here.losses.argmin(axis=0), np.arange(CLASSES)] += 1e-6
    edges = np.round(20 * np.cumsum(kept / kept.sum(axis=0), axis=0)) / 20
    return np.diff(edges, axis=0, prepend=0)
