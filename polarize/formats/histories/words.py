"""Amounts, cards, times and games, as the sites write them."""

import re
from functools import lru_cache

from polarize.core.board import parse_cards
from polarize.core.cards import Cards
from polarize.core.errors import InputError, quote

_SIGN = r"[^\d\s,()/-]{0,4}"
_AMOUNT = re.compile(rf"{_SIGN}(\d+(?:,\d{{3}})*(?:\.\d+)?){_SIGN}")
# In much of Europe a comma starts the cents, and a space or a dot parts the thousands.
_LOCAL = re.compile(r"(\d{1,3}(?:[ .]\d{3})*|\d+)(?:,(\d\d?))?")
_PADDING = re.compile(r"^[^\d-]{0,5}|[^\d]{0,5}$")
_GERMAN_SUITS = {"Pik": "s", "Herz": "h", "Karo": "d", "Kreuz": "c"}
_HIDDEN = re.compile(r"[Xx?]")
_TIME = re.compile(r"(\d{4})[-/](\d\d?)[-/](\d\d?)[ T](\d\d?):(\d\d?):(\d\d?)")
_CURRENCIES = {"$": "USD", "€": "EUR", "£": "GBP", "¥": "CNY", "₹": "INR", "₮": "USDT"}
_CURRENCY = re.compile(rf"\b(USD|EUR|GBP|CAD|CNY|INR|BRL|RUB|SEK)\b|[{''.join(_CURRENCIES)}]")
_TABLE_SIZE = re.compile(r"(?i)\b(\d\d?)[ -]max\b")
_HOLDEM = re.compile(
    r"(?i)(?<!6\+ )(?<!split )(?<!swap )(?<!showtime )"
    r"(hold.?em(zonepoker)? ?\(?(no limit|nl\b)|(no limit|\bnl) (texas )?hold.?em)"
)
_GAME = re.compile(r"(?i)(?:\S+ )?(?:omaha|hold.?em|stud|razz|draw|badugi|short ?deck|plo)[^(]*")


@lru_cache(maxsize=2**14)
def amount(word: str) -> float:
    if not (found := _AMOUNT.fullmatch(word)) or len(word) > 30:
        raise InputError(f"{quote(word)} is not an amount such as $1,250.50.")
    return float(found[1].replace(",", ""))


@lru_cache(maxsize=2**14)
def local_amount(text: str) -> float:
    """Read `$1,250.50 USD`, and also `1 250,50 €`."""
    bare = _PADDING.sub("", text.strip())
    if (found := _LOCAL.fullmatch(bare)) and (found[2] or " " in bare) and len(bare) < 30:
        return float(f"{re.sub('[ .]', '', found[1])}.{found[2] or 0}")
    return amount(bare.replace(" ", "") or text)


@lru_cache(maxsize=2**14)
def cards(text: str) -> Cards:
    """There are none if any is hidden."""
    for word, suit in _GERMAN_SUITS.items():
        text = text.replace(word, suit)
    return () if _HIDDEN.search(text) else parse_cards(text.strip())


def time_in(text: str) -> str | None:
    found = _TIME.search(text)
    return "{}-{:0>2}-{:0>2} {:0>2}:{:0>2}:{:0>2}".format(*found.groups()) if found else None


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
