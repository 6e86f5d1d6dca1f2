"""The calls of `polarize.toy`."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from polarize.betting.rules import SEATS, Betting
from polarize.betting.size import SizeLike, parse_bets
from polarize.core import checks, defaults
from polarize.core.errors import InputError, in_file, located, printable, quote, unknown
from polarize.core.limits import MAX_TOY_BINS
from polarize.formats import toml
from polarize.formats.decoding import decode
from polarize.games.toy_games import ToyGame, beta_game, one_street, toy_betting, uniform_bins
from polarize.games.toy_rules import CardGame, LimitGame
from polarize.storage import paths

MOST_SIZES = 8
LARGEST_DECK = 10_000

Bets = SizeLike | Iterable[SizeLike]


def akq(
    nuts: float | str = defaults.NUTS, *, street: str = defaults.STREET, bet: Bets = defaults.BET
) -> ToyGame:
    """OOP holds K. IP holds A with probability `nuts`, and otherwise Q."""
    share = checks.number("The share of nuts", nuts, 0, 1)
    return one_street("AKQ", "AKQ", {"K": 1}, {"A": share, "Q": 1 - share}, _betting(street, bet))


def akqj(*, street: str = defaults.STREET, bet: Bets = defaults.BET) -> ToyGame:
    """OOP holds K or J, and IP holds A or Q."""
    return one_street("AKQJ", "AKQJ", {"K": 1, "J": 1}, {"A": 1, "Q": 1}, _betting(street, bet))


def zero_one(
    bins: int = defaults.ZERO_ONE_BINS, *, street: str = defaults.STREET, bet: Bets = defaults.BET
) -> ToyGame:
    """Both players hold a uniform number from [0, 1], cut into bins. The higher wins."""
    hands = uniform_bins(_bins(bins))
    solved = one_street(f"[0, 1] in {bins} bins", list(hands), hands, hands, _betting(street, bet))
    return replace(solved, binned=True)


def custom(
    source: paths.FilePath | Mapping[str, object],
    *,
    street: str = defaults.STREET,
    bet: Bets = defaults.BET,
) -> ToyGame:
    """Solve a TOML file or a mapping with `order` (best first) and the weights `oop` and `ip`."""
    if isinstance(source, Mapping):
        name, table, place = "Custom game", source, located("Custom game")
    else:
        table = toml.read_toml(decode(*paths.read(paths.locate(source))))
        name, place = printable(str(source)), in_file(source)
    with place:
        written = toml.known_keys(table, ("order", *SEATS), "a custom game")
        order = _custom_order(written.get("order"))
        oop, ip = (_custom_weights(seat, written.get(seat), order) for seat in SEATS)
    return one_street(name, order, oop, ip, _betting(street, bet))


def beta(
    a: float | str | Iterable[float | str] = defaults.BETA_A, bins: int = defaults.BETA_BINS
) -> ToyGame:
    """Two half streets of [0, 1], between which IP's hand h moves with variance a·h(1 − h)."""
    values = []
    for given in checks.one_or_many(a):
        values.append(checks.number("a", given, -checks.LARGEST))
        if not 0 <= values[-1] < 1:
            raise InputError(f"a must be at least 0 and below 1, not {quote(given)}.")
    if not values:
        raise InputError("There is no value of a. Give at least one, such as 0.1.")
    return beta_game(values, _bins(bins))


def cards(calls: int, pot: float, *, deck: int = defaults.DECK) -> CardGame:
    """Which of `deck` cards bet 1 into `pot`, against a villain who calls with the best `calls`."""
    deck = checks.whole("The deck", deck, 2, LARGEST_DECK)
    calls = checks.whole("The number of cards that call", calls, 0, LARGEST_DECK)
    if calls > deck:
        raise InputError(f"{calls} cards cannot call from a deck of {deck}. Lower the calls.")
    return CardGame(deck, calls, checks.positive("The pot", pot))


def limit(pot: float, calls: float | str | None = None) -> LimitGame:
    """The half-street [0, 1] game with a bet of 1, in which the lowest number wins."""
    threshold = None if calls is None else checks.number("The calling threshold", calls, 0, 1)
    return LimitGame(checks.positive("The pot", pot), threshold)


def _betting(street: str, bet: Bets) -> Betting:
    half = checks.choice("a kind of street", street, ("half", "full")) == "half"
    bets = parse_bets(bet, real=False)
    if len(bets) > MOST_SIZES:
        raise InputError(f"A toy game takes up to {MOST_SIZES} bet sizes, not {len(bets)}.")
    return toy_betting(bets, half)


def _bins(bins: int) -> int:
    return checks.whole("The number of bins", bins, 1, MAX_TOY_BINS)


def _custom_order(order: object) -> list[str]:
    if not isinstance(order, list | tuple) or not 1 <= len(order) <= MAX_TOY_BINS:
        raise InputError(
            f'"order" must list 1 to {MAX_TOY_BINS} hands, best first: order = ["A", "K", "Q"].'
        )
    names = [str(hand) for hand in order]
    for name in names:
        if names.count(name) > 1:
            raise InputError(f'{quote(name)} appears twice in "order". Keep one.')
    return names


def _custom_weights(seat: str, table: object, order: list[str]) -> dict[str, float]:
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
