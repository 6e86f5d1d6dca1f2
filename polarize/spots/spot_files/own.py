"""Our own spot file."""

from collections.abc import Mapping

from polarize.betting.rules import POSTFLOP, THREE_SEATS
from polarize.core import defaults
from polarize.core.errors import InputError, located, quote
from polarize.files import toml
from polarize.files.document import Document
from polarize.spots.spot_files.settings import VALUES, Settings, changes_in

LATEST_FORMAT = 2  # which differs from 1 only in its default tree
_LOCKS = {"locks": "lock", "only": "only", "always": "always"}
_SIZES = ("bet", "raise", "raises")
_STREET_BETS = {f"{street}_bet": street for street in POSTFLOP}


def read(document: Document) -> Settings:
    keys = (*VALUES, *_SIZES, *_STREET_BETS, *POSTFLOP, *_LOCKS)
    table = toml.parse_toml(document)
    version = toml.take_format(table, document, LATEST_FORMAT)
    table = toml.known_keys(table, keys, "a spot file")
    settings = Settings({key: table[key] for key in VALUES if key in table}, changes_in(table))
    if version == 1:
        settings.default_tree = defaults.FORMAT_1_TREE
    for key, street in _STREET_BETS.items():
        with located(f"[{street}]"):
            options = toml.known_keys(table.get(street, {}), (*_SIZES, *THREE_SEATS), f"[{street}]")
            settings.changes += changes_in({"bet": table.get(key)}, street) + changes_in(
                options, street
            )
            for seat in THREE_SEATS:
                own = toml.known_keys(options.get(seat, {}), _SIZES, f"[{street}.{seat}]")
                settings.changes += changes_in(own, street, seat)
    for key, kind in _LOCKS.items():
        locks = settings.locks[kind] = table.get(key, {})
        if not isinstance(locks, Mapping) or any(isinstance(v, Mapping) for v in locks.values()):
            raise InputError(
                f'[{key}] gives each line a range, as in "xb2.5bb" = "AA", not {quote(locks)}.'
            )
    return settings
