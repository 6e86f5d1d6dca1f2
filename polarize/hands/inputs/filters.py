"""The keyword arguments that say which played hands count."""

import re
from collections.abc import Callable, Iterable, Mapping
from datetime import date, datetime, timedelta
from typing import Any, TypedDict

from polarize.core import checks
from polarize.core.cards import COMBO_NAMES
from polarize.core.errors import InputError, printable, quote
from polarize.files.paths import FilePath
from polarize.hands.hand import Played
from polarize.hands.store.selection import Filters
from polarize.spots.ranges import RangeLike, as_range
from polarize.strength.texture import TEXTURES
from polarize.table.lines import parse_seat

GAMES = tuple(kind.value for kind in Played)
POT_TYPES = ("limped", "raised", "3bet", "4bet")
_RANK_WORDS = {"ace": "a", "king": "k", "queen": "q", "jack": "j", "ten": "t", "10": "t"}
_DAYS_AGO = {"today": 0, "yesterday": 1}
MOST_PLAYERS = 23  # for whom a deck has cards


class HandOptions(TypedDict, total=False):
    """The store, the player and the filters."""

    player: str | Iterable[str] | None
    db: FilePath | None
    since: str | date | None
    until: str | date | None
    site: str | None
    stakes: float | str | None
    players: int | None
    game: str | None
    seat: str | None
    pot_type: str | None
    flop_players: int | None
    texture: str | None
    holding: RangeLike | None
    result: str | None


def filters_of(given: Mapping[str, Any]) -> Filters:
    since, until, site, stakes, players, game = map(
        given.get, ("since", "until", "site", "stakes", "players", "game")
    )
    found = Filters(
        None if since is None else _span(since)[0],
        None if until is None else _span(until)[1],
        None if site is None else printable(str(site)).strip(),
        None if stakes is None else _big_blind(stakes),
        None if players is None else checks.whole("The players", players, 2, MOST_PLAYERS),
        None if game is None else checks.choice("a kind of game", game, GAMES),
        **{key: read(given[key]) for key, read in _READERS.items() if given.get(key) is not None},
    )
    if found.since and found.before and found.since >= found.before:
        problem = f"`since` is {quote(since)}, which is after `until`, {quote(until)}."
        raise InputError(problem, arguments=("since", "until"))
    return found


def _pot_type(given: object) -> str:
    return checks.choice("a kind of pot", str(given).replace("-", ""), POT_TYPES)


def read_texture(given: object) -> tuple[str, ...]:
    """Several words may stand between commas, and "ace high" is `a-high`."""
    words = []
    for word in str(given).lower().split(","):
        word = "-".join(word.split())
        if word.endswith("-high") and (rank := word.removesuffix("-high")) in _RANK_WORDS:
            word = f"{_RANK_WORDS[rank]}-high"
        words.append(checks.choice("a texture", word, TEXTURES))
    return tuple(words)


def _holding(given: RangeLike) -> str:
    return " ".join(COMBO_NAMES[as_range(given).weights > 0])


_READERS: dict[str, Callable[[Any], Any]] = {
    "pot_type": _pot_type,
    "flop_players": lambda count: checks.whole("The players on the flop", count, 2, MOST_PLAYERS),
    "texture": read_texture,
    "seat": parse_seat,
    "holding": _holding,
    "result": lambda result: checks.choice("a result", result, ("won", "lost")),
}


def names_of(given: Mapping[str, Any]) -> tuple[str, ...]:
    """Return the player's, as a store keeps them."""
    named = () if given.get("player") is None else checks.one_or_many(given["player"])
    return tuple(dict.fromkeys(printable(str(name)) for name in named))


def _span(given: object) -> tuple[datetime, datetime]:
    """Return the start and the end of a day, or of a second."""
    text = str(given).strip().replace("/", "-")
    if text.lower() in _DAYS_AGO:
        text = str(date.today() - timedelta(days=_DAYS_AGO[text.lower()]))
    try:
        start = datetime.fromisoformat(text).replace(tzinfo=None)
        return start, start + (timedelta(seconds=1) if ":" in text else timedelta(days=1))
    except (ValueError, OverflowError):
        advice = "Write one as 2024-01-31, or today or yesterday."
        raise InputError(f"{quote(given)} is no date. {advice}") from None


def _big_blind(given: object) -> float:
    """Of stakes such as $0.10/$0.25, the last counts."""
    if not (found := re.fullmatch(r"(?:.*/)?\s*[$€£]?([\d.]+)\s*[$€£]?", str(given).strip())):
        raise InputError(f"{quote(given)} is no big blind. Write one as 0.25, or as 0.10/0.25.")
    return checks.positive("The big blind", found[1])
