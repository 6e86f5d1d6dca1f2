"""Which question of a table's exercise a title such as "BB vs BTN: 3-bet" stands for."""

import re
from collections.abc import Mapping, Sequence

from polarize.table.lines import ACTION_WORDS, SEAT_WORDS

TableQuestions = Mapping[str, Sequence[str]]  # each one's actions, but for a fold or a check

_AFTER = r"after|vs|versus|against|facing|over"
_MEANINGS = SEAT_WORDS | ACTION_WORDS | {"after": _AFTER}
_WORD = re.compile(
    "|".join(rf"\b(?P<{name}>{pattern})\b" for name, pattern in _MEANINGS.items())
    + r"|\b(?P<size>\d+(\.\d+)?)(?![\d.%]*[-%:)])\b"
)

_APART = re.compile(r"[,:;(–—]|\s->?\s")
_NUMBERED_BET = re.compile(r"(?i)\b([345]|three|four)[ _-]?bet(?:s|ting)?\W*(?:range|with)?\W*$")
_NUMBERS = {"three": 3, "four": 4}


def table_question(title: str, asked: TableQuestions) -> tuple[str, str] | None:
    """Return the question and its action, which is empty where the title names none."""
    found = _question_and_action(title, asked)
    if found and _bet_number(title) > _words(found[0]).count("raise") + 2:  # nobody 4-bets an open
        return None
    return found


def _question_and_action(title: str, asked: TableQuestions) -> tuple[str, str] | None:
    # In "BB vs BTN, raise", what stands apart is the answer's own action.
    parts = _APART.split(title)
    own = _words(parts[-1])
    if len(parts) > 1 and set(own) & set(ACTION_WORDS) and not _seats(own):
        before = _words(" ".join(parts[:-1]))
        if name := _named_in_full(before, asked) or _named_by_seats(before, asked):
            return _with_its_action(name, own, asked)
    words = _words(title)
    name = _named_in_full(words, asked) or _named_by_seats(words, asked)
    if name is None or not (_seats(words) or set(words) & set(ACTION_WORDS)):
        return None
    return _with_its_action(name, _own_words(title, name), asked)


def _named_in_full(words: list[str], asked: TableQuestions) -> str | None:
    for name in sorted(asked, key=len, reverse=True):
        own = _words(name)
        for start in range(len(words) - len(own) + 1):
            rest = words[:start] + words[start + len(own) :]
            if words[start : start + len(own)] == own and not _seats(rest):
                return name
    return None


def _named_by_seats(words: list[str], asked: TableQuestions) -> str | None:
    seats = _seats(words)
    fitting = [name for name in asked if _seats(_words(name))[: len(seats)] == seats]
    exact = [name for name in fitting if _seats(_words(name)) == seats]
    return (exact or fitting)[0] if len(exact or fitting) == 1 else None


def _own_words(title: str, name: str) -> list[str]:
    """Leave out what the other players did: in "BB vs BTN raise: call", the raise."""
    words, earlier = _words(title), [word for word in _words(name) if word in ACTION_WORDS]
    actions = [k for k, word in enumerate(words) if word in ACTION_WORDS]
    others = [
        k
        for k in actions
        if words[k] in earlier and "after" in words[:k] and words[k - 1] in ("after", *SEAT_WORDS)
    ]
    if others and others == actions and _ends_in_its_own_raise(title, earlier.count("raise")):
        others.pop()
    sizes = [k + 1 for k in others if words[k + 1 : k + 2] and words[k + 1][0].isdigit()]
    return [word for k, word in enumerate(words) if k not in others + sizes]


def _ends_in_its_own_raise(title: str, raises_faced: int) -> bool:
    """Nobody opens with a 3-bet, and "BB vs BTN raise" is an answer only if the raise is BB's."""
    if number := _bet_number(title):
        return number == raises_faced + 2
    return not re.search(r"(?i)\b(after|facing|open\w*|rfi)\b", title)


def _bet_number(title: str) -> int:
    """Return 3 for a title that ends in a 3-bet, and so on; for any other, 0."""
    bet = _NUMBERED_BET.search(title)
    return int(_NUMBERS.get(bet[1].lower(), bet[1])) if bet else 0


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
    return [*dict.fromkeys(word for word in words if word in SEAT_WORDS)]
