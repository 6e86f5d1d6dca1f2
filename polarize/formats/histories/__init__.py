"""Hand histories, read from a stream one hand at a time."""

import io
import re
from collections.abc import Iterator
from typing import IO

from polarize.core.errors import InputError, printable
from polarize.formats.decoding import as_text
from polarize.formats.histories import (
    acr,
    ignition,
    ipoker,
    ohh,
    party,
    phh,
    pokernow,
    stars,
    winamax,
)
from polarize.formats.histories.lines import CHUNK, LONGEST_HAND, HandText, SiteLayout
from polarize.histories.hand import Hand, Skipped
from polarize.histories.replay import replayed

SITES = (
    "PokerStars, GGPoker and their copies, Ignition, Bovada, 888, partypoker, Winamax, ACR, "
    "iPoker's XML, PokerNow, Open Hand History and PHH"
)

_TEXT_LAYOUTS = (
    *(stars.LAYOUT, ignition.LAYOUT, party.LAYOUT),
    *(winamax.LAYOUT, acr.LAYOUT, acr.OLD_LAYOUT),
)
_LAYOUTS = (pokernow.LAYOUT, ipoker.LAYOUT, ohh.LAYOUT, *_TEXT_LAYOUTS, phh.LAYOUT)
# UTF-16 that is read as single bytes, and single bytes that are read as UTF-16.
_ANOTHER_ENCODING = re.compile(r"(?:[^\0]\0){20}|[^\0-\xff]{80}")
_OTHER_SITES = {
    "Full Tilt": "Full Tilt Poker",
    "iPoker, in its text and not its XML": r"^GAME #\d",
    "Unibet": "Unibet",
    "PokerStars, but in another language or of no hand": "^PokerStars",
}


def read_history(stream: IO[bytes], name: str) -> Iterator[Hand | Skipped]:
    """Yield every hand, or why it cannot be used. A file that has none gives one reason."""
    with as_text(stream) as text:
        yield from _hands_in(text, name)


def read_again(text: str, name: str) -> Hand | Skipped:
    """Read a hand's own `text`."""
    return next(_hands_in(io.StringIO(text), name), Skipped(name, None, "It holds no hand."))


def _hands_in(text: IO[str], name: str) -> Iterator[Hand | Skipped]:
    first = text.read(CHUNK).removeprefix("\ufeff")
    marks = [
        (found.start(), k) for k, one in enumerate(_LAYOUTS) if (found := one.mark.search(first))
    ]
    if not marks:
        yield Skipped(name, None, _not_a_history(first))
        return
    layout = _LAYOUTS[min(marks)[1]]
    for piece in layout.pieces(text, first, name):
        yield from _read(piece, layout, name)


def _read(piece: HandText, layout: SiteLayout, name: str) -> Iterator[Hand | Skipped]:
    hand_id, text, record = piece
    garbled = ("\0" in text or not text.isascii()) and _ANOTHER_ENCODING.search(text)
    if garbled:
        text = text[: text.rfind("\n", 0, garbled.start()) + 1]
    text, others = _without_other_layouts(text, layout)
    try:
        if len(text) > LONGEST_HAND:
            raise InputError("It is too long to be one hand.")
        if hand_id is not None:
            yield replayed(record(text, hand_id), name, text)
        if layout is stars.LAYOUT and stars.has_a_stray_hand(text):
            where = f"After the hand {hand_id}" if hand_id else "At its start"
            yield Skipped(name, None, f"{where} is one whose first line is missing or unknown.")
    except InputError as error:
        yield Skipped(name, hand_id and printable(hand_id), error.reason)
    if others:
        yield from _hands_in(io.StringIO(others), name)
    if garbled:
        where = f"After the hand {printable(hand_id)}" if hand_id else "In one place"
        advice = "as if two files were joined. Give each by itself."
        yield Skipped(name, None, f"{where} it goes on in another encoding, {advice}")


def _without_other_layouts(text: str, layout: SiteLayout) -> tuple[str, str]:
    """Several sites' hands may be pasted into one file. Then a piece has more than one deal."""
    if layout not in _TEXT_LAYOUTS or (text.count("the button") + text.count("Set dealer")) < 2:
        return text, ""
    starts = [found.start() for one in _TEXT_LAYOUTS if (found := one.mark.search(text, 20))]
    return (text[: min(starts)], text[min(starts) :]) if starts else (text, "")


def _not_a_history(text: str) -> str:
    if not text.strip():
        return "It is empty."
    site = next((site for site, mark in _OTHER_SITES.items() if re.search(mark, text, re.M)), None)
    problem = f"It is from {site}" if site else "It is no hand history"
    return f"{problem}. polarize reads the English histories of {SITES}."
