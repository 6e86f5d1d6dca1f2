"""What a reader finds in a range file."""

from collections.abc import Callable
from typing import NamedTuple

from polarize.core.arrays import Floats

Row = tuple[int, list[str]]  # its line, and its cells


class Entry(NamedTuple):
    """One range of a document. It is read only if chosen, since a file may hold thousands."""

    name: str
    read: Callable[[], Floats]
    filters: str | None = None


class Contents(NamedTuple):
    format: str
    entries: list[Entry]
