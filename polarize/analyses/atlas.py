"""`board_atlas`."""

from collections.abc import Iterable
from os import PathLike

from polarize.analyses.range_arguments import RangeLike, as_recipe
from polarize.core import checks, defaults
from polarize.core.board import Board
from polarize.core.limits import MAX_BOARD_BINS
from polarize.formats.boards import read_boards
from polarize.formats.decoding import decode
from polarize.polarizability.atlas import Atlas, survey
from polarize.ranges.document import Document
from polarize.storage import paths

BoardList = paths.FilePath | Iterable[str]


def board_atlas(
    hero: RangeLike = defaults.HERO,
    villain: RangeLike = defaults.VILLAIN,
    *,
    boards: BoardList | None = None,
    bins: int = defaults.BINS,
) -> Atlas:
    """Return `analyze_board`'s summary on all flops, or on a file or list of boards.

    Ranges that treat the suits alike give 1,755 rows, each with the number of flops that it stands
    for. Others give 22,100. Filters are applied on each board.
    """
    bins = checks.whole("The number of bins", bins, 1, MAX_BOARD_BINS)
    recipes = as_recipe(hero), as_recipe(villain)
    return survey(recipes, None if boards is None else _listed(boards), bins)


def _listed(boards: BoardList) -> list[Board]:
    if isinstance(boards, str | PathLike):
        return read_boards(decode(*paths.read_named(boards)))
    return read_boards(Document("\n".join(map(str, boards))))
