"""TexasSolver's parameter file: a command and its value on each line."""

import re
from typing import Any

from polarize.betting.rules import SEATS
from polarize.core.errors import listing, quote
from polarize.formats.spots.settings import Settings, from_a_solver
from polarize.ranges.document import Document
from polarize.ranges.range import Range
from polarize.ranges.text import weights_of

RAISES = 3

_VALUES = {
    "set_board": "board",
    "set_pot": "pot",
    "set_effective_stack": "stack",
    "set_allin_threshold": "allin_threshold",
}
_SIZES = re.compile(r"(oop|ip),(flop|turn|river),(bet|raise|donk|allin)((?:,[\d.]+x?)*),?")


def read(document: Document) -> Settings:
    values: dict[str, Any] = {}
    sizes, unfollowed = {}, []
    for line, text in document.lines:
        command, value = [*text.split(maxsplit=1), ""][:2]
        command = command.lower()
        if command in _VALUES:
            values[_VALUES[command]] = value
        elif (seat := command.removeprefix("set_range_")) in SEATS:
            name = f"{document.origin}#{seat.upper()}"
            values[seat] = Range(weights_of(document, [(line, value)]), name, "texassolver")
        elif command == "set_bet_sizes":
            if not (found := _SIZES.fullmatch("".join(value.lower().split()))):
                raise document.error(line, f"{quote(value)} is not like oop,flop,bet,33,75.", value)
            words = [word if word[-1] == "x" else f"{word}%" for word in found[4].split(",")[1:]]
            sizes[found[2], SEATS.index(found[1]), found[3]] = (
                ["allin"] if found[3] == "allin" else words
            )
        elif command not in ("build_tree", "start_solve"):
            unfollowed.append(quote(text))
    if unfollowed:
        document.warn(0, f"These are not followed: {listing(unfollowed, 20)}.")
    return from_a_solver(document, values, sizes, RAISES)
