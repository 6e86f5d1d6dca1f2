"""Read a villain's habits, and which decision is to be made simpler."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from polarize.betting.line import Line, Move
from polarize.betting.loose_locks import ANY_STREET, Scope
from polarize.betting.preset_spots import seat_names, standing_of
from polarize.betting.spot import Spot
from polarize.betting.tree import Node, Tree
from polarize.core import checks
from polarize.core.errors import InputError, in_file, listing, located, quote, warn
from polarize.files import paths
from polarize.files.decoding import decode
from polarize.lessons.leans import Lean
from polarize.lessons.profile_file import read_profile
from polarize.lessons.profiles import OpponentProfile
from polarize.lessons.simplifying import first_choice
from polarize.lessons.villain import Opponent
from polarize.spots.later_games import AskedGame, need_a_decision
from polarize.spots.locks import LOCK_KINDS, LOOSE_KINDS, decisions_of, place_in, seated
from polarize.spots.nodes import NodeRequest, requested_node


def parse_leans(written: str | Iterable[str] | None, players: int) -> list[Lean]:
    return [Lean.parse(text, players) for text in checks.one_or_many(written or ())]


def load_profile(file: paths.FilePath) -> OpponentProfile:
    document = decode(*paths.read(paths.locate(file)))
    with in_file(file):
        return read_profile(document)


def villain_in(
    game: AskedGame, hero: int, given: list[Lean], profile: OpponentProfile | None
) -> tuple[Spot, Opponent]:
    """Return the spot with only the hero's locks, and the villains."""
    spot, tree, leans = game.spot, game.spot.tree, dict[object, Lean]()
    for lean in given:
        with located(f"In the lean {quote(lean)}"):
            where = seated(lean.where, seat_names(spot.ranges))
            lean = lean._replace(where=_place(tree, hero, where, game.before))
            if not _decisions(lean, tree):
                raise InputError(f"In this tree that action never faces {lean.facing}.")
            if leans.setdefault((lean.where, lean.facing), lean) is not lean:
                raise InputError("This action is leaned twice. Keep one figure for it.")
    usual = [] if profile is None else leans_in(profile, game, hero, [*leans.values()])
    own, theirs = (_with_the_locks_of(spot, hero, is_the_heros) for is_the_heros in (True, False))
    found = Opponent(hero, (*leans.values(), *usual), theirs)
    if not (leans or theirs.locked_hands or (profile and _has_a_say(profile, hero, tree))):
        example = f"{spot.seats[found.players[0]]} {spot.board.street} fold +15"
        raise InputError(
            f"The villain plays the solution, so there is nothing to counter. Give a `lean` such "
            f'as "{example}", a `profile`, or that seat an `only` or `always`.',
            arguments=("lean", "profile", *LOOSE_KINDS),
        )
    _refuse_clashes(found)
    return own, found


def leans_in(
    profile: OpponentProfile, game: AskedGame, hero: int, given: Sequence[Lean] = ()
) -> list[Lean]:
    """Return a profile's leans for the hero's rivals.

    A profile is of every seat and street. What does not fit here, or is `given`, is left out.
    """
    spot, is_fast = game.spot, game.goal.is_fast_on(game.spot.board)
    rivals = [player for player in spot.players if player != hero]
    if not _has_a_say(profile, hero, spot.tree):
        whose = " or ".join(f"{spot.seats[player].upper()}'s" for player in rivals)
        warn(f"No lean of the profile is about {whose} choices in this tree.")
    found, taken = [], {place for lean in given for place in _actions(lean, spot.tree)}
    for player in rivals:
        standing = standing_of(spot.ranges, player)
        for lean in profile.leans_for(spot.seats[player], spot.tree, standing):
            if is_fast and isinstance(lean.where, Scope) and lean.where.street == ANY_STREET:
                lean = lean._replace(where=lean.where._replace(street=spot.board.street))
            own = _actions(lean, spot.tree)
            fits = (node.player == player and not (is_fast and node.street) for node, _ in own)
            if any(fits) and not own & taken:
                found.append(lean)
                taken |= own
    return found


def _has_a_say(profile: OpponentProfile, hero: int, tree: Tree) -> bool:
    written = (node for lean in profile.leans for node in _decisions(lean, tree))
    rivals = (seat for player, seat in enumerate(tree.betting.seats) if player != hero)
    is_counted = any(profile.is_about(seat, tree) for seat in rivals)
    return is_counted or any(node.player != hero for node in written)


def _decisions(lean: Lean, tree: Tree) -> list[Node]:
    return [node for node in decisions_of(lean.where, tree) if lean.holds_at(node)]


def _actions(lean: Lean, tree: Tree) -> set[tuple[Node, Move]]:
    move = lean.where.move if isinstance(lean.where, Scope) else lean.where[-1].move
    return {(node, move) for node in _decisions(lean, tree)}


def player_in(spot: Spot, seat: str) -> int:
    """Return who sits in a seat, which must be one that is still in the hand."""
    player = spot.seats.index(checks.choice("a seat", seat, spot.seats))
    if player in spot.tree.betting.folded:
        raise InputError(f"On that line {quote(seat)} has folded. Choose another seat.")
    return player


def _place(tree: Tree, hero: int, where: Line | Scope, before: Line) -> Line | Scope:
    if isinstance(where, Line) and before:
        if not where.follows(before):
            raise InputError(f"A line counts from the flop, and must go on from {quote(before)}.")
        where = where.after(len(before))
    where = place_in(tree, where)
    if decisions_of(where, tree)[0].player == hero:
        rivals = [seat for player, seat in enumerate(tree.betting.seats) if player != hero]
        raise InputError(
            f"That is the hero's choice, and the villain is {' or '.join(map(str.upper, rivals))}. "
            f"Lean that seat, or set `hero_seat` to {rivals[0]}.",
            arguments=["hero_seat"],
        )
    return where


def _with_the_locks_of(spot: Spot, hero: int, is_the_heros: bool) -> Spot:
    def is_kept(where: Line | Scope) -> bool:
        return any((node.player == hero) == is_the_heros for node in decisions_of(where, spot.tree))

    locks = {line: hands for line, hands in spot.locks.items() if is_kept(line)}
    loose = tuple(lock for lock in spot.loose_locks if is_kept(lock.where))
    return replace(spot, locks=locks, loose_locks=loose)


def _refuse_clashes(villain: Opponent) -> None:
    for node in (node for street in villain.locked.tree.streets for node in street):
        leans = villain.leans_at(node)
        at, names = f"At {node.line.explained}", listing(quote(lean) for lean, _ in leans)
        if len(leans) > 1 and np.sum([meant for _, meant in leans], axis=0).max() > 1:
            raise InputError(f"{at}, the leans {names} name the same action. Keep one.")
        if sum(lean.share for lean, _ in leans if lean.share > 0) > 1 + 1e-9:
            raise InputError(f"{at}, the leans {names} add up to more than 100%.")


def requested_decision(
    spot: Spot, player: str | None, line: str | None, cards: str | None
) -> NodeRequest:
    seat = None if player is None else player_in(spot, player)
    if line is None:
        last = spot.tree.streets[0][0].state.live[-1]
        line = str(first_choice(spot, last if seat is None else seat).line)
    wanted = requested_node(spot, line, cards, None)
    node, where = wanted.node, f"At {wanted.node.line.explained}"
    need_a_decision(spot.tree, node)
    whose, options = node.seat.upper(), spot.tree.children(node)
    if seat not in (None, node.player):
        ways = listing(str(one.line) for one in options if one.has_choice and one.player == seat)
        advice = f"Try {ways}" if ways else "Choose another line"
        raise InputError(f"{where} it is {whose}'s turn, not {str(player).upper()}'s. {advice}.")
    if not node.has_choice:
        only = spot.tree.action_name(options[0])
        raise InputError(
            f"{where} {whose} has no choice, and can only {only}. Choose another line."
        )
    if spot.has_any_lock(node):
        raise InputError(
            f"{where} the decision is locked already. Leave out that `lock`, `only` or `always`.",
            arguments=LOCK_KINDS,
        )
    return wanted
