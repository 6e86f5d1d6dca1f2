"""The text that PokerStars writes, and the sites and converters that copy it."""

import re
from functools import lru_cache

from polarize.betting.line import Move
from polarize.core.errors import InputError, quote
from polarize.formats.histories import words
from polarize.formats.histories.lines import (
    Event,
    Patterns,
    follow,
    if_seated,
    take_seats,
    text_layout,
)
from polarize.formats.histories.words import amount
from polarize.histories.hand import Occasion
from polarize.histories.record import Post, Record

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
_DATE = re.compile(r"\d{4}[-/]\d")
_BUTTON = re.compile(r"Seat #(\d{1,2}) is the button")
_SEAT = re.compile(r"\nSeat (\d{1,2}): (.+) \(([^\s(]*\d\S*)(?: in [Cc]hips)?(?:, [^()]*)?\)")
_TOTAL = re.compile(r"\nTotal pot:? (\S+)(.*)")
_FEE = re.compile(r"\| [A-Za-z ]+:? (\S*\d\S*)")
_BOARD = re.compile(r"\n(?:FIRST )?Board:? \[(.*)\]")
_MUCKED = re.compile(r"\nSeat (\d{1,2}): .* mucked \[(.*?)\]")
_WON = re.compile(r"\nSeat (\d{1,2}): .* (?:won|collected) \(([^\s()]+)\)")
_AWAY = ("sitting out", "sits out", "out of hand", "leaves the table", "will be allowed", "removed")
_STRAY = re.compile(r"HOLE CARDS|: posts |: folds|Dealt to |Total pot:? ")


def _cash_out(record: Record, name: str, chips: float) -> None:
    record.cashed_out[name] = record.cashed_out.get(name, 0) + chips


def _side_payment(sign: int) -> Event:
    return lambda record, name, chips: record.side_payments.update({name: sign * chips})


def _gift(record: Record, chips: float) -> None:
    record.gift += chips


_SAID = Patterns(
    {
        "folds": Move.FOLD,
        "checks": Move.CHECK,
        "(?:calls|Calls? & Muck) {chips}": Move.CALL,
        "(?:bets|Bets? & Muck) {chips}": Move.BET,
        "(?:raises|Raises? & Muck) .*?to {chips}": Move.RAISE,
        "posts small & big blinds {chips}": Post.LIVE_AND_DEAD,
        "posts (?:the )?small blind {chips}": Post.SMALL,
        "posts (?:the )?big blind (?!ante){chips}": Post.BIG,
        "(?:posts (?:a )?)?straddles? (?:of )?{chips}": Post.STRADDLE,
        r"posts \D* {chips}": Post.DEAD,
        r"shows \[{cards}\]": Record.show,
        r"Receives Cashout \({chips}\)": _side_payment(1),
        r"Pays Cashout Risk \({chips}\)": _side_payment(-1),
    },
    r"[^\s()]+",
    amount,
)
_TOLD = Patterns(
    {
        r"\*\*\* (?:FIRST )?(?:FLOP|TURN|RIVER) \*\*\*.*\[{cards}\]": Record.deal,
        r"Dealt to (?P<name>.+) \[{cards}\] *$": if_seated(Record.hole),
        "(?P<name>.+) collected {chips} from ": if_seated(Record.win),
        "(?P<name>.+) cashed out the hand for {chips}": if_seated(_cash_out),
        "Cash Drop to Pot.* {chips} *$": _gift,
    },
    r"[^\s()]+",
    amount,
)


def record(text: str, hand_id: str) -> Record:
    play, _, summary = _plain(text).partition("*** SUMMARY ***")
    header, _, rest = play.partition("\n")
    date = _DATE.search(header)
    brand, game = (
        header[: header.find(" ")],
        header[header.find(":") : date.start() if date else None],
    )
    big_blind, is_a_tournament, currency, cap = _game(game)
    if "Hand cancelled" in play:
        raise InputError("It was cancelled.")
    if not (total := _TOTAL.search(summary)):
        raise InputError('It is cut short, before its "Total pot".')
    button = words.stated(_BUTTON, play, "where the button is")
    site, size = (
        "GGPoker" if brand == "Poker" else brand,
        words.table_size_in(rest[: button.start()]),
    )
    found = Record(hand_id, Occasion(site, words.time_in(header), is_a_tournament, currency, size))
    found.big_blind, found.button, found.may_lack_winnings = big_blind, int(button[1]), True
    seats = _SEAT.findall(play)
    take_seats(found, seats, amount)
    lines = rest.split("\n")
    follow(
        found,
        [line for line in lines if line[:5] != "Seat " or line[5:6] > "9"],
        _SAID,
        _TOLD,
        ": ",
    )
    _need_excuses(found, lines)
    _read_the_summary(found, summary, {number: name for number, name, _ in seats})
    if cap:
        found.seats = {name: (seat, min(stack, cap)) for name, (seat, stack) in found.seats.items()}
    found.total, found.rake = amount(total[1]), _fees(total[2])
    return found


LAYOUT = text_layout(START, record, sign=re.compile(r" #\w+:"))


def has_a_stray_hand(text: str) -> bool:
    """Whether some play lies outside any hand."""
    text = _without_chat(text)
    after = text.find("\n", text.find("Total pot")) if START.match(text) else 0
    return after >= 0 and _STRAY.search(text, after) is not None


@lru_cache(maxsize=1024)
def _game(words_of_it: str) -> tuple[float, bool, str | None, float | None]:
    """Return the big blind, whether it is a tournament, the currency, and any cap on the stacks."""
    words.need_holdem(words_of_it)
    stakes = _STAKES.findall(words_of_it)  # a tournament's name comes first, and may look like some
    if not stakes or not amount(stakes[-1]):
        raise InputError(f"Its first line has no blinds: {quote(words_of_it.strip(' :-'))}.")
    is_a_tournament, cap = "Tournament" in words_of_it, _CAP.search(words_of_it)
    currency = None if is_a_tournament else words.currency_in(words_of_it)
    return amount(stakes[-1]), is_a_tournament, currency, cap and amount(cap[1])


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
    return _without_chat(text)


def _without_chat(text: str) -> str:
    return re.sub(r'(?m)^.{1,80} said, ".*', "", text) if ' said, "' in text else text


def _need_excuses(found: Record, lines: list[str]) -> None:
    """Leaving out a player who was dealt in would move the others' positions."""
    playing = {event[0] for events in (found.posts, found.streets[0]) for event in events}
    for name in found.seats.keys() - playing:
        if not any(name in line and any(excuse in line for excuse in _AWAY) for line in lines):
            raise InputError(f"{quote(name)} has a seat, but never acts.")
    found.all_are_dealt_in = len(playing) == len(found.seats)
