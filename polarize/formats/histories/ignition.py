"""Ignition, Bovada and Bodog, where players go by their positions and all cards are face up."""

import re

from polarize.betting.line import Move
from polarize.core.errors import InputError
from polarize.formats.histories import words
from polarize.formats.histories.lines import Patterns, follow, text_layout
from polarize.formats.histories.words import amount
from polarize.histories.hand import Occasion
from polarize.histories.record import BareAmount, Post, Record

START = re.compile(r"(?:Ignition|Bovada|Bodog)(?:\.\w+| UK| Canada| Casino| Poker)? Hand #(\w+)")
HERO = "Hero"  # in place of whatever position has [ME]

_ME = re.compile(r"(?m)^(Seat \d+: )?([\w +]+?) +\[ME\]")
_SEAT = re.compile(r"\nSeat \d+: (.+) \((\S+) in chips\)")
_LEVEL = re.compile(r"Level \d+ \([^/()]+/([^/()]+)\)")
_TOTAL = re.compile(r"Total Pot\((\S+?)\)")

_SAID = Patterns(
    {
        "Folds?": Move.FOLD,
        "Checks": Move.CHECK,
        "Calls? {chips}": Move.CALL,
        r"(?:Bets|Raises|All-in(?:\(raise\))?)(?: ?\(\w+\))? {chips}": BareAmount.ADDED,
        "(?i)small blind {chips}": Post.SMALL,
        "(?i)big blind(?:/bring in)? {chips}": Post.BIG,
        "Ante(?:/Small Blind| chip) {chips}": Post.DEAD,
        "Posts dead chip {chips}": Post.LIVE_AND_DEAD,
        "Posts chip {chips}": Post.LIVE,
        r"Card dealt to a spot \[{cards}\]": Record.hole,
        "(?i)hand result(?:-side pot)? {chips}": Record.win,
    },
    r"\S+",
    amount,
)
_TOLD = Patterns({r"\*\*\* (?:FLOP|TURN|RIVER) \*\*\*.*\[{cards}\]": Record.deal}, r"\S+", amount)


def record(text: str, hand_id: str) -> Record:
    header = text.partition("\n")[0]
    is_a_tournament = "Tournament" in header
    # A tournament's header names no limit, and those of hold'em have none.
    words.need_holdem(re.sub(r"HOLDEM(?= Tournament)(?!.*Limit)", "HOLDEM No Limit", header))
    hero = _ME.search(text)
    play, has_an_end, summary = _ME.sub(rf"\1{HERO}", text).partition("*** SUMMARY ***")
    if not has_an_end:
        raise InputError("It is cut short, before its summary.")
    site, currency = (
        re.split(r"\W", header)[0],
        None if is_a_tournament else words.currency_in(play),
    )
    found = Record(hand_id, Occasion(site, words.time_in(header), is_a_tournament, currency))
    # The seats are listed in order, whatever their numbers.
    for number, (name, stack) in enumerate(_SEAT.findall(play)):
        found.seat(name, number, amount(stack))
        if name == "Dealer" or (name == HERO and hero and hero[2] == "Dealer"):
            found.button = number
    follow(found, re.sub(" +: ", " : ", play).split("\n"), _SAID, _TOLD, " : ")
    level, total = _LEVEL.search(header), _TOTAL.search(summary)
    found.hero, found.big_blind = HERO, amount(level[1]) if level else 0
    found.total = total and amount(total[1])
    return found


LAYOUT = text_layout(START, record)
