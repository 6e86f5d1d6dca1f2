"""Ways to write figures, ranges and grids that several views share."""

import math
import re
from collections.abc import Sequence

from polarize.core.board import Board
from polarize.core.cards import CARD_NAMES

NODE_KEY = "A node is the actions so far: x check, b bet, c call, r raise, - next street."


def figure(value: float | None, form: str = ".3f") -> str:
    """Format a number. A missing one is a dash, and one that rounds to zero has no minus."""
    if value is None or math.isnan(value):
        return "-"
    return format(value, form.replace(".", "z."))


def percent(share: float | None, digits: int = 1) -> str:
    return figure(share, f".{digits}%")


def amount(value: float) -> str:
    if math.isnan(value):
        return "-"
    return f"{round(value, 2):,.10g}" if value >= 0.01 or not value else f"{value:.2g}"


def counted(number: float, noun: str) -> str:
    return f"{amount(number)} {noun}{'' if number == 1 else 's'}"


def with_article(noun: str) -> str:
    """Return "a fold", "an open to 2.5" or "an all-in"."""
    return f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"


def seat_label(seat: str) -> str:
    return re.sub(r"G(\d)", r"G+\1", seat.upper())


def to_do(action: str) -> str:
    """Return an action's name as a verb."""
    return "go all-in" if action in ("allin", "all-in") else action


def board_name(board: Board) -> str:
    return f"the {board.street} {' '.join(CARD_NAMES[list(board)])}"


def paired_headers(players: Sequence[str], names: list[str]) -> list[str]:
    return [
        f"{player}\n{name}" if name == names[0] else name for player in players for name in names
    ]


def two_digits(share: float) -> str:
    """Write a share of any size as a percentage: 0.043%, 4.3% or 430%."""
    return f"{float(f'{100 * share:.2g}'):g}%"
