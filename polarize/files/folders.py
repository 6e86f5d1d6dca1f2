"""Every file that a class handed in."""

import os
from collections.abc import Iterator
from pathlib import Path

from polarize.core.errors import InputError, printable
from polarize.files import paths
from polarize.files.envelopes import Piece, is_litter, unwrapped
from polarize.files.report_folder import files_of_report


def files_under(path: Path) -> list[Path]:
    """Return a file, or all in a folder at any depth but a report's own and a system's litter."""
    return list(_walk(path, set()))


def pieces_of(path: Path) -> Iterator[Piece]:
    name = printable(str(path))
    try:
        if os.path.isdir(path):  # noqa: PTH112
            raise InputError("This folder cannot be opened.", file=name)
        yield from unwrapped(name, paths.read(path).data)
    except InputError as error:
        yield Piece(name, error)


def _walk(path: Path, skipped: set[Path]) -> Iterator[Path]:
    try:
        inside = sorted(path.iterdir())
    except (OSError, ValueError):
        yield path
        return
    skipped |= {path.resolve(), *files_of_report(path)}  # a link may lead back here
    for entry in inside:
        is_special = entry.exists() and not (entry.is_file() or entry.is_dir())  # a pipe would wait
        if not (is_litter(entry.name) or is_special or Path(os.path.realpath(entry)) in skipped):
            yield from _walk(entry, skipped)
