"""Open Hand History: JSON objects in a row, in which every amount is the chips added."""

import json
import math
import re
from collections.abc import Iterator
from typing import IO, Any

from polarize.betting.line import Move
from polarize.core.cards import Cards
from polarize.core.errors import InputError, printable, quote
from polarize.formats.histories import words
from polarize.formats.histories.lines import HandText, SiteLayout, cut
from polarize.histories.hand import Occasion
from polarize.histories.record import BareAmount, Post, Record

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


def _pieces(text: IO[str], first: str, _: str) -> Iterator[HandText]:
    for piece in cut(text, first, _START):
        if _START.match(piece):
            number = _NUMBER.search(piece)
            yield HandText(number[1] if number else "?", piece, record)


def record(text: str, hand_id: str) -> Record:
    try:
        return _record(json.JSONDecoder().raw_decode(text)[0]["ohh"], hand_id)
    except (json.JSONDecodeError, RecursionError):
        raise InputError("It is cut short, or is not valid JSON.") from None
    except KeyError as error:
        raise InputError(f"It lacks {quote(error.args[0])}.") from None
    except (TypeError, AttributeError, OverflowError):
        raise InputError("One of its fields is not of the kind that the standard has.") from None


LAYOUT = SiteLayout(_START, _pieces)


def _record(hand: dict[str, Any], hand_id: str) -> Record:
    words.need_holdem(f"{hand['game_type']} {hand['bet_limit']['bet_type']}")
    is_a_tournament, size = bool(hand.get("tournament")), hand.get("table_size")
    occasion = Occasion(
        printable(str(hand.get("site_name") or "OHH")),
        words.time_in(str(hand.get("start_date_utc"))),
        is_a_tournament,
        None if is_a_tournament else words.currency_in(str(hand.get("currency"))),
        size if size in range(2, 24) else None,
    )
    found, names = Record(hand_id, occasion), {}
    cap = _chips(hand["bet_limit"].get("bet_cap")) or math.inf
    for player in hand["players"]:
        names[player["id"]] = name = str(player["name"])
        found.seat(name, int(_chips(player["seat"])), min(_chips(player["starting_stack"]), cap))
    found.big_blind = _chips(hand["big_blind_amount"])
    found.button = int(_chips(hand.get("dealer_seat"))) or None
    found.hero = names.get(hand.get("hero_player_id"))
    for one in hand["rounds"]:
        if board := _cards(one):
            found.deal(board[len(found.board) :] if board[:3] == found.board[:3] else board)
        for action in one.get("actions") or ():
            _act(found, names[action["player_id"]], action)
    for win in (win for pot in hand["pots"] for win in pot["player_wins"]):
        found.win(names[win["player_id"]], _chips(win["win_amount"]))
        if chips := _chips(win.get("cashout_amount")):
            found.cashed_out[names[win["player_id"]]] = chips
    found.total = sum(_chips(pot["amount"]) for pot in hand["pots"])
    found.rake = sum(_chips(pot.get(fee)) for pot in hand["pots"] for fee in ("rake", "jackpot"))
    return found


def _act(found: Record, name: str, action: dict[str, Any]) -> None:
    kind, chips = action["action"].lower(), _chips(action.get("amount"))
    if isinstance(meaning := _ACTIONS.get(kind), Post):
        found.post(name, meaning, chips)
    elif meaning:
        found.act(name, meaning, chips)
    elif kind == "dealt cards":
        found.hole(name, _cards(action))
    elif kind in ("shows cards", "mucks cards"):
        found.show(name, _cards(action))
    elif kind == "payout":
        found.cashed_out[name] = chips
    elif kind == "added to pot":
        found.gift += chips


def _cards(holder: dict[str, Any]) -> Cards:
    given = holder.get("cards") or ""
    return words.cards(given if isinstance(given, str) else " ".join(given))


def _chips(value: object) -> float:
    if not isinstance(value, int | float | None) or not 0 <= (value or 0) < 1e18:
        raise InputError(f"{quote(value)} is not an amount.")
    return float(value or 0)
