"""Amounts, cards, times and games, as the sites write them."""

import re
from functools import lru_cache

from polarize.core.board import parse_cards
from polarize.core.cards import Cards
from polarize.core.errors import InputError, quote
from polarize.hands.hand import Occasion, Played

_SIGN = r"[^\d\s,()/-]{0,4}"
_AMOUNT = re.compile(rf"{_SIGN}(\d+(?:,\d{{3}})*(?:\.\d+)?){_SIGN}")
# In much of Europe a comma starts the cents, and a space or a dot parts the thousands.
_LOCAL = re.compile(r"([1-9]\d{0,2}(?:[ .]\d{3})+|\d+)(?:,(\d\d?))?")
_PADDING = re.compile(r"^[^\d-]{0,5}|[^\d]{0,5}$")
_GERMAN_SUITS = {"Pik": "s", "Herz": "h", "Karo": "d", "Kreuz": "c"}
_HIDDEN = re.compile(r"[Xx?]")
TIME = re.compile(r"(\d{4})[-/](\d\d?)[-/](\d\d?)(?:[ T]+(\d\d?):(\d\d?)(?::(\d\d?))?|(?![\d/)]))")
_CURRENCIES = {"$": "USD", "€": "EUR", "£": "GBP", "¥": "CNY", "₹": "INR", "₮": "USDT"}
_CURRENCY = re.compile(rf"\b(USD|EUR|GBP|CAD|CNY|INR|BRL|RUB|SEK)\b|[{''.join(_CURRENCIES)}]")
_TABLE_SIZE = re.compile(r"(?i)\b(\d\d?)[ -]max\b")
_PLAY_MONEY = re.compile(r"(?i)\(play money\)")
_TOURNAMENT = re.compile(r"(?:Tournament #|Trny: ?|Table: '.*\()(\d+)")
_TABLE_NUMBER = re.compile(r"(?:Table '(?:\d+ )?|TBL#|Table #|\)#)(\d{1,5})\b")
_HOLDEM = re.compile(
    r"(?i)(?<!6\+ )(?<!split )(?<!swap )(?<!showtime )"
    r"(hold.?em(zonepoker| game table)? ?\(?(no limit|nl\b)|(no limit|\bnl) (texas )?hold.?em"
    r"|\bnlh( no limit)? ?[(-](?!.*(omaha|plo)))"
)
_GAME = re.compile(r"(?i)(?:\S+ )?(?:omaha|hold.?em|stud|razz|draw|badugi|short ?deck|plo)[^(]*")


@lru_cache(maxsize=2**14)
def amount(word: str) -> float:
    if not (found := _AMOUNT.fullmatch(word)) or len(word) > 30:
        raise InputError(f"{quote(word)} is not an amount such as $1,250.50.")
    return float(found[1].replace(",", ""))


@lru_cache(maxsize=2**14)
def local_amount(text: str) -> float:
    """Read `$1,250.50 USD`, and also `1 250,50 €` and `1.250`."""
    bare = _PADDING.sub("", text.strip())
    if (found := _LOCAL.fullmatch(bare)) and len(bare) < 30:
        return float(f"{re.sub('[ .]', '', found[1])}.{found[2] or 0}")
    return amount(bare.replace(" ", "") or text)


@lru_cache(maxsize=2**14)
def cards(text: str) -> Cards:
    """Return the cards in some text, or none if any is hidden."""
    for word, suit in _GERMAN_SUITS.items():
        text = text.replace(word, suit)
    return () if _HIDDEN.search(text) else parse_cards(text.strip())


def time_in(text: str) -> str | None:
    """Return the time in a hand's header.

    A date with a time of day comes before one without, which may be part of a name.
    """
    found = max(TIME.finditer(text), key=lambda one: bool(one[4]), default=None)
    return "{}-{:0>2}-{:0>2} {:0>2}:{:0>2}:{:0>2}".format(*found.groups("")) if found else None


def occasion_in(
    heading: str,
    site: str,
    time: str | None,
    is_a_tournament: bool,
    currency: str | None,
    table_size: int | None = None,
) -> Occasion:
    """Return a hand's occasion, with all that its first lines add to what the layout states."""
    size = table_size or table_size_in(heading)
    if is_a_tournament:
        number, table = _TOURNAMENT.search(heading), _TABLE_NUMBER.search(heading)
        where = number[1] if number else None, int(table[1]) if table else None
        return Occasion(site, time, Played.TOURNAMENT, None, size, *where)
    if "oney)" in heading and _PLAY_MONEY.search(heading):
        return Occasion(site, time, Played.PLAY, None, size)
    return Occasion(site, time, Played.CASH, currency, size)


def currency_in(text: str) -> str | None:
    found = [*_CURRENCY.finditer(text)]
    named = next((one[1] for one in found if one[1]), None)
    return named or (_CURRENCIES[found[0][0]] if found else None)


def table_size_in(text: str) -> int | None:
    return int(found[1]) if (found := _TABLE_SIZE.search(text)) else None


def need_holdem(header: str) -> None:
    if not _HOLDEM.search(header):
        game = _GAME.search(header)
        named = f" but {quote(game[0].partition(' - ')[0].strip(' :)'))}" if game else ""
        raise InputError(f"It is not no-limit hold'em{named}.")


def stated(pattern: re.Pattern[str], text: str, what: str) -> re.Match[str]:
    if not (found := pattern.search(text)):
        raise InputError(f"It does not say {what}.")
    return found


def without_chat(text: str) -> str:
    return re.sub(r'(?m)^.{1,80} said, ".*', "", text) if ' said, "' in text else text
