"""`simplify` and `counter`."""

from collections.abc import Iterable
from typing import Unpack

from polarize.core import checks, defaults
from polarize.core.errors import InputError
from polarize.core.limits import MAX_RULE_LINES
from polarize.core.signatures import spelled_out
from polarize.files.paths import FilePath
from polarize.lessons.counter import Countered, countered
from polarize.lessons.inputs import (
    load_profile,
    parse_leans,
    requested_decision,
    villain_in,
    villain_seat,
)
from polarize.lessons.simplification import Simplification
from polarize.lessons.simplifying import simplified
from polarize.postflop.calls import Solution
from polarize.spots.later_games import asked_game
from polarize.spots.nodes import requested_node
from polarize.spots.ranges import RangeLike
from polarize.spots.tree_options import TreeOptions


@spelled_out
def simplify(
    board: str | None = None,
    oop: RangeLike | None = None,
    ip: RangeLike | None = None,
    *,
    player: str | None = None,
    line: str | None = None,
    cards: str | None = None,
    rules: int = defaults.RULES,
    after: str | None = None,
    solution: Solution | FilePath | None = None,
    **options: Unpack[TreeOptions],
) -> Simplification:
    """Price simpler ways to play one decision, and find a rule of at most `rules` lines for it.

    The decision is that of `line` and `cards`, or else the first choice of `player`, by default
    IP. The tables are `options`, `rule` and `hands`. Rules are tried in fast solves unless `fast`
    is False, and every price is the whole game's. The other arguments are those of `solve`.
    """
    most_lines = checks.whole("The number of a rule's lines", rules, 1, MAX_RULE_LINES)
    game = asked_game({"board": board, "oop": oop, "ip": ip, **options}, after, solution)
    return simplified(game, requested_decision(game.spot, player, line, cards), most_lines)


@spelled_out
def counter(
    board: str | None = None,
    oop: RangeLike | None = None,
    ip: RangeLike | None = None,
    *,
    hero_seat: str = defaults.HERO_SEAT,
    lean: str | Iterable[str] | None = None,
    profile: FilePath | None = None,
    line: str | None = None,
    cards: str | None = None,
    hand: str | None = None,
    after: str | None = None,
    solution: Solution | FilePath | None = None,
    **options: Unpack[TreeOptions],
) -> Countered:
    """Find the hero's best response to a villain who plays the solution but for some habits.

    Those are each `lean`, such as "oop flop fold +15", the leans of a `profile` file, and any locks
    on the villain's decisions. The tables are `changes`, `leans`, `moves`, and those of `solve` at
    the node of `line` and `cards`. The other arguments are those of `solve`.
    """
    seat, leans = villain_seat(hero_seat), parse_leans(lean)
    usual = None if profile is None else load_profile(profile)
    game = asked_game({"board": board, "oop": oop, "ip": ip, **options}, after, solution)
    if game.goal.is_fast_on(game.spot.board):
        raise InputError(
            "A counter changes the play of every turn and river, and a `fast` solve has only a "
            "stand-in for those. Leave it out, or turn it off if a spot file sets it.",
            arguments=["fast"],
        )
    spot, villain = villain_in(game.spot, seat, leans, usual, game.before)
    wanted = requested_node(spot, game.line_or_start(line), cards, hand)
    return countered(spot, game.goal, villain, wanted, game.arrival)
