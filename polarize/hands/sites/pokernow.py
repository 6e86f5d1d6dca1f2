"""PokerNow's log: a CSV file with the newest line first, in which every amount is a total."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from polarize.betting.line import Move
from polarize.core.errors import InputError
from polarize.hands.hand import Occasion, Played
from polarize.hands.record import BareAmount, Post, Record
from polarize.hands.sites import words
from polarize.hands.sites.lines import HandText, Meaning, Patterns, SiteLayout, follow
from polarize.hands.sites.pokernow_game import START, HomeGame, Row, games_in
from polarize.hands.sites.words import amount

_HEADING = re.compile(r'(?im)^[" \ufeff]*entry[" ]*([,;\t])[" ]*at[" ]*\1[" ]*order.*\n?')
_SEAT = re.compile(r'#(\d+) (".*?") \(([\d.]+)\)(?: \| |$)')
_OWN = re.compile(r"Your hand is (.*)")
_PLAYER = re.compile(r'(".*? @ [\w-]+") (.*)')


def _bomb(record: Record, name: str, chips: float) -> None:
    record.post(name, Post.TOTAL, chips)
    record.is_a_bomb_pot = True


_AT_ANY_TIME: dict[str, Meaning] = {
    r"shows a {cards}\.": Record.show,
    "paid {chips} for the .*bounty": Record.pay,
    "collected {chips} from the .*bounty": Record.receive,
}
_SAID = Patterns(
    {
        **_AT_ANY_TIME,
        r"\D* {chips}.*\(bomb pot bet\)": _bomb,
        "folds": Move.FOLD,
        "checks": Move.CHECK,
        "(?:calls|bets|raises to) {chips}": BareAmount.TOTAL,
        "posts a small blind of {chips}": Post.SMALL,
        "posts a big blind of {chips}": Post.BIG,
        "posts (?:an ante|a missing small blind) of {chips}": Post.DEAD,
        "posts a (?:straddle|missed big blind) of {chips}": Post.TOTAL,
        "(?:collected|gained|wins) {chips}": Record.win,
    },
    r"[\d.]*\d",
    amount,
)
_AFTERWARDS = Patterns(_AT_ANY_TIME, r"[\d.]*\d", amount)
_TOLD = Patterns(
    {
        r"(?i)(?:flop|turn|river): .*\[{cards}\]": Record.deal,
        r"(?i)river \(second ": Record.run_twice,
    },
    r"\S+",
    amount,
)


def _pieces(chunks: Iterable[str], _: str) -> Iterator[HandText]:
    """A log is held whole, since only all of it tells whose it is and what was played for."""
    _, *logs = _HEADING.split("".join(chunks))
    for delimiter, log in zip(logs[::2], logs[1::2], strict=True):
        try:
            lines = [*csv.reader(io.StringIO(log), delimiter=delimiter)]
        except csv.Error as error:
            raise InputError(f"It is no valid CSV: {error}.") from None
        rows = [Row(line[0].strip(), line[1].strip()) for line in lines if len(line) > 1]
        for game in games_in(rows):
            for place, hand in enumerate(game.hands):
                start = START.match(hand[0].entry)
                text = _text([*game.rows_needed_by(place), *hand])
                read = partial(record, rows=hand, game=game, big_blind=game.big_blinds[place])
                yield HandText(start and (start[2] or start[1]), text, read)
        yield HandText(None, "\n".join(line[0] for line in lines if len(line) == 1))


def as_one_log(texts: Sequence[str]) -> str:
    """Join the own texts of some hands, the oldest first, into the log that they were cut from."""
    return _text([]) + "".join(_HEADING.sub("", text, count=1) for text in reversed(texts))


def _text(rows: list[Row]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([("entry", "at", "order"), *rows[::-1]])
    return text.getvalue()


def record(_: str, hand_id: str, rows: list[Row], game: HomeGame, big_blind: float) -> Record:
    (header, time), entries = rows[0], [row.entry for row in rows[1:]]
    start = START.match(header)
    assert start is not None
    words.need_holdem(start[3] if "(" in start[3].replace("(dead button)", "") else "NL Holdem")
    end = next((k for k, entry in enumerate(entries) if entry.startswith("-- ending hand")), None)
    if end is None:
        raise InputError("It is cut short, before its end.")
    played = Played.TOURNAMENT if game.is_a_tournament else Played.CASH
    occasion = Occasion("PokerNow", words.time_in(time), played, has_own_number=bool(start[2]))
    found = Record(hand_id, occasion)
    stacks = next((entry for entry in entries if entry.startswith("Player stacks: ")), "")
    seats = _SEAT.findall(stacks)
    names = {game.person(n): own for n, own in _short_names([n for _, n, _ in seats]).items()}
    for number, name, stack in seats:
        found.seat(names[game.person(name)], int(number), amount(stack))
        if start[4] and game.person(name) == game.person(start[4]):
            found.button = int(number)
    for place, entry in enumerate(entries):
        if (said := _PLAYER.match(entry)) and (person := game.person(said[1])) in names:
            entries[place] = f"{names[person]}\0{said[2]}"
        elif (own := _OWN.match(entry)) and game.owner in names:
            found.hole(names[game.owner], words.cards(own[1]))
        elif own and game.owner is None:
            found.unowned = words.cards(own[1])
    follow(found, entries[:end], _SAID, _TOLD, "\0")
    follow(found, entries[end:], _AFTERWARDS, _AFTERWARDS, "\0")
    found.big_blind = big_blind if found.is_a_bomb_pot else 0
    return found


LAYOUT = SiteLayout(_HEADING, re.compile("ntry|NTRY"), _pieces)


def _short_names(written: list[str]) -> dict[str, str]:
    """Take the quotes off, and the id after the last @ unless it alone tells two players apart."""
    short = {name: name[1:-1].rpartition(" @ ")[0] or name[1:-1] for name in written}
    counts = Counter(short.values())
    return {name: own if counts[own] == 1 else name[1:-1] for name, own in short.items()}
