"""A marked decision, before the flop or after it, in the terms that leaks are grouped by."""

import json
from collections.abc import Iterable
from typing import NamedTuple

from polarize.betting.line import Move
from polarize.betting.rules import POSTFLOP
from polarize.core.cards import COMBO_OF, Cards
from polarize.hands.hand import Hand
from polarize.hands.marks.postflop import ReviewedDecision
from polarize.solver.margins import is_a_mistake
from polarize.strength.kinds import strength_in_words
from polarize.table.solved import TableGame

_POTS = {0: "limped", 1: "raised", 2: "3-bet"}
_SITUATIONS = {
    "first": "first to act",
    "checked-to": "when checked to",
    "vs-bet": "facing a bet",
    "vs-raise": "facing a raise",
}


class Alternative(NamedTuple):
    """One action that the player had."""

    action: str
    frequency: float  # the solution's, with this very hand
    loss: float  # in big blinds, if it would be a mistake, and else 0


class Circumstances(NamedTuple):
    """Decisions that a player would think of as one."""

    spot: str
    story: str  # the spot in words
    street: str
    kind: str  # of hand
    table: str = ""  # before the flop, the one that it is marked against


class Mark(NamedTuple):
    """One decision beside the solution."""

    setting: Circumstances
    options: tuple[Alternative, ...]
    taken: int
    best: str
    line: str = ""  # before the flop, at that table
    game: TableGame | None = None  # and the very one that was solved for it

    @property
    def did(self) -> str:
        return self.options[self.taken].action

    @property
    def loss(self) -> float:
        return self.options[self.taken].loss

    def excused(self) -> "Mark":
        """Return the same, with the action that was taken as no mistake."""
        options = [*self.options]
        options[self.taken] = options[self.taken]._replace(loss=0.0)
        return self._replace(options=tuple(options))


class Counted(NamedTuple):
    """A mark in a hand of a store."""

    mark: Mark
    hand: int  # its row
    place: int  # the player's
    weight: float = 1.0  # how many such hands it stands for, in a sample


def postflop_mark(hand: Hand, cards: Cards, decision: ReviewedDecision) -> Mark:
    best, taken = decision.best, decision.options[decision.taken]
    options = tuple(
        Alternative(
            one.action,
            one.frequency,
            loss if is_a_mistake(loss, decision.margin, one.frequency) else 0.0,
        )
        for one in decision.options
        for loss in [best.ev - one.ev]
    )
    advice = best.action
    if best is not taken and best.action == taken.action:
        advice += " less" if best.amount < taken.amount else " more"
    kind = strength_in_words(hand.board[: decision.street + 2], int(COMBO_OF[cards]))
    setting = Circumstances(*_spot(hand, decision), POSTFLOP[decision.street - 1], kind)
    return Mark(setting, options, decision.taken, advice)


def _spot(hand: Hand, decision: ReviewedDecision) -> tuple[str, str]:
    """Seats are pooled, since a sample of flops is small and a habit follows the role."""
    raisers = [act.player for act in hand.streets[0] if act.move is Move.RAISE]
    pot = _POTS.get(len(raisers), "4-bet")
    role = "raiser" if raisers[-1:] == [decision.player] else "caller"
    seat = "oop" if decision.player == min(hand.behind) else "ip"
    before = hand.streets[decision.street][: decision.step]
    wagers = sum(act.move in (Move.BET, Move.RAISE) for act in before)
    situation = [*_SITUATIONS][1 + min(wagers, 2) if before else 0]
    position = "out of position" if seat == "oop" else "in position"
    return (
        f"{pot}-pot-{seat}-{role}-{situation}",
        f"as the {role} {position} in a {pot} pot, {_SITUATIONS[situation]}",
    )


def marks_text(marks: Iterable[Mark]) -> str:
    return json.dumps([_record(mark) for mark in marks])


def read_marks(text: str) -> list[Mark]:
    return [
        Mark(
            Circumstances(one["spot"], one["story"], one["street"], one["kind"]),
            tuple(Alternative(o["action"], o["frequency"], o["loss"]) for o in one["options"]),
            one["taken"],
            one["best"],
        )
        for one in json.loads(text)
    ]


def _record(mark: Mark) -> dict[str, object]:
    setting = mark.setting
    return {
        "spot": setting.spot,
        "story": setting.story,
        "street": setting.street,
        "kind": setting.kind,
        "options": [
            {"action": one.action, "frequency": one.frequency, "loss": one.loss}
            for one in mark.options
        ],
        "taken": mark.taken,
        "best": mark.best,
    }
