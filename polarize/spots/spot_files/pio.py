"""PioSOLVER's tree text: a line `#Key#value` for each setting."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from polarize.betting.rules import IP, BetOptions
from polarize.betting.size import BETS, RAISES, WHOLE_STACK, Size, Unit
from polarize.core.checks import LARGEST
from polarize.core.errors import InputError, quote
from polarize.core.limits import MAX_RAISES
from polarize.files.document import Document
from polarize.ranges.formats.solver_settings import Setting, pio_settings
from polarize.ranges.range import Range
from polarize.ranges.text import number_of
from polarize.spots.spot_files.other_solvers import each_once, settings_from, size_words
from polarize.spots.spot_files.settings import Settings

_VALUES = {"board": "board", "pot": "pot", "effectivestacks": "stack"}
_RANGES = {"range0": "oop", "range1": "ip"}
_RAKE = {"rake.fraction": "rake", "rake.cap": "rake_cap"}
_ALL_IN_LIMIT = "addallinonlyiflessthanthistimesthepot"
_STREET_KEY = re.compile(
    r"(flop|turn|river)config(ip)?\.(betsize|raisesize|donkbetsize|addallin|dont3bet)"
)
_FOLLOWED = (
    "treebuilding",
    "type",
    "rake.enabled",
    "allinthreshold",
    _ALL_IN_LIMIT,
    *_VALUES,
    *_RANGES,
    *_RAKE,
)
_ON, _OFF = ("true", "1", "yes", "on"), ("false", "0", "no", "off", "")
_SIZE = re.compile(r"(\d+\.?\d*|\.\d+)([cx%]?)|([1-9]?)e|a|ai|all-?in")


def read(document: Document) -> Settings:
    written = each_once(document, ((one.key.lower(), one) for one in pio_settings(document)))
    written = {key: setting for key, setting in written.items() if setting.text}
    file = _TreeText(document, written)
    file.refuse_other_games()
    values: dict[str, Any] = {"allin_threshold": file.percent("allinthreshold") or 1}
    for key, setting in written.items():
        if key in _VALUES:
            values[_VALUES[key]] = setting.text
        elif key in _RANGES:
            name = f"{document.origin}#{_RANGES[key].upper()}"
            values[_RANGES[key]] = Range(setting.weights(document), name, "pio-tree")
        elif key in _RAKE and file.is_on("rake.enabled"):
            values[_RAKE[key]] = setting.text
        elif not (key in _FOLLOWED or _STREET_KEY.fullmatch(key) or setting.text.lower() in _OFF):
            document.warn(setting.line, f"The setting {quote(setting.key)} is not followed.")
    return settings_from(document, values, file.options)


class _TreeText(NamedTuple):
    """The settings of one file, by their keys in lower case."""

    document: Document
    written: Mapping[str, Setting]

    def refuse_other_games(self) -> None:
        game = self.written.get("type")
        if game and re.sub(r"\W", "", game.text.lower()) not in ("nolimit", "nl"):
            raise self._error(game, "and polarize solves only no-limit hold'em")
        if self.is_on("icm.enabled"):
            raise self._error(
                self.written["icm.enabled"], "and polarize solves flops only for chips"
            )

    def is_on(self, key: str) -> bool:
        setting = self.written.get(key)
        if setting and setting.text.lower() not in (*_ON, *_OFF):
            raise self._error(setting, "which is neither True nor False")
        return setting is not None and setting.text.lower() in _ON

    def percent(self, key: str) -> float | None:
        if not (setting := self.written.get(key)):
            return None
        share = number_of(setting.text, percent=True)
        if share is None or share <= 0.01:
            raise self._error(setting, "where Pio has a percent, such as 67")
        return share

    def options(self, street: str, player: int) -> BetOptions:
        config = f"{street}configip." if player == IP else f"{street}config."
        kinds = ("betsize", "raisesize", "donkbetsize")
        bets, raises, donks = (self._sizes(config + kind) for kind in kinds)
        # The all-in joins a player's other sizes, and makes no bet where there is none.
        allin_under = (
            (self.percent(_ALL_IN_LIMIT) or LARGEST) if self.is_on(config + "addallin") else 0
        )
        most_raises = 1 if self.is_on(config + "dont3bet") else MAX_RAISES
        return BetOptions(bets, raises, most_raises, donks, allin_under)

    def _sizes(self, key: str) -> tuple[Size, ...]:
        if not (setting := self.written.get(key)):
            return ()
        words = size_words(self.document, setting.line, setting.text)
        sizes = [
            self._size(word, setting.line, is_a_raise=key.endswith("raisesize")) for word in words
        ]
        return tuple(dict.fromkeys(sizes))

    def _size(self, word: str, line: int, is_a_raise: bool) -> Size:
        """A bare number is a percent, c counts chips, x the call, and 2e is all-in in two bets."""
        if not (found := _SIZE.fullmatch(word)):
            forms = "a percent, chips (40c), a multiple (2.5x), e, 2e or a"
            raise self.document.error(line, f"The size {quote(word)} is not {forms}.", word)
        number, unit, bets = found.groups()
        if bets is not None:
            return Size(int(bets), Unit.GEOMETRIC_OVER) if bets else Size(1.0, Unit.GEOMETRIC)
        if number is None:
            return WHOLE_STACK
        size = Size.parse(
            number + {"c": "bb", "x": "x"}.get(unit, "%"), RAISES if is_a_raise else BETS
        )
        return size._replace(unit=Unit.CALL_MULTIPLE) if unit == "x" else size

    def _error(self, setting: Setting, why: str) -> InputError:
        problem = f"{quote(setting.key)} is {quote(setting.text)}, {why}."
        return self.document.error(setting.line, problem, setting.text)
