"""`polarize board` and `polarize atlas`."""

from typing import Annotated

import polarize
from polarize.cli.options import Dead, Hero, Json, Open, Out, Villain, argument, option
from polarize.cli.running import run

Bins = Annotated[int, option("N", "How many bins of equity the index uses, up to 100.")]


def board(
    cards: Annotated[list[str], argument("BOARD", "A flop, turn or river, such as 9s7s4hJd.")],
    hero: Hero = "btn-open",
    villain: Villain = "bb-call",
    bins: Bins = 10,
    card: Annotated[str | None, option("8h", "Also show this next card, bin by bin.")] = None,
    hand: Annotated[str | None, option("AsKs", "Also show this hand on each next card.")] = None,
    dead: Dead = None,
    engine: Annotated[str, option("fast|eval7", "eval7 is a slow, plain check.")] = "fast",
    as_json: Json = False,
    out: Out = None,
    open_page: Open = False,
) -> None:
    """Equity on a board, and how each range polarizes."""
    run(
        lambda: polarize.analyze_board(
            " ".join(cards),
            hero,
            villain,
            bins=bins,
            dead=dead,
            engine=engine,
            card=card,
            hand=hand,
        ),
        as_json,
        out,
        open_page,
    )


def atlas(
    hero: Hero = "btn-open",
    villain: Villain = "bb-call",
    boards: Annotated[
        str | None, option("FILE", "One board a line, in place of all flops.")
    ] = None,
    bins: Bins = 10,
    as_json: Json = False,
    out: Out = None,
    open_page: Open = False,
) -> None:
    """Equity and polarizability on every flop."""
    run(
        lambda: polarize.board_atlas(hero, villain, boards=boards, bins=bins),
        as_json,
        out,
        open_page,
    )
