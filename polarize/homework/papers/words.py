"""The words that students use for a question, for their name, and for a range."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from polarize.homework.exercises import LATER_SPOTS
from polarize.homework.papers.table_words import TableQuestions, seats_in, table_question

Question = tuple[str, str]  # a decision, and the action that the answer names

_ALL_IN = r"\b(shoves?|shoving|jams?|all ?in|push|(5|five) ?bets?)\b"
_FOURBET = r"\b(4|four) ?(b|bets?|betting)\b"
SHOVE = ("shove", "raise")  # the hero's own all-in, whichever raise that is in the game
_QUESTIONS = {
    ("call_shove", "call"): (
        rf"\bcall.*{_ALL_IN}|{_ALL_IN}.*\bcall"
        rf"|\b(call|stack) ?off\b|^(vs|facing).*{_ALL_IN}|^call ?shove"
    ),
    ("fourbet", "raise"): _FOURBET,
    ("open", "raise"): r"\b(opens?|opening|rfi|steal|first in)\b",
    SHOVE: (
        r"^((which|what) hands )?((do|would) you |i )?"
        r"(shoves?|jams?|push(es)?|(go )?all ?in)( range| with)?$"
    ),
}
_NAME = r"(what is )?(your |student s? ?|full |first |last |family )*(name|student|surname)|from"
_PHRASES = {
    r"^(any (two|2)( cards)?|atc|all( hands)?|every(thing| hand)|any(thing| hand)?)$": "random",
    r"^([-–—]+|nothing|no hands?|never|fold( all| everything)?|0)$": "none",
    r" (or|and) (better|up|above|higher)\b": "+",
    r"\b(any|all)( pocket)? pairs?\b": "22+",
    **{
        phrase: f"{name[0].upper()}x{suited}"
        for name in ("ace", "king", "queen", "jack")
        for phrase, suited in (
            (rf"\b(any|all) (suited {name}s?|{name}s? suited)\b", "s"),
            (rf"\bany {name}\b", ""),
        )
    },
    r"(?<=\w) (to|through) (?=\w)": "-",
    r"^(n/?a|\?+|skip(ped)?)$": "",
    r",? (and|&|plus) ": ", ",
}


_table_questions: ContextVar[TableQuestions | None] = ContextVar("questions", default=None)


def _words(title: str) -> str:
    return " ".join(re.findall(r"[a-z]+|\d+", title.lower().replace("three", "3")))


@contextmanager
def asking(questions: TableQuestions | None) -> Iterator[None]:
    """Inside this, titles are held against a table's questions and not those of the two spots."""
    outer = _table_questions.set(questions)
    try:
        yield
    finally:
        _table_questions.reset(outer)


def is_asking_at_a_table() -> bool:
    return _table_questions.get() is not None


def names_a_seat(title: str) -> bool:
    """Whether a title names a seat. Only at a table does that tell one question from another."""
    return is_asking_at_a_table() and bool(seats_in(title))


def how_to_start_an_answer() -> str:
    if not (asked := _table_questions.get()):
        return 'Start each answer with "Open:", "4-bet:" or "Call a shove:".'
    name, actions = next(iter(asked.items()))
    return f'Start each answer with its question and action, as in "{name}, {actions[0]}:".'


def question_of(title: str) -> Question | None:
    words = _words(title)
    if re.search(r"\b(not|never|no|except|(do|would|wo)n t|dont)\b", words):
        return None  # the hands that do not
    if (asked := _table_questions.get()) is not None:
        return table_question(title, asked)
    for spot in sorted(LATER_SPOTS, key=len, reverse=True):
        before, found, after = words.partition(_words(spot))
        if found:
            rest = f"{before} {after}"
            if re.search(r"\bcall", rest):
                return spot, "call"
            if re.search(rf"\braise|{_FOURBET}|{_ALL_IN}", rest):
                return spot, "raise"
            return (spot, LATER_SPOTS[spot][0]) if len(LATER_SPOTS[spot]) == 1 else None
    return next((q for q, pattern in _QUESTIONS.items() if re.search(pattern, words)), None)


def is_name(title: str) -> bool:
    return re.fullmatch(_NAME, _words(title)) is not None


def as_range_text(answer: str) -> str:
    """Put phrases such as "any two" and "JJ+ and AK" in the words of range text."""
    text = answer.strip().strip("\"'“”‘’„«»*").strip().rstrip(".!")
    if "|" in text or re.search(r"[/\\]\w\w|\.[a-z]{2,5}(#|$)", text):  # filters, or a file's name
        return answer.strip()
    for phrase, meaning in _PHRASES.items():
        text = re.sub(phrase, meaning, text, flags=re.IGNORECASE)
    return text


def is_one_part(title: str) -> bool:
    """Whether an answer may go on under another title, as with value 4-bets and bluffs."""
    return re.search(r"\b(value|bluffs?|light)\b", _words(title)) is not None
