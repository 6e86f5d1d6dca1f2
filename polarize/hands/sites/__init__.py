"""Hand histories, read from a stream one hand at a time."""

import io
import re
from collections.abc import Iterator, Sequence
from typing import IO

from polarize.core.errors import InputError, printable
from polarize.files.decoding import as_text
from polarize.hands.hand import Hand, Skipped
from polarize.hands.replay import replayed
from polarize.hands.sites import pokernow, words
from polarize.hands.sites.lines import LONGEST_HAND, HandText, SiteLayout
from polarize.hands.sites.sections import Unread, sections

_PLAY = re.compile(r"HOLE CARDS|: posts |posts (?:\w+ )?big blind|: folds|Dealt to |Total pot:? ")


def read_history(stream: IO[bytes], name: str) -> Iterator[Hand | Skipped]:
    """Yield every hand, or why it cannot be used. A file that has none gives one reason."""
    with as_text(stream) as text:
        yield from _hands_in(text, name)


def read_again(texts: Sequence[str], name: str) -> list[Hand | Skipped]:
    """Read the own `text` of some hands of one file, in their order there."""
    if len(texts) > 1 and all(map(pokernow.LAYOUT.mark.match, texts)):
        log = io.StringIO(pokernow.as_one_log(texts))  # only the whole of it tells its game
        if len(found := [*_hands_in(log, name)]) == len(texts):
            return found
    nothing = Skipped(name, None, "It holds no hand.")
    return [next(_hands_in(io.StringIO(text), name), nothing) for text in texts]


def _hands_in(text: IO[str], name: str) -> Iterator[Hand | Skipped]:
    last = None
    for layout, chunks in sections(text):
        if isinstance(layout, Unread):
            yield Skipped(
                name, None, f"After the hand {last}: {layout.why}" if last else layout.why
            )
            continue
        for piece in layout.pieces(chunks, name):
            last = printable(piece.hand_id) if piece.hand_id else last
            if piece.hand_id is not None or len(piece.text) > LONGEST_HAND:
                yield _read(piece, name)
            if _has_a_stray_hand(piece, layout):
                where = f"After the hand {last}" if last else "At its start"
                yield Skipped(name, None, f"{where} is one whose first line is missing or unknown.")


def _read(piece: HandText, name: str) -> Hand | Skipped:
    hand_id, text, record = piece
    try:
        if hand_id is None or record is None or len(text) > LONGEST_HAND:
            raise InputError("It is too long to be one hand.")
        return replayed(record(text, hand_id), name, text)
    except InputError as error:
        return Skipped(name, hand_id and printable(hand_id), error.reason)


def _has_a_stray_hand(piece: HandText, layout: SiteLayout) -> bool:
    """Whether some play lies outside any hand."""
    text = words.without_chat(piece.text)
    if piece.hand_id is None:
        return _PLAY.search(text) is not None
    end = layout.end and layout.end.search(text)
    return bool(end and _PLAY.search(text, end.end()))
