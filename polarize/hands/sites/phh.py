"""The Poker Hand History format: TOML, with one hand in a file or one in each table."""

import math
import re
from collections.abc import Iterable, Iterator
from pathlib import PurePosixPath
from typing import Any

from polarize.betting.line import Move
from polarize.core.errors import InputError, printable, quote
from polarize.files.document import Document
from polarize.files.toml import parse_toml
from polarize.hands.hand import Occasion
from polarize.hands.record import Post, Record
from polarize.hands.sites import words
from polarize.hands.sites.lines import HandText, SiteLayout, cut

MARK = re.compile(r"^\s*variant\s*=", re.M)
START = re.compile(r"^\[([\w\"' -]+)\][ \t]*(?:#.*)?$", re.M)

_HAND = re.compile(r"""^\s*hand\s*=\s*["']?([\w-]+)""", re.M)
_ACTION = re.compile(r"d db (\S+)|(?:d dh p(\d{1,2}) (\S+))|p(\d{1,2}) (f|cc|cbr|sm)(?: (\S+))?")


def _pieces(chunks: Iterable[str], file: str) -> Iterator[HandText]:
    """A hand with no number of its own goes by its file and table."""
    for piece in cut(chunks, START):
        if re.search(r"^[^#\n]*=", piece, re.M):
            table, own = START.match(piece), _HAND.search(piece)
            by_file = PurePosixPath(file).stem + (f"-{table[1]}" if table else "")
            yield HandText(own[1] if own else by_file, piece, record)


def record(text: str, hand_id: str) -> Record:
    fields = parse_toml(Document(START.sub("", text, count=1)))
    if fields.get("variant") != "NT":
        raise InputError(
            f"It is not no-limit hold'em but the variant {quote(fields.get('variant'))}."
        )
    stacks = _amounts(fields, "starting_stacks", None)
    antes, blinds = (_amounts(fields, key, len(stacks)) for key in ("antes", "blinds_or_straddles"))
    is_a_newcomers = [number < 0 for number in fields["blinds_or_straddles"]]
    regular = [
        0 if late else blind for blind, late in zip(blinds[:2], is_a_newcomers, strict=False)
    ]
    if not (big_blind := max(regular)) or math.isinf(big_blind) or not all(stacks):
        raise InputError("It needs a big blind, and a stack for each player.")
    names = _names(fields.get("players"), len(stacks))
    found = Record(hand_id, _occasion(fields))
    found.big_blind, found.button = big_blind, len(stacks) - 1
    found.all_are_dealt_in = found.may_lack_winnings = True
    found.short_blind_is_the_price = True  # as pokerkit, which defines the format, has it
    found.trims_antes = fields.get("ante_trimming_status") is True
    kinds = [Post.SMALL, Post.BIG] if regular[1] else [Post.BIG, Post.LIVE]
    kinds += [Post.LIVE] * len(stacks)
    for number, (name, stack) in enumerate(zip(names, stacks, strict=True)):
        found.seat(name, number, stack)
    # Heads-up the button, who is last, posts the small blind.
    posting = [*found.seats][:: -1 if len(stacks) == 2 else 1]
    for name, ante, blind, kind in zip(posting, antes, blinds, kinds, strict=False):
        stack = found.seats[name][1]
        found.post(name, Post.DEAD, ante := min(ante, stack))
        found.post(name, kind, min(blind, stack - ante))
    if not isinstance(actions := fields.get("actions"), list):
        raise InputError('It has no list of "actions".')
    for action in actions:
        if parts := str(action).partition("#")[0].split():
            _follow(found, " ".join(parts))
    if "finishing_stacks" in fields:
        found.finishing = _amounts(fields, "finishing_stacks", len(stacks))
    if "winnings" in fields:
        winnings = zip(names, _amounts(fields, "winnings", len(stacks)), strict=True)
        found.won = {name: chips for name, chips in winnings if chips}
    return found


LAYOUT = SiteLayout(MARK, re.compile("variant"), _pieces)


def _names(given: object, count: int) -> list[str]:
    """A player with no name of their own goes by their number."""
    names = [*map(str, given)] if isinstance(given, list) and len(given) == count else [""] * count
    return [
        name if name and names.count(name) == 1 else f"p{number}"
        for number, name in enumerate(names, 1)
    ]


def _occasion(fields: dict[str, Any]) -> Occasion:
    day = "-".join(str(fields.get(key)) for key in ("year", "month", "day"))
    seats = fields.get("seat_count")
    currency, event = fields.get("currency", fields.get("currency_symbol")), fields.get("event", "")
    # A cash game is an event too, and its amounts are in a currency.
    is_for_chips = event and not currency and "cash" not in str(event).lower()
    occasion = words.occasion_in(
        "",
        printable(str(fields.get("venue", "PHH"))),
        words.time_in(f"{day} {fields.get('time', '')}"),
        bool("level" in fields or is_for_chips),
        words.currency_in(str(currency)),
        seats if seats in range(2, 24) else None,
    )
    return occasion._replace(has_own_number="hand" in fields)


def _follow(found: Record, action: str) -> None:
    parts = _ACTION.fullmatch(action)
    player = int(parts[2] or parts[4] or 1) - 1 if parts else -1
    if not parts or not 0 <= player < len(found.seats):
        raise InputError(f"{quote(action)} is no action of this hand.")
    (board, _, hole, _, verb, detail), name = parts.groups(), [*found.seats][player]
    if board:
        found.deal(words.cards(board))
    elif hole:
        found.hole(name, words.cards(hole))
    elif verb == "sm" and detail:
        found.show(name, words.cards(detail.strip("-")))
    elif verb == "sm":
        found.mucked.append(name)
    elif verb != "cbr":
        found.act(name, Move.FOLD if verb == "f" else Move.CALL, None)
    elif re.fullmatch(r"\d{1,18}(\.\d+)?", detail or ""):
        found.act(name, Move.RAISE, float(detail))
    else:
        raise InputError(f"{quote(action)} needs an amount.")


def _amounts(fields: dict[str, Any], key: str, count: int | None) -> list[float]:
    """A blind that a new player posts is written as a negative number."""
    given = fields.get(key)
    if (
        not isinstance(given, list)
        or not 2 <= len(given) == (count or len(given))
        or not all(type(n) in (int, float) and (abs(n) < 1e18 or n == math.inf) for n in given)
    ):
        raise InputError(f"{quote(key)} needs a number for each player, not {quote(given)}.")
    return [abs(float(number)) for number in given]
