"""What each player won in a hand, held against whatever its history states."""

import math

from polarize.betting.payoffs import Chips, Rake
from polarize.betting.state import BettingState
from polarize.core.cards import COMBO_OF
from polarize.core.errors import InputError, quote
from polarize.hands.record import Record
from polarize.strength.tables import strengths

SLACK = 1e-6  # of a big blind
# Beyond this share of the pot and so many big blinds, what is missing is a winner and no rake.
MOST_RAKE, MOST_FEES = 0.2, 2


def results_of(
    record: Record, names: list[str], end: BettingState, unit: float
) -> tuple[list[float] | None, float]:
    """Return each player's net from the pot, if known, and the share of the pot that is paid."""
    *_, called, most = sorted(end.put_in)
    pot, uncalled = end.pot, most - called
    holds_it = record.wins_hold_the_uncalled_bet
    if record.total is not None and abs(pot - record.total / unit) > SLACK * (1 + pot):
        holds_it = abs(pot + uncalled - record.total / unit) <= SLACK * (1 + pot)
        if not holds_it:
            stated = f"its total pot is {record.total:,.10g}"
            raise InputError(f"Its actions add up to {pot * unit:,.10g}, but {stated}.")
    net = [-ante - min(chips, called) for ante, chips in zip(end.stakes.antes, end.put_in)]  # noqa: B905
    if not (record.won or record.cashed_out):
        work_out = _from_the_stacks if record.finishing else _by_the_rules
        return work_out(record, names, end, unit)
    paid = sum(record.won.values()) / unit
    bettor = end.put_in.index(most)
    is_in_the_wins = holds_it or paid > pot + SLACK  # in a walk, some sites return nothing
    if is_in_the_wins and record.won.get(names[bettor], 0) / unit >= uncalled - SLACK:
        net[bettor] -= uncalled
        paid -= uncalled
    for name, chips in record.won.items():
        if name not in names or (chips and names.index(name) not in end.live):
            raise InputError(f"{quote(name)} wins {chips:,.10g}, but is not in the hand.")
        net[names.index(name)] += 0 if name in record.cashed_out else chips / unit
    for name, chips in record.cashed_out.items():
        if name in names:
            net[names.index(name)] += chips / unit
    if record.cashed_out and record.rake is not None:
        paid = pot - record.rake / unit
    if not pot * (1 - MOST_RAKE) - MOST_FEES <= paid <= pot + SLACK * (1 + pot):
        stated = f"its winners get {paid * unit:,.10g}"
        raise InputError(f"Its actions add up to {pot * unit:,.10g}, but {stated}.")
    return net, paid / pot if pot else 1.0


def _from_the_stacks(
    record: Record, names: list[str], end: BettingState, unit: float
) -> tuple[list[float] | None, float]:
    if math.inf in end.stakes.stacks:
        return _by_the_rules(record, names, end, unit)
    net = []
    for player, chips in enumerate(record.finishing or ()):
        won = chips / unit - end.behind(player)
        most = sum(side.amount for side in end.pots if player in side.seats)
        if won < -SLACK or won > most + SLACK:
            raise InputError(f"Its actions do not leave {quote(names[player])} {chips:,.10g}.")
        net.append((chips - record.seats[names[player]][1]) / unit)
    return net, 1 + sum(net) / end.pot


def _by_the_rules(
    record: Record, names: list[str], end: BettingState, unit: float
) -> tuple[list[float] | None, float]:
    if not record.may_lack_winnings:
        raise InputError("It is cut short, before it says who wins.")
    raked = min((record.rake or 0) / unit / end.pot, 1) if end.pot else 0
    known, ranks = record.shown | record.dealt, [0.0] * len(names)
    showing = [player for player in end.live if names[player] not in record.mucked]
    if len(showing) > 1:
        if any(names[player] not in known for player in showing):
            return None, 1 - raked
        by_combo = strengths(record.board)
        ranks = [float(by_combo[COMBO_OF[known[n]]]) if n in known else 0.0 for n in names]
    for later, name in enumerate(reversed(record.mucked)):
        ranks[names.index(name)] = -1.0 - later  # the last one keeps a pot that all give up
    return [*Chips(Rake(raked)).worth(end, ranks)], 1 - raked
