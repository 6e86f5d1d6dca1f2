"""See whether a review's marks survive the whole game, solved five times as finely.

Usage: python benchmarks/review.py HISTORIES [HANDS]

It reviews both players of every seventh heads-up 3-bet pot that reaches a turn, twice over.
"""

import sys
from typing import Any

from polarize.hands.hand import Hand
from polarize.hands.inputs.histories import Histories
from polarize.hands.inputs.marking import read_marking
from polarize.hands.marks.marker import MarkedHand
from polarize.hands.marks.played_for import PlayedFor
from polarize.hands.marks.postflop import ReviewedDecision
from polarize.hands.statistics.choices import spot_of
from polarize.solver.margins import LEAST_MARGIN

DEFAULT, FINE = {}, {"fast": False, "accuracy": 0.001, "iterations": 1200}


def is_wanted(hand: Hand) -> bool:
    reaches_a_turn = len(hand.streets) > 2 and bool(hand.streets[2])
    return len(hand.behind) == 2 and reaches_a_turn and "3bet" in (spot_of(hand) or "")


def decisions(
    hands: list[Hand], effort: dict[str, Any]
) -> dict[tuple[str, int, int], ReviewedDecision]:
    def marked(hand: Hand) -> list[MarkedHand]:
        marker, _ = read_marking({"spot": spot_of(hand), **effort})
        return marker.marked(hand, None, PlayedFor())

    return {
        (hand.hand_id, decision.street, decision.step): decision
        for hand in hands
        for one in marked(hand)
        for decision in one.decisions
        if len(decision.options) > 1
    }


if __name__ == "__main__":
    count = int(sys.argv[2]) if len(sys.argv) > 2 else 20
    hands = [*filter(is_wanted, Histories(sys.argv[1]))][::7][:count]
    rough, fine = decisions(hands, DEFAULT), decisions(hands, FINE)
    pairs = [(rough[place], fine[place]) for place in rough if place in fine]
    marked = [(first, second) for first, second in pairs if first.is_a_mistake]
    unmarked = [second for first, second in pairs if not first.is_a_mistake]
    missed = [second for second in unmarked if second.is_a_mistake]
    rows = {
        "Hands": len(hands),
        "Decisions": len(pairs),
        "Mistakes by default": len(marked),
        "Of those, still mistakes in the finer solve": sum(s.is_a_mistake for _, s in marked),
        "Of those, losing under 0.5% of the pot there": sum(
            second.ev_lost < LEAST_MARGIN * second.pot for _, second in marked
        ),
        "What they lose by default, in BB": round(sum(f.ev_lost for f, _ in marked), 2),
        "What they lose in the finer solve": round(sum(s.ev_lost for _, s in marked), 2),
        "Mistakes that only the finer solve can call": len(missed),
        "What those lose": round(sum(second.ev_lost for second in missed), 2),
    }
    for name, value in rows.items():
        print(f"| {name} | {value} |")
