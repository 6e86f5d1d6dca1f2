"""`polarize hands` and `polarize review`."""

from typing import Annotated

import typer

import polarize
from polarize.cli.options import argument, option
from polarize.cli.running import Answer, command
from polarize.cli.tree_flags import Bet, TreeFlags, arguments_of

app = typer.Typer()

Paths = Annotated[
    list[str], argument("PATH...", "PokerStars, GGPoker or PHH files, folders or zips, or -.")
]
Player = Annotated[str | None, option("NAME", "Whose hands.  [default: whose cards are dealt]")]


@command(app, "hands data/hands --out mine")
def hands(
    paths: Paths,
    player: Player = None,
    choice: Annotated[
        list[str] | None,
        option("SPOT", "Show this spot's grids, such as btn-first-in. Repeat for more."),
    ] = None,
) -> Answer:
    """Read hand histories, and find the player's preflop ranges."""
    from polarize.reports.views import hands as view

    result = polarize.read_hands(paths, player=player)
    closely = result.habits_named(choice or ())
    return Answer(result, lambda found: view.report(found, closely))


@command(app, "review data/hands --hand-id 1001 --tree quick")
def review(
    paths: Paths,
    hand_id: Annotated[list[str] | None, option("ID", "Just this hand. Repeat for more.")] = None,
    player: Player = None,
    oop: Annotated[str | None, option("RANGE", "Out of position.  [default: a preset]")] = None,
    ip: Annotated[str | None, option("RANGE", "In position.  [default: a preset]")] = None,
    *,
    bet: Bet = None,
    tree: TreeFlags,
) -> Answer:
    """Mark each decision after the flop in played hands.

    The pot and the stack come from each hand, and there are no locks.
    """
    from polarize.reports.views import review as view

    options = arguments_of(tree, bet=bet, hand_id=hand_id, player=player, oop=oop, ip=ip)
    return Answer(polarize.review_hands(paths, **options), view.report)
