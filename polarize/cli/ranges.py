"""`polarize range`."""

from typing import Annotated

from polarize.cli.options import RANGE, argument, group, option
from polarize.cli.running import Answer, command

app = group("Show, list and convert ranges and range files.", "range show btn-open")

Source = Annotated[str, argument("RANGE", RANGE)]
Board = Annotated[str | None, option("CARDS", "Apply filters, and drop the combos it blocks.")]
Against = Annotated[str | None, option("RANGE", "The other range, for a filter like equity>60%.")]


@command(app, 'range show "btn-open | top-pair+, open-ended+" --board 9s7s4h')
def show(
    source: Source,
    board: Board = None,
    against: Against = None,
) -> Answer:
    """A range as a grid and as text, with what each filter kept."""
    from polarize.board.calls.ranges import show_range
    from polarize.board.view import ranges as view

    return Answer(show_range(source, board, against), view.shown)


@command(app, "range list", "list")
def list_(
    file: Annotated[str | None, argument("[FILE]", "A range file, or - for piped text.")] = None,
) -> Answer:
    """The ranges in a file, or the presets."""
    from polarize.board.calls.ranges import list_ranges
    from polarize.board.view import ranges as view

    return Answer(list_ranges(file), view.listed)


@command(app, "range convert bb-threebet --to flopzilla")
def convert(
    source: Source,
    to: Annotated[str, option("FORMAT", "stove, pio, gtowizard, flopzilla, upi, grid or json.")],
    board: Board = None,
    against: Against = None,
) -> Answer:
    """Print a range as another tool reads it."""
    from polarize.board.calls.ranges import convert_range
    from polarize.board.view import ranges as view

    return Answer(convert_range(source, to, board, against), view.converted)
