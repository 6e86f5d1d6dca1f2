"""Hand histories, read from a stream one hand at a time."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import chain
from typing import IO

from polarize.core.errors import InputError, printable
from polarize.formats.decoding import as_text
from polarize.formats.histories import phh, stars
from polarize.histories.hand import Hand, Skipped
from polarize.histories.replay import replayed

CHUNK = 2**16  # characters
LONGEST_HAND = 2**20

# UTF-16 that is read as single bytes, and single bytes that are read as UTF-16.
_ANOTHER_ENCODING = re.compile(r"(?:[^\0]\0){20}|[^\0-\xff]{80}")
_OTHER_SITES = {
    "Winamax": "Winamax Poker",
    "partypoker": r"\*{5} Hand History [Ff]or Game",  # first, as it may start as 888poker does
    "888poker": r"888poker|Pacific Poker|#Game No ?:",
    "Full Tilt": "Full Tilt Poker",
    "iPoker": r"<session |^GAME #\d",
    "the Winning Poker Network": r"^Game Hand #|^Game started at|^Hand #\d+ - ",
    "Ignition or Bovada": r"(Ignition|Bovada|Bodog)\S* Hand #",
    "CoinPoker": "CoinPoker",
    "Unibet": "Unibet",
    "Poker Now": "^entry,at,order",
    "PokerStars, but in another language or of no hand": "^PokerStars",
}


def read_history(stream: IO[bytes], name: str) -> Iterator[Hand | Skipped]:
    """Yield every hand, or why it cannot be used. A file that has none gives one reason."""
    with as_text(stream) as text:
        yield from _hands_in(text, name)


def _hands_in(text: IO[str], name: str) -> Iterator[Hand | Skipped]:
    first = text.read(CHUNK).removeprefix("\ufeff")
    dialect = stars if stars.START.search(first) else phh if phh.MARK.search(first) else None
    if dialect is None:
        yield Skipped(name, None, _not_a_history(first))
        return
    for piece in _pieces(text, first, dialect.START):
        garbled = ("\0" in piece or not piece.isascii()) and _ANOTHER_ENCODING.search(piece)
        if garbled:
            piece = piece[: piece.rfind("\n", 0, garbled.start()) + 1]
        hand_id = dialect.hand_id(piece, name)
        try:
            if len(piece) > LONGEST_HAND:
                raise InputError("It is too long to be one hand.")
            if hand_id is not None:
                yield replayed(dialect.record(piece, hand_id), name)
            if dialect is stars and stars.has_a_stray_hand(piece):
                where = f"After the hand {hand_id}" if hand_id else "At its start"
                yield Skipped(name, None, f"{where} is one whose first line is missing or unknown.")
        except InputError as error:
            yield Skipped(name, hand_id and printable(hand_id), error.reason)
        if garbled:
            where = f"After the hand {printable(hand_id)}" if hand_id else "In one place"
            advice = "as if two files were joined. Give each by itself."
            yield Skipped(name, None, f"{where} it goes on in another encoding, {advice}")


def _pieces(text: IO[str], first: str, start: re.Pattern[str]) -> Iterator[str]:
    """Cut the text before each `start`. What comes before the first is a piece too."""
    rest = ""
    for chunk in chain([first], iter(partial(text.read, CHUNK), "")):
        chunk = (chunk + text.readline(CHUNK)).replace("\xa0", " ")  # as pasted from a web page
        rest, done = rest + chunk, 0
        for found in start.finditer(rest, 1):
            yield rest[done : found.start()]
            done = found.start()
        rest = rest[done:]
        if len(rest) > LONGEST_HAND:
            yield rest
            rest = " "
    yield rest


def _not_a_history(text: str) -> str:
    if not text.strip():
        return "It is empty."
    site = next((site for site, mark in _OTHER_SITES.items() if re.search(mark, text, re.M)), None)
    problem = f"It is from {site}" if site else "It is no hand history"
    return f"{problem}. polarize reads English PokerStars and GGPoker text, and PHH."
