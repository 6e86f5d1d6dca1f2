"""The figures behind each action of one hand. "They" are the others, less what it blocks."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from polarize.betting.line import Move
from polarize.betting.payoffs import Chips
from polarize.betting.spot import RARE
from polarize.betting.state import BettingState
from polarize.board.index import NUTS, spread
from polarize.core.arrays import Flags, Floats, ratio
from polarize.core.cards import COMBOS, rivals_met, weight_met
from polarize.equity import heads_up, three_way
from polarize.solver.solved import SolvedNode
from polarize.spots.units import ev_digits, unit_name
from polarize.strength.kinds import CATEGORIES, DRAWS, kinds

AHEAD = 0.65  # the equity that an out must give
LEAP = 0.2  # and how much of that it must add


class ActionReasons(NamedTuple):
    """One action of the hand. A figure that means nothing for it is NaN."""

    name: str
    move: Move
    frequency: float
    ev: float
    cost: float  # what it puts in now
    folds: float = np.nan
    equity_on: float = np.nan
    denied: float = np.nan
    blockers: float = np.nan
    attacked: float = np.nan  # the share of them that answer it with a bet or a raise
    outs: int = 0  # the next cards that put the hand well ahead of those that go on
    needs: float = np.nan  # the equity at which a call breaks even, or the folds of a pure bluff
    keeps: float = np.nan  # for a call, the equity that would be worth as much with no more bets
    side_equity: float = np.nan  # as `equity_on`, in a side pot that the action puts chips in


class Advantage(NamedTuple):
    """How the actor's whole range stands against the other."""

    equity: float
    nuts: float  # the share of its hands that are far ahead
    their_nuts: float


class HandReasons(NamedTuple):
    """All that is said of one hand at one decision."""

    category: str
    draw: str
    equity: float
    volatility: float  # NaN on a river
    pot: float
    actions: tuple[ActionReasons, ...]
    range_frequencies: Floats
    closes: bool  # whether a check or a call ends the betting for good
    is_out_of_range: bool
    pot_worth: float  # in the unit of EVs
    unit: str
    digits: int
    rivals: int  # who are still in the hand, and not all-in
    advantage: Advantage | None  # heads-up, where nobody has bet


class _Runouts(NamedTuple):
    """One hand against some deals of the others: [next cards] the weight that is met, and won."""

    met: Floats
    won: Floats

    @property
    def equity(self) -> float:
        return float(ratio(self.won.sum(), self.met.sum()))

    @property
    def by_card(self) -> tuple[Floats, Floats]:
        """The hand's equity after each card that can come, and that card's weight."""
        return self.won[self.met > 0] / self.met[self.met > 0], self.met[self.met > 0]

    @property
    def outs(self) -> int:
        return int(np.count_nonzero(self.by_card[0] >= max(AHEAD, self.equity + LEAP)))


class _Reply(NamedTuple):
    """One way for the others to answer an action, until the hand acts again or the street ends."""

    end: SolvedNode
    weights: Floats  # [players, 1326] of the hands that do so
    is_an_attack: bool  # whether somebody bets or raises


class _Hand:
    """The actor's hand at a decision."""

    def __init__(self, here: SolvedNode, combo: int) -> None:
        self.here, self.combo, self.player = here, combo, here.node.player
        self.weights = ratio(here.arrived, here.arrived.max(axis=1, keepdims=True), missing=0.0)
        self.weights[self.player] = np.arange(COMBOS) == combo
        rivals = set(here.node.state.live) - {self.player}
        self.able_rivals = {rival for rival in rivals if here.node.stacks[rival]}

    def deals(self, weights: Floats) -> float:
        return float(rivals_met(weights, self.player)[self.combo])

    def unblocked_deals(self, weights: Floats) -> float:
        """Return the others' deals with only the board's cards removed."""
        first, *second = np.delete(weights, self.player, axis=0)
        return float(first @ weight_met(second[0]) if second else first.sum())

    def against(self, folded: Sequence[int], weights: Floats) -> _Runouts:
        if len(weights) == 2:
            met, lost = (sums @ weights[1 - self.player] for sums in self._duels)
            return _Runouts(met, met if folded else met - lost)
        found = three_way.showdowns(weights, self.here.board, folded=folded)
        place, times = found.combos.searchsorted(self.combo), weights.max(axis=1).prod()
        return _Runouts(*(times * sums[:, place, self.player] for sums in (found.met, found.won)))

    def answers(self, after: SolvedNode, weights: Floats, is_an_attack: bool) -> Iterator[_Reply]:
        if not after.options or after.node.player == self.player:
            yield _Reply(after, weights, is_an_attack)
            return
        acts = np.array(after.players)[:, None] == after.node.player
        for place, (later, share) in enumerate(zip(after.options, after.frequencies, strict=True)):
            is_a_wager = place >= after.node.passive_actions
            yield from self.answers(
                later, weights * np.where(acts, share, 1), is_an_attack or is_a_wager
            )

    def worth(self, state: BettingState, wins: bool) -> float:
        """Return its EV if it has the best hand or the worst, with no more bets and no rake."""
        prizes, seats = self.here.whole.spot.tree.betting.prizes, self.here.players
        winners = [seat for seat in state.live if (seat == self.player) == wins]
        outcomes = [
            (state, [2 * (s == won) - (s == self.player) for s in seats]) for won in winners
        ]
        if prizes:
            return float(prizes.equities(outcomes)[:, self.player].mean())
        return Chips().worth(*outcomes[0])[self.player] + self.here.node.put_in[self.player]

    @cached_property
    def _duels(self) -> Floats:
        """[2, next cards, 1326] the runouts on which it meets each other combo, and loses."""
        rows = self.weights[[self.player, 1 - self.player]] > 0
        found = heads_up.showdowns(rows * 1.0, self.here.board)
        sums = np.zeros((2, len(found.met), COMBOS))
        sums[:, :, found.combos] = found.met[:, :, 1], found.won[:, :, 1]
        return sums


def reasons_of(here: SolvedNode, combo: int) -> HandReasons | None:
    """Return the figures behind a hand's actions.

    There are none if nobody acts, or if the hand blocks all of another range.
    """
    hand, player, spot = _Hand(here, combo), here.node.player, here.whole.spot
    if not here.options or not hand.deals(hand.weights):
        return None
    now, actions = hand.against(here.folded, hand.weights), []
    for place, (name, after) in enumerate(zip(here.action_names, here.options, strict=True)):
        move, cost = after.node.line[-1].move, after.node.put_in[player] - here.node.put_in[player]
        frequency, ev = here.frequencies[place, combo], here.action_evs[place, combo]
        action = ActionReasons(name, move, float(frequency), float(ev), cost)
        if move is not Move.FOLD:
            action = _priced(_answered(action, hand, after, now), hand, after.node.state)
        actions.append(action)
    by_card, chance = now.by_card
    swing = spread(np.array(now.equity), np.average((by_card - now.equity) ** 2, weights=chance))
    passive, found = here.options[here.node.passive_actions - 1], kinds(here.board)
    is_last = len(here.board) == 5 or not here.solved.spot.tree.behind(passive.node)
    return HandReasons(
        CATEGORIES[found.category[combo]],
        DRAWS[found.draw[combo]],
        now.equity,
        float(swing) if len(here.board) < 5 else np.nan,
        here.pot,
        tuple(actions),
        here.frequencies @ here.probability[player],
        (is_last or not passive.node.stacks[player]) and not passive.options,
        bool(out_of_range(here)[combo]),
        here.pot_worth(player),
        unit_name(spot),
        ev_digits(spot),
        len(hand.able_rivals),
        _advantage(here) if len(here.players) == 2 and here.node.passive_actions == 1 else None,
    )


def _advantage(here: SolvedNode) -> Advantage:
    found = heads_up.showdowns(
        here.arrived / here.arrived.max(axis=1, keepdims=True), here.board, by_next_card=False
    )
    (chance, equity), (their_chance, theirs) = (
        (found.probability(player), np.nan_to_num(found.equity(player)))
        for player in (here.node.player, 1 - here.node.player)
    )
    figures = chance @ equity, chance @ (equity >= NUTS), their_chance @ (theirs >= NUTS)
    return Advantage._make(map(float, figures))


def out_of_range(here: SolvedNode) -> Flags:
    """Return which of the actor's hands hardly come here.

    Such a hand is hardly trained there: only its EVs count.
    """
    player = here.node.player
    return here.weights[player] < RARE * here.whole.start.weights[player]


def _answered(
    action: ActionReasons, hand: _Hand, after: SolvedNode, now: _Runouts
) -> ActionReasons:
    answers, deals = [*hand.answers(after, hand.weights, False)], hand.deals(hand.weights)
    if after.options:
        attacks = sum(hand.deals(one.weights) for one in answers if one.is_an_attack)
        action = action._replace(attacked=attacks / deals)
    node = after.node
    short = [
        p for p in after.players if not node.stacks[p] and node.put_in[p] < node.put_in[hand.player]
    ]

    def against(some: Sequence[_Reply], without: Sequence[int] = ()) -> _Runouts:
        each = [hand.against([*{*end.folded, *without}], weights) for end, weights, _ in some]
        return _Runouts(*np.sum(each, axis=0))

    is_passive = action.move in (Move.CHECK, Move.CALL)
    folding = [one for one in answers if hand.able_rivals <= set(one.end.folded)]
    going_on = [one for one in answers if not hand.able_rivals <= set(one.end.folded)]
    if len(node.state.live) > 2 and short and action.move is not Move.CHECK:
        rivals = [_Reply(hand.here, hand.weights, False)] if is_passive else going_on
        action = action._replace(side_equity=against(rivals, short).equity)
    if is_passive:
        return action._replace(equity_on=now.equity, outs=now.outs)
    folds, on = sum(hand.deals(one.weights) for one in folding) / deals, against(going_on)
    unblocked = sum(hand.unblocked_deals(one.weights) for one in folding)
    return action._replace(
        folds=folds,
        equity_on=on.equity,
        denied=max(_Runouts(*np.add(on, against(folding))).equity - now.equity, 0.0),
        blockers=folds - unblocked / hand.unblocked_deals(hand.weights),
        outs=on.outs,
    )


def _priced(action: ActionReasons, hand: _Hand, state: BettingState) -> ActionReasons:
    """Add the pot odds, which side pots and prizes change."""
    if action.move is Move.CHECK:
        return action
    called = state
    if action.move is not Move.CALL:
        called = state.out_of_turn(max(state.waiting, key=state.stakes.stacks.__getitem__)).call()
    given_up = hand.worth(hand.here.node.state.fold(), wins=False)
    lost, won = hand.worth(called, wins=False), hand.worth(state, wins=True)
    at_stake = max(won - lost, 1e-300)
    return action._replace(
        needs=(given_up - lost) / at_stake, keeps=max(action.ev - lost, 0) / at_stake
    )
