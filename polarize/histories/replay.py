"""Play a record's actions by the rules, which turns it into a Hand or shows that it is wrong."""

import math
from dataclasses import dataclass, field
from functools import cache

from polarize.betting.line import Move
from polarize.betting.state import BettingState
from polarize.core.cards import CARD_NAMES, STREETS, Cards
from polarize.core.errors import InputError, printable, quote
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
    site: str = ""  # that gave the hand its number; empty if it has none of its own
    has_a_small_blind: bool = True  # or else that is dead, and the big blind sits first
    short_blind_is_the_price: bool = False  # whether a call matches just what was posted


def replayed(record: Record, file: str) -> Hand:
    _check_cards(record)
    unit = record.big_blind
    stacks = [stack / unit for stack in record.stacks]
    blinds, antes = ([n / unit for n in chips] for chips in (record.blinds, record.dead))
    state = BettingState.before_the_flop(stacks, blinds, 1.0, antes, record.gift / unit)
    if record.short_blind_is_the_price:
        state = state._replace(price=max(state.put_in))
    streets: list[list[Act]] = []
    pots: list[float] = []
    behind = {}
    for street in range(len(record.streets)):
        if street and math.inf in stacks and not any(record.streets[street:]):
            streets.append([])  # with stacks that are not known, only this shows an all-in
            pots.append(pots[-1])
            continue
        acts, state = _round(record, street, state.next_street() if street else state)
        streets.append(acts)
        pots.append(round(state.pot, 9))
        if not street and len(state.live) > 1:
            behind = {player: state.behind(player) for player in state.live}
    if len(state.live) > 1 and len(record.board) < 5:
        raise InputError(f"It is cut short {_when(len(streets) - 1)}.")
    _check_sums(record, state)
    return Hand(
        printable(record.hand_id),
        record.site,
        file,
        tuple(map(printable, record.names)),
        _positions(len(stacks), record.has_a_small_blind),
        stacks,
        record.dealt,
        record.shown,
        max(blinds) > 1 + SLACK,
        streets,
        record.board,
        pots,
        behind,
        state.stakes.antes,
    )


def _round(record: Record, street: int, state: BettingState) -> tuple[list[Act], BettingState]:
    """Play one street's betting, and return its actions with the state after them."""

    def wrong(player: int, problem: str) -> InputError:
        return InputError(f"{quote(record.names[player])} {problem} {_when(street)}.")

    acts, earlier, stacks = [], state.earlier, state.stakes.stacks
    for player, move, amount in record.streets[street]:
        if not state.waiting or state.waiting[0] != player:
            # Sites differ on who opens after a straddle or a newcomer's post, and on whether a
            # player checks when all the others are all-in.
            if player not in state.live or (street and state.waiting):
                raise wrong(player, "acts out of turn")
            state = state.out_of_turn(player)
        before = state.put_in[player]
        if move is _FOLD:
            state, total = state.fold(), before - earlier
        elif move is _CHECK or move is _CALL:
            called = state.call() if amount is None else _call(state, amount / record.big_blind)
            if called is None:
                raise wrong(player, f"{move}s, but does not match the bet")
            state, total = called, called.put_in[player] - earlier
            move = _CALL if called.put_in[player] > before + SLACK else _CHECK
        else:
            total = (amount or 0) / record.big_blind
            if earlier + total > stacks[player] + SLACK:
                raise wrong(player, "bets more than the stack")
            if earlier + total <= max(state.put_in):
                raise wrong(player, "raises by nothing")
            move = _RAISE if state.price > earlier else _BET
            state = state.raise_to(earlier + total)
        acts.append(Act(player, move, total))
    if not state.live:
        raise InputError("Every player folds.")
    if state.waiting:
        raise wrong(state.actor, "has an action missing")
    return acts, state


def _call(state: BettingState, added: float) -> BettingState | None:
    """Return the state after a call of this amount, or None if that is not what is owed."""
    player, called = state.actor, state.call()
    total = state.put_in[player] + added
    if abs(called.put_in[player] - total) <= SLACK:
        return called
    if max(state.put_in) - SLACK <= total < called.put_in[player]:
        return state._replace(price=total).call()  # some sites ask only what a short blind posted
    return None


def _check_sums(record: Record, state: BettingState) -> None:
    """Hold the end of the hand against whatever the history states."""
    pot, unit = state.pot, record.big_blind
    if record.total is not None and abs(pot - record.total / unit) > SLACK * (1 + pot):
        raise InputError(
            f"Its actions add up to {pot * unit:,.10g}, but its total pot is {record.total:,.10g}."
        )
    for player, chips in enumerate(record.finishing or ()):
        won = chips / unit - state.behind(player)
        most = sum(side.amount for side in state.pots if player in side.seats)
        if won < -SLACK or won > most + SLACK:
            raise InputError(
                f"Its actions do not leave {quote(record.names[player])} {chips:,.10g}."
            )


def _when(street: int) -> str:
    return f"on the {_STREETS[street]}" if street else "before the flop"


@cache
def _positions(count: int, has_a_small_blind: bool) -> tuple[str, ...]:
    if count == 2:
        return ("bb", "sb")
    first = ("sb", "bb") if has_a_small_blind else ("bb",)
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
