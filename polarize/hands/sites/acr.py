"""ACR and the rest of the Winning Poker Network, in its layout of today and in that of 2014."""

import re

from polarize.betting.line import Move
from polarize.core.errors import InputError
from polarize.hands.record import BareAmount, Post, Record
from polarize.hands.sites import words
from polarize.hands.sites.lines import Patterns, follow, if_seated, take_seats, text_layout
from polarize.hands.sites.words import amount

SITE = "ACR"
START = re.compile(r"(?:Game |(?<![A-Za-z] ))Hand #(\d+) - (?=.*\))")
OLD_START = re.compile(r"Game started at: .*\nGame ID: (\d+)")

_STAKES = re.compile(r"[ (]\D?[\d.,]+/(\D?[\d.,]+)[ )]")
_BUTTON = re.compile(r"Seat #?(\d+) is the button")
_SEAT = re.compile(r"\nSeat (\d+): (.*) \(([^\s()]*\d)\)")
_TOTAL = re.compile(r"\nTotal pot (\S+)(.*)")
_FEE = re.compile(r"\| [A-Za-z ]+ (\S*\d)")
_WON = re.compile(r"\nSeat (\d+): .* and won (\S*\d)")
_OLD_RESULT = re.compile(
    r"\n\*?Player (.*) (?:shows: .*\[(.*)\]|mucks|does not show).*Collects: (\S*\d)\."
)
_STREET = {r"\*\*\* (?:FLOP|TURN|RIVER) \*\*\*.*\[{cards}\]": Record.deal}


def _cap(record: Record, name: str, chips: float) -> None:
    record.act(name, BareAmount.ADDED, chips)
    record.capper = name


_SAID = Patterns(
    {
        "folds": Move.FOLD,
        "checks": Move.CHECK,
        "calls {chips}": Move.CALL,
        "(?:bets|raises) {chips}": BareAmount.ADDED,
        "caps {chips}": _cap,
        "posts the small blind {chips}": Post.SMALL,
        "posts the big blind {chips}": Post.BIG,
        "posts ante {chips}": Post.DEAD,
        "posts dead {chips}": Post.LIVE_AND_DEAD,
        "(?:posts(?: straddle)?|straddles?) {chips}": Post.LIVE,
        r"shows \[{cards}\]": Record.show,
        "collected {chips} from": Record.win,
    },
    r"\D?\d\S*",
    amount,
)
_TOLD = Patterns(
    {**_STREET, r"Dealt to (?P<name>.+) \[{cards}\]": if_seated(Record.hole)}, r"\S+", amount
)
_OLD_SAID = Patterns(
    {
        "folds": Move.FOLD,
        "checks": Move.CHECK,
        r"calls \({chips}\)": Move.CALL,
        r"(?:bets|raises|allin) \({chips}\)": BareAmount.ADDED,
        r"caps \({chips}\)": _cap,
        r"has small blind \({chips}\)": Post.SMALL,
        r"has big blind \({chips}\)": Post.BIG,
        r"(?:ante|posts ante) \({chips}\)": Post.DEAD,
        r"posts \({chips}\) as a dead bet": Post.DEAD,
        r"(?:posts|straddles?) \({chips}\)": Post.LIVE,
        r"received card: \[{cards}\]": Record.hole,
    },
    r"[^\s()]+",
    amount,
)
_OLD_TOLD = Patterns(_STREET, r"\S+", amount)


def record(text: str, hand_id: str) -> Record:
    play, _, summary = text.partition("*** SUMMARY ***")
    header, *lines = play.split("\n")
    words.need_holdem(header)
    if not (total := _TOTAL.search(summary)):
        raise InputError('It is cut short, before its "Total pot".')
    found = _seated(hand_id, play, header, "Tournament #" in header)
    follow(found, lines, _SAID, _TOLD)
    names = {str(number): name for name, (number, _) in found.seats.items()}
    for number, chips in () if found.won else _WON.findall(summary):
        found.win(names.get(number, ""), amount(chips))
    found.total = amount(total[1]) + sum(map(amount, _FEE.findall(total[2])))
    return found


def old_record(text: str, hand_id: str) -> Record:
    """Return a hand of the older layout.

    It names no limit, and a jackpot's fee is missing from its sums.
    """
    play, _, summary = text.partition("------ Summary ------")
    started, header, *lines = play.split("\n")
    game = header.rpartition("(")[2].strip(" )")
    is_limit = re.search(r"(?i)\b(pot.limit|fixed|limit|FL|PL)\b", header.replace("No Limit", ""))
    words.need_holdem(f"{'Limit' if is_limit else 'No Limit'} {game}")
    if "Game ended at" not in summary:
        raise InputError("It is cut short, before its summary ends.")
    is_a_tournament = bool(re.search(r", Table \d+ \(", header))
    found = _seated(hand_id, play, f"{header} {started}", is_a_tournament)
    follow(found, [line.removeprefix("Player ") for line in lines], _OLD_SAID, _OLD_TOLD)
    for name, cards, chips in _OLD_RESULT.findall(summary.replace("mucks (does not", "mucks (")):
        found.show(name, words.cards(cards))
        if amount(chips):
            found.win(name, amount(chips))
    return found


LAYOUT = text_layout(START, r"Hand #\d+ - ", "Total pot.*", record)
OLD_LAYOUT = text_layout(OLD_START, "Game started at", "Game ended at", old_record)


def _seated(hand_id: str, play: str, header: str, is_a_tournament: bool) -> Record:
    heading, time = play.partition("\nSeat ")[0], words.time_in(header)
    found = Record(hand_id, words.occasion_in(heading, SITE, time, is_a_tournament, "USD"))
    found.big_blind = amount(words.stated(_STAKES, header, "what the blinds are")[1])
    found.button = int(words.stated(_BUTTON, play, "where the button is")[1])
    take_seats(found, _SEAT.findall(play), amount)
    return found
