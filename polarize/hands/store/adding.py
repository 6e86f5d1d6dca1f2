"""Put hands into a store, each once and with all the cards that its copies know."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import NamedTuple

import pandas as pd
from duckdb import DuckDBPyRelation

from polarize.core import job
from polarize.core.errors import InputError, listing, quote, warn
from polarize.hands.hand import Hand
from polarize.hands.store.file import Connection
from polarize.hands.store.repeats import Copy, Holding, without_repeats
from polarize.hands.store.rereading import LISTED, listed, stored_hands
from polarize.hands.store.rows import HandRows, rows_of

READ_AT_ONCE = 4_000  # hands, or else a whole PokerNow log

_HANDS = "* REPLACE (TRY_CAST(time::VARCHAR AS TIMESTAMP) AS time)"
_PLAYERS = """* REPLACE (
    coalesce(hero::BOOLEAN, false) AS hero, coalesce(dealt::BOOLEAN, false) AS dealt,
    coalesce(allin_bb::DOUBLE, net_bb) AS allin_bb
)"""
_HOLDINGS = f"hand, list(({', '.join(Holding._fields)}) ORDER BY place)"


class Added(NamedTuple):
    """What a reading did to a store."""

    hands: int
    repeats: int


class Import:
    """One transaction's changes to the hands.

    Tables go in as relations. One that was registered would be kept in memory until the end.
    """

    def __init__(self, connection: Connection) -> None:
        self._connection, self.added = connection, Added(0, 0)
        self.next_hand: int = connection.execute(
            "SELECT coalesce(max(hand), 0) + 1 FROM hands"
        ).fetchall()[0][0]
        self.number: int = connection.execute(
            "SELECT coalesce(max(import), 0) + 1 FROM imports"
        ).fetchall()[0][0]

    def add(self, rows: HandRows) -> None:
        brought = rows.hands[["identity"]].astype("int64").assign(**{"import": self.number})
        insert(self._connection, "imported", self._connection.from_df(brought))
        groups = self._copies(rows)
        kept = {copy.hand: copy for copies in groups for copy in without_repeats(copies)}
        dropped = [copy.hand for copies in groups for copy in copies if copy.hand not in kept]
        if older := [hand for hand in dropped if hand < self.next_hand]:
            self._delete(older, "hands", "players", "reviews")
        self._insert(rows._replace(hands=rows.hands[~rows.hands.hand.isin(dropped)]))
        richer = [
            kept[copy.hand]
            for copies in groups
            for copy in copies
            if kept.get(copy.hand, copy) != copy
        ]
        if richer:
            self._add_cards(richer)
        self.next_hand += len(rows.hands)
        count = len(rows.hands) - len(dropped)
        self.added = Added(self.added.hands + count, self.added.repeats + len(dropped))

    def note(self, paths: str) -> None:
        """List this import, so that it can be undone. One that added nothing leaves no trace."""
        if self.added.hands:
            row = [self.number, datetime.now(), paths, self.added.hands]
            self._connection.execute("INSERT INTO imports VALUES (?, ?, ?, ?)", row)
        else:
            self._connection.execute("DELETE FROM imported WHERE import = ?", [self.number])

    def note_the_earlier_hands(self) -> None:
        """List the hands that came before imports were, as one with no time."""
        self._connection.execute(
            """INSERT INTO imported SELECT ?, identity
            FROM hands ANTI JOIN imported USING (identity)""",
            [self.number],
        ).execute(
            """INSERT INTO imports SELECT $1, NULL, 'all that an earlier release stored', count(*)
            FROM imported WHERE import = $1 HAVING count(*) > 0""",
            [self.number],
        )

    def forget(self, number: int) -> int:
        """Undo an import, and return how many hands went. Those that another has too stay."""
        connection = self._connection
        known = [one for (one,) in connection.execute("SELECT import FROM imports").fetchall()]
        if number not in known:
            has = f"It has {listing(map(str, sorted(known)), 12)}." if known else "It has none."
            raise InputError(f"The store has no import {quote(number)}. {has}")
        for table in ("imports", "imported"):
            connection.execute(f"DELETE FROM {table} WHERE import = ?", [number])
        query = "SELECT hand FROM hands ANTI JOIN imported USING (identity)"
        gone = [hand for (hand,) in connection.execute(query).fetchall()]
        self._delete(gone, "hands", "players", "reviews")
        return len(gone)

    def read_all_again(self) -> None:
        """Renew every stored hand from its text.

        A hand keeps its key, and so its reviews. One that cannot be read keeps its rows too.
        """
        query = """SELECT list(hand ORDER BY hand) FROM hands
            GROUP BY if(site = 'PokerNow', file, (hand // ?)::VARCHAR) ORDER BY min(hand)"""
        batches = self._connection.execute(query, [READ_AT_ONCE]).fetchall()
        unread = []
        for done, (numbers,) in enumerate(batches):
            job.report("Bringing the store up to date", done / len(batches))
            unread += self._read_again(numbers)
        if unread:
            warn(
                f"These stored hands cannot be read again, and are as they were: {listing(unread)}."
            )

    def _read_again(self, numbers: Sequence[int]) -> list[str]:
        """Return the numbers, on their sites, of those that cannot be."""
        found = stored_hands(self._connection, numbers)
        if hands := {key: hand for key, hand in found.items() if isinstance(hand, Hand)}:
            self._delete(hands, "hands", "players")
            self._insert(rows_of(hands.items(), keeps_all_text=True))
        return [str(hand.hand_id) for key, hand in found.items() if key not in hands]

    def _copies(self, rows: HandRows) -> list[list[Copy]]:
        """Return the hands, stored or new, that share an identity with a new one."""
        connection, new = self._connection, rows.hands[["hand", "identity"]].astype("int64")
        stored = connection.table("hands").project("hand, identity")
        old = stored.join(connection.from_df(new[["identity"]]), "identity", "semi").df()
        both = pd.concat([old, new])
        shared = both[both.identity.duplicated(keep=False)]
        if shared.empty:
            return []
        identity, alike = dict(zip(shared.hand, shared.identity, strict=True)), defaultdict(list)
        for players in (connection.table("players"), self._players(rows)):
            own = players.join(connection.from_df(shared[["hand"]]), "hand", "semi")
            for hand, holdings in own.aggregate(_HOLDINGS, "hand").fetchall():
                alike[identity[hand]].append(Copy(hand, tuple(map(Holding._make, holdings))))
        return [*alike.values()]

    def _add_cards(self, copies: list[Copy]) -> None:
        changes = ", ".join(f"{name} = known.{name}" for name in Holding._fields)
        rows = [
            (copy.hand, place, *holding)
            for copy in copies
            for place, holding in enumerate(copy.holdings)
        ]
        known = pd.DataFrame(rows, columns=["hand", "place", *Holding._fields], dtype=object)
        self._connection.register("known", known).execute(
            f"""UPDATE players SET {changes} FROM known
            WHERE players.hand = known.hand AND players.place = known.place"""
        ).unregister("known")
        # With more cards known, an all-in may have an expectation that it lacked.
        query = f"SELECT DISTINCT hand FROM players WHERE wtsd AND hand IN {LISTED}"
        shown = self._connection.execute(query, listed(copy.hand for copy in copies)).fetchall()
        self._read_again([hand for (hand,) in shown])

    def _players(self, rows: HandRows) -> DuckDBPyRelation:
        players, known, stats = map(self._connection.from_df, rows[1:])
        joined = players.join(stats, "stats").join(known, "hand, place", "left")
        return joined.project(_PLAYERS)

    def _insert(self, rows: HandRows) -> None:
        if len(rows.hands):
            players = rows.players[rows.players.hand.isin(rows.hands.hand)]
            insert(self._connection, "hands", self._connection.from_df(rows.hands).project(_HANDS))
            insert(self._connection, "players", self._players(rows._replace(players=players)))

    def _delete(self, hands: Iterable[int], *tables: str) -> None:
        for table in tables:
            self._connection.execute(f"DELETE FROM {table} WHERE hand IN {LISTED}", listed(hands))


def insert(connection: Connection, table: str, rows: DuckDBPyRelation) -> None:
    """Insert by name. A column that a user has added stays empty."""
    own = connection.table(table).columns
    columns = [f'"{name}"' if name in rows.columns else "NULL" for name in own]
    rows.project(", ".join(columns)).insert_into(table)
