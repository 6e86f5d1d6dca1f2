"""What a spot file or a call's arguments set. Sizes are read at once, and the rest by the edge."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from polarize.betting.rules import POSTFLOP, SEATS, Change
from polarize.betting.size import BETS, RAISES, parse_sizes
from polarize.core import checks
from polarize.core.limits import MAX_RAISES
from polarize.ranges.document import Document

VALUES = (
    *("board", *SEATS, "pot", "stack", "tree", "donk", "allin_threshold"),
    *("rake", "rake_cap", "accuracy", "memory", "iterations"),
)


@dataclass
class Settings:
    """What a spot file sets."""

    values: dict[str, Any] = field(default_factory=dict)  # some of VALUES
    changes: list[Change] = field(default_factory=list)
    locks: dict[str, Any] = field(default_factory=dict)  # a range for each line
    missing: tuple[str, ...] = ()  # what another solver would have needed


def changes_in(
    table: Mapping[str, Any], street: str | None = None, player: int | None = None
) -> list[Change]:
    """Read whichever of `bet`, `raise` and `raises` a table has."""
    readers = {
        "bet": ("bets", lambda given: parse_sizes(given, BETS)),
        "raise": ("raise_sizes", lambda given: parse_sizes(given, RAISES)),
        "raises": (
            "raises",
            lambda given: checks.whole("The number of raises", given, 0, MAX_RAISES),
        ),
    }
    return [
        Change(name, read(table[key]), street, player)  # type: ignore[no-untyped-call]
        for key, (name, read) in readers.items()
        if table.get(key) is not None
    ]


def from_a_solver(
    document: Document,
    values: dict[str, Any],
    sizes: Mapping[tuple[str, int, str], list[str]],
    raises: int,
) -> Settings:
    """`sizes` has a street, a player and "bet", "raise", "donk" or "allin". Left out is none."""
    missing = tuple(key for key in (*SEATS, "pot", "stack") if key not in values)
    settings = Settings({**values, "donk": True}, missing=missing)
    for street in POSTFLOP:
        for player in range(2):
            bets, raise_sizes, donks, extra = (
                sizes.get((street, player, k), []) for k in ("bet", "raise", "donk", "allin")
            )
            table = {"bet": bets + extra, "raise": raise_sizes + extra, "raises": raises}
            settings.changes += changes_in(table, street, player)
            leads = parse_sizes(donks and donks + extra, BETS)
            settings.changes.append(Change("donk_sizes", leads, street, player))
    given = {street for (street, _, _), written in sizes.items() if written}
    played = POSTFLOP[max(len(re.findall("[cdhs]", str(values.get("board", "")))) - 3, 0) :]
    if silent := [street for street in played if street not in given]:
        document.warn(0, f"It has no sizes for the {' or '.join(silent)}, so nobody bets there.")
    return settings
