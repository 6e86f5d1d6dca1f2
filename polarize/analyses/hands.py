"""`read_hands`."""

from polarize.arguments.histories import Histories, HistoryPaths
from polarize.histories.habits import PlayedHands, tally


def read_hands(paths: HistoryPaths, *, player: str | None = None) -> PlayedHands:
    """Read PokerStars, GGPoker and PHH histories from files, folders and zips.

    The tables are `hands`, `choices`, `classes` and `skipped`, and `ranges` has the range of each
    choice. The player is whoever's cards are dealt, unless `player` names one.
    """
    histories = Histories(paths, player)
    return PlayedHands(*tally(histories, player), histories.skipped, histories.repeats)
