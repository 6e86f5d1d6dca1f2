"""JSON: maps from hands to weights or to actions, and strings of range text, at any depth."""

import json
import re
from collections.abc import Callable, Iterator
from functools import partial

from polarize.core.arrays import Floats
from polarize.core.cards import COMBOS
from polarize.core.errors import InputError, quote
from polarize.core.limits import MAX_NESTING
from polarize.formats.ranges import hand_table
from polarize.formats.ranges.contents import Contents, Entry
from polarize.formats.ranges.scale import HAND_WORDS, NOT_WEIGHTS, HandRow, Scale
from polarize.formats.ranges.solvers import upi_weights
from polarize.formats.titles import body_of
from polarize.ranges.document import Document
from polarize.ranges.text import hand_share, number_of, weights_of
from polarize.ranges.tokens import hands_of

_OPENING = re.compile(r"""\{|\[\s*+(?:["{\[]|$|[0-9.]++\s*+,[^\]]*+(?:\]\s*+)?$)""")


class _Members(list[tuple[str, object]]):
    """An object's members in order. A dict would hide a hand that is named twice."""


class _Number(str):
    """A number as it was written."""


def read(document: Document) -> Contents | None:
    openings = (n for n, text in document.lines[:4] if _OPENING.match(text))
    first = next(openings, None)
    if first is None or any(first > line for line, _ in body_of(document)[:1]):
        return None
    kept = (
        "" if number < first or text.lstrip().startswith(("#", "//", "```")) else text
        for number, text in document.all_lines
    )
    decoder = json.JSONDecoder(
        object_pairs_hook=_Members, parse_float=_Number, parse_int=_Number, parse_constant=_Number
    )
    try:
        root = decoder.decode("\n".join(kept))
    except RecursionError:
        raise _too_deep(document) from None
    except json.JSONDecodeError as error:
        near = quote(error.doc[max(error.pos - 20, 0) : error.pos + 20].strip())
        raise document.error(error.lineno, f"The JSON breaks near {near}: {error.msg}.") from None
    entries = [
        Entry("/".join(path), partial(_with_line, document, reader))
        for path, reader in _ranges(document, root, ())
    ]
    return Contents("json", entries)


Found = Iterator[tuple[tuple[str, ...], Callable[[], Floats]]]


def _ranges(document: Document, node: object, path: tuple[str, ...]) -> Found:
    if isinstance(node, list) and len(path) >= MAX_NESTING:
        raise _too_deep(document)
    if isinstance(node, _Members) and _is_hand_map(node):
        yield from _hand_map(document, node, path)
    elif isinstance(node, _Members):
        for key, value in node:
            if key.lower() in ("weight", "frequency") and _is_weight(value) and value != "1":
                document.warn(0, f"A {quote(key)} beside range text is not applied to it.")
            yield from _ranges(document, value, (*path, key))
    elif isinstance(node, list):
        yield from _array(document, node, path)
    elif isinstance(node, str) and _is_range_text(node, path):
        yield path, partial(weights_of, document, [(0, node)])


def _array(document: Document, items: list[object], path: tuple[str, ...]) -> Found:
    words = [item for item in items if isinstance(item, str)]
    records = [record for item in items if (record := _record(item))]
    if len(words) == len(items) == COMBOS and all(isinstance(w, _Number) for w in words):
        yield path, partial(upi_weights, document, [(0, word) for word in words])
    elif items and len(words) == len(items) and _is_hand_list(words):
        yield path, partial(weights_of, document, [(0, word) for word in words])
    elif len(records) == len(items) and any(map(_has_a_hand, records)):
        keys = list(dict.fromkeys(key for record in records for key in record))
        rows = [(0, [_cell(record.get(key)) for key in keys]) for record in records]
        hand = next(place for place, key in enumerate(keys) if key.lower() in HAND_WORDS)
        for name, reader, _ in hand_table.entries_of(document, keys, rows, hand):
            yield (*path, *filter(None, [name])), reader
    else:
        for place, item in enumerate(items):
            yield from _ranges(document, item, (*path, str(place)))


def _hand_map(document: Document, members: _Members, path: tuple[str, ...]) -> Found:
    by_action: dict[tuple[str, ...], list[HandRow]] = {}
    labels: dict[tuple[str, ...], list[HandRow]] = {}
    weighted = (value for _, value in members if isinstance(value, _Members))
    actions = {action for value in weighted for action, weight in value if _is_weight(weight)}
    for hand, value in members:
        if isinstance(value, _Members):
            for action, weight in value:
                if action in actions and action.lower() not in NOT_WEIGHTS:
                    by_action.setdefault((action,), []).append((0, hand, _cell(weight)))
        elif isinstance(value, str) and value[:1].isalpha() and not isinstance(value, _Number):
            labels.setdefault((value,), []).append((0, hand, "1"))
        else:
            by_action.setdefault((), []).append(
                (0, hand, "null" if value is None else _cell(value))
            )
    if by_action:  # beside numbers a word is a bad weight, not an action
        for (label,), rows in labels.items():
            by_action.setdefault((), []).extend((0, hand, label) for _, hand, _ in rows)
    ranges = by_action or labels
    scale = Scale(document, [cell for rows in ranges.values() for *_, cell in rows])
    for ending, rows in ranges.items():
        yield (*path, *ending), partial(scale.read, rows)


def _is_hand_map(members: _Members) -> bool:
    """Most keys are hands. Keys that are all numbers and hold ranges are stack sizes instead."""
    hands = [(key, value) for key, value in members if hands_of(key)]
    if not hands or 2 * len(hands) < len(members):
        return False
    return any(
        not key.isdigit()
        or _is_weight(value)
        or (
            isinstance(value, _Members) and any(_is_weight(v) and not hands_of(k) for k, v in value)
        )
        for key, value in hands
    )


def _is_weight(value: object) -> bool:
    """A number, or text that tries to be one."""
    if isinstance(value, _Number):
        return True
    return isinstance(value, str) and re.fullmatch(r"-?[0-9.][0-9.,eE% -]*", value) is not None


def _is_hand_list(words: list[str]) -> bool:
    single = all(re.fullmatch(r"[^\s,]+", word) for word in words)
    return single and not all(map(number_of, words)) and hand_share(" ".join(words)) >= 0.5


def _record(item: object) -> dict[str, object]:
    """Return an object with a "hand", or a [hand, weight] pair, as a row of a table."""
    if isinstance(item, _Members):
        return dict(item) if any(key.lower() in HAND_WORDS for key, _ in item) else {}
    is_pair = isinstance(item, list) and len(item) == 2 and isinstance(item[1], _Number)
    return {"hand": item[0], "weight": item[1]} if is_pair and isinstance(item, list) else {}


def _has_a_hand(record: dict[str, object]) -> bool:
    hands = (value for key, value in record.items() if key.lower() in HAND_WORDS)
    return any(type(hand) is str and hands_of(hand) for hand in hands)


def _cell(value: object) -> str:
    return "" if value is None else str(int(value) if isinstance(value, bool) else value)


def _is_range_text(text: str, path: tuple[str, ...]) -> bool:
    """Half of it is hands, so a typo still gets its error. Sizes and settings are not ranges."""
    if isinstance(text, _Number) or not text.strip():
        return False
    if path and path[-1].lower() == "range":
        return hand_share(text) > 0 or number_of(text) is None
    if path and path[-1].lower() in ("title", "name", "label", "description", "comment", "source"):
        return False
    return number_of(text) is None and text.lower() != "none" and hand_share(text) >= 0.5


def _with_line(document: Document, reader: Callable[[], Floats]) -> Floats:
    """Give an error the first line that has its token: `json` keeps no places."""
    try:
        return reader()
    except InputError as error:
        if error.token:
            word = re.compile(rf"(?<![\w.]){re.escape(error.token)}(?![\w.])")
            error.line = next((line for line, text in document.lines if word.search(text)), None)
        raise


def _too_deep(document: Document) -> InputError:
    return document.error(0, f"The JSON nests more than {MAX_NESTING} deep.")
