"""The TOML files that users keep: villains, exercises and games."""

import re
import tomllib
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from polarize.errors import InputError, printable, quote, unknown
from polarize.files import MAX_NESTING, read_text

FORMAT_VERSION = 1


def read_toml(path: Path) -> dict[str, Any]:
    """Read a villain, an exercise or a game, and check its optional `format` key."""
    text = read_text(path)
    place = printable(str(path))
    try:
        table = tomllib.loads(text)
        if _depth(table) > MAX_NESTING:
            raise RecursionError
    except RecursionError:
        raise InputError(f"{place} nests more than {MAX_NESTING} deep.") from None
    except ValueError as error:
        where = re.search(r"at line (\d+)", str(error))
        line = f" The line is {quote(text.splitlines()[int(where[1]) - 1])}." if where else ""
        raise InputError(
            f'{place} is not valid TOML: {error}.{line} Text needs straight quotes: key = "text".'
        ) from None
    for key in [key for key in table if key.lower() == "format"]:
        version = table.pop(key)
        if str(version) != str(FORMAT_VERSION):
            raise InputError(
                f"{place} has format {quote(version)}, and this polarize reads format "
                f"{FORMAT_VERSION}. Upgrade polarize."
            )
    return table


def _depth(value: object) -> int:
    inside = list(value.values()) if isinstance(value, dict) else value
    return 1 + max(map(_depth, inside), default=0) if isinstance(inside, list) else 0


def known_keys(table: object, keys: Iterable[str], what: str) -> dict[str, Any]:
    """Return a TOML table under the given keys, which match in any case and with - or _."""
    if not isinstance(table, Mapping):
        raise InputError(f"{what.capitalize()} must be a table of keys, not {quote(table)}.")
    spelled = {key.replace("-", "_"): key for key in keys}
    found: dict[str, Any] = {}
    for written, value in table.items():
        key = spelled.get(str(written).lower().replace("-", "_"))
        if key is None:
            raise unknown(written, f"a key of {what}", spelled.values())
        if key in found:
            raise InputError(f"{quote(written)} appears twice in {what}. Keep one.")
        found[key] = value
    return found
