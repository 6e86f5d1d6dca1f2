"""Read a preflop spot's villains and terms, with the files that they name."""

from collections.abc import Mapping
from itertools import pairwise
from os import PathLike
from pathlib import Path
from typing import Any

from polarize.analyses.range_arguments import RangeLike, as_range
from polarize.core import checks, defaults
from polarize.core.cards import COMBOS
from polarize.core.errors import InputError, in_file, listing, located, printable, quote, warn
from polarize.formats import toml
from polarize.formats.decoding import decode
from polarize.formats.papers.paper import paper_of_table
from polarize.formats.realization import HIGHEST, read_realization
from polarize.preflop.terms import BIG_BLIND, OTHER_TERMS, SIZE_NAMES, SIZES, Realization, Terms
from polarize.preflop.villains import NEEDED, OPTIONAL, PRESET_VILLAINS, Villain, check_villain
from polarize.ranges.range import Range
from polarize.ranges.text import number_of
from polarize.storage import paths

VillainLike = str | PathLike[str] | Mapping[str, RangeLike]

_PRESET_NAMES = {
    "example": "example (from the article)",
    "homework": "homework (a model-made reconstruction of the article's)",
}
_RISING = (
    ("open_to", "threebet_to", "fourbet_to", "stack"),
    ("open_to", "squeeze_to", "fourbet_to"),
    ("threebet_to", "fourbet_bb_to", "stack"),
    ("threebet_to", "cold_fourbet_to", "stack"),
)


def read_spot(
    spot: str,
    sources: Mapping[str, VillainLike],
    given: Mapping[str, Any],
    changes: Mapping[str, RangeLike] | None = None,
) -> tuple[list[Villain], Terms]:
    """Read each seat's villain. An exercise file also brings the terms that are not given."""
    villains, game = [], {}
    for seat, source in sources.items():
        if (exercise := _exercise_at(source)) is None:
            villains.append(read_villain(source, None, changes))
            continue
        path, settings = exercise
        with in_file(path):
            if str(settings.get("spot", "sb")).lower() != spot:
                raise InputError(f"This exercise is not on the spot {quote(spot)}.")
            preset = defaults.VILLAINS[spot][seat]
            villains.append(read_villain(settings.get(seat, preset), path.parent, changes))
            game = toml.known_keys(settings.get("game", {}), [*SIZES[spot], *OTHER_TERMS], "[game]")
            if isinstance(file := game.get("realization"), str) and number_of(file) is None:
                game["realization"] = paths.locate(file, path.parent)
    return villains, terms_of(spot, game | {k: v for k, v in given.items() if v is not None})


def _exercise_at(source: VillainLike) -> tuple[Path, dict[str, Any]] | None:
    if not isinstance(source, str | PathLike) or str(source).strip().lower() in PRESET_VILLAINS:
        return None
    path = paths.locate(source)
    if not paths.is_file(path) or path.is_fifo():  # a pipe can be read only once
        return None
    table = toml.read_toml(decode(*paths.read(path)))
    if not {"spot", "villain", "answers"} & {key.lower() for key in table}:
        return None
    with in_file(path):
        return path, paper_of_table(table).settings


def read_villain(
    source: VillainLike, folder: Path | None = None, changes: Mapping[str, RangeLike] | None = None
) -> Villain:
    """Read a preset, a TOML file or a table of ranges. `changes` replace some of its ranges."""
    table: object = source
    name = "given ranges"
    if isinstance(source, str) and source.strip().lower() in PRESET_VILLAINS:
        table, name = PRESET_VILLAINS[source.strip().lower()], _PRESET_NAMES[source.strip().lower()]
    elif isinstance(source, str | PathLike):
        path = paths.locate(source, folder)
        if not paths.is_file(path):
            raise paths.missing_file(path, PRESET_VILLAINS)
        table, name, folder = (
            toml.read_toml(decode(*paths.read(path))),
            printable(str(source)),
            path.parent,
        )
    if changes:
        name = (
            "given ranges" if set(NEEDED) <= set(changes) else f"{name}, {listing(changes)} changed"
        )
    with located(f"In the villain {quote(name.partition(' (')[0])}"):
        written = toml.known_keys(table, NEEDED + OPTIONAL, "a villain")
        ranges = {action: _range(action, text, folder) for action, text in written.items()}
        ranges |= {action: _range(action, text, None) for action, text in (changes or {}).items()}
        check_villain(ranges)
    return Villain(name, ranges)


def _range(action: str, source: RangeLike, folder: Path | None) -> Range:
    with located(action):
        blank = isinstance(source, str) and source.strip() in ("", "-" * (folder is not None))
        return as_range("none" if blank else source, (), folder)


def terms_of(spot: str, terms: Mapping[str, Any], folder: Path | None = None) -> Terms:
    """Check a spot's terms. Those left out, or None, take their defaults."""
    given = {key: value for key, value in terms.items() if value is not None}
    sizes = {
        key: checks.big_blinds(f"The {SIZE_NAMES[key]} ({key})", given.get(key, default))
        for key, default in SIZES[spot].items()
    }
    if sizes["open_to"] <= BIG_BLIND:
        raise InputError(f"The open (open_to) must be above 1 big blind, not {sizes['open_to']:g}.")
    for low, high in (pair for chain in _RISING for pair in pairwise(chain)):
        if {low, high} <= set(sizes) and sizes[low] >= sizes[high]:
            raise InputError(
                f"The sizes are out of order: the {SIZE_NAMES[high]} ({high} {sizes[high]:g}) "
                f"must be above the {SIZE_NAMES[low]} ({low} {sizes[low]:g})."
            )
    rake = checks.rake(given.get("rake", defaults.RAKE))
    cap = (
        checks.big_blinds("The rake cap", given["rake_cap"], True) if "rake_cap" in given else None
    )
    if cap is not None and not rake:
        warn("The rake cap does nothing, since there is no rake. Set one, such as 5%.")
    return Terms(
        sizes, rake, cap, _realization(given.get("realization", defaults.REALIZATION), folder)
    )


def _realization(source: float | paths.FilePath, folder: Path | None) -> Realization:
    if not isinstance(source, str | Path) or number_of(str(source).strip()) is not None:
        factor = checks.number("The realization", source, 0, HIGHEST)
        return Realization(f"{factor:g}", (factor,) * COMBOS)
    factors = read_realization(decode(*paths.read(paths.locate(source, folder))))
    return Realization(printable(str(source)), tuple(factors.tolist()))
