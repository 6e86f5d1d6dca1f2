"""`polarize ev` and `polarize exploit`."""

from typing import Annotated, Any

import typer

import polarize
from polarize.cli.options import Hero, Villain, argument, option, unless_given
from polarize.cli.running import Answer, command
from polarize.cli.tree_flags import (
    AfterFlags,
    Bet,
    EffortFlags,
    GameFlags,
    HeroSeat,
    Ip,
    Oop,
    SizeFlags,
    StakeFlags,
    TreeFlags,
    arguments_of,
)
from polarize.core import defaults

app = typer.Typer()


@command(app, "ev 9s7s4hJd --bet 75% --raises 1")
def ev(
    cards: Annotated[list[str] | None, argument("[BOARD]", "A flop, turn or river.")] = None,
    oop: Oop = None,
    ip: Ip = None,
    *,
    stakes: StakeFlags,
    tree: Annotated[
        Any,
        unless_given(
            "NAME",
            "pot (which has no raises), quick, standard, sound or large.",
            f"{defaults.EV_TREE}; on a flop, {defaults.EV_FLOP_TREE}",
        ),
    ] = None,
    bet: Bet = None,
    sizes: SizeFlags,
    accuracy: Annotated[
        Any,
        unless_given(
            "SHARE",
            "The exploitability to reach, of the pot.",
            f"{defaults.EV_ACCURACY}; on a flop, {defaults.EV_FLOP_ACCURACY}",
        ),
    ] = None,
    effort: EffortFlags,
    line: Annotated[str | None, option("NODE", "Show this node: x, xb, xbc-x...")] = None,
    card: Annotated[
        str | None, option("8h", "The cards that the line passes.", "--card", "--cards")
    ] = None,
    hand: Annotated[str | None, option("AsJh", "Also show each action's EV for this hand.")] = None,
    after: AfterFlags,
    game: GameFlags,
    # It is there to be refused with a reason.
    fast: Annotated[bool | None, typer.Option("--fast/--no-fast", hidden=True)] = None,
) -> Answer:
    """Split two ranges' EV into its four parts.

    Rake and locks only shape the flop's solve for --after, whose default tree is sound.
    """
    from polarize.theory.view import ev as view

    options = arguments_of(
        stakes, sizes, effort, after, game, tree=tree, bet=bet, accuracy=accuracy, fast=fast
    )
    board = " ".join(cards or ()) or None
    return Answer(
        polarize.decompose_ev(board, oop, ip, line=line, card=card, hand=hand, **options),
        view.report,
    )


@command(app, "exploit 9s7s4hJd2c --calls top-pair+ --pot 10 --bet 75%")
def exploit(
    cards: Annotated[list[str], argument("BOARD", "A river.")],
    bet: Annotated[
        list[str],
        option(
            "SIZE", "A share of the pot (0.75, 75%), an amount (4bb) or allin. Repeat for more."
        ),
    ],
    hero: Hero = None,
    villain: Villain = None,
    calls: Annotated[
        list[str] | None,
        option("RANGE", "The hands that call, such as top-pair+. Repeat for each --bet."),
    ] = None,
    calls_top: Annotated[
        list[str] | None, option("N%", "Or: the strongest share that calls. Repeat for each --bet.")
    ] = None,
    *,
    after: AfterFlags,
    hero_seat: HeroSeat = defaults.HERO_SEAT,
    tree: TreeFlags,
) -> Answer:
    """Value-bet, bluff or check against known calls.

    It needs --pot, and for allin --stack, or else --after.
    The flags from --after on shape the flop's solve.
    """
    from polarize.theory.view import exploit as view

    options = arguments_of(after, tree, calls=calls, calls_top=calls_top, bet=bet)
    return Answer(
        polarize.exploit_river(" ".join(cards), hero, villain, hero_seat=hero_seat, **options),
        view.report,
    )
