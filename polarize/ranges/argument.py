"""What a RANGE argument means: text, a preset, a file or standard input, then filters."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from os import PathLike
from pathlib import Path

from polarize import files
from polarize.cards import Cards
from polarize.errors import InputError, did_you_mean, quote, warn
from polarize.ranges.filters import FIRST_WORDS, starts_with_filter
from polarize.ranges.presets import PRESETS
from polarize.ranges.range import Range, Recipe, from_file, from_text
from polarize.ranges.tokens import hands_of

_FILE_NAME = re.compile(
    r"[^\n{\[]*?(?:[/\\]|\.[a-z][a-z0-9]{1,8}\s*$)(?![^\n]*[\n}\]])", re.IGNORECASE
)


RangeLike = Range | str | PathLike[str]


def as_range(source: RangeLike, board: Cards = (), folder: Path | None = None) -> Range:
    return as_recipe(source, folder).on(board)


def as_recipe(source: RangeLike, folder: Path | None = None) -> Recipe:
    """Read a RANGE: text, a preset, FILE, FILE#NAME or `-`, and any filters after it."""
    if isinstance(source, Range):
        return Recipe(source if source.name else replace(source, name=str(source)))
    if isinstance(source, PathLike):
        return from_file(files.locate(source, folder), None)
    if not isinstance(source, str):
        raise InputError(f"A range must be text, a path or a Range, not {quote(source)}.")
    if source in PRESETS and not files.is_file(files.locate(source, folder)):
        return _preset(source)
    head, bar, filters = (part.strip() for part in source.partition("|"))
    for file, name in _file_readings(head):
        path = files.locate(file, folder)
        if file != files.STANDARD_INPUT and not files.is_file(path):
            continue
        if file in PRESETS or hands_of(file):
            warn(f"{quote(file)} is read as a range. For the file of that name, write ./{file}.")
            break
        found = from_file(None if file == files.STANDARD_INPUT else path, name)
        return Recipe(found.whole, (*found.filters, filters)) if bar else found
    try:
        return from_text(source)
    except InputError as error:
        raise _as_missing_file(head.partition("#")[0], folder) or error from None


def _file_readings(text: str) -> Iterator[tuple[str, str | None]]:
    """Yield each way to read text as FILE or FILE#NAME. Either part may hold a #."""
    if text and len(text) < 4096:
        yield text, None
        for mark in re.finditer("(?<=.)#", text):
            yield text[: mark.start()], text[mark.end() :]


def _as_missing_file(text: str, folder: Path | None) -> InputError | None:
    """Return a better error for text that is no range, if it was meant as a file or a filter."""
    if not text or len(text) > 1024 or starts_with_filter(text):
        return None
    path = files.locate(text, folder)
    if _FILE_NAME.match(text) and not hands_of(re.split("[ ,/]", text)[0]):
        return files.missing_file(path, PRESETS)
    if re.fullmatch(r"[A-Za-z][\w+-]{3,99}", text) and not did_you_mean(text, PRESETS):
        if path.is_dir():
            return files.missing_file(path)
        advice = did_you_mean(text, FIRST_WORDS) or did_you_mean(text, files.names_beside(path))
        if advice:
            return InputError(f"{quote(text)} is not a hand, a preset or a file. {advice}")
    return None


@cache
def _preset(name: str) -> Recipe:
    return from_text(name)
