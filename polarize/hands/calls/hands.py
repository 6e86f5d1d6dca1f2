"""`read_hands`."""

from pathlib import Path
from typing import Unpack

from polarize.core import checks
from polarize.core.errors import InputError, quote
from polarize.core.signatures import spelled_out
from polarize.files import writing
from polarize.files.decoding import decode
from polarize.files.paths import FilePath, is_among, locate
from polarize.hands.inputs.filters import HandOptions
from polarize.hands.inputs.histories import HistoryPaths
from polarize.hands.inputs.importing import selected
from polarize.hands.played_hands import PlayedHands
from polarize.hands.statistics.pool_counts import preflop_counts
from polarize.hands.statistics.rates import counts_of
from polarize.hands.store.file import files_of_store
from polarize.hands.store.selection import Selection
from polarize.hands.store.tables import HandStore
from polarize.lessons.profile_file import profile_text
from polarize.spots.tables.pools import profile_keys

FEWEST_DECISIONS = 30  # in a profile


@spelled_out
def read_hands(
    paths: HistoryPaths | None = None,
    *,
    profile: FilePath | None = None,
    forget: int | None = None,
    **options: Unpack[HandOptions],
) -> PlayedHands:
    """Read hand histories from files, folders and zips, for results, statistics and ranges.

    The tables are `hands`, `results`, `winnings`, `stats`, `choices`, `classes`, `imports` and
    `skipped`, and `ranges` has the range of each choice. The player is whoever's cards are dealt,
    unless `player` gives one's names. With `db`, the hands are added to that store, and the result
    is of all that it holds; `forget` undoes one of its imports. `profile` gets the counts of that
    `player`'s actions, or else of the pool's.
    """
    file = None if profile is None else _place_for_profile(profile, options.get("db"))
    notes = [] if forget is None else [_forgotten(forget, paths, options)]
    selection, skipped, added = selected(paths, options)
    notes += [_write_profile(file, selection)] if file else []
    return PlayedHands(selection, skipped, added, " ".join(notes))


def _forgotten(number: int, paths: HistoryPaths | None, options: HandOptions) -> str:
    number, db = checks.whole("The import", number, 1, 2**31 - 1), options.get("db")
    if db is None or paths or any(options.get(key) is not None for key in options.keys() - {"db"}):
        problem = "`forget` undoes a whole import of a store. Give it the `db`, and nothing else."
        raise InputError(problem, arguments=("forget", "db"))
    with HandStore(locate(db)).adding() as changing:
        gone = changing.forget(number)
    return f"Import {number} is undone: {gone:,} hands went. Any in another import too are kept."


def _place_for_profile(name: FilePath, db: FilePath | None) -> Path:
    """It may replace another profile, but no other kind of file."""
    file = locate(name)
    if db is not None and is_among(file, files_of_store(locate(db))):
        problem = f"{quote(name)} is the store of hands. Give the `profile` another name."
        raise InputError(problem, arguments=["profile"])
    if file.exists():
        try:
            found = profile_keys(decode(file.read_bytes() if file.is_file() else b"", str(name)))
        except InputError:
            found = {}
        if not found.keys() - {"name"}:
            raise InputError(f"{quote(name)} exists, and is no profile. Choose another name.")
    writing.check_writable(file.parent)
    return file


def _write_profile(file: Path, selection: Selection) -> str:
    whose, name = ("mine", selection.names[0]) if selection.names else (selection.pool, "the pool")
    preflop = preflop_counts(selection.bettings(whose))
    postflop = counts_of(selection.postflop_moves(whose))
    before, after = sum(map(sum, preflop.values())), sum(one.total() for one in postflop.values())
    if max(before, after) < FEWEST_DECISIONS:
        raise InputError(
            f"No profile is written: {name} has under {FEWEST_DECISIONS} decisions. "
            "Give more hands."
        )
    writing.write_stored(file, profile_text(name, preflop, postflop).encode())
    return (
        f"Wrote the counts of {name} to {file}: {before:,} decisions before the flop, and "
        f"{after:,} after it."
    )
