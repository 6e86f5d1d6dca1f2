"""A document that is just range text, perhaps under titles or followed by filters."""

import re
from functools import partial, reduce
from itertools import pairwise
from operator import or_

from polarize.core.arrays import Floats
from polarize.core.cards import COMBOS
from polarize.core.errors import quote
from polarize.files.document import Document, TextLine
from polarize.ranges.formats.contents import Contents, Entry
from polarize.ranges.formats.titles import SEAT_NAME, is_title
from polarize.ranges.presets import PRESETS, top_share
from polarize.ranges.text import hand_share, hands_in, number_of, refuse_several_ranges, weights_of

FEWEST_IN_A_RANGE = 3  # words, for a line that might be a range of its own

_LEADING_PERCENT = re.compile(r"(?:top ?)?([0-9][0-9.,]{0,20} ?%)(?! ?\()[\s,;]*+(.*)", re.I)
# A calculator's result: a name, some figures, and the range in braces.
_BRACED = re.compile(r"([^{}]++)\{([^{}]*)\}\.?")
_FIGURES = re.compile(r"\s(?:[\d.,]+ ?%|\d+[.,]\d+|\d{3,}|\d+(?=\s+[\d.,]+\s*$))(?=\s|$)")
_DECIMAL_COMMA = re.compile(r":\d{1,3},\d")
_DIALECTS = {
    "flopzilla": re.compile(r"\[/"),
    "eval7": re.compile(r"\("),
    "gtowizard": re.compile(r"[cdhs].[cdhs]: \d", re.IGNORECASE),
    "pio": re.compile(":"),
}


def read(document: Document) -> Contents:
    lines, filters = _before_filters(document.lines)
    if not lines:
        raise document.error(0, 'The range is empty. For no hands at all, write "none".')
    if len(lines) == 1 and (preset := PRESETS.get(lines[0][1].lower())):
        weights = partial(weights_of, document, [(lines[0][0], preset)])
        return Contents("preset", [Entry("", weights, filters)])
    blocks = _blocks(lines)
    if len(blocks) == 1:
        _warn_of_seats_in_comments(document, lines)
    entries = [
        Entry(
            _name(titles[-1][1]) if len(blocks) > 1 else "",
            partial(_read_block, document, titles if len(blocks) == 1 else [], hands),
            filters,
            aliases=tuple(_name(title) for _, title in titles[-1:]),
        )
        for titles, hands in blocks
    ]
    return Contents(_dialect(blocks[0][1]), entries)


def _name(title: str) -> str:
    name = title.strip(' ,;:"*•\t').removeprefix("- ")
    return re.sub(r"^\[([^\]]*)\]$", r"\1", name)


def _warn_of_seats_in_comments(document: Document, lines: list[TextLine]) -> None:
    starts = {number for number, _ in lines}
    headings = [
        (number, text)
        for number, text in document.all_lines
        if number + 1 in starts and number not in starts and SEAT_NAME.search(text)
    ]
    if len({text for _, text in headings}) > 1:
        number, text = headings[1]
        advice = "so all the hands are one range. To name a range, take its # away."
        document.warn(number, f"{quote(text)} is only a comment, {advice}")


def _before_filters(lines: list[TextLine]) -> tuple[list[TextLine], str | None]:
    for place, (number, text) in enumerate(lines):
        hands, bar, filters = text.partition("|")
        if bar and not (place + 1 < len(lines) and place == 0 and _is_heading(text)):
            last = [(number, hands.strip())] if hands.strip() else []
            return lines[:place] + last, " ".join([filters, *(t for _, t in lines[place + 1 :])])
    return lines, None


def _is_heading(text: str) -> bool:
    return is_title(text) and text.partition("|")[0].strip().lower() not in PRESETS


def _is_label(text: str, after_another: bool) -> bool:
    """Once lines have labels, a name such as KO is one too, though it is no title."""
    return is_title(text) or (
        after_another and not hand_share(text) and re.fullmatch(r"[\w *•-]+", text) is not None
    )


def _blocks(lines: list[TextLine]) -> list[tuple[list[TextLine], list[TextLine]]]:
    """Split lines into (titles, hands). Unless a title starts them, no later line is one."""
    blocks: list[tuple[list[TextLine], list[TextLine]]] = []
    for number, text in lines:
        label, rest = [*re.split(": |(?<=[^\\s,]) [-–] ", text, maxsplit=1), ""][:2]
        if hand_share(label):  # as in "22 - AA"
            label, _, rest = text.partition(": ")
        if (braced := _BRACED.fullmatch(text)) and not hand_share(_FIGURES.sub("", braced[1])):
            label, rest = _FIGURES.sub("", braced[1]).strip() or "range", braced[2]
        elif not (rest and _is_label(label, bool(blocks)) and hand_share(rest) > 0.5):
            heading = _is_heading(text) and not _LEADING_PERCENT.fullmatch(text.removesuffix(","))
            label, rest = (text, "") if heading else ("", text)
        if not label and not blocks:
            return [([], lines)]
        if label and (not blocks or blocks[-1][1]):
            blocks.append(([], []))
        if label:
            blocks[-1][0].append((number, label))
        if rest:
            blocks[-1][1].append((number, rest))
    titles, hands = blocks[-1]
    if not hands:  # words with no hands under them are a mistake, and reading them says which
        return [([], titles)]
    return blocks


def _read_block(document: Document, titles: list[TextLine], hands: list[TextLine]) -> Floats:
    for number, title in titles:
        document.warn(number, f"{quote(title)} is taken as a title, not as hands.")
    (number, first), *others = hands
    lead = _LEADING_PERCENT.fullmatch(first)
    if others:
        _refuse_two_ranges(document, hands)
    if not lead:
        return weights_of(document, hands)
    share = number_of(lead[1])
    if share is None or share > 1:
        raise document.error(number, f"{quote(lead[1])} is not a percent from 0% to 100%.")
    if not lead[2] and not others:
        return top_share(share)
    weights = weights_of(document, [(number, lead[2]), *others])
    if abs(weights.sum() / COMBOS - share) > 0.01:
        raise document.error(
            number,
            f"{quote(lead[1])} is not the share of the hands after it, which is "
            f"{weights.sum() / COMBOS:.1%}. Give the top percent alone, or the hands alone.",
        )
    return weights


def _refuse_two_ranges(document: Document, lines: list[TextLine]) -> None:
    """One range may run over many lines. A semicolon between lists, or hands said again, end it."""
    written = dict(document.all_lines)
    for (above, first), (below, second) in pairwise(lines):
        between = "".join(written[number].strip() for number in range(above + 1, below))
        is_parted = first.endswith(";") or second.startswith(";") or set(between) == {";"}
        if is_parted and "," in _DECIMAL_COMMA.sub("", f"{first} {second}"):
            parts = first.rstrip(";").rpartition(";")[2], second.lstrip(";").partition(";")[0]
            refuse_several_ranges(document, below, ";".join(parts))
    if "[" in document.text or "(" in document.text:  # whose weights may say a hand again
        return
    named = 0
    for number, text in lines:
        hands = hands_in(text)
        own = reduce(or_, (one.bits for one in hands), 0)
        fewer = min(own.bit_count(), named.bit_count())
        if len(hands) >= FEWEST_IN_A_RANGE and (own & named).bit_count() > fewer / 2:
            raise document.error(
                number,
                f"{quote(text)} says the hands above it again, so these may be two ranges. For "
                "several, give each a named line, as in UTG: 77+. For one, name each hand once.",
            )
        named |= own


def _dialect(lines: list[TextLine]) -> str:
    if lead := _LEADING_PERCENT.fullmatch(lines[0][1]):
        return "push-chart" if lead[2] or len(lines) > 1 else "top-percent"
    text = "\n".join(text for _, text in lines)
    return next((name for name, sign in _DIALECTS.items() if sign.search(text)), "stove")
