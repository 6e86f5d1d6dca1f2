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


class PreflopNode(NamedTuple):
    """Where a line leads before the flop: a seat's turn, or the end of the betting."""

    state: BettingState
    line: TableLine = ()  # with its folds
    raises: int = 0
    raiser: int = -1  # the last one
    entered: tuple[int, ...] = ()  # the seats that have put chips in by choice, and not folded

    @property
    def is_over(self) -> bool:
        return not self.state.waiting

    def after(self, step: TableStep, total: float) -> "PreflopNode":
        """Return the node that follows an action, by which the actor has put in `total`."""
        state, line, raises, raiser, entered = self
        seat, line = state.actor, (*line, step)
        if step.action == "fold":
            return PreflopNode(
                state.fold(), line, raises, raiser, tuple(s for s in entered if s != seat)
            )
        if step.action != "check" and seat not in entered:
            entered = (*entered, seat)
        if total > state.price:
            return PreflopNode(state.raise_to(total), line, raises + 1, seat, entered)
        return PreflopNode(state.call(), line, raises, raiser, entered)

    def is_all_in(self, seat: int) -> bool:
        return self.state.put_in[seat] >= self.state.stakes.stacks[seat]


def next_nodes(node: PreflopNode, rules: TableRules) -> list[PreflopNode]:
    """Return the node after each of the actor's choices, from the fold upward."""
    state, legal = node.state, node.state.legal
    seat = state.actor
    name, stack = rules.seats[seat], state.stakes.stacks[seat]

    def after(action: str, total: float, size: float | None = None) -> PreflopNode:
        return node.after(TableStep(name, action, size), total)

    called = min(state.price, stack)
    nodes = [after("fold" if legal.to_call else "check", state.put_in[seat])]
    if rules.push_fold:
        if _all_ins(node) < rules.most_in_a_pot and (legal.raise_to or legal.to_call):
            nodes.append(
                after("call" if node.entered else "allin", stack if legal.raise_to else called)
            )
        return nodes
    real = _real_action(node, rules)
    if legal.to_call and _may_call(node, rules, is_real=real == "call"):
        nodes.append(after("call", called))
    if legal.raise_to and (real in ("raise", "allin") or _may_raise(node, rules)):
        totals = sorted({*_raise_totals(node, rules), *([stack] if real == "allin" else [])})
        sized = [total for total in totals if total < stack]
        nodes += [after("raise", total, total if len(sized) > 1 else None) for total in sized]
        if stack in totals:
            nodes.append(after("allin", stack))
    return nodes


def _real_action(node: PreflopNode, rules: TableRules) -> str | None:
    if len(node.line) >= len(rules.played):
        return None
    pairs = zip(node.line, rules.played, strict=False)
    is_as_played = all(step[:2] == real[:2] for step, real in pairs)
    return rules.played[len(node.line)].action if is_as_played else None


def _all_ins(node: PreflopNode) -> int:
    return sum(map(node.is_all_in, node.state.live))


def _may_call(node: PreflopNode, rules: TableRules, is_real: bool) -> bool:
    state, seat = node.state, node.state.actor
    paid_up = sum(node.is_all_in(s) or state.put_in[s] >= state.price for s in state.live)
    if paid_up >= (MOST_AT_A_SHOWDOWN if is_real else rules.most_in_a_pot):
        return False
    if is_real or seat in node.entered:
        return True
    if state.legal.raise_to is None:  # there is no other way to play the hand
        return _has_room_for_a_raiser(node, rules)
    if not node.raises:
        return rules.limps and rules.seats[seat] == "sb"
    may_be_cold = rules.cold_calls or rules.seats[seat] == "bb" or node.is_all_in(node.raiser)
    return may_be_cold and len(node.entered) < rules.most_in_a_pot


def _may_raise(node: PreflopNode, rules: TableRules) -> bool:
    if _all_ins(node) >= rules.most_in_a_pot:
        return False
    return node.state.actor in node.entered or _has_room_for_a_raiser(node, rules)


def _has_room_for_a_raiser(node: PreflopNode, rules: TableRules) -> bool:
    """One more than a pot may hold can come in, up to a 4-bet.

    Lines with more are most of a whole tree, and are hardly ever played.
    """
    return len(node.entered) < rules.most_in_a_pot + (1 if node.raises <= 2 else 0)


def _raise_totals(node: PreflopNode, rules: TableRules) -> Iterator[float]:
    state, seat = node.state, node.state.actor
    stack = state.stakes.stacks[seat]
    rivals = [other for other in state.live if other != seat]
    at_stake = min(stack, max(state.stakes.stacks[other] for other in rivals))
    depth = min(rules.began[seat], max(rules.began[other] for other in rivals))
    if node.raises < LAST_SIZED_RAISE:
        for size in _sizes(node, rules, depth):
            total = round(max(size, state.least_raise), 9)
            yield stack if total >= rules.allin_threshold * at_stake * (1 - ROUNDING) else total
    is_always_a_choice = depth <= SHORT_STACK if rules.allin is None else rules.allin
    if is_always_a_choice or node.raises >= LAST_SIZED_RAISE:
        yield stack


def size_key(node: PreflopNode, rules: TableRules) -> str:
    """Return the field of RaiseSizes that the actor's raise goes by."""
    seat = node.state.actor
    if not node.raises:
        first_in = "sb_open_to" if rules.seats[seat] == "sb" else "open_to"
        return "isolate_to" if node.entered else first_in
    if node.raises > 1:
        return "fourbet_times"
    if seat < node.raiser:
        return "oop_threebet_to"
    return "bb_threebet_to" if rules.seats[seat] == "bb" else "threebet_to"


def _sizes(node: PreflopNode, rules: TableRules, depth: float) -> list[float]:
    state, key = node.state, size_key(node, rules)
    usual = next(getattr(sizes, key) for deepest, sizes in USUAL_SIZES.items() if depth <= deepest)
    given = getattr(rules.sizes, key)
    if not node.raises:
        return [size + max(len(node.entered) - 1, 0) for size in given or usual]
    if node.raises > 1:
        return [times * state.price for times in given or usual]
    sizes = given or [max(size, LEAST_THREEBET * state.price) for size in usual]
    callers = sum(state.put_in[other] >= state.price for other in state.live) - 1
    return [size + callers * state.price for size in sizes]
