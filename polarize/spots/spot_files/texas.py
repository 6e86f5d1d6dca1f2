"""TexasSolver's parameter file: a command and its value on each line."""

import re
from typing import Any

from polarize.betting.rules import SEATS, BetOptions
from polarize.betting.size import BETS, RAISES, WHOLE_STACK, Size, parse_sizes
from polarize.core import checks
from polarize.core.errors import listing, quote
from polarize.core.limits import MAX_RAISES
from polarize.files.document import Document
from polarize.ranges.formats.solver_settings import Setting, texas_settings
from polarize.ranges.range import Range
from polarize.spots.spot_files.other_solvers import each_once, settings_from, size_words
from polarize.spots.spot_files.settings import Settings

USUAL_WAGERS = 4  # on a street, with the first bet
_VALUES = {
    "set_board": "board",
    "set_pot": "pot",
    "set_effective_stack": "stack",
    "set_allin_threshold": "allin_threshold",
}
_SIZES = re.compile(r"(oop|ip)\W+(flop|turn|river)\W+(bet|raise|donk|allin)\b(.*)", re.IGNORECASE)
_SIZE = re.compile(r"(\d+\.?\d*|\.\d+)([x%]?)")


def read(document: Document) -> Settings:
    values: dict[str, Any] = {}
    sizes: dict[str, tuple[Size, ...]] = {}
    wagers, unfollowed = USUAL_WAGERS, []
    keyed = ((_key(document, setting), setting) for setting in texas_settings(document))
    for key, setting in each_once(document, keyed).items():
        if key in _VALUES:
            values[_VALUES[key]] = setting.text
        elif (seat := key.removeprefix("set_range_")) in SEATS:
            name = f"{document.origin}#{seat.upper()}"
            values[seat] = Range(setting.weights(document), name, "texassolver")
        elif setting.key.lower() == "set_bet_sizes":
            sizes[key] = _sizes(document, setting)
        elif key == "set_raise_limit":
            limit = int(setting.text) if re.fullmatch("[0-9]{1,9}", setting.text) else setting.text
            wagers = checks.whole(
                "set_raise_limit, which counts the bet too,", limit, 1, MAX_RAISES
            )
        elif setting.key.lower() not in ("build_tree", "start_solve"):
            unfollowed.append(quote(f"{setting.key} {setting.text}".strip()))
    if unfollowed:
        document.warn(0, f"These are not followed: {listing(unfollowed, 20)}.")

    def options(street: str, player: int) -> BetOptions:
        """Here the all-in is a choice at each of the player's decisions, other sizes or not."""
        kinds = ("bet", "raise", "donk", "allin")
        bets, raises, donks, all_in = (
            sizes.get(f"{SEATS[player]} {street} {k}", ()) for k in kinds
        )
        return BetOptions(bets + all_in, raises + all_in, wagers - 1, donks + all_in)

    settings = settings_from(document, values, options)
    settings.threshold_counts_the_pot = True
    return settings


def _key(document: Document, setting: Setting) -> str:
    """Return what a command sets. One that is not followed may come any number of times."""
    command = setting.key.lower()
    if command == "set_bet_sizes":
        return " ".join(_size_parts(document, setting)[:3])
    is_followed = command in _VALUES or command.startswith(("set_range_", "set_raise_limit"))
    return command if is_followed else f"{command} {setting.text}"


def _size_parts(document: Document, setting: Setting) -> list[str]:
    if not (found := _SIZES.fullmatch(setting.text)):
        problem = f"{quote(setting.text)} is not like oop,flop,bet,33,75."
        raise document.error(setting.line, problem, setting.text)
    return [part.lower() for part in found.groups()]


def _sizes(document: Document, setting: Setting) -> tuple[Size, ...]:
    _, _, kind, listed = _size_parts(document, setting)
    if kind == "allin":
        return (WHOLE_STACK,)
    sizes = []
    for word in size_words(document, setting.line, listed):
        if not (found := _SIZE.fullmatch(word)):
            problem = f"The size {quote(word)} is not a percent of the pot, such as 75."
            raise document.error(setting.line, problem, word)
        sizes.append(word if found[2] else f"{word}%")
        if found[2] == "x" and kind == "raise":
            document.warn(
                setting.line,
                f"TexasSolver's window and its console read {quote(word)} differently. Here it is "
                f"a raise to {found[1]} times the bet. A percent means the same in all three.",
            )
    return parse_sizes(sizes, RAISES if kind == "raise" else BETS)
