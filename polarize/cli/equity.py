"""`polarize equity`."""

from typing import Annotated

import typer

import polarize
from polarize.cli.options import RANGE, Dead, Json, Open, Out, argument, option
from polarize.cli.running import run


def equity(
    ranges: Annotated[list[str], argument("RANGE RANGE...", f"Two to nine ranges. {RANGE}")],
    board: Annotated[str | None, option("CARDS", "A flop, turn or river; else preflop.")] = None,
    dead: Dead = None,
    exact: Annotated[bool, typer.Option("--exact", help="Count every deal, even if slow.")] = False,
    samples: Annotated[int | None, option("N", "Estimate from this many random deals.")] = None,
    seed: Annotated[int, option("N", "The same seed gives the same estimate.")] = 0,
    as_json: Json = False,
    out: Out = None,
    open_page: Open = False,
) -> None:
    """Range against range, for 2 to 9 players."""
    run(
        lambda: polarize.range_equity(
            ranges, board, dead=dead, exact=exact, samples=samples, seed=seed
        ),
        as_json,
        out,
        open_page,
    )
