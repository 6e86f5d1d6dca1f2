"""Played hands with their marks, the costliest first."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from polarize.betting.line import Action, Line, Move
from polarize.betting.rules import POSTFLOP
from polarize.betting.spot import method
from polarize.core.cards import COMBO_NAMES, COMBO_OF, cards_text
from polarize.core.result import Columns, Result
from polarize.hands.hand import Act, Hand, Skipped
from polarize.hands.marks.mark import Alternative, Mark, Unmarked, Why, marked_share, unmarked_table
from polarize.hands.marks.marker import MarkedHand, Marker
from polarize.hands.marks.payoffs import GivenPayoffs
from polarize.hands.marks.postflop import Outlook, ReviewedDecision
from polarize.hands.marks.preflop import PreflopMark, Turn
from polarize.hands.marks.preflop_reasons import why
from polarize.hands.seating import seats_of
from polarize.hands.statistics.choices import spot_of

VOLATILE = 0.15  # from here up, the next card matters much to a hand

# By the least equity: what to call a hand that is steady, and one that is not.
_KINDS = {
    0.8: ("strong and steady", "strong but volatile"),
    0.5: ("ahead and steady", "ahead but volatile"),
    0.25: ("behind, with little to come", "behind, with outs"),
    0: ("weak, with little to come", "weak, with outs"),
}


def kind_of(decision: ReviewedDecision) -> str | None:
    outlook = decision.outlook
    for least, names in _KINDS.items():
        # The power takes heads-up's even share of 1/2 to 1/3 for three players, and so on.
        if outlook.equity >= least ** np.log2(1 + decision.rivals):
            name = names[outlook.volatility >= VOLATILE]
            return name.split()[0].rstrip(",") if np.isnan(outlook.volatility) else name
    return None


@dataclass(frozen=True, repr=False, eq=False)
class Review(Result):
    """Reviewed hands, the costliest first."""

    reviewed: list[MarkedHand]
    marker: Marker
    given: GivenPayoffs
    without_decisions: int  # hands in which the player has none
    left_out: list[Skipped]
    undone: int = 0  # flops that were left when the job was stopped

    table_names = ("decisions", "options", "hands", "skipped", "preflop", "unmarked")

    def _summarize(self) -> Columns:
        before = Counter(one for one in self._unmarked.elements() if one.street == "preflop")
        after = self._unmarked - before
        return {
            "hands": len(self.reviewed),
            "decisions": len(self.decisions),
            "mistakes": sum(len(one.mistakes) for one in self.reviewed),
            "skipped": len(self.left_out),
            "unit": "bb",
            "ev_lost": self.hands.ev_lost.sum(min_count=1),
            "method": method(self.marker.goal.fast),
            "marked_preflop": marked_share(len(self.preflop) - before.total(), before),
            "marked_postflop": marked_share(len(self.decisions) - after.total(), after),
            "against": self.marker.against,
        }

    @cached_property
    def _unmarked(self) -> Counter[Unmarked]:
        return Counter(decision for one in self.reviewed for decision in one.unmarked)

    @cached_property
    def unmarked(self) -> pd.DataFrame:
        return unmarked_table(self._unmarked)

    @cached_property
    def preflop(self) -> pd.DataFrame:
        rows = [
            _before_the_flop(one, number, *turn)
            for one in self.reviewed
            for number, turn in enumerate(one.preflop, 1)
        ]
        return pd.DataFrame(rows, columns=_PREFLOP_COLUMNS)

    @cached_property
    def decisions(self) -> pd.DataFrame:
        rows = [
            _decision(one, n, decision)
            for one in self.reviewed
            for n, decision in enumerate(one.decisions, 1)
        ]
        return pd.DataFrame(rows, columns=_DECISION_COLUMNS)

    @cached_property
    def options(self) -> pd.DataFrame:
        rows = [
            (one.hand.hand_id, one.hand.names[one.player], number, *option)
            for one in self.reviewed
            for number, decision in enumerate(one.decisions, start=1)
            if isinstance(decision.mark, Mark)
            for option in decision.mark.options
        ]
        return pd.DataFrame(rows, columns=["hand_id", "player", "number", *Alternative._fields])

    @cached_property
    def hands(self) -> pd.DataFrame:
        rows = [
            (
                *(one.hand.hand_id, one.hand.names[one.player], one.hand.positions[one.player]),
                *(COMBO_NAMES[COMBO_OF[one.cards]], cards_text(one.hand.board), spot_of(one.hand)),
                *(one.ev_lost, " ".join(one.notes) or None, *one.played_for.rake),
            )
            for one in self.reviewed
        ]
        columns = ["hand_id", "player", "position", "cards", "board", "spot", "ev_lost", "note"]
        return pd.DataFrame(rows, columns=[*columns, "rake", "rake_cap"])

    @cached_property
    def skipped(self) -> pd.DataFrame:
        return pd.DataFrame(self.left_out, columns=Skipped._fields)


_DECISION_COLUMNS = (
    *("hand_id", "player", "number", "street", "line", "pot", "action", "amount", "frequency"),
    *("ev", "best", "best_amount", "ev_lost", "error", *Outlook._fields, "kind", "guessed_range"),
    *("mistake", "margin", "why"),
)
_PREFLOP_COLUMNS = (
    *_DECISION_COLUMNS[: _DECISION_COLUMNS.index("error")],
    *("guessed_range", "mistake", "margin", "why", "spot", "table"),
)


def _line_before(hand: Hand, decision: ReviewedDecision) -> str | None:
    if len(hand.behind) > 3:
        return None
    streets = [*hand.streets[1 : decision.street], hand.streets[decision.street][: decision.step]]
    letters = ("".join(str(Action(act.move)) for act in acts) for acts in streets)
    return "-".join(filter(None, letters)) or str(Line())


def _row(one: MarkedHand, number: int, act: Act, mark: Mark | Why) -> dict[str, object]:
    row: dict[str, object] = {"hand_id": one.hand.hand_id, "player": one.hand.names[one.player]}
    row |= {"number": number, "action": act.move.value, "amount": act.total}
    if not isinstance(mark, Mark):
        return row | {"mistake": False, "guessed_range": False}
    return row | {
        "frequency": mark.did.frequency,
        "ev": mark.did.ev,
        "best": mark.best.action,
        "best_amount": mark.best.amount,
        "ev_lost": mark.ev_lost,
        "guessed_range": mark.is_a_guess,
        "mistake": mark.is_a_mistake,
        "margin": mark.margin,
    }


def _before_the_flop(
    one: MarkedHand, number: int, turn: Turn, marked: PreflopMark | Why
) -> dict[str, object]:
    seats, (*before, act) = seats_of(one.hand.positions), one.hand.streets[0][: len(turn.acts)]
    line = ", ".join(
        f"{seats[player]} {move}{f' {total:.4g}' if move is Move.RAISE else ''}"
        for player, move, total in before
        if move is not Move.FOLD
    )
    state = one.hand.states[0][len(before)]
    row = _row(one, number, act, marked.mark if isinstance(marked, PreflopMark) else marked)
    row |= {"street": "preflop", "line": line, "pot": state.pot_for()}
    if isinstance(marked, PreflopMark):
        setting, best = marked.mark.setting, marked.mark.best.action
        row |= {"why": why(turn, marked), "spot": setting.spot, "table": setting.table}
        row["best"] = {"limp": "call", "allin": "raise"}.get(best, best)  # as a history has it
    return row


def _decision(one: MarkedHand, number: int, decision: ReviewedDecision) -> dict[str, object]:
    act, mark = one.hand.streets[decision.street][decision.step], decision.mark
    return _row(one, number, act, mark) | {
        "street": POSTFLOP[decision.street - 1],
        "line": _line_before(one.hand, decision),
        "pot": decision.pot,
        "amount": mark.did.amount if isinstance(mark, Mark) else act.total,
        "why": decision.why,
        "error": decision.error,
        **decision.outlook._asdict(),
        "kind": kind_of(decision),
    }
