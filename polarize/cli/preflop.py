"""`polarize preflop`."""

from typing import Annotated

import polarize
from polarize.cli.options import Json, Open, Out, example, group, option
from polarize.cli.running import run

app = group("The best preflop ranges against known villains.", "preflop sb --villain homework")

_VILLAIN = "A TOML file of ranges, or a preset: example or homework."

OpenTo = Annotated[str, option("BB", "The hero's open.")]
ThreebetTo = Annotated[str, option("BB", "The villain's 3-bet.")]
FourbetTo = Annotated[str, option("BB", "The hero's 4-bet.")]
Stack = Annotated[str, option("BB", "Each player's stack.")]
Rake = Annotated[str, option("SHARE", "Taken from each showdown pot: 0.05 or 5%.")]
RakeCap = Annotated[str | None, option("BB", "The most rake from one pot.")]
Realization = Annotated[
    str, option("N|FILE", "Multiplies equity in pots that are not all-in; or a file by class.")
]


@app.command(epilog=example("preflop sb --open-to 2.5 --threebet-to 9 --fourbet-to 22"))
def sb(
    villain: Annotated[str, option("FILE|NAME", _VILLAIN)] = "example",
    call: Annotated[str | None, option("RANGE", "Replaces the villain's calls.")] = None,
    threebet: Annotated[str | None, option("RANGE", "Replaces the villain's 3-bets.")] = None,
    shove: Annotated[str | None, option("RANGE", "Replaces the villain's shoves.")] = None,
    open_to: OpenTo = "3",
    threebet_to: ThreebetTo = "10",
    fourbet_to: FourbetTo = "35",
    stack: Stack = "100",
    rake: Rake = "0",
    rake_cap: RakeCap = None,
    realization: Realization = "1",
    as_json: Json = False,
    out: Out = None,
    open_page: Open = False,
) -> None:
    """Small blind against big blind, exact and classic."""
    run(
        lambda: polarize.solve_small_blind(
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
        as_json,
        out,
        open_page,
    )


@app.command(epilog=example("preflop btn --sb example --bb homework --open-to 2.5"))
def btn(
    sb: Annotated[str, option("VILLAIN", f"The small blind. {_VILLAIN}")] = "example",
    bb: Annotated[str, option("VILLAIN", "The big blind.")] = "homework",
    open_to: OpenTo = "3",
    threebet_to: ThreebetTo = "12",
    squeeze_to: Annotated[str, option("BB", "The big blind's raise over a call.")] = "15",
    cold_fourbet_to: Annotated[str, option("BB", "The big blind's raise over a 3-bet.")] = "40",
    fourbet_to: FourbetTo = "30",
    fourbet_bb_to: Annotated[str, option("BB", "The 4-bet if the small blind folded.")] = "40",
    stack: Stack = "100",
    rake: Rake = "0",
    rake_cap: RakeCap = None,
    realization: Realization = "1",
    as_json: Json = False,
    out: Out = None,
    open_page: Open = False,
) -> None:
    """The button against both blinds: the whole tree."""
    run(
        lambda: polarize.solve_button(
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
        as_json,
        out,
        open_page,
    )


@app.command(
    epilog=example("preflop equation --c .3 --r .04 --s .03 --e .42 --b .03 --f .03 --v .5")
)
def equation(
    c: Annotated[str, option("SHARE", "How often the villain calls.", "--c")],
    r: Annotated[str, option("SHARE", "How often the villain 3-bets.", "--r")],
    s: Annotated[str, option("SHARE", "How often the villain shoves.", "--s")],
    e: Annotated[str, option("SHARE", "The hero's equity when called.", "--e")],
    b: Annotated[str, option("SHARE", "How often the hero 4-bets.", "--b")],
    f: Annotated[str, option("SHARE", "How often the hero calls a shove.", "--f")],
    v: Annotated[str, option("SHARE", "The hero's equity when all-in.", "--v")],
    open_to: OpenTo = "3",
    threebet_to: ThreebetTo = "10",
    fourbet_to: FourbetTo = "35",
    stack: Stack = "100",
    as_json: Json = False,
    out: Out = None,
    open_page: Open = False,
) -> None:
    """The article's Equations 1 to 3, printed and corrected."""
    run(
        lambda: polarize.classic_equations(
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
        as_json,
        out,
        open_page,
    )
