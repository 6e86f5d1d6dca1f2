"""Range text: hand tokens with the weights of Pio, GTO Wizard, Flopzilla and eval7."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache

import numpy as np

from polarize.core.arrays import Floats
from polarize.core.cards import COMBOS
from polarize.core.errors import Faults, InputError, listing, quote
from polarize.files.document import Document, TextLine
from polarize.ranges.presets import PRESETS
from polarize.ranges.tokens import Hands, hands_of, not_a_hand

ROUNDED = 0.001  # a weight this far beyond 0 or 1 is rounding

_NUMBER = re.compile(r"([+-]?(?:[0-9]++[.,]?[0-9]*+|[.,][0-9]++))(?:[eE]([+-]?[0-9]{1,3}))? ?(%?)")
_WORD = re.compile(r"""\[[^\[\]]*+\]|[Ww][\d.]++%?:|[^\s,;"'“”‘’(){}\[\]]++(?: ?\()?|[()\[\]]""")
_FULL_STOP = re.compile(r"(?<=[^\s.,:(\[])\.(?= |$)")
_SIZE = r"(?:~?[\d.,]++%|\d[\d.]*+(?:/1,?326)?(?: ?(?:combos?|hands?))?)"
_STATED_SIZE = re.compile(rf" (?:\(({_SIZE}(?:[,;/ ]++{_SIZE})?)\)|\[([\d.,]++%)\])$", re.I)
_DECIMAL_COMMA = re.compile(r"(:\d{1,3}),(?=\d)")
_ZERO_COMMA = re.compile(r"([^\s,:]{0,9}):0,(\d++)(?![^\s,;])")


@lru_cache(maxsize=2**15)
def number_of(text: str, percent: bool = False) -> float | None:
    """Read 0.5, 0,5, 5e-1 or 50%, or return None. With `percent`, a bare number is one too."""
    found = _NUMBER.fullmatch(text)
    if not found:
        return None
    # Moving the decimal point in the text gives the very float that was written out.
    exponent = int(found[2] or 0) - (2 if percent or found[3] else 0)
    return float(f"{found[1].replace(',', '.')}e{exponent}") + 0.0


def as_weight(number: float | None) -> float | None:
    """Return a number from 0 to 1, allowing for rounding, or else None."""
    if number is None or not -ROUNDED <= number <= 1 + ROUNDED:
        return None
    return min(max(number, 0.0), 1.0)


def fraction(word: str) -> float:
    """Return the weight after the colon of a word such as AKs:0.5 or AKs:50%."""
    name, _, written = word.partition(":")
    weight = number_of(written)
    if (rounded := as_weight(weight)) is not None:
        return rounded
    if weight is not None and 2 <= weight <= 100 and "%" not in written:
        mended = f"{name}:{weight / 100:g} or {name}:{written}%"
        raise InputError(f"{quote(word)} has a weight above 1. Write {mended}.")
    raise InputError(f"{quote(word)} needs a weight from 0 to 1, such as {name}:0.5 or {name}:50%.")


class Weights:
    """Collects one range, token by token. A combo named twice keeps its last weight."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._weights = np.zeros(COMBOS)
        self._named = 0
        self._changed: list[tuple[int, str]] = []

    def add(self, token: str, weight: float, line: int) -> None:
        hands = hands_of(token)
        if hands is None:
            raise self._document.error(line, not_a_hand(token), token)
        self.add_hands(hands, token, weight, line)

    def add_hands(self, hands: Hands, word: str, weight: float, line: int) -> None:
        if hands.lone_connector:
            advice = "since + raises only the kicker. For connectors write a span: KQs-T9s."
            self._document.warn(line, f"{quote(word)} is one class, {advice}")
        if self._named & hands.bits and len(self._changed) < 100:
            before = self._weights[hands.combos]
            if any(self._named >> combo & 1 for combo in hands.combos[before != weight].tolist()):
                self._changed.append((line, word))
        self._named |= hands.bits
        self._weights[hands.combos] = weight

    def combos(self) -> float:
        return float(self._weights.sum())

    def finish(self) -> Floats:
        if self._changed:
            words = listing(dict.fromkeys(quote(word) for _, word in self._changed), 4)
            message = f"{words}: named before with another weight. The last weight counts."
            self._document.warn(self._changed[0][0], message)
        return self._weights


def weights_of(document: Document, lines: Iterable[TextLine]) -> Floats:
    """Read lines of range text as one range."""
    weights = Weights(document)
    group: tuple[int, str, float] | None = None  # the open [50] or 0.5(: line, word, weight
    usual = 1.0  # until a word such as W0.5: sets another
    for line, written in lines:
        text, stated = _without_stated_size(_tight(written))
        before = weights.combos() if stated else 0
        for word in _words(document, line, text):
            try:
                hands, weight = _meaning(word)
                if hands is None and word[-1] == ":":
                    usual = weight or 0.0
                elif hands is None:
                    group = _next_group(group, line, word, weight)
                elif weight is not None and group:
                    raise InputError(f"{quote(word)} has a weight inside {quote(group[1])} too.")
                else:
                    weight = group[2] if group else usual if weight is None else weight
                    weights.add_hands(hands, word, weight, line)
            except InputError as error:
                raise document.error(line, error.reason, word) from None
        if stated:
            _check_size(document, line, stated, weights.combos(), before)
    if group:
        raise document.error(
            group[0], f"{quote(group[1])} is never closed. Close it or cut it.", group[1]
        )
    return weights.finish()


def misspelt_hands(text: str) -> list[str]:
    """Say what is wrong with each word of a text that has no meaning in a range."""
    faults = Faults()
    for word in dict.fromkeys(_WORD.findall(_tight(text))):
        with faults.gathering():
            _meaning(word)
    return [error.reason for error in faults.errors]


def hands_in(text: str) -> list[Hands]:
    """Return the hands that a text names without a weight."""
    return [hands for word in _WORD.findall(_tight(text)) if (hands := hands_of(word))]


@cache
def preset_weights(name: str) -> Floats:
    return weights_of(Document(PRESETS[name]), [(1, PRESETS[name])])


def hand_share(text: str) -> float:
    """Return the share of a text's first words that are hands, to tell ranges from prose."""
    start, _ = _without_stated_size(_tight(text[:400]))
    words = [word for word in _WORD.findall(start) if word[0] not in "[)" and word[-1] not in "(:"]
    return sum(hands_of(re.split("[:@]", word)[0]) is not None for word in words) / max(
        len(words), 1
    )


def _tight(text: str) -> str:
    text = " ".join(text.split()).replace(" :", ":").replace(": ", ":").replace(" %", "%")
    return _FULL_STOP.sub("", text) if ". " in text or text.endswith(".") else text


def _without_stated_size(text: str) -> tuple[str, str]:
    """Split off a share or a count in brackets at the end, as in "55+ (4.5%)"."""
    found = _STATED_SIZE.search(text) if text.endswith((")", "]")) else None
    before = re.split("[ ,]", text[: found.start()])[-1] if found else ""
    if not found or (number_of(before) is not None and not hands_of(before)):  # eval7's 0.5 (22)
        return text, ""
    return text[: found.start()], found[1] or found[2]


def _check_size(document: Document, line: int, stated: str, combos: float, before: float) -> None:
    """A figure that is not the size of the range or of its line may be meant as a weight."""
    first = re.match(r"~?([\d.]+(?:,\d+)?%|[\d.]+)", stated)
    size = (number_of(first[1]) or 0) * (COMBOS if "%" in first[1] else 1) if first else 0
    if not any(abs(size - found) <= 3 + 0.15 * found for found in (combos, combos - before)):
        problem = (
            f"{quote(stated)} is not the size of the hands before it, which is {combos:g} combos, "
            f"or {combos / COMBOS:.1%}. Take it out; a weight is written as in AKs:50%."
        )
        raise document.error(line, problem, stated)


def _words(document: Document, line: int, text: str) -> list[str]:
    text = text.replace(" - ", "-")
    if "#" in text:
        text = re.sub(r"#[^#\s,]++#", " ", text)  # eval7's tags
    if ";" in text and "," not in (pointed := _DECIMAL_COMMA.sub(r"\1.", text)):
        text = pointed
    if ";" in text:
        refuse_several_ranges(document, line, text)
    for doubtful in re.findall(r"[^\s,]{2,9}@0?\.\d++(?!%)", text) if "@" in text else ():
        document.warn(line, f"{quote(doubtful)} is a percent, so less than one deal in 100.")
    if ":0," in text:
        for hand, digits in _ZERO_COMMA.findall(text):
            written, meant = quote(f"{hand}:0,{digits}"), f"{hand}:0.{digits}"
            if hands_of(digits) is None:
                raise document.error(line, f"{written} has a decimal comma. Write {meant}.")
            reading = f"reads as {hand} at 0 and the hand {digits}"
            document.warn(line, f"{written} {reading}. For a decimal comma, write {meant}.")
    return _WORD.findall(text)


def refuse_several_ranges(document: Document, line: int, text: str) -> None:
    """Semicolons may part single hands. If they part lists, those are as likely two ranges."""
    parts = [part.strip(" ,") for part in text.split(";")]
    counts = [
        sum(hands_of(re.split("[:@]", w)[0]) is not None for w in _WORD.findall(p)) for p in parts
    ]
    lists = [part for part, count in zip(parts, counts, strict=True) if count]
    if len(lists) > 1 and max(counts) > 1:
        problem = (
            f"The semicolon between {quote(lists[0])} and {quote(lists[1])} may part two ranges. "
            "For one range, write a comma. For several, give each a named line, as in UTG: 77+."
        )
        raise document.error(line, problem, ";")


@lru_cache(maxsize=2**16)
def _meaning(word: str) -> tuple[Hands | None, float | None]:
    """Return a word's hands and its own weight. A word that opens or ends a group has no hands."""
    if word == ")":
        return None, None
    if word[-1] in "](" and len(word) > 1:
        bracket = word[-1] == "]"
        weight = number_of(word.strip("[/]( "), percent=bracket)
        if weight is None or not 0 <= weight <= 1:
            example = "[50]AKs[/50], from 0 to 100" if bracket else "0.5(AKs) or 50%(AKs)"
            example = f"{word.strip(' (')}:50%" if hands_of(word.strip(" (")) else example
            raise InputError(f"{quote(word)} is not a weight. Write {example}.")
        return None, weight
    if word[0] in "Ww" and word[-1] == ":":
        if (weight := as_weight(number_of(word[1:-1]))) is None:
            raise InputError(f"{quote(word)} is not a weight. Write W0.5: or W50%: before hands.")
        return None, weight
    token, mark, written = word.partition("@" if "@" in word else ":")
    hands = hands_of(token)
    if hands is None:
        raise InputError(not_a_hand(token or word))
    if mark != "@":
        return hands, fraction(word) if mark else None
    if (weight := as_weight(number_of(written, percent=True))) is None:
        raise InputError(f"{quote(word)} needs a percent from 0 to 100, such as {token}@50.")
    return hands, weight


def _next_group(
    group: tuple[int, str, float] | None, line: int, word: str, weight: float | None
) -> tuple[int, str, float] | None:
    if weight is not None and not word.startswith("[/"):
        if group:
            raise InputError(f"{quote(word)} opens inside {quote(group[1])}. Close that first.")
        return line, word, weight
    if group is None:
        raise InputError(f"{quote(word)} closes a weight that was never opened.")
    if weight != (group[2] if group[1].startswith("[") else None):
        raise InputError(f"{quote(word)} does not close {quote(group[1])}. Make them match.")
    return None
