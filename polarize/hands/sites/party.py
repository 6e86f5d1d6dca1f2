"""partypoker and 888, whose layouts have one root. In both, a raise is the chips that it adds."""

import re

from polarize.betting.line import Move
from polarize.hands.record import BareAmount, Post, Record
from polarize.hands.sites import words
from polarize.hands.sites.lines import Patterns, follow, if_seated, take_seats, text_layout
from polarize.hands.sites.words import local_amount

START = re.compile(r"\*{5} ?(?:[^\n*]{1,40} )?Hand History [Ff]or Game (\w+)")

_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_STAKES = re.compile(r"([^/\n]*\d[^/\n]*)/(\D{0,3}\d[\d., ]*)")
_LEVEL = re.compile(r"Blinds(?:-Antes)? ?\(([\d., ]+)/([\d., ]+)")
_BUTTON = re.compile(r"Seat (\d+) is the button")
_SEAT = re.compile(r"\nSeat (\d+): (.+) \( ?([^()]*\d[^()]*?) ?\)")
_PLAYERS = re.compile(r"players ?: \d+/(\d+)")
_DAY_FIRST = re.compile(r"(\d\d) (\d\d) (\d{4}) ([\d:]+)")
_IN_WORDS = re.compile(rf"({'|'.join(_MONTHS)})[a-z]* (\d+),? ([\d:]+) \S+ (\d{{4}})")
_COLLECTED = re.compile(r"collected (.*?\d), net")
_HOLE = re.compile(r"\[ ?(\w\w, \w\w) ?\]")
_IN_BRACKETS = r"[^\[\]()+]+"


def _dead_and_live(record: Record, name: str, dead: str, chips: float) -> None:
    record.post(name, Post.DEAD, local_amount(dead))
    record.post(name, Post.LIVE, chips)


def _balance(record: Record, name: str, rest: str) -> None:
    """From 2019 on, only the summary says who wins and who shows."""
    if collected := _COLLECTED.search(rest):
        record.win(name, local_amount(collected[1]))
    if hole := _HOLE.search(rest):
        record.show(name, words.cards(hole[1]))


def _start_the_deal(record: Record) -> None:
    """A player who folds before it has only declined to post."""
    record.street.clear()


_SAID = Patterns(
    {
        "folds": Move.FOLD,
        "checks": Move.CHECK,
        r"calls [\[(]{chips}[\])]": Move.CALL,
        r"(?:bets|raises|is all-In) +[\[(]{chips}[\])]": BareAmount.ADDED,
        "raises {chips} to ": BareAmount.ADDED,
        r"posts small blind [\[(]{chips}[\])]": Post.SMALL,
        r"posts big blind [\[(]{chips}[\])]": Post.BIG,
        r"posts big blind \+ dead [\[(]{chips}[\])]": Post.LIVE_AND_DEAD,
        r"posts dead blind \[(?P<dead>[^+]+)\+{chips}\]": _dead_and_live,
        r"posts (?:ante|dead blind) [\[(]{chips}[\])]": Post.DEAD,
        r"(?:posts )?straddles? [\[(]{chips}[\])]": Post.LIVE,
        "balance (?P<rest>.*)": _balance,
        r"(?:shows|doesn't show|mucks) \[{cards}\]": Record.show,
        r"collected \[{chips}\]": Record.win,
        r"wins (?P<chips>\D{0,3}\d[\d.,]*(?: \d{3}[\d.,]*)*)": Record.win,
    },
    _IN_BRACKETS,
    local_amount,
)
_TOLD = Patterns(
    {
        r"\*\* Dealing down cards": _start_the_deal,
        r"(?i)\*\* Dealing (?:flop|turn|river) \*\* :? ?\[{cards}\]": Record.deal,
        r"Dealt to (?P<name>.+) \[{cards}\]": if_seated(Record.hole),
    },
    _IN_BRACKETS,
    local_amount,
)


def record(text: str, hand_id: str) -> Record:
    _, header, *lines = [*(line.strip(" \0\ufeff") for line in text.split("\n")), ""]
    words.need_holdem(header)
    is_888, level = " Blinds No Limit" in header, _LEVEL.search(header)
    heading, seats = f"{header}\n{lines[0]}", _PLAYERS.search(text)
    is_a_tournament = bool(level) or "Tournament #" in header or lines[0].startswith("Tournament")
    site, time = "888poker" if is_888 else "partypoker", _time(header)
    currency, size = words.currency_in(header), int(seats[1]) if seats else None
    found = Record(hand_id, words.occasion_in(heading, site, time, is_a_tournament, currency, size))
    stakes = level or _STAKES.match(header)  # older cash hands give the buy-in alone
    found.big_blind = local_amount(stakes[2]) if stakes else 0
    found.button = int(words.stated(_BUTTON, text, "where the button is")[1])
    found.wins_hold_the_uncalled_bet = not is_888
    take_seats(found, _SEAT.findall(text), local_amount)
    follow(found, lines, _SAID, _TOLD)
    if level and all(kind is Post.DEAD for _, kind, _ in found.posts):
        small = 0 if "There is no Small Blind" in text else local_amount(level[1])
        found.unposted_blinds, found.all_are_dealt_in = (small, found.big_blind), True
    return found


LAYOUT = text_layout(START, r"\*{5}", r"\*\* Summary| wins \D{0,3}\d", record)


def _time(header: str) -> str | None:
    if found := _DAY_FIRST.search(header):
        return words.time_in(found.expand(r"\3-\2-\1 \4"))
    if found := _IN_WORDS.search(header):
        return words.time_in(f"{found[4]}-{_MONTHS.index(found[1]) + 1}-{found[2]} {found[3]}")
    return words.time_in(header)
