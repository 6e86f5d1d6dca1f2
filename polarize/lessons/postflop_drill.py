"""The hands of a drill after the flop, dealt from a solution."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from polarize.betting.line import Move
from polarize.betting.preset_spots import seat_names
from polarize.betting.rules import POSTFLOP
from polarize.betting.spot import RARE
from polarize.betting.tree import NodeKind
from polarize.core.board import Board
from polarize.core.cards import CARD_NAMES, HIGH, LOW, Cards, deck_without, rivals_met, unblocked
from polarize.core.errors import InputError
from polarize.lessons.drill import Choice, Question, drawn
from polarize.postflop.coaching import why
from polarize.postflop.reasons import out_of_range
from polarize.solver.driver import Goal, Solve
from polarize.solver.game import Game
from polarize.solver.margins import TRACE, margin_of
from polarize.solver.restart import spot_from
from polarize.solver.solved import SolvedNode, SolvedSpot
from polarize.strength.kinds import strength_in_words

RIVER_GOAL = Goal(0.001, iterations=300)  # which is quick enough not to be waited for
ROUTINE = 0.97  # of a range, that checks
MOST_ACTIONS = 64

_SITUATIONS = ("bet or check", "facing a bet", "facing a raise")


@dataclass(frozen=True)
class PostflopHand:
    """Each player's hand and a runout, and how far they have been played."""

    here: SolvedNode
    seat: int
    names: tuple[str, ...]
    combos: tuple[int, ...]
    runout: Cards  # the whole board
    luck: tuple[float, ...]  # for each action that is not asked
    story: tuple[tuple[str, ...], ...]
    rarest: float = 1.0  # the least reach on the way
    is_off_the_path: bool = False

    @classmethod
    def dealt(cls, start: SolvedNode, seat: int | None, rng: np.random.Generator) -> Self:
        """Return a random hand. With no seat, each is as likely."""
        if not start.probability.any():
            raise InputError("No hands come to this node. Start the drill from another.")
        combos = _combos_dealt(start, rng)
        deck = deck_without((*start.board, *(card for one in combos for card in _cards(one))))
        runout = (*start.board, *rng.permutation(deck).tolist())[:5]
        names = seat_names(start.whole.spot.ranges)
        live = start.node.state.live
        seat = live[rng.integers(len(live))] if seat is None else seat
        luck = tuple(rng.random(MOST_ACTIONS).tolist())
        first = cls(start.whole.start, seat, names, combos, runout, luck, ((),))
        return first._led_to(start)._played_on()

    def question(self) -> Question | None:
        here, combo = self.here, self.combos[self.seat]
        if self.is_off_the_path or not (self._is_playing and here.options):
            return None
        node, evs = here.node, here.action_evs[:, combo]
        shares = here.frequencies[:, combo]
        if out_of_range(here)[combo]:
            shares = np.full(len(evs), np.nan)
        moves = (after.node.line[-1].move.value for after in here.options)
        losses = ((evs.max() - evs) * here.pot / here.pot_worth(self.seat)).tolist()
        checks = float(here.probability[self.seat] @ here.frequencies[0])
        situation = _SITUATIONS[node.passive_actions - 1 + bool(node.raises)]
        return Question(
            self._kind(here.board, situation),
            self.names[self.seat],
            _cards(combo),
            here.board,
            tuple(", ".join(street) for street in self.story),
            here.pot,
            node.state.legal.to_call,
            node.stacks[self.seat],
            tuple(map(Choice, here.action_names, moves, shares.tolist(), losses)),
            here.pot * margin_of(len(here.board) - 2, here.whole.roughness, self.rarest),
            node.passive_actions == 1 and checks >= ROUTINE and not shares[0] <= 0.5,
        )

    def why(self, choice: int) -> str:
        question = self.question()
        is_wrong = question is not None and question.is_a_mistake(choice)
        return why(self.here, self.combos[self.seat], by_ev=is_wrong) or ""

    def after(self, choice: int) -> Self:
        here, after = self.here, self.here.options[choice]
        share = float(here.probability[self.seat] @ here.frequencies[choice])
        is_odd = share < RARE and after.node.line[-1].move is not Move.FOLD
        hand = self._after_an_action(choice)
        return replace(hand, is_off_the_path=True) if is_odd else hand._played_on()

    def ending(self) -> str:
        node = self.here.node
        others = [seat for seat in node.state.live if seat != self.seat]
        had = " and ".join(
            f"{self.names[seat]} had {_spaced(_cards(self.combos[seat]))}"
            for seat in others or (one for one in self.here.players if one != self.seat)
        )
        if self.is_off_the_path:
            return f"The solution hardly takes this line, so the hand stops here. {had}."
        last = next(street for street in reversed(self.story) if street)[-1]
        is_shown_down = others and self.seat in node.state.live
        shown = f" on {_spaced(self.runout)}" if is_shown_down else ""
        return f"The hand is over: {last}. {had}{shown}."

    def prospects(self) -> Iterator[str]:
        for cards in range(len(self.here.board), 6):
            yield from (self._kind(self.runout[:cards], situation) for situation in _SITUATIONS)

    @property
    def _is_playing(self) -> bool:
        node = self.here.node
        return self.seat in node.state.live and node.stacks[self.seat] > 0

    @property
    def _is_asked(self) -> bool:
        """A locked decision has no right answer but the lock's, so the lock plays it."""
        node = self.here.node
        return node.has_choice and node.player == self.seat and not self.here.is_locked

    def _kind(self, board: Cards, situation: str) -> str:
        strength = strength_in_words(board, self.combos[self.seat])
        return f"{POSTFLOP[len(board) - 3]}, {situation}, with {strength}"

    def _led_to(self, start: SolvedNode) -> Self:
        """Tell the story as far as the node that the drill starts from."""
        hand = self
        while hand.here.node.line != start.node.line or hand.here.board != start.board:
            here = hand.here
            if here.node.kind is NodeKind.CHANCE:
                dealt = here.dealt(self.runout[len(here.board)])
                hand = replace(hand, here=dealt, story=(*hand.story, ()))
            else:
                action = start.node.line[len(here.node.line)]
                hand = hand._after_an_action([o.node.line[-1] for o in here.options].index(action))
        return hand

    def _played_on(self) -> Self:
        hand = self
        while hand._is_playing:
            here, node = hand.here, hand.here.node
            if node.kind is NodeKind.CHANCE and here.solved.spot.tree.behind(node):
                hand = hand._after_a_card()
            elif here.options and not hand._is_asked:
                shares = here.frequencies[:, self.combos[node.player]]
                luck = self.luck[sum(map(len, hand.story)) % MOST_ACTIONS]
                hand = hand._after_an_action(drawn(shares, luck))
            else:
                break
        return hand

    def _after_an_action(self, choice: int) -> Self:
        here, after = self.here, self.here.options[choice]
        action, player = after.node.line[-1].move, here.node.player
        said = f"{self.names[player]} {action}s"
        if action in (Move.BET, Move.RAISE):
            total = after.node.put_in[player] - after.node.earlier
            said += f"{' to' if action is Move.RAISE else ''} {round(total, 2):g}"
        story = (*self.story[:-1], (*self.story[-1], said))
        return replace(self, here=after, story=story, rarest=min(self.rarest, after.reach or 1))

    def _after_a_card(self) -> Self:
        here, card = self.here, self.runout[len(self.here.board)]
        is_the_turn = len(here.board) == 3
        there = here.dealt(card) if is_the_turn else self._river(card)
        return replace(self, here=there, story=(*self.story, ()))

    def _river(self, card: int) -> SolvedNode:
        """Solve just this river, which is far quicker than all of them."""
        here = self.here
        (first,) = here.solved.spot.tree.children(here.node)
        weights = here.arrived * unblocked([card])
        for row, combo in zip(weights, self.combos, strict=True):  # these hands did come here
            row /= row.max() or 1
            row[combo] = max(row[combo], TRACE)
        weights *= np.array([rivals_met(weights, player) > 0 for player in here.players])
        river = replace(here, node=first, board=Board((*here.board, card)), weights=weights)
        solve = Solve(Game(spot_from(river), symmetry=False), RIVER_GOAL)
        return SolvedSpot.of(solve, solve.run()).start


def _combos_dealt(start: SolvedNode, rng: np.random.Generator) -> tuple[int, ...]:
    """The first is drawn by its true chance, and the others until they share no card."""
    first = drawn(start.probability[0], rng.random())
    rest = start.arrived[1:] * unblocked(_cards(first))
    while True:
        others = [drawn(weights, rng.random()) for weights in rest]
        if len({card for combo in others for card in _cards(combo)}) == 2 * len(others):
            return first, *others


def _spaced(cards: Cards) -> str:
    return " ".join(CARD_NAMES[card] for card in cards)


def _cards(combo: int) -> Cards:
    return int(HIGH[combo]), int(LOW[combo])
