"""What the readers of text share: a hand is lines, and a table of patterns says what each means."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from polarize.betting.line import Move
from polarize.hands.record import BareAmount, Post, Record
from polarize.hands.sites import words

LONGEST_HAND = 2**20  # characters
LONGEST_LINE = 400  # a longer one is chat

_BOUNTY = re.compile(r"\nSeat \d+: (.+) \([^()]*, (\S*\d\S*) bounty\)")

Event = Callable[..., object]  # a record's method, or a function like one
Meaning = Event | Move | BareAmount | Post


class HandText(NamedTuple):
    """The text of one hand, and how to read it. With no number, it is what lies between hands."""

    hand_id: str | None
    text: str
    read: Callable[[str, str], Record] | None = None  # from the text and the number


class SiteLayout(NamedTuple):
    """One way of writing hand histories."""

    mark: re.Pattern[str]  # which the first lines of such a file have
    sign: re.Pattern[str]  # on the first line of every mark, and much quicker to look for
    pieces: Callable[[Iterable[str], str], Iterator[HandText]]  # from chunks, and the file's name
    end: re.Pattern[str] | None = None  # in a hand's text; any play after it is another hand's


def text_layout(
    start: re.Pattern[str], sign: str, end: str, read: Callable[[str, str], Record]
) -> SiteLayout:
    """For hands that each begin with `start`, whose first group is the number."""
    quick = re.compile(sign)

    def pieces(chunks: Iterable[str], _: str) -> Iterator[HandText]:
        for piece in cut(chunks, start, quick):
            found = start.match(piece)
            yield HandText(found and found[1], piece, read)

    return SiteLayout(start, quick, pieces, re.compile(end))


def cut(
    chunks: Iterable[str], start: re.Pattern[str], sign: re.Pattern[str] | None = None
) -> Iterator[str]:
    """Cut the text before each `start`. What comes before the first is a piece too."""
    rest = ""
    for chunk in chunks:
        rest, done = rest + chunk, 0
        for found in starts(rest, start, sign or start, 1):
            yield rest[done : found.start()]
            done = found.start()
        rest = rest[done:]
        if len(rest) > LONGEST_HAND:
            yield rest
            rest = " "
    yield rest


def starts(
    text: str, start: re.Pattern[str], sign: re.Pattern[str], place: int = 0
) -> Iterator[re.Match[str]]:
    while near := sign.search(text, place):
        if not (found := start.search(text, max(place, text.rfind("\n", 0, near.start())))):
            return
        yield found
        place = found.end()


class Patterns:
    """What the lines of a layout mean. The first pattern that matches a line's start counts.

    A pattern's groups are its event's arguments, after the player's name if the line has one. In a
    pattern, `{chips}` is an amount and `{cards}` some cards. A Move, BareAmount or Post stands for
    the event of that action or post.
    """

    def __init__(
        self, table: Mapping[str, Meaning], chips: str, amount: Callable[[str], float]
    ) -> None:
        parts = {"{chips}": f"(?P<chips>{chips})", "{cards}": r"(?P<cards>[^\[\]]*)"}
        self._table = []
        for pattern, meaning in table.items():
            written = re.sub("{chips}|{cards}", lambda found: parts[found[0]], pattern)
            self._table.append((re.compile(written), meaning))
        self._readers: dict[str, Callable[[str], Any]] = {"chips": amount, "cards": words.cards}
        self.event = lru_cache(maxsize=2**14)(self._event)  # most lines are like earlier ones

    def _event(self, line: str) -> tuple[Event, tuple[Any, ...]] | None:
        for pattern, meaning in self._table if len(line) < LONGEST_LINE else ():
            if found := pattern.match(line):
                given = found.groupdict().items()
                values = tuple([self._readers.get(key, str)(text) for key, text in given])
                if isinstance(meaning, Move | BareAmount | Post):
                    is_a_post = isinstance(meaning, Post)
                    return Record.post if is_a_post else Record.act, (meaning, *values)
                return meaning, values
        return None


def follow(
    record: Record, lines: Iterable[str], said: Patterns, told: Patterns, between: str = " "
) -> None:
    """Add each line's event: by `said` if it starts with a player's name, and else by `told`."""
    names = sorted(record.seats, key=len, reverse=True)
    starts = tuple([name + between for name in names])
    for line in lines:
        if line.startswith(starts):
            name, _, rest = line.partition(between)
            if name not in record.seats or not (event := said.event(rest)):
                name, event = _by_a_longer_name(line, names, between, said)
            if event:
                event[0](record, name, *event[1])
                continue
        if event := told.event(line):
            event[0](record, *event[1])


def _by_a_longer_name(
    line: str, names: list[str], between: str, said: Patterns
) -> tuple[str, tuple[Event, tuple[Any, ...]] | None]:
    """A name may hold what parts it from its action."""
    for name in names:
        if line.startswith(name + between) and (event := said.event(line[len(name + between) :])):
            return name, event
    return "", None


def if_seated(event: Event) -> Event:
    """Return an event that only a seated player sets off.

    For a pattern of `told` that ends with a player's name, or has it first.
    """

    def checked(record: Record, *values: Any) -> None:
        name, *others = sorted(values, key=lambda value: not isinstance(value, str))
        if name in record.seats:
            event(record, name, *others)

    return checked


def take_bounties(record: Record, play: str) -> None:
    """Read them from seats such as `Seat 1: Ann (1500 in chips, $2.50 bounty)`."""
    if " bounty)" in play:
        record.bounties = {name: words.amount(head) for name, head in _BOUNTY.findall(play)}


def take_seats(
    record: Record, seats: Iterable[tuple[str, str, str]], amount: Callable[[str], float]
) -> None:
    for number, name, stack in seats:
        record.seat(name, int(number), amount(stack))
