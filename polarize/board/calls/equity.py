"""`range_equity`: range against range, on any street."""

from collections.abc import Iterable
from os import PathLike

from polarize.board.range_equity import RangeEquity
from polarize.core import checks, defaults
from polarize.core.board import Board, parse_dead
from polarize.core.errors import InputError, quote
from polarize.core.limits import MAX_RANGES
from polarize.equity.deal_checks import no_deal, unblocked_weights
from polarize.equity.methods import find_shares
from polarize.equity.narrowing import narrowed
from polarize.equity.runouts import runout_count
from polarize.ranges.range import Range
from polarize.spots.ranges import RangeLike, as_recipe
from polarize.spots.tree_options import refuse_unused

MOST_SAMPLES = 10**10


def range_equity(
    ranges: Iterable[RangeLike],
    board: str | None = None,
    *,
    dead: str | None = None,
    exact: bool = False,
    samples: int | None = None,
    seed: int | None = None,
) -> RangeEquity:
    """Return the all-in equity of 2 to 9 ranges, with tables `players` and `hands`.

    Two or three ranges are exact. More are exact where that is quick, and otherwise sampled.
    `exact` or `samples` forces one way.
    """
    sources = [ranges] if isinstance(ranges, str | Range | PathLike) else list(ranges)
    if not 2 <= len(sources) <= MAX_RANGES:
        raise InputError(f"Equity needs 2 to {MAX_RANGES} ranges, not {len(sources)}.")
    if samples is not None:
        samples = checks.whole("The number of samples", samples, 1, MOST_SAMPLES)
        if exact:
            raise InputError(f"Ask for an exact answer or for {quote(samples)} samples, not both.")
    if exact:
        refuse_unused(
            {"seed": seed}, "does nothing, since an `exact` answer draws no deals.", "exact"
        )
    seed = checks.whole("The seed", defaults.SEED if seed is None else seed, 0, 2**63 - 1)
    cards = Board.parse_optional(board)
    dead_cards = parse_dead(dead, cards)
    if not runout_count(cards, dead_cards, len(sources)):
        raise InputError(f"With {quote(dead)} dead, too few cards are left to deal.")
    found = narrowed([as_recipe(source) for source in sources], cards, dead_cards)
    seats = {f"player {n}": held for n, held in enumerate(found, start=1)}
    weights = unblocked_weights(seats, cards, dead_cards)
    shares = find_shares(weights, cards, dead_cards, exact, samples, seed)
    if shares is None:
        raise no_deal(seats, cards, dead_cards)
    return RangeEquity(tuple(seats.values()), cards, dead_cards, shares, seed)
