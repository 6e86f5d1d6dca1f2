"""Ranges at any depth of a JSON or YAML tree, each named by the way to it."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import NamedTuple

from polarize.core.arrays import Floats
from polarize.core.cards import COMBOS
from polarize.core.errors import InputError, quote
from polarize.core.limits import MAX_NESTING
from polarize.files.document import Document
from polarize.ranges.formats import grid, hand_map, hand_table
from polarize.ranges.formats.columns import Role, role_of
from polarize.ranges.formats.contents import Contents, Entry
from polarize.ranges.formats.hand_map import action_name, cell_of, is_hand_map, is_weight
from polarize.ranges.formats.nested import Members, Number, json_tree, too_deep, yaml_tree
from polarize.ranges.formats.solvers import upi_weights
from polarize.ranges.text import hand_share, number_of, weights_of
from polarize.ranges.tokens import hands_of

Reader = Callable[[], Floats]

_NOT_RANGES = ("title", "name", "path", "label", "description", "comment", "source")
_SOLVERS_KEYS = ("strategy", "hands", "childrens", "children", "dealcards")
_PLAIN_KEYS = ("value", "range", "hands")


class _Way(NamedTuple):
    """How a node was reached."""

    names: tuple[str, ...] = ()
    keys: tuple[str, ...] = ()  # as in the file, with list items by number
    actions: tuple[str, ...] = ()  # of the nearest solver's node
    beside: tuple[str, ...] = ()  # the weights of the same chart's other actions
    arriving: Mapping[str, Reader] = {}  # for each player, the range that their actions left

    def into(self, key: str, *names: str) -> "_Way":
        return self._replace(names=(*self.names, *names), keys=(*self.keys, key))

    def to(self, entry: Entry) -> Entry:
        name, *aliases = (
            "/".join(filter(None, [*start, ending]))
            for start in (self.names, self.keys)
            for ending in (entry.name, *entry.aliases)
        )
        return Entry(name, entry.read, aliases=tuple(aliases))


def read_json(document: Document) -> Contents | None:
    root = json_tree(document)
    return None if root is None else Contents("json", _entries(document, root))


def read_yaml(document: Document) -> Contents | None:
    entries = _entries(document, yaml_tree(document))
    return Contents("yaml", entries) if entries else None


def _entries(document: Document, root: object) -> list[Entry]:
    found = _ranges(document, root, _Way())
    return [entry._replace(read=partial(_with_line, document, entry.read)) for entry in found]


def _ranges(document: Document, node: object, way: _Way) -> Iterator[Entry]:
    if isinstance(node, list) and len(way.keys) >= MAX_NESTING:
        raise too_deep(document)
    if isinstance(node, Members) and is_hand_map(node):
        yield from map(way.to, hand_map.entries_of(document, node, way.actions, way.beside))
    elif isinstance(node, Members):
        yield from _object(document, node, way)
    elif isinstance(node, list):
        yield from _array(document, node, way)
    elif isinstance(node, str) and _is_range_text(node, way.keys):
        yield way.to(Entry("", partial(weights_of, document, [(0, node)])))


def _object(document: Document, node: Members, way: _Way) -> Iterator[Entry]:
    actions = node.get("actions")
    if type(actions) is list and actions and node.get(*_SOLVERS_KEYS) is not None:
        yield from _solvers_node(
            document, node, way._replace(actions=tuple(map(action_name, actions)))
        )
        return
    maps = [value for _, value in node if isinstance(value, Members) and is_hand_map(value)]
    if len(maps) > 1 and all(
        role_of(key) is Role.ACTION for key, value in node if isinstance(value, Members)
    ):
        # One chart, action by action, has one scale.
        way = way._replace(beside=tuple(v for each in maps for _, v in each if isinstance(v, str)))
    for key, value in node:
        if role_of(key) is Role.WEIGHT and is_weight(value) and value != "1":
            document.warn(0, f"A {quote(key)} beside range text is not applied to it.")
        if key.lower() not in _NOT_RANGES or isinstance(value, Members):
            yield from _ranges(
                document,
                value,
                way.into(key, *([key] if not way.actions or key not in _SOLVERS_KEYS else [])),
            )


def _solvers_node(document: Document, node: Members, way: _Way) -> Iterator[Entry]:
    """Yield the range that takes each action, and then those of the nodes after it."""
    if type(sequence := node.get("sequence")) is list:
        way = way._replace(names=(*way.names, *map(action_name, sequence)))
    player, taking = str(node.get("player")), {}
    children = node.get("childrens", "children")
    for key, value in node:
        if value is not children and key != "sequence":
            for entry in _ranges(
                document, value, way.into(key, *([key] if key not in _SOLVERS_KEYS else []))
            ):
                before = way.arriving.get(player)
                read = partial(_product, before, entry.read) if before else entry.read
                taking[entry.name.rpartition("/")[2]] = read
                yield entry._replace(read=read)
    for action, child in children if isinstance(children, Members) else ():
        arriving = {**way.arriving, **({player: taking[action]} if action in taking else {})}
        yield from _ranges(document, child, way.into(action, action)._replace(arriving=arriving))


def _product(first: Reader, second: Reader) -> Floats:
    return first() * second()


def _array(document: Document, items: list[object], way: _Way) -> Iterator[Entry]:
    words = [item for item in items if isinstance(item, str)]
    records = [record for item in items if (record := _record(item))]
    if records and len(words) + len(records) == len(items) and all(map(hands_of, words)):
        records += [
            dict.fromkeys(records[0], "1") | {_hand_key(records[0]): word} for word in words
        ]
    rows = [
        (0, list(map(cell_of, item))) for item in items if type(item) is list and len(item) == 13
    ]
    if len(words) == len(items) == COMBOS and all(isinstance(w, Number) for w in words):
        yield way.to(Entry("", partial(upi_weights, document, [(0, word) for word in words])))
    elif items and len(words) == len(items) and _is_hand_list(words) and not _is_sizes(words, way):
        yield way.to(Entry("", partial(weights_of, document, [(0, word) for word in words])))
    elif len(rows) == len(items) == 13 and not any(c[:1] == "[" for _, row in rows for c in row):
        yield from map(way.to, grid.entries_of(document, rows, []))
    elif len(records) == len(items) and any(map(_has_a_hand, records)):
        keys = list(dict.fromkeys(key for record in records for key in record))
        rows = [(0, [cell_of(record.get(key)) for key in keys]) for record in records]
        hand = next(place for place, key in enumerate(keys) if role_of(key) is Role.HAND)
        yield from map(way.to, hand_table.entries_of(document, keys, rows, hand))
    else:
        for place, item in enumerate(items):
            yield from _item(document, item, str(place), way)


def _item(document: Document, item: object, number: str, way: _Way) -> Iterator[Entry]:
    """An item of a list goes by its name or path if it has one, and by its number too."""
    own = item.get("path", "name") if isinstance(item, Members) else None
    names = [name for name in (own if type(own) is list else [own]) if isinstance(name, str)]
    entries = list(_ranges(document, item, way.into(number, *(names or [number]))))
    for entry in entries:
        start, _, last = entry.name.rpartition("/")
        if names and len(entries) == 1 and last.lower() in _PLAIN_KEYS:
            entry = entry._replace(name=start, aliases=(entry.name, *entry.aliases))
        yield entry


def _is_hand_list(words: list[str]) -> bool:
    single = all(re.fullmatch(r"[^\s,]+", word) for word in words)
    pairs = all(re.fullmatch(r"([2-9])\1", word) for word in words)  # and not sizes such as 33, 75
    return (
        single and (pairs or not all(map(number_of, words))) and hand_share(" ".join(words)) >= 0.5
    )


def _record(item: object) -> dict[str, object]:
    """Return an object with a "hand", or a [hand, weight] pair, as a row of a table."""
    if isinstance(item, Members) and any(isinstance(value, list) for _, value in item):
        return {}
    if isinstance(item, Members):
        return dict(item) if any(role_of(key) is Role.HAND for key, _ in item) else {}
    is_pair = isinstance(item, list) and len(item) == 2 and isinstance(item[1], Number)
    return {"hand": item[0], "weight": item[1]} if is_pair and isinstance(item, list) else {}


def _hand_key(record: dict[str, object]) -> str:
    return next(key for key in record if role_of(key) is Role.HAND)


def _is_sizes(words: list[str], way: _Way) -> bool:
    """A list of numbers that are all pairs is hands, unless its key says otherwise."""
    named = way.keys and re.search("(?i)size|stack|bets|pct|percent", way.keys[-1])
    return bool(named) and all(map(str.isdigit, words))


def _has_a_hand(record: dict[str, object]) -> bool:
    hands = (value for key, value in record.items() if role_of(key) is Role.HAND)
    return any(type(hand) is str and hands_of(hand) for hand in hands)


def _is_range_text(text: str, path: tuple[str, ...]) -> bool:
    """Half of it is hands, so a typo still gets its error. Sizes and settings are not ranges."""
    if path and role_of(path[-1]) is Role.ACTION and re.fullmatch(r"([2-9])\1", text):
        return not re.search("(?i)bet|size|%|freq|weight|pct", path[-1])
    if isinstance(text, Number) or not text.strip():
        return False
    if path and path[-1].lower() == "range":
        return hand_share(text) > 0 or number_of(text) is None
    return number_of(text) is None and text.lower() != "none" and hand_share(text) >= 0.5


def _with_line(document: Document, reader: Reader) -> Floats:
    """Give an error the first line that has its token: the parsers keep no places."""
    try:
        return reader()
    except InputError as error:
        if error.token:
            word = re.compile(rf"(?<![\w.]){re.escape(error.token)}(?![\w.])")
            error.line = next((line for line, text in document.lines if word.search(text)), None)
        raise
