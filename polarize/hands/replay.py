"""Play a record's actions by the rules, which turns it into a Hand or shows that it is wrong."""

import math

from polarize.betting.line import Move
from polarize.betting.state import BettingState
from polarize.core.cards import CARD_NAMES, STREETS
from polarize.core.errors import InputError, printable, quote
from polarize.hands.hand import Act, Hand
from polarize.hands.record import BareAmount, Record
from polarize.hands.seating import positions_of, seated
from polarize.hands.winnings import SLACK, results_of

_STREETS = tuple(STREETS)
_BOARD_CARDS = tuple(STREETS.values())
_FOLD, _CHECK, _CALL, _BET, _RAISE = Move.FOLD, Move.CHECK, Move.CALL, Move.BET, Move.RAISE


def replayed(record: Record, file: str, text: str) -> Hand:
    _check_cards(record)
    names, chips, dead, posted, unit, has_a_small_blind = seated(record)
    player_of = {name: player for player, name in enumerate(names)}
    stacks, blinds = [stack / unit for stack in chips], [blind / unit for blind in posted]
    antes = [ante / unit for ante in dead] if any(dead) else None
    state = BettingState.before_the_flop(stacks, blinds, 1.0, antes, record.gift / unit)
    if record.short_blind_is_the_price:
        state = state._replace(price=max(state.put_in))
    if not record.trims_antes:
        state = state._replace(stakes=state.stakes._replace(trims_antes=False))
    if record.is_a_bomb_pot:
        state = state._replace(waiting=())
    streets: list[list[Act]] = []
    states: list[list[BettingState]] = []
    pots: list[float] = []
    behind = {}
    for street in range(len(record.streets)):
        states.append([])
        if street and math.inf in stacks and not any(record.streets[street:]):
            streets.append([])  # with stacks that are not known, only this shows an all-in
            pots.append(pots[-1])
            continue
        start = state.next_street() if street else state
        acts, state = _round(record, player_of, unit, street, start, states[-1])
        streets.append(acts)
        pots.append(round(state.pot, 9))
        if not street and len(state.live) > 1:
            behind = {player: state.behind(player) for player in state.live}
    if len(state.live) > 1 and len(record.board) < 5:
        raise InputError(f"It is cut short {_when(len(streets) - 1)}.")
    dealt, shown = (
        {player_of[name]: cards for name, cards in known.items() if name in player_of}
        for known in (record.dealt, record.shown)
    )
    net, paid_out = results_of(record, names, state, unit)
    beside = {player_of[n]: c / unit for n, c in record.side_payments.items() if n in player_of}
    if net and beside:
        net = [own + beside.get(player, 0.0) for player, own in enumerate(net)]
    return Hand(
        printable(record.hand_id),
        record.occasion,
        file,
        tuple(map(printable, names)),
        positions_of(len(names), has_a_small_blind),
        stacks,
        dealt,
        shown,
        record.is_a_bomb_pot or max(blinds) > 1 + SLACK,
        streets,
        record.board,
        pots,
        behind,
        (player_of[record.hero],) if record.hero in player_of else tuple(sorted(dealt)),
        unit,
        state,
        net,
        paid_out,
        beside,
        states,
        text,
        blinds,
        [record.bounties.get(name, 0.0) for name in names] if record.bounties else None,
        record.unowned,
        record.is_run_twice,
    )


def _round(
    record: Record,
    player_of: dict[str, int],
    unit: float,
    street: int,
    state: BettingState,
    states: list[BettingState],
) -> tuple[list[Act], BettingState]:
    """Play one street's betting, and return its actions with the state after them.

    The state before each action is added to `states`.
    """

    def wrong(name: str, problem: str) -> InputError:
        return InputError(f"{quote(name)} {problem} {_when(street)}.")

    acts, earlier, stacks = list[Act](), state.earlier, state.stakes.stacks
    for name, move, amount in record.streets[street]:
        player = player_of.get(name, -1)
        if not state.waiting or state.waiting[0] != player:
            # Sites differ on who opens after a straddle or a newcomer's post, and on whether a
            # player checks when all the others are all-in.
            if player not in state.live or (street and state.waiting):
                raise wrong(name, "acts out of turn")
            state = state.out_of_turn(player)
        before = state.put_in[player]
        states.append(state)
        if move is _FOLD:
            state = state.fold()
            acts.append(Act(player, _FOLD, before - earlier))
            continue
        size = None if amount is None else amount / unit
        if isinstance(move, BareAmount):
            reached = (before if move is BareAmount.ADDED else earlier) + (size or 0)
            is_a_raise = reached > max(state.price, *state.put_in) + SLACK
            move, size = (_RAISE, reached - earlier) if is_a_raise else (_CALL, reached - before)
        if move is _CHECK or move is _CALL:
            called = state.call() if size is None else _call(state, size)
            if called is None:
                raise wrong(name, f"{move}s, but does not match the bet")
            state, total = called, called.put_in[player] - earlier
            move = _CALL if called.put_in[player] > before + SLACK else _CHECK
        else:
            total = size or 0
            if earlier + total > stacks[player] + SLACK:
                raise wrong(name, "bets more than the stack")
            if earlier + total <= max(state.put_in):
                raise wrong(name, "raises by nothing")
            move = _RAISE if state.price > earlier else _BET
            state = state.raise_to(earlier + total)
        acts.append(Act(player, move, total))
    if not state.live:
        raise InputError("Every player folds.")
    if state.waiting:
        raise wrong([*player_of][state.actor], "has an action missing")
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


def _when(street: int) -> str:
    return f"on the {_STREETS[street]}" if street else "before the flop"


def _check_cards(record: Record) -> None:
    if len(record.streets) > 4 or len(record.board) != _BOARD_CARDS[len(record.streets) - 1]:
        raise InputError("Its board has a street missing, or too many cards.")
    cards = list(record.board)
    for name, hole in (record.shown | record.dealt).items():
        if len(hole) != 2:
            raise InputError(f"{quote(name)} has {len(hole)} cards, so it is not hold'em.")
        cards += hole
    if len(set(cards)) < len(cards):
        twice = next(card for card in cards if cards.count(card) > 1)
        raise InputError(f"The card {CARD_NAMES[twice]} is dealt twice.")
