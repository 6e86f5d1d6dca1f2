"""Follow a hand through solutions, street by street, and mark a player's decisions."""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from polarize.betting.line import Move
from polarize.betting.rules import POSTFLOP
from polarize.betting.spot import RARE
from polarize.board.index import profile_of
from polarize.core import defaults
from polarize.core.arrays import Floats, ratio
from polarize.core.board import Board
from polarize.core.cards import CLASS_OF, COMBO_OF, COMBOS, Cards, rivals_met, unblocked
from polarize.equity import heads_up
from polarize.hands.hand import Act, Hand
from polarize.hands.marks.hand_game import HandGame
from polarize.hands.marks.mark import Alternative, Circumstances, Facing, Mark, Why
from polarize.hands.marks.unsolved import equity_of, taking_by_strength
from polarize.postflop.coaching import in_words
from polarize.postflop.reasons import out_of_range, reasons_of
from polarize.ranges.range import Range
from polarize.solver.guessing import guessed_share
from polarize.solver.margins import TRACE, margin_of, roughness_of
from polarize.solver.solved import SolvedNode
from polarize.solver.soundness import warn_of_unanswered_raises
from polarize.strength.kinds import PLAIN_KINDS, plain_kinds, strength_in_words
from polarize.strength.texture import texture_words

LEAST_WEIGHT_FOR_THREE = 0.05  # of a range's largest, since each hand costs time
ROUGHER_FOR_PRIZES = 2  # is a fast flop
WORTH_A_LOOK = 0.05  # of the pot: a larger loss is pointed out, even if it is within its margin

_POTS = {0: "limped", 1: "raised", 2: "3-bet"}


class Outlook(NamedTuple):
    """One hand's equity against the other range, and how much the next card moves it."""

    equity: float = np.nan
    volatility: float = np.nan
    polarizability: float = np.nan  # the index of its bin


class ReviewedDecision(NamedTuple):
    """One of the player's decisions after the flop, with its mark or why it has none."""

    player: int
    street: int  # 1 is the flop
    step: int  # in the street's actions
    pot: float
    mark: Mark | Why
    rivals: int  # who are still in
    outlook: Outlook = Outlook()
    error: float = np.nan  # of the solve, in big blinds
    facing: Floats | None = None  # the other player's range, if there is just one
    lacks_a_raise: bool = False  # whether the rules allowed one, and the tree has none
    why: str | None = None  # the best action is best
    is_for_prizes: bool = False  # whether the margin allows for the caution that they call for

    @property
    def is_a_mistake(self) -> bool:
        return isinstance(self.mark, Mark) and self.mark.is_a_mistake

    @property
    def is_in_doubt(self) -> bool:
        """Whether it seems to lose much, where the solve is too rough to be sure of that."""
        if not isinstance(self.mark, Mark) or self.mark.is_a_mistake:
            return False
        return self.mark._replace(margin=WORTH_A_LOOK * self.pot).is_a_mistake


class Streets:
    """One hand's way from the flop, with the ranges that take each real action."""

    last_marked: tuple[SolvedNode, tuple[int, ...]]  # a node, and the players in its seats

    def __init__(
        self,
        game: HandGame,
        heroes: Mapping[int, Cards],
        ranges: Mapping[int, Range],
        guessed: Iterable[int],
        explains: bool,
    ) -> None:
        """If it `explains`, a decision gets its reason and its outlook too."""
        self._game, self._hand, self._explains = game, game.hand, explains
        self._combos = {player: int(COMBO_OF[cards]) for player, cards in heroes.items()}
        self._weights = {player: held.weights for player, held in ranges.items()}
        self._guessed, self._roughest, self._rarest = set(guessed), 0.0, 1.0

    def decisions(self) -> Iterator[ReviewedDecision]:
        """Yield each of the heroes'."""
        *_, (_, last_street, last_step) = turns_after_the_flop(self._hand, self._combos)
        for street in range(1, last_street + 1):
            yield from self._on(street, last_step if street == last_street else None)

    def _on(self, street: int, last: int | None) -> Iterator[ReviewedDecision]:
        """Go up to the step `last`. A crowded street is solved from where three are left."""
        states, board = self._hand.states[street], Board(self._hand.board[: street + 2])
        players = next((state.live for state in states if len(state.live) <= 3), ())
        here: SolvedNode | Why | None = None  # None is for a solve from the next action
        for step, act in enumerate(self._hand.streets[street]):
            is_crowded = len(states[step].live) > 3
            if here is None and not is_crowded:
                here = self._solved_from(street, step, players)
            if isinstance(here, SolvedNode) and not _is_the_turn_of(act.player, here, players):
                here = Why.OUT_OF_STEP
            if act.player in self._combos and isinstance(here, SolvedNode):
                self.last_marked = here, players
                yield self._marked(here, street, step, players)
            elif act.player in self._combos:
                yield self._unsolved(street, step, here if isinstance(here, Why) else Why.CROWDED)
            if step == last:
                return
            if isinstance(here, SolvedNode):
                here = self._after(here, _taken(here, act), players)
            else:
                self._narrow_by_strength(act, states[step].live, board)

    def _after(
        self, here: SolvedNode, taken: int, players: Sequence[int]
    ) -> SolvedNode | Why | None:
        """Narrow the ranges. Return no node after an odd action, which the solve hardly saw."""
        if taken < 0:
            return Why.OUT_OF_STEP
        after = here.options[taken]
        is_odd = after.reach < RARE
        weights = _guess(here, taken) if is_odd else after.arrived
        self._weights |= zip(players, weights, strict=True)
        if is_odd:
            self._guessed.add(players[here.node.player])
        else:
            self._rarest = min(self._rarest, after.reach)
        return None if is_odd or not self._can_meet(weights, players) else after

    def _narrow_by_strength(self, act: Act, live: Sequence[int], board: Cards) -> None:
        if act.move is not Move.FOLD:
            own, others = act.player, (self._weights[p] for p in live if p != act.player)
            taking = taking_by_strength(act.move, self._weights[own], [*others], board)
            self._weights[own] = self._weights[own] * taking
            self._guessed |= {own} if act.move is not Move.CHECK else set()

    def _can_meet(self, weights: Floats, players: Sequence[int]) -> bool:
        own = ((seat, self._combos[p]) for seat, p in enumerate(players) if p in self._combos)
        return all(rivals_met(1.0 * (weights > 0), seat)[combo] > 0.5 for seat, combo in own)

    def _solved_from(self, street: int, step: int, players: Sequence[int]) -> SolvedNode | Why:
        """Return the node before a real action."""
        board, acts = Board(self._hand.board[: street + 2]), self._hand.streets[street]
        weights = np.array([self._weights[player] for player in players]) * unblocked(board)
        weights = ratio(weights, weights.max(axis=1, keepdims=True), missing=0.0)
        weights *= weights >= (LEAST_WEIGHT_FOR_THREE if len(players) == 3 else 0)
        for seat, player in enumerate(players):
            if player in self._combos:  # in all suits, or the solver would have to tell them apart
                alike = CLASS_OF[self._combos[player]] == CLASS_OF
                weights[seat] = np.maximum(weights[seat], TRACE * alike)
        if not self._can_meet(weights * unblocked(board), players):
            return Why.NO_HAND_LEFT
        settled = sum(act.player in players for act in acts[:step])
        solved = self._game.solved(street, players, weights, settled)
        warn_of_unanswered_raises([here := solved.start])
        asked = roughness_of(solved.accuracy, solved.is_fast, len(players))
        times = ROUGHER_FOR_PRIZES if solved.is_fast and self._game.played_for.prizes else 1
        self._roughest = max(self._roughest, times * max(asked, solved.roughness))
        for _ in range(settled):
            if len(here.options) != 1:
                return Why.OUT_OF_STEP
            (here,) = here.options
        return here

    def _unsolved(self, street: int, step: int, why_not: Why) -> ReviewedDecision:
        hand = self._hand
        state, player = hand.states[street][step], hand.streets[street][step].player
        pot = hand.pots[street - 1] + sum(max(chips - state.earlier, 0) for chips in state.put_in)
        decision = ReviewedDecision(player, street, step, pot, why_not, len(state.live) - 1)
        if not self._explains:
            return decision
        others = [self._weights[other] for other in state.live if other != player]
        board = hand.board[: street + 2]
        return decision._replace(outlook=Outlook(equity_of(self._combos[player], others, board)))

    def _marked(
        self, here: SolvedNode, street: int, step: int, players: Sequence[int]
    ) -> ReviewedDecision:
        hand, seat, solved = self._hand, here.node.player, here.whole
        player, rivals = players[seat], [players[s] for s in here.node.state.live if s != seat]
        combo, taken = self._combos[player], _taken(here, hand.streets[street][step])
        options, is_a_guess = _options(here, combo, taken < 0), bool(self._guessed & {*rivals})
        margin = here.pot * margin_of(street, self._roughest, RARE if is_a_guess else self._rarest)
        setting = circumstances_of(hand, street, step, combo)
        mark = Mark(setting, options, taken % len(options), margin, is_a_guess)
        premiums = (self._game.played_for.risk_premium(hand.stacks, player, r) for r in rivals)
        caution = max(premiums) * _pot_not_risked(mark, here.pot)
        only_calls = [option.action for option in options] == [Move.FOLD, Move.CALL]
        decision = ReviewedDecision(
            player,
            street,
            step,
            here.pot,
            mark._replace(margin=margin + caution),
            len(rivals),
            error=2 * solved.roughness * solved.spot.tree.betting.pot,
            lacks_a_raise=only_calls and solved.spot.tree.behind(here.node) > 0,
            is_for_prizes=caution > 0,
        )
        if not self._explains or not (reasons := reasons_of(here, combo)):
            return decision
        decision = decision._replace(why=in_words(reasons, solved.roughness, decision.is_a_mistake))
        if len(players) == 3:
            return decision._replace(outlook=Outlook(reasons.equity, reasons.volatility))
        facing = here.arrived[1 - seat] / here.arrived[1 - seat].max()
        outlook = outlook_of(combo, here.arrived[seat], facing, here.board)
        return decision._replace(outlook=outlook, facing=facing)


def turns_after_the_flop(hand: Hand, players: Container[int]) -> list[tuple[int, int, int]]:
    """Return the player, the street and the step of each of these players' actions."""
    return [
        (act.player, street, step)
        for street, acts in enumerate(hand.streets[1:], start=1)
        for step, act in enumerate(acts)
        if act.player in players
    ]


def _is_the_turn_of(player: int, here: SolvedNode, players: Sequence[int]) -> bool:
    return bool(here.options) and players[here.node.player] == player


def _pot_not_risked(mark: Mark, pot: float) -> float:
    """Return the pot of the best action, if the player kept out of it.

    Where the solve is for chips and prizes are likely, that much caution may be right.
    """
    more = mark.best.amount - mark.did.amount
    return 0.0 if more <= 0 else pot + (more if mark.best.action == Move.CALL else 2 * more)


def _taken(here: SolvedNode, act: Act) -> int:
    """Return -1 for a fold where a check is free, which no tree has."""
    if act.move is Move.FOLD and here.node.passive_actions == 1:
        return -1
    return next(k for k, after in enumerate(here.options) if after.node.as_played)


def _options(here: SolvedNode, combo: int, with_a_fold: bool) -> tuple[Alternative, ...]:
    """Prize equities become big blinds at the rate of the pot, counted from losing it."""
    seat, shares, evs = here.node.player, here.frequencies[:, combo], here.action_evs[:, combo]
    if here.whole.spot.tree.betting.prizes:
        losing, winning = here.whole.spot.losing_and_winning(here.node, seat)
        evs = (evs - losing) * here.pot / (winning - losing)
    if out_of_range(here)[combo]:
        shares = np.arange(len(evs)) == evs.argmax()
    options = tuple(
        Alternative(node.line[-1].move.value, node.put_in[seat], float(share), float(ev))
        for after, share, ev in zip(here.options, shares, evs, strict=True)
        for node in [after.node]
    )
    return (*options, Alternative(Move.FOLD.value, 0.0, 0.0, 0.0)) if with_a_fold else options


def circumstances_of(hand: Hand, street: int, step: int, combo: int) -> Circumstances:
    """Seats are pooled, since a sample of flops is small and a habit follows the role."""
    acts, live = hand.streets[street], hand.states[street][step].live
    player, board = acts[step].player, hand.board[: street + 2]
    raisers = [act.player for act in hand.streets[0] if act.move is Move.RAISE]
    pot, role = _POTS.get(len(raisers), "4-bet"), "raiser" if raisers[-1:] == [player] else "caller"
    seat = "oop" if player == live[0] else "ip" if player == live[-1] else "mid"
    wagers = min(sum(act.move in (Move.BET, Move.RAISE) for act in acts[:step]), 2)
    facing = (Facing.NO_BET, Facing.BET, Facing.RAISE)[wagers]
    situation = facing if wagers else "checked-to" if step else "first"
    return Circumstances(
        f"{pot}-pot-{seat}-{role}-{situation}{'-multiway' if len(live) > 2 else ''}",
        POSTFLOP[street - 1],
        facing,
        seat,
        role,
        len(live),
        strength_in_words(board, combo),
        PLAIN_KINDS[plain_kinds(board)[combo]],
        texture_words(hand.board[:3]),
    )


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
