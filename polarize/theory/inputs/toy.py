"""Read the arguments of a toy game."""

from collections.abc import Iterable, Mapping

from polarize.betting.rules import Betting
from polarize.betting.size import SizeLike, parse_bets
from polarize.core import checks
from polarize.core.errors import InputError, quote, unknown
from polarize.core.limits import MAX_TOY_BINS
from polarize.theory.toy_games import toy_betting

MOST_SIZES = 8


ToyBets = SizeLike | Iterable[SizeLike]


def read_betting(street: str, bet: ToyBets) -> Betting:
    half = checks.choice("a kind of street", street, ("half", "full")) == "half"
    bets = parse_bets(bet, real=False)
    if len(bets) > MOST_SIZES:
        raise InputError(f"A toy game takes up to {MOST_SIZES} bet sizes, not {len(bets)}.")
    return toy_betting(bets, half)


def read_bins(bins: int) -> int:
    return checks.whole("The number of bins", bins, 1, MAX_TOY_BINS)


def read_order(order: object) -> list[str]:
    if not isinstance(order, list | tuple) or not 1 <= len(order) <= MAX_TOY_BINS:
        raise InputError(
            f'"order" must list 1 to {MAX_TOY_BINS} hands, best first: order = ["A", "K", "Q"].'
        )
    names = [str(hand) for hand in order]
    for name in names:
        if names.count(name) > 1:
            raise InputError(f'{quote(name)} appears twice in "order". Keep one.')
    return names


def read_weights(seat: str, table: object, order: list[str]) -> dict[str, float]:
    if not isinstance(table, Mapping):
        raise InputError(f"{quote(seat)} must give weights, as in {seat} = {{ A = 1, Q = 2 }}.")
    weights = {}
    for hand, weight in table.items():
        if str(hand) not in order:
            raise unknown(hand, 'in "order"', order)
        weights[str(hand)] = checks.number(f"The weight of {quote(hand)} for {seat}", weight)
    if not any(weights.values()):
        raise InputError(f"The weights of {quote(seat)} are all zero. Give a hand some weight.")
    return weights
