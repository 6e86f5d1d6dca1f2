"""Keep long work in the user's cache folder, a file for each answer.

A file appears whole or not at all and starts with its own checksum, so two runs at once, a kill
and a failing disk can at worst make the work be done again.
"""

import hashlib
import json
import os
import re
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np
import platformdirs

from polarize.core import checks, defaults
from polarize.core.arrays import Floats
from polarize.core.drafts import DRAFT, write_whole
from polarize.core.errors import quote, warn
from polarize.files.paths import locate

# Raise this whenever a change gives another answer to the same question, as a change to the solver
# does. A test holds it against what the solver finds.
VERSION = 6
SMALL = 2**20  # bytes; such an entry took as long to make as a large one, so it is dropped last
ABANDONED = 3600  # seconds, after which a draft's writer must have been killed

_NAME = re.compile(r"\.?(?P<about>[\w-]+)\.[0-9a-f]{32}\.(?P<kind>[a-z]+)")


class Key(NamedTuple):
    """Names one entry of the cache."""

    kind: str
    about: str  # a board or the like, for a person
    deciding: bytes  # everything that the answer depends on

    @property
    def path(self) -> Path:
        digest = hashlib.sha256(self.deciding).hexdigest()[:32]
        return folder() / f"{self.about}.{digest}.{self.kind}"


def key_of(kind: str, about: str, *deciding: object) -> Key:
    """Return the key of one answer. Each of `deciding` is a plain JSON value, or an array."""
    return Key(
        kind, about, json.dumps([VERSION, deciding], sort_keys=True, default=_digest).encode()
    )


def _digest(array: Floats) -> str:
    return hashlib.sha256(np.asarray(array, "<f8").tobytes()).hexdigest()


class CachedFile(NamedTuple):
    """One file in the cache."""

    path: Path
    kind: str
    about: str
    size: int
    used: float


def folder() -> Path:
    chosen = os.environ.get("POLARIZE_CACHE_DIR")
    return locate(chosen) if chosen else platformdirs.user_cache_path("polarize")


def limit() -> int:
    gib = os.environ.get("POLARIZE_CACHE_GIB") or defaults.CACHE_GIB
    return int(checks.number("POLARIZE_CACHE_GIB", gib) * 2**30)


def recall(key: Key) -> bytes | None:
    limit()  # a bad one is refused before the work, not after it
    path, content = key.path, None
    with suppress(OSError):
        stored = path.read_bytes()
        if stored[:32] == _checksum(path, stored[32:]):
            content = stored[32:]
            os.utime(path)
    return content


def keep(key: Key, content: bytes) -> None:
    path = key.path
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, _checksum(path, content) + content)
    except OSError as error:
        warn(
            f"The cache in {quote(path.parent)} cannot be written ({error.strerror}), so this "
            "work will be done again. POLARIZE_CACHE_DIR names another folder."
        )
    _trim()


def entries() -> list[CachedFile]:
    """Return the cache's own files, the most recently used first. Any others are left alone."""
    found = []
    for path in folder().glob("*.*.*"):
        if named := _NAME.fullmatch(path.name):
            with suppress(OSError):  # another run has just dropped it
                size, used = (facts := path.stat()).st_size, facts.st_mtime
                found.append(CachedFile(path, named["kind"], named["about"], size, used))
    return sorted(found, key=lambda entry: -entry.used)


def clear() -> None:
    for entry in entries():
        entry.path.unlink(missing_ok=True)


def _trim() -> None:
    room = limit()
    for entry in sorted(entries(), key=lambda entry: entry.size > SMALL):
        room -= entry.size
        if time.time() - entry.used > ABANDONED if entry.kind == DRAFT else room < 0:
            with suppress(OSError):
                entry.path.unlink()


def _checksum(path: Path, content: bytes) -> bytes:
    return hashlib.sha256(path.name.encode() + content).digest()
