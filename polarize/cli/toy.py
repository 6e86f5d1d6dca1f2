"""`polarize toy`."""

from typing import Annotated

import polarize
from polarize.cli.options import Bets, Json, Open, Out, argument, example, group, option
from polarize.cli.running import run

app = group("The theory articles' games, solved exactly.", "toy akqj")

Street = Annotated[str, option("half|full", "In a half street only IP may bet.")]
Bins = Annotated[int, option("N", "How many bins [0, 1] is cut into, up to 400.")]
Pot = Annotated[float, option("P", "The pot. The bet is 1.")]


@app.command(epilog=example("toy akq --street half --nuts 0.63"))
def akq(
    nuts: Annotated[str, option("SHARE", "How often IP holds the A.")] = "0.5",
    street: Street = "full",
    bet: Bets = None,
    as_json: Json = False,
    out: Out = None,
    open_page: Open = False,
) -> None:
    """K against A or Q."""
    run(lambda: polarize.toy.akq(nuts, street=street, bet=bet or 1), as_json, out, open_page)


@app.command(epilog=example("toy akqj --bet 50%"))
def akqj(
    street: Street = "full",
    bet: Bets = None,
    as_json: Json = False,
    out: Out = None,
    open_page: Open = False,
) -> None:
    """K or J against A or Q."""
    run(lambda: polarize.toy.akqj(street=street, bet=bet or 1), as_json, out, open_page)


@app.command(epilog=example("toy zero-one --street half --bet 2"))
def zero_one(
    bins: Bins = 120,
    street: Street = "full",
    bet: Bets = None,
    as_json: Json = False,
    out: Out = None,
    open_page: Open = False,
) -> None:
    """Two uniform hands from [0, 1]."""
    run(lambda: polarize.toy.zero_one(bins, street=street, bet=bet or 1), as_json, out, open_page)


@app.command(epilog=example("toy custom my-game.toml --street half"))
def custom(
    file: Annotated[str, argument("FILE", 'TOML: order = ["A", "K"], oop = {K = 1}, ip = ...')],
    street: Street = "full",
    bet: Bets = None,
    as_json: Json = False,
    out: Out = None,
    open_page: Open = False,
) -> None:
    """Your own two weighted lists of hands."""
    run(lambda: polarize.toy.custom(file, street=street, bet=bet or 1), as_json, out, open_page)


@app.command(epilog=example("toy beta --a 0 --a 0.1 --a 0.5"))
def beta(
    a: Annotated[
        list[str] | None,
        option(
            "N",
            "How far IP's hand moves, from 0 to below 1. Repeat for more. [default: 0.1]",
            "--a",
        ),
    ] = None,
    bins: Bins = 50,
    as_json: Json = False,
    out: Out = None,
    open_page: Open = False,
) -> None:
    """Two streets of [0, 1], with polarizability a."""
    run(lambda: polarize.toy.beta(a or 0.1, bins), as_json, out, open_page)


@app.command(epilog=example("toy cards --calls 5 --pot 1.1"))
def cards(
    calls: Annotated[int, option("N", "The villain calls with the best N cards.")],
    pot: Pot,
    deck: Annotated[int, option("T", "How many cards there are.")] = 13,
    as_json: Json = False,
    out: Out = None,
    open_page: Open = False,
) -> None:
    """Which of T cards value-bet and bluff."""
    run(lambda: polarize.toy.cards(calls, pot, deck=deck), as_json, out, open_page)


@app.command(epilog=example("toy limit --pot 1 --calls 0.3"))
def limit(
    pot: Pot,
    calls: Annotated[str | None, option("X", "Also exploit a villain who calls on [0, X].")] = None,
    as_json: Json = False,
    out: Out = None,
    open_page: Open = False,
) -> None:
    """The [0, 1] limit game, where the lowest number wins."""
    run(lambda: polarize.toy.limit(pot, calls), as_json, out, open_page)
