"""Read a table's locks: LINE=RANGE for one action, and SEAT=FILE for a real player's ranges."""

from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np

from polarize.core.arrays import Floats
from polarize.core.cards import CLASS_NAMES, CLASS_OF, CLASSES
from polarize.core.errors import InputError, listing, located, quote, warn
from polarize.equity.class_odds import SHARE_OF_DEALS, class_means
from polarize.files import paths
from polarize.ranges.formats import open_bytes
from polarize.ranges.presets import ACTIONS, POSITIONS, RAISES, Situation
from polarize.ranges.shortest import hands_named
from polarize.spots.locks import lock_pairs
from polarize.spots.ranges import RangeLike, as_range
from polarize.spots.tree_options import Locks
from polarize.table.lines import (
    address_of,
    follow,
    option_named,
    parse_seat,
    parse_table_line,
    question_text,
    with_the_line,
)
from polarize.table.nodes import PreflopNode, next_nodes
from polarize.table.rules import TableLine, TableRules, TableStep
from polarize.table.solved import SolvedTable

ROUNDING = 1e-4
_EXAMPLE = '"btn raise, bb call=22+"'


def with_locked_lines(rules: TableRules, sources: list[tuple[Locks, Path | None]]) -> TableRules:
    """Return the rules with every action that a lock names in the tree."""
    for given, _ in sources:
        for text, _ in lock_pairs(given, _EXAMPLE):
            if len(str(text).split()) > 1:
                with located(f"In the lock {quote(text)}"):
                    rules = with_the_line(rules, parse_table_line(text))
    return rules


def read_table_locks(
    rules: TableRules, sources: list[tuple[Locks, Path | None]], unlocked: Callable[[], SolvedTable]
) -> dict[TableLine, Floats]:
    """Return the frequencies at each locked line.

    Each source has its folder. A later lock replaces an earlier, and a line's a seat's.
    """
    players: dict[TableLine, Floats] = {}
    actions: dict[TableLine, tuple[PreflopNode, Floats]] = {}  # by the line after the action
    for given, folder in sources:
        own: set[TableLine] = set()
        for text, source in lock_pairs(given, _EXAMPLE):
            with located(f"In the lock {quote(text)}"):
                if len(str(text).split()) == 1:
                    seat = parse_seat(text)
                    players |= _as_a_player(rules, seat, source, folder, unlocked)
                    continue
                *_, before, after = _locked_path(rules, text)
                if after.line in own:
                    raise InputError("This action is locked twice. Keep one range for it.")
                own.add(after.line)
                actions[after.line] = before, _by_class(source, folder)
    nodes = {before.line: before for before, _ in actions.values()}
    weights = {line: held for line, (_, held) in actions.items()}
    return players | {line: _frequencies(node, weights, rules) for line, node in nodes.items()}


def _locked_path(rules: TableRules, text: str) -> list[PreflopNode]:
    line = parse_table_line(text)
    if not line or line[-1].action in ("fold", "check"):
        raise InputError(
            'It names no call or raise. Lock those, as in "btn raise, bb call=22+": the hands '
            "that are left fold or check."
        )
    return follow(rules, line)


def _by_class(source: RangeLike, folder: Path | None) -> Floats:
    weights = as_range(source, (), folder).weights
    means = class_means(weights)
    if (uneven := np.abs(weights - means[CLASS_OF]) > ROUNDING).any():
        names = listing(CLASS_NAMES[np.unique(CLASS_OF[uneven])], 4)
        warn(f"A table does not tell suits apart, so each of {names} gets its combos' mean weight.")
    return means


def _frequencies(node: PreflopNode, weights: dict[TableLine, Floats], rules: TableRules) -> Floats:
    passive, *options = next_nodes(node, rules)
    rows = np.array([weights.get(option.line, np.zeros(CLASSES)) for option in options])
    if (too_many := rows.sum(axis=0) > 1 + ROUNDING).any():
        lines = listing(quote(address_of(o.line)) for o in options if o.line in weights)
        raise InputError(
            f"The locks {lines} overlap in {hands_named(too_many[CLASS_OF])}. "
            "A hand's weights at one decision may add up to 1 at most."
        )
    if lost := [option.line[-1].label for option in options if option.line not in weights]:
        other = address_of((*node.line, TableStep(rules.seats[node.state.actor], lost[0])))
        warn(
            f"A lock fixes its whole decision, so no hand of {question_text(node, rules)} may now "
            f"{' or '.join(lost)}: all that is left will {passive.line[-1].action}. "
            f"Lock {quote(other)} too, if that is not meant."
        )
    rows = np.r_[[np.maximum(1 - rows.sum(axis=0), 0)], rows]
    return rows / rows.sum(axis=0)


def _as_a_player(
    rules: TableRules,
    seat: str,
    source: RangeLike,
    folder: Path | None,
    unlocked: Callable[[], SolvedTable],
) -> dict[TableLine, Floats]:
    """Lock each of a seat's decisions that the file has. An unseen class plays as it did before."""
    if seat not in rules.seats:
        follow(rules, (), seat)  # which says what seats there are
    path = paths.locate(str(source), folder)
    if not paths.is_file(path):
        raise InputError(
            f"A seat alone takes the ranges.ini that `polarize hands --out` writes, and there is "
            f'no file {quote(source)}. For a range, name its action too: "{seat} raise=22+".'
        )
    entries = {entry.name: entry for entry in open_bytes(*paths.read(path))[1].entries}
    locks, unseen, lacking = {}, 0, set()
    for situation, line in _situations(rules, seat):
        names = [f"{situation.name}/{action}" for action in ACTIONS]
        if not any(name in entries for name in names):
            continue
        try:
            here = unlocked().node(unlocked().path(line, seat))
        except InputError:  # an earlier raise is all-in at this table
            continue
        rows = np.zeros((len(here.options), CLASSES))
        for action, name in zip(ACTIONS, names, strict=True):
            shares = class_means(entries[name].read()) if name in entries else np.zeros(CLASSES)
            row = _row_of(TableStep(seat, action), here.node, here.options, rules)
            rows[row or 0] += shares
            if row is None and shares @ SHARE_OF_DEALS > 0.01:
                lacking.add(f"{situation.name} {action}")
        left = np.maximum(1 - rows.sum(axis=0), 0)
        unseen += int(((left > 0.5) & (here.ranges[here.seat] > 0.5)).sum())
        rows += left * here.play.frequency
        locks[here.node.line] = rows / rows.sum(axis=0)
    if not locks:
        raise InputError(
            f"{quote(path)} has no choice of {seat}'s that this table has. It needs sections such "
            f"as [{next(_situations(rules, seat))[0].name}], as `polarize hands --out` writes them."
        )
    if unseen:
        warn(
            f"At the {len(locks)} decisions that it locks, {unseen:,} classes were never seen. "
            "Those play as in the table without locks."
        )
    if lacking:
        warn(f"This table has no {listing(sorted(lacking), 3)}, so those hands fold.")
    return locks


def _row_of(
    step: TableStep, node: PreflopNode, options: list[PreflopNode], rules: TableRules
) -> int | None:
    """A real raise is the table's smallest. Against an all-in, it is a call."""
    raises = [k for k, option in enumerate(options) if option.raises > node.raises]
    if step.action == "raise" and len(options) > 1:
        return raises[0] if raises else 1
    try:
        return options.index(option_named(step, node, options, rules))
    except InputError:
        return None


def _situations(rules: TableRules, seat: str) -> Iterator[tuple[Situation, TableLine]]:
    """Yield the spots that hand histories count, each with its line at this table."""

    def position(name: str) -> str:
        return name if name in POSITIONS else "utg"

    if seat != "bb":
        yield Situation(position(seat)), ()
    for other in rules.order_of_play:
        first, second = sorted((seat, other), key=rules.order_of_play.index)
        raisers = (first, second, first)
        for raises in range(1, len(RAISES) + 1):
            if other != seat and raisers[raises - 1] == other:
                line = tuple(TableStep(raiser, "raise") for raiser in raisers[:raises])
                yield Situation(position(seat), position(other), raises), line
