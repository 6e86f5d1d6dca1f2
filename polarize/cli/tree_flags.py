"""The options that describe a spot and its tree."""

from typing import Annotated, Any, NamedTuple

import typer

from polarize.cli.options import RANGE, figure, one_more_range, option, unless_given
from polarize.core import defaults

_SIZE = "33%, 4bb, geo, allin or none. Repeat for more."

Oop = Annotated[Any, unless_given("RANGE", f"Out of position. {RANGE}", defaults.OOP)]
Mid = Annotated[list[str] | None, one_more_range("A third player, who acts between the two.")]
Ip = Annotated[Any, unless_given("RANGE", "In position.", defaults.IP)]
Bet = Annotated[list[str] | None, option("SIZE", f"On every street: {_SIZE}")]
HeroSeat = Annotated[str, option("ip|oop", "The hero's seat. With three players it may be mid.")]


class AfterFlags(NamedTuple):
    """The flags that take ranges from a solved line."""

    after: Annotated[
        str | None,
        option("LINE", "Solve the flop, and take the ranges that arrive by this line, as xbc-x."),
    ] = None
    solution: Annotated[str | None, option("FILE", "For --after, what `solve --save` wrote.")] = (
        None
    )


class StakeFlags(NamedTuple):
    """The flags for the pot and the stack, or for a spot that has them."""

    spot: Annotated[
        str | None,
        option("SPOT", "A preset such as co-vs-bb-3bet, or a TOML, Pio or TexasSolver file."),
    ] = None
    pot: Annotated[Any, unless_given("BB", "The pot.", defaults.POT)] = None
    stack: Annotated[Any, unless_given("BB", "What each player has behind.", defaults.STACK)] = None


class PrizeFlags(NamedTuple):
    """The flags for each player's own stack, and for a tournament's prizes."""

    stacks: Annotated[Any, figure("40,5,25", "What each has behind, in the order of play.")] = None
    payouts: Annotated[
        Any, figure("50,30,20", "Play for these prizes by ICM, first place first. none is chips.")
    ] = None
    others: Annotated[Any, figure("30,14", "The stacks of all who are not in the pot.")] = None
    bounties: Annotated[
        Any, figure("10,8,30", "The heads of those in the pot, and then of the others.")
    ] = None
    bounty_paid: Annotated[
        Any, unless_given("SHARE", "Of a head, what a knockout pays at once.", "50%")
    ] = None


class SizeFlags(NamedTuple):
    """The flags that change a named tree's bets and raises."""

    flop_bet: Annotated[list[str] | None, option("SIZE", f"On the flop: {_SIZE}")] = None
    turn_bet: Annotated[list[str] | None, option("SIZE", "On the turn.")] = None
    river_bet: Annotated[list[str] | None, option("SIZE", "On the river.")] = None
    raise_: Annotated[
        list[str] | None,
        option("SIZE", "A raise: 50%, 4bb, 3x or allin. Repeat for more.", "--raise"),
    ] = None
    raises: Annotated[int | None, option("N", "How many raises each street allows.")] = None
    allin_raise: Annotated[
        bool | None,
        typer.Option(
            "--allin-raise/--no-allin-raise", help="May the last raise be answered all-in?"
        ),
    ] = None
    donk: Annotated[
        bool | None,
        typer.Option("--donk/--no-donk", help="May OOP lead right after calling?"),
    ] = None
    allin_threshold: Annotated[
        Any, figure("SHARE", "A bet that puts in this much of the stack is all-in.")
    ] = None


class EffortFlags(NamedTuple):
    """The flags that limit what a solve may take."""

    memory: Annotated[
        Any,
        unless_given(
            "GIB",
            "The most to take.",
            f"half of the machine's, and at least {defaults.LEAST_MEMORY}",
        ),
    ] = None
    iterations: Annotated[
        int | None, option("N", f"The most for each solve.  [default: {defaults.ITERATIONS}]")
    ] = None
    device: Annotated[
        Any,
        unless_given(
            "auto|cpu|gpu",
            "gpu solves on a graphics card, and gpu:2 or gpu:NAME picks one.",
            defaults.DEVICE,
        ),
    ] = None


class GoalFlags(NamedTuple):
    """The tree to start from, and how well to solve it."""

    tree: Annotated[
        Any,
        unless_given(
            "NAME",
            "What the other flags start from: pot, quick, standard, sound or large.",
            defaults.TREE,
        ),
    ] = None
    accuracy: Annotated[
        Any, unless_given("SHARE", "The exploitability to reach, of the pot.", defaults.ACCURACY)
    ] = None
    fast: Annotated[
        bool | None,
        typer.Option(
            "--fast/--no-fast",
            help="Solve a flop against a stand-in for its turns and rivers? By default only "
            "review, leaks, the search of simplify and three players do.",
        ),
    ] = None


class GameFlags(NamedTuple):
    """The flags for rake and locks."""

    rake: Annotated[
        Any,
        unless_given("SHARE", "Taken from every pot: 0.05 or 5%.", "0, or what played hands paid"),
    ] = None
    rake_cap: Annotated[Any, figure("BB", "The most rake from one pot.")] = None
    lock: Annotated[
        list[str] | None,
        option("LINE=RANGE", "Fix a whole decision, as in xbc=top-pair+. Repeat for more."),
    ] = None
    only: Annotated[
        list[str] | None,
        option("WHERE=RANGE", 'No other hand takes the action: xb=top-pair+, "ip river bet=set+".'),
    ] = None
    always: Annotated[
        list[str] | None,
        option("WHERE=RANGE", 'These hands take the action: xbf=air, "oop any fold=air".'),
    ] = None


class TreeFlags(NamedTuple):
    """Every flag of a solve but --bet, which `exploit` has for itself."""

    stakes: StakeFlags
    goal: GoalFlags
    sizes: SizeFlags
    game: GameFlags
    effort: EffortFlags


def arguments_of(*groups: Any, **found: Any) -> dict[str, Any]:
    """Return the library's arguments for some groups of flags, and any others by name."""
    for name, value in (item for group in groups for item in group._asdict().items()):
        found |= arguments_of(value) if hasattr(value, "_fields") else {name: value}
    return found
