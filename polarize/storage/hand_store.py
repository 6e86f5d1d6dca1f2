"""The store of hands: a DuckDB file, or the same tables in memory. docs/hands.md has them."""

import tempfile
import threading
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import duckdb
import pandas as pd

from polarize.core import job
from polarize.core.drafts import draft_in
from polarize.core.errors import InputError, quote
from polarize.histories.repeats import Copy, repeats_among
from polarize.histories.rows import HandRows
from polarize.storage import paths, writing

FORMAT = 1
_MAGIC = slice(8, 12), b"DUCK"
_SETTINGS: dict[str, str | bool | int | float | list[str]] = {
    "memory_limit": "400MB",  # beyond which it works on disk
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
}
_SCHEMA = f"""
CREATE TABLE polarize AS SELECT {FORMAT} AS format;
CREATE TABLE hands (
    hand BIGINT, identity BIGINT, hand_id VARCHAR, file VARCHAR, site VARCHAR, time TIMESTAMP,
    game VARCHAR, currency VARCHAR, table_size INTEGER, big_blind DOUBLE, players INTEGER,
    board VARCHAR, pot DOUBLE, ante DOUBLE, rake DOUBLE, straddled BOOLEAN, preflop VARCHAR,
    spot VARCHAR, line VARCHAR, text VARCHAR
);
CREATE TABLE players (
    hand BIGINT, place INTEGER, player VARCHAR, seat VARCHAR, position VARCHAR, hero BOOLEAN,
    cards VARCHAR, hand_class VARCHAR, dealt BOOLEAN, stack_bb DOUBLE, net_bb DOUBLE,
    allin_bb DOUBLE, vpip BOOLEAN, pfr BOOLEAN, threebet BOOLEAN, fold_to_threebet BOOLEAN,
    cbet BOOLEAN, fold_to_cbet BOOLEAN, wtsd BOOLEAN, wsd BOOLEAN, decides BOOLEAN,
    choices VARCHAR, postflop VARCHAR
);
CREATE TABLE reviews (hand BIGINT, place INTEGER, method VARCHAR, marks VARCHAR);
"""
_INSERT = """
INSERT INTO hands BY NAME SELECT
    * EXCLUDE (is_a_tournament) REPLACE (TRY_CAST(time::VARCHAR AS TIMESTAMP) AS time),
    if(is_a_tournament::BOOLEAN, 'tournament', 'cash') AS game
FROM new_hands WHERE hand NOT IN (FROM dropped);
INSERT INTO players BY NAME SELECT
    * EXCLUDE (conduct) REPLACE (
        coalesce(hero::BOOLEAN, false) AS hero, coalesce(dealt::BOOLEAN, false) AS dealt,
        coalesce(allin_bb::DOUBLE, net_bb) AS allin_bb
    )
FROM new_players JOIN new_conduct USING (conduct) LEFT JOIN new_known USING (hand, place)
WHERE hand NOT IN (FROM dropped);
"""
_DROP = """
DELETE FROM hands WHERE hand IN (FROM dropped);
DELETE FROM players WHERE hand IN (FROM dropped);
DELETE FROM reviews WHERE hand IN (FROM dropped);
"""
_KEEP_REVIEWS = """
BEGIN;
DELETE FROM reviews WHERE (hand, place, method) IN (SELECT hand, place, method FROM new_reviews);
INSERT INTO reviews BY NAME FROM new_reviews;
COMMIT;
"""
_SHARED_IDENTITIES = """
SELECT identity, hand FROM (
    SELECT identity::BIGINT AS identity, hand::BIGINT AS hand FROM new_hands
    UNION ALL SELECT identity, hand FROM hands WHERE identity IN (SELECT identity FROM new_hands)
) QUALIFY count(*) OVER (PARTITION BY identity) > 1
"""
_THEIR_CARDS = """
SELECT hand, list(cards ORDER BY place), count(*) FILTER (dealt) FROM (
    SELECT hand, place, cards, dealt FROM players
    UNION ALL SELECT hand, place, cards::VARCHAR, dealt::BOOLEAN
    FROM new_players LEFT JOIN new_known USING (hand, place)
) WHERE hand IN (SELECT hand FROM shared) GROUP BY hand
"""

# DuckDB lets one process have a file open in only one way at a time.
_lock = threading.RLock()


class Added(NamedTuple):
    """What a reading did to a store."""

    hands: int
    repeats: int


class HandStore:
    """A file is open only while it is used, so that other programs can have it in between."""

    def __init__(self, file: Path | None, may_create: bool = False) -> None:
        self.file, self._connection = file, None
        if file is None:
            self._overflow = tempfile.TemporaryDirectory(prefix="polarize-")
            settings = _SETTINGS | {"temp_directory": self._overflow.name}
            self._connection = duckdb.connect(config=settings).execute(_SCHEMA)
        elif may_create and not file.exists():
            _create(file)
        else:
            self._check(file)

    @contextmanager
    def opened(self, to_write: bool = False) -> Iterator[duckdb.DuckDBPyConnection]:
        """Opening takes some 30 ms, so uses within this one share its connection."""
        with _lock, self._own_errors():
            if self._connection is not None:
                yield self._connection
                return
            name = str(Path(self.file or "").absolute())
            with duckdb.connect(name, read_only=not to_write, config=_SETTINGS) as connection:
                self._connection = connection
                try:
                    yield connection
                finally:
                    self._connection = None

    @contextmanager
    def adding(self) -> Iterator["Import"]:
        """All that is added counts, or else none of it."""
        with self.opened(to_write=True) as connection:
            connection.begin()
            try:
                yield Import(connection)
            except BaseException:
                connection.rollback()
                raise
            connection.commit()

    def reviews(self, method: str) -> dict[tuple[int, int], str]:
        """Return the marks that are kept, by hand and place."""
        with self.opened() as connection:
            query = "SELECT hand, place, marks FROM reviews WHERE method = ?"
            return {(h, p): marks for h, p, marks in connection.execute(query, [method]).fetchall()}

    def keep_reviews(self, method: str, marks: Iterable[tuple[int, int, str]]) -> None:
        rows = pd.DataFrame(marks, columns=["hand", "place", "marks"]).assign(method=method)
        if len(rows):
            with self.opened(to_write=True) as connection:
                connection.register("new_reviews", rows).execute(_KEEP_REVIEWS)

    def _check(self, file: Path) -> None:
        no_store = f"{quote(file)} is no store of polarize's hands, and is left as it is."
        if not file.is_file():
            raise paths.missing_file(file)
        job.current().inputs.add(file.resolve())
        with file.open("rb") as stream:
            if stream.read(_MAGIC[0].stop)[_MAGIC[0]] != _MAGIC[1]:
                raise InputError(f"{no_store} For a new one, give a name that is free.")
        with self.opened() as connection:
            try:
                (version,) = connection.execute("SELECT max(format) FROM polarize").fetchall()[0]
            except (duckdb.CatalogException, duckdb.BinderException):
                raise InputError(no_store) from None
        if version != FORMAT:
            raise InputError(
                f"{quote(file)} has format {quote(version)}, and this polarize reads up to format "
                f"{FORMAT}. It is left as it is. Upgrade polarize."
            )

    @contextmanager
    def _own_errors(self) -> Iterator[None]:
        try:
            yield
        except duckdb.OutOfMemoryException:
            raise MemoryError from None
        except duckdb.InterruptException:
            raise KeyboardInterrupt from None
        except (duckdb.OperationalError, duckdb.InternalError, duckdb.FatalException) as error:
            said = str(error).partition("\n")[0]
            if "lock" in said or "used by another" in said:
                advice = "is in use by another program. Nothing was changed. Try again when it ends"
                raise InputError(f"{quote(self.file)} {advice}.") from None
            if "write" in said or "space" in said:
                raise OSError(f"The store cannot be written, and is as it was. {said}") from None
            raise InputError(f"{quote(self.file)} cannot be read as a store. {said}") from None


class Import:
    """Adds batches of hands, each hand once and in the copy that knows most cards."""

    def __init__(self, connection: duckdb.DuckDBPyConnection) -> None:
        self._connection, self.added = connection, Added(0, 0)
        self.next_hand: int = connection.execute(
            "SELECT coalesce(max(hand), 0) + 1 FROM hands"
        ).fetchall()[0][0]

    def add(self, rows: HandRows) -> None:
        dropped = self._repeats(rows)
        table = pd.DataFrame({"hand": pd.Series(dropped, dtype="int64")})
        if dropped and min(dropped) < self.next_hand:
            self._run(_DROP, *rows, dropped=table)
        self._run(_INSERT, *rows, dropped=table)
        self.next_hand += len(rows.hands)
        count = len(rows.hands) - len(dropped)
        self.added = Added(self.added.hands + count, self.added.repeats + len(dropped))

    def _repeats(self, rows: HandRows) -> list[int]:
        shared = self._run(_SHARED_IDENTITIES, *rows).df()
        if shared.empty:
            return []
        identity, alike = dict(zip(shared.hand, shared.identity, strict=True)), defaultdict(list)
        for row in self._run(_THEIR_CARDS, *rows, shared=shared).fetchall():
            alike[identity[row[0]]].append(Copy(*row))
        return [hand for copies in alike.values() for hand in repeats_among(copies)]

    def _run(
        self,
        query: str,
        new_hands: pd.DataFrame,
        new_players: pd.DataFrame,
        new_known: pd.DataFrame,
        new_conduct: pd.DataFrame,
        shared: pd.DataFrame | None = None,
        dropped: pd.DataFrame | None = None,
    ) -> duckdb.DuckDBPyConnection:
        """The query finds these tables by their names here.

        Were they registered, the transaction would keep every batch in memory until its end.
        """
        return self._connection.execute(query)


def _create(file: Path) -> None:
    """A store appears whole, so that a run that is killed leaves none or a sound one."""
    writing.check_writable(file.parent)
    file.parent.mkdir(parents=True, exist_ok=True)
    with draft_in(file.parent.absolute()) as draft:
        with duckdb.connect(str(draft), config=_SETTINGS) as connection:
            connection.execute(_SCHEMA)
        if not file.exists():
            draft.replace(file)
