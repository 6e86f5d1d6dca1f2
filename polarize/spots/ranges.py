"""What a RANGE argument means: text, a preset, a file or standard input, then filters."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from os import PathLike
from pathlib import Path

from polarize.core import job
from polarize.core.cards import Cards
from polarize.core.errors import InputError, did_you_mean, quote, warn
from polarize.files import paths
from polarize.files.workbook import ZIP
from polarize.ranges.filters import FIRST_WORDS, Recipe, parse_filters, starts_with_filter
from polarize.ranges.formats import from_bytes, from_text
from polarize.ranges.presets import PRESETS
from polarize.ranges.range import Range
from polarize.ranges.tokens import hands_of

_FILE_NAME = re.compile(
    r"[^\n{\[]*?(?:[/\\]|\.[a-z][a-z0-9]{1,8}\s*$)(?![^\n]*[\n}\]])", re.IGNORECASE
)


RangeLike = Range | Recipe | str | PathLike[str]


def as_range(source: RangeLike, board: Cards = (), folder: Path | None = None) -> Range:
    return as_recipe(source, folder).on(board)


def as_recipe(source: RangeLike, folder: Path | None = None) -> Recipe:
    """Read a RANGE: text, a preset, FILE, FILE#NAME or `-`, and any filters after it."""
    if isinstance(source, Recipe):
        return source
    if isinstance(source, Range):
        return Recipe(source if source.name else replace(source, name=str(source)))
    if isinstance(source, PathLike):
        return from_file(source, None, folder)
    if not isinstance(source, str):
        raise InputError(f"A range must be text, a path or a Range, not {quote(source)}.")
    if source in PRESETS and not paths.is_file(paths.locate(source, folder)):
        return _preset(source)
    head, bar, filters = (part.strip() for part in source.partition("|"))
    for file, name in _file_readings(head):
        piped = file == paths.STANDARD_INPUT and folder is None  # a file never asks for it
        if not piped and not paths.is_file(paths.locate(file, folder)):
            continue
        if file in PRESETS or hands_of(file):
            warn(f"{quote(file)} is read as a range. For the file of that name, write ./{file}.")
            break
        found = (
            from_bytes(*paths.read_standard_input(), name)
            if piped
            else from_file(file, name, folder)
        )
        return Recipe(found.whole, found.filters + parse_filters(filters)) if bar else found
    try:
        return typed_recipe(source)
    except InputError as error:
        raise _as_missing_file(head.partition("#")[0], folder) or error from None


def typed_recipe(text: str, name: str | None = None) -> Recipe:
    """Read text that is never a file's name."""
    head, bar, filters = text.partition("|") if isinstance(text, str) else ("", "", "")
    if "@" in head:
        from polarize.spots.tables.ranges import preset_at_a_depth  # most ranges need no table

        if (held := preset_at_a_depth(head)) is not None:
            return Recipe(
                replace(held, name=name or held.name), parse_filters(filters) if bar else ()
            )
    return from_text(text, name)


def from_file(path: paths.FilePath, name: str | None, folder: Path | None = None) -> Recipe:
    data, origin = paths.read(paths.locate(path, folder))
    if data.startswith(ZIP):
        from polarize.spots.tables.ranges import range_in_a_table

        if (held := range_in_a_table(data, origin, name or "")) is not None:
            return Recipe(held)
    return from_bytes(data, origin, name)


def _file_readings(text: str) -> Iterator[tuple[str, str | None]]:
    """Yield each way to read text as FILE or FILE#NAME. Either part may hold a #."""
    if text and len(text) < 4096:
        yield text, None
        for mark in re.finditer("(?<=.)#", text):
            yield text[: mark.start()], text[mark.end() :]


def _as_missing_file(text: str, folder: Path | None) -> InputError | None:
    """Return a better error for text that is no range, if it was meant as a file or a filter."""
    is_a_preset = text.partition("@")[0].lower() in PRESETS and "@" in text
    if not text or len(text) > 1024 or starts_with_filter(text) or is_a_preset:
        return None
    path = paths.locate(text, folder)
    if _FILE_NAME.match(text) and not hands_of(re.split("[ ,/]", text)[0]):
        return paths.missing_file(path, PRESETS)
    if re.fullmatch(r"[A-Za-z][\w+-]{3,99}", text) and not did_you_mean(text, PRESETS):
        if job.current().uploads is None and path.is_dir():
            return paths.missing_file(path)
        advice = did_you_mean(text, FIRST_WORDS) or did_you_mean(text, paths.names_beside(path))
        if advice:
            return InputError(f"{quote(text)} is not a hand, a preset or a file. {advice}")
    return None


@cache
def _preset(name: str) -> Recipe:
    return from_text(name)
