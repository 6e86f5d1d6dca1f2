"""Say in a sentence or two why a hand's best action is best. Each claim quotes its figure."""

import math

import numpy as np

from polarize.betting.line import Move
from polarize.core.arrays import Floats, Ints
from polarize.postflop.reasons import ActionReasons, HandReasons, reasons_of
from polarize.solver.margins import LEAST_MARGIN, PART_OF_THE_MIX
from polarize.solver.solved import SolvedNode

WIDEST_MIX = 0.03  # of the pot: an action that loses more is not as good, whatever its frequency

STRONG, THIN, FAVOURITE = 0.75, 0.62, 0.55  # equities
WORTH_DENYING = 0.03  # of the pot
TELLING_BLOCKERS = 0.015
OFTEN = 0.12  # for a bet to be raised
FEWEST_OUTS = 3
NEARLY_ALL = 0.95
RANGE_EDGE, MOST_HANDS = 0.03, 0.7  # in equity; and of a range
MORE_NUTS, FEWEST_NUTS, LARGE_BET = 1.5, 0.03, 0.65  # a ratio, a share of a range, and of the pot

_REAL_DRAWS = ("combo-draw", "flush-draw", "open-ended", "gutshot")
_UNPAIRED = ("ace-high", "air")


def why(here: SolvedNode, combo: int, by_ev: bool = False) -> str | None:
    found = reasons_of(here, combo)
    return None if found is None else in_words(found, here.solved.roughness, by_ev)


def ranks_of(evs: Floats, frequencies: Floats, pot_worth: float, exploitability: float) -> Ints:
    """Rank the actions, on the first axis, that are as good as any: 1 is the one to name first.

    That is the one which the solution takes most. An action that is surely worse has 0.
    """
    unmixed = min(max(LEAST_MARGIN, exploitability), WIDEST_MIX)
    margins = np.where(frequencies >= PART_OF_THE_MIX, WIDEST_MIX, unmixed)
    is_as_good = evs.max(axis=0) - evs <= margins * pot_worth
    order = np.argsort(np.where(is_as_good, -frequencies, np.inf), axis=0, kind="stable")
    return (order.argsort(axis=0) + 1) * is_as_good


def in_words(hand: HandReasons, exploitability: float, by_ev: bool = False) -> str:
    """Beside a mistake, go `by_ev`: explain the very action that its loss is counted from."""
    if len(hand.actions) == 1:
        return f"It can only {hand.actions[0].name} here, with {hand.equity:.0%} equity."
    most = max(action.ev for action in hand.actions)
    if hand.is_out_of_range:
        pure = (one._replace(frequency=float(one.ev == most)) for one in hand.actions)
        hand = hand._replace(actions=tuple(pure))
    evs, frequencies = np.array([(one.ev, one.frequency) for one in hand.actions]).T
    ranks = ranks_of(evs, frequencies, hand.pot_worth, exploitability)
    as_good = [hand.actions[place] for place in ranks.argsort() if ranks[place]]
    best, *equals = sorted(as_good, key=lambda one: one.ev < most) if by_ev else as_good
    reason = _with_a_side_pot(hand, best) or _REASONS[best.move](hand, best)
    return (
        f"{best.name.capitalize()} {reason}. {_beside(hand, best, equals)}.{_advantage(hand, best)}"
    )


def _advantage(hand: HandReasons, best: ActionReasons) -> str:
    """Say whose board it is, where the whole range plays as this hand does because of that."""
    if hand.advantage is None:
        return ""
    (equity, nuts, theirs), checks = hand.advantage, hand.range_frequencies[0]
    far_ahead = f"{nuts:.0%} of its hands are far ahead, against {theirs:.0%}"
    if best.move is Move.BET:
        if best.cost >= LARGE_BET * hand.pot and nuts >= MORE_NUTS * theirs + FEWEST_NUTS:
            return f" This player has the nut advantage, which a large bet needs: {far_ahead}."
        if equity >= 0.5 + RANGE_EDGE and checks <= 1 - MOST_HANDS:
            edge = f"the range advantage, with {equity:.0%} equity"
            return f" This player has {edge}, and bets {1 - checks:.0%} of the time."
    elif checks >= MOST_HANDS:
        so = f"so this one checks {checks:.0%} of the time"
        if equity <= 0.5 - RANGE_EDGE:
            return f" The other player has the range advantage, with {1 - equity:.0%} equity, {so}."
        if theirs >= MORE_NUTS * nuts + FEWEST_NUTS:
            far_ahead = f"{theirs:.0%} of its hands far ahead against {nuts:.0%}"
            return f" The other player has the nut advantage, with {far_ahead}, {so}."
    return ""


def _beside(hand: HandReasons, best: ActionReasons, equals: list[ActionReasons]) -> str:
    if not equals:
        second = max((one for one in hand.actions if one is not best), key=lambda one: one.ev)
        less = f"{best.ev - second.ev:.{hand.digits}f}"
        less = f"{less} bb less" if hand.unit == "bb" else f"{less} less {hand.unit}"
        return f"{_as_a_noun(second).capitalize()} is worth {less}"
    others = " or ".join(map(_as_a_noun, equals))
    share = sum(one.frequency for one in equals)
    mixed = f", and the solution mixes it in {share:.0%} of the time" if share >= 0.05 else ""
    return f"{others.capitalize()} is worth about the same{mixed}"


def _as_a_noun(action: ActionReasons) -> str:
    move, _, size = action.name.partition(" ")
    return "going all-in" if size == "all-in" else f"a {move}{f' of {size}' if size else ''}"


def _with_a_side_pot(hand: HandReasons, best: ActionReasons) -> str:
    """Where a rival is all-in for less, the usual reasons would miss what is bet for."""
    is_passive = best.move in (Move.CHECK, Move.FOLD)
    other = (
        (_best_wager(hand) if best.move is Move.CHECK else hand.actions[1]) if is_passive else best
    )
    if other is None or math.isnan(other.side_equity):
        return ""
    main, side = f"{hand.equity:.0%} equity in the main pot", f"{other.side_equity:.0%}"
    if other.move is Move.CALL:
        together = f"which come to {other.keeps:.0%} of both, and a call needs {other.needs:.0%}"
        return f"at this price: it has {main} and {side} in the side pot, {together}"
    if is_passive:
        bet = f"a bet would fold out {other.folds:.0%}, and have {side} in the side pot"
        return f"with {main}: {bet} against the rest"
    return (
        f"for the side pot: {other.folds:.0%} fold, and it has {side} against the rest, with {main}"
    )


def _wagering(hand: HandReasons, wager: ActionReasons) -> str:
    folds, on = _they_fold(hand, wager), f"{wager.equity_on:.0%}"
    if math.isnan(wager.equity_on):
        return "and take the pot: all of them fold"
    if _is_a_draw(hand, wager):
        kind = "a strong draw" if wager.equity_on >= 0.5 else "a bluff with outs"
        left = f"it has {on} equity and {_outs(wager)} against the rest"
        return f"as {kind}: {folds}, and {left}{_blocks_calls(wager)}"
    if wager.equity_on >= 0.5:
        kind = "value" if wager.equity_on >= THIN else "thin value"
        value = f"it has {on} equity {_going_on(hand, wager)}"
        if wager.denied < WORTH_DENYING:
            return f"for {kind}: {value}"
        return f"for {kind} and protection: {value}, and the rest {_give_up(wager)}"
    has_a_hand = hand.equity >= (0.5 if hand.category in _UNPAIRED else 0.4)
    if has_a_hand and wager.denied >= WORTH_DENYING and not _is_a_river(hand):
        denial = f"{folds} and {_give_up(wager)}"
        return f"for protection: {denial}, and it keeps {on} equity against the rest"
    check = hand.actions[0]
    if hand.equity >= 0.4 and check.attacked >= 0.25 and wager.cost <= hand.pot / 2:
        threat = f"a check would face a bet {check.attacked:.0%} of the time"
        return f"to set the price: it has {on} equity against those that go on, and {threat}"
    return f"as a bluff: {_bluff(hand, wager)}{_blocks_calls(wager)}"


def _bluff(hand: HandReasons, wager: ActionReasons) -> str:
    folds, needed = _they_fold(hand, wager), wager.needs
    if _is_a_river(hand) and hand.equity >= 0.15:
        return f"{folds}, and {_beating(wager):.0%} of those have it beaten"
    if _is_a_river(hand) or wager.folds >= needed:
        little = f"only {hand.equity:.0%}" if hand.equity >= 0.005 else "no"
        return f"{folds}, where {needed:.0%} breaks even, and it has {little} equity"
    denial = f" and {_give_up(wager)}" if wager.denied >= WORTH_DENYING else ""
    return f"{folds} now{denial}, and it keeps {wager.equity_on:.0%} equity against the rest"


def _checking(hand: HandReasons, check: ActionReasons) -> str:
    bet, equity = _best_wager(hand), f"{hand.equity:.0%} equity"
    assert bet is not None  # or there would be no choice
    they_bet = f"when checked to they bet {check.attacked:.0%} of the time"
    if hand.equity >= STRONG and not bet.equity_on < THIN and not hand.closes:
        if check.attacked >= 0.25:
            return f"as a trap: it has {equity}, and {they_bet}{_blocks_calls(bet)}"
        if _is_a_river(hand):
            return f"with {equity}: only {1 - bet.folds:.0%} would call a bet"
        safe = f"a bet would deny them only {bet.denied:.0%} of the pot"
        if bet.denied < WORTH_DENYING:
            return f"as a trap: it has {equity} and volatility {hand.volatility:.2f}, and {safe}"
        return f"to keep strong hands among the checks: it has {equity}{_or_raised(bet)}"
    if hand.range_frequencies[0] >= NEARLY_ALL and check.attacked >= 0.25:
        share = f"{hand.range_frequencies[0]:.0%}"
        whole = "the whole range" if share == "100%" else f"nearly the whole range ({share})"
        return f"with {whole}: it has {equity}, and {they_bet}"
    if _is_a_draw(hand, check):
        card = "and take the free card" if math.isnan(check.attacked) else "and draw cheaply"
        fate = f"be raised {bet.attacked:.0%} of the time" if bet.attacked >= OFTEN else ""
        fate = fate or f"fold out {bet.folds:.0%} and have {bet.equity_on:.0%} against the rest"
        return f"{card}: it has {equity} and {_outs(check)}, and a bet would {fate}"
    has_showdown_value = hand.equity >= (0.15 if _is_a_river(hand) else 0.35)
    if has_showdown_value and bet.equity_on >= 0.55:
        rest = _against_the_rest(hand, bet)
        return f"to keep the pot small: it has {equity}, {rest}{_or_raised(bet)}"
    if has_showdown_value and not math.isnan(bet.equity_on):
        return f"for showdown value: it has {equity}, {_against_the_rest(hand, bet)}"
    return _giving_up(hand, bet)


def _giving_up(hand: HandReasons, bet: ActionReasons) -> str:
    needed, equity = bet.needs, f"{hand.equity:.0%} equity"
    blocks = ""
    if bet.blockers <= -TELLING_BLOCKERS:
        blocks = f"; it blocks hands that would fold, which costs {_points(bet.blockers)} of folds"
    if _is_a_river(hand):  # with a card to come, a bluff needs fewer folds than this
        bluff = f"{bet.folds:.0%} would fold to a bluff that needs {needed:.0%}"
        if hand.equity < 0.05:
            return f"and give up: it has {equity}, and {bluff}{blocks}"
        if bet.folds < needed:
            return f"with this weak hand: it has {equity}, and only {bluff}{blocks}"
    if math.isnan(bet.equity_on):
        return f"and keep its {equity}, though all of them would fold to a bet"
    rest = (
        f"a bluff would fold out {bet.folds:.0%}, but leave it {bet.equity_on:.0%} against the rest"
    )
    return f"and keep its {equity}: {rest}{blocks}"


def _calling(hand: HandReasons, call: ActionReasons) -> str:
    (needed, equity), raising = _odds(hand, call), _best_wager(hand)
    if raising and hand.equity >= THIN and not math.isnan(raising.equity_on):
        rest = f"a raise would fold out {raising.folds:.0%} and have {raising.equity_on:.0%}"
        is_a_trap = hand.equity >= STRONG and raising.equity_on >= THIN and not hand.closes
        kind = "as a trap" if is_a_trap else "rather than raise"
        return f"{kind}: it has {equity} equity, and {rest} against the rest"
    odds = f"it needs {needed} equity and has {equity}"
    if _has_a_player_behind(call):
        return f"for the pot odds: {odds}, {_after_later_bets(hand, call)}"
    if _is_a_river(hand):
        kind = "to catch bluffs" if hand.equity < 0.5 else "with the better hand"
        return f"{kind}: it needs to win {needed} of the time, and wins {equity}"
    outs = f", with {_outs(call)}" if _is_a_draw(hand, call) else ""
    if hand.equity >= FAVOURITE:
        return f"as the favourite: {odds}{outs}"
    if hand.closes:
        return f"for the pot odds: {odds}{outs}"
    kind = "pot" if hand.equity >= call.needs else "implied"
    return f"for the {kind} odds{outs}: {odds}, {_after_later_bets(hand, call)}"


def _folding(hand: HandReasons, _: ActionReasons) -> str:
    call = hand.actions[1]
    needed, equity = _odds(hand, call)
    if _is_a_river(hand) and not (_has_a_player_behind(call) and hand.equity > call.needs):
        return f"at this price: a call needs to win {needed} of the time, and wins {equity}"
    if hand.equity <= call.needs or hand.closes:
        return f"at this price: a call needs {needed} equity, and it has {equity}"
    odds = f"a call needs {needed} equity and it has {equity}"
    return f"despite the odds: {odds}, {_after_later_bets(hand, call)}"


_REASONS = {
    Move.BET: _wagering,
    Move.RAISE: _wagering,
    Move.CHECK: _checking,
    Move.CALL: _calling,
    Move.FOLD: _folding,
}


def _is_a_river(hand: HandReasons) -> bool:
    return math.isnan(hand.volatility)


def _has_a_player_behind(call: ActionReasons) -> bool:
    return not math.isnan(call.attacked)


def _is_a_draw(hand: HandReasons, action: ActionReasons) -> bool:
    """A hand that is played for what it may make, and not for what it has."""
    is_weak = hand.category in _UNPAIRED or (hand.category == "weak-pair" and hand.equity < 0.5)
    return is_weak and hand.draw in _REAL_DRAWS and action.outs >= FEWEST_OUTS


def _best_wager(hand: HandReasons) -> ActionReasons | None:
    wagers = (one for one in hand.actions if one.move in (Move.BET, Move.RAISE))
    return max(wagers, key=lambda one: one.ev, default=None)


def _odds(hand: HandReasons, call: ActionReasons) -> tuple[str, str]:
    """Write the equity that a call needs and the hand's own, finely enough to tell them apart."""
    needed = call.needs
    form = ".0%" if abs(hand.equity - needed) > 0.015 else ".1%"
    return format(needed, form), format(hand.equity, form)


def _after_later_bets(hand: HandReasons, call: ActionReasons) -> str:
    """This share of the pot, and not raw equity, is what the price must be held against."""
    share = call.keeps
    change = "grows" if share > hand.equity else "shrinks"
    change = "stays" if abs(share - hand.equity) < 0.015 else f"{change} to"
    cause = "a player still to act" if _has_a_player_behind(call) else "the bets to come"
    return f"which {change} {share:.0%} with {cause}"


def _beating(wager: ActionReasons) -> float:
    return wager.denied / wager.folds if wager.folds else 0.0


def _outs(action: ActionReasons) -> str:
    return f"{action.outs} outs"


def _points(share: float) -> str:
    return f"{100 * abs(share):.0f} points"


def _give_up(wager: ActionReasons) -> str:
    return f"give up {wager.denied:.0%} of the pot"


def _blocks_calls(wager: ActionReasons) -> str:
    if wager.blockers < TELLING_BLOCKERS:
        return ""
    return f"; it blocks hands that would call, which adds {_points(wager.blockers)} of folds"


def _they_fold(hand: HandReasons, wager: ActionReasons) -> str:
    share = f"{wager.folds:.0%}"
    return f"{share} fold" if hand.rivals < 2 else f"both fold {share} of the time"


def _going_on(hand: HandReasons, wager: ActionReasons, verb: str = "go on") -> str:
    share = f"{1 - wager.folds:.0%}"
    if hand.rivals < 2:
        return f"against the {share} that {verb}"
    return f"in the {share} of deals where one or both {verb}"


def _against_the_rest(hand: HandReasons, bet: ActionReasons) -> str:
    link = "but" if bet.equity_on < hand.equity else "and"
    return f"{link} {bet.equity_on:.0%} {_going_on(hand, bet, 'would go on')} after a bet"


def _or_raised(bet: ActionReasons) -> str:
    return f", and a bet is raised {bet.attacked:.0%} of the time" if bet.attacked >= OFTEN else ""
