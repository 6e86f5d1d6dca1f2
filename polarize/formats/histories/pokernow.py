"""PokerNow's log: a CSV file with the newest line first, in which every amount is a total."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import IO

from polarize.betting.line import Move
from polarize.core.errors import InputError
from polarize.formats.histories import words
from polarize.formats.histories.lines import HandText, Patterns, SiteLayout, follow
from polarize.formats.histories.words import amount
from polarize.histories.hand import Occasion
from polarize.histories.record import BareAmount, Post, Record

_MARK = re.compile(r'(?im)^[" ]*entry[" ]*([,;\t])[" ]*at[" ]*\1[" ]*order')
_START = re.compile(r"-- starting hand #(\d+)(?: +\(id: (\w+)\))?(.*?)(?:\(dealer: (\".*\")\))? --")
_SEAT = re.compile(r'#(\d+) (".*?") \(([\d.]+)\)(?: \| |$)')
_OWN = re.compile(r"Your hand is (.*)")
_SHOWS = re.compile(r'(".*") shows a (.*)\.')
_OF_A_TOURNAMENT = re.compile(r"(?i)the rebuy decision|^[^\"]*tournament")

_SAID = Patterns(
    {
        "folds": Move.FOLD,
        "checks": Move.CHECK,
        "(?:calls|bets|raises to) {chips}": BareAmount.TOTAL,
        "posts a small blind of {chips}": Post.SMALL,
        "posts a big blind of {chips}": Post.BIG,
        "posts a missed big blind of {chips}": Post.LIVE,
        "posts (?:an ante|a missing small blind) of {chips}": Post.DEAD,
        "posts a straddle of {chips}": Post.STRADDLE,
        r"shows a {cards}\.": Record.show,
        "(?:collected|gained|wins) {chips}": Record.win,
    },
    r"[\d.]*\d",
    amount,
)
_TOLD = Patterns({r"(?i)(?:flop|turn|river): .*\[{cards}\]": Record.deal}, r"\S+", amount)

Rows = list[list[str]]


def _pieces(text: IO[str], first: str, _: str) -> Iterator[HandText]:
    """A log is of one game, so it is held whole: only a showdown tells whose log it is."""
    whole = first + text.read()
    heading = _MARK.search(whole)
    assert heading is not None
    try:
        lines = csv.reader(io.StringIO(whole[heading.start() :]), delimiter=heading[1])
        cells = ([cell.strip() for cell in row[:2]] for row in lines if len(row) > 1)
        rows = [row for row in cells if row[0].lower() != "entry"]
    except csv.Error as error:
        raise InputError(f"It is no valid CSV: {error}.") from None
    marks = (row[0] for row in rows if row[0].startswith(("-- starting", "-- ending")))
    is_oldest_first = next(marks, "").startswith("-- starting") and rows[0][1] < rows[-1][1]
    hands: list[Rows] = []
    for row in rows if is_oldest_first else reversed(rows):
        if _START.match(row[0]):
            hands.append([])
        if hands:
            hands[-1].append(row)
    is_a_tournament = any(_OF_A_TOURNAMENT.search(entry) for entry, _ in rows)
    read = partial(record, hero=_whose(hands), is_a_tournament=is_a_tournament)
    for hand in hands:
        start, own = _START.match(hand[0][0]), io.StringIO()
        csv.writer(own, lineterminator="\n").writerows([["entry", "at", "order"], *hand[::-1]])
        yield HandText(start and (start[2] or start[1]), own.getvalue(), read)


def record(text: str, hand_id: str, hero: str | None, is_a_tournament: bool) -> Record:
    (header, time), *rows = [*csv.reader(io.StringIO(text))][:0:-1]
    start, entries = _START.match(header), [entry for entry, _ in rows]
    assert start is not None
    words.need_holdem(start[3] if "(" in start[3].replace("(dead button)", "") else "NL Holdem")
    if not any(entry.startswith("-- ending hand") for entry in entries):
        raise InputError("It is cut short, before its end.")
    occasion = Occasion(
        "PokerNow", words.time_in(time), is_a_tournament, None, None, bool(start[2])
    )
    found = Record(hand_id, occasion)
    stacks = next((entry for entry in entries if entry.startswith("Player stacks: ")), "")
    seats = _SEAT.findall(stacks)
    names = _short_names([name for _, name, _ in seats])
    for number, name, stack in seats:
        found.seat(names[name], int(number), amount(stack))
        found.button = int(number) if name == start[4] else found.button
    for place, entry in enumerate(entries):
        if name := next((name for name in names if entry.startswith(f"{name} ")), None):
            entries[place] = f"{names[name]}\0{entry[len(name) + 1 :]}"
        elif (own := _OWN.match(entry)) and hero in names:
            found.hole(names[hero], words.cards(own[1]))
    follow(found, entries, _SAID, _TOLD, "\0")
    return found


LAYOUT = SiteLayout(_MARK, _pieces)


def _short_names(written: list[str]) -> dict[str, str]:
    """Take the quotes off, and the id after the last @ unless it alone tells two players apart."""
    short = {name: name[1:-1].rpartition(" @ ")[0] or name[1:-1] for name in written}
    counts = Counter(short.values())
    return {name: own if counts[own] == 1 else name[1:-1] for name, own in short.items()}


def _whose(hands: list[Rows]) -> str | None:
    """Return the player who has shown the very cards that the log calls yours."""
    for hand in hands:
        own = next((found[1] for entry, _ in hand if (found := _OWN.match(entry))), "")
        for shown in (found for entry, _ in hand if (found := _SHOWS.fullmatch(entry))):
            if set(shown[2].split(", ")) <= set(own.split(", ")):
                return shown[1]
    return None
