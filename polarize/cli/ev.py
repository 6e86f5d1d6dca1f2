"""`polarize ev` and `polarize exploit`."""

from typing import Annotated

import polarize
from polarize.cli.options import RANGE, Bets, Hero, Json, Open, Out, Villain, argument, option
from polarize.cli.running import run

Pot = Annotated[str, option("BB", "The pot, in big blinds.")]


def ev(
    cards: Annotated[list[str], argument("BOARD", "A turn or a river.")],
    oop: Annotated[str, option("RANGE", f"Out of position. {RANGE}")] = "bb-call",
    ip: Annotated[str, option("RANGE", "In position.")] = "btn-open",
    pot: Pot = "5.5",
    stack: Annotated[str, option("BB", "What each player has behind.")] = "97.5",
    bet: Bets = None,
    raises: Annotated[int, option("N", "How many raises each street allows.")] = 0,
    accuracy: Annotated[str, option("SHARE", "Exploitability to reach, of the pot.")] = "0.0005",
    iterations: Annotated[int, option("N", "The most iterations for each solve.")] = 10_000,
    line: Annotated[str | None, option("NODE", "Show this node: x, xb, xbc-x...")] = None,
    card: Annotated[str | None, option("8h", "The river, for a line that comes to it.")] = None,
    as_json: Json = False,
    out: Out = None,
    open_page: Open = False,
) -> None:
    """Split two ranges' EV into its four parts."""
    run(
        lambda: polarize.decompose_ev(
            " ".join(cards),
            oop,
            ip,
            pot=pot,
            stack=stack,
            bet=bet or 1,
            raises=raises,
            accuracy=accuracy,
            iterations=iterations,
            line=line,
            card=card,
        ),
        as_json,
        out,
        open_page,
    )


def exploit(
    cards: Annotated[list[str], argument("BOARD", "A river.")],
    pot: Pot,
    bet: Annotated[str, option("SIZE", "A share of the pot (0.75, 75%) or an amount (4bb).")],
    hero: Hero = "btn-open",
    villain: Villain = "bb-call",
    calls: Annotated[str | None, option("RANGE", "The hands that call, such as top-pair+.")] = None,
    calls_top: Annotated[str | None, option("N%", "Or: the strongest share that calls.")] = None,
    as_json: Json = False,
    out: Out = None,
    open_page: Open = False,
) -> None:
    """Value-bet, bluff or check against known calls."""
    run(
        lambda: polarize.exploit_river(
            " ".join(cards), hero, villain, pot=pot, bet=bet, calls=calls, calls_top=calls_top
        ),
        as_json,
        out,
        open_page,
    )
