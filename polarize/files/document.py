"""A user's text as numbered lines without their comments, and the places for its errors."""

import re
from dataclasses import dataclass
from functools import cached_property

from polarize.core.errors import InputError, InputWarning, warn

TextLine = tuple[int, str]  # its number from 1, and its text

# Neither eval7's #tag# nor a spreadsheet's #N/A or #DIV/0! is a comment.
_NOT_A_COMMENT = r"""[^#\s,]++#|(?:N/?[AVD]|[\w/¡]{2,9}[!?])(?:$|[,;\t"])"""
_COMMENT = re.compile(rf"""(?:^"?|(?<=[\s,;]))(?:#(?!{_NOT_A_COMMENT})|//|```).*""")


@dataclass(frozen=True)
class Document:
    """A user's text, and where it came from."""

    text: str
    origin: str = ""  # the file's name; empty for typed text

    @cached_property
    def all_lines(self) -> list[TextLine]:
        return list(enumerate(self.text.split("\n"), start=1))

    @cached_property
    def lines(self) -> list[TextLine]:
        """The lines that say something, without their comments."""
        lines = ((number, uncommented(text).strip()) for number, text in self.all_lines)
        return [(number, text) for number, text in lines if text.strip(',;"\t ')]

    def error(self, line: int, message: str, token: str | None = None) -> InputError:
        return InputError(message, file=self.origin, line=self._shown(line), token=token)

    def warn(self, line: int, message: str) -> None:
        warn(InputWarning(message, file=self.origin, line=self._shown(line)))

    def _shown(self, line: int) -> int:
        return line if self.origin or len(self.all_lines) > 1 else 0


def uncommented(text: str) -> str:
    return _COMMENT.sub("", text) if "#" in text or "//" in text or "```" in text else text
