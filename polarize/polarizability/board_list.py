"""A file of boards, one a line."""

import re
from collections.abc import Iterable
from os import PathLike

from polarize import files
from polarize.cards import Cards, parse_board
from polarize.errors import InputError, quote, warn
from polarize.ranges.document import Document, is_title

MOST_BOARDS = 30_000

BoardList = str | PathLike[str] | Iterable[str]

_HAS_A_CARD = re.compile(r"(?<![a-z])(?:(?:10|[2-9tjqka])[cdhs♣♦♥♠][\s,;-]*){2}", re.IGNORECASE)


def read_boards(source: BoardList) -> list[Cards]:
    if isinstance(source, str) and source == files.STANDARD_INPUT:
        origin = "standard input"
        document = Document(files.decode(files.read_standard_input(), origin), origin)
    elif isinstance(source, str | PathLike):
        path = files.locate(source)
        document = Document(files.read_text(path), str(path))
    else:
        document = Document("\n".join(map(str, source)))
    if len(document.lines) > MOST_BOARDS + 10:
        raise _too_many(document)
    boards: list[Cards] = []
    for line, text in document.lines:
        if not boards and is_title(text) and not _HAS_A_CARD.search(text):
            warn(document.at(line, f"{quote(text)} is taken as a title, not as a board."))
            continue
        try:
            boards.append(parse_board(text.replace('"', " ")))
        except InputError as error:
            raise document.error(line, str(error)) from None
    if not boards:
        raise document.error(0, "There is no board. Write one on each line, such as 9s7s4h.")
    if len(boards) > MOST_BOARDS:
        raise _too_many(document)
    return boards


def _too_many(document: Document) -> InputError:
    return document.error(0, f"There are more than {MOST_BOARDS:,} boards. Split the list.")
