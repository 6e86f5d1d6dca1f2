"""The store of hands: DuckDB tables, in a file or in memory. docs/hands-reference.md has them."""

import os
import shutil
import tempfile
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb
import pandas as pd

from polarize.core import job
from polarize.core.errors import InputError, quote
from polarize.files import paths
from polarize.hands.store import file as store_file
from polarize.hands.store.adding import Import, insert
from polarize.hands.store.file import Connection, files_of_store, own_errors
from polarize.hands.store.rereading import LISTED, listed

FORMAT = 3  # raise it to have every stored hand read again
_FIRST_SCHEMA = """
CREATE TABLE polarize AS SELECT 1 AS format;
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
_LATER_COLUMNS = """
ALTER TABLE hands ADD COLUMN IF NOT EXISTS fees DOUBLE;
ALTER TABLE hands ADD COLUMN IF NOT EXISTS tournament VARCHAR;
ALTER TABLE hands ADD COLUMN IF NOT EXISTS table_number INTEGER;
ALTER TABLE players ADD COLUMN IF NOT EXISTS ante_bb DOUBLE;
ALTER TABLE hands ADD COLUMN IF NOT EXISTS flop_players INTEGER;
ALTER TABLE hands ADD COLUMN IF NOT EXISTS texture VARCHAR;
ALTER TABLE players ADD COLUMN IF NOT EXISTS posted_bb DOUBLE;
ALTER TABLE players ADD COLUMN IF NOT EXISTS bounty DOUBLE;
CREATE TABLE IF NOT EXISTS imports (import INTEGER, time TIMESTAMP, paths VARCHAR, hands BIGINT);
CREATE TABLE IF NOT EXISTS imported (import INTEGER, identity BIGINT);
"""
_UP_TO_DATE = f"UPDATE polarize SET format = {FORMAT};"
_SCHEMA = _FIRST_SCHEMA + _LATER_COLUMNS + _UP_TO_DATE

# DuckDB lets one process have a file open in only one way at a time.
_lock = threading.RLock()


class HandStore:
    """A file is open only while it is used, so that other programs can have it in between."""

    def __init__(self, file: Path | None, may_create: bool = False) -> None:
        self.file = self._in_use = file
        self._connection: Connection | None = None
        if file is None:
            settings = store_file.SETTINGS | {"temp_directory": str(self._own_folder())}
            self._connection = duckdb.connect(config=settings).execute(_SCHEMA)
            return
        store_file.check_name(file)
        if may_create and not file.exists():
            store_file.create(file, _SCHEMA)
        if not file.is_file():
            raise paths.missing_file(file)
        job.current().inputs.update(one.resolve() for one in files_of_store(file))
        if self._format(file) < FORMAT:
            self._upgrade(file, is_for_a_report=not may_create)

    @contextmanager
    def opened(self, to_write: bool = False) -> Iterator[Connection]:
        """Opening takes some 30 ms, so uses within this one share its connection."""
        with _lock:
            if self._connection is not None:
                with own_errors(self.file, to_write):
                    yield self._connection
                return
            with own_errors(self.file, is_writing=False):
                connection = store_file.connected(Path(self._in_use or ""), to_write)
            with own_errors(self.file, to_write), connection:
                self._connection = connection
                try:
                    yield connection
                finally:
                    self._connection = None

    @contextmanager
    def adding(self) -> Iterator[Import]:
        with self._all_or_nothing() as connection:
            yield Import(connection)

    def imports(self) -> pd.DataFrame:
        with self.opened() as connection:
            columns = "import, strftime(time, '%Y-%m-%d %H:%M:%S') AS time, paths, hands"
            return connection.execute(f"SELECT {columns} FROM imports ORDER BY import").df()

    def reviews(
        self, hands: Iterable[int], methods: Iterable[str]
    ) -> dict[tuple[int, int, str], str]:
        """Return the marks that are kept, by hand, place and method."""
        query = f"""SELECT hand, place, method, marks FROM reviews
            WHERE hand IN {LISTED} AND list_contains($methods, method)"""
        with self.opened() as connection:
            found = connection.execute(query, {"methods": [*methods], **listed(hands)})
            return {row[:3]: row[3] for row in found.fetchall()}

    def keep_reviews(self, reviews: Iterable[tuple[int, int, str, str]]) -> None:
        """Store some reviews. Each is a hand, a place, a method and the marks."""
        rows = pd.DataFrame(reviews, columns=["hand", "place", "method", "marks"])
        if len(rows):
            with self._all_or_nothing() as connection:
                connection.executemany(
                    "DELETE FROM reviews WHERE hand = ? AND place = ? AND method = ?",
                    rows[["hand", "place", "method"]].to_numpy().tolist(),
                )
                insert(connection, "reviews", connection.from_df(rows))

    @contextmanager
    def _all_or_nothing(self) -> Iterator[Connection]:
        with self.opened(to_write=True) as connection:
            connection.begin()
            try:
                yield connection
            except BaseException:
                connection.rollback()
                raise
            connection.commit()

    def _format(self, file: Path) -> int:
        with self.opened() as connection:
            try:
                (version,) = connection.execute("SELECT max(format) FROM polarize").fetchall()[0]
            except (duckdb.CatalogException, duckdb.BinderException):
                raise store_file.no_store(file) from None
        if version not in range(1, FORMAT + 1):
            raise InputError(
                f"{quote(file)} has format {quote(version)}, and this polarize reads up to format "
                f"{FORMAT}. It is left as it is. Upgrade polarize."
            )
        return version

    def _upgrade(self, file: Path, is_for_a_report: bool) -> None:
        """Read every hand again, so that a mended reader mends its results."""
        if is_for_a_report and not (os.access(file, os.W_OK) and os.access(file.parent, os.W_OK)):
            self._in_use = self._own_folder() / "copy.duckdb"
            for own, copy in zip(files_of_store(file), files_of_store(self._in_use), strict=True):
                if own.exists():
                    shutil.copyfile(own, copy)
        with self.opened(to_write=True) as connection:
            connection.execute(_LATER_COLUMNS)  # DuckDB cannot alter a table and its rows at once
            with self.adding() as renewing:
                renewing.read_all_again()
                renewing.note_the_earlier_hands()
                connection.execute(_UP_TO_DATE)

    def _own_folder(self) -> Path:
        self._temporary = tempfile.TemporaryDirectory(prefix="polarize-")
        store_file.check_name(folder := Path(self._temporary.name))
        return folder
