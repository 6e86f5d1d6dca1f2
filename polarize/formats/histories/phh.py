"""The Poker Hand History format: TOML, with one hand in a file or one in each table."""

import math
import re
from pathlib import PurePosixPath
from typing import Any

from polarize.betting.line import Move
from polarize.core.board import parse_cards
from polarize.core.errors import InputError, quote
from polarize.formats.toml import parse_toml
from polarize.histories.replay import Record
from polarize.ranges.document import Document

MARK = re.compile(r"^\s*variant\s*=", re.M)
START = re.compile(r"^\[([\w\"' -]+)\][ \t]*(?:#.*)?$", re.M)

_HAND = re.compile(r"""^\s*hand\s*=\s*["']?([\w-]+)""", re.M)
_ACTION = re.compile(r"d db (\S+)|(?:d dh p(\d{1,2}) (\S+))|p(\d{1,2}) (f|cc|cbr|sm)(?: (\S+))?")


def hand_id(text: str, file: str) -> str | None:
    """A hand with no number of its own goes by its file and table."""
    if not re.search(r"^[^#\n]*=", text, re.M):
        return None
    table = START.match(text)
    own = _HAND.search(text)
    return own[1] if own else PurePosixPath(file).stem + (f"-{table[1]}" if table else "")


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
    if len(stacks) == 2:  # the button, who is last, posts the small blind
        antes, blinds = antes[::-1], blinds[::-1]
    names = fields.get("players")
    if not isinstance(names, list) or len(names) != len(stacks):
        names = [f"p{number + 1}" for number in range(len(stacks))]
    antes = list(map(min, antes, stacks))
    blinds = [
        min(blind, stack - ante) for blind, stack, ante in zip(blinds, stacks, antes, strict=True)
    ]
    found = Record(hand_id, big_blind, list(map(str, names)), stacks, antes, blinds, [[]], ())
    found.has_a_small_blind = regular[1] > 0
    found.short_blind_is_the_price = True  # as pokerkit, which defines the format, has it
    if "hand" in fields:
        found.site = str(fields.get("venue", "PHH"))
    if not isinstance(actions := fields.get("actions"), list):
        raise InputError('It has no list of "actions".')
    for action in actions:
        if words := str(action).partition("#")[0].split():
            _follow(found, " ".join(words))
    if "finishing_stacks" in fields:
        found.finishing = _amounts(fields, "finishing_stacks", len(stacks))
    return found


def _follow(found: Record, action: str) -> None:
    parts = _ACTION.fullmatch(action)
    player = int(parts[2] or parts[4] or 1) - 1 if parts else -1
    if not parts or not 0 <= player < len(found.names):
        raise InputError(f"{quote(action)} is no action of this hand.")
    board, _, hole, _, verb, detail = parts.groups()
    if board:
        if len(found.board) < 5:  # or else it is a second runout
            found.board += parse_cards(board)
            found.streets.append([])
    elif hole or verb == "sm":
        if (text := hole or detail or "?") != "-" and "?" not in text:
            cards = parse_cards(text)
            if hole or len(cards) > 1:  # a player may show just one
                (found.dealt if hole else found.shown)[player] = cards
    elif verb != "cbr":
        found.streets[-1].append((player, Move.FOLD if verb == "f" else Move.CALL, None))
    elif re.fullmatch(r"\d{1,18}(\.\d+)?", detail or ""):
        found.streets[-1].append((player, Move.RAISE, float(detail)))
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
