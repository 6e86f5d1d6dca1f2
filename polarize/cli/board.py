"""`polarize board` and `polarize atlas`."""

from typing import Annotated

import typer

import polarize
from polarize.cli.options import Dead, Hero, Villain, argument, option
from polarize.cli.running import Answer, command
from polarize.core import defaults

app = typer.Typer()

Bins = Annotated[int, option("N", "How many bins of equity the index uses, up to 100.")]


@command(app, "board 9s7s4hJd --card 8h")
def board(
    cards: Annotated[list[str], argument("BOARD", "A flop, turn or river, such as 9s7s4hJd.")],
    hero: Hero = defaults.HERO,
    villain: Villain = defaults.VILLAIN,
    bins: Bins = defaults.BINS,
    card: Annotated[str | None, option("8h", "Also show this next card, bin by bin.")] = None,
    hand: Annotated[str | None, option("AsKs", "Also show this hand on each next card.")] = None,
    dead: Dead = None,
    engine: Annotated[str, option("fast|eval7", "eval7 is a slow, plain check.")] = defaults.ENGINE,
) -> Answer:
    """Equity on a board, and how each range polarizes."""
    from polarize.reports.views import board as view

    return Answer(
        polarize.analyze_board(
            " ".join(cards),
            hero,
            villain,
            bins=bins,
            dead=dead,
            engine=engine,
            card=card,
            hand=hand,
        ),
        view.report,
    )


@command(app, "atlas --hero utg-open --out atlas")
def atlas(
    hero: Hero = defaults.HERO,
    villain: Villain = defaults.VILLAIN,
    boards: Annotated[
        str | None, option("FILE", "One board a line, in place of all flops.")
    ] = None,
    bins: Bins = defaults.BINS,
) -> Answer:
    """Equity and polarizability on every flop."""
    from polarize.reports.views import atlas as view

    return Answer(polarize.board_atlas(hero, villain, boards=boards, bins=bins), view.report)
