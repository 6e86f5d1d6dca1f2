"""What `polarize hands` says of a player's winnings and statistics."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

from polarize.hands.hand import Played
from polarize.hands.played_hands import PlayedHands
from polarize.hands.statistics.rates import CURVE_NAMES
from polarize.reports.blocks import Block, Explorer, Heading, Table, Text
from polarize.reports.packing import Data
from polarize.reports.words import counted, percent

FEWEST_FOR_A_RATE = 100  # hands
MOST_POINTS = 600

_STATS = {
    "vpip": "VPIP",
    "pfr": "PFR",
    "threebet": "3-bet",
    "fold_to_threebet": "fold to 3-bet",
    "cbet": "c-bet",
    "fold_to_cbet": "fold to c-bet",
    "wtsd": "went to showdown",
    "wsd": "won at showdown",
}


def results(result: PlayedHands) -> Iterator[Block]:
    """Yield the winnings in each kind of game. Two kinds of game are never added together."""
    winnings = {row.game: row for row in result.winnings.itertuples()}
    for game, stats in result.stats.groupby("game"):
        yield Heading(f"{game_name(game).capitalize()} hands")
        if game in winnings and len(result.heroes) == 1:
            yield Text(_winnings(winnings[game]))
        elif game in winnings and not result.pools_opponents:
            yield Text(f"The pooled players together {_won(winnings[game].net_bb)}.")
        by_stat = stats.set_index(["stat", "who"])
        whose = [*dict.fromkeys(stats.who)]
        yield Table(
            ["", *(label for who in whose for label in (who, "95% interval", "of"))],
            [
                [name, *(cell for who in whose for cell in _stat(by_stat.loc[stat, who]))]
                for stat, name in _STATS.items()
            ],
        )


def game_name(game: object) -> str:
    return "play-money" if game == Played.PLAY else str(game)


def graphs(result: PlayedHands) -> list[Explorer]:
    games = () if result.pools_opponents else result.curves
    return [Explorer(partial(_graph, result, game)) for game in games]


def _winnings(row: Any) -> str:
    said = f"The player {_won(row.net_bb)} in {counted(row.hands, 'hand')}"
    if row.hands < FEWEST_FOR_A_RATE:
        said += ", too few for a win rate."
    else:
        said += f": {row.rate:+z.1f} BB/100 (95% interval {row.low:+z.0f} to {row.high:+z.0f})."
    if abs(row.allin_bb - row.net_bb) >= 0.05:
        rate = f" ({row.allin_rate:+z.1f} BB/100)" if row.hands >= FEWEST_FOR_A_RATE else ""
        said += f" With all-ins at their EV that is {row.allin_bb:+z,.1f} bb{rate}."
    showdown, other = (f"{part:+z,.1f}" for part in (row.showdown_bb, row.other_bb))
    return f"{said} Showdowns made {showdown} bb, and the other hands {other}."


def _won(net: float) -> str:
    return f"{'won' if net >= 0 else 'lost'} {abs(net):,.1f} bb"


def _stat(row: Any) -> list[str]:
    interval = f"{100 * row.low:.0f} to {100 * row.high:.0f}" if row.chances else "-"
    return [percent(row.share), interval, f"{row.chances:,}"]


def _graph(result: PlayedHands, game: str) -> Data:
    curves = result.curves[game]
    hands = np.unique(np.linspace(0, curves.shape[1] - 1, MOST_POINTS).round()).astype(int)
    return {
        "kind": "winnings",
        "title": f"Winnings in {game_name(game)} hands",
        "hands": hands.tolist(),
        "curves": dict(zip(CURVE_NAMES, curves[:, hands].round(2).tolist(), strict=True)),
    }
