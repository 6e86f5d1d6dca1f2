"""How much of a hand's worth at a table is raw equity, and how much comes from playing the flop."""

from collections.abc import Iterator

import numpy as np

from polarize.core.arrays import Flags
from polarize.core.cards import CLASS_NAMES
from polarize.equity.class_odds import SHARE_OF_DEALS
from polarize.preflop.table.solved import TableNode
from polarize.reports.blocks import Block, Heading, Table, Text
from polarize.reports.views.common import figure, percent
from polarize.reports.views.table_words import action_name, joined

NAMED_HANDS = 4


def one_hand(here: TableNode, cell: int) -> Iterator[Block]:
    play, hand = here.play, CLASS_NAMES[cell]
    names = [action_name(here.turn, after) for after in here.options]
    gain, from_flop = (one[:, cell] - one[0, cell] for one in (play.ev, play.from_the_flop))
    columns = {
        "": names,
        "how often": [percent(share, 0) for share in play.frequency[:, cell]],
        "prize equity" if here.solved.rules.tournament else "EV, bb": [
            figure(ev, ".2f") for ev in play.ev[:, cell]
        ],
    }
    parts = {f"over a {names[0]}": gain}
    if play.from_the_flop.any():
        parts |= {"by raw equity": gain - from_flop, "by the flop": from_flop}
    columns |= {name: [figure(ev, "+.2f") for ev in part] for name, part in parts.items()}
    yield from (Heading(hand), Table(list(columns), list(zip(*columns.values(), strict=True))))
    if len(names) == 1:
        return
    best = int(gain[1:].argmax()) + 1
    action = "go all-in" if names[best] == "all-in" else names[best]
    said = [f"To {action} {_gains(gain[best])} beside a {names[0]}."]
    if abs(from_flop[best]) >= 0.005:
        raw = _gains(gain[best] - from_flop[best])
        said.append(f"On raw equity it {raw}, and playing the flop {_gains(from_flop[best])}.")
    if here.ranges[here.seat, cell] < 0.015:
        said.append(f"The solution hardly comes here with {hand}.")
    yield Text(" ".join(said))


def _gains(ev: float) -> str:
    return f"{'gains' if ev >= 0 else 'loses'} {abs(ev):.2f}"


def who_the_flop_helps(here: TableNode) -> str:
    """Name the hands that raw equity alone would put on the other side of the line."""
    play, weights = here.play, here.ranges[here.seat]
    real, raw = (ev[1:].max(axis=0) - ev[0] for ev in (play.ev, play.ev - play.from_the_flop))

    def sentence(turned: Flags, what: str) -> str:
        cells = np.flatnonzero(turned & (weights > 0.3 * weights.max()))
        names = CLASS_NAMES[cells[np.argsort(-np.abs(real - raw)[cells])][:NAMED_HANDS]]
        share = np.average(turned, weights=weights * SHARE_OF_DEALS)
        return (
            f"{percent(share)} of the hands {what}, led by {joined([*names])}."
            if len(cells)
            else ""
        )

    said = [
        sentence((real > 0) & (raw < 0), "play only for what they win on flops"),
        sentence((real < 0) & (raw > 0), "have the raw equity, but play flops too badly"),
    ]
    return " ".join(filter(None, said)) or "Raw equity alone would pick the same hands here."
