"""A paper that is typed or pasted: `Open: 22+` among greetings, or TOML that is not quite right."""

import re
import tomllib
from itertools import pairwise
from typing import Any

from polarize.core.errors import InputError, quote
from polarize.files import toml
from polarize.files.document import Document, TextLine
from polarize.homework.papers.paper import SETTINGS, Paper, paper_of_table
from polarize.homework.papers.words import (
    as_range_text,
    how_to_start_an_answer,
    is_name,
    is_one_part,
    names_a_seat,
    question_of,
)
from polarize.ranges.text import hand_share

_SECTION = re.compile(r"""\[([A-Za-z][\w .,"“”'-]*)\]""")
_NUMBERING = re.compile(r"^(?:[-*•]\s+|Q?\d{1,2}[.):]\s+|[a-c]\)\s+)", re.IGNORECASE)
_SEPARATOR = re.compile(r"\s*(?:[?:=\t]+|\s[-–—]+>?\s|[,;])[\s*]*|\s+(?=\S)")
_A_HAND = re.compile(r"\b(?:[AKQJT][AKQJT2-9][so]?\b|[2-9]{2}[so+])")
_SOME_HANDS = re.compile(rf"{_A_HAND.pattern}|\b([2-9])\1(?:-|, ?)([2-9])\2\b")
_MAIL_HEADER = re.compile(r"(subject|re|fwd?|to|cc|date|sent):", re.IGNORECASE)
_EARLIER_MAIL = re.compile(r"-{2,} ?Original Message|_{10,}$", re.IGNORECASE)
_SEVERAL = 'If there are several students, start each with "Name:".'
_QUOTES = "\"'“”‘’„"


def is_like_toml(document: Document) -> bool:
    return any(_SECTION.fullmatch(text) for _, text in document.lines)


def read(document: Document, broken: InputError | None) -> list[Paper]:
    """Return each student's paper. `broken` is why the text is no TOML, if it was meant as that."""
    parts = _by_student(_before_earlier_mail(document.lines))
    papers: list[Paper] = []
    for part in parts:
        papers.append(_paper(document, part, None if parts[1:] else broken))
        if parts[1:]:
            papers[-1].row = part[0][0]
            papers[-1].settings = papers[-1].settings or papers[0].settings
    return papers


def _before_earlier_mail(lines: list[TextLine]) -> list[TextLine]:
    """A reply may end with the mail that it answers. A rule with no mail under it ends nothing."""
    for place, (_, text) in enumerate(lines):
        below = [more for _, more in lines[place + 1 : place + 4]]
        is_a_mail = _EARLIER_MAIL.match(text) and (
            text[0] == "-" or any(map(_MAIL_HEADER.match, below))
        )
        if is_a_mail and any(_is_an_answer(above) for _, above in lines[:place]):
            return lines[:place]
    return lines


def _by_student(lines: list[TextLine]) -> list[list[TextLine]]:
    """Cut before each student's name, or after it if the students sign below their answers."""
    answers = [place for place, (_, text) in enumerate(lines) if _is_an_answer(text)]
    named = [(place, *_key_and_value(text)) for place, (_, text) in enumerate(lines)]
    named = [(place, key, value) for place, key, value in named if value and is_name(key)]
    named = [one for one in named if not _is_a_sender(one[1])] or named
    if not answers or not named:
        return [lines]
    signs_below, cuts = named[0][0] > answers[0], []
    for (above, title, name), (place, next_title, next_name) in pairwise(named):
        has_answered = any(above < answer < place for answer in answers)
        if name.casefold() != next_name.casefold() and (has_answered or title == next_title):
            cuts.append(above + 1 if signs_below else place)
    return [lines[start:end] for start, end in pairwise([0, *cuts, len(lines)])]


def _is_an_answer(text: str) -> bool:
    return not text.startswith(">") and _answer(_NUMBERING.sub("", text), "") is not None


def _is_a_sender(key: str) -> bool:
    return key.strip("* ").lower() == "from"


def _key_and_value(text: str) -> tuple[str, str]:
    key, value = [*re.split("[:=\t]", _NUMBERING.sub("", text), maxsplit=1), ""][:2]
    return key.strip(), value.strip()


def _paper(document: Document, lines: list[TextLine], broken: InputError | None) -> Paper:
    table: dict[str, Any] = {}
    names: dict[str, str] = {}  # by their titles, such as a first name and a last
    sender = ""
    answers: list[list[str]] = []  # each a title, and then its lines
    remarks: list[str] = []
    section, open_answer, strays = "", False, list[str]()
    turn = ""  # a heading such as "BB vs BTN", under which an answer names its action alone
    for line, written in lines:
        text, (key, value) = _NUMBERING.sub("", written), _key_and_value(written)
        if names_a_seat(key) and not text.startswith(">"):
            turn = ""
        if heading := _SECTION.fullmatch(text):
            section = heading[1].lower()
        elif section and not section.startswith("answers"):
            if "=" not in text or not isinstance(table.setdefault(section, {}), dict):
                raise broken or document.error(line, f"{quote(text)} is not key = value.", text)
            table[section][key] = _value(value)
        elif value and _is_a_sender(key):
            sender = sender or value.strip(_QUOTES)
        elif value and is_name(key):
            names[key.lower()] = value.strip(_QUOTES)
        elif value and key.lower() in (*SETTINGS, "format"):
            table[key] = _value(value)
        elif (
            text.startswith(">")
            and len(asked := _answer(text.lstrip("> "), "") or [])
            and not "".join(asked[1:])
        ):
            answers.append(asked)  # a quoted question, which may be answered below
            open_answer = True
            continue
        elif text.startswith(">") or _MAIL_HEADER.match(text):
            pass  # such as the teacher's own words, quoted in a reply
        elif answer := _answer(text, turn or section.partition(".")[2]):
            answers.append(answer)
            open_answer = True
            if names_a_seat(key) and (question := question_of(answer[0])):
                turn = question[0] if value else key
            continue
        elif names_a_seat(key) and not value and not _SOME_HANDS.search(key):
            turn = key
        elif open_answer and _is_range(more := re.sub(r"(?i)^(and|plus|also) ", "", text)):
            answers[-1].append(more)
            continue
        elif _is_range(value) and _SOME_HANDS.search(value):
            strays.append(f"Line {line}: {quote(key)} is no question.")
        elif answers and _SOME_HANDS.search(text):
            remarks.append(f"{quote(text)} is not read as part of an answer.")
            document.warn(line, remarks[-1])
        open_answer = False
    if not answers and broken:
        raise broken
    paper = paper_of_table(toml.of_this_format(table, document))
    paper.student, paper.remarks = (
        " ".join(dict.fromkeys(names.values())) or sender or None,
        remarks,
    )
    if strays or not answers:
        paper.fault = " ".join([*(strays or ["It has no answers."]), how_to_start_an_answer()])
    for title, *parts in answers:
        if question := question_of(title):
            text = ", ".join(filter(None, (part.strip(_QUOTES + ", ") for part in parts)))
            is_again = text and paper.answers.get(question) and not is_one_part(title)
            paper.add(question, text, is_one_part(title))
            if is_again and (paper.fault or question[0] == "open"):  # an open starts a paper
                fault = paper.fault or '"open" is answered twice.'
                paper.fault = fault if _SEVERAL in fault else f"{fault} {_SEVERAL}"
    _doubt_bare_names(document, lines, paper)
    return paper


def _doubt_bare_names(document: Document, lines: list[TextLine], paper: Paper) -> None:
    """A line such as "Student B" among the answers may start another student's."""
    answered = [line for line, text in lines if _is_an_answer(text)]
    bare = [
        (line, text)
        for line, text in lines
        if answered and line < answered[-1] and line not in answered and _is_like_a_name(text)
    ]
    for line, text in bare:
        doubt = f"{quote(text)} stands between two answers."
        if line > answered[0] > bare[0][0]:
            paper.fault = paper.fault or f"Line {line}: {doubt} {_SEVERAL}"
        elif line > answered[0]:
            paper.remarks.append(f"{doubt} All are marked as one paper. {_SEVERAL}")
            document.warn(line, paper.remarks[-1])


def _is_like_a_name(text: str) -> bool:
    words = text.strip("#*=-: ").split()
    are_names = all(re.fullmatch(r"[^\W\d_][\w'’-]*", word) and word[0].isupper() for word in words)
    return 0 < len(words) <= 3 and are_names and not _is_range(text)


def _answer(text: str, spot: str) -> list[str] | None:
    """Split a line into a question's title and the start of its answer."""
    marked, heading = None, f"{spot}, " if spot else ""
    for gap in _SEPARATOR.finditer(text[:200]):
        title, rest = heading + text[: gap.start()], text[gap.end() :]
        is_mark = bool(re.search("[?:=\t]", gap[0]))
        if question_of(title) and not _A_HAND.search(title):
            if _is_range(rest) and (is_mark or not re.search("[:=] ", rest[:40])):
                return [title, rest]
            if is_mark and (not rest or len(title.split()) <= 4):
                marked = marked or [title, rest]
    alone = len(text.split()) <= 4 and not _A_HAND.search(text) and question_of(heading + text)
    return marked or ([heading + text] if alone else None)


def _is_range(text: str) -> bool:
    words = as_range_text(text)
    starts = hand_share(re.split(r"[\s,;]", words)[0]) or re.match(r"(top )?[\d.]+ ?%", words, re.I)
    return bool(starts) and (hand_share(words) >= 0.5 or "%" in words)


def _value(text: str) -> object:
    try:
        return (
            tomllib.loads(f"value = {text}")["value"]
            if text.startswith("{") and text.count(".") < 99
            else text.strip(_QUOTES)
        )
    except (ValueError, RecursionError):
        return text.strip(_QUOTES)
