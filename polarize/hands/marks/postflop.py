"""Follow a heads-up hand through solutions, street by street, and mark a player's decisions."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from polarize.betting.line import Action, Line, Move
from polarize.betting.rules import Betting
from polarize.betting.spot import RARE, Spot
from polarize.betting.tree import Tree, build_tree, continued
from polarize.board.index import profile_of
from polarize.core import defaults
from polarize.core.arrays import Floats, ratio
from polarize.core.board import Board
from polarize.core.cards import CLASS_OF, COMBO_OF, COMBOS, Cards, unblocked, weight_met
from polarize.equity import heads_up
from polarize.hands.hand import Act, Hand
from polarize.hands.marks.played_for import PlayedFor
from polarize.postflop.coaching import why
from polarize.postflop.reasons import is_out_of_range
from polarize.ranges.range import Range
from polarize.solver.driver import Goal
from polarize.solver.guessing import guessed_share
from polarize.solver.margins import TRACE, is_a_mistake, margin_of, roughness_of
from polarize.solver.solved import SolvedNode
from polarize.solver.soundness import warn_of_unanswered_raises
from polarize.spots import solves

LATER_ACCURACY = 0.0005  # turns and rivers are quick to solve
SAME_AMOUNT = 0.005  # of it; sites round to a cent
WORTH_A_LOOK = 0.05  # of the pot: a larger loss is pointed out, even if it is within its margin


class ReviewedAction(NamedTuple):
    """One action that the player could have taken, as the solution sees it."""

    action: str
    amount: float  # the player's total on this street
    frequency: float
    ev: float


class Outlook(NamedTuple):
    """One hand's equity against the other range, and how much the next card moves it."""

    equity: float = np.nan
    volatility: float = np.nan
    polarizability: float = np.nan  # the index of its bin


class ReviewedDecision(NamedTuple):
    """One of the player's decisions after the flop, beside what the solution does there."""

    player: int
    street: int  # 1 is the flop
    step: int  # in the street's actions
    pot: float
    amount: float
    outlook: Outlook
    options: tuple[ReviewedAction, ...] = ()  # none if the hand was not solved
    taken: int = 0
    error: float = np.nan  # of the solve, in big blinds
    facing: Floats | None = None  # the other player's range
    is_a_guess: bool = False  # whether that is so
    lacks_a_raise: bool = False  # whether the rules allowed one, and the tree has none
    margin: float = np.nan  # a loss up to this might vanish in a finer solve, in big blinds
    rivals: int = 1  # the other players whom its equity is against
    why: str | None = None  # the best action is best
    is_for_prizes: bool = False  # whether the margin allows for the caution that they call for

    @property
    def best(self) -> ReviewedAction:
        return max(self.options, key=lambda option: option.ev)

    @property
    def ev_lost(self) -> float:
        return self.best.ev - self.options[self.taken].ev if self.options else np.nan

    @property
    def is_a_mistake(self) -> bool:
        return self._loses_more_than(self.margin)

    @property
    def is_in_doubt(self) -> bool:
        """Whether it seems to lose much, where the solve is too rough to be sure of that."""
        return self._loses_more_than(WORTH_A_LOOK * self.pot) and not self.is_a_mistake

    def _loses_more_than(self, amount: float) -> bool:
        return bool(self.options) and is_a_mistake(
            self.ev_lost, amount, self.options[self.taken].frequency
        )


def solved_decisions(
    hand: Hand,
    heroes: Mapping[int, Cards],
    ranges: Sequence[Range],
    trees: Sequence[Betting],
    goal: Goal,
    played_for: PlayedFor,
) -> Iterator[ReviewedDecision]:
    """Yield the heroes' decisions, until the board or the line leaves the other player no hand.

    `trees` has the rules for one, two and three streets.
    """
    seats = sorted(hand.behind)
    combos = {seats.index(player): int(COMBO_OF[cards]) for player, cards in heroes.items()}
    decided = [
        (street, step)
        for street, acts in enumerate(hand.streets)
        for step, act in enumerate(acts)
        if street and act.player in heroes
    ]
    weights = np.array([held.weights for held in ranges])
    pot, stack, line = hand.pots[0], min(hand.behind.values()), Line()
    guessed, roughest, rarest = [False, False], 0.0, 1.0
    for street in range(1, decided[-1][0] + 1):
        acts, board = hand.streets[street], Board(hand.board[: street + 2])
        rules = continued(trees[3 - street], line, pot, stack)
        played = tuple(act.total for act in acts if act.move is not Move.FOLD)
        rules = rules._replace(played=played, rake=played_for.rake)
        here: SolvedNode | None = None
        for step, act in enumerate(acts):
            if (street, step) > decided[-1]:
                return
            if here is None:
                here = _solved_from(step, weights, combos, board, rules, goal)
                if here is None:
                    return
                asked = roughness_of(here.whole.accuracy, here.whole.is_fast)
                roughest = max(roughest, asked, here.whole.roughness)
            if not here.options:  # the shorter stack is in, and the rest was never matched
                return
            seat, taken = here.node.player, _taken(here, act)
            if seat in combos:
                decision = _reviewed(here, combos[seat], taken, act.player, street, step)
                margin = here.pot * margin_of(
                    street, roughest, RARE if guessed[1 - seat] else rarest
                )
                premium = played_for.risk_premium(hand.stacks, act.player, seats[1 - seat])
                caution = premium * _pot_not_risked(decision)
                yield decision._replace(
                    is_a_guess=guessed[1 - seat], margin=margin + caution, is_for_prizes=caution > 0
                )
            after = here.options[taken]
            line, pot, weights = Line((*line, Action(act.move))), after.pot, after.arrived
            stack = after.whole.spot.tree.behind(after.node)
            is_odd = after.reach < RARE
            if is_odd:
                weights, guessed[seat] = _guess(here, taken), True
            else:
                rarest = min(rarest, after.reach)
            # The solve has hardly looked at what follows an odd action, so that is solved anew.
            is_lost = any(not weight_met(weights[1 - s])[combo] for s, combo in combos.items())
            here = None if is_odd or is_lost else after


def _pot_not_risked(decision: ReviewedDecision) -> float:
    """Return the pot of the best action, if the player kept out of it.

    The solve is for chips. Under prizes, that much caution may be right.
    """
    more = decision.best.amount - decision.amount
    if more <= 0:
        return 0.0
    return decision.pot + (more if decision.best.action == Move.CALL else 2 * more)


def _solved_from(
    step: int,
    weights: Floats,
    combos: Mapping[int, int],
    board: Board,
    rules: Betting,
    goal: Goal,
) -> SolvedNode | None:
    """Return the node after `step` real actions of a street, where the ranges are `weights`."""
    weights = weights * unblocked(board)
    weights = ratio(weights, weights.max(axis=1, keepdims=True), missing=0.0)
    for seat, combo in combos.items():  # in all suits, or the solver would have to tell them apart
        weights[seat] = np.maximum(weights[seat], TRACE * (CLASS_OF[combo] == CLASS_OF))
    if any(not weight_met(weights[1 - seat])[combo] > 0 for seat, combo in combos.items()):
        return None
    tree = build_tree(rules._replace(settled=step))
    spot = Spot(board, (Range(weights[0]), Range(weights[1])), tree)
    if len(board) > 3:
        solved, _ = solves.solved(
            spot, goal._replace(accuracy=min(goal.accuracy / 10, LATER_ACCURACY))
        )
    else:  # hands that add no size to the usual tree share its solve
        usual = build_tree(rules._replace(played=()))
        like = replace(spot, tree=usual) if _are_alike(usual, tree) else spot
        solved = replace(solves.solved(like, goal)[0], spot=spot)
    solves.warn_unless_reached(goal, solved.exploitability)
    warn_of_unanswered_raises([here := solved.start])
    for _ in range(step):
        (here,) = here.options
    return here


def _are_alike(tree: Tree, other: Tree) -> bool:
    """Whether they have the same actions in the same order, for the same amounts."""
    return all(
        [node.children for node in nodes] == [node.children for node in others]
        and np.allclose([n.put_in for n in nodes], [n.put_in for n in others], SAME_AMOUNT)
        for nodes, others in zip(tree.streets, other.streets, strict=True)
    )


def _taken(here: SolvedNode, act: Act) -> int:
    if act.move is Move.FOLD:
        return 0 if here.node.put_in[0] != here.node.put_in[1] else -1
    return next(k for k, after in enumerate(here.options) if after.node.as_played)


def _reviewed(
    here: SolvedNode, combo: int, taken: int, player: int, street: int, step: int
) -> ReviewedDecision:
    seat, solved = here.node.player, here.whole
    shares, evs = here.frequencies[:, combo], here.action_evs[:, combo]
    if is_out_of_range(here, combo):
        shares = np.arange(len(evs)) == evs.argmax()
    options = tuple(
        ReviewedAction(
            after.node.line[-1].move.value, after.node.put_in[seat], float(share), float(ev)
        )
        for after, share, ev in zip(here.options, shares, evs, strict=True)
    )
    if taken < 0:  # no tree has a fold where a check is free
        options += (ReviewedAction(Move.FOLD.value, 0.0, 0.0, 0.0),)
    facing = here.arrived[1 - seat] / here.arrived[1 - seat].max()
    outlook = outlook_of(combo, here.arrived[seat], facing, here.board)
    error = 2 * solved.roughness * solved.spot.tree.betting.pot
    amount, taken = options[taken].amount, taken % len(options)
    decision = ReviewedDecision(
        player, street, step, here.pot, amount, outlook, options, taken, error, facing
    )
    only_calls = [option.action for option in options] == [Move.FOLD, Move.CALL]
    lacks_a_raise = only_calls and solved.spot.tree.behind(here.node) > 0
    return decision._replace(lacks_a_raise=lacks_a_raise, why=why(here, combo))


def _guess(here: SolvedNode, taken: int) -> Floats:
    seat, weights = here.node.player, here.arrived.copy()
    weights[seat] *= guessed_share(here, taken, weights[seat] * (here.probability[seat] > 0))
    return weights


def outlook_of(combo: int, own: Floats, other: Floats, board: Cards) -> Outlook:
    own = np.maximum(own / (own.max() or 1), TRACE * (np.arange(COMBOS) == combo))
    found = heads_up.showdowns(np.array([own, other]), board)
    profile, place = profile_of(found, 0, defaults.BINS), np.flatnonzero(found.combos == combo)[0]
    if not profile.probability[place]:
        return Outlook()
    index = profile.by_bin()["polarizability"][profile.bin[place]]
    return Outlook(float(profile.equity[place]), float(profile.volatility[place]), float(index))
