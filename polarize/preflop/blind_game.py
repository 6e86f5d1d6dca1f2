"""The rules of small blind against big blind: every way that the hand can end, and its payoff.

The hero opens or folds, meets a 3-bet with a 4-bet or a fold, and meets a shove with a call or a
fold. An all-in comes sooner if a size is the stack, and ends the tree. Folding at the start is 0,
since the small blind is gone.
"""

from typing import NamedTuple

import numpy as np

from polarize.core.arrays import Floats
from polarize.core.cards import COMBOS
from polarize.preflop.rules import BIG_BLIND, SMALL_BLIND, HeadsUpFlop, PreflopRules
from polarize.preflop.villains import Villain, without
from polarize.ranges.range import Range
from polarize.ranges.text import preset_weights

# A villain's hand folds, calls, 3-bets and gives up to a 4-bet, or 3-bets and plays for the stack.
FOLDS, CALLS, QUITS, STAYS = PLANS = range(4)
VILLAIN_COMBOS = 1225  # that fit beside the hero's two cards
FOLLOWS = {"open": None, "fourbet": "open", "call_shove": "fourbet"}  # a raise at that decision


class Ending(NamedTuple):
    """An action of the hero's that ends the hand, if the villain has one of these plans."""

    decision: str
    action: str
    plans: tuple[int, ...]
    sure: float  # what the hero wins or loses in any case
    pot: float = 0  # that a showdown then shares out
    realized: bool = False  # whether there are chips left to play it for


def endings_of(rules: PreflopRules) -> list[Ending]:
    """Return them in the order of the decisions, and within one from the fold upward."""

    def folds(decision: str, plans: tuple[int, ...], put_in: float) -> Ending:
        return Ending(decision, "fold", plans, SMALL_BLIND - put_in)

    def wins(decision: str, plan: int, left: float) -> Ending:
        return Ending(decision, "raise", (plan,), left + SMALL_BLIND + rules.ante)

    def shows(decision: str, action: str, plan: int, put_in: float) -> Ending:
        pot = rules.shown_down(2 * put_in)
        return Ending(decision, action, (plan,), SMALL_BLIND - put_in, pot, put_in < stack)

    opened, stack = rules.sizes["open_to"], rules.sizes["stack"]
    endings = [
        folds("open", tuple(PLANS), SMALL_BLIND),
        wins("open", FOLDS, BIG_BLIND),
        shows("open", "raise", CALLS, opened),
    ]
    if rules.all_in == "open_to":
        return endings
    if rules.all_in == "threebet_to":
        return [
            *endings,
            folds("fourbet", (STAYS,), opened),
            shows("fourbet", "call", STAYS, stack),
        ]
    endings += [
        folds("fourbet", (QUITS, STAYS), opened),
        wins("fourbet", QUITS, rules.sizes["threebet_to"]),
    ]
    if rules.all_in == "fourbet_to":
        return [*endings, shows("fourbet", "raise", STAYS, stack)]
    return [
        *endings,
        folds("call_shove", (STAYS,), rules.sizes["fourbet_to"]),
        shows("call_shove", "call", STAYS, stack),
    ]


def flop_of(rules: PreflopRules, villain: Villain | None = None) -> HeadsUpFlop | None:
    """Return the pot after a call.

    An equilibrium is valued as if it called with the preset's range.
    """
    is_known = villain is not None and not villain.is_equilibrium
    calls = villain["call"] if villain and is_known else preset_weights("bb-call-vs-sb")
    opened = rules.sizes["open_to"]
    return rules.flop("sb-open", Range(calls), opened, 2 * opened, in_position=False)


def questions_of(rules: PreflopRules) -> dict[str, str]:
    """Return the hero's decisions, each with the action that is not a fold."""
    return {ending.decision: ending.action for ending in endings_of(rules)}


def plans_of(villain: Villain) -> Floats:
    """Return [4, 1326]: the share of each combo's deals that has each plan."""
    call = villain["call"]
    threebet = villain["threebet"] if "threebet" in villain.ranges else np.zeros(COMBOS)
    stays = np.minimum(villain["shove"], threebet) if "shove" in villain.ranges else threebet
    return np.array(
        [without(np.ones(COMBOS), call + threebet), call, without(threebet, stays), stays]
    )


def ranges_of(plans: Floats) -> dict[str, Floats]:
    """Undo `plans_of`."""
    return {"call": plans[CALLS], "threebet": plans[QUITS] + plans[STAYS], "shove": plans[STAYS]}
