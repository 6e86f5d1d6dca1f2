"""What the stored solutions share: a zip of a description in JSON and arrays, never a pickle."""

import hashlib
import io
import json
import math
import zipfile
from collections.abc import Callable, Mapping
from typing import IO, Any, NamedTuple, TypeVar

import numpy as np

from polarize.core.arrays import Floats
from polarize.core.errors import InputError, quote
from polarize.core.limits import MAX_BYTES, MAX_UNPACKED

Stored = TypeVar("Stored")

LONGEST_HEADER = 1024  # bytes, of an array


class ArchiveKind(NamedTuple):
    """One kind of stored file."""

    noun: str
    format: int  # that is written; all up to it are read
    made_by: str  # a command

    @property
    def about(self) -> str:
        return f"{self.noun}.json"

    def holds(self, stream: IO[bytes]) -> bool:
        return zipfile.is_zipfile(stream) and self.about in zipfile.ZipFile(stream).namelist()

    def packed(self, about: Mapping[str, Any], arrays: Mapping[str, Floats]) -> bytes:
        about = {"format": self.format, **about}
        with zipfile.ZipFile(whole_file := io.BytesIO(), "w") as archive:
            text = json.dumps(about | {"digest": digest_of(about)})
            archive.writestr(self.about, text, zipfile.ZIP_DEFLATED)
            for name, array in arrays.items():
                with archive.open(name, "w", force_zip64=True) as file:
                    np.save(file, array, allow_pickle=False)
        return whole_file.getvalue()

    def unpacked(
        self,
        stream: IO[bytes],
        name: str,
        read: Callable[[dict[str, Any], zipfile.ZipFile], Stored],
    ) -> Stored:
        """Whatever goes wrong in `read` means that the file is damaged."""
        damaged = InputError(
            f"The {self.noun} {quote(name)} is damaged. Copy it afresh, or solve it again."
        )
        try:
            about, archive = self._opened(stream, name)
        except (InputError, MemoryError):
            raise
        except Exception:  # zipfile and json each have many errors of their own
            raise damaged from None
        try:
            return read(about, archive)
        except MemoryError:
            raise
        except Exception:
            raise damaged from None

    def _opened(self, stream: IO[bytes], name: str) -> tuple[dict[str, Any], zipfile.ZipFile]:
        if not self.holds(stream):
            stream.seek(0)
            cut = self.about.encode() in stream.read(100)
            problem = "cut short" if cut else f"not a polarize {self.noun}"
            raise InputError(f"{quote(name)} is {problem}. Make one with `{self.made_by}`.")
        archive = zipfile.ZipFile(stream)
        if sum(part.file_size for part in archive.filelist) > MAX_UNPACKED:
            raise InputError(f"Unpacked, {quote(name)} is over the limit of 4 GiB.")
        about = json.loads(archive.open(self.about).read(MAX_BYTES))
        if about["format"] not in range(1, self.format + 1):
            found = f"{quote(name)} has format {quote(about['format'])}"
            raise InputError(
                f"{found}, and this polarize reads up to {self.format}. Upgrade polarize."
            )
        return about, archive


def digest_of(about: dict[str, Any]) -> str:
    return hashlib.sha256(json.dumps(about, sort_keys=True).encode()).hexdigest()


def array_in(archive: zipfile.ZipFile, name: str, shape: tuple[int, ...]) -> Floats:
    """Return a member's numbers.

    The shape is known, so a member that says otherwise is refused before it takes memory.
    """
    if not 0 < archive.getinfo(name).file_size - 4 * math.prod(shape) <= LONGEST_HEADER:
        raise ValueError(name)
    with archive.open(name) as member:
        np.lib.format.read_magic(member)
        stored_shape, _, dtype = np.lib.format.read_array_header_1_0(member)
        if (stored_shape, dtype) != (shape, np.dtype("<f4")):
            raise ValueError(name)
        member.seek(0)
        array = np.lib.format.read_array(member, allow_pickle=False)
        if member.read(1) or not np.isfinite(array).all():  # the end is where zip checks its sum
            raise ValueError(name)
    return array
