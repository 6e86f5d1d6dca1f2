"""A store's file: opening it so that it reaches no other, and saying why that fails."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import duckdb

from polarize.core.drafts import draft_in
from polarize.core.errors import InputError, printable, quote, warn
from polarize.files import writing

Connection = duckdb.DuckDBPyConnection

SETTINGS: dict[str, str | bool | int | float | list[str]] = {
    "memory_limit": "400MB",  # beyond which it works on disk
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
    "storage_compatibility_version": "v2.0.0",  # so that a newer DuckDB writes what this one reads
}
_MAGIC = slice(8, 12), b"DUCK"


def files_of_store(file: Path) -> list[Path]:
    return [file, _log_of(file)]


def _log_of(file: Path) -> Path:
    """DuckDB writes its changes here first."""
    return file.with_name(f"{file.name}.wal")


def connected(file: Path, to_write: bool) -> Connection:
    try:
        return _connect(file, to_write)
    except (duckdb.ConnectionException, duckdb.ResourceInUseException):
        raise _in_use(file) from None
    except (duckdb.OutOfMemoryException, duckdb.InterruptException):
        raise
    except duckdb.Error:
        _check(file, to_write)
    try:
        return _connect(file, to_write)  # another program may just have let go of it
    except duckdb.IOException:
        _check(file, to_write)
        if not _log_of(file).is_file():
            raise
    return _without_its_log(file, to_write)


def _connect(file: Path, to_write: bool) -> Connection:
    # A view in someone else's store could otherwise read any file of the user's.
    settings = SETTINGS | {"enable_external_access": False}
    return duckdb.connect(str(file.absolute()), read_only=not to_write, config=settings)


def check_name(file: Path) -> None:
    try:
        str(file.absolute()).encode()
    except UnicodeError:
        raise InputError(
            f"A store's path must be UTF-8, and {quote(file.absolute())} is not. Rename that "
            "folder or file, or keep the store elsewhere."
        ) from None


def _check(file: Path, to_write: bool) -> None:
    """DuckDB has one type of error for a file that is locked, forbidden or of another kind."""
    if not os.access(file, os.R_OK | (os.W_OK if to_write else 0)):
        doing = "write to" if to_write else "read"
        raise InputError(f"Cannot {doing} {quote(file)}: permission denied. Nothing was changed.")
    try:
        with file.open("r+b" if to_write else "rb") as stream:  # which Windows refuses if in use
            if sys.platform != "win32":
                import fcntl

                fcntl.lockf(stream, (fcntl.LOCK_EX if to_write else fcntl.LOCK_SH) | fcntl.LOCK_NB)
            start = stream.read(_MAGIC[0].stop)
    except (BlockingIOError, PermissionError):
        raise _in_use(file) from None
    if start[_MAGIC[0]] != _MAGIC[1]:
        raise no_store(file)


def _without_its_log(file: Path, to_write: bool) -> Connection:
    """A log that outlived its store, or an older copy of it, keeps this one from opening."""
    log = _log_of(file)
    names = (log.with_name(f"{log.name}.stale-{number}") for number in count(1))
    writing.check_writable(file.parent)
    aside = log.rename(next(name for name in names if not name.exists()))
    try:
        connection = _connect(file, to_write)
    except duckdb.Error:
        aside.rename(log)
        raise
    warn(
        f"{quote(log)} was left by another store, or an older copy. It is now {quote(aside.name)}."
    )
    return connection


def no_store(file: Path) -> InputError:
    return InputError(
        f"{quote(file)} is no store of polarize's hands, and is left as it is. For a new one, give "
        "a name that is free."
    )


def _in_use(file: Path) -> InputError:
    advice = "Nothing was changed. Try again when it ends."
    return InputError(f"{quote(file)} is in use by another program. {advice}")


@contextmanager
def own_errors(file: Path | None, is_writing: bool) -> Iterator[None]:
    """Turn DuckDB's errors into the machine's failures, or into bad input."""
    try:
        yield
    except duckdb.OutOfMemoryException:
        raise MemoryError from None
    except duckdb.InterruptException:
        raise KeyboardInterrupt from None
    except duckdb.Error as error:
        said = printable(str(error).partition("\n")[0])
        of_the_disk = duckdb.IOException, duckdb.TransactionException, duckdb.FatalException
        if is_writing and isinstance(error, of_the_disk):
            raise OSError(f"The store cannot be written, and is as it was. {said}") from None
        if file is None:
            raise
        raise InputError(
            f"{quote(file)} is damaged, or was changed by another program, and is left as it is. "
            f"Import the hands into a new store. DuckDB says: {said}"
        ) from None


def create(file: Path, schema: str) -> None:
    """Make an empty store.

    A store appears whole, so that a run that is killed leaves none or a sound one.
    """
    writing.check_writable(file.parent)
    file.parent.mkdir(parents=True, exist_ok=True)
    with own_errors(file, is_writing=True), draft_in(file.parent) as draft:
        with _connect(draft, to_write=True) as connection:
            connection.execute(schema)
        if not file.exists():
            draft.replace(file)
