"""The text that PokerStars writes, and the sites and converters that copy it."""

import math
import re
from functools import lru_cache

from polarize.betting.line import Move
from polarize.core.errors import InputError, quote
from polarize.hands.record import BareAmount, Post, Record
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

# Files get joined with no line end between them, so a hand may start anywhere but in a chat line.
# Other brands are known by a whole first line.
START = re.compile(
    r"(?:Poker(?:Stars[\w .]{0,24}? (?:Hand|Game)|(?<![A-Za-z]Poker) Hand)"
    r"|^(?!Ignition|Bovada|Bodog)[A-Z][\w.]{2,20} (?:\w+ )?(?:Hand|Game)"
    r"(?= #\w+: .*\d/.*\n.*Seat #))"
    r""" #(\w+):(?!.*"\s*$)""",
    re.M,
)

_NUMBER, _SIGN = r"\d+(?:,\d{3})*(?:\.\d+)?", r"[^\d\s,()/-]{0,4}"
_STAKES = re.compile(rf"(?:\(|, ){_SIGN}{_NUMBER}{_SIGN}/{_SIGN}({_NUMBER})(?!,\d)(?!/\d\d )")
_SPACED_CURRENCY = re.compile(r"\(([^\d\s(),]{1,4}) \d[\d.,]*/\1|\d ([^\d\s(),]{1,4})/\d[\d.,]* \2")
_INDENT = re.compile(r".*\n+([ \t>]+)Table ")
_CAP = re.compile(r"- (\S+) Cap ")
_BUTTON = re.compile(r"Seat #(\d{1,2}) is the button")
_SEAT = re.compile(r"\nSeat (\d{1,2}): (.+) \(([^\s(]*\d\S*)(?: in [Cc]hips)?(?:, [^()]*)?\)")
_TOTAL = re.compile(r"\nTotal pot:? (\S+)(.*)")
_FEE = re.compile(r"\| [A-Za-z ]+:? (\S*\d\S*)")
_BOARD = re.compile(r"\n(?:FIRST )?Board:? \[(.*)\]")
_MUCKED = re.compile(r"\nSeat (\d{1,2}): .* mucked \[(.*?)\]")
_WON = re.compile(r"\nSeat (\d{1,2}): .* (?:won|collected) \(([^\s()]+)\)")
_AWAY = ("sitting out", "sits out", "out of hand", "leaves the table", "will be allowed", "removed")

_SAID = Patterns(
    {
        "folds": Move.FOLD,
        "checks": Move.CHECK,
        "(?:calls|Calls? & Muck) {chips}": Move.CALL,
        "(?:bets|Bets? & Muck) {chips}": Move.BET,
        "(?:raises|Raises? & Muck) .*?to {chips}": Move.RAISE,
        "ALLIN {chips}": BareAmount.ADDED,
        "posts small & big blinds {chips}": Post.LIVE_AND_DEAD,
        "posts (?:the )?small blind {chips}": Post.SMALL,
        "posts (?:the )?big blind (?!ante){chips}": Post.BIG,
        "(?:posts (?:a )?)?straddles? (?:of )?{chips}": Post.TOTAL,
        r"posts \D* {chips}": Post.DEAD,
        r"shows \[{cards}\]": Record.show,
        r"Receives Cashout \({chips}\)": Record.receive,
        r"Pays Cashout Risk \({chips}\)": Record.pay,
        r"gets? .*compensation of all-in insurance \({chips}\)": Record.receive,
        r"pays? .*premium of all-in insurance \({chips}\)": Record.pay,
    },
    r"[^\s()]+",
    amount,
)
_TOLD = Patterns(
    {
        r"\*\*\* (?:FIRST )?(?:FLOP|TURN|RIVER) \*\*\*.*\[{cards}\]": Record.deal,
        r"\*\*\* SECOND RIVER \*\*\*": Record.run_twice,
        r"Dealt to (?P<name>.+) \[{cards}\] *$": if_seated(Record.hole),
        "(?P<name>.+) collected {chips} from ": if_seated(Record.win),
        "(?P<name>.+) cashed out the hand for {chips}": if_seated(Record.cash_out),
        "Cash Drop to Pot.* {chips} *$": Record.add_to_the_pot,
    },
    r"[^\s()]+",
    amount,
)


def record(text: str, hand_id: str) -> Record:
    play, _, summary = _plain(text).partition("*** SUMMARY ***")
    header, _, rest = play.partition("\n")
    brand, game = header.partition(" ")[0], words.TIME.sub("", header.partition(":")[2])
    big_blind, is_a_tournament, currency, cap = _game(game)
    if "Hand cancelled" in play:
        raise InputError("It was cancelled.")
    if not (total := _TOTAL.search(summary)):
        raise InputError('It is cut short, before its "Total pot".')
    button = words.stated(_BUTTON, play, "where the button is")
    site = "GGPoker" if brand == "Poker" else brand
    heading, size = play[: button.start()], words.table_size_in(rest.partition("Seat #")[0])
    time = words.time_in(header)
    found = Record(hand_id, words.occasion_in(heading, site, time, is_a_tournament, currency, size))
    found.big_blind, found.button, found.may_lack_winnings = big_blind, int(button[1]), True
    seats = _SEAT.findall(play.partition("*** HOLE CARDS")[0])
    take_seats(found, seats, amount)
    take_bounties(found, play)
    lines = rest.split("\n")
    if not any(name.startswith("Seat ") for name in found.seats):
        told = [line for line in lines if not line.startswith("Seat ")]  # each would be looked up
    else:
        told = lines
    follow(found, told, _SAID, _TOLD, ": ")
    _need_excuses(found, lines)
    _read_the_summary(found, summary, {number: name for number, name, _ in seats})
    found.total, found.rake, found.cap = amount(total[1]), _fees(total[2]), cap
    return found


LAYOUT = text_layout(START, r" #\w+:", "Total pot.*", record)


@lru_cache(maxsize=1024)
def _game(words_of_it: str) -> tuple[float, bool, str | None, float]:
    """Return the big blind, whether it is a tournament, the currency, and any cap on the stacks."""
    words.need_holdem(words_of_it)
    stakes = _STAKES.findall(words_of_it)  # a tournament's name comes first, and may look like some
    if not stakes or not amount(stakes[-1]):
        raise InputError(f"Its first line has no blinds: {quote(words_of_it.strip(' :-'))}.")
    is_a_tournament, cap = "Tournament" in words_of_it, _CAP.search(words_of_it)
    currency = words.currency_in(words_of_it)
    return amount(stakes[-1]), is_a_tournament, currency, amount(cap[1]) if cap else math.inf


@lru_cache(maxsize=4096)
def _fees(text: str) -> float:
    return sum(map(amount, _FEE.findall(text)))


def _read_the_summary(found: Record, summary: str, names: dict[str, str]) -> None:
    if (board := _BOARD.search(summary)) and words.cards(board[1]) != found.board:
        raise InputError(f"Its summary has another board, {quote(board[1])}.")
    for number, cards in _MUCKED.findall(summary) if "mucked [" in summary else ():
        found.show(names.get(number, ""), words.cards(cards))
    for number, chips in () if found.won else _WON.findall(summary):
        found.win(names.get(number, ""), amount(chips))


def _plain(text: str) -> str:
    """Take off chat, an archive's indent, and a currency that stands apart from its amounts."""
    if indent := _INDENT.match(text):
        text = text.replace(f"\n{indent[1]}", "\n")
    if currency := _SPACED_CURRENCY.search(text, text.find("("), text.find("\n")):
        word = re.escape(currency[1] or currency[2])
        text = re.sub(
            rf"(?<=[ (/]){word} ?(?=\d)" if currency[1] else rf"(?<=\d) ?{word}", "", text
        )
    return words.without_chat(text)


def _need_excuses(found: Record, lines: list[str]) -> None:
    """Leaving out a player who was dealt in would move the others' positions."""
    playing = {event[0] for events in (found.posts, found.streets[0]) for event in events}
    for name in found.seats.keys() - playing:
        if not any(name in line and any(excuse in line for excuse in _AWAY) for line in lines):
            raise InputError(f"{quote(name)} has a seat, but never acts.")
    found.all_are_dealt_in = len(playing) == len(found.seats)
