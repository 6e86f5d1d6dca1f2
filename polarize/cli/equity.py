"""`polarize equity`."""

from typing import Annotated

import typer

import polarize
from polarize.cli.options import RANGE, Dead, argument, option
from polarize.cli.running import Answer, command

app = typer.Typer()


@command(app, 'equity "QQ+,AK" 15% --board 9s7s4h')
def equity(
    ranges: Annotated[list[str], argument("RANGE RANGE...", f"Two to nine ranges. {RANGE}")],
    board: Annotated[str | None, option("CARDS", "A flop, turn or river; else preflop.")] = None,
    dead: Dead = None,
    exact: Annotated[bool, typer.Option("--exact", help="Count every deal, even if slow.")] = False,
    samples: Annotated[int | None, option("N", "Estimate from this many random deals.")] = None,
    seed: Annotated[int | None, option("N", "The same seed gives the same estimate.")] = None,
) -> Answer:
    """Range against range, for 2 to 9 players."""
    from polarize.board.view import equity as view

    return Answer(
        polarize.range_equity(ranges, board, dead=dead, exact=exact, samples=samples, seed=seed),
        view.report,
    )
