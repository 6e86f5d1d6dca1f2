"""Read a villain's habits, and which decision is to be made simpler."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from polarize.betting.line import Line, Move
from polarize.betting.loose_locks import Scope
from polarize.betting.preset_spots import standing_of
from polarize.betting.rules import SEATS
from polarize.betting.spot import Spot
from polarize.betting.tree import Node, Tree
from polarize.core import checks, defaults
from polarize.core.errors import InputError, in_file, listing, located, quote, warn
from polarize.files import paths
from polarize.files.decoding import decode
from polarize.lessons.leans import Lean
from polarize.lessons.profile_file import read_profile
from polarize.lessons.profiles import OpponentProfile
from polarize.lessons.simplifying import first_choice
from polarize.lessons.villain import Opponent
from polarize.spots.later_games import need_a_decision
from polarize.spots.locks import LOCK_KINDS, LOOSE_KINDS, decisions_of, place_in
from polarize.spots.nodes import NodeRequest, requested_node


def parse_leans(written: str | Iterable[str] | None) -> list[Lean]:
    return [Lean.parse(text) for text in checks.one_or_many(written or ())]


def load_profile(file: paths.FilePath) -> OpponentProfile:
    document = decode(*paths.read(paths.locate(file)))
    with in_file(file):
        return read_profile(document)


def villain_in(
    spot: Spot, seat: int, given: list[Lean], profile: OpponentProfile | None, before: Line
) -> tuple[Spot, Opponent]:
    """Return the spot without the villain's locks, and the villain."""
    tree, leans = spot.tree, dict[object, Lean]()
    for lean in given:
        with located(f"In the lean {quote(lean)}"):
            lean = lean._replace(where=_place(tree, seat, lean.where, before))
            if not _decisions(lean, tree):
                raise InputError(f"In this tree that action never faces {lean.facing}.")
            if leans.setdefault((lean.where, lean.facing), lean) is not lean:
                raise InputError("This action is leaned twice. Keep one figure for it.")
    usual = [] if profile is None else leans_in(profile, spot, seat, [*leans.values()])
    hero, villain = (_with_the_locks_of(spot, player) for player in (1 - seat, seat))
    if not (leans or villain.locked_hands or (profile and _has_a_say(profile, seat, tree))):
        raise InputError(
            f"The villain plays the solution, so there is nothing to counter. Give a `lean` such "
            f'as "{SEATS[seat]} any fold +15", a `profile`, or that seat an `only` or `always`.',
            arguments=("lean", "profile", *LOOSE_KINDS),
        )
    found = Opponent(seat, (*leans.values(), *usual), villain)
    _refuse_clashes(found)
    return hero, found


def leans_in(
    profile: OpponentProfile, spot: Spot, seat: int, given: Sequence[Lean] = ()
) -> list[Lean]:
    """Return a profile's leans for one seat.

    A profile is of every seat and street. What does not fit here, or is `given`, is left out.
    """
    if not _has_a_say(profile, seat, spot.tree):
        warn(f"No lean of the profile is about {SEATS[seat].upper()}'s choices in this tree.")
    found, taken = [], {place for lean in given for place in _actions(lean, spot.tree)}
    for lean in profile.leans_for(seat, spot.tree, standing_of(spot.ranges, seat)):
        own = _actions(lean, spot.tree)
        if any(node.player == seat for node, _ in own) and not own & taken:
            found.append(lean)
            taken |= own
    return found


def _has_a_say(profile: OpponentProfile, seat: int, tree: Tree) -> bool:
    written = (node for lean in profile.leans for node in _decisions(lean, tree))
    return profile.is_about(seat, tree) or any(node.player == seat for node in written)


def _decisions(lean: Lean, tree: Tree) -> list[Node]:
    return [node for node in decisions_of(lean.where, tree) if lean.holds_at(node)]


def _actions(lean: Lean, tree: Tree) -> set[tuple[Node, Move]]:
    move = lean.where.move if isinstance(lean.where, Scope) else lean.where[-1].move
    return {(node, move) for node in _decisions(lean, tree)}


def villain_seat(hero_seat: str) -> int:
    return 1 - SEATS.index(checks.choice("a seat", hero_seat, SEATS))


def _place(tree: Tree, seat: int, where: Line | Scope, before: Line) -> Line | Scope:
    if isinstance(where, Line) and before:
        if not where.follows(before):
            raise InputError(f"A line counts from the flop, and must go on from {quote(before)}.")
        where = Line(where[len(before) :])
    where = place_in(tree, where)
    if decisions_of(where, tree)[0].player != seat:
        raise InputError(
            f"That is the hero's choice, and the villain is {SEATS[seat].upper()}. Lean that seat, "
            f"or set `hero_seat` to {SEATS[seat]}.",
            arguments=["hero_seat"],
        )
    return where


def _with_the_locks_of(spot: Spot, player: int) -> Spot:
    def is_theirs(where: Line | Scope) -> bool:
        return any(node.player == player for node in decisions_of(where, spot.tree))

    locks = {line: hands for line, hands in spot.locks.items() if is_theirs(line)}
    loose = tuple(lock for lock in spot.loose_locks if is_theirs(lock.where))
    return replace(spot, locks=locks, loose_locks=loose)


def _refuse_clashes(villain: Opponent) -> None:
    for node in (node for street in villain.locked.tree.streets for node in street):
        leans = villain.leans_at(node)
        names = listing(quote(lean) for lean, _ in leans)
        if len(leans) > 1 and np.sum([meant for _, meant in leans], axis=0).max() > 1:
            raise InputError(f"At {node.line}, the leans {names} name the same action. Keep one.")
        if sum(lean.share for lean, _ in leans if lean.share > 0) > 1 + 1e-9:
            raise InputError(f"At {node.line}, the leans {names} add up to more than 100%.")


def requested_decision(
    spot: Spot, player: str | None, line: str | None, cards: str | None
) -> NodeRequest:
    seat = None if player is None else SEATS.index(checks.choice("a seat", player, SEATS))
    if line is None:
        line = str(
            first_choice(spot, SEATS.index(defaults.HERO_SEAT) if seat is None else seat).line
        )
    wanted = requested_node(spot, line, cards, None)
    node, where = wanted.node, f"At {quote(wanted.node.line)}"
    need_a_decision(spot.tree, node)
    whose, options = SEATS[node.player].upper(), spot.tree.children(node)
    if seat not in (None, node.player):
        ways = listing(str(one.line) for one in options if one.has_choice and one.player == seat)
        advice = f"Try {ways}" if ways else "Choose another line"
        raise InputError(f"{where} it is {whose}'s turn, not {str(player).upper()}'s. {advice}.")
    if not node.has_choice:
        only = spot.tree.action_name(options[0])
        raise InputError(
            f"{where} {whose} has no choice, and can only {only}. Choose another line."
        )
    if spot.is_locked(node) or spot.loose_locks_at(node):
        raise InputError(
            f"{where} the decision is locked already. Leave out that `lock`, `only` or `always`.",
            arguments=LOCK_KINDS,
        )
    return wanted
