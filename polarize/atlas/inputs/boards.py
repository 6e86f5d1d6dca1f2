"""A file of boards, one a line."""

import re

from polarize.core.board import Board
from polarize.core.errors import InputError, quote
from polarize.core.limits import MAX_BOARDS
from polarize.files.document import Document
from polarize.ranges.formats.titles import is_title

_HAS_A_CARD = re.compile(r"(?<![a-z])(?:(?:10|[2-9tjqka])[cdhs♣♦♥♠][\s,;-]*){2}", re.IGNORECASE)


def read_boards(document: Document) -> list[Board]:
    if len(document.lines) > MAX_BOARDS + 10:
        raise _too_many(document)
    boards: list[Board] = []
    for line, text in document.lines:
        if not boards and is_title(text) and not _HAS_A_CARD.search(text):
            document.warn(line, f"{quote(text)} is taken as a title, not as a board.")
            continue
        try:
            boards.append(Board.parse(text.replace('"', " ")))
        except InputError as error:
            raise document.error(line, error.reason, error.token) from None
    if not boards:
        raise document.error(0, "There is no board. Write one on each line, such as 9s7s4h.")
    if len(boards) > MAX_BOARDS:
        raise _too_many(document)
    return boards


def _too_many(document: Document) -> InputError:
    return document.error(0, f"There are more than {MAX_BOARDS:,} boards. Split the list.")
