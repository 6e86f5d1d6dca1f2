"""Read a table from a file and then a call's own arguments, and the node that is asked for."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from polarize.core import checks
from polarize.core.cards import CLASS_OF
from polarize.core.errors import InputError, in_file, quote
from polarize.files import paths, toml
from polarize.files.decoding import decode
from polarize.ranges.range import Range
from polarize.spots.tables.idle_options import check_all_are_followed
from polarize.spots.tables.locks import read_table_locks, with_locked_lines
from polarize.spots.tables.options import TABLE_KEYS, overridden, table_goal, table_rules
from polarize.spots.tables.pools import with_a_pool
from polarize.spots.tables.solves import table_of
from polarize.table.lines import parse_seat, parse_table_line
from polarize.table.rules import TableLine
from polarize.table.solved import TableGame
from polarize.table.words import lean_text


class TableArguments:
    """`saved` is what a file sets, and `given` has None for the arguments that were left out.

    `is_for_calls` is whether lines with a call in them may be asked for.
    """

    def __init__(
        self,
        given: Mapping[str, Any],
        saved: Mapping[str, Any] | None = None,
        folder: Path | None = None,
        is_for_calls: bool = True,
    ) -> None:
        given = {key: value for key, value in given.items() if value is not None}
        saved = dict(saved or {})
        self._locks = [(saved.pop("lock", {}), folder), (given.pop("lock", ()), None)]
        values = overridden(saved, given)
        rules, self.goal = table_rules(values), table_goal(values)
        has_a_pool = "lean" in values or "profile" in values
        may_be_limped = is_for_calls or has_a_pool or any(locks for locks, _ in self._locks)
        check_all_are_followed(rules, values, given, may_be_limped)
        self._usual = with_locked_lines(rules, self._locks)
        self._pool, self.profile = TableGame(self._usual), str(values.get("profile", ""))
        if has_a_pool:
            leans = [*checks.one_or_many(values.get("lean", ()))]
            place = None if "profile" in given else folder
            profile = (values["profile"], place) if "profile" in values else None
            forbidden = {key: values.get(key) is False for key in ("limps", "open_limps")}
            self._pool = with_a_pool(self._usual, leans, profile, forbidden)
        self.rules = self._pool.rules

    @classmethod
    def of_file(
        cls, file: paths.FilePath, given: Mapping[str, Any], is_for_calls: bool = True
    ) -> "TableArguments":
        """Read a table file, or the game of an exercise."""
        path = paths.locate(file)
        table = toml.read_toml(decode(*paths.read(path)))
        with in_file(path):
            keys = {key.lower(): value for key, value in table.items()}
            if not keys:
                raise InputError("The file has no settings. Write some, such as: players = 6")
            if "spot" in keys:
                if str(keys["spot"]).lower() != "table":
                    raise InputError(
                        f'This exercise is on the spot {quote(keys["spot"])}, not "table".'
                    )
                table = keys.get("game", {})
            return cls(given, table_settings(table, "a table file"), path.parent, is_for_calls)

    def game(self) -> TableGame:
        unlocked = cache(lambda: table_of(TableGame(self._usual), self.goal))
        game = self._pool._replace(locks=read_table_locks(self._usual, self._locks, unlocked))
        for lean in game.pool.leans if game.pool else ():
            if lean.line[:-1] in game.locks:
                problem = f"The lean {quote(lean_text(lean))} is on a decision that is locked."
                raise InputError(f"{problem} Keep one or the other.")
        return game


def table_settings(table: object, what: str) -> dict[str, Any]:
    if isinstance(table, Mapping):
        plurals = {"locks": "lock", "leans": "lean"}
        table = {plurals.get(key.lower(), key): value for key, value in table.items()}
    return toml.known_keys(table, TABLE_KEYS, what)


class TableRequest(NamedTuple):
    """The node and the class that a report is to show."""

    line: TableLine
    seat: str | None
    hand: int | None

    @classmethod
    def parse(cls, line: str | None, seat: str | None, hand: str | None) -> "TableRequest":
        return cls(
            parse_table_line(line or ""),
            parse_seat(seat) if seat else None,
            None if hand is None else _class_of(hand),
        )

    @property
    def is_overview(self) -> bool:
        return not self.line and self.seat is None and self.hand is None


def _class_of(hand: str) -> int:
    try:
        (cell,) = set(CLASS_OF[Range.parse(hand).weights > 0].tolist())
    except ValueError:
        raise InputError(
            f"{quote(hand)} is not one hand. Write one such as AKo, T9s or 77."
        ) from None
    return cell
