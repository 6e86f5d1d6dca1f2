"""The terms of a filter. Each says how far every combo meets it, from 0 to 1."""

import operator
import re
from collections.abc import Callable
from itertools import permutations
from typing import NamedTuple

import numpy as np

from polarize.core import checks
from polarize.core.arrays import Floats
from polarize.core.board import parse_cards
from polarize.core.cards import Cards, unblocked
from polarize.core.errors import InputError, quote, unknown, warn
from polarize.files.document import Document
from polarize.ranges.presets import PRESETS
from polarize.ranges.range import Range
from polarize.ranges.text import fraction, preset_weights, weights_of
from polarize.ranges.tokens import hands_of
from polarize.strength.kinds import CATEGORIES, DRAWS, TRAITS, kinds
from polarize.strength.order import in_strongest, made_strengths

KINDS = (*CATEGORIES, *DRAWS, *TRAITS)
BY_SUIT = ("has-club", "has-diamond", "has-heart", "has-spade")  # in the order of the suits
BY_SHAPE = {
    "pocket-pair": "22+",
    "suited": "A2s+,K2s+,Q2s+,J2s+,T2s+,92s+,82s+,72s+,62s+,52s+,42s+,32s",
    "offsuit": "A2o+,K2o+,Q2o+,J2o+,T2o+,92o+,82o+,72o+,62o+,52o+,42o+,32o",
    "broadway": "AT+,KT+,QT+,JT",
    "suited-broadway": "ATs+,KTs+,QTs+,JTs",
    "offsuit-broadway": "ATo+,KTo+,QTo+,JTo",
    "suited-ace": "A2s+",
    "offsuit-ace": "A2o+",
    "suited-king": "K2s+",
    "offsuit-king": "K2o+",
    "suited-queen": "Q2s+",
    "suited-connector": "T9s-32s",
    "suited-gapper": "J9s-42s",
}
_MEANINGS = {
    "set": "a pocket pair that matches the board",
    "trips": "one card that matches a pair on the board",
    "two-pair": "two cards that each match the board",
    "overpair": "a pocket pair above the board",
    "top-pair": "a pair with the board's highest card",
    "middle-pair": "a pair with its second card, or a pocket pair above that",
    "weak-pair": "any pair below middle pair",
    "ace-high": "an ace with no pair",
    "air": "no pair and no ace, with a draw or not",
    "combo-draw": "a flush draw with a straight draw",
    "flush-draw": "four cards to a flush",
    "open-ended": "a draw that two ranks make a straight",
    "gutshot": "a draw that one rank makes a straight",
    "backdoor-flush": "a suited hand with one card of its suit on the flop",
    "top-kicker": "top pair with the best other card",
    "good-kicker": "top pair with one of the three best other cards",
    "underpair": "a pocket pair below the whole board",
    "overcards": "two unpaired cards above the board",
    "nut-flush-draw": "the draw to the best flush",
    "one-card-backdoor": "one card of a suit that the flop has twice",
    "backdoor-straight": "a hand that needs both turn and river for a straight",
    "nut-blocker": "the best card of a suit that the board has three of",
    "pocket-pair": "any pair in the hole",
    "suited": "two cards of one suit",
    "offsuit": "two unpaired cards of different suits",
    "suited-ace": "A2s up to AKs",
    "offsuit-ace": "A2o up to AKo",
    "suited-king": "K2s up to KQs",
    "offsuit-king": "K2o up to KQo",
    "suited-queen": "Q2s up to QJs",
    "broadway": "two unpaired cards from the ten up",
    "suited-broadway": "two suited cards from the ten up",
    "offsuit-broadway": "two offsuit cards from the ten up",
    "suited-connector": "T9s down to 32s",
    "suited-gapper": "J9s down to 42s",
}
ROUNDING = 1e-9  # an equity this near a bound is on it

Equities = Callable[[Cards], Floats]  # of all combos against the other range; NaN if never dealt

_SPACES_INSIDE = re.compile(
    r"(?i)(?<=\btop) |(?<=\bbottom) | (?=[%:<>=])|(?<=[:<>=]) |(?<=-) | (?=- )"
)
_WEIGHT_OF_SEVERAL = re.compile(r"(?i)[\[(]|\bw[\d.]+%?:|:0,\d")
_PART_OF = {
    "top-kicker": "top-pair",
    "good-kicker": "top-pair",
    "underpair": "weak-pair",
    "nut-flush-draw": "flush-draw",
}
_CARD = re.compile(r"(?:10|[2-9tjqka])[cdhs♣♦♥♠]\ufe0f?")
_SHARE = re.compile(r"(top|bottom)([\d.]+%?)")
_BOUND = re.compile(r"equity([<>]=?)([\d.]+%?)")
_COMPARE = {">": operator.gt, ">=": operator.ge, "<": operator.lt, "<=": operator.le}


class Scene(NamedTuple):
    """All that a filter's tests may look at."""

    board: Cards  # as it was on the filter's street
    weights: Floats  # what earlier filters have left of the range
    equities: Equities | None


class OfKind(NamedTuple):
    """Tests for kinds of hand, as in `top-pair+`."""

    names: tuple[str, ...]

    def met(self, scene: Scene) -> Floats:
        return np.any([kinds(scene.board).has(name) for name in self.names], axis=0) * 1.0


class Named(NamedTuple):
    """Tests for some named hands, as in `99+`."""

    hands: Range

    def met(self, scene: Scene) -> Floats:
        return self.hands.weights


class Share(NamedTuple):
    """Tests a hand's rank in its range, as in `top 30%`."""

    share: float
    from_the_top: bool

    def met(self, scene: Scene) -> Floats:
        strength = made_strengths(scene.board) * (1 if self.from_the_top else -1)
        return in_strongest(scene.weights * unblocked(scene.board), strength, self.share)


class Bound(NamedTuple):
    """Tests a hand's equity, as in `equity>60%`."""

    sign: str
    equity: float

    def met(self, scene: Scene) -> Floats:
        if scene.equities is None:
            raise InputError(
                "A bound on equity needs just one other range. In `range show`, "
                "name it with `against`; or write a share by strength, such as top 30%.",
                arguments=["against"],
            )
        excess = scene.equities(scene.board) - self.equity
        return _COMPARE[self.sign](excess * (np.abs(excess) > ROUNDING), 0) * 1.0


class Term(NamedTuple):
    """One entry of a filter: a test, and the weight that it gives the hands which meet it."""

    test: OfKind | Named | Share | Bound
    weight: float = 1.0


def meaning_of(term: str) -> str:
    """Say what a term takes, or nothing if its name says it all."""
    kind = term.rstrip("+-")
    if kind in BY_SUIT:
        return f"any hand with a {kind.removeprefix('has-')}"
    if kind == term:
        return _MEANINGS.get(kind, "")
    way = f"{'better' if term.endswith('+') else 'worse'} {'draw' if kind in DRAWS else 'hand'}"
    return f"{_MEANINGS.get(kind, kind.replace('-', ' '))}, or any {way}"


def parse_terms(text: str) -> tuple[Term, ...]:
    for kind in (*KINDS, *BY_SUIT, *BY_SHAPE):
        if "-" in kind and (spaced := re.search(kind.replace("-", " "), text, re.IGNORECASE)):
            raise InputError(f"{quote(spaced[0])} needs dashes, as in {kind}.", token=spaced[0])
    words = re.findall(r"[^\s,;]+", _SPACES_INSIDE.sub(_joined, text))
    found = [(word, _term(word)) for word in words]
    hands = [word for word, term in found if term is None]
    if _WEIGHT_OF_SEVERAL.search(joined := ",".join(hands)):
        hands = [joined]
    _warn_unless_or_is_meant({word: term for word, term in found if term})
    return (*(term for _, term in found if term), *(Term(_named(text)) for text in hands))


def _warn_unless_or_is_meant(terms: dict[str, Term]) -> None:
    for (wide, (one, weight)), (narrow, (other, less)) in permutations(terms.items(), 2):
        kinds_overlap = (
            isinstance(one, OfKind)
            and isinstance(other, OfKind)
            and one.names == (_PART_OF.get(other.names[0]),)
        )
        bounds_overlap = (
            isinstance(one, Bound)
            and isinstance(other, Bound)
            and (one.sign[0], other.sign[0]) == (">", "<")
            and one.equity < other.equity
        )
        if weight == less and (kinds_overlap or bounds_overlap):
            warn(f"A hand need meet only one of the terms. For both, write {wide} | {narrow}.")


def _joined(space: re.Match[str]) -> str:
    """Only a span's dash has a space on both sides: `top-pair- air` is two terms."""
    before = space.string[: space.start()]
    return " " if before.endswith("-") and not before.endswith(" -") else ""


def _term(word: str) -> Term | None:
    """Return None for range text."""
    name, colon, _ = word.lower().partition(":")
    test = _test(name)
    return None if test is None else Term(test, fraction(word) if colon else 1.0)


def _test(name: str) -> OfKind | Named | Share | Bound | None:
    kind = name[:-1] if name.endswith(("+", "-")) else name
    if kind in KINDS:
        ladder = next((names for names in (CATEGORIES, DRAWS) if kind in names), (kind,))
        place = ladder.index(kind)
        return OfKind({"+": ladder[: place + 1], "-": ladder[place:]}.get(name[-1], (kind,)))
    if _CARD.fullmatch(name):
        return Named(Range(~unblocked(parse_cards(name))))
    if name in BY_SUIT:
        return Named(Range(~unblocked(range(BY_SUIT.index(name), 52, 4))))
    if name in BY_SHAPE:
        return _named(BY_SHAPE[name])
    if name in PRESETS:
        return Named(Range(preset_weights(name)))
    if share := _SHARE.fullmatch(name):
        return Share(_share_in(share[2]), share[1] == "top")
    if bound := _BOUND.fullmatch(name):
        return Bound(bound[1], _share_in(bound[2]))
    if re.match(r"equity|(top|bottom)$|[\d.]+%$", name):
        raise InputError(f"{quote(name)} is no term. Write one like top 30% or equity>60%.")
    if name in ("and", "&", "not", "but", "with"):
        raise InputError(
            f"{quote(name)} needs a filter of its own, as in top-pair | not top-kicker."
        )
    if re.fullmatch("[a-z-]{3,}", kind) and not hands_of(name):
        raise unknown(kind, "a kind of hand", (*KINDS, *BY_SUIT, *BY_SHAPE))
    return None


def _share_in(text: str) -> float:
    return checks.number("A share, such as 30% or 0.3,", text, 0, 1)


def _named(text: str) -> Named:
    return Named(Range(weights_of(Document(text), [(1, text)])))
