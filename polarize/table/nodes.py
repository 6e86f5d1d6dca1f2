"""What each seat may do before the flop, of all that the rules of betting allow."""

from collections.abc import Iterator
from typing import NamedTuple

from polarize.betting.state import ROUNDING, BettingState
from polarize.table.rules import (
    MOST_AT_A_SHOWDOWN,
    SHORT_STACK,
    USUAL_SIZES,
    TableLine,
    TableRules,
    TableStep,
)

LEAST_THREEBET = 2.3  # times the open, for a usual size against an open that is not usual
LAST_SIZED_RAISE = 3  # the 4-bet; the next raise is all-in


class Turn(NamedTuple):
    """Where a line leads before the flop: a seat's turn, or the end of the betting."""

    state: BettingState
    line: TableLine = ()  # with its folds
    raises: int = 0
    raiser: int = -1  # the last one
    entered: tuple[int, ...] = ()  # the seats that have put chips in by choice, and not folded

    @property
    def is_over(self) -> bool:
        return not self.state.waiting

    def after(self, step: TableStep, total: float) -> "Turn":
        """Return the turn that follows an action, by which the actor has put in `total`."""
        state, line, raises, raiser, entered = self
        seat, line = state.actor, (*line, step)
        if step.action == "fold":
            return Turn(state.fold(), line, raises, raiser, tuple(s for s in entered if s != seat))
        if step.action != "check" and seat not in entered:
            entered = (*entered, seat)
        if total > state.price:
            return Turn(state.raise_to(total), line, raises + 1, seat, entered)
        return Turn(state.call(), line, raises, raiser, entered)

    def is_all_in(self, seat: int) -> bool:
        return self.state.put_in[seat] >= self.state.stakes.stacks[seat]


def next_turns(turn: Turn, rules: TableRules) -> list[Turn]:
    """Return the turn after each of the actor's choices, from the fold upward."""
    state, legal = turn.state, turn.state.legal
    seat = state.actor
    name, stack = rules.seats[seat], state.stakes.stacks[seat]

    def after(action: str, total: float, size: float | None = None) -> Turn:
        return turn.after(TableStep(name, action, size), total)

    called = min(state.price, stack)
    turns = [after("fold" if legal.to_call else "check", state.put_in[seat])]
    if rules.push_fold:
        if _all_ins(turn) < rules.most_in_a_pot and (legal.raise_to or legal.to_call):
            turns.append(
                after("call" if turn.entered else "allin", stack if legal.raise_to else called)
            )
        return turns
    real = _real_action(turn, rules)
    if legal.to_call and _may_call(turn, rules, is_real=real == "call"):
        turns.append(after("call", called))
    if legal.raise_to and (real in ("raise", "allin") or _may_raise(turn, rules)):
        totals = sorted({*_raise_totals(turn, rules), *([stack] if real == "allin" else [])})
        sized = [total for total in totals if total < stack]
        turns += [after("raise", total, total if len(sized) > 1 else None) for total in sized]
        if stack in totals:
            turns.append(after("allin", stack))
    return turns


def _real_action(turn: Turn, rules: TableRules) -> str | None:
    if len(turn.line) >= len(rules.played):
        return None
    pairs = zip(turn.line, rules.played, strict=False)
    is_as_played = all(step[:2] == real[:2] for step, real in pairs)
    return rules.played[len(turn.line)].action if is_as_played else None


def _all_ins(turn: Turn) -> int:
    return sum(map(turn.is_all_in, turn.state.live))


def _may_call(turn: Turn, rules: TableRules, is_real: bool) -> bool:
    state, seat = turn.state, turn.state.actor
    paid_up = sum(turn.is_all_in(s) or state.put_in[s] >= state.price for s in state.live)
    if paid_up >= (MOST_AT_A_SHOWDOWN if is_real else rules.most_in_a_pot):
        return False
    if is_real or seat in turn.entered:
        return True
    if state.legal.raise_to is None:  # there is no other way to play the hand
        return _has_room_for_a_raiser(turn, rules)
    if not turn.raises:
        return rules.limps and rules.seats[seat] == "sb"
    may_be_cold = rules.cold_calls or rules.seats[seat] == "bb" or turn.is_all_in(turn.raiser)
    return may_be_cold and len(turn.entered) < rules.most_in_a_pot


def _may_raise(turn: Turn, rules: TableRules) -> bool:
    if _all_ins(turn) >= rules.most_in_a_pot:
        return False
    return turn.state.actor in turn.entered or _has_room_for_a_raiser(turn, rules)


def _has_room_for_a_raiser(turn: Turn, rules: TableRules) -> bool:
    """One more than a pot may hold can come in, up to a 4-bet.

    Lines with more are most of a whole tree, and are hardly ever played.
    """
    return len(turn.entered) < rules.most_in_a_pot + (1 if turn.raises <= 2 else 0)


def _raise_totals(turn: Turn, rules: TableRules) -> Iterator[float]:
    state, seat = turn.state, turn.state.actor
    stack = state.stakes.stacks[seat]
    rivals = [other for other in state.live if other != seat]
    at_stake = min(stack, max(state.stakes.stacks[other] for other in rivals))
    depth = min(rules.began[seat], max(rules.began[other] for other in rivals))
    if turn.raises < LAST_SIZED_RAISE:
        for size in _sizes(turn, rules, depth):
            total = round(max(size, state.least_raise), 9)
            yield stack if total >= rules.allin_threshold * at_stake * (1 - ROUNDING) else total
    is_always_a_choice = depth <= SHORT_STACK if rules.allin is None else rules.allin
    if is_always_a_choice or turn.raises >= LAST_SIZED_RAISE:
        yield stack


def size_key(turn: Turn, rules: TableRules) -> str:
    """Return the field of RaiseSizes that the actor's raise goes by."""
    seat = turn.state.actor
    if not turn.raises:
        first_in = "sb_open_to" if rules.seats[seat] == "sb" else "open_to"
        return "isolate_to" if turn.entered else first_in
    if turn.raises > 1:
        return "fourbet_times"
    if seat < turn.raiser:
        return "oop_threebet_to"
    return "bb_threebet_to" if rules.seats[seat] == "bb" else "threebet_to"


def _sizes(turn: Turn, rules: TableRules, depth: float) -> list[float]:
    state, key = turn.state, size_key(turn, rules)
    usual = next(getattr(sizes, key) for deepest, sizes in USUAL_SIZES.items() if depth <= deepest)
    given = getattr(rules.sizes, key)
    if not turn.raises:
        return [size + max(len(turn.entered) - 1, 0) for size in given or usual]
    if turn.raises > 1:
        return [times * state.price for times in given or usual]
    sizes = given or [max(size, LEAST_THREEBET * state.price) for size in usual]
    callers = sum(state.put_in[other] >= state.price for other in state.live) - 1
    return [size + callers * state.price for size in sizes]
