"""What a spot file or a call's arguments set. Sizes are read at once, and the rest by the edge."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from polarize.betting.rules import THREE_SEATS, Change
from polarize.betting.size import BETS, RAISES, parse_sizes
from polarize.core import checks, defaults
from polarize.core.limits import MAX_RAISES
from polarize.spots.stakes import PRIZE_KEYS

VALUES = (
    *(
        "board",
        *THREE_SEATS,
        "pot",
        "stack",
        "stacks",
        "tree",
        "donk",
        "allin_raise",
        "allin_threshold",
    ),
    *("rake", "rake_cap", "accuracy", "memory", "iterations", "device", "fast", *PRIZE_KEYS),
)


@dataclass
class Settings:
    """What a spot file sets."""

    values: dict[str, Any] = field(default_factory=dict)  # some of VALUES
    changes: list[Change] = field(default_factory=list)
    locks: dict[str, Any] = field(default_factory=dict)  # for each kind, a range for each place
    missing: tuple[str, ...] = ()  # what another solver would have needed
    default_tree: str = defaults.TREE
    threshold_counts_the_pot: bool = False  # whether half the pot counts as each player's own


def changes_in(
    table: Mapping[str, Any], street: str | None = None, seat: str | None = None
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
        Change(name, read(table[key]), street, seat)  # type: ignore[no-untyped-call]
        for key, (name, read) in readers.items()
        if table.get(key) is not None
    ]
