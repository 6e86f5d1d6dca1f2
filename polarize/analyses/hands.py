"""`read_hands`."""

from functools import partial

from polarize.arguments.histories import Histories, HistoryPaths
from polarize.core.errors import printable
from polarize.histories.habits import PlayedHands, tally


def read_hands(paths: HistoryPaths, *, player: str | None = None) -> PlayedHands:
    """Read PokerStars, GGPoker and PHH histories from files, folders and zips.

    The tables are `hands`, `choices`, `classes` and `skipped`, and `ranges` has the range of each
    choice. The player is whoever's cards are dealt, unless `player` names one.
    """
    player = player and printable(player)  # as the names in the hands are
    histories = Histories(paths, player)
    counts = histories.read(partial(tally, name=player))
    return PlayedHands(*counts, histories.skipped, histories.repeats)
