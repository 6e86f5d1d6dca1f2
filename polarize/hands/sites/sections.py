"""Which layout a text is in. Files get joined, so it may go on in another."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import IO, NamedTuple

from polarize.hands.sites import acr, ignition, ipoker, ohh, party, phh, pokernow, stars, winamax
from polarize.hands.sites.lines import SiteLayout, starts

CHUNK = 2**16  # characters

_READS = (
    "polarize reads the English histories of PokerStars, GGPoker and their copies, Ignition, "
    "Bovada, 888, partypoker, Winamax, ACR, iPoker's XML, PokerNow, Open Hand History and PHH."
)


class Unread(NamedTuple):
    """A kind of text that is known, and is not read."""

    mark: re.Pattern[str]
    sign: re.Pattern[str]
    why: str


def _unread(mark: str, why: str, sign: str = "") -> Unread:
    return Unread(re.compile(mark, re.M), re.compile(sign or mark), why)


_ANOTHER_ENCODING = "It goes on in another encoding, as if files were joined. Give each by itself."
_KINDS: tuple[SiteLayout | Unread, ...] = (
    *(pokernow.LAYOUT, ipoker.LAYOUT, ohh.LAYOUT, stars.LAYOUT, ignition.LAYOUT, party.LAYOUT),
    *(winamax.LAYOUT, acr.LAYOUT, acr.OLD_LAYOUT, phh.LAYOUT),
    _unread("Full ?Tilt ?Poker Game", f"It is from Full Tilt. {_READS}"),
    _unread(r"^GAME #\d", f"It is from iPoker, in its text and not its XML. {_READS}", "GAME #"),
    # UTF-16 that is read as single bytes, and single bytes that are read as UTF-16.
    _unread(r"[ÿþ\ufffd]{0,2}(?:[^\0]?\0[^\0]){20}|[^\0-\xff]{80}", _ANOTHER_ENCODING),
)
_ENCODING = _KINDS[-1]
_HINTS = {
    "Full Tilt": "Full Tilt",
    "Unibet": "Unibet",
    "PokerStars": "PokerStars, but in another language or of no hand",
}


def sections(text: IO[str]) -> Iterator[tuple[SiteLayout | Unread, Iterator[str]]]:
    """Yield each layout in turn, with the chunks of the text that are in it."""
    for kind, chunks in groupby(_chunks(text), key=lambda chunk: chunk[0]):
        yield kind, (chunk for _, chunk in chunks)


def _chunks(text: IO[str]) -> Iterator[tuple[SiteLayout | Unread, str]]:
    rest = _next_lines(text).removeprefix("\ufeff")
    if not (first := _first_mark(rest, 0, but_for=None)):
        yield _no_history(rest), ""
        return
    place, kind = first
    while rest:
        while change := _first_mark(rest, place + 1, but_for=kind):
            yield kind, rest[: change[0]]
            rest, place, kind = rest[change[0] :], 0, change[1]
        # A mark may take two lines, so the last one is looked at again with those that follow.
        more = _next_lines(text)
        end = (rest.rfind("\n", 0, -1) + 1 or len(rest)) if more else len(rest)
        yield kind, rest[:end]
        rest, place = rest[end:] + more, -1


def _next_lines(text: IO[str]) -> str:
    return (text.read(CHUNK) + text.readline(CHUNK)).replace("\xa0", " ")  # as from a web page


def _first_mark(
    text: str, place: int, but_for: SiteLayout | Unread | None
) -> tuple[int, SiteLayout | Unread] | None:
    marks = []
    for kind in _KINDS:
        if kind is but_for or (kind is _ENCODING and text.isascii() and "\0" not in text):
            continue
        found = (one.start() for one in starts(text, kind.mark, kind.sign, place))
        if (start := next((at for at in found if not _is_an_aside(text, at)), None)) is not None:
            marks.append((start, kind))
    return min(marks, key=lambda mark: mark[0], default=None)


def _is_an_aside(text: str, place: int) -> bool:
    """Whether this place is within quotes, as chat is, or in a comment."""
    before = text[text.rfind("\n", 0, place) + 1 : place]
    return before.count('"') % 2 == 1 or before.startswith("# ")


def _no_history(text: str) -> Unread:
    site = next((site for hint, site in _HINTS.items() if hint in text), None)
    problem = f"It is from {site}" if site else "It is no hand history"
    return _unread("", f"{problem}. {_READS}" if text.strip() else "It is empty.")
