"""`polarize preflop`."""

from typing import Annotated, Any, NamedTuple

import polarize
from polarize.cli.options import argument, figure, group, option, unless_given
from polarize.cli.running import Answer, command
from polarize.cli.table_flags import ChoiceFlags, LineFlags, SeatFlags
from polarize.core import defaults
from polarize.core.defaults import BTN, SB
from polarize.core.errors import InputError

app = group("Preflop: the whole table, or one seat against known villains.", "preflop table")

_VILLAIN = "A TOML file of ranges, an exercise, or a preset: example or homework."


class SmallBlindFlags(NamedTuple):
    """The sizes of the small blind's spot."""

    open_to: Annotated[Any, unless_given("BB", "The hero's open, or allin.", SB.open_to)] = None
    threebet_to: Annotated[
        Any, unless_given("BB", "The villain's 3-bet, or allin.", SB.threebet_to)
    ] = None
    fourbet_to: Annotated[Any, unless_given("BB", "The hero's 4-bet, or allin.", SB.fourbet_to)] = (
        None
    )
    stack: Annotated[Any, unless_given("BB", "Each player's stack.", SB.stack)] = None


class ButtonFlags(NamedTuple):
    """The sizes of the button's spot."""

    open_to: Annotated[Any, unless_given("BB", "The hero's open.", BTN.open_to)] = None
    threebet_to: Annotated[Any, unless_given("BB", "A blind's 3-bet.", BTN.threebet_to)] = None
    squeeze_to: Annotated[
        Any, unless_given("BB", "The big blind's raise over a call.", BTN.squeeze_to)
    ] = None
    cold_fourbet_to: Annotated[
        Any, unless_given("BB", "The big blind's raise over a 3-bet.", BTN.cold_fourbet_to)
    ] = None
    fourbet_to: Annotated[Any, unless_given("BB", "The hero's 4-bet.", BTN.fourbet_to)] = None
    fourbet_bb_to: Annotated[
        Any, unless_given("BB", "The 4-bet if the small blind folded.", BTN.fourbet_bb_to)
    ] = None
    stack: Annotated[Any, unless_given("BB", "Each player's stack.", BTN.stack)] = None


Ante = Annotated[Any, unless_given("BB", "All the dead money besides the blinds.", defaults.ANTE)]


class CostFlags(NamedTuple):
    """The ante, rake and realization of either preflop spot."""

    ante: Ante = None
    rake: Annotated[
        Any, unless_given("SHARE", "Taken from each showdown pot: 0.05 or 5%.", defaults.RAKE)
    ] = None
    rake_cap: Annotated[Any, figure("BB", "The most rake from one pot.")] = None
    realization: Annotated[
        Any,
        unless_given(
            "solved|N|FILE",
            "What a flop pays: the table's flop values, or equity times a factor or a file's.",
            defaults.REALIZATION,
        ),
    ] = None


@command(app, 'preflop table --stack 40 --bb-ante 1 --line "co raise" --seat bb')
def table(
    file: Annotated[str | None, argument("[FILE]", "A table file, or a saved table.")] = None,
    *,
    seats: SeatFlags,
    choices: ChoiceFlags,
    turn: LineFlags,
    save: Annotated[
        str | None, option("FILE", "Keep it, for FILE#LINE as a range or spot.")
    ] = None,
) -> Answer:
    """Every seat's play, in a cash game or under ICM."""
    from polarize.preflop.view import table as view

    flags = seats._asdict() | choices._asdict() | turn._asdict()
    return Answer(polarize.solve_table(file, save=save, **flags), view.report)


@command(app, "preflop sb --villain equilibrium --stack 12 --open-to allin")
def sb(
    villain: Annotated[
        str, option("FILE|NAME", f"{_VILLAIN} Or equilibrium, the toughest.")
    ] = defaults.VILLAINS["sb"]["villain"],
    call: Annotated[str | None, option("RANGE", "Replaces the villain's calls.")] = None,
    threebet: Annotated[str | None, option("RANGE", "Replaces the villain's 3-bets.")] = None,
    shove: Annotated[str | None, option("RANGE", "Replaces the villain's shoves.")] = None,
    *,
    sizes: SmallBlindFlags,
    costs: CostFlags,
) -> Answer:
    """Small blind against big blind, exact and classic."""
    from polarize.preflop.view import small_blind as view

    rules = sizes._asdict() | costs._asdict()
    solution = polarize.solve_small_blind(
        villain, call=call, threebet=threebet, shove=shove, **rules
    )
    return Answer(solution, view.report)


@command(app, "preflop btn --sb example --bb homework --open-to 2.5")
def btn(
    sb: Annotated[
        Any, unless_given("VILLAIN", f"The small blind. {_VILLAIN}", defaults.VILLAINS["btn"]["sb"])
    ] = None,
    bb: Annotated[
        Any, unless_given("VILLAIN", "The big blind.", defaults.VILLAINS["btn"]["bb"])
    ] = None,
    villain: Annotated[str | None, option("FILE|NAME", "Both blinds, as from an exercise.")] = None,
    *,
    sizes: ButtonFlags,
    costs: CostFlags,
) -> Answer:
    """The button against both blinds: the whole tree."""
    from polarize.preflop.view import button as view

    if sb and bb and villain:
        raise InputError("--villain does nothing beside both --sb and --bb. Leave it out.")
    blinds: dict[str, Any] = {
        seat: given or villain for seat, given in (("sb", sb), ("bb", bb)) if given or villain
    }
    return Answer(
        polarize.solve_button(**blinds, **sizes._asdict(), **costs._asdict()), view.report
    )


@command(app, "preflop equation --c .3 --r .04 --s .03 --e .42 --b .03 --f .03 --v .5")
def equation(
    c: Annotated[str, option("SHARE", "How often the villain calls.", "--c")],
    r: Annotated[str, option("SHARE", "How often the villain 3-bets.", "--r")],
    s: Annotated[str, option("SHARE", "How often the villain shoves.", "--s")],
    e: Annotated[str, option("SHARE", "The hero's equity when called.", "--e")],
    b: Annotated[str, option("SHARE", "How often the hero 4-bets.", "--b")],
    f: Annotated[str, option("SHARE", "How often the hero calls a shove.", "--f")],
    v: Annotated[str, option("SHARE", "The hero's equity when all-in.", "--v")],
    sizes: SmallBlindFlags,
) -> Answer:
    """The article's Equations 1 to 3, printed and corrected."""
    from polarize.preflop.view import classic as view

    return Answer(polarize.classic_equations(c, r, s, e, b, f, v, **sizes._asdict()), view.report)
