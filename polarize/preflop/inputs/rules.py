"""Read a preflop spot's sizes, ante, rake and realization, and refuse those that make no game."""

from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

from polarize.betting.payoffs import Rake
from polarize.betting.state import BettingState
from polarize.core import checks, defaults
from polarize.core.cards import COMBOS
from polarize.core.errors import InputError, does_nothing, printable, warn
from polarize.files import paths
from polarize.files.decoding import decode
from polarize.preflop.inputs.realization import HIGHEST, read_realization
from polarize.preflop.rules import (
    BIG_BLIND,
    SIZE_NAMES,
    SIZES,
    SMALL_BLIND,
    SOLVED,
    PreflopRules,
    Realization,
)
from polarize.ranges.text import number_of

# Each line of raises that can happen.
_RAISES = {
    "sb": [("open_to", "threebet_to", "fourbet_to")],
    "btn": [
        ("open_to", "threebet_to", "fourbet_to"),
        ("open_to", "squeeze_to", "fourbet_to"),
        ("open_to", "threebet_to", "fourbet_bb_to"),
        ("open_to", "threebet_to", "cold_fourbet_to"),
    ],
}
_ALL_IN = ("allin", "all-in", "all in", "shove", "jam", "push")


def preflop_rules(
    spot: str,
    rules: Mapping[str, Any],
    folder: Path | None = None,
    arguments: Collection[str] = (),
) -> PreflopRules:
    """Check a spot's rules. Those left out, or None, take their defaults.

    `arguments` names those that the call itself gives, and no file.
    """
    given = {key: value for key, value in rules.items() if value is not None}
    sizes = _sizes(spot, given, arguments)
    _check_raises(spot, sizes)
    ante = checks.big_blinds("The ante", given.get("ante", defaults.ANTE), may_be_zero=True)
    rake = checks.rake(given.get("rake", defaults.RAKE))
    cap = (
        checks.big_blinds("The rake cap", given["rake_cap"], True) if "rake_cap" in given else None
    )
    checks.need_a_rake(rake, cap, "rake_cap" in arguments)
    realization = _realization(given.get("realization", defaults.REALIZATION), folder)
    return PreflopRules(sizes, ante, Rake(rake, cap), realization)


def _sizes(spot: str, given: Mapping[str, Any], arguments: Collection[str]) -> dict[str, float]:
    """In the small blind's spot, a default that the stack cannot cover is all-in."""
    *raises, (_, usual_stack) = SIZES[spot].items()
    stack = checks.big_blinds("The stack", given.get("stack", usual_stack))
    if stack <= BIG_BLIND:
        raise InputError(f"The stack must be above 1 big blind, not {stack:g}.")
    sizes: dict[str, float] = {}
    for key, usual in raises:
        size = given.get(key, min(usual, stack) if spot == "sb" else usual)
        size = stack if str(size).strip().lower() in _ALL_IN else size
        size = checks.big_blinds(f"The {SIZE_NAMES[key]} ({key})", size)
        if stack in sizes.values():
            if key in given and size != stack:
                problem = f"An earlier raise is all-in, so {_named(key, size)} does nothing."
                does_nothing(problem, (), key in arguments)
        elif size < stack or (size == stack and spot == "sb"):
            sizes[key] = size
        else:
            advice = 'Write "allin" for all of it.'
            if spot != "sb":
                advice = f'Set a smaller {key}: only the spot "sb" has all-in sizes.'
            raise _out_of_order(("stack", stack), (key, size), advice)
    return {**sizes, "stack": stack}


def _check_raises(spot: str, sizes: Mapping[str, float]) -> None:
    if sizes["open_to"] <= BIG_BLIND:
        raise InputError(f"The open (open_to) must be above 1 big blind, not {sizes['open_to']:g}.")
    short: dict[str, float] = {}
    for line in _RAISES[spot]:
        # Who raises does not change what is legal, so two seats can play any line.
        stacks, blinds = [sizes["stack"]] * 2, [BIG_BLIND, SMALL_BLIND]
        state, last = BettingState.before_the_flop(stacks, blinds, BIG_BLIND), "open_to"
        for key in filter(sizes.__contains__, line):
            if sizes[key] <= state.price:
                raise _out_of_order((key, sizes[key]), (last, state.price))
            if sizes[key] < state.least_raise - 1e-9:
                short[key] = max(state.least_raise, short.get(key, 0))
            state, last = state.raise_to(sizes[key]), key
    for key, least in short.items():
        warn(f"No dealer would allow {_named(key, sizes[key])}: the least raise is to {least:g}.")


def _named(key: str, size: float) -> str:
    return f"the {SIZE_NAMES[key]} ({key} {size:g})"


def _out_of_order(high: tuple[str, float], low: tuple[str, float], advice: str = "") -> InputError:
    problem = f"The sizes are out of order: {_named(*high)} must be above {_named(*low)}."
    return InputError(f"{problem} {advice}".strip())


def is_solved(realization: object) -> bool:
    return isinstance(realization, str) and realization.strip().lower() == SOLVED


def _realization(source: float | paths.FilePath, folder: Path | None) -> Realization:
    if is_solved(source):
        return Realization(SOLVED, (1.0,) * COMBOS)
    if not isinstance(source, str | Path) or number_of(str(source).strip()) is not None:
        factor = checks.number("The realization", source, 0, HIGHEST)
        return Realization(f"{factor:g}", (factor,) * COMBOS)
    factors = read_realization(decode(*paths.read(paths.locate(source, folder))))
    return Realization(printable(str(source)), tuple(factors.tolist()))
