"""The calls of `polarize.toy`."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from polarize.betting.rules import SEATS
from polarize.core import checks, defaults
from polarize.core.errors import InputError, in_file, located, printable, quote
from polarize.files import paths, toml
from polarize.files.decoding import decode
from polarize.theory.inputs.toy import ToyBets, read_betting, read_bins, read_order, read_weights
from polarize.theory.toy_games import ToyGame, beta_game, one_street, uniform_bins
from polarize.theory.toy_rules import CardGame, LimitGame

LARGEST_DECK = 10_000


def akq(
    nuts: float | str = defaults.NUTS, *, street: str = defaults.STREET, bet: ToyBets = defaults.BET
) -> ToyGame:
    """OOP holds K. IP holds A with probability `nuts`, and otherwise Q."""
    share = checks.number("The share of nuts", nuts, 0, 1)
    return one_street(
        "AKQ", "AKQ", {"K": 1}, {"A": share, "Q": 1 - share}, read_betting(street, bet)
    )


def akqj(*, street: str = defaults.STREET, bet: ToyBets = defaults.BET) -> ToyGame:
    """OOP holds K or J, and IP holds A or Q."""
    return one_street("AKQJ", "AKQJ", {"K": 1, "J": 1}, {"A": 1, "Q": 1}, read_betting(street, bet))


def zero_one(
    bins: int = defaults.ZERO_ONE_BINS,
    *,
    street: str = defaults.STREET,
    bet: ToyBets = defaults.BET,
) -> ToyGame:
    """Both players hold a uniform number from [0, 1], cut into bins. The higher wins."""
    hands = uniform_bins(read_bins(bins))
    solved = one_street(
        f"[0, 1] in {bins} bins", list(hands), hands, hands, read_betting(street, bet)
    )
    return replace(solved, binned=True)


def custom(
    source: paths.FilePath | Mapping[str, object],
    *,
    street: str = defaults.STREET,
    bet: ToyBets = defaults.BET,
) -> ToyGame:
    """Solve a TOML file or a mapping with `order` (best first) and the weights `oop` and `ip`."""
    if isinstance(source, Mapping):
        name, table, place = "Custom game", source, located("Custom game")
    else:
        table = toml.read_toml(decode(*paths.read(paths.locate(source))))
        name, place = printable(str(source)), in_file(source)
    with place:
        written = toml.known_keys(table, ("order", *SEATS), "a custom game")
        order = read_order(written.get("order"))
        oop, ip = (read_weights(seat, written.get(seat), order) for seat in SEATS)
    return one_street(name, order, oop, ip, read_betting(street, bet))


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
    return beta_game(values, read_bins(bins))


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
