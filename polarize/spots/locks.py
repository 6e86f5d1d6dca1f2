"""Read locks and loose locks, from a spot file and then from a call's own arguments."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeVar

from polarize.betting.line import Line, Move
from polarize.betting.loose_locks import LooseLock, Scope, actions_at, parse_where
from polarize.betting.rules import POSTFLOP
from polarize.betting.spot import Spot
from polarize.betting.tree import Node, Tree
from polarize.core import checks
from polarize.core.errors import InputError, InputWarning, in_file, listing, located, quote, warn
from polarize.ranges.filters import Recipe
from polarize.spots.ranges import RangeLike, as_recipe
from polarize.spots.tree_options import Locks

LOOSE_KINDS = ("only", "always")
Where = TypeVar("Where", Line, Line | Scope)
LOCK_KINDS = ("lock", *LOOSE_KINDS)


class WrittenLocks(NamedTuple):
    """The locks of one kind as a user gave them, and the spot file if they are in one."""

    given: Locks
    file: Path | None = None
    before: Line = Line()  # the streets that their lines name and the tree starts after


def read_locks(tree: Tree, sources: Iterable[WrittenLocks]) -> dict[Line, Recipe]:
    locks = _read("lock", sources, tree.parse, partial(_locked_line, tree))
    _warn_of_actions_taken_away(tree, locks)
    return locks


def read_loose_locks(
    tree: Tree, names: Sequence[str], kind: str, sources: Iterable[WrittenLocks]
) -> list[LooseLock]:
    """A scope may call a player by one of the `names`."""

    def place(where: Line | Scope) -> Line | Scope:
        return place_in(tree, seated(where, names))

    found = _read(kind, sources, partial(where_in, tree), place)
    return [LooseLock(kind, where, hands) for where, hands in found.items()]


def seated(where: Line | Scope, names: Sequence[str]) -> Line | Scope:
    return where.seated(names) if isinstance(where, Scope) else where


def where_in(tree: Tree, text: str) -> Line | Scope:
    return parse_where(text, len(tree.betting.stacks))


def is_in_the_tree(tree: Tree, kind: str, text: str) -> bool:
    where = where_in(tree, text)
    try:
        if kind in LOOSE_KINDS:
            place_in(tree, where)
        else:
            tree.find(tree.parse(text))
    except InputError:
        return False
    return True


def warn_of_idle_locks(spot: Spot) -> None:
    def fits_no_hand(recipe: Recipe, node: Node) -> bool:
        named = (recipe.whole if node.street else recipe.on(spot.board)).weights
        return bool(recipe.whole) and not (named * spot.weights[node.player]).any()

    for line, recipe in spot.locks.items():
        if fits_no_hand(recipe, spot.tree.path(line)[-2]):
            warn(f"The lock {line.explained} fits no hand of that range, so none takes it.")
    for lock in spot.loose_locks:
        if all(fits_no_hand(lock.hands, node) for node in decisions_of(lock.where, spot.tree)):
            effect = "none takes the action" if lock.kind == "only" else "it does nothing"
            warn(f"The loose lock {lock} fits no hand of that range, so {effect}.")


def _read(
    kind: str,
    sources: Iterable[WrittenLocks],
    parse: Callable[[str], Where],
    place: Callable[[Where], Where],
) -> dict[Where, Recipe]:
    """A later source's lock replaces an earlier one's at the same place."""
    locks: dict[Where, Recipe] = {}
    name = "the lock" if kind == "lock" else f"the loose lock {kind}"
    for given, file, before in sources:
        own: dict[Where, Recipe] = {}
        for text, source in lock_pairs(given, "xbc=top-pair+"):
            with in_file(file) if file else nullcontext(), located(f"In {name} {quote(text)}"):
                if (where := place(_without(before, parse(str(text))))) in own:
                    raise InputError("This action is locked twice. Keep one range for it.")
                own[where] = _lockable(as_recipe(source, file and file.parent))
        locks |= own
    return locks


def _without(before: Line, where: Where) -> Where:
    return where.after(len(before)) if isinstance(where, Line) else where


def _locked_line(tree: Tree, line: Line) -> Line:
    """Return a lock's line as the tree writes it."""
    found = tree.find(line).line
    if not found or found[-1].move in (Move.CHECK, Move.FOLD):
        raise InputError(
            f"The lock {quote(line)} names no bet, call or raise. Lock those, as in b=none: "
            "the hands that are left check or fold. `always` and `only` can name any action.",
            arguments=LOOSE_KINDS,
        )
    return found


def place_in(tree: Tree, where: Line | Scope) -> Line | Scope:
    """Return a loose lock's place as the tree writes it, or refuse one that the tree lacks."""
    if not where:
        raise InputError('It names no action. Write a line such as xb, or a scope: "ip turn bet".')
    if isinstance(where, Scope) and where.seat not in tree.betting.seats:
        raise InputError(f"There is no {where.seat} here, since there are two players.")
    if isinstance(where, Line):
        every_size = tree.find(where.first(len(where) - 1)).line.then(where[-1], False)
        names_no_size = not where[-1].label and decisions_of(every_size, tree)
        where = every_size if names_no_size else tree.find(where).line
    if not decisions_of(where, tree):
        raise InputError(
            "Nowhere in this tree is that a player's choice. Check the street and sizes."
        )
    return where


def decisions_of(where: Line | Scope, tree: Tree) -> list[Node]:
    streets = zip(POSTFLOP[-len(tree.streets) :], tree.streets, strict=True)
    return [
        node
        for street, nodes in streets
        for node in nodes
        if actions_at(where, node, tree.children(node), street)
    ]


def _warn_of_actions_taken_away(tree: Tree, locks: Mapping[Line, Recipe]) -> None:
    for node in dict.fromkeys(tree.path(line)[-2] for line in locks):
        _, *actions = tree.children(node)
        if lost := [child.line for child in actions if child.line not in locks]:
            named = listing(f"{line[-1].move} ({line})" for line in lost)
            problem = (
                f"A lock fixes its whole decision, so at {node.line.explained} no hand may now "
                f"{named}. Lock that too, or use `only` or `always`, which leave the other "
                "actions free."
            )
            warn(InputWarning(problem, arguments=LOOSE_KINDS))


def _lockable(recipe: Recipe) -> Recipe:
    if any(one.needs_equity for one in recipe.filters):
        raise InputError(
            "A lock cannot bound equity, since the other range there is still to be solved. "
            "Write kinds of hand, or a share by strength, as in b=bb-call | top 30%."
        )
    advice = "For a share of the player's range on the board, write it as in b=bb-call | top 30%."
    if recipe.whole.format == "top-percent" and not recipe.filters:
        warn(f"{quote(recipe.name)} means preflop hands. {advice}")
    elif recipe.ranks_all_hands:
        warn(f"{quote(recipe.name)} takes its share of all possible hands. {advice}")
    return recipe


def lock_pairs(locks: Locks, example: str) -> list[tuple[str, RangeLike]]:
    if isinstance(locks, Mapping):
        return list(locks.items())
    written = [str(text).partition("=") for text in checks.one_or_many(locks)]
    for text, equals, _ in written:
        if not equals:
            raise InputError(f"The lock {quote(text)} needs a line and a range, as in {example}.")
    return [(line, source) for line, _, source in written]
