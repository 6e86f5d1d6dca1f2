"""Which question of a table's exercise a title such as "BB vs BTN: 3-bet" stands for."""

import re
from collections.abc import Mapping, Sequence

from polarize.betting.table_lines import ACTION_WORDS, SEAT_WORDS

TableQuestions = Mapping[str, Sequence[str]]  # each one's actions, but for a fold or a check

_AFTER = r"after|vs|versus|against|facing|over"
_MEANINGS = SEAT_WORDS | ACTION_WORDS | {"after": _AFTER}
_WORD = re.compile(
    "|".join(rf"\b(?P<{name}>{pattern})\b" for name, pattern in _MEANINGS.items())
    + r"|\b(?P<size>\d+(\.\d+)?)(?![\d.%]*[-%:)])\b"
)


def table_question(title: str, asked: TableQuestions) -> tuple[str, str] | None:
    """The action is empty where the title names a question alone."""
    words = _words(title)
    for name in sorted(asked, key=len, reverse=True):
        own = _words(name)
        for start in range(len(words) - len(own) + 1):
            rest = words[:start] + words[start + len(own) :]
            if words[start : start + len(own)] == own and not _seats(rest):
                return _with_its_action(name, rest, asked)
    seats = _seats(words)
    fitting = [name for name in asked if _seats(_words(name))[: len(seats)] == seats]
    exact = [name for name in fitting if _seats(_words(name)) == seats]
    if len(exact or fitting) != 1 or not (seats or set(words) & set(ACTION_WORDS)):
        return None
    (name,) = exact or fitting
    # In "BB vs BTN raise: call", the raise is the button's.
    faced = [word for word in _words(name) if word in ACTION_WORDS]
    others = [k for k, word in enumerate(words) if word in faced and "after" in words[:k][-2:]]
    actions = [k for k, word in enumerate(words) if word in ACTION_WORDS]
    if len(others) == len(actions):
        others = others[:-1]
    return _with_its_action(name, [w for k, w in enumerate(words) if k not in others], asked)


def seats_in(title: str) -> list[str]:
    return _seats(_words(title))


def _with_its_action(name: str, words: list[str], asked: TableQuestions) -> tuple[str, str] | None:
    places = [k for k, word in enumerate(words) if word in ACTION_WORDS]
    if not places:
        return (name, "") if len(asked[name]) == 1 else None
    actions = [words[k] for k in places]
    if set(actions) == {"raise", "allin"}:  # as in "3-bet shove"
        return name, "allin"
    if len(set(actions)) > 1 and actions[0] != "call":  # "call a shove" is a call
        return None
    sized = " ".join(words[places[0] : places[0] + 2])
    return name, sized if sized in asked[name] else actions[0]


def _words(title: str) -> list[str]:
    text = re.sub(r"[_\s]+", " ", title.lower())
    return [
        found["size"] or next(name for name in _MEANINGS if found[name])
        for found in _WORD.finditer(text)
    ]


def _seats(words: list[str]) -> list[str]:
    return [word for word in words if word in SEAT_WORDS]
