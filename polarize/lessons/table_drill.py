"""The hands of a drill before the flop, dealt from a solved table."""

from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Self

import numpy as np

from polarize.core.cards import CLASS_NAMES, CLASS_OF, COMBO_BITS, COMBO_NAMES, HIGH, LOW
from polarize.core.errors import InputError
from polarize.lessons.drill import Choice, Question, drawn
from polarize.preflop.table_reasons import against_an_all_in, gain_in_words
from polarize.reports.words import to_do, with_article
from polarize.solver.margins import PART_OF_THE_MIX, preflop_margin
from polarize.table.solved import TableNode
from polarize.table.words import action_name, joined, seat_name, verb

AS_GOOD = 0.01  # big blinds
MOST_ACTIONS = 64
MOST_SHUFFLES = 10_000

_FACING = ("first in", "facing an open", "facing a 3-bet", "facing a 4-bet")


@dataclass(frozen=True)
class TableHand:
    """Every seat's cards, and how far they have been played."""

    here: TableNode
    seat: int
    combos: tuple[int, ...]
    luck: tuple[float, ...]  # for each action of the others'

    @classmethod
    def dealt(cls, start: TableNode, seat: int | None, rng: np.random.Generator) -> Self:
        """Return a random hand. With no seat, each that is still in the hand is as likely."""
        for _ in range(MOST_SHUFFLES):
            combos = [drawn(held[CLASS_OF], rng.random()) for held in start.ranges]
            if np.bitwise_count(np.bitwise_or.reduce(COMBO_BITS[combos])) == 2 * len(combos):
                seat = int(rng.choice(start.node.state.live)) if seat is None else seat
                luck = tuple(rng.random(MOST_ACTIONS).tolist())
                return cls(start.with_the_hero(seat), seat, tuple(combos), luck)._played_on()
        raise InputError("The ranges at this decision cannot all be dealt. Start from another.")

    def question(self) -> Question | None:
        here, combo = self.here, self.combos[self.seat]
        if not self._is_playing:
            return None
        state, cell = here.node.state, CLASS_OF[combo]
        names = [action_name(here.node, after) for after in here.options]
        moves = [after.line[-1].action for after in here.options]
        figures = here.play.frequency[:, cell].tolist(), here.losses[:, cell].tolist()
        pot = state.pot_for(self.seat)
        return Question(
            self._kind,
            self._name(self.seat),
            (int(HIGH[combo]), int(LOW[combo])),
            (),
            (", ".join(self._story),),
            pot,
            state.legal.to_call,
            state.behind(self.seat),
            tuple(map(Choice, names, moves, *figures)),
            preflop_margin(pot),
        )

    def why(self, choice: int) -> str:
        """Set the best action beside the player's, or if that was it, beside the next best."""
        here, cell = self.here, int(CLASS_OF[self.combos[self.seat]])
        play, losses, hand = here.play, here.losses[:, cell], CLASS_NAMES[cell]
        names = [action_name(here.node, after) for after in here.options]
        mixed = np.flatnonzero(play.frequency[:, cell] >= PART_OF_THE_MIX)
        if choice in mixed and len(mixed) > 1:
            mix = joined([f"{names[k]} ({play.frequency[k, cell]:.0%})" for k in mixed])
            return f"With {hand} the solution mixes {mix}, so those are worth the same."
        best, second = np.argsort(losses)[:2].tolist()
        other = second if choice == best else choice
        if losses[other] < AS_GOOD:
            return f"With {hand}, {names[best]} and {names[other]} are worth about the same."
        calm, bold = sorted((best, other))
        worth = here.solved.rules.big_blind_worth
        gain, from_flop = (
            (one[bold, cell] - one[calm, cell]) / worth for one in (play.ev, play.from_the_flop)
        )
        said = f"With {hand}, to {to_do(names[bold])} {gain_in_words(gain)} bb"
        said += f" beside {with_article(names[calm])}"
        if abs(from_flop) >= AS_GOOD:
            return f"{said}. {_equity_and_flops(gain, from_flop)}."
        odds = against_an_all_in(here, cell)
        return f"{said}: {odds}." if odds else f"{said}."

    def after(self, choice: int) -> Self:
        return replace(self, here=self.here.after(choice))._played_on()

    def ending(self) -> str:
        node = self.here.node
        if self.seat not in node.state.live:
            return "You are out of the hand."
        others = [seat for seat in node.state.live if seat != self.seat]
        if not node.is_over:
            return "The solution hardly takes this line, so the hand stops here."
        had = ", ".join(f"{self._name(s)} had {COMBO_NAMES[self.combos[s]]}" for s in others)
        last = next((one for one in reversed(self._story) if not one.endswith("folds")), "")
        return f"{last}, and the betting is over. {had}." if had else "All the others fold."

    def prospects(self) -> list[str]:
        return [self._kind] if self._is_playing else []

    @property
    def _is_playing(self) -> bool:
        return self.here.is_kept and self.seat in self.here.node.state.live

    @property
    def _is_asked(self) -> bool:
        """A locked decision has no right answer but the lock's, so the lock plays it."""
        here = self.here
        return here.seat == self.seat and len(here.options) > 1 and not here.is_locked

    @property
    def _kind(self) -> str:
        node = self.here.node
        facing = _FACING[min(node.raises, len(_FACING) - 1)]
        if node.raises and node.is_all_in(node.raiser):
            facing = "facing an all-in"
        elif node.entered and not node.raises:
            facing = "after a limp"
        return f"preflop, {self._name(self.seat)}, {facing}"

    @property
    def _story(self) -> list[str]:
        return [
            f"{self._name(before.seat)} {verb(action_name(before.node, after.node))}"
            for before, after in pairwise(self.here.way)
        ]

    def _name(self, seat: int) -> str:
        return seat_name(self.here.solved.rules, seat)

    def _played_on(self) -> Self:
        hand = self
        while hand._is_playing and not hand._is_asked:
            here, choice = hand.here, 0
            if len(here.options) > 1:
                shares = here.play.frequency[:, CLASS_OF[self.combos[here.seat]]]
                choice = drawn(shares, self.luck[len(here.node.line) % MOST_ACTIONS])
            hand = replace(hand, here=here.after(choice))
        return hand


def _equity_and_flops(gain: float, from_flop: float) -> str:
    """Say which of the two decides: a hand's raw equity, or how it plays after the flop."""
    raw = gain - from_flop
    figures = f"raw equity {raw:+.2f}, play after the flop {from_flop:+.2f}"
    if gain >= 0:
        reason = "It has the raw equity for that" if raw >= 0 else "It lacks the raw equity"
        if raw < 0 or from_flop < 0:
            reason += ", but plays flops well" if raw < 0 else ", though it plays flops badly"
    elif raw >= 0:
        reason = "It has the raw equity for that, but plays flops too badly"
    else:
        reason = "It lacks the raw equity for that"
    return f"{reason} ({figures})"
