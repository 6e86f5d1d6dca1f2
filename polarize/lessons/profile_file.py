"""A profile: an opponent's play, as a small TOML file.

format = 3
name = "The pool at 25NL"

[preflop]
"bb, vs an open by btn" = { fold = 620, call = 300, raise = 80 }

[counts]
"raised pot, oop caller, flop, vs small bets" = { fold = 410, call = 480, raise = 95 }

[leans]
"oop turn fold" = "+15"
"""

import re
from collections import Counter

import tomli_w

from polarize.betting.like_spots import FACING, NO_BET, POTS, ROLES, LikeSpot
from polarize.betting.line import Move
from polarize.betting.rules import POSTFLOP, SEATS
from polarize.core import checks
from polarize.core.errors import InputError, located, printable, quote
from polarize.files.document import Document
from polarize.files.toml import known_keys
from polarize.lessons.leans import Lean
from polarize.lessons.profiles import Counts, OpponentProfile
from polarize.spots.tables.pools import PROFILE_FORMAT, PoolCounts, count_lines, profile_keys

_LIKE_SPOT = re.compile(r"(\S+) pot, (\S+) (\S+), (\S+), vs (.+)")
_EXAMPLE = "raised pot, oop caller, flop, vs small bets"


def read_profile(document: Document) -> OpponentProfile:
    found = profile_keys(document)
    written, counts = found.get("leans", []), found.get("counts", {})
    if isinstance(written, dict):
        written = [f"{where} {_amount(where, amount)}" for where, amount in written.items()]
    if not (isinstance(written, list) and isinstance(counts, dict) and (written or counts)):
        raise InputError(
            "It has no leans after the flop. Under [leans], write"
            ' lines like "oop flop fold" = "+15".'
        )
    name = printable(str(found.get("name", "")))
    return OpponentProfile(
        name, dict(map(_counts, counts.items())), tuple(map(Lean.parse, written))
    )


def profile_text(name: str, preflop: PoolCounts, counts: Counts) -> str:
    heading = tomli_w.dumps({"format": PROFILE_FORMAT, "name": name})
    lines = [
        f'"{like.pot} pot, {like.seat} {like.role}, {like.street}, vs {like.facing}" = {{ '
        f"{', '.join(f'{move} = {counts[like][move]}' for move in like.moves)} }}\n"
        for like in sorted(counts, key=_place)
    ]
    return f"{heading}\n[preflop]\n{''.join(count_lines(preflop))}\n[counts]\n{''.join(lines)}"


def _place(like: LikeSpot) -> tuple[object, ...]:
    size = (NO_BET, *FACING).index(like.facing)
    return POTS.index(like.pot), like.seat, like.role, POSTFLOP.index(like.street), size


def _counts(entry: tuple[str, object]) -> tuple[LikeSpot, Counter[Move]]:
    key, written = entry
    if not (found := _LIKE_SPOT.fullmatch(" ".join(key.lower().split()))):
        raise InputError(f"{quote(key)} is no kind of spot. Write one as {quote(_EXAMPLE)}.")
    with located(f"In {quote(key)}"):
        like = LikeSpot(
            pot=checks.choice("a kind of pot", found[1], POTS),
            seat=checks.choice("a seat", found[2], SEATS),
            role=checks.choice("a role", found[3], ROLES),
            street=checks.choice("a street", found[4], POSTFLOP),
            facing=checks.choice("a size", found[5], (NO_BET, *FACING)),
        )
        moves = known_keys(written, [move.value for move in like.moves], "its counts").items()
        return like, Counter({Move(m): checks.whole("A count", n, 0, 10**12) for m, n in moves})


def _amount(where: str, amount: object) -> str:
    """TOML drops the sign of +15, and so a bare number could be a change or a frequency."""
    if not isinstance(amount, str):
        raise InputError(
            f'The lean {quote(where)} is {quote(amount)}. Put it in quotes: "+15" for 15 points '
            'more, or "30%" for just that.'
        )
    return amount
