"""What a PokerNow log tells only as a whole: who is who, whose it is, and its kind of game."""

import math
import re
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

START = re.compile(r"-- starting hand #(\d+)(?: +\(id: (\w+)\))?(.*?)(?:\(dealer: (\".*\")\))? --")

_CHIPS = r"(\d{1,15}(?:\.\d+)?)"
_OWN = re.compile(r"Your hand is (.*)")
_SHOWS = re.compile(r'(".*") shows a (.*)\.')
_NEW_ID = re.compile(r'The player ".*" changed the ID from ([\w-]+) to ([\w-]+)')
_BIG_BLIND = re.compile(
    rf"(?:The game's big blind was changed .* to|\".*\" posts a big blind of) {_CHIPS}\.?$"
)
_COMES_OR_GOES = re.compile(rf'The player ".*" (joined|quits) the game with a stack of {_CHIPS}')
_OF_A_TOURNAMENT = re.compile(r"(?i)the rebuy decision|^[^\"]*tournament")


class Row(NamedTuple):
    """One line of a log."""

    entry: str
    time: str


def games_in(rows: list[Row]) -> Iterator["HomeGame"]:
    """Yield each game of a log.

    Logs may be joined with no heading between them. Then the hands' numbers start again.
    """
    marks = (row.entry for row in rows if row.entry.startswith(("-- starting", "-- ending")))
    is_oldest_first = next(marks, "").startswith("-- starting") and rows[0].time < rows[-1].time
    game, last = list[Row](), 0
    for row in rows if is_oldest_first else reversed(rows):
        if start := START.match(row.entry):
            if int(start[1][:15]) <= last:
                yield HomeGame(game)
                game = []
            last = int(start[1][:15])
        game.append(row)
    yield HomeGame(game)


class HomeGame:
    """The rows of one game, the oldest first. A hand has all of them up to the next hand."""

    def __init__(self, rows: list[Row]) -> None:
        self._rows, self.hands = rows, list[list[Row]]()
        self._blind_rows: list[Row | None] = []  # the last to tell it, by the end of each hand
        self._first_ids: dict[str, str] = {}
        blind, is_over = None, True
        for row in rows:
            if START.match(row.entry):
                self.hands.append([])
                self._blind_rows.append(blind)
                is_over = False
            elif _BIG_BLIND.match(row.entry):
                blind = row
                if not is_over:
                    self._blind_rows[-1] = row
            elif change := _NEW_ID.match(row.entry):
                self._first_ids[change[2]] = self._first_ids.get(change[1], change[1])
            is_over = is_over or row.entry.startswith("-- ending hand")
            if self.hands:
                self.hands[-1].append(row)
        first = next(filter(None, self._blind_rows), None)
        self._blind_rows = [row or first for row in self._blind_rows]

    def person(self, name: str) -> str:
        """Return the first id of the player who is written so. Names and ids both change."""
        own = name[1:-1].rpartition(" @ ")[2]
        return self._first_ids.get(own, own)

    @cached_property
    def owner(self) -> str | None:
        """The person who has shown the very cards that the log calls yours."""
        for hand in self.hands:
            own = next((found[1] for row in hand if (found := _OWN.match(row.entry))), "")
            for shown in (found for row in hand if (found := _SHOWS.fullmatch(row.entry))):
                if set(shown[2].split(", ")) <= set(own.split(", ")):
                    return self.person(shown[1])
        return None

    @cached_property
    def big_blinds(self) -> list[float]:
        """Each hand's, or 0 where no row tells it."""
        found = (row and _BIG_BLIND.match(row.entry) for row in self._blind_rows)
        return [float(one[1]) if one else 0.0 for one in found]

    def rows_needed_by(self, place: int) -> list[Row]:
        """Return what a hand needs of the other hands' rows, to be read by itself."""
        row = self._blind_rows[place]
        is_a_bomb_pot = any("(bomb pot bet)" in one.entry for one in self.hands[place])
        return [row] if row and is_a_bomb_pot else []

    @cached_property
    def is_a_tournament(self) -> bool:
        is_named = any(_OF_A_TOURNAMENT.search(row.entry) for row in self._rows)
        return is_named or self._is_a_sit_and_go()

    def _is_a_sit_and_go(self) -> bool:
        """All join at once with equal stacks, the blinds rise, and one quits with every chip.

        A log that was saved before the end needs two rises, since a cash game may have one.
        """
        later = [row for hand in self.hands[1:] for row in hand]
        joined, left = _stacks("joined", self._rows), _stacks("quits", self._rows)
        rises = sum(before < after for before, after in pairwise(self.big_blinds))
        if len(joined) < 2 or len(set(joined)) > 1 or _stacks("joined", later) or not rises:
            return False
        if not (kept := [stack for stack in left if stack]):
            return rises > 1
        return len(kept) == 1 and math.isclose(kept[0], sum(joined))


def _stacks(verb: str, rows: list[Row]) -> list[float]:
    found = (_COMES_OR_GOES.match(row.entry) for row in rows)
    return [float(one[2]) for one in found if one and one[1] == verb]
