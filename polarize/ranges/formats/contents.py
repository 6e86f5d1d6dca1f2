"""What a reader finds in a range file."""

from collections.abc import Callable
from typing import NamedTuple

from polarize.core.arrays import Floats
from polarize.core.errors import InputError


class Entry(NamedTuple):
    """One range of a document. It is read only if chosen, since a file may hold thousands."""

    name: str
    read: Callable[[], Floats]
    filters: str | None = None
    aliases: tuple[str, ...] = ()  # other names that pick it


class Contents(NamedTuple):
    """The format of a range file, and the ranges in it."""

    format: str
    entries: list[Entry]


def unreadable(name: str, error: InputError) -> Entry:
    """Return a range that fails only when it is chosen, so that it does not hide the others."""

    def fail() -> Floats:
        raise error

    return Entry(name, fail)


def under(title: str, entry: Entry) -> Entry:
    name, *aliases = (f"{title}/{name}".strip("/") for name in (entry.name, *entry.aliases))
    return entry._replace(name=name, aliases=tuple(aliases))
