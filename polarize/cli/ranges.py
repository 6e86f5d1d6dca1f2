"""`polarize range`."""

from typing import Annotated

from polarize.cli.options import RANGE, Json, Open, Out, argument, example, group, option
from polarize.cli.running import run

app = group("Show, list and convert ranges and range files.", "range show btn-open")

Source = Annotated[str, argument("RANGE", RANGE)]
Board = Annotated[str | None, option("CARDS", "Apply filters, and drop the combos it blocks.")]


@app.command(epilog=example('range show "btn-open | top-pair+" --board 9s7s4h'))
def show(
    source: Source,
    board: Board = None,
    as_json: Json = False,
    out: Out = None,
    open_page: Open = False,
) -> None:
    """A range as a grid, with its combos and shortest text."""
    from polarize.ranges.analysis import show_range

    run(lambda: show_range(source, board), as_json, out, open_page)


@app.command("list", epilog=example("range list"))
def list_(
    file: Annotated[str | None, argument("[FILE]", "A range file, or - for piped text.")] = None,
    as_json: Json = False,
    out: Out = None,
    open_page: Open = False,
) -> None:
    """The ranges in a file, or the presets."""
    from polarize.ranges.analysis import list_ranges

    run(lambda: list_ranges(file), as_json, out, open_page)


@app.command(epilog=example("range convert bb-threebet --to flopzilla"))
def convert(
    source: Source,
    to: Annotated[str, option("FORMAT", "stove, pio, gtowizard, flopzilla, upi, grid or json.")],
    board: Board = None,
    as_json: Json = False,
    out: Out = None,
    open_page: Open = False,
) -> None:
    """Print a range as another tool reads it."""
    from polarize.ranges.analysis import convert_range

    run(lambda: convert_range(source, to, board), as_json, out, open_page)
