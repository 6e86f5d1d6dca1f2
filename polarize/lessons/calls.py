"""`simplify` and `counter`."""

from collections.abc import Iterable
from typing import Unpack

from polarize.betting.rules import THREE_SEATS
from polarize.core import checks, defaults
from polarize.core.limits import MAX_RULE_LINES
from polarize.core.signatures import spelled_out
from polarize.files.paths import FilePath
from polarize.lessons.counter import Countered, countered
from polarize.lessons.inputs import (
    load_profile,
    parse_leans,
    player_in,
    requested_decision,
    villain_in,
)
from polarize.lessons.simplification import Simplification
from polarize.lessons.simplifying import simplified
from polarize.postflop.calls import Solution
from polarize.spots.later_games import asked_game
from polarize.spots.nodes import requested_node
from polarize.spots.ranges import RangeLike
from polarize.spots.tree_options import GameOptions


@spelled_out
def simplify(
    board: str | None = None,
    oop: RangeLike | None = None,
    ip: RangeLike | None = None,
    *,
    mid: RangeLike | None = None,
    player: str | None = None,
    line: str | None = None,
    cards: str | None = None,
    rules: int = defaults.RULES,
    after: str | None = None,
    solution: Solution | FilePath | None = None,
    **options: Unpack[GameOptions],
) -> Simplification:
    """Price simpler ways to play one decision, and find a rule of at most `rules` lines for it.

    The decision is that of `line` and `cards`, or else the first choice of `player`, by default
    IP. The tables are `options`, `rule` and `hands`. Rules are tried in fast solves unless `fast`
    is False, and every price is the whole game's, but on a fast flop for three. The other arguments
    are those of `solve`.
    """
    most_lines = checks.whole("The number of a rule's lines", rules, 1, MAX_RULE_LINES)
    given = {"board": board, "oop": oop, "mid": mid, "ip": ip, **options}
    game = asked_game(given, after, solution)
    return simplified(game, requested_decision(game.spot, player, line, cards), most_lines)


@spelled_out
def counter(
    board: str | None = None,
    oop: RangeLike | None = None,
    ip: RangeLike | None = None,
    *,
    mid: RangeLike | None = None,
    hero_seat: str = defaults.HERO_SEAT,
    lean: str | Iterable[str] | None = None,
    profile: FilePath | None = None,
    line: str | None = None,
    cards: str | None = None,
    hand: str | None = None,
    after: str | None = None,
    solution: Solution | FilePath | None = None,
    **options: Unpack[GameOptions],
) -> Countered:
    """Find the hero's best response to a villain who plays the solution but for some habits.

    Those are each `lean`, such as "oop flop fold +15", the leans of a `profile` file, and any locks
    on the villain's decisions. The tables are `changes`, `leans`, `moves`, and those of `solve` at
    the node of `line` and `cards`. Of three players, both others are frozen. On a fast flop only
    the flop's play changes. The other arguments are those of `solve`.
    """
    checks.choice("a seat", hero_seat, THREE_SEATS)
    parse_leans(lean := checks.one_or_many(lean or ()), players=3)  # to refuse one before any solve
    usual = None if profile is None else load_profile(profile)
    given = {"board": board, "oop": oop, "mid": mid, "ip": ip, **options}
    game = asked_game(given, after, solution)
    leans = parse_leans(lean, len(game.spot.ranges))
    spot, villain = villain_in(game, player_in(game.spot, hero_seat), leans, usual)
    wanted = requested_node(spot, game.line_or_start(line), cards, hand)
    return countered(spot, game.goal, villain, wanted, game.arrival)
