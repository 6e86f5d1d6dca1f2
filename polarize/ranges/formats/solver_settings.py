"""PioSOLVER's tree text and TexasSolver's parameters, cut into settings.

Either may have been wrapped, as by an e-mail: a line that starts no setting goes on with the last.
"""

import re
from itertools import pairwise
from typing import NamedTuple

from polarize.core.arrays import Floats
from polarize.core.errors import quote
from polarize.files.document import Document, TextLine, uncommented
from polarize.ranges.text import weights_of

_PIO_KEY = re.compile(r"\s*#([^#\s]+)#(.*)")
_TEXAS_COMMAND = re.compile(r"\s*([A-Za-z]+_[A-Za-z_]+)(.*)")


class Setting(NamedTuple):
    """One key of a solver's file, with the lines of its value."""

    key: str  # as it is spelled
    lines: list[TextLine]

    @property
    def line(self) -> int:
        return self.lines[0][0]

    @property
    def text(self) -> str:
        return " ".join(text for _, text in self.lines).strip()

    def weights(self, document: Document) -> Floats:
        for (_, above), (line, below) in pairwise(self.lines):
            if re.search(r":[\d.]*$", above) and re.match(r"[\d.]", below):
                broken = quote(f"{above.rpartition(',')[2]} {below.partition(',')[0]}")
                problem = f"The line may break inside a weight: {broken}. Break it after a comma."
                raise document.error(line, problem)
        return weights_of(document, self.lines)


def pio_settings(document: Document) -> list[Setting]:
    return _settings(document, _PIO_KEY)


def texas_settings(document: Document) -> list[Setting]:
    return _settings(document, _TEXAS_COMMAND)


def _settings(document: Document, start: re.Pattern[str]) -> list[Setting]:
    settings: list[Setting] = []
    for line, text in document.all_lines:
        if found := start.fullmatch(text):
            settings.append(Setting(found[1], [(line, uncommented(found[2]).strip())]))
        elif settings and (more := uncommented(text).strip()):
            settings[-1].lines.append((line, more))
    return settings
