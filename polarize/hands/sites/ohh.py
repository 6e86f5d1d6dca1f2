"""Open Hand History: JSON objects in a row, in which every amount is the chips added."""

import json
import math
import re
from collections.abc import Iterable, Iterator
from typing import Any

from polarize.betting.line import Move
from polarize.core.cards import Cards
from polarize.core.errors import InputError, printable, quote
from polarize.hands.hand import Occasion, Played
from polarize.hands.record import BareAmount, Post, Record
from polarize.hands.sites import words
from polarize.hands.sites.lines import HandText, SiteLayout, cut

_START = re.compile(r'\{\s*"ohh"\s*:')
_NUMBER = re.compile(r'"game_number"\s*:\s*"?([^",\s}]+)')
_ACTIONS: dict[str, Move | BareAmount | Post] = {
    "fold": Move.FOLD,
    "check": Move.CHECK,
    "call": Move.CALL,
    "bet": BareAmount.ADDED,
    "raise": BareAmount.ADDED,
    "post sb": Post.SMALL,
    "post bb": Post.BIG,
    "post ante": Post.DEAD,
    "post dead": Post.DEAD,
    "post extra blind": Post.LIVE,
    "straddle": Post.LIVE,
}
_GIFTS = ("add to pot", "added to pot")
_BESIDE_THE_HAND = ("added chips", "add to stack", "sits down", "stands up")
_PLAY_MONEY = ("XPM", "PPC")


def _pieces(chunks: Iterable[str], _: str) -> Iterator[HandText]:
    for piece in cut(chunks, _START):
        number = _NUMBER.search(piece)
        hand_id = number[1] if number else "?"
        yield HandText(hand_id if _START.match(piece) else None, piece, record)


def record(text: str, hand_id: str) -> Record:
    try:
        return _record(json.JSONDecoder().raw_decode(text)[0]["ohh"], hand_id)
    except (json.JSONDecodeError, RecursionError):
        raise InputError("It is cut short, or is not valid JSON.") from None
    except KeyError as error:
        raise InputError(f"It lacks {quote(error.args[0])}.") from None
    except (TypeError, AttributeError, OverflowError):
        raise InputError("One of its fields is not of the kind that the standard has.") from None


LAYOUT = SiteLayout(_START, _START, _pieces, end=_START)


def _record(hand: dict[str, Any], hand_id: str) -> Record:
    words.need_holdem(f"{hand['game_type']} {hand['bet_limit']['bet_type']}")
    found, names = Record(hand_id, _occasion(hand)), {}
    found.cap = _chips(hand["bet_limit"].get("bet_cap")) or math.inf
    for player in hand["players"]:
        names[player["id"]] = name = str(player["name"])
        found.seat(name, int(_chips(player["seat"])), _chips(player["starting_stack"]))
    found.big_blind = _chips(hand.get("big_blind_amount"))
    found.button = int(_chips(hand.get("dealer_seat"))) or None
    found.hero = names.get(hand.get("hero_player_id"))
    for one in hand["rounds"]:
        if board := _cards(one):
            found.deal(board[len(found.board) :] if board[:3] == found.board[:3] else board)
        for action in one.get("actions") or ():
            _act(found, names, action)
    wins = [(names[win["player_id"]], win) for pot in hand["pots"] for win in pot["player_wins"]]
    cashing_out = {name for name, win in wins if win.get("cashout_amount")}
    found.cashed_out |= dict.fromkeys(cashing_out, 0.0)  # which a "Payout" may have told already
    for name, win in wins:
        found.win(name, _chips(win.get("win_amount")))
        found.receive(name, _chips(win.get("bonus_amount")))
        if name in cashing_out:  # of some pots, and maybe not of all
            found.cash_out(name, _chips(win.get("cashout_amount") or win.get("win_amount")))
    found.total = sum(_chips(pot["amount"]) for pot in hand["pots"])
    found.rake = sum(_chips(pot.get(fee)) for pot in hand["pots"] for fee in ("rake", "jackpot"))
    return found


def _occasion(hand: dict[str, Any]) -> Occasion:
    site, size = printable(str(hand.get("site_name") or "OHH")), hand.get("table_size")
    currency, time = str(hand.get("currency")), words.time_in(str(hand.get("start_date_utc")))
    is_a_tournament = bool(hand.get("tournament", hand.get("tournament_info")))
    seats = size if size in range(2, 24) else None
    if currency.upper() in _PLAY_MONEY and not is_a_tournament:
        return Occasion(site, time, Played.PLAY, None, seats)
    return words.occasion_in("", site, time, is_a_tournament, words.currency_in(currency), seats)


def _act(found: Record, names: dict[object, str], action: dict[str, Any]) -> None:
    kind, chips = action["action"].lower(), _chips(action.get("amount"))
    if kind in _GIFTS:
        found.add_to_the_pot(chips)
    elif isinstance(meaning := _ACTIONS.get(kind), Post):
        found.post(names[action["player_id"]], meaning, chips)
    elif meaning:
        found.act(names[action["player_id"]], meaning, chips)
    elif kind in ("dealt cards", "dealt card"):
        found.hole(names[action["player_id"]], _cards(action))
    elif kind in ("shows cards", "mucks cards"):
        found.show(names[action["player_id"]], _cards(action))
    elif kind == "payout":
        found.cash_out(names[action["player_id"]], chips)
    elif chips and kind not in _BESIDE_THE_HAND:
        raise InputError(f"Its action {quote(action['action'])} is unknown, and moves chips.")


def _cards(holder: dict[str, Any]) -> Cards:
    given = holder.get("cards") or ""
    return words.cards(given if isinstance(given, str) else " ".join(given))


def _chips(value: object) -> float:
    if not isinstance(value, int | float | None) or not 0 <= (value or 0) < 1e18:
        raise InputError(f"{quote(value)} is not an amount.")
    return float(value or 0)
