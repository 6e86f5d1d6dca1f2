"""Keep long work in the user's cache folder, a file for each answer.

A file appears whole or not at all and starts with its own checksum, so two runs at once, a kill
and a failing disk can at worst make the work be done again.
"""

import hashlib
import os
import re
import time
import uuid
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import platformdirs

from polarize.core import checks, defaults
from polarize.core.errors import quote, warn
from polarize.storage.paths import locate

SMALL = 2**20  # bytes; such an entry took as long to make as a large one, so it is dropped last
ABANDONED = 3600  # seconds, after which a draft's writer must have been killed

_DRAFT = "part"
_NAME = re.compile(r"(?P<about>[\w-]+)\.[0-9a-f]{32}\.(?P<kind>[a-z]+)")


class Key(NamedTuple):
    kind: str
    about: str  # a board or the like, for a person
    deciding: bytes  # everything that the answer depends on

    @property
    def path(self) -> Path:
        digest = hashlib.sha256(self.deciding).hexdigest()[:32]
        return folder() / f"{self.about}.{digest}.{self.kind}"


class CachedFile(NamedTuple):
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
    draft = path.with_name(f"{key.about}.{uuid.uuid4().hex}.{_DRAFT}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(_checksum(path, content) + content)
        draft.replace(path)
    except OSError as error:
        warn(
            f"The cache in {quote(path.parent)} cannot be written ({error.strerror}), so this "
            "work will be done again. POLARIZE_CACHE_DIR names another folder."
        )
    finally:
        with suppress(OSError):
            draft.unlink()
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
        if time.time() - entry.used > ABANDONED if entry.kind == _DRAFT else room < 0:
            with suppress(OSError):
                entry.path.unlink()


def _checksum(path: Path, content: bytes) -> bytes:
    return hashlib.sha256(path.name.encode() + content).digest()
