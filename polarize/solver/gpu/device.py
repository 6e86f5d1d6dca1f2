"""A graphics card, as the process in adapter.py offers it."""

import atexit
import itertools
import pickle
import subprocess
import sys
import tempfile
import weakref
from collections import deque
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec
from pathlib import Path
from typing import IO, Any, NamedTuple, cast

import numpy as np

from polarize.core import job
from polarize.core.errors import printable
from polarize.solver.backend import DeviceError

# A desktop resets a device that is busy for two seconds, and a dispatch goes through one buffer.
LARGEST_BUFFER = 2**29
ADAPTER = Path(__file__).with_name("adapter.py")
_INSTEAD = "Or set `device` to cpu."


def device_error(problem: str) -> DeviceError:
    return DeviceError(f"{problem} {_INSTEAD}", arguments=["device"])


class Refusal(Exception):
    """Why an adapter does not start."""


class Buffer:
    """Zeros on the device, which are given back once nothing refers to them."""

    def __init__(self, number: int) -> None:
        self.number = number


class Dispatch(NamedTuple):
    """One run of a shader, whose bindings are its job and then its buffers."""

    shader: int
    buffers: tuple[Buffer, ...]
    job: bytes
    workgroups: tuple[int, int]


class Device:
    """Any thread may use it. Work is done in the order in which it is given."""

    def __init__(self) -> None:
        if find_spec("wgpu") is None:
            raise device_error('A graphics card needs wgpu: pip install "polarize[gpu]".')
        self._printed = tempfile.TemporaryFile()  # noqa: SIM115 (a driver's last words)
        self.process = subprocess.Popen(
            [sys.executable, "-P", str(ADAPTER)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._printed,
        )
        atexit.register(self.close)
        self._line = ThreadPoolExecutor(1)  # where Ctrl-C cannot cut a call in two
        self._numbers, self._unused = itertools.count(), deque[int]()
        self._shaders: dict[str, int] = {}
        self.name, self.largest_buffer = "", 0

    def listed(self) -> list[tuple[str, str]]:
        """Return each adapter's name and kind."""
        return [(printable(name), kind) for name, kind in self._call("listed")]

    def open(self, place: int, name: str) -> None:
        self.largest_buffer = min(self._call("open", place), LARGEST_BUFFER)
        self.name = name

    @property
    def is_open(self) -> bool:
        return self.process.poll() is None

    def close(self) -> None:
        self.process.kill()
        self.process.wait()

    def zeros(self, size: int) -> Buffer:
        if size > self.largest_buffer:
            raise self._too_small()
        buffer = Buffer(next(self._numbers))
        weakref.finalize(buffer, self._unused.append, buffer.number)
        self._call("create", buffer.number, max(size, 16))
        return buffer

    def holding(self, data: Any) -> Buffer:
        buffer = self.zeros(data.nbytes)
        self.write([(buffer, 0, data)])
        return buffer

    def write(self, pieces: Iterable[tuple[Buffer, int, Any]]) -> None:
        """Each piece is a buffer, the byte to start at, and an array."""
        self._call(
            "write", [(to.number, at, data.tobytes()) for to, at, data in pieces if data.size]
        )

    def read(self, buffer: Buffer, start: int, shape: tuple[int, ...], dtype: Any) -> Any:
        size = int(np.prod(shape)) * np.dtype(dtype).itemsize
        data = self._call("read", buffer.number, start, size) if size else b""
        return np.frombuffer(data, dtype).reshape(shape)

    def copy(self, pieces: Iterable[tuple[Buffer, int, Buffer, int, int]]) -> None:
        """Each piece is a source and its byte, a target and its byte, and a size."""
        self._call("copy", [(a.number, at, b.number, to, size) for a, at, b, to, size in pieces])

    def shader(self, code: str) -> int:
        if code not in self._shaders:
            self._call("compile", number := next(self._numbers), code)
            self._shaders[code] = number
        return self._shaders[code]

    def run(self, dispatches: Iterable[Dispatch]) -> None:
        """Return as soon as the device has them."""
        job.stop_if_cancelled()
        self._call("run", [(s, [b.number for b in bs], *rest) for s, bs, *rest in dispatches])

    def _call(self, method: str, *arguments: object) -> Any:
        answer, error = self._line.submit(self._exchange, method, arguments).result()
        if error is None:
            return answer
        is_out_of_memory, said = error
        if is_out_of_memory and self.name:
            raise self._too_small()
        self.close()
        cause = printable(said.strip().rpartition("\n")[2].strip(" ."))
        if not self.name:
            raise Refusal(cause)
        raise device_error(f"The graphics card, {self.name}, was lost: {cause}. Try again.")

    def _exchange(self, method: str, arguments: object) -> Any:
        unused = [self._unused.popleft() for _ in range(len(self._unused))]
        calls, answers = cast(
            tuple[IO[bytes], IO[bytes]], (self.process.stdin, self.process.stdout)
        )
        try:
            pickle.dump((method, arguments, unused), calls, pickle.HIGHEST_PROTOCOL)
            calls.flush()
            return pickle.load(answers)
        except (OSError, EOFError, pickle.UnpicklingError):
            self._printed.seek(0)
            last = self._printed.read().decode(errors="replace").strip().split("\n")[-2:]
            said = "" if self.name else " ".join(last).strip()
            return None, (False, f"its driver stopped ({said})" if said else "its driver stopped")

    def _too_small(self) -> DeviceError:
        return device_error(
            f"The graphics card, {self.name}, has too little memory for this solve. "
            "Use fewer sizes or raises, or narrower ranges."
        )
