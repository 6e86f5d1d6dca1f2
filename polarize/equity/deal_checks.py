"""Check that ranges can sit at one table, and say plainly why if they cannot."""

from collections.abc import Mapping

import numpy as np

from polarize.core.arrays import Floats
from polarize.core.cards import Cards, cards_text, unblocked
from polarize.core.errors import InputError, listing, quote
from polarize.ranges.range import Range


def unblocked_weights(ranges: Mapping[str, Range], board: Cards, dead: Cards = ()) -> Floats:
    """Return a row for each seat's range, less the combos that known cards block."""
    weights = np.array([held.weights for held in ranges.values()]) * unblocked(board + dead)
    for (seat, held), row in zip(ranges.items(), weights, strict=True):
        if not row.any():
            why = f"has no combo left{_beside(board, dead)}" if held else "is empty"
            advice = "Widen it or its filters" if "|" in held.name else "Add hands to it"
            raise InputError(f"The {seat} range {quote(held.name)} {why}. {advice}.")
    return weights


def no_deal(ranges: Mapping[str, Range], board: Cards, dead: Cards = ()) -> InputError:
    names = listing(quote(held.name) for held in ranges.values())
    return InputError(
        f"There is no possible deal of {names}{_beside(board, dead)}: "
        "they need the same cards. Widen a range."
    )


def _beside(board: Cards, dead: Cards) -> str:
    on_board = f" on {cards_text(board)}" if board else ""
    return on_board + (f" with {cards_text(dead)} dead" if dead else "")


def cannot_come(card: str | None) -> InputError:
    return InputError(f"{quote(card)} cannot come: in every deal a player holds it.")
