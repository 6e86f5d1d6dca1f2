"""`polarize hands` and `polarize review`."""

import logging
from typing import Annotated, NamedTuple

import typer

import polarize
from polarize.cli.options import argument, option
from polarize.cli.running import Answer, command
from polarize.cli.tree_flags import Bet, TreeFlags, arguments_of
from polarize.core import defaults

app = typer.Typer()

Paths = Annotated[
    list[str] | None, argument("[PATH...]", "Hand histories: files, folders or zips, or -.")
]
Player = Annotated[
    list[str] | None,
    option("NAME", "Whose hands. Repeat for more names.  [default: whose cards are dealt]"),
]
Store = Annotated[
    str | None, option("FILE", "A store of hands: add the PATHs to it, and use all that it holds.")
]
OopRange = Annotated[str | None, option("RANGE", "Out of position.  [default: a solved table's]")]
IpRange = Annotated[str | None, option("RANGE", "In position.  [default: a solved table's]")]

Against = Annotated[
    str | None, option("WHOM", "The solution's ranges, or the pool's.  [default: solution]")
]
Payouts = Annotated[
    str | None, option("50,30,20", "A one-table tournament's prizes, first place first: ICM.")
]


class HandFlags(NamedTuple):
    """The flags that say which hands count."""

    player: Player = None
    db: Store = None
    since: Annotated[str | None, option("DATE", "From this day on, as 2024-01-31 or today.")] = None
    until: Annotated[str | None, option("DATE", "Up to the end of this day.")] = None
    site: Annotated[str | None, option("NAME", "Only this site, or a part of its name.")] = None
    stakes: Annotated[str | None, option("BB", "Only this big blind, as 0.25.")] = None
    players: Annotated[int | None, option("N", "Only hands with so many dealt in.")] = None
    game: Annotated[str | None, option("KIND", "Only cash, tournament or play (money).")] = None
    seat: Annotated[str | None, option("SEAT", "Only the player's hands in this seat.")] = None
    pot_type: Annotated[str | None, option("KIND", "Only limped, raised, 3bet or 4bet.")] = None
    flop_players: Annotated[int | None, option("N", "Only flops that so many saw.")] = None
    texture: Annotated[
        str | None, option("WORD", "Only such flops: monotone, paired, a-high and so on.")
    ] = None
    holding: Annotated[str | None, option("RANGE", "Only where the player held these.")] = None
    result: Annotated[str | None, option("WORD", "Only hands that were won, or lost.")] = None


@command(app, "hands data/hands --out mine")
def hands(
    paths: Paths = None,
    *,
    chosen: HandFlags,
    profile: Annotated[
        str | None, option("FILE", "Write the pool's play, or --player's, for a table or counter.")
    ] = None,
    forget: Annotated[int | None, option("IMPORT", "Undo this import of the store.")] = None,
    choice: Annotated[
        list[str] | None,
        option("SPOT", "Show this spot's grids, such as btn-first-in. Repeat for more."),
    ] = None,
) -> Answer:
    """Read hand histories, for the player's results, statistics and ranges."""
    from polarize.hands.view import hands as view

    result = polarize.read_hands(paths, profile=profile, forget=forget, **chosen._asdict())
    closely = result.habits_named(choice or ())
    return Answer(result, lambda found: view.report(found, closely))


@command(app, "review data/hands --hand-id 1001 --tree quick")
def review(
    paths: Paths = None,
    hand_id: Annotated[list[str] | None, option("ID", "Just this hand. Repeat for more.")] = None,
    *,
    chosen: HandFlags,
    against: Against = None,
    oop: OopRange = None,
    ip: IpRange = None,
    payouts: Payouts = None,
    bet: Bet = None,
    tree: TreeFlags,
) -> Answer:
    """Mark each decision in played hands.

    The pot, the stack and the rake come from each hand, and there are no locks.
    """
    from polarize.hands.view import review as view

    options = arguments_of(tree, bet=bet, hand_id=hand_id, oop=oop, ip=ip, **chosen._asdict())
    return Answer(
        polarize.review_hands(paths, against=against, payouts=payouts, **options), view.report
    )


@command(app, "leaks data/hands --minutes 1")
def leaks(
    paths: Paths = None,
    minutes: Annotated[
        float, option("N", "How long to review flops for. With 0, only preflop is marked.")
    ] = defaults.LEAK_MINUTES,
    seed: Annotated[int, option("N", "The same seed draws the same flops.")] = defaults.SEED,
    scheduler: Annotated[str | None, option("ADDRESS", "Solve on this Dask cluster.")] = None,
    *,
    chosen: HandFlags,
    against: Against = None,
    oop: OopRange = None,
    ip: IpRange = None,
    payouts: Payouts = None,
    bet: Bet = None,
    tree: TreeFlags,
) -> Answer:
    """Find where a player loses most, and what to change."""
    from polarize.hands.view import leaks as view

    if scheduler is not None:
        logging.disable()  # Dask logs a traceback for a lost scheduler, and our error says it all
    options = arguments_of(tree, bet=bet, scheduler=scheduler, oop=oop, ip=ip, **chosen._asdict())
    found = polarize.find_leaks(
        paths, minutes=minutes, seed=seed, against=against, payouts=payouts, **options
    )
    return Answer(found, view.report)
