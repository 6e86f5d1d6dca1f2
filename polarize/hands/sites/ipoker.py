"""iPoker's XML: a session's heading, and then an element for each hand."""

import re
from collections.abc import Iterable, Iterator
from xml.etree.ElementTree import Element, ParseError, fromstring

from polarize.betting.line import Move
from polarize.core.cards import Cards
from polarize.core.errors import InputError, quote
from polarize.hands.hand import Played
from polarize.hands.record import BareAmount, Post, Record
from polarize.hands.sites import words
from polarize.hands.sites.lines import HandText, SiteLayout, cut
from polarize.hands.sites.words import local_amount

_START = re.compile(r"""<session\b|<game\s+gamecode=["'](\w+)""")
_GENERAL = re.compile(r"<general>.*?</general>", re.S)
_STAKES = re.compile(r"/(\D?\d[\d.,]*)")
_TYPES: dict[str, Move | BareAmount | Post] = {
    "0": Move.FOLD,
    "1": Post.SMALL,
    "2": Post.BIG,
    "3": Move.CALL,
    "4": Move.CHECK,
    "5": BareAmount.ADDED,  # a bet
    "6": BareAmount.ADDED,
    "7": BareAmount.ADDED,  # all-in
    "15": Post.DEAD,
    "23": BareAmount.TOTAL,
}
_NO_ACTION = ("8", "9")  # sitting out, and back in


def _pieces(chunks: Iterable[str], _: str) -> Iterator[HandText]:
    """Each hand is given its session's heading, so that it can be read by itself."""
    general = ""
    for piece in cut(chunks, _START):
        found = _START.match(piece)
        if found and found[1]:
            game, end, rest = piece.partition("</game>")
            yield HandText(found[1], f"<session>{general}{game}{end}</session>", record)
            yield HandText(None, rest)
        else:
            general = heading[0] if (heading := _GENERAL.search(piece)) else general
            yield HandText(None, piece)


def record(text: str, hand_id: str) -> Record:
    try:
        session = fromstring(re.sub(r"&(?!#?\w+;)", "&amp;", text))  # names go unescaped
    except ParseError:
        raise InputError("It is cut short, or is not well-formed XML.") from None
    game_type = session.findtext("general/gametype") or ""
    words.need_holdem(game_type)
    is_a_tournament = any("tournament" in tag.tag for tag in session.iterfind("general/*"))
    size = session.findtext("general/tablesize") or ""
    time = _time(session.findtext("game/general/startdate") or "")
    seats = int(size) if size.isdecimal() and len(size) < 3 else None
    currency = words.currency_in(game_type)
    occasion = words.occasion_in("", "iPoker", time, is_a_tournament, currency, seats)
    if session.findtext("general/mode") == "fun" and not is_a_tournament:
        occasion = occasion._replace(game=Played.PLAY, currency=None)
    found, stakes = Record(hand_id, occasion), _STAKES.search(game_type)
    big_blind = session.findtext("game/general/bigblind") or (stakes[1] if stakes else "0")
    found.big_blind = local_amount(big_blind)
    found.wins_hold_the_uncalled_bet = session.findtext("general/uncalled_bet_enabled") != "true"
    for player in session.iterfind("game/general/players/player"):
        name, seat = player.get("name", ""), _number(player, "seat")
        found.seat(name, seat, local_amount(player.get("chips", "")))
        found.button = seat if player.get("dealer") == "1" else found.button
        if chips := local_amount(player.get("win") or "0"):
            found.win(name, chips)
    for one in sorted(session.iterfind("game/round"), key=lambda one: _number(one, "no")):
        _play(found, one, session.findtext("general/nickname"))
    return found


LAYOUT = SiteLayout(re.compile(r"<session\b[^>]*>\s*<general>"), re.compile("<session"), _pieces)


def _play(found: Record, one_round: Element, hero: str | None) -> None:
    for cards in one_round.iterfind("cards"):
        name = cards.get("player", "")
        if cards.get("type") != "Pocket":
            found.deal(_cards(cards))
        else:
            (found.hole if name == hero else found.show)(name, _cards(cards))
    for action in sorted(one_round.iterfind("action"), key=lambda one: _number(one, "no")):
        name, kind = action.get("player", ""), action.get("type", "")
        if kind in _NO_ACTION:
            continue
        if kind not in _TYPES or name not in found.seats:
            raise InputError(f"It has an action of type {quote(kind)} by {quote(name)}.")
        meaning, chips = _TYPES[kind], local_amount(action.get("sum") or "0")
        if isinstance(meaning, Post):
            found.post(name, meaning, chips)
        else:
            found.act(name, meaning, chips)


def _cards(element: Element) -> Cards:
    """The suit comes first, as in H10."""
    return words.cards(" ".join(card[1:] + card[0] for card in (element.text or "").split()))


def _number(element: Element, key: str) -> int:
    if not re.fullmatch(r"\d{1,9}", text := element.get(key, "")):
        raise InputError(f"Its {quote(element.tag)} has {quote(text)} for {quote(key)}.")
    return int(text)


def _time(text: str) -> str | None:
    return words.time_in(re.sub(r"^(\d\d)[-/.](\d\d)[-/.](\d{4})", r"\3-\2-\1", text))
