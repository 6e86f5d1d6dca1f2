"""The `polarize` command. A command imports the library only when it runs, so help is quick."""

import gc
import io
import os
import sys
import warnings
from typing import Annotated

import typer

from polarize import __version__
from polarize.cli import (
    board,
    equity,
    ev,
    folders,
    hands,
    homework,
    lessons,
    preflop,
    ranges,
    serve,
    solve,
    toy,
)
from polarize.cli.options import group

app = group(
    "Exact hold'em range equity, polarizability, and where EV comes from.",
    "board 9s7s4hJd",
    add_completion=True,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for commands in (serve, board, equity, solve, lessons, ev, hands, folders):
    app.add_typer(commands.app)
app.add_typer(ranges.app, name="range")
app.add_typer(preflop.app, name="preflop")
app.add_typer(homework.app, name="homework")
app.add_typer(toy.app, name="toy")


def _print_version(asked: bool) -> None:
    if asked:
        print(f"polarize {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool,
        typer.Option("--version", help="Show the version.", callback=_print_version, is_eager=True),
    ] = False,
) -> None:
    pass


def main() -> None:
    # BLAS threads spin while they wait, which takes cores from our own.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ["MPLBACKEND"] = "agg"  # Jupyter sets one that may not be installed here
    # Other libraries' warnings, such as of a letter that a font lacks, are no use to a player.
    warnings.simplefilter("ignore")
    sys.stdout, sys.stderr = sys.stdout or io.StringIO(), sys.stderr or io.StringIO()  # if closed
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a name may not fit a Windows code page
    # Nearly all objects here come from imports and live to the end: looking for garbage among
    # them would take a fifth of a short command's time.
    gc.set_threshold(500_000)
    try:
        app(prog_name="polarize")
    finally:
        gc.freeze()
