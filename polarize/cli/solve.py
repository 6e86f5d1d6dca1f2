"""`polarize solve` and `polarize node`."""

from typing import Annotated, NamedTuple

import typer

import polarize
from polarize.cli.options import argument, option
from polarize.cli.precompiling import precompiling
from polarize.cli.running import Answer, command
from polarize.cli.tree_flags import (
    AfterFlags,
    Bet,
    Ip,
    Mid,
    Oop,
    PrizeFlags,
    TreeFlags,
    arguments_of,
)

app = typer.Typer()

AnyBoard = Annotated[list[str] | None, argument("[BOARD]", "A flop, turn or river.")]
Cards = Annotated[
    str | None, option("Jd8h", "The cards that the line passes.", "--cards", "--card")
]


class NodeFlags(NamedTuple):
    """The flags that pick a node of a solution."""

    line: Annotated[str | None, option("LINE", "The node to show: x, xb, xbc-x...", "--line")] = (
        None
    )
    cards: Cards = None
    hand: Annotated[str | None, option("AsJh", "Also show each action's EV for this hand.")] = None


@command(app, "solve 9s7s4h --tree quick --save flop.zip")
def solve(
    board: AnyBoard = None,
    oop: Oop = None,
    mid: Mid = None,
    ip: Ip = None,
    *,
    bet: Bet = None,
    tree: TreeFlags,
    prizes: PrizeFlags,
    save: Annotated[str | None, option("FILE", "Keep the solution, for `polarize node`.")] = None,
    node: NodeFlags,
    after: AfterFlags,
    start: Annotated[
        str | None, option("LINE[:CARDS]", "Solve again from this node, as in x or xbc-x:Jd.")
    ] = None,
) -> Answer:
    """Solve a flop, a turn or a river, for two players or three."""
    from polarize.postflop.view import solution as view

    options = arguments_of(tree, prizes, node, after, mid=mid and mid[0], start=start)
    cards = " ".join(board or ()) or None
    with precompiling():
        solution = polarize.solve(cards, oop, ip, bet=bet, save=save, **options)
    return Answer(solution, view.report if save else view.unsaved_report)


@command(app, "node flop.zip --line xbc-x --cards Jd --hand AsJh")
def node(
    file: Annotated[str, argument("FILE", "What `solve --save` wrote.")], node: NodeFlags
) -> Answer:
    """Show any node of a saved solution."""
    from polarize.postflop.view import solution as view

    return Answer(polarize.Solution.load(file).at(*node), view.report)
