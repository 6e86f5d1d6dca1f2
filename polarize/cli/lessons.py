"""`polarize simplify` and `polarize counter`."""

from typing import Annotated

import typer

import polarize
from polarize.cli.options import option
from polarize.cli.running import Answer, command
from polarize.cli.solve import AnyBoard, Cards, NodeFlags
from polarize.cli.tree_flags import (
    AfterFlags,
    Bet,
    HeroSeat,
    Ip,
    Mid,
    Oop,
    PrizeFlags,
    TreeFlags,
    arguments_of,
)
from polarize.core import defaults

app = typer.Typer()


@command(app, "simplify Ks6h3d --spot co-vs-bb-3bet --player oop")
def simplify(
    board: AnyBoard = None,
    oop: Oop = None,
    mid: Mid = None,
    ip: Ip = None,
    player: Annotated[str | None, option("ip|mid|oop", "Whose decision.  [default: ip]")] = None,
    line: Annotated[
        str | None, option("LINE", "The decision: x, xb...  [default: the player's first]")
    ] = None,
    cards: Cards = None,
    rules: Annotated[int, option("N", "The most lines in the rule.")] = defaults.RULES,
    *,
    bet: Bet = None,
    tree: TreeFlags,
    prizes: PrizeFlags,
    after: AfterFlags,
) -> Answer:
    """Price a range bet, one size, and a rule of a few lines."""
    from polarize.lessons.view import simplify as view

    options = arguments_of(
        tree,
        prizes,
        after,
        mid=mid and mid[0],
        bet=bet,
        player=player,
        line=line,
        cards=cards,
        rules=rules,
    )
    return Answer(polarize.simplify(" ".join(board or ()) or None, oop, ip, **options), view.report)


@command(app, 'counter 9s7s4hJd --lean "oop any fold +15"')
def counter(
    board: AnyBoard = None,
    oop: Oop = None,
    mid: Mid = None,
    ip: Ip = None,
    hero_seat: HeroSeat = defaults.HERO_SEAT,
    lean: Annotated[
        list[str] | None,
        option("TEXT", 'A habit: "oop flop fold +15", "ip river bet 30%". Repeat for more.'),
    ] = None,
    profile: Annotated[
        str | None, option("FILE", "What hands --profile wrote, or a file of leans.")
    ] = None,
    *,
    node: NodeFlags,
    bet: Bet = None,
    tree: TreeFlags,
    prizes: PrizeFlags,
    after: AfterFlags,
) -> Answer:
    """The best play against a villain with habits, its gain and its risk.

    Locks on the villain's decisions are habits too.
    """
    from polarize.lessons.view import counter as view

    options = arguments_of(
        node, tree, prizes, after, mid=mid and mid[0], bet=bet, hero_seat=hero_seat, lean=lean
    )
    cards = " ".join(board or ()) or None
    return Answer(polarize.counter(cards, oop, ip, profile=profile, **options), view.report)
