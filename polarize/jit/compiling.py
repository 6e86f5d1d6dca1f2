"""Compile kernels with numba, and say so while it takes time."""

import itertools
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from typing import Any, TypeVar, cast

import numba
from numba.core import event

from polarize.core import job
from polarize.jit.cache import KernelCache

Function = TypeVar("Function", bound=Callable[..., Any])

# Reordering sums is what lets the compiler use vector instructions.
_OPTIONS = {
    "fastmath": {"reassoc", "contract", "nsz"},
    "error_model": "numpy",
    "no_cfunc_wrapper": True,
}
_COMPILING = "Compiling the kernels. This takes some seconds, "
_CACHED = "on the first run only."
_UNCACHED = "and no folder can keep them. Set NUMBA_CACHE_DIR to a folder that you can write to."

_shares_done = ContextVar[Iterator[float]]("shares_done")


@contextmanager
def expecting(functions: int) -> Iterator[None]:
    """Show the progress of any compiling in here, which is of about so many functions."""
    outer = _shares_done.set(min(done / functions, 0.99) for done in itertools.count())
    try:
        yield
    finally:
        _shares_done.reset(outer)


def kernel(function: Function) -> Function:
    """Compile a function on first use, and keep the machine code wherever it can be written."""
    return _compile(function)


def inner_kernel(function: Function) -> Function:
    """A kernel that makes no arrays, and so need not count references to those it is given.

    The counts are atomic, and threads that share tables would spend their time fighting over them.
    """
    return _compile(function, _nrt=False)


def inlined(function: Function) -> Function:
    """Return a part of other kernels, which is copied into each.

    Their constants unroll its loops.
    """
    options = {"_nrt": False, "forceinline": True, "no_cpython_wrapper": True}
    return cast(Function, numba.njit(**_OPTIONS, **options)(function))


def _compile(function: Function, **options: object) -> Function:
    compiled = numba.njit(nogil=True, **_OPTIONS, **options)(function)
    with suppress(RuntimeError):  # neither the package nor the user's cache folder is writable
        compiled._cache = KernelCache(function)
    return cast(Function, compiled)


class _Compiling(event.Listener):
    """Gives notice of each kernel, and lets a cancelled job stop between numba's passes."""

    def on_start(self, started: Any) -> None:
        job.stop_if_cancelled()
        compiled = started.data.get("dispatcher")
        if not compiled or not compiled.__module__.startswith("polarize."):
            return
        if compiled.targetoptions.get("nogil"):
            cached = isinstance(compiled._cache, KernelCache)
            job.report(_COMPILING + (_CACHED if cached else _UNCACHED), None)
        if shares := _shares_done.get(None):
            job.report(job.COMPILING, next(shares))

    def on_end(self, _: object) -> None:
        pass


for _kind in ("numba:compile", "numba:run_pass"):
    event.register(_kind, _Compiling())
