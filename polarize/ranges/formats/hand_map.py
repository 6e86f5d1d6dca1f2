"""An object whose keys are hands, each with a weight, an action, or a weight for each action."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from polarize.core.arrays import Floats
from polarize.core.limits import MAX_NESTING
from polarize.files.document import Document
from polarize.ranges.formats.columns import Role, role_of
from polarize.ranges.formats.contents import Entry
from polarize.ranges.formats.hand_table import warn_of_unused
from polarize.ranges.formats.nested import Members, Number, too_deep
from polarize.ranges.formats.scale import HandRow, Scale
from polarize.ranges.tokens import hands_of

_ACTION_AND_SHARE = re.compile(r"(.*?[a-z].*?)(?:[:=] *([\d.,]+ ?%?)|[ (]+([\d.,]+ ?%)\)?)", re.I)
_CONTAINERS = ("actions", "strategy", "played", "frequencies", "freqs", "freq", "weights")


class _Figure(NamedTuple):
    """One weight of a hand, with the names that lead to it."""

    names: tuple[str, ...]
    cell: str | None  # None for an action that is named without a weight


def is_hand_map(members: Members) -> bool:
    """Whether an object maps hands to weights.

    Most keys are hands. Keys that are all numbers and hold ranges are stack sizes instead.
    """
    hands = [(key, value) for key, value in members if hands_of(key)]
    if not hands or 2 * len(hands) < len(members):
        return False
    return any(
        not key.isdigit()
        or is_weight(value)
        or (isinstance(value, Members) and any(is_weight(v) and not hands_of(k) for k, v in value))
        for key, value in hands
    )


def is_weight(value: object) -> bool:
    """Whether it is a number, or text that tries to be one."""
    if isinstance(value, Number):
        return True
    return isinstance(value, str) and re.fullmatch(r"-?[0-9.][0-9.,eE% -]*", value) is not None


def cell_of(value: object) -> str:
    return "" if value is None else str(int(value) if isinstance(value, bool) else value)


def entries_of(
    document: Document, members: Members, actions: Sequence[str], beside: Sequence[str]
) -> list[Entry]:
    """Return the ranges in a map of hands.

    `actions` names the places in a hand's list of frequencies. `beside` shares their scale.
    """
    objects = [value for _, value in members if isinstance(value, Members)]
    numeric = {key for value in objects for key, figure in value if is_weight(figure)}
    unused: dict[str, None] = {}

    def figures(value: object, names: tuple[str, ...], depth: int) -> Iterator[_Figure]:
        if depth > MAX_NESTING:
            raise too_deep(document)
        if (
            isinstance(value, Members)
            and isinstance(action := value.get("action", ("type" if depth > 0 else "")), str)
            and not is_weight(action)
        ):
            weights = (cell_of(v) for key, v in value if role_of(key) is Role.WEIGHT)
            yield _Figure((*names, action_name(value)), next(weights, "1"))
        elif isinstance(value, Members):
            for key, inner in value:
                if (
                    role_of(key) in (Role.FIGURE, Role.HAND, Role.NOTE, Role.LABEL)
                    and key.lower() not in _CONTAINERS
                ):
                    unused.update({key: None} if role_of(key) is Role.FIGURE else {})
                elif isinstance(inner, list):
                    yield from figures(
                        inner,
                        (*names, *([key] if key.lower() not in _CONTAINERS else [])),
                        depth + 1,
                    )
                elif key in numeric or is_weight(inner):
                    yield _Figure((*names, key), cell_of(inner))
        elif isinstance(value, list) and all(map(is_weight, value)):
            if actions and value and len(value) != len(actions):
                problem = f"A hand has {len(value)} frequencies for {len(actions)} actions."
                raise document.error(0, problem)
            for place, share in enumerate(value):
                yield _Figure((*names, actions[place] if actions else str(place)), share)
        elif isinstance(value, list):
            for item in value:
                for figure in figures(item, names, depth + 1):
                    yield figure._replace(cell=figure.cell or cell_of(1 / len(value)))
        else:
            yield from _scalar(value, names)

    ranges: dict[tuple[str, ...], list[HandRow]] = {}
    found = [(hand, figure) for hand, value in members for figure in figures(value, (), 0)]
    bare_numbers = any(not figure.names for _, figure in found)
    for hand, (names, cell) in found:
        if cell is None and bare_numbers:  # beside numbers a word is a bad weight, not an action
            names, cell = (), "/".join(names)
        ranges.setdefault(names, []).append((0, hand, "1" if cell is None else cell))
    if unused and len(ranges) == 1:
        warn_of_unused(document, list(unused))
    # A solver's node has the weight that arrives, and then the share of it that takes each action.
    arriving = ranges.pop(("weight",), None) if actions and len(ranges) > 1 else None
    scale = Scale(document, [*beside, *(cell for rows in ranges.values() for *_, cell in rows)])

    def read(rows: list[HandRow]) -> Floats:
        share = Scale(document, [cell for *_, cell in arriving]).read(arriving) if arriving else 1
        return scale.read(rows) * share

    return [Entry("/".join(names), partial(read, rows)) for names, rows in ranges.items()]


def action_name(action: object) -> str:
    """Name an action that is given as text, or as an object with a type and an amount."""
    if not isinstance(action, Members):
        return str(action)
    amount = action.get("amount", "size", "to")
    kind = action.get("type", "action", "name", "label")
    return f"{kind} {amount}" if isinstance(amount, str) and amount.strip("0.") else str(kind)


def _scalar(value: object, names: tuple[str, ...]) -> Iterator[_Figure]:
    if not isinstance(value, str) or is_weight(value) or not re.search(r"[^\W\d]", value):
        yield _Figure(names, "null" if value is None else cell_of(value))
        return
    parts = [_ACTION_AND_SHARE.fullmatch(part.strip()) for part in re.split(r"[;/]|,(?!\d)", value)]
    if all(parts):
        yield from (_Figure((*names, p[1].strip()), p[2] or p[3]) for p in parts if p)
    else:
        yield _Figure((*names, value), None)
