"""A store's hands as a list that is searched, sorted and read a page at a time."""

from typing import NamedTuple

import pandas as pd

from polarize.hands.store.selection import CAN_BE_MARKED, Selection

_RANKS = "translate({}, 'TJQKAcdhs', 'VWXYZ')"  # which then sort from the deuce up
_IN_TURN = "['utg', 'utg1', 'utg2', 'utg3', 'lj', 'hj', 'co', 'btn', 'sb', 'bb']"
ORDERS = {
    "time": "time",
    "site": "site",
    "player": "player",
    "seat": f"list_position({_IN_TURN}, seat)",
    "cards": f"(hand_class[1] = hand_class[2])::INTEGER || {_RANKS.format('cards')}",
    "board": _RANKS.format("board"),
    "pot": "pot",
    "net_bb": "net_bb",
    "lost": "lost",
    "hand_id": "lpad(hand_id, 40, ' ')",
}
_MATCHES = {
    "number": "contains(lower(hand_id), lower($number))",
    "whole_number": "hand_id = $whole_number",
    "combos": "cards IN (SELECT unnest(string_split($combos, ' ')))",
    "board": "list_has_all(regexp_extract_all(board, '..'), $board)",
    "ranks": "regexp_matches(list_aggregate(list_sort(regexp_extract_all(board, '[^cdhs]')), "
    "'string_agg', ''), $ranks)",
    "words": "list_has_all(string_split(texture, ' '), $words)",
}


class Sought(NamedTuple):
    """Each way in which a search can be read. A hand need match only one."""

    number: str | None = None  # a part of it
    whole_number: str | None = None
    combos: str | None = None  # the player's, between spaces
    board: list[str] | None = None  # some of its cards
    ranks: str | None = None  # a pattern for the board's, in the order of their letters
    words: tuple[str, ...] | None = None  # of the flop's texture


class HandList:
    """A row for each of the player's seats, and unless they are named, for each hand with none."""

    def __init__(self, selection: Selection, sought: Sought, losses: pd.DataFrame) -> None:
        """`losses` has the `hand`, `place` and `lost` of the seats that are marked so far."""
        given = {key: value for key, value in sought._asdict().items() if value is not None}
        self._selection, self._values = selection, {**given, "losses": losses}
        self._start = f""", listed AS (
            FROM chosen
            {"" if selection.names else "LEFT"} JOIN (
                SELECT hand, place, player, seat, cards, hand_class, net_bb, decides, wtsd,
                    {CAN_BE_MARKED} AS can_be_marked
                FROM seated WHERE mine
            ) USING (hand)
            LEFT JOIN (SELECT *, true AS is_marked FROM losses) USING (hand, place)
            WHERE {" OR ".join(_MATCHES[key] for key in given) or "true"}
        )"""

    def page(self, order: str, is_rising: bool, first: int, count: int) -> pd.DataFrame:
        way = "ASC" if is_rising else "DESC"
        return self._table(f"""
            SELECT hand, place, strftime(time, '%Y-%m-%d %H:%M') AS day, site,
                player, seat, cards, board, pot, net_bb, lost, hand_id
            FROM listed ORDER BY {ORDERS[order]} {way} NULLS LAST, hand {way}, place
            LIMIT {count} OFFSET {first}""")

    def totals(self) -> dict[str, int]:
        """Return how many rows there are, how many can be and are marked, and the players."""
        found = self._table("""
            SELECT count(*) AS rows, count(*) FILTER (can_be_marked) AS to_mark,
                count(*) FILTER (can_be_marked AND is_marked) AS marked,
                count(DISTINCT player) AS players
            FROM listed""")
        return {name: int(count) for name, count in found.iloc[0].items()}

    def waiting(self) -> tuple[list[int], list[int]]:
        """Return the hands to mark, the largest pots first: the slow ones, and the quick ones.

        A pot that the player left before the flop counts only for what they had in it.
        """
        found = self._table("""
            SELECT hand, bool_or(decides) AND hand NOT IN (SELECT hand FROM reviews) AS is_slow
            FROM listed WHERE can_be_marked AND is_marked IS NULL
            GROUP BY hand ORDER BY max(if(wtsd IS NULL, abs(net_bb), pot)) DESC NULLS LAST, hand""")
        return found.hand[found.is_slow].tolist(), found.hand[~found.is_slow].tolist()

    def _table(self, query: str) -> pd.DataFrame:
        return self._selection.table(self._start + query, **self._values)
