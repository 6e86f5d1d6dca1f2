"""`analyze_board`."""

from dataclasses import replace
from typing import TYPE_CHECKING, Unpack

from polarize.board.analysis import ENGINES, BoardAnalysis, study
from polarize.board.inputs import Players
from polarize.core import checks, defaults
from polarize.core.board import Board, parse_dead, parse_hand, parse_next_card
from polarize.core.errors import InputError, quote
from polarize.core.limits import MAX_BOARD_BINS
from polarize.core.result import Focus
from polarize.core.signatures import spelled_out
from polarize.equity.deal_checks import cannot_come
from polarize.files.paths import FilePath
from polarize.spots.ranges import RangeLike
from polarize.spots.tree_options import GameOptions, refuse_unused

if TYPE_CHECKING:
    from polarize.spots.after import SolutionLike


@spelled_out
def analyze_board(
    board: str,
    hero: RangeLike | None = None,
    villain: RangeLike | None = None,
    *,
    third: RangeLike | None = None,
    bins: int = defaults.BINS,
    dead: str | None = None,
    engine: str = defaults.ENGINE,
    card: str | None = None,
    hand: str | None = None,
    after: str | None = None,
    solution: "SolutionLike | FilePath | None" = None,
    hero_seat: str = defaults.HERO_SEAT,
    **options: Unpack[GameOptions],
) -> BoardAnalysis:
    """Return every hand's equity on a flop, turn or river, and how each range polarizes.

    The tables are `hands`, `categories`, `streets`, `runouts`, `card_bins`, `bins` and `cards`.
    With a `third` range, each hand's equity is against both others.
    `card` and `hand` choose what a report or plot looks at closely; they change no table. With
    `after`, the ranges are the flop's, and the analysis gets those that its solution sends along
    that line. The other arguments are then those of `solve`. `hero_seat`, and the `pot` and `stack`
    or a `spot`, also go into the summary's `expected_polarizability_ev`.
    """
    cards = Board.parse(board)
    dead_cards = parse_dead(dead, cards)
    bins = checks.whole("The number of bins", bins, 1, MAX_BOARD_BINS)
    engine = checks.choice("an engine", engine, tuple(ENGINES))
    focus = Focus(
        None if card is None else parse_next_card(card, cards, dead_cards),
        None if hand is None else parse_hand(hand, cards, dead_cards),
    )
    if len(cards) == 5 and after is None:
        stakes = {name: options.get(name) for name in ("pot", "stack")}
        refuse_unused(stakes, "does nothing on a river, which has no next card. Leave it out.")
    players = Players(hero, villain, hero_seat, third)
    seats, arrival = players.on(cards, after, solution, options, dead=dead_cards)
    result = study(cards, dead_cards, seats, bins, engine)
    if focus.card is not None and not result.profiles[0].cell_probability[focus.card].any():
        raise cannot_come(card)
    dealt = (result.showdowns.combos[profile.live] for profile in result.profiles)
    if focus.hand is not None and not any(focus.hand in combos for combos in dealt):
        none = "neither" if len(seats) == 2 else "no"
        raise InputError(f"{quote(hand)} is dealt to {none} range. Add it to one, or pick another.")
    return replace(result, focus=focus, arrival=arrival, seating=players.seating(options, arrival))
