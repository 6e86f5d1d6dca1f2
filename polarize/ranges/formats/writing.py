"""A range in the forms that other tools read."""

import json
from collections.abc import Callable
from itertools import groupby

import numpy as np

from polarize.core.arrays import Flags, Floats
from polarize.core.cards import (
    CLASS_COMBOS,
    CLASS_NAMES,
    CLASSES,
    COMBO_NAMES,
    RANKS,
    Cards,
    unblocked,
)
from polarize.core.errors import InputError, listing
from polarize.ranges.shortest import by_class, digits, spans, with_colons


def write(weights: Floats, to: str, board: Cards = ()) -> str:
    """Write a range in one of FORMATS, without the combos that the board blocks."""
    if to == "grid":
        return _grid(weights, unblocked(board))
    return _WRITERS[to](weights * unblocked(board))


def _stove(weights: Floats) -> str:
    tokens = spans(weights)
    if partial := [token for token, weight in tokens if weight < 1]:
        raise InputError(
            f"PokerStove text cannot hold weights, which {listing(partial, 4)} have. "
            "Convert to pio or flopzilla."
        )
    return with_colons(tokens) or "none"


def _pio(weights: Floats) -> str:
    # Class by class, since some solvers that read this text do not know + or spans.
    return with_colons(by_class(weights)) or "AA:0"


def _gto_wizard(weights: Floats) -> str:
    combos = np.flatnonzero(weights) if weights.any() else [0]
    return ",".join(f"{COMBO_NAMES[combo]}: {digits(weights[combo])}" for combo in combos)


def _flopzilla(weights: Floats) -> str:
    tokens = sorted(spans(weights), key=lambda token: -token[1]) or [("AA", 0.0)]
    groups = []
    for weight, same in groupby(tokens, key=lambda token: token[1]):
        hands, percent = ",".join(token for token, _ in same), digits(weight, shift=2)
        groups.append(hands if weight == 1 else f"[{percent}]{hands}[/{percent}]")
    return ",".join(groups)


def _upi(weights: Floats) -> str:
    return " ".join(map(digits, weights))


def _json(weights: Floats) -> str:
    return json.dumps(dict(by_class(weights)) or {"AA": 0}, indent=2)


def _grid(weights: Floats, possible: Flags) -> str:
    cells = [set(weights[combos[possible[combos]]]) or {0.0} for combos in CLASS_COMBOS]
    if mixed := [CLASS_NAMES[cell] for cell in range(CLASSES) if len(cells[cell]) > 1]:
        raise InputError(
            f"A grid cannot hold suits, and they matter in {listing(mixed, 4)}. "
            "Convert to pio, gtowizard or json."
        )
    ranks = RANKS[::-1]
    rows = [
        [rank, *(digits(cell.pop()) for cell in cells[13 * row : 13 * row + 13])]
        for row, rank in enumerate(ranks)
    ]
    return "\n".join(",".join(row) for row in [["", *ranks], *rows])


_WRITERS: dict[str, Callable[[Floats], str]] = {
    "stove": _stove,
    "pio": _pio,
    "gtowizard": _gto_wizard,
    "flopzilla": _flopzilla,
    "upi": _upi,
    "json": _json,
}
FORMATS = (*_WRITERS, "grid")
