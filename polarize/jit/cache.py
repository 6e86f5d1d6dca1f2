"""Keep compiled kernels between runs, under a key of all their sources.

numba's own cache looks only at a kernel's file, though its machine code also holds the kernels
that it calls and the constants that it reads. An upgrade would leave old code running.
"""

import hashlib
import pickle
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numba
from numba.core import caching, serialize

from polarize.core.drafts import write_whole

# The files that hold kernels, and those whose constants they read.
SOURCES = (
    "core/cards.py",
    "jit/*.py",
    "strength/*.py",
    "equity/*.py",
    "board/index.py",
    "board/expected.py",
    "atlas/flops.py",
    "solver/traversals.py",
    "solver/cpu/**/*.py",
    "solver/fast/*.py",
    "table/kernels.py",
    "table/payoffs.py",
)


@cache
def sources_key() -> bytes:
    package = Path(__file__).parents[1]
    sources = (file for pattern in SOURCES for file in sorted(package.glob(pattern)))
    return hashlib.sha256(
        b"".join([numba.__version__.encode(), *map(Path.read_bytes, sources)])
    ).digest()


class KernelCache(caching.FunctionCache):
    """Keeps compiled kernels. numba finds a folder and packs the code; the entries are ours."""

    def __init__(self, function: Any) -> None:
        super().__init__(function)
        folder, named = Path(self.cache_path), numba.config.CACHE_DIR
        if named and folder.is_relative_to(named):  # then installs of the same sources share it
            folder = Path(named, "polarize")
        self._cache_file = _Entries(folder, f"{function.__module__}.{self._impl.filename_base}")


class _Entries:
    """A file for each signature. Its checksum covers the key, so stale is as bad as damaged."""

    def __init__(self, folder: Path, stem: str) -> None:
        self._folder, self._stem = folder, stem

    def load(self, signature: object) -> Any:
        with suppress(OSError):
            stored = self._file(signature).read_bytes()
            if stored[:32] == _checksum(stored[32:]):
                return pickle.loads(stored[32:])
        return None

    def save(self, signature: object, compiled: Any) -> None:
        packed = serialize.dumps(compiled)
        with suppress(OSError):  # a full disk only means compiling again
            self._folder.mkdir(exist_ok=True)
            write_whole(self._file(signature), _checksum(packed) + packed)

    def _file(self, signature: object) -> Path:
        name = hashlib.sha256(repr(signature).encode()).hexdigest()[:12]
        return self._folder / f"{self._stem}.{name}.nbc"


def _checksum(packed: bytes) -> bytes:
    return hashlib.sha256(sources_key() + packed).digest()
