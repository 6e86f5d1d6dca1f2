"""The questions that are put to a store, about those of its hands that pass some filters."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from polarize.betting.preset_spots import NEAR_THE_STACK
from polarize.core.arrays import Floats
from polarize.core.errors import InputError, quote
from polarize.hands.hand import Hand
from polarize.hands.seating import Lineup
from polarize.hands.statistics.counting import STATS
from polarize.hands.store.rereading import LISTED, listed, stored_hands
from polarize.hands.store.tables import HandStore

_TESTS = {
    "since": "time >= $since",
    "before": "time < $before",
    "site": "contains(lower(site), lower($site))",
    "stakes": "abs(big_blind - $stakes) < 1e-9",
    "players": "players = $players",
    "game": "game = $game",
    "pot_type": """if(
        contains(preflop, 'r'),
        ['raised', '3bet', '4bet'][least(len(preflop) - len(replace(preflop, 'r', '')), 3)],
        if(flop_players > 0, 'limped', NULL)
    ) = $pot_type""",
    "flop_players": "flop_players = $flop_players",
    "texture": "list_has_all(string_split(texture, ' '), $texture)",
    "hands": f"hand IN {LISTED}",
}
_OF_THE_PLAYER = {
    "seat": "seat = $seat",
    "holding": "cards IN (SELECT unnest(string_split($holding, ' ')))",
    "result": "if($result = 'won', net_bb > 1e-9, net_bb < -1e-9)",
}
DEALT, DEALT_OR_SHOWN = "dealt", "cards IS NOT NULL"
CAN_BE_MARKED = "mine AND cards IS NOT NULL AND (decides OR vpip IS NOT NULL)"
_TIME = "strftime(time, '%Y-%m-%d %H:%M:%S') AS time"


class Filters(NamedTuple):
    """Which hands count. None lets all pass."""

    since: datetime | None = None
    before: datetime | None = None
    site: str | None = None  # a part of its name
    stakes: float | None = None  # the big blind
    players: int | None = None
    game: str | None = None
    pot_type: str | None = None
    flop_players: int | None = None
    texture: tuple[str, ...] | None = None  # all of which the flop has
    seat: str | None = None
    holding: str | None = None  # combos, between spaces
    result: str | None = None
    hands: str | None = None  # their keys, as `listed` writes them


class Stake(NamedTuple):
    """The games of one site that share a rake."""

    site: str
    game: str
    currency: str | None
    big_blind: float


class PreflopSeat(NamedTuple):
    """A seat of the player's, with the betting before the flop."""

    hand: int
    place: int
    hand_class: str
    preflop: str
    lineup: Lineup
    stake: Stake


class Selection:
    """Some of the hands that a store holds now, and the player whom they are about.

    That is the one with any of the `names`, or with none whoever's history a hand is. In its SQL,
    `chosen` are those hands, and `seated` their players, of whom some are `mine`.
    """

    def __init__(self, store: HandStore, filters: Filters, names: tuple[str, ...] = ()) -> None:
        self.store, self.filters, self.names = store, filters, names
        given = {key: value for key, value in filters._asdict().items() if value is not None}
        with store.opened() as connection:
            query = "SELECT coalesce(max(hand), 0), count(*) FROM hands"
            last, self.stored = connection.execute(query).fetchall()[0]
        self._values = given | {f"name{k}": name for k, name in enumerate(names)}
        is_named = f"player IN ({', '.join(f'$name{k}' for k in range(len(names)))})"
        own = [_OF_THE_PLAYER[key] for key in given if key in _OF_THE_PLAYER]
        is_mine = " AND ".join([is_named if names else "hero", *own])
        tests = [f"hand <= {last}", *(_TESTS[key] for key in given if key in _TESTS)]
        tests += [f"hand IN (SELECT hand FROM players WHERE {is_mine})"] if own else []
        self._start = f"""
            WITH chosen AS NOT MATERIALIZED (
                FROM hands WHERE {" AND ".join(tests)}
            ), seated AS NOT MATERIALIZED (
                SELECT *, coalesce({is_mine}, false) AS mine FROM players JOIN chosen USING (hand)
            )"""
        self.games = self._games()

    def among(self, hands: Iterable[int]) -> "Selection":
        """Return those of these hands, by their keys, that pass the filters too."""
        return Selection(
            self.store, self.filters._replace(hands=listed(hands)["hands"]), self.names
        )

    def table(self, query: str, **values: object) -> pd.DataFrame:
        """A value that is a table goes by its name in the query, and any other by $name."""
        tables = {name: one for name, one in values.items() if isinstance(one, pd.DataFrame)}
        values = {name: one for name, one in values.items() if name not in tables}
        with self.store.opened() as connection:
            for name, table in tables.items():
                connection.register(name, table)
            return connection.execute(self._start + query, self._values | values).df()

    def rows(self, query: str, **values: object) -> list[tuple[Any, ...]]:
        with self.store.opened() as connection:
            return connection.execute(self._start + query, self._values | values).fetchall()

    def _games(self) -> pd.DataFrame:
        """By site and kind of game: the hands, and their first and last time."""
        return self.table("""
            SELECT site, game, count(*) AS hands, min(time) AS first, max(time) AS last
            FROM chosen GROUP BY ALL ORDER BY hands DESC, site, game""")

    def undated(self) -> int:
        """Return how many hands have no date, and pass the other filters."""
        others = Selection(self.store, self.filters._replace(since=None, before=None), self.names)
        return others.rows("SELECT count(*) FROM chosen WHERE time IS NULL")[0][0]

    def commonest_names(self, most: int) -> list[str]:
        """Return the commonest in the whole store."""
        query = f"SELECT player FROM players GROUP BY ALL ORDER BY count(*) DESC, 1 LIMIT {most}"
        return [name for (name,) in self.rows(query)]

    def has(self, name: str) -> bool:
        return bool(self.rows("SELECT 1 FROM players WHERE player = $name LIMIT 1", name=name))

    def heroes(self) -> list[tuple[str, int, int]]:
        """Return each one's name and hands, and how many of those the presets are not for."""
        rows = self.rows(f"""
            SELECT {"''" if self.names else "player"} AS name, count(*),
                count(*) FILTER (players = 2 OR stack_bb < {NEAR_THE_STACK[0]})
            FROM seated WHERE mine GROUP BY name ORDER BY count(*) DESC, min(hand), name""")
        return [(" or ".join(self.names) or name, hands, unlike) for name, hands, unlike in rows]

    def choices(self) -> list[tuple[str, str | None, int]]:
        """Return each run of preflop choices, with a class that was dealt face up, and a count."""
        return self.rows("""
            SELECT choices, if(dealt, hand_class, NULL), count(*)
            FROM seated WHERE mine AND choices <> '' GROUP BY ALL""")

    @property
    def pool(self) -> str:
        """Which seats are the pool's. Where all cards are dealt, everyone is."""
        return "NOT mine" if self.rows("SELECT 1 FROM seated WHERE NOT mine LIMIT 1") else "true"

    def bettings(
        self, whose: str, most: int = 2**62
    ) -> list[tuple[str, list[str], list[float], list[bool]]]:
        """Return each hand's preflop betting, positions and stacks, and which seats are `whose`.

        Of more than the `most`, the latest count.
        """
        latest = f"SELECT hand FROM chosen WHERE NOT straddled ORDER BY hand DESC LIMIT {most}"
        return self.rows(f"""
            SELECT any_value(preflop), list(position ORDER BY place), list(stack_bb ORDER BY place),
                list({whose} ORDER BY place)
            FROM seated WHERE hand IN ({latest}) GROUP BY hand""")

    def postflop_moves(self, whose: str) -> list[tuple[str, int]]:
        query = f"SELECT postflop, count(*) FROM seated WHERE {whose} AND postflop <> '' GROUP BY 1"
        return self.rows(query)

    def stats(self) -> list[tuple[Any, ...]]:
        """Return the game, whether it is the player's, and each statistic's count and chances."""
        counts = ", ".join(f"coalesce(sum({s}::INTEGER), 0), count({s})" for s in STATS)
        return self.rows(f"SELECT game, mine, {counts} FROM seated GROUP BY ALL ORDER BY 1, 2 DESC")

    def winnings(self) -> pd.DataFrame:
        """Return the player's hands whose result is known, in the order of time."""
        return self.table("""
            SELECT game, net_bb, allin_bb, coalesce(wtsd, false) AS showdown
            FROM seated WHERE mine AND net_bb IS NOT NULL ORDER BY time, hand, place""")

    def hands(self) -> pd.DataFrame:
        """Position and cards are given where the hand has just one of the player's seats."""
        return self.table(f"""
            SELECT hand_id, file, players, board, pot, position, cards,
                if(coalesce(saw_the_flop, true), spot, NULL) AS spot, line,
                site, {_TIME}, game, big_blind, currency, table_size,
                round(rake, 9) + 0.0 AS rake_bb
            FROM chosen LEFT JOIN (
                SELECT hand, any_value(position) AS position, any_value(cards) AS cards,
                    bool_and(wtsd IS NOT NULL) AS saw_the_flop
                FROM seated WHERE mine GROUP BY hand HAVING count(*) = 1
            ) USING (hand) ORDER BY hand""")

    def results(self) -> pd.DataFrame:
        return self.table(f"""
            SELECT hand_id, site, {_TIME}, big_blind, player, seat,
                net_bb + 0.0 AS net_bb, allin_bb + 0.0 AS allin_bb, game
            FROM seated ORDER BY hand, place""")

    def preflops(self, known: str = DEALT) -> list[PreflopSeat]:
        """Return those whose cards are `known`."""
        rows = self.rows(f"""
            SELECT hand, place, hand_class, preflop, stacks, antes, posted, heads, has_both,
                site, game, currency, big_blind
            FROM seated JOIN (
                SELECT hand, list(stack_bb ORDER BY place) AS stacks,
                    list(coalesce(ante_bb, 0) ORDER BY place) AS antes,
                    list(coalesce(posted_bb, 0) ORDER BY place) AS posted,
                    list(bounty ORDER BY place) FILTER (bounty IS NOT NULL) AS heads,
                    bool_or(position = 'sb') AS has_both
                FROM seated GROUP BY hand
            ) USING (hand) WHERE mine AND {known} ORDER BY hand, place""")
        return [
            PreflopSeat._make((*row[:4], Lineup._make(row[4:9]), Stake._make(row[9:])))
            for row in rows
        ]

    def raked_pots(self) -> dict[Stake, tuple[Floats, Floats, Floats]]:
        """Return the pots that saw a flop, what each paid, and how many are alike.

        They are of the whole store, since a filter does not change a site's rake.
        """
        rows = self.rows("""
            SELECT site, game, currency, big_blind, list(pot), list(fees), list(alike) FROM (
                SELECT site, game, currency, big_blind, round(pot, 2) AS pot,
                    round(greatest(fees, 0), 3) AS fees, count(*) AS alike
                FROM hands WHERE board IS NOT NULL AND fees IS NOT NULL AND game <> 'tournament'
                GROUP BY ALL
            ) GROUP BY ALL""")
        return {
            Stake(*row[:4]): (np.array(row[4]), np.array(row[5]), np.array(row[6])) for row in rows
        }

    def before_the_last_table(self) -> set[int]:
        """Return the hands of tournaments with several tables, after which chips came or went."""
        rows = self.rows("""
            SELECT hand FROM (
                SELECT hand FROM hands JOIN (
                    SELECT hand, sum(stack_bb) AS stacks FROM players
                    WHERE hand IN (SELECT hand FROM hands WHERE tournament IS NOT NULL)
                    GROUP BY hand
                ) USING (hand)
                WINDOW own AS (PARTITION BY site, tournament)
                QUALIFY max(table_number) OVER own > 1 AND abs(
                    stacks * big_blind / arg_max(stacks * big_blind, (time, hand)) OVER own - 1
                ) > 0.01
            ) SEMI JOIN chosen USING (hand)""")
        return {hand for (hand,) in rows}

    def pots(self, known: str = DEALT) -> pd.DataFrame:
        """Return those in which the player has a decision after the flop, with cards `known`."""
        return self.table(f"""
            SELECT hand, identity, pot, list(place) AS places,
                site, game, currency, big_blind, players
            FROM seated
            WHERE mine AND {known} AND decides
            GROUP BY ALL ORDER BY hand""")

    def seats_in(self, hands: Iterable[int]) -> dict[tuple[int, int], tuple[str, ...]]:
        """By hand and place: its number, the player, their cards and class, and the board."""
        rows = self.among(hands).rows(
            "SELECT hand, place, hand_id, player, cards, hand_class, board FROM seated WHERE mine"
        )
        return {row[:2]: row[2:] for row in rows}

    def read(self, numbers: Sequence[int]) -> Iterator[Hand]:
        """Yield hands that kept their text, by their keys."""
        with self.store.opened() as connection:
            found = stored_hands(connection, numbers)
        for number in numbers:
            if not isinstance(hand := found[number], Hand):
                problem = f"The stored hand {quote(hand.hand_id)} cannot be read. {hand.reason}"
                raise InputError(problem)
            yield hand
