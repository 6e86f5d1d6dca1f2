"""Read a preflop spot's villains, with the files that they name."""

from collections.abc import Collection, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any

from polarize.core import defaults
from polarize.core.errors import (
    InputError,
    in_file,
    listing,
    located,
    printable,
    quote,
    unknown,
    warn,
)
from polarize.files import paths, toml
from polarize.files.decoding import decode
from polarize.preflop.equilibrium import equilibrium_of
from polarize.preflop.inputs.rules import is_solved, preflop_rules
from polarize.preflop.rules import COSTS, SIZES, PreflopRules
from polarize.preflop.villains import (
    EQUILIBRIUM,
    IN_PLAY,
    NEEDED,
    OPTIONAL,
    PRESET_VILLAINS,
    Villain,
    check_villain,
)
from polarize.ranges.range import Range
from polarize.ranges.shortest import hands_named
from polarize.ranges.text import number_of
from polarize.spots.ranges import RangeLike, as_range

_EXERCISE_KEYS = (
    *("student", "name", "spot", "villain", "sb", "bb", "game"),
    *("answers", "open", "fourbet", "call_shove"),
)

VillainLike = str | PathLike[str] | Mapping[str, RangeLike]

_PRESET_NAMES = {
    "example": "example (from the article)",
    "homework": "homework (a model-made reconstruction of the article's)",
    EQUILIBRIUM: EQUILIBRIUM,
}


def read_spot(
    spot: str,
    sources: Mapping[str, VillainLike],
    given: Mapping[str, Any],
    changes: Mapping[str, RangeLike] | None = None,
) -> tuple[list[Villain], PreflopRules]:
    """Read each seat's villain. An exercise file also brings the rules that are not given."""
    exercises, game = {seat: _exercise_at(source) for seat, source in sources.items()}, {}
    for path, settings in filter(None, exercises.values()):
        with in_file(path):
            if str(settings.get("spot", "sb")).lower() != spot:
                raise InputError(f"This exercise is not on the spot {quote(spot)}.")
            game = game_of(spot, settings)
            file = game.get("realization")
            if isinstance(file, str) and number_of(file) is None and not is_solved(file):
                game["realization"] = paths.locate(file, path.parent)
    given = {key: value for key, value in given.items() if value is not None}
    rules = preflop_rules(spot, game | given, arguments=given)
    villains = []
    for seat, exercise in exercises.items():
        if exercise is None:
            villains.append(read_villain(sources[seat], spot, rules, None, changes))
            continue
        path, settings = exercise
        with in_file(path):
            source = settings.get(seat, defaults.VILLAINS[spot][seat])
            villains.append(read_villain(source, spot, rules, path.parent, changes))
    return villains, rules


def game_of(spot: str, settings: Mapping[str, Any]) -> dict[str, Any]:
    return toml.known_keys(settings.get("game", {}), [*SIZES[spot], *COSTS], "[game]")


def _exercise_at(source: VillainLike) -> tuple[Path, dict[str, Any]] | None:
    if not isinstance(source, str | PathLike) or str(source).strip().lower() in _PRESET_NAMES:
        return None
    path = paths.locate(source)
    if not paths.is_file(path) or path.is_fifo():  # a pipe can be read only once
        return None
    table = toml.read_toml(decode(*paths.read(path)))
    if not {"spot", "villain", "answers"} & {key.lower() for key in table}:
        return None
    with in_file(path):
        return path, toml.known_keys(table, _EXERCISE_KEYS, "a homework file")


def read_villain(
    source: VillainLike,
    spot: str,
    rules: PreflopRules,
    folder: Path | None = None,
    changes: Mapping[str, RangeLike] | None = None,
) -> Villain:
    """Read a preset, a TOML file or a table of ranges. `changes` replace some of its ranges."""
    table: object = source
    name, changes, needed = "given ranges", changes or {}, IN_PLAY[rules.all_in]
    preset = source.strip().lower() if isinstance(source, str) else None
    if preset == EQUILIBRIUM:
        if spot != "sb":
            raise InputError(
                f'The villain {quote(source)} is for the spot "sb" alone. Name another.'
            )
        toughest = equilibrium_of(rules).villain(rules)
        if not changes:
            return toughest
        table, name = toughest.ranges, EQUILIBRIUM
    elif preset in PRESET_VILLAINS:
        table, name = PRESET_VILLAINS[preset], _PRESET_NAMES[preset]
    elif isinstance(source, str | PathLike):
        path = paths.locate(source, folder)
        if not paths.is_file(path):
            if str(source).isalpha():
                raise unknown(source, "a villain or a file", _PRESET_NAMES)
            raise paths.missing_file(path, _PRESET_NAMES)
        table = toml.read_toml(decode(*paths.read(path)))
        name, folder = printable(str(source)), path.parent
    if changes:
        name = (
            "given ranges" if set(needed) <= set(changes) else f"{name}, {listing(changes)} changed"
        )
    with located(f"In the villain {quote(name.partition(' (')[0])}"):
        written = toml.known_keys(table, NEEDED + OPTIONAL, "a villain")
        ranges = {action: _range(action, text, folder) for action, text in written.items()}
        ranges |= {action: _range(action, text, None) for action, text in changes.items()}
        if rules.all_in:
            _check_idle_ranges(ranges, needed, changes)
            ranges = {action: ranges[action] for action in needed if action in ranges}
        check_villain(ranges, needed)
    return Villain(name, ranges)


def _check_idle_ranges(
    ranges: Mapping[str, Range], needed: Sequence[str], changed: Collection[str]
) -> None:
    for action in changed:
        if action not in needed:
            problem = f"The all-in comes first, so `{action}` does nothing. Leave it out."
            raise InputError(problem, arguments=[action])
    if "threebet" not in needed and "call" not in changed and ranges.get("threebet"):
        hands = hands_named(ranges["threebet"].weights > 0)
        warn(
            f"An all-in open meets only the call range, so the hands that would 3-bet ({hands}) "
            f'fold. Put them among the calls, or play against "{EQUILIBRIUM}".'
        )


def _range(action: str, source: RangeLike, folder: Path | None) -> Range:
    with located(action):
        blanks = ("",) if folder is None else ("", "-")  # outside a file, a dash is standard input
        blank = isinstance(source, str) and source.strip() in blanks
        return as_range("none" if blank else source, (), folder)
