"""Winamax, whose pot is after rake and holds any uncalled bet."""

import re

from polarize.betting.line import Move
from polarize.core.errors import InputError
from polarize.hands.record import Post, Record
from polarize.hands.sites import words
from polarize.hands.sites.lines import (
    Patterns,
    follow,
    if_seated,
    take_bounties,
    take_seats,
    text_layout,
)
from polarize.hands.sites.words import amount

START = re.compile(r"Winamax Poker - .*? - HandId: #([\w-]+)")

_STAKES = re.compile(r" - HandId: .*\(.*/([^/()]+)\) - ")  # which may start with the ante
_BUTTON = re.compile(r"Seat #(\d+) is the button")
_SEAT = re.compile(r"\nSeat (\d+): (.+) \(([^\s(),]+)(?:, [^()]*)?\)")
_TOTAL = re.compile(r"\nTotal pot (\S+) \| (?:Rake (\S+)|No rake)")

_SAID = Patterns(
    {
        "folds": Move.FOLD,
        "checks": Move.CHECK,
        "calls {chips}": Move.CALL,
        "bets {chips}": Move.BET,
        "raises .*?to {chips}": Move.RAISE,
        "posts small blind {chips} out of position": Post.DEAD,
        "posts big blind {chips} out of position": Post.LIVE,
        "posts small blind {chips}": Post.SMALL,
        "posts big blind {chips}": Post.BIG,
        "posts ante {chips}": Post.DEAD,
        r"shows \[{cards}\]": Record.show,
        "collected {chips} from": Record.win,
    },
    r"\S+",
    amount,
)
_TOLD = Patterns(
    {
        r"\*\*\* (?:FLOP|TURN|RIVER) \*\*\*.*\[{cards}\]": Record.deal,
        r"Dealt to (?P<name>.+) \[{cards}\]": if_seated(Record.hole),
        "Escape to Pot: total {chips}": Record.add_to_the_pot,
    },
    r"\S+",
    amount,
)


def record(text: str, hand_id: str) -> Record:
    play, _, summary = text.partition("*** SUMMARY ***")
    header, *lines = play.split("\n")
    game = header.partition("HandId")[2]
    words.need_holdem(game)
    if not (total := _TOTAL.search(summary)):
        raise InputError('It is cut short, before its "Total pot".')
    is_a_tournament = " - Tournament " in header
    heading, time, currency = lines[0], words.time_in(game), words.currency_in(game)
    found = Record(hand_id, words.occasion_in(heading, "Winamax", time, is_a_tournament, currency))
    found.big_blind = amount(words.stated(_STAKES, header, "what the blinds are")[1])
    found.button = int(words.stated(_BUTTON, play, "where the button is")[1])
    take_seats(found, _SEAT.findall(play), amount)
    take_bounties(found, play)
    follow(found, lines, _SAID, _TOLD)
    found.total = amount(total[1]) + amount(total[2] or "0")
    return found


LAYOUT = text_layout(START, "Winamax Poker", "Total pot.*", record)
