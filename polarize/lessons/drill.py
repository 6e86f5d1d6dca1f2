"""A drill: deal hands, ask for each of a player's decisions, and mark the answers."""

from collections.abc import Callable, Iterable
from typing import NamedTuple, Protocol, Self

import numpy as np
import tomli_w

from polarize.core import checks
from polarize.core.arrays import Flags, Floats
from polarize.core.cards import COMBO_OF, Cards
from polarize.core.errors import InputError
from polarize.files.document import Document
from polarize.files.toml import known_keys, parse_toml, take_format
from polarize.solver.margins import is_a_mistake

MOST_FAVOURED = 4  # times as often as its real chance, for a hand of the costliest kind
COSTLY = 0.05  # of the pot, lost on average in a kind of spot
PLAIN_FOLD = 0.1  # of the pot: where all else loses more, nobody needs to be asked
MOST_DEALS = 2000
SCORE_FORMAT = 1
_KEYS = ("answers", "mistakes", "lost", "pots_lost")


class Choice(NamedTuple):
    """One action at a question."""

    name: str
    move: str
    frequency: float  # NaN for a hand that the solution hardly comes here with
    loss: float  # beside the best, in big blinds


class Question(NamedTuple):
    """One decision of the player's, with its answer."""

    kind: str  # of spot, by which the score is kept
    seat: str
    hand: Cards
    board: Cards
    story: tuple[str, ...]  # the actions so far, a street at a time
    pot: float
    to_call: float
    behind: float
    choices: tuple[Choice, ...]
    margin: float  # a loss up to this might vanish in a finer solve
    is_routine: bool = False  # whether the whole range plays alike

    def is_a_mistake(self, choice: int) -> bool:
        taken = self.choices[choice]
        return is_a_mistake(taken.loss, self.margin, taken.frequency)

    @property
    def is_plain(self) -> bool:
        first, *others = self.choices
        must_fold = first.move == "fold" and min(one.loss for one in others) > PLAIN_FOLD * self.pot
        return must_fold or self.is_routine


class DealtHand(Protocol):
    """A hand in play, at a decision of the player's or at its end."""

    def question(self) -> Question | None:
        """Return what is asked now, or None once the hand is over."""

    def why(self, choice: int) -> str:
        """Say why the best answer to the question is best, to a player who chose so."""

    def after(self, choice: int) -> Self:
        """Take an action, and play the others' as far as the next question."""

    def ending(self) -> str: ...

    def prospects(self) -> Iterable[str]:
        """Return the kinds of spot that the hand may come to."""


class Tally(NamedTuple):
    """The score in one kind of spot. Only mistakes count as lost."""

    answers: int = 0
    mistakes: int = 0
    lost: float = 0.0  # in big blinds
    pots_lost: float = 0.0

    def after(self, question: Question, choice: int) -> "Tally":
        is_wrong = question.is_a_mistake(choice)
        loss = question.choices[choice].loss if is_wrong else 0.0
        pots = self.pots_lost + loss / question.pot
        return Tally(self.answers + 1, self.mistakes + is_wrong, self.lost + loss, pots)

    @property
    def favour(self) -> float:
        """Two answers' grace keeps one slip from taking over the drill."""
        return 1 + (MOST_FAVOURED - 1) * min(self.pots_lost / (self.answers + 2) / COSTLY, 1)


Score = dict[str, Tally]
Dealer = Callable[[np.random.Generator], DealtHand]


class Marked(NamedTuple):
    """An answer, and what came of it."""

    question: Question
    choice: int
    why: str
    ending: str | None  # if the hand had no more to ask


class Drill:
    """The same seed, score and answers give the same hands."""

    question: Question
    caveat = ""  # about the solution, to be shown with every question
    _hand: DealtHand

    def __init__(
        self, dealer: Dealer, seed: int, skips_plain: bool, score: Score, focus: Flags | None = None
    ) -> None:
        """About half of the hands are among the combos of a `focus`, if it has any that come."""
        self._dealer, self._seed, self._skips_plain, self._focus = dealer, seed, skips_plain, focus
        self.hands, self.tally = 0, Tally()
        self._deal(score)

    def answer(self, choice: int, score: Score) -> Marked:
        """Mark a choice, add it to the `score`, and go on to the next question."""
        question, why = self.question, self._hand.why(choice)
        score[question.kind] = score.get(question.kind, Tally()).after(question, choice)
        self.tally = self.tally.after(question, choice)
        hand, following = self._worth_asking(self._hand.after(choice))
        if following is None:
            self._deal(score)
            return Marked(question, choice, why, hand.ending())
        self._hand, self.question = hand, following
        return Marked(question, choice, why, None)

    def _deal(self, score: Score) -> None:
        self.hands += 1
        favours = {kind: tally.favour for kind, tally in score.items()}
        is_focused = np.random.default_rng([self._seed, self.hands]).random() < 0.5
        has_a_choice = False
        for attempt in range(MOST_DEALS):
            rng = np.random.default_rng([self._seed, self.hands, attempt])
            luck, hand = rng.random() * max(favours.values(), default=1), self._dealer(rng)
            if not (first := hand.question()):
                continue
            has_a_choice = True
            if is_focused and attempt < MOST_DEALS / 2 and not self._is_in_focus(first):
                continue
            if luck < max((favours.get(kind, 1) for kind in hand.prospects()), default=1):
                hand, question = self._worth_asking(hand)
                if question:
                    self._hand, self.question = hand, question
                    return
        raise InputError(
            "That seat has only plain choices here. Ask those too, or pick another seat or spot."
            if has_a_choice
            else "There is nothing to decide here that is not locked. Pick another seat or spot."
        )

    def _is_in_focus(self, question: Question) -> bool:
        return self._focus is None or bool(self._focus[COMBO_OF[question.hand]])

    def _worth_asking(self, hand: DealtHand) -> tuple[DealtHand, Question | None]:
        while (question := hand.question()) and self._skips_plain and question.is_plain:
            hand = hand.after(0)
        return hand, question


def drawn(weights: Floats, luck: float) -> int:
    """Return the place that a number from 0 up to 1 falls on."""
    sums = np.cumsum(weights)
    return int(sums.searchsorted(luck * sums[-1], side="right"))


def score_text(score: Score) -> str:
    kinds = {kind: dict(zip(_KEYS, tally, strict=True)) for kind, tally in sorted(score.items())}
    return tomli_w.dumps({"format": SCORE_FORMAT, **kinds})


def read_score(document: Document) -> Score:
    table = parse_toml(document)
    take_format(table, document, SCORE_FORMAT)
    return {kind: _tally(known_keys(figures, _KEYS, "a score")) for kind, figures in table.items()}


def _tally(figures: dict[str, object]) -> Tally:
    answers, mistakes = (checks.whole(key, figures.get(key), 0, 10**9) for key in _KEYS[:2])
    return Tally(answers, mistakes, *(checks.number(key, figures.get(key)) for key in _KEYS[2:]))
