"""What each seat may do before the flop, of all that the rules of betting allow."""

from collections.abc import Iterator
from typing import NamedTuple

from polarize.betting.state import ROUNDING, BettingState
from polarize.table.rules import SHORT_STACK, USUAL_SIZES, TableLine, TableRules, TableStep

LEAST_THREEBET = 2.3  # times the open, for a usual size against an open that is not usual
LARGEST_OPEN = 3.5
LAST_SIZED_RAISE = 3  # the 4-bet; the next raise is all-in
FOLD, CALL, RAISE = range(3)  # the kinds of action. A check counts as a fold.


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

    @property
    def paid_up(self) -> int:
        """How many seats would see the flop if nobody put in any more."""
        state = self.state
        return sum(self.is_all_in(seat) or state.put_in[seat] >= state.price for seat in state.live)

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

    def passed(self, rules: TableRules) -> "PreflopNode":
        """Return the node after the actor folds, or checks if that is free."""
        state, seat = self.state, self.state.actor
        action = "fold" if state.put_in[seat] < state.price else "check"
        return self.after(TableStep(rules.seats[seat], action), state.put_in[seat])

    def beside_the_tree(self, step: TableStep) -> "PreflopNode":
        """Return the node after a legal call, all-in or raise to a given size."""
        stack = self.state.stakes.stacks[self.state.actor]
        called = min(self.state.price, stack)
        return self.after(step, called if step.action == "call" else step.size or stack)

    def kind_of(self, after: "PreflopNode") -> int:
        action = after.line[-1].action
        return FOLD if action in ("fold", "check") else CALL if action == "call" else RAISE

    def last_action_of(self, seat: str) -> str:
        return next((step.action for step in reversed(self.line) if step.seat == seat), "")

    def is_all_in(self, seat: int) -> bool:
        return self.state.put_in[seat] >= self.state.stakes.stacks[seat]


def next_nodes(node: PreflopNode, rules: TableRules) -> list[PreflopNode]:
    """Return the node after each of the actor's choices, from the fold upward."""
    nodes = [*_usual_nodes(node, rules)]
    if rules.added and (added := rules.added_at.get(node.line)):
        usual = [one.line[-1] for one in nodes]
        nodes += [node.beside_the_tree(step) for step in added if step not in usual]
        nodes.sort(key=lambda one: one.state.put_in[node.state.actor])
    return nodes


def _usual_nodes(node: PreflopNode, rules: TableRules) -> Iterator[PreflopNode]:
    state, legal = node.state, node.state.legal
    seat = state.actor
    name, stack = rules.seats[seat], state.stakes.stacks[seat]

    def after(action: str, total: float, size: float | None = None) -> PreflopNode:
        return node.after(TableStep(name, action, size), total)

    yield node.passed(rules)
    called = min(state.price, stack)
    if is_push_or_fold(node, rules):
        if _all_ins(node) < rules.most_in_a_pot and (legal.raise_to or legal.to_call):
            yield after("call" if node.entered else "allin", stack if legal.raise_to else called)
        return
    if legal.to_call and _may_call(node, rules):
        yield after("call", called)
    if legal.raise_to and _may_raise(node, rules):
        totals = sorted(set(raise_totals(node, rules)))
        sized = [total for total in totals if total < stack]
        yield from (after("raise", total, total if len(sized) > 1 else None) for total in sized)
        if stack in totals:
            yield after("allin", stack)


def is_push_or_fold(node: PreflopNode, rules: TableRules) -> bool:
    """After a limp or a small raise, the hand goes on as at any table."""
    return rules.push_fold and all(map(node.is_all_in, node.entered[:1]))


def _all_ins(node: PreflopNode) -> int:
    return sum(map(node.is_all_in, node.state.live))


def _may_call(node: PreflopNode, rules: TableRules) -> bool:
    state, seat = node.state, node.state.actor
    if rules.most_players and node.paid_up >= rules.most_in_a_pot:
        return False
    if seat in node.entered:
        return True
    if state.legal.raise_to is None:  # there is no other way to play the hand
        return _has_room_for_a_raiser(node, rules)
    if not node.raises:
        is_a_blind = rules.seats[seat] in ("sb", "bb")
        return bool(node.entered) or (rules.limps if is_a_blind else rules.open_limps)
    may_be_cold = rules.cold_calls or seat == rules.last_blind or node.is_all_in(node.raiser)
    return may_be_cold and len(node.entered) < rules.most_in_a_pot


def _may_raise(node: PreflopNode, rules: TableRules) -> bool:
    if rules.most_players and _all_ins(node) >= rules.most_in_a_pot:
        return False
    return node.state.actor in node.entered or _has_room_for_a_raiser(node, rules)


def _has_room_for_a_raiser(node: PreflopNode, rules: TableRules) -> bool:
    """One more than a pot may hold can come in, up to a 4-bet."""
    return len(node.entered) < rules.most_in_a_pot + (1 if node.raises <= 2 else 0)


def raise_totals(node: PreflopNode, rules: TableRules) -> Iterator[float]:
    state, seat = node.state, node.state.actor
    stack = state.stakes.stacks[seat]
    rivals = [other for other in state.live if other != seat]
    at_stake = min(stack, max(state.stakes.stacks[other] for other in rivals))
    depth = min(rules.began[seat], max(rules.began[other] for other in rivals)) / rules.blind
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
        first_in = "sb_open_to" if rules.seats[seat] in ("sb", "bb") else "open_to"
        return "isolate_to" if node.entered else first_in
    if node.raises > 1:
        return "fourbet_times"
    if seat < node.raiser:
        return "oop_threebet_to"
    return "bb_threebet_to" if seat == rules.last_blind else "threebet_to"


def _sizes(node: PreflopNode, rules: TableRules, depth: float) -> list[float]:
    state, key, blind = node.state, size_key(node, rules), rules.blind
    usual = next(getattr(sizes, key) for deepest, sizes in USUAL_SIZES.items() if depth <= deepest)
    given = getattr(rules.sizes, key)
    if node.raises > 1:
        return [times * state.price for times in given or usual]
    usual = [size * blind for size in usual]
    if not node.raises:
        return [size + blind * max(len(node.entered) - 1, 0) for size in given or usual]
    # A usual 3-bet keeps its proportion to an open that is larger than any usual one.
    grown = max(state.price / (LARGEST_OPEN * blind), 1)
    sizes = given or [
        max(round(2 * size * grown) / 2, LEAST_THREEBET * state.price) for size in usual
    ]
    callers = sum(state.put_in[other] >= state.price for other in state.live) - 1
    return [size + callers * state.price for size in sizes]
