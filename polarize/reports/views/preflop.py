"""What the preflop views share: the terms of a spot, and the assumption behind every result."""

from polarize.preflop.game import SIZE_NAMES, Game
from polarize.preflop.villains import Villain
from polarize.reports.blocks import Text
from polarize.reports.views.common import as_read


def villain_facts(seat: str, villain: Villain) -> list[tuple[str, str]]:
    ranges = [(f"  {action}", as_read(held)) for action, held in villain.ranges.items()]
    return [(seat, villain.name), *ranges]


def game_fact(game: Game) -> tuple[str, str]:
    terms = ", ".join(f"{SIZE_NAMES[key]} {size:g}" for key, size in game.sizes.items())
    cap = "" if game.rake_cap is None else f" up to {game.rake_cap:g}"
    return "Sizes", f"{terms}; " + (f"rake {100 * game.rake:g}%{cap}" if game.rake else "no rake")


def assumption(realization: str = "1") -> Text:
    if realization != "1":
        return Text(f"Assumes no play after the flop, with the realization {realization}.", True)
    return Text(
        "Assumes no play after the flop, which undervalues suited connectors and overvalues weak "
        "offsuit hands. A realization by class corrects for that.",
        quiet=True,
    )
