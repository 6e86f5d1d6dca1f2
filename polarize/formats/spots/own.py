"""Our own spot file."""

from collections.abc import Mapping

from polarize.betting.rules import POSTFLOP, SEATS
from polarize.core.errors import InputError, located, quote
from polarize.formats import toml
from polarize.formats.spots.settings import VALUES, Settings, changes_in
from polarize.ranges.document import Document

_SIZES = ("bet", "raise", "raises")
_STREET_BETS = {f"{street}_bet": street for street in POSTFLOP}


def read(document: Document) -> Settings:
    keys = (*VALUES, *_SIZES, *_STREET_BETS, *POSTFLOP, "locks")
    table = toml.known_keys(toml.read_toml(document), keys, "a spot file")
    settings = Settings({key: table[key] for key in VALUES if key in table}, changes_in(table))
    for key, street in _STREET_BETS.items():
        with located(f"[{street}]"):
            options = toml.known_keys(table.get(street, {}), (*_SIZES, *SEATS), f"[{street}]")
            settings.changes += changes_in({"bet": table.get(key)}, street) + changes_in(
                options, street
            )
            for player, seat in enumerate(SEATS):
                own = toml.known_keys(options.get(seat, {}), _SIZES, f"[{street}.{seat}]")
                settings.changes += changes_in(own, street, player)
    locks = table.get("locks", {})
    if not isinstance(locks, Mapping) or any(isinstance(v, Mapping) for v in locks.values()):
        raise InputError(
            f'[locks] gives each line a range, as in "xb2.5bb" = "AA", not {quote(locks)}.'
        )
    settings.locks.update(locks)
    return settings
