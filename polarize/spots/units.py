"""Write a spot's EVs, which are in big blinds or in the money of its prizes."""

import math

from polarize.betting.spot import Spot


def unit_name(spot: Spot) -> str:
    """Return what follows an EV, in a heading or a sentence."""
    return "in prizes" if spot.tree.betting.prizes else "bb"


def ev_digits(spot: Spot) -> int:
    """Return the decimals that show about a 500th of the pot's worth, as 2 do for chips."""
    if not spot.tree.betting.prizes:
        return 2
    worth = spot.exchange.per_chip.min() * spot.tree.betting.pot
    return min(max(math.ceil(math.log10(200 / worth)), 2), 6)


def ev_amount(spot: Spot, ev: float) -> str:
    return f"{ev:z.{ev_digits(spot)}f} {unit_name(spot)}"
