"""`polarize ev` and `polarize exploit`."""

from typing import Annotated, Any

import typer

import polarize
from polarize.cli.options import RANGE, Bets, Hero, Villain, argument, figure, option
from polarize.cli.running import Answer, command
from polarize.core import defaults

app = typer.Typer()

Pot = Annotated[Any, figure("BB", "The pot, in big blinds.")]


@command(app, "ev 9s7s4hJd --bet 75%")
def ev(
    cards: Annotated[list[str], argument("BOARD", "A turn or a river.")],
    oop: Annotated[str, option("RANGE", f"Out of position. {RANGE}")] = defaults.OOP,
    ip: Annotated[str, option("RANGE", "In position.")] = defaults.IP,
    pot: Pot = defaults.POT,
    stack: Annotated[Any, figure("BB", "What each player has behind.")] = defaults.STACK,
    bet: Bets = None,
    raises: Annotated[int, option("N", "How many raises each street allows.")] = defaults.RAISES,
    accuracy: Annotated[
        Any, figure("SHARE", "Exploitability to reach, of the pot.")
    ] = defaults.EV_ACCURACY,
    iterations: Annotated[
        int, option("N", "The most iterations for each solve.")
    ] = defaults.ITERATIONS,
    line: Annotated[str | None, option("NODE", "Show this node: x, xb, xbc-x...")] = None,
    card: Annotated[str | None, option("8h", "The river, for a line that comes to it.")] = None,
) -> Answer:
    """Split two ranges' EV into its four parts."""
    from polarize.reports.views import ev as view

    return Answer(
        polarize.decompose_ev(
            " ".join(cards),
            oop,
            ip,
            pot=pot,
            stack=stack,
            bet=bet or defaults.BET,
            raises=raises,
            accuracy=accuracy,
            iterations=iterations,
            line=line,
            card=card,
        ),
        view.report,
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
