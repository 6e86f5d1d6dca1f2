"""Call a solution's players by their seats, such as BB and BTN, where a terminal has OOP and IP."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from polarize.betting.preset_spots import seat_names
from polarize.betting.spot import Spot
from polarize.core import job
from polarize.core.errors import InputError, Problem
from polarize.reports.blocks import Block, Explorer
from polarize.reports.packing import Data
from polarize.reports.page import block_data

_SEAT = r"(?<![\w-])(OOP|MID|IP)\b"


def reworded(data: Any, change: Callable[[str], str]) -> Any:
    """Return a block's data with each text changed, but for what a button copies."""
    if isinstance(data, dict):
        return {key: one if key == "copy" else reworded(one, change) for key, one in data.items()}
    if isinstance(data, list | tuple):
        return [reworded(one, change) for one in data]
    return change(data) if isinstance(data, str) else data


class SeatNames:
    """The names of one spot's players. A terminal keeps to those that its flags have."""

    def __init__(self, spot: Spot) -> None:
        self._names = dict(zip(map(str.upper, spot.seats), seat_names(spot.ranges), strict=True))

    def text(self, text: str) -> str:
        return self._in(text, re.IGNORECASE)

    def blocks(self, blocks: Iterable[Block | Explorer]) -> list[Data]:
        """An explorer has the names already."""
        return [
            block_data(one) if isinstance(one, Explorer) else reworded(block_data(one), self.text)
            for one in blocks
        ]

    @contextmanager
    def in_messages(self) -> Iterator[None]:
        """Use them in errors and warnings, but not in what those quote of a user's own words."""
        whole = job.current()

        def warn(warning: Warning) -> None:
            if isinstance(warning, Problem):
                warning.reason = self._in(warning.reason)
            if whole.on_warning:
                whole.on_warning(warning)

        try:
            with replace(whole, on_warning=warn).running():
                yield
        except InputError as error:
            error.reason = self._in(error.reason)
            raise

    def _in(self, text: str, flags: int = 0) -> str:
        return re.sub(
            _SEAT, lambda seat: self._names.get(seat[0].upper(), seat[0]), text, flags=flags
        )
