"""`polarize board` and `polarize atlas`."""

import logging
from typing import Annotated, Any

import typer

import polarize
from polarize.cli.options import Dead, Hero, Villain, argument, one_more_range, option, unless_given
from polarize.cli.running import Answer, command
from polarize.cli.tree_flags import AfterFlags, Bet, HeroSeat, PrizeFlags, TreeFlags, arguments_of
from polarize.core import defaults

app = typer.Typer()

Bins = Annotated[int, option("N", "How many bins of equity the index uses, up to 100.")]


@command(app, "board 9s7s4hJd --after xx-x --card 8h")
def board(
    cards: Annotated[list[str], argument("BOARD", "A flop, turn or river, such as 9s7s4hJd.")],
    hero: Hero = None,
    villain: Villain = None,
    third: Annotated[list[str] | None, one_more_range("A third player's range.")] = None,
    bins: Bins = defaults.BINS,
    card: Annotated[str | None, option("8h", "Also show this next card, bin by bin.")] = None,
    hand: Annotated[str | None, option("AsKs", "Also show this hand on each next card.")] = None,
    full: Annotated[
        bool, typer.Option("--full", help="Also show the bins, kinds of hand and streets.")
    ] = False,
    dead: Dead = None,
    engine: Annotated[str, option("fast|eval7", "eval7 is a slow, plain check.")] = defaults.ENGINE,
    *,
    after: AfterFlags,
    hero_seat: HeroSeat = defaults.HERO_SEAT,
    bet: Bet = None,
    tree: TreeFlags,
    prizes: PrizeFlags,
) -> Answer:
    """Equity on a board, and how each range polarizes.

    The flags that follow --after shape the flop's solve.
    """
    from polarize.board.view import board as view

    options = arguments_of(
        after, tree, prizes, third=third and third[0], bet=bet, hero_seat=hero_seat
    )
    options |= {"bins": bins, "dead": dead, "engine": engine, "card": card, "hand": hand}
    result = polarize.analyze_board(" ".join(cards), hero, villain, **options)
    return Answer(result, view.full_report if full else view.report)


@command(app, "atlas --solve --tree quick --out atlas")
def atlas(
    hero: Hero = None,
    villain: Villain = None,
    boards: Annotated[str | None, option("FILE", "One board a line, in place of --flops.")] = None,
    flops: Annotated[
        Any,
        unless_given(
            "25|all", "25 weighted flops, or all 1,755.", f"all; with --solve, {defaults.FLOPS}"
        ),
    ] = None,
    bins: Bins = defaults.BINS,
    solve: Annotated[
        bool, typer.Option("--solve", help="Add bet frequencies and the four parts of EV.")
    ] = False,
    simplify: Annotated[
        bool, typer.Option("--simplify", help="Add what always betting or checking costs the hero.")
    ] = False,
    after: Annotated[
        str | None, option("LINE", "Give every turn after this flop line, such as xbc.")
    ] = None,
    scheduler: Annotated[str | None, option("ADDRESS", "Solve on this Dask cluster.")] = None,
    hero_seat: HeroSeat = defaults.HERO_SEAT,
    bet: Bet = None,
    *,
    tree: TreeFlags,
) -> Answer:
    """Equity and polarizability on every flop.

    The flags that follow --solve are for it alone.
    """
    from polarize.atlas.view import atlas as view

    if scheduler is not None:
        logging.disable()  # Dask logs a traceback for a lost scheduler, and our error says it all
    options = arguments_of(
        tree, bet=bet, hero_seat=hero_seat, scheduler=scheduler, simplify=simplify
    )
    options |= {"boards": boards, "flops": flops, "bins": bins, "solve": solve, "after": after}
    return Answer(polarize.board_atlas(hero, villain, **options), view.report)
