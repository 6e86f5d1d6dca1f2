"""The flop of each pair of seats in a 100 BB six-max game, after one, two or three raises."""

import re
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from polarize.betting.like_spots import Standing
from polarize.betting.rules import seats_of
from polarize.ranges.presets import POSITIONS, preset_name
from polarize.ranges.range import Range
from polarize.reports.words import seat_label

STACK = 100
NEAR_THE_STACK = (70, 150)
OPEN, SMALL_BLINDS_OPEN = 2.5, 3
THREEBET_TIMES, THREEBET_OUT_OF_POSITION = 3, 11
FOURBET_TIMES = 2.3

_BLINDS = {"sb": 0.5, "bb": 1.0}
_ALIASES = {"bb-call-vs-btn": "bb-call", "bb-threebet-vs-btn": "bb-threebet"}
_AFTER_THE_FLOP = (*POSITIONS[-2:], *POSITIONS[:-2])
TABLE_SEATS = ("utg", "utg1", "utg2", "lj", "hj", "co", "btn", "sb", "bb")  # in the order of play


class PresetSpot(NamedTuple):
    """The flop that two seats reach after a usual line before it."""

    seats: tuple[str, str]  # out of position, and in it
    ranges: tuple[str, str]
    pot: float
    stack: float


def spot_name(opener: str, other: str, raises: int) -> str:
    return f"{opener}-vs-{other}" if raises == 1 else f"{opener}-vs-{other}-{raises + 1}bet"


def table_seat(held: Range) -> str:
    """Return the seat that a preset, a table's range or an edited one is of, and else nothing."""
    seat = re.split("[- ]", held.name)[0]
    return seat if held.format in ("preset", "table", "edited") and seat in TABLE_SEATS else ""


def seat_names(ranges: Sequence[Range]) -> tuple[str, ...]:
    """Call the players BB and BTN where presets or a table say so, and else OOP and IP."""
    seats = tuple(map(table_seat, ranges))
    is_in_order = seats in combinations((*TABLE_SEATS[-2:], *TABLE_SEATS[:-2]), len(seats))
    is_heads_up = seats == ("bb", "sb") and all(held.format != "preset" for held in ranges)
    return tuple(map(seat_label, seats if is_in_order or is_heads_up else seats_of(len(seats))))


def standing_of(ranges: Sequence[Range], seat: int) -> Standing | None:
    """Return a player's kind of pot and role in it, where the ranges are a preset spot's."""
    names = tuple(re.split("[@ ]", held.name)[0] for held in ranges)
    for name, spot in SPOTS.items():
        if names in (spot.ranges, tuple(_ALIASES.get(one, one) for one in spot.ranges)):
            raises = 3 if name.endswith("4bet") else 2 if name.endswith("3bet") else 1
            return Standing.after(raises, raised_last="-call" not in names[seat])
    return None


def _spot(opener: str, other: str, raises: int) -> PresetSpot:
    oop, ip = sorted((opener, other), key=_AFTER_THE_FLOP.index)
    opened = SMALL_BLINDS_OPEN if opener == "sb" else OPEN
    threebet = THREEBET_TIMES * opened if other == ip else THREEBET_OUT_OF_POSITION
    size = (opened, threebet, FOURBET_TIMES * threebet)[raises - 1]
    raiser, caller = (opener, other) if raises % 2 else (other, opener)
    ranges = {
        raiser: preset_name(raiser, caller, raises - 1, "raise"),
        caller: preset_name(caller, raiser, raises, "call"),
    }
    dead = sum(blind for seat, blind in _BLINDS.items() if seat not in ranges)
    stakes = round(2 * size + dead, 9), round(STACK - size, 9)
    return PresetSpot((oop, ip), (ranges[oop], ranges[ip]), *stakes)


SPOTS = {
    spot_name(*pair, raises): _spot(*pair, raises)
    for raises in (1, 2, 3)
    for pair in combinations(POSITIONS, 2)
}
