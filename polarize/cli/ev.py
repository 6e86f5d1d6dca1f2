"""`polarize ev` and `polarize exploit`."""

from typing import Annotated, Any

import typer

import polarize
from polarize.cli.options import Hero, Villain, argument, figure, option, unless_given
from polarize.cli.running import Answer, command
from polarize.cli.tree_flags import EffortFlags, Ip, Oop, SizeFlags, StakeFlags, arguments_of
from polarize.core import defaults

app = typer.Typer()

Pot = Annotated[Any, figure("BB", "The pot, in big blinds.")]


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
            "pot (which has no raises), quick, standard or large.",
            f"{defaults.EV_TREE}; on a flop, {defaults.EV_FLOP_TREE}",
        ),
    ] = None,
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
    card: Annotated[str | None, option("8h", "The cards that the line passes.")] = None,
    hand: Annotated[str | None, option("AsJh", "Also show each action's EV for this hand.")] = None,
) -> Answer:
    """Split two ranges' EV into its four parts."""
    from polarize.reports.views import ev as view

    options: dict[str, Any] = arguments_of(stakes, sizes, effort) | {
        "line": line,
        "card": card,
        "hand": hand,
    }
    board = " ".join(cards or ()) or None
    return Answer(
        polarize.decompose_ev(board, oop, ip, tree=tree, accuracy=accuracy, **options), view.report
    )


@command(app, "exploit 9s7s4hJd2c --calls top-pair+ --pot 10 --bet 75%")
def exploit(
    cards: Annotated[list[str], argument("BOARD", "A river.")],
    pot: Pot,
    bet: Annotated[
        list[str],
        option("SIZE", "A share of the pot (0.75, 75%) or an amount (4bb). Repeat for more."),
    ],
    hero: Hero = defaults.HERO,
    villain: Villain = defaults.VILLAIN,
    calls: Annotated[str | None, option("RANGE", "The hands that call, such as top-pair+.")] = None,
    calls_top: Annotated[str | None, option("N%", "Or: the strongest share that calls.")] = None,
) -> Answer:
    """Value-bet, bluff or check against known calls."""
    from polarize.reports.views import exploit as view

    return Answer(
        polarize.exploit_river(
            " ".join(cards), hero, villain, pot=pot, bet=bet, calls=calls, calls_top=calls_top
        ),
        view.report,
    )
