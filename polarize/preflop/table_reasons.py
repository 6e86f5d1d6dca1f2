"""Why one action at a table beats another, for one class of hands."""

import numpy as np

from polarize.core.arrays import ratio
from polarize.core.cards import CLASS_NAMES
from polarize.equity.class_odds import FITS, pair_odds
from polarize.table.endings import Endings
from polarize.table.solved import TableNode


def reason(here: TableNode, cell: int, better: int, worse: int) -> str:
    """Say what one action gains over another, and where that comes from."""
    rules, play, hand = here.solved.rules, here.play, CLASS_NAMES[cell]
    gain, from_flop = (
        (one[better, cell] - one[worse, cell]) / rules.big_blind_worth
        for one in (play.ev, play.from_the_flop)
    )
    if abs(from_flop) >= 0.005:
        split = f"{gain - from_flop:+z.2f} on raw equity, {from_flop:+.2f} from the flop"
        return f"{hand} gains {gain:.2f} bb: {split}"
    return against_an_all_in(here, cell) or f"{hand} gains {gain:.2f} bb"


def against_an_all_in(here: TableNode, cell: int) -> str | None:
    """The equity that a class has and the equity that it needs, where a call ends the hand."""
    rules, called = here.solved.rules, here.options[1]
    state = called.state
    if not called.is_over or len(state.live) != 2 or all(map(state.behind, state.live)):
        return None
    (rival,) = set(state.live) - {here.seat}
    other = here.ranges[rival]
    has = float(ratio(pair_odds().wins[cell] @ other, FITS[cell] @ other, missing=0.5))
    winners = np.eye(len(rules.seats))[[here.seat, rival]]
    won, lost = Endings.of([state] * 2, rules.rake).worth(winners, rules.chip_worth)[:, here.seat]
    # From the EVs, and not from the odds, since under ICM a tie is worth more than half a win.
    needs = has - float(ratio(here.play.ev[1, cell] - here.play.ev[0, cell], won - lost, 0.0))
    said = f"{CLASS_NAMES[cell]} has {has:.1%}, and needs {needs:.1%}"
    if rules.tournament:
        under = "with the bounties" if rules.bounties else "under ICM"
        return f"{said} {under} ({here.node.state.legal.to_call / state.pot:.0%} in chips)"
    return said


def gain_in_words(ev: float) -> str:
    return f"{'gains' if ev >= 0 else 'loses'} {abs(ev):.2f}"
