"""`polarize toy`."""

from typing import Annotated, Any

import polarize
from polarize.cli.options import Bets, argument, figure, group, option
from polarize.cli.running import Answer, command
from polarize.core import defaults

app = group("The theory articles' games, solved exactly.", "toy akqj")

Street = Annotated[str, option("half|full", "In a half street only IP may bet.")]
Bins = Annotated[int, option("N", "How many bins [0, 1] is cut into, up to 400.")]
Pot = Annotated[float, option("P", "The pot. The bet is 1.")]


@command(app, "toy akq --street half --nuts 0.63")
def akq(
    nuts: Annotated[Any, figure("SHARE", "How often IP holds the A.")] = defaults.NUTS,
    street: Street = defaults.STREET,
    bet: Bets = None,
) -> Answer:
    """K against A or Q."""
    from polarize.theory.view import toy as view

    return Answer(polarize.toy.akq(nuts, street=street, bet=bet or defaults.BET), view.report)


@command(app, "toy akqj --bet 50%")
def akqj(
    street: Street = defaults.STREET,
    bet: Bets = None,
) -> Answer:
    """K or J against A or Q."""
    from polarize.theory.view import toy as view

    return Answer(polarize.toy.akqj(street=street, bet=bet or defaults.BET), view.report)


@command(app, "toy zero-one --street half --bet 2")
def zero_one(
    bins: Bins = defaults.ZERO_ONE_BINS,
    street: Street = defaults.STREET,
    bet: Bets = None,
) -> Answer:
    """Two uniform hands from [0, 1]."""
    from polarize.theory.view import toy as view

    return Answer(polarize.toy.zero_one(bins, street=street, bet=bet or defaults.BET), view.report)


@command(app, "toy custom my-game.toml --street half")
def custom(
    file: Annotated[str, argument("FILE", 'TOML: order = ["A", "K"], oop = {K = 1}, ip = ...')],
    street: Street = defaults.STREET,
    bet: Bets = None,
) -> Answer:
    """Your own two weighted lists of hands."""
    from polarize.theory.view import toy as view

    return Answer(polarize.toy.custom(file, street=street, bet=bet or defaults.BET), view.report)


@command(app, "toy beta --a 0 --a 0.1 --a 0.5")
def beta(
    a: Annotated[
        list[str] | None,
        option(
            "N",
            "How far IP's hand moves, from 0 to below 1. Repeat for more. "
            f"[default: {defaults.BETA_A}]",
            "--a",
        ),
    ] = None,
    bins: Bins = defaults.BETA_BINS,
) -> Answer:
    """Two streets of [0, 1], with polarizability a."""
    from polarize.theory.view import toy as view

    return Answer(polarize.toy.beta(a or defaults.BETA_A, bins), view.report)


@command(app, "toy cards --calls 5 --pot 1.1")
def cards(
    calls: Annotated[int, option("N", "The villain calls with the best N cards.")],
    pot: Pot,
    deck: Annotated[int, option("T", "How many cards there are.")] = defaults.DECK,
) -> Answer:
    """Which of T cards value-bet and bluff."""
    from polarize.theory.view import toy_rules as view

    return Answer(polarize.toy.cards(calls, pot, deck=deck), view.cards)


@command(app, "toy limit --pot 1 --calls 0.3")
def limit(
    pot: Pot,
    calls: Annotated[str | None, option("X", "Also exploit a villain who calls on [0, X].")] = None,
) -> Answer:
    """The [0, 1] limit game, where the lowest number wins."""
    from polarize.theory.view import toy_rules as view

    return Answer(polarize.toy.limit(pot, calls), view.limit)
