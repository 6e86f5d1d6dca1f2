"""The flags of `polarize preflop table`."""

from typing import Annotated, Any, NamedTuple

import typer

from polarize.cli.options import figure, option, unless_given
from polarize.core import defaults


def _sizes(text: str, usual: float, metavar: str = "BB") -> Any:
    return option(metavar, f"{text}  [deep: {usual}]")


class SeatFlags(NamedTuple):
    """Who sits at the table, and what they play for."""

    players: Annotated[Any, unless_given("N", "From 2 to 9.", defaults.PLAYERS)] = None
    stack: Annotated[Any, unless_given("BB", "Every seat's stack.", defaults.TABLE_STACK)] = None
    stacks: Annotated[Any, figure("20,6,12", "Each seat's stack, in the order of play.")] = None
    each_ante: Annotated[Any, figure("BB", "An ante that every seat pays.")] = None
    bb_ante: Annotated[Any, figure("BB", "An ante that the big blind pays for all.")] = None
    straddle: Annotated[Any, figure("BB", "What the first seat posts, to act last.")] = None
    payouts: Annotated[Any, figure("50,30,20", "The prizes left, first place first: ICM.")] = None
    others: Annotated[Any, figure("30,14", "The stacks at other tables.")] = None
    bounties: Annotated[Any, figure("10,8,30", "Each seat's head, in the prizes' money.")] = None
    bounty_paid: Annotated[
        Any, unless_given("SHARE", "Of a head, paid at a knockout: 100% if fixed.", "50%")
    ] = None
    rake: Annotated[Any, figure("SHARE", "Taken from pots that see a flop: 0.05 or 5%.")] = None
    rake_cap: Annotated[Any, figure("BB", "The most rake from one pot.")] = None


class ChoiceFlags(NamedTuple):
    """What the seats may do."""

    push_fold: Annotated[
        bool | None, typer.Option("--push-fold", help="Each seat folds or goes all-in.")
    ] = None
    limps: Annotated[
        bool | None,
        typer.Option("--limps/--no-limps", help="By the small blind.  [default: without rake]"),
    ] = None
    open_limps: Annotated[
        bool | None, typer.Option("--open-limps/--no-open-limps", help="By the other seats too.")
    ] = None
    cold_calls: Annotated[
        bool | None, typer.Option("--cold-calls/--no-cold-calls", help="Outside the big blind.")
    ] = None
    most_players: Annotated[Any, unless_given("N", "That a call may make.", "any")] = None
    open_to: Annotated[list[str] | None, _sizes("An open. Any size may be repeated.", 2.5)] = None
    sb_open_to: Annotated[list[str] | None, _sizes("The small blind's open.", 3)] = None
    isolate_to: Annotated[list[str] | None, _sizes("A raise over a limp.", 3.5)] = None
    threebet_to: Annotated[list[str] | None, _sizes("A 3-bet in position.", 8.5)] = None
    bb_threebet_to: Annotated[
        list[str] | None, _sizes("The big blind's, against the small blind.", 9)
    ] = None
    oop_threebet_to: Annotated[list[str] | None, _sizes("A 3-bet out of position.", 11)] = None
    fourbet_times: Annotated[list[str] | None, _sizes("A 4-bet, times the 3-bet.", 2.3, "X")] = None
    allin: Annotated[
        bool | None,
        typer.Option(
            "--allin/--no-allin", help="A choice at every decision.  [default: up to 50 bb]"
        ),
    ] = None
    allin_threshold: Annotated[
        Any, unless_given("SHARE", "A raise of this much of the stack is all-in.", "a third")
    ] = None
    lock: Annotated[
        list[str] | None,
        option("LINE=RANGE", 'Fix an action: "btn raise, bb call=22+". Or SEAT=ranges.ini.'),
    ] = None
    lean: Annotated[
        list[str] | None, option("TEXT", 'A frequency of the pool\'s: "utg call 20%".')
    ] = None
    profile: Annotated[
        str | None, option("FILE", "The pool's frequencies, from hands --profile.")
    ] = None
    accuracy: Annotated[
        Any, unless_given("BB", "The most that a seat may gain a hand.", defaults.TABLE_ACCURACY)
    ] = None
    memory: Annotated[Any, unless_given("GIB", "The most to use.", defaults.TABLE_MEMORY)] = None


class LineFlags(NamedTuple):
    """The flags that pick what to show."""

    line: Annotated[
        str | None, option("LINE", 'What was done, folds aside: "utg call, co raise 7".', "--line")
    ] = None
    seat: Annotated[str | None, option("SEAT", "Fold on to this seat's turn.", "--seat")] = None
    hand: Annotated[str | None, option("AKo", "Also show each action's EV for this hand.")] = None
