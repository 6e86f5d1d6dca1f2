"""Text on its way to becoming ranges: its lines, comments and titles, and places for errors."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import dropwhile
from typing import NamedTuple

from polarize.arrays import Floats
from polarize.errors import InputError, printable
from polarize.ranges.tokens import hands_of

Line = tuple[int, str]  # its number from 1, and its text
Row = tuple[int, list[str]]  # its line, and its cells

SEAT_NAME = re.compile(r"\b(?:UTG|EP|MP|LJ|HJ|CO|BU|BTN|SB|BB)\b", re.IGNORECASE)

# Neither eval7's #tag# nor a spreadsheet's #N/A or #DIV/0! is a comment.
_NOT_A_COMMENT = r"""[^#\s,]++#|(?:N/?[AVD]|[\w/¡]{2,9}[!?])(?:$|[,;\t"])"""
_COMMENT = re.compile(rf"""(?:^"?|(?<=[\s,;]))(?:#(?!{_NOT_A_COMMENT})|//|```).*""")
_ANY_WORD = re.compile(r"""[^\s,;:"'()\[\]]+""")
_WEIGHT = re.compile(r": ?(?:[01]?\.\d|[01]\b)")
_STARTS_LIKE_A_HAND = re.compile(r"[2-9tjqka](?:.{0,2}$|[cdhs]?[2-9tjqkax])", re.IGNORECASE)


class Entry(NamedTuple):
    """One range of a document. It is read only if chosen, since a file may hold thousands."""

    name: str
    read: Callable[[], Floats]
    filters: str | None = None


class Contents(NamedTuple):
    format: str
    entries: list[Entry]


@dataclass(frozen=True)
class Document:
    text: str
    origin: str = ""  # the file's name; empty for typed text

    @cached_property
    def all_lines(self) -> list[Line]:
        return list(enumerate(self.text.split("\n"), start=1))

    @cached_property
    def lines(self) -> list[Line]:
        """The lines that say something, without their comments."""
        lines = ((number, uncommented(text).strip()) for number, text in self.all_lines)
        return [(number, text) for number, text in lines if text.strip(',;"\t ')]

    @cached_property
    def body(self) -> list[Line]:
        """The lines after any title."""
        return list(dropwhile(lambda line: is_title(line[1]), self.lines))

    def at(self, line: int, message: str) -> str:
        """Start a message with the file and line that it is about."""
        place = [printable(self.origin)] if self.origin else []
        if line and (self.origin or len(self.all_lines) > 1):
            place.append(f"line {line}")
        return f"{', '.join(place)}: {message}" if place else message

    def error(self, line: int, message: str) -> InputError:
        return InputError(self.at(line, message))


def uncommented(text: str) -> str:
    return _COMMENT.sub("", text) if "#" in text or "//" in text or "```" in text else text


def is_title(text: str) -> bool:
    """Whether a line is prose, as opposed to hands, even mistyped ones."""
    prose = 0
    has_number_like_a_hand = False
    for found in _ANY_WORD.finditer(text):
        word = found[0]
        if hands_of(word) is None:
            letters = sum(map(str.isalpha, word))
            prose += letters >= 2 and not _STARTS_LIKE_A_HAND.match(word)
        elif word.isdigit() and prose:
            has_number_like_a_hand = True  # "Open for 75 bb"
        else:
            return False
    return prose > has_number_like_a_hand and not _WEIGHT.search(text)
