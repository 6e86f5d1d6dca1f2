"""Tell titles and other prose from hands."""

import re
from itertools import dropwhile

from polarize.files.document import Document, TextLine
from polarize.ranges.tokens import hands_of

SEAT_NAME = re.compile(r"\b(?:UTG|EP|MP|LJ|HJ|CO|BU|BTN|SB|BB)\b", re.IGNORECASE)

_ANY_WORD = re.compile(r"""[^\s,;:@"'(){}\[\]]+""")
_WEIGHT = re.compile(r": ?(?:[01]?\.\d|[01]\b)")
_STARTS_LIKE_A_HAND = re.compile(r"[2-9tjqka](?:.{0,2}$|[cdhs]?[2-9tjqkax])", re.IGNORECASE)


def body_of(document: Document) -> list[TextLine]:
    """Return the lines after any title."""
    return list(dropwhile(lambda line: is_title(line[1]), document.lines))


def is_title(text: str) -> bool:
    """Whether a line is prose, as opposed to hands, even mistyped ones."""
    prose = 0
    has_number_like_a_hand = False
    for found in _ANY_WORD.finditer(text):
        word = found[0]
        if hands_of(word.removesuffix(".")) is None:
            letters = sum(map(str.isalpha, word))
            prose += letters >= 2 and not _STARTS_LIKE_A_HAND.match(word)
        elif word.removesuffix(".").isdigit() and prose:
            has_number_like_a_hand = True  # "Open for 75 bb"
        else:
            return False
    return prose > has_number_like_a_hand and not _WEIGHT.search(text)
