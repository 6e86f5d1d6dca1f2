"""What the readers of PioSOLVER's and TexasSolver's files share."""

import re
from collections.abc import Callable, Iterable
from typing import Any

from polarize.betting.rules import POSTFLOP, SEATS, BetOptions, Change
from polarize.core.cards import STREETS
from polarize.core.errors import quote
from polarize.files.document import Document
from polarize.ranges.formats.solver_settings import Setting
from polarize.spots.spot_files.settings import Settings

OptionsAt = Callable[[str, int], BetOptions]  # by street and player

# 37,5 and 2,5x are more likely one size each than two.
_DECIMAL_COMMA = re.compile(r"(?<![\d.])(?:\d+,\d(?![\w.])|\d,\d+x)")


def each_once(document: Document, keyed: Iterable[tuple[str, Setting]]) -> dict[str, Setting]:
    """Refuse a key that is given twice with two values, since nothing says which is meant."""
    found: dict[str, Setting] = {}
    for key, setting in keyed:
        first = found.setdefault(key, setting)
        if first.text.lower().split() != setting.text.lower().split():
            raise document.error(
                setting.line,
                f"{quote(setting.key)} is {quote(setting.text)} here, and {quote(first.text)} on "
                f"line {first.line}. Keep one.",
                setting.key,
            )
    return found


def size_words(document: Document, line: int, text: str) -> list[str]:
    """Split sizes at commas, semicolons or spaces."""
    text = re.sub(r"(?<=\d) +(?=[%x](?![a-z]))", "", text.lower())
    if doubtful := _DECIMAL_COMMA.search(text):
        written = doubtful[0]
        advice = f"Write {written.replace(',', '.')} for one size, or {written.replace(',', ', ')}."
        raise document.error(line, f"{quote(written)} may have a decimal comma. {advice}", written)
    return re.findall(r"[^\s,;]+", text)


def settings_from(document: Document, values: dict[str, Any], options_at: OptionsAt) -> Settings:
    """Such a file gives the whole tree: a player with no sizes on a street does not bet there."""
    missing = tuple(key for key in (*SEATS, "pot", "stack") if key not in values)
    settings = Settings({**values, "donk": True, "allin_raise": False}, missing=missing)
    cards = len(re.findall("[cdhs♣♦♥♠]", str(values.get("board", "")).lower()))
    silent = []
    for street in POSTFLOP:
        both = [options_at(street, player) for player in range(2)]
        for player, options in enumerate(both):
            settings.changes += [
                Change(*item, street, SEATS[player]) for item in options._asdict().items()
            ]
        if STREETS[street] >= cards and not any(one.bets or one.donk_sizes for one in both):
            silent.append(street)
    if silent:
        document.warn(0, f"It has no sizes for the {' or '.join(silent)}, so nobody bets there.")
    return settings
