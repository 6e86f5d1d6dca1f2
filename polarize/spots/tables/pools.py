"""Read a pool: the counts before the flop in a profile, and leans such as `utg call 20%`."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from polarize.core import checks
from polarize.core.errors import InputError, in_file, listing, located, printable, quote
from polarize.files import paths
from polarize.files.decoding import decode
from polarize.files.document import Document
from polarize.files.toml import known_keys, parse_toml, take_format
from polarize.ranges.presets import ACTIONS, POSITIONS
from polarize.table.lines import follow, parse_table_line, with_the_line
from polarize.table.pool import HEADS_UP, USUAL, Pool, PoolLean, PoolSpot
from polarize.table.rules import TableLine, TableRules
from polarize.table.solved import TableGame
from polarize.table.words import lean_text

PROFILE_FORMAT = 3
SEATS = (*POSITIONS, *HEADS_UP.values())

_LEAN = re.compile(r"(.*?)[\s=:]+([+-]?)\s*(\d+\.?\d*|\.\d+)\s*(%|points?|pts|pp)?", re.IGNORECASE)
_LEANS = '"utg call 20%" for just that, or "btn raise, bb fold +15" for 15 points more'
_SPOT = re.compile(r"([^,]+), (.+?)(?: by (.+))?")
_A_SPOT = "bb, vs an open by btn"

PoolCounts = Mapping[PoolSpot, Sequence[int]]


def profile_keys(document: Document) -> dict[str, Any]:
    table = parse_toml(document)
    take_format(table, document, PROFILE_FORMAT)
    return known_keys(table, ("name", "preflop", "counts", "leans"), "a profile")


def lean_parts(text: str, examples: str) -> tuple[str, float, bool]:
    """Return what a lean is about, its share, and whether that is a change."""
    found = _LEAN.fullmatch(str(text).strip().replace("−", "-"))
    if not found or not found[1] or not (found[2] or found[4] == "%"):
        raise InputError(f"{quote(text)} is no lean. Write {examples}.", token=str(text))
    with located(f"In the lean {quote(text)}"):
        if float(found[3]) > 100:
            raise InputError("No frequency goes past 100%. Write a figure from 0 to 100.")
        if found[2] and 0 < float(found[3]) < 1 and not found[4]:
            points = f"{found[2]}{100 * float(found[3]):g}"
            raise InputError(f"A change is in points. Write {points}, or {found[0]} points.")
    return found[1], float(found[2] + found[3]) / 100, bool(found[2])


def with_a_pool(
    usual: TableRules,
    leans: Sequence[str],
    profile: tuple[paths.FilePath, Path | None] | None,
    forbidden: Mapping[str, bool],
) -> TableGame:
    """Return a game as a pool plays it. A profile brings limps, unless they are `forbidden`."""
    name, counts = _read_profile(*profile, len(usual.seats)) if profile else ("", {})
    rules = usual
    if counts and not rules.push_fold:
        may_limp = not forbidden["limps"]
        rules = replace(rules, limps=may_limp, open_limps=may_limp and not forbidden["open_limps"])
    found: dict[TableLine, PoolLean] = {}
    for text in leans:
        where, share, is_a_change = lean_parts(text, _LEANS)
        with located(f"In the lean {quote(text)}"):
            if not (line := parse_table_line(where)):
                raise InputError(f"It names no action. Write {_LEANS}.")
            try:
                rules = with_the_line(rules, line)
                path = follow(rules, line)
            except InputError as error:
                error.reason += f" A lean has the whole line to its action: {_LEANS}."
                raise
            if path[-1].line in found:
                raise InputError("This action has two leans. Keep one.")
            found[path[-1].line] = PoolLean(path[-1].line, share, is_a_change)
            _check_the_sum([one for one in found.values() if one.line[:-1] == path[-2].line])
    return TableGame(
        rules, pool=Pool(usual, counts, (*found.values(),), name) if found or counts else None
    )


def _check_the_sum(leans: Sequence[PoolLean]) -> None:
    if (total := sum(lean.share for lean in leans if not lean.is_a_change)) > 1 + 1e-9:
        texts = listing(quote(lean_text(lean)) for lean in leans)
        raise InputError(f"The leans {texts} come to {total:.0%} of one decision.")


def _read_profile(file: paths.FilePath, folder: Path | None, seats: int) -> tuple[str, PoolCounts]:
    path = paths.locate(file, folder)
    document = decode(*paths.read(path))
    with in_file(path):
        found = profile_keys(document)
        counts = read_counts(found.get("preflop", {}))
        if not any(sum(own) for own in counts.values()):
            raise InputError(
                "It has no counts before the flop. Write it again with `polarize hands --profile`."
            )
        if not any((spot.seat in POSITIONS) == (seats > 2) for spot in counts):
            whose = "heads-up play" if seats > 2 else "larger tables"
            raise InputError(f"Its counts are all of {whose}, and this table has {seats} seats.")
    return printable(str(found.get("name", "")) or path.name), counts


def read_counts(table: object) -> PoolCounts:
    if not isinstance(table, dict):
        raise InputError(f'[preflop] must have lines like "{_A_SPOT}" = {{ fold = 9, call = 4 }}.')
    return dict(map(_counted, table.items()))


def _counted(entry: tuple[str, object]) -> tuple[PoolSpot, tuple[int, ...]]:
    key, written = entry
    if not (found := _SPOT.fullmatch(" ".join(key.lower().split()))):
        raise InputError(f"{quote(key)} is no kind of decision. Write one as {quote(_A_SPOT)}.")
    with located(f"In {quote(key)}"):
        spot = PoolSpot(
            checks.choice("a seat", found[1], SEATS),
            checks.choice("a kind of decision", found[2], tuple(USUAL)),
            checks.choice("a seat", found[3], SEATS) if found[3] else "",
        )
        counts = known_keys(written, _actions_at(spot), "its counts")
        return spot, tuple(
            checks.whole("A count", counts.get(action, 0), 0, 10**12)
            for action in _actions_at(spot)
        )


def count_lines(counts: PoolCounts) -> Iterator[str]:
    """Yield the lines of a profile's [preflop]."""
    for spot in sorted(counts, key=_place):
        each = zip(_actions_at(spot), counts[spot], strict=True)
        yield f'"{spot}" = {{ {", ".join(f"{action} = {count}" for action, count in each)} }}\n'


def _actions_at(spot: PoolSpot) -> tuple[str, ...]:
    may_check = spot.seat.endswith("bb") and spot.facing == "vs limps"
    return ("check", *ACTIONS[1:]) if may_check else ACTIONS


def _place(spot: PoolSpot) -> tuple[int, ...]:
    return [*USUAL].index(spot.facing), SEATS.index(spot.seat), ("", *SEATS).index(spot.opener)
