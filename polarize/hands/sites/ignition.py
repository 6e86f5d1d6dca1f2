"""Ignition, Bovada and Bodog, where players go by their positions and all cards are face up."""

import re

from polarize.betting.line import Move
from polarize.core.errors import InputError
from polarize.hands.record import BareAmount, Post, Record
from polarize.hands.sites import words
from polarize.hands.sites.lines import Patterns, follow, text_layout
from polarize.hands.sites.words import amount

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
        r"Calls?\b\D* {chips}": Move.CALL,
        r"(?:Bets|Raises|All-in)\D* {chips}": BareAmount.ADDED,
        "(?i)(?:ante/)?small blind {chips}": Post.SMALL,
        "(?i)big blind(?:/bring in)? {chips}": Post.BIG,
        "Ante chip {chips}": Post.DEAD,
        "Posts dead chip {chips}": Post.LIVE_AND_DEAD,
        "Posts chip {chips}": Post.LIVE,
        r"Card dealt to a spot \[{cards}\]": Record.hole,
        "(?i)hand result(?:-side pot)? {chips}": Record.win,
    },
    r"\D?\d\S*",
    amount,
)
_TOLD = Patterns({r"\*\*\* (?:FLOP|TURN|RIVER) \*\*\*.*\[{cards}\]": Record.deal}, r"\S+", amount)


def record(text: str, hand_id: str) -> Record:
    header = text.partition("\n")[0]
    is_a_tournament = "Tournament" in header
    names_no_limit = is_a_tournament and "Limit" not in header.replace("No Limit", "")
    words.need_holdem(header.replace("HOLDEM ", "HOLDEM No Limit ") if names_no_limit else header)
    hero = _ME.search(text)
    play, has_an_end, summary = _ME.sub(rf"\1{HERO}", text).partition("*** SUMMARY ***")
    if not has_an_end:
        raise InputError("It is cut short, before its summary.")
    site, time = re.split(r"\W", header)[0], words.time_in(header)
    currency = words.currency_in(play)
    found = Record(hand_id, words.occasion_in(header, site, time, is_a_tournament, currency))
    positions = {}
    # The seats are listed in order, whatever their numbers.
    for number, (name, stack) in enumerate(_SEAT.findall(play)):
        found.seat(name, number, amount(stack))
        positions[name] = hero[2] if hero and name == HERO else name
        found.button = number if positions[name] == "Dealer" else found.button
    posting, _, rest = re.sub(" +: ", " : ", play).partition("*** HOLE CARDS ***")
    follow(found, posting.split("\n"), _SAID, _TOLD, " : ")
    _post_the_all_ins(found, positions)
    follow(found, rest.split("\n"), _SAID, _TOLD, " : ")
    level, total = _LEVEL.search(header), _TOTAL.search(summary)
    found.hero, found.big_blind = HERO, amount(level[1]) if level else 0
    found.total = total and amount(total[1])
    return found


LAYOUT = text_layout(START, "Ignition|Bovada|Bodog", r"\*\*\* SUMMARY", record)


def _post_the_all_ins(found: Record, positions: dict[str, str]) -> None:
    """Before the deal, an all-in is whatever ante or blind that player still owes."""
    anteing = {name for name, kind, _ in found.posts if kind is Post.DEAD}
    small = "Dealer" if len(positions) == 2 and "Small Blind" not in positions.values() else None
    blinds = {small or "Small Blind": Post.SMALL, "Big Blind": Post.BIG}
    for name, move, chips in found.street:
        if move is BareAmount.ADDED and chips:
            owes_the_ante = anteing and name not in anteing
            kind = Post.DEAD if owes_the_ante else blinds.get(positions[name], Post.LIVE)
            found.posts.insert(0 if kind is Post.SMALL else len(found.posts), (name, kind, chips))
    found.street.clear()
