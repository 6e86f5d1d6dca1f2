"""Play a record's actions by the rules, which turns it into a Hand or shows that it is wrong."""

from dataclasses import dataclass, field

from polarize.betting.line import Move
from polarize.core.cards import CARD_NAMES, STREETS, Cards
from polarize.core.errors import InputError, quote
from polarize.histories.hand import Act, Hand

SLACK = 1e-6  # of a big blind
_STREETS = tuple(STREETS)
_LATE = ("btn", "co", "hj")
_FOLD, _CHECK, _CALL, _BET, _RAISE = Move.FOLD, Move.CHECK, Move.CALL, Move.BET, Move.RAISE

# A player, a move, and what a call adds or a bet goes to. A call of None is a check or a call.
Written = tuple[int, Move, float | None]


@dataclass(slots=True)
class Record:
    """What a history says of a hand, in its own chips. The button is the last player."""

    hand_id: str
    big_blind: float
    names: list[str]
    stacks: list[float]
    dead: list[float]  # antes and dead blinds
    blinds: list[float]  # which count toward a call
    streets: list[list[Written]]
    board: Cards
    dealt: dict[int, Cards] = field(default_factory=dict)
    shown: dict[int, Cards] = field(default_factory=dict)
    total: float | None = None  # the pot, if it is stated
    finishing: list[float] | None = None  # the stacks, if they are stated
    gift: float = 0  # from the site


def replayed(record: Record, file: str) -> Hand:
    _check_cards(record)
    unit = record.big_blind
    left = [(stack - dead) / unit for stack, dead in zip(record.stacks, record.dead, strict=True)]
    live = list(range(len(left)))
    pot = (sum(record.dead) + record.gift) / unit
    streets, pots, behind = [], [], {}
    for street, written in enumerate(record.streets):
        put = [0.0] * len(left) if street else [blind / unit for blind in record.blinds]
        streets.append(_round(record, street, written, put, left, live))
        second, most = sorted(put)[-2:]
        put[put.index(most)] = second  # the rest is uncalled
        left = [chips - paid for chips, paid in zip(left, put, strict=True)]
        pots.append(pot := pot + sum(put))
        if not street and len(live) > 1:
            behind = {player: max(left[player], 0) for player in live}
    if len(live) > 1 and len(record.board) < 5:
        raise InputError(f"It is cut short {_when(len(streets) - 1)}.")
    if record.total is not None and abs(pot - record.total / unit) > SLACK * (1 + pot):
        raise InputError(
            f"Its actions add up to {pot * unit:,.10g}, but its total pot is {record.total:,.10g}."
        )
    for player, chips in enumerate(record.finishing or ()):
        won = chips / unit - left[player]
        if won < -SLACK or won > pot * (player in live) + SLACK:
            raise InputError(
                f"Its actions do not leave {quote(record.names[player])} {chips:,.10g}."
            )
    return Hand(
        record.hand_id,
        file,
        tuple(record.names),
        _positions(record),
        [stack / unit for stack in record.stacks],
        record.dealt,
        record.shown,
        max(record.blinds) > unit * (1 + SLACK),
        streets,
        record.board,
        [round(pot, 9) for pot in pots],
        behind,
    )


def _round(
    record: Record,
    street: int,
    written: list[Written],
    put: list[float],
    left: list[float],
    live: list[int],
) -> list[Act]:
    """Play one round of betting. `put` and `live` change in place; `left` is from before it."""

    def wrong(player: int, problem: str) -> InputError:
        return InputError(f"{quote(record.names[player])} {problem} {_when(street)}.")

    acts, top = [], max(put)
    price = top if street else max(top, 1)  # a short big blind still costs a whole one
    waiting = [player for player in live if left[player] - put[player] > SLACK]
    for player, move, amount in written:
        if player not in live or (street and waiting and player != waiting[0]):
            raise wrong(player, "acts out of turn")
        if player in waiting:
            waiting.remove(player)
        total = put[player]
        if move is _FOLD:
            live.remove(player)
        elif move is _CHECK or move is _CALL:
            least, most = min(top, left[player]), min(price, left[player])
            total = most if amount is None else total + amount / record.big_blind
            if not least - SLACK <= total <= most + SLACK:
                raise wrong(player, f"{move}s, but does not match the bet")
            move = _CALL if total > put[player] + SLACK else _CHECK
        else:
            total = (amount or 0) / record.big_blind
            if total > left[player] + SLACK:
                raise wrong(player, "bets more than the stack")
            if total <= top:
                raise wrong(player, "raises by nothing")
            move, price = _RAISE if price else _BET, max(price, total)
            later = live.index(player)
            waiting = [p for p in live[later + 1 :] + live[:later] if left[p] - put[p] > SLACK]
        put[player], top = total, max(top, total)
        acts.append(Act(player, move, total))
    for player in waiting if len(live) > 1 else ():
        others = (p for p in live if p != player and left[p] - put[p] > SLACK)
        if put[player] < top - SLACK or any(True for _ in others):
            raise wrong(player, "has an action missing")
    if not live:
        raise InputError("Every player folds.")
    return acts


def _when(street: int) -> str:
    return f"on the {_STREETS[street]}" if street else "before the flop"


def _positions(record: Record) -> tuple[str, ...]:
    """The small blind may be dead, and then the big blind sits first."""
    count, blinds = len(record.names), record.blinds
    if count == 2:
        return ("bb", "sb")
    is_small = blinds[1] > 0 and (
        blinds[0] < record.big_blind or blinds[0] == blinds[1] > blinds[2]
    )
    first = ("sb", "bb") if is_small else ("bb",)
    if not blinds[len(first) - 1]:
        raise InputError("Its blinds do not follow the button.")
    rest = count - len(first)
    return (*first, *["utg"] * (rest - len(_LATE)), *_LATE[:rest][::-1])


def _check_cards(record: Record) -> None:
    if len(record.streets) > 4 or len(record.board) != STREETS[_STREETS[len(record.streets) - 1]]:
        raise InputError("Its board has a street missing, or too many cards.")
    cards = list(record.board)
    for player, hole in (record.shown | record.dealt).items():
        if len(hole) != 2:
            raise InputError(
                f"{quote(record.names[player])} has {len(hole)} cards, so it is not hold'em."
            )
        cards += hole
    if len(set(cards)) < len(cards):
        twice = next(card for card in cards if cards.count(card) > 1)
        raise InputError(f"The card {CARD_NAMES[twice]} is dealt twice.")
