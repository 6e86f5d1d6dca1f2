"""A profile: an opponent's leans, as a small TOML file.

format = 1
name = "The pool at 25NL"

[leans]
"oop flop fold" = "+15"
"ip river bet" = "30%"
"""

from collections.abc import Sequence
from typing import NamedTuple

import tomli_w

from polarize.core.errors import InputError, printable, quote
from polarize.formats.toml import known_keys, parse_toml, take_format
from polarize.lessons.leans import Lean
from polarize.ranges.document import Document

PROFILE_FORMAT = 1


class LeanProfile(NamedTuple):
    """How an opponent differs from a solution, in either seat."""

    name: str
    leans: tuple[Lean, ...]


def read_profile(document: Document) -> LeanProfile:
    table = parse_toml(document)
    take_format(table, document, PROFILE_FORMAT)
    found = known_keys(table, ("name", "leans"), "a profile")
    written = found.get("leans")
    if isinstance(written, dict):
        written = [f"{where} {_amount(where, amount)}" for where, amount in written.items()]
    if not isinstance(written, list) or not written:
        raise InputError(
            'It has no leans. Under [leans], write lines like "oop flop fold" = "+15".'
        )
    return LeanProfile(printable(str(found.get("name", ""))), tuple(map(Lean.parse, written)))


def profile_text(name: str, leans: Sequence[tuple[Lean, int]]) -> str:
    """Each lean comes with the number of chances that it was counted in."""
    heading = tomli_w.dumps({"format": PROFILE_FORMAT, "name": name})
    lines = (f'"{lean.where}" = "{lean.amount}"  # of {chances:,}\n' for lean, chances in leans)
    return f"{heading}\n[leans]\n{''.join(lines)}"


def _amount(where: str, amount: object) -> str:
    """TOML drops the sign of +15, and so a bare number could be a change or a frequency."""
    if not isinstance(amount, str):
        raise InputError(
            f'The lean {quote(where)} is {quote(amount)}. Put it in quotes: "+15" for 15 points '
            'more, or "30%" for just that.'
        )
    return amount
