"""A paper that is typed or pasted: `Open: 22+` among greetings, or TOML that is not quite right."""

import re
import tomllib
from typing import Any

from polarize.core.errors import InputError, quote
from polarize.formats import toml
from polarize.formats.papers.paper import SETTINGS, Paper, paper_of_table
from polarize.formats.papers.words import as_range_text, is_name, is_one_part, question_of
from polarize.ranges.document import Document
from polarize.ranges.text import hand_share

_SECTION = re.compile(r"\[([A-Za-z][\w .-]*)\]")
_NUMBERING = re.compile(r"^(?:[-*•]\s+|Q?\d{1,2}[.):]\s+|[a-c]\)\s+)", re.IGNORECASE)
_SEPARATOR = re.compile(r"\s*(?:[?:=\t]+|\s[-–—]+>?\s|[,;])[\s*]*|\s+(?=\S)")
_A_HAND = re.compile(r"\b(?:[AKQJT][AKQJT2-9][so]?\b|[2-9]{2}[so+])")
_MAIL_HEADER = re.compile(r"(subject|re|fwd?|to|cc|date|sent):", re.IGNORECASE)
_EARLIER_MAIL = re.compile(r"-{2,} ?Original Message|_{10,}$", re.IGNORECASE)
_ADVICE = 'Start each answer with "Open:", "4-bet:" or "Call a shove:".'
_QUOTES = "\"'“”‘’„"


def is_like_toml(document: Document) -> bool:
    return any(_SECTION.fullmatch(text) for _, text in document.lines)


def read(document: Document, broken: InputError | None) -> Paper:
    """`broken` is why the text is no TOML, if it was meant as that."""
    table: dict[str, Any] = {}
    answers: list[list[str]] = []  # each a title, and then its lines
    remarks: list[str] = []
    section, open_answer, fault = "", False, ""
    for line, written in document.lines:
        text = _NUMBERING.sub("", written)
        key, value = (part.strip() for part in [*re.split("[:=\t]", text, maxsplit=1), ""][:2])
        if answers and _EARLIER_MAIL.match(text):
            break
        if heading := _SECTION.fullmatch(text):
            section = heading[1].lower()
        elif section and not section.startswith("answers"):
            if "=" not in text or not isinstance(table.setdefault(section, {}), dict):
                raise broken or document.error(line, f"{quote(text)} is not key = value.", text)
            table[section][key] = _value(value)
        elif value and (is_name(key) or key.lower() in (*SETTINGS, "format")):
            table["student" if is_name(key) else key] = _value(value)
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
        elif answer := _answer(text, section.partition(".")[2]):
            answers.append(answer)
            open_answer = True
            continue
        elif open_answer and _is_range(more := re.sub(r"(?i)^(and|plus|also) ", "", text)):
            answers[-1].append(more)
            continue
        elif _is_range(value) and _A_HAND.search(value):
            fault = fault or f"Line {line}: {quote(key)} is no question. {_ADVICE}"
        elif answers and _A_HAND.search(text):
            remarks.append(f"{quote(text)} is not read as part of an answer.")
            document.warn(line, remarks[-1])
        open_answer = False
    if not answers and broken:
        raise broken
    paper = paper_of_table(toml.of_this_format(table, document))
    paper.remarks = remarks
    paper.fault = fault or ("" if answers else f"It has no answers. {_ADVICE}")
    for title, *parts in answers:
        if question := question_of(title):
            text = ", ".join(filter(None, (part.strip(_QUOTES + ", ") for part in parts)))
            paper.add(question, text, is_one_part(title))
    return paper


def _answer(text: str, spot: str) -> list[str] | None:
    """Split a line into a question's title and the start of its answer."""
    marked = None
    for gap in _SEPARATOR.finditer(text[:200]):
        title, rest = f"{spot} {text[: gap.start()]}", text[gap.end() :]
        is_mark = bool(re.search("[?:=\t]", gap[0]))
        if question_of(title) and not _A_HAND.search(title):
            if _is_range(rest) and (is_mark or not re.search("[:=] ", rest[:40])):
                return [title, rest]
            if is_mark and (not rest or len(title.split()) <= 4):
                marked = marked or [title, rest]
    alone = len(text.split()) <= 4 and not _A_HAND.search(text) and question_of(f"{spot} {text}")
    return marked or ([f"{spot} {text}"] if alone else None)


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
