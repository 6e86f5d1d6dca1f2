"""What polarize raises or warns about when input is wrong, and how it words that."""

import difflib
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from polarize.core import job

LONGEST_QUOTE = 120

_places: ContextVar[tuple[str, ...]] = ContextVar("places", default=())


class Problem(Exception):
    """Something about the input, with its place as fields that an editor can mark.

    `arguments` are the library's names that the reason has in backticks.
    """

    def __init__(
        self,
        reason: str,
        *,
        file: str | None = None,
        line: int | None = None,
        token: str | None = None,
        arguments: Iterable[str] = (),
    ) -> None:
        self.reason, self.arguments = reason, tuple(arguments)
        self.file, self.line, self.token = file or None, line or None, token
        self.within: tuple[str, ...] = ()  # what led there, outermost first
        super().__init__(reason)

    def worded(self, spell: Callable[[str], str] = "`{}`".format) -> str:
        """Return the whole message, with each argument as `spell` writes it."""
        reason = self.reason
        for name in self.arguments:
            reason = reason.replace(f"`{name}`", spell(name))
        place = []
        if self.file and printable(self.file) not in self.within:
            place.append(printable(self.file))
        if self.line:
            place.append(f"line {self.line}")
        return ": ".join(filter(None, [*self.within, ", ".join(place), reason]))

    def __str__(self) -> str:
        return self.worded()


class InputError(Problem, ValueError):
    """The input cannot be used. The message quotes it and says how to mend it."""


class InputWarning(Problem, UserWarning):
    """The input was used, but it may not mean what its author intended."""


def warn(problem: str | InputWarning) -> None:
    warning = InputWarning(problem) if isinstance(problem, str) else problem
    warning.within = _places.get()
    if listener := job.current().on_warning:
        listener(warning)
    else:
        warnings.warn(warning, stacklevel=2)


def does_nothing(problem: str, arguments: Iterable[str], is_given: bool = True) -> None:
    """Refuse an argument that cannot be followed. A file's setting is only warned of.

    A file serves many calls, and those that users have stored must go on opening.
    """
    if is_given:
        raise InputError(problem, arguments=arguments)
    warn(InputWarning(problem, arguments=arguments))


def printable(text: str) -> str:
    """Spell out control characters, so that a user's text cannot drive a terminal."""
    if text.isprintable():
        return text
    return "".join(
        letter if letter.isprintable() else letter.encode("unicode_escape").decode()
        for letter in text
    )


def quote(value: object) -> str:
    return f'"{printable(shortened(str(value), LONGEST_QUOTE))}"'


def shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else f"{text[: longest // 2]}...{text[-longest // 2 :]}"


def listing(names: Iterable[str], most: int = 12) -> str:
    """Join names with commas, and count those beyond the first few."""
    names = list(names)
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """Return a sentence that offers the nearest choice, or nothing if none is near."""
    spelled = {choice.casefold(): choice for choice in choices}
    near = difflib.get_close_matches(word.casefold()[:LONGEST_QUOTE], spelled, n=1, cutoff=0.7)
    return f"Did you mean {quote(spelled[near[0]])}?" if near else ""


def unknown(word: object, kind: str, choices: Iterable[str]) -> InputError:
    """Return the error for a word that is not one of a few choices."""
    choices = list(choices)
    advice = did_you_mean(str(word), choices) or f"Choose from {listing(choices, 24)}."
    return InputError(f"{quote(word)} is not {kind}. {advice}", token=str(word))


@contextmanager
def located(place: str) -> Iterator[None]:
    """Start the message of any input error or warning from inside with its place."""
    outer = _places.set((*_places.get(), place))
    try:
        yield
    except InputError as error:
        error.within = (place, *error.within)
        raise
    finally:
        _places.reset(outer)


class Faults:
    """Gathers the errors of several steps, so that one run tells of them all."""

    def __init__(self) -> None:
        self.errors: list[InputError] = []

    @contextmanager
    def gathering(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.errors.append(error)

    def raise_any(self) -> None:
        if self.errors:
            first, *others = self.errors
            first.reason += "".join(f" {error}" for error in others)
            raise first


@contextmanager
def in_file(name: object) -> Iterator[None]:
    """As `located`, and an error that is in no other file is in this one."""
    try:
        with located(printable(str(name))):
            yield
    except InputError as error:
        error.file = error.file or str(name)
        raise
