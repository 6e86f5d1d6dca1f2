"""`board_atlas`."""

from collections.abc import Iterable, Sequence
from os import PathLike
from typing import Unpack

import numpy as np

from polarize.atlas.flop_set import FLOP_SET
from polarize.atlas.inputs.boards import read_boards
from polarize.atlas.survey import Atlas, all_flops, survey, treats_suits_alike
from polarize.board.inputs import STAKES, Players
from polarize.core import checks, defaults
from polarize.core.board import Board
from polarize.core.errors import warn
from polarize.core.limits import MAX_BOARD_BINS
from polarize.core.signatures import spelled_out
from polarize.files import paths
from polarize.files.decoding import decode
from polarize.files.document import Document
from polarize.ranges.filters import Recipe, named_weights
from polarize.spots.ranges import RangeLike, as_recipe
from polarize.spots.tree_options import TreeOptions, refuse_unused

BoardList = paths.FilePath | Iterable[str]


@spelled_out
def board_atlas(
    hero: RangeLike | None = None,
    villain: RangeLike | None = None,
    *,
    boards: BoardList | None = None,
    bins: int = defaults.BINS,
    flops: int | str | None = None,
    solve: bool = False,
    simplify: bool = False,
    after: str | None = None,
    hero_seat: str = defaults.HERO_SEAT,
    scheduler: str | None = None,
    **options: Unpack[TreeOptions],
) -> Atlas:
    """Return `analyze_board`'s summary on all flops, on 25 that stand for them, or on `boards`.

    Ranges that treat the suits alike give 1,755 rows, each with the number of flops that it stands
    for. Others give 22,100. Filters are applied on each board.

    `solve` adds bet frequencies and the hero's parts of EV, by default on the 25 flops, with the
    arguments of `polarize.solve`. With `after`, the rows are every turn after that line. With
    `fast`, a flop has no parts of EV but its equity, and may have rake and locks.
    `simplify` adds what it costs the hero to take one action with every hand.
    `scheduler` is the address of a Dask cluster to do the work.
    """
    bins = checks.whole("The number of bins", bins, 1, MAX_BOARD_BINS)
    players, listed = Players(hero, villain, hero_seat), None
    players.need_two("An atlas", options.get("spot"))
    if boards is not None:
        refuse_unused({"flops": flops}, "cannot go with `boards`. Give one of them.", "boards")
        listed = [(board, 1) for board in _listed(boards)]
    usual = defaults.FLOPS if solve else "all"
    few = checks.choice("a set of flops", usual if flops is None else flops, ("25", "all")) == "25"
    if solve:
        from polarize.atlas.inputs.tasks import AtlasArguments  # which brings the solver
        from polarize.atlas.solving import solved_atlas

        arguments = AtlasArguments(players, bins, after, simplify, options)
        listed = listed or _flops(few, arguments.recipes)
        return solved_atlas(listed, arguments.tasks(listed), scheduler)
    unused = {**options, "after": after, "scheduler": scheduler, "simplify": simplify or None}
    unused |= dict.fromkeys(STAKES)
    refuse_unused(unused, "is for a solved atlas. Add `solve`, or leave it out.", "solve")
    first, second = map(as_recipe, players.unsolved(options.get("spot")).values())
    listed = listed or (_flops(few, (first, second)) if few else None)
    return survey((first, second), listed, bins, players.seating(options))


def _flops(few: bool, recipes: Sequence[Recipe]) -> list[tuple[Board, int]]:
    weights = np.array(named_weights(recipes))
    if not few:
        return all_flops(weights)
    if not treats_suits_alike(weights):
        warn("A range tells the suits apart, so the 25 flops stand for the rest only roughly.")
    return [(Board.parse(flop), count) for flop, count in FLOP_SET.items()]


def _listed(boards: BoardList) -> list[Board]:
    if isinstance(boards, str | PathLike):
        return read_boards(decode(*paths.read_named(boards)))
    return read_boards(Document("\n".join(map(str, boards))))
