"""Played hands with their marks, the costliest first."""

import time
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial

import numpy as np
import pandas as pd

from polarize.betting.line import Action, Line
from polarize.betting.rules import POSTFLOP
from polarize.betting.spot import method
from polarize.core import job
from polarize.core.cards import COMBO_NAMES, COMBO_OF, cards_text
from polarize.core.result import Columns, Result
from polarize.hands.hand import Hand, Skipped
from polarize.hands.marks.mark import marks_text
from polarize.hands.marks.marker import MarkedHand, Marker
from polarize.hands.marks.payoffs import GivenPayoffs, HandPayoffs
from polarize.hands.marks.postflop import Outlook, ReviewedAction, ReviewedDecision
from polarize.hands.store.selection import Selection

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
    without_decisions: int  # hands in which the player has none after the flop
    left_out: list[Skipped]
    undone: int = 0  # hands that were left when the job was stopped

    table_names = ("decisions", "options", "hands", "skipped")

    def _summarize(self) -> Columns:
        return {
            "hands": len(self.reviewed),
            "decisions": len(self.decisions),
            "mistakes": sum(len(one.mistakes) for one in self.reviewed),
            "skipped": len(self.left_out),
            "unit": "bb",
            "ev_lost": self.hands.ev_lost.sum(min_count=1),
            "method": method(self.marker.goal.fast),
        }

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
            for option in decision.options
        ]
        return pd.DataFrame(rows, columns=["hand_id", "player", "number", *ReviewedAction._fields])

    @cached_property
    def hands(self) -> pd.DataFrame:
        rows = [
            (
                *(one.hand.hand_id, one.hand.names[one.player], one.hand.positions[one.player]),
                *(COMBO_NAMES[COMBO_OF[one.cards]], cards_text(one.hand.board), one.spot),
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


def _line_before(hand: Hand, decision: ReviewedDecision) -> Line | None:
    if len(hand.behind) != 2:
        return None
    streets = [*hand.streets[1 : decision.street], hand.streets[decision.street][: decision.step]]
    return Line(Action(act.move) for acts in streets for act in acts)


def _decision(one: MarkedHand, number: int, decision: ReviewedDecision) -> dict[str, object]:
    line = _line_before(one.hand, decision)
    row: dict[str, object] = {
        "hand_id": one.hand.hand_id,
        "player": one.hand.names[one.player],
        "number": number,
        "street": POSTFLOP[decision.street - 1],
        "line": None if line is None else str(line),
        "pot": decision.pot,
        "action": one.hand.streets[decision.street][decision.step].move.value,
        "amount": decision.amount,
        "ev_lost": decision.ev_lost,
        "mistake": decision.is_a_mistake,
        "margin": decision.margin,
        "why": decision.why,
        "error": decision.error,
        **decision.outlook._asdict(),
        "kind": kind_of(decision),
        "guessed_range": decision.is_a_guess,
    }
    if decision.options:
        row |= decision.options[decision.taken]._asdict()
        row |= {"best": decision.best.action, "best_amount": decision.best.amount}
    return row


def marked_in_turn(
    hands: Mapping[int, Hand], selection: Selection, marker: Marker, payoffs: HandPayoffs
) -> dict[int, list[MarkedHand]]:
    """Return each hand's marks by its key. If the job is stopped, those that are done."""
    whole, started, found = job.current(), time.monotonic(), dict[int, list[MarkedHand]]()

    def overall(done: int, progress: job.Progress) -> None:
        each = (time.monotonic() - started) / max(done, 1)
        left = f", about {job.duration(each * (len(hands) - done))} left" if done else ""
        if whole.on_progress:
            share = (done + (progress.done or 0)) / len(hands)
            task = f"Reviewing hand {done + 1:,} of {len(hands):,}{left}"
            whole.on_progress(job.Progress(task, share))

    for done, (key, hand) in enumerate(hands.items()):
        one_of_many = replace(whole, on_progress=partial(overall, done), on_measure=None)
        try:
            with (one_of_many if len(hands) > 1 else whole).running():
                job.stop_if_cancelled()
                found[key] = marker.marked(hand, selection.player, payoffs.of_hand(key, hand))
        except job.Cancelled:
            if not found:
                raise
            break
    if selection.store.file is not None:
        name_of = cache(marker.method_name)
        selection.store.keep_reviews(
            (key, one.player, name_of(one.played_for), marks_text(marks))
            for key, players in found.items()
            for one in players
            if (marks := one.marks)
        )
    return found
