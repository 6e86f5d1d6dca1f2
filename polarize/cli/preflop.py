"""`polarize preflop`."""

from typing import Annotated, Any

import polarize
from polarize.cli.options import figure, group, option
from polarize.cli.running import Answer, command
from polarize.core import defaults

app = group("The best preflop ranges against known villains.", "preflop sb --villain homework")

_VILLAIN = "A TOML file of ranges, or a preset: example or homework."

OpenTo = Annotated[Any, figure("BB", "The hero's open.")]
ThreebetTo = Annotated[Any, figure("BB", "The villain's 3-bet.")]
FourbetTo = Annotated[Any, figure("BB", "The hero's 4-bet.")]
Stack = Annotated[Any, figure("BB", "Each player's stack.")]
Rake = Annotated[Any, figure("SHARE", "Taken from each showdown pot: 0.05 or 5%.")]
RakeCap = Annotated[str | None, option("BB", "The most rake from one pot.")]
Realization = Annotated[
    Any, figure("N|FILE", "Multiplies equity in pots that are not all-in; or a file by class.")
]


@command(app, "preflop sb --open-to 2.5 --threebet-to 9 --fourbet-to 22")
def sb(
    villain: Annotated[str, option("FILE|NAME", _VILLAIN)] = defaults.VILLAINS["sb"]["villain"],
    call: Annotated[str | None, option("RANGE", "Replaces the villain's calls.")] = None,
    threebet: Annotated[str | None, option("RANGE", "Replaces the villain's 3-bets.")] = None,
    shove: Annotated[str | None, option("RANGE", "Replaces the villain's shoves.")] = None,
    open_to: OpenTo = defaults.SB.open_to,
    threebet_to: ThreebetTo = defaults.SB.threebet_to,
    fourbet_to: FourbetTo = defaults.SB.fourbet_to,
    stack: Stack = defaults.SB.stack,
    rake: Rake = defaults.RAKE,
    rake_cap: RakeCap = None,
    realization: Realization = defaults.REALIZATION,
) -> Answer:
    """Small blind against big blind, exact and classic."""
    from polarize.reports.views import small_blind as view

    return Answer(
        polarize.solve_small_blind(
            villain,
            call=call,
            threebet=threebet,
            shove=shove,
            open_to=open_to,
            threebet_to=threebet_to,
            fourbet_to=fourbet_to,
            stack=stack,
            rake=rake,
            rake_cap=rake_cap,
            realization=realization,
        ),
        view.report,
    )


@command(app, "preflop btn --sb example --bb homework --open-to 2.5")
def btn(
    sb: Annotated[str, option("VILLAIN", f"The small blind. {_VILLAIN}")] = defaults.VILLAINS[
        "btn"
    ]["sb"],
    bb: Annotated[str, option("VILLAIN", "The big blind.")] = defaults.VILLAINS["btn"]["bb"],
    open_to: OpenTo = defaults.BTN.open_to,
    threebet_to: ThreebetTo = defaults.BTN.threebet_to,
    squeeze_to: Annotated[
        Any, figure("BB", "The big blind's raise over a call.")
    ] = defaults.BTN.squeeze_to,
    cold_fourbet_to: Annotated[
        Any, figure("BB", "The big blind's raise over a 3-bet.")
    ] = defaults.BTN.cold_fourbet_to,
    fourbet_to: FourbetTo = defaults.BTN.fourbet_to,
    fourbet_bb_to: Annotated[
        Any, figure("BB", "The 4-bet if the small blind folded.")
    ] = defaults.BTN.fourbet_bb_to,
    stack: Stack = defaults.BTN.stack,
    rake: Rake = defaults.RAKE,
    rake_cap: RakeCap = None,
    realization: Realization = defaults.REALIZATION,
) -> Answer:
    """The button against both blinds: the whole tree."""
    from polarize.reports.views import button as view

    return Answer(
        polarize.solve_button(
            sb,
            bb,
            open_to=open_to,
            threebet_to=threebet_to,
            squeeze_to=squeeze_to,
            cold_fourbet_to=cold_fourbet_to,
            fourbet_to=fourbet_to,
            fourbet_bb_to=fourbet_bb_to,
            stack=stack,
            rake=rake,
            rake_cap=rake_cap,
            realization=realization,
        ),
        view.report,
    )


@command(app, "preflop equation --c .3 --r .04 --s .03 --e .42 --b .03 --f .03 --v .5")
def equation(
    c: Annotated[Any, figure("SHARE", "How often the villain calls.", "--c")],
    r: Annotated[Any, figure("SHARE", "How often the villain 3-bets.", "--r")],
    s: Annotated[Any, figure("SHARE", "How often the villain shoves.", "--s")],
    e: Annotated[Any, figure("SHARE", "The hero's equity when called.", "--e")],
    b: Annotated[Any, figure("SHARE", "How often the hero 4-bets.", "--b")],
    f: Annotated[Any, figure("SHARE", "How often the hero calls a shove.", "--f")],
    v: Annotated[Any, figure("SHARE", "The hero's equity when all-in.", "--v")],
    open_to: OpenTo = defaults.SB.open_to,
    threebet_to: ThreebetTo = defaults.SB.threebet_to,
    fourbet_to: FourbetTo = defaults.SB.fourbet_to,
    stack: Stack = defaults.SB.stack,
) -> Answer:
    """The article's Equations 1 to 3, printed and corrected."""
    from polarize.reports.views import classic as view

    return Answer(
        polarize.classic_equations(
            c,
            r,
            s,
            e,
            b,
            f,
            v,
            open_to=open_to,
            threebet_to=threebet_to,
            fourbet_to=fourbet_to,
            stack=stack,
        ),
        view.report,
    )
