"""What polarize raises or warns about when input is wrong, and how it words that."""

import difflib
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

LONGEST_QUOTE = 120

_places: ContextVar[tuple[str, ...]] = ContextVar("places", default=())


class InputError(ValueError):
    """The input cannot be used. The message quotes it and says how to mend it."""


class InputWarning(UserWarning):
    """The input was used, but it may not mean what its author intended."""


def warn(message: str) -> None:
    warnings.warn(": ".join([*_places.get(), message]), InputWarning, stacklevel=2)


def printable(text: str) -> str:
    """Spell out control characters, so that a user's text cannot drive a terminal."""
    if text.isprintable():
        return text
    return "".join(
        letter if letter.isprintable() else letter.encode("unicode_escape").decode()
        for letter in text
    )


def quote(value: object) -> str:
    """Put a user's input in quotes, cut in the middle if it is long."""
    text = str(value)
    if len(text) > LONGEST_QUOTE:
        text = f"{text[: LONGEST_QUOTE // 2]}...{text[-LONGEST_QUOTE // 2 :]}"
    return f'"{printable(text)}"'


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
    return InputError(f"{quote(word)} is not {kind}. {advice}")


@contextmanager
def located(place: str) -> Iterator[None]:
    """Start the message of any input error or warning from inside with its place."""
    outer = _places.set((*_places.get(), place))
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None
    finally:
        _places.reset(outer)
