"""How much of a hand's worth at a table is raw equity, and how much comes from playing the flop."""

from collections.abc import Iterator

import numpy as np

from polarize.core.arrays import Flags
from polarize.core.cards import CLASS_NAMES
from polarize.equity.class_odds import SHARE_OF_DEALS
from polarize.preflop.table_reasons import gain_in_words
from polarize.reports.blocks import Block, Heading, Table, Text
from polarize.reports.words import figure, percent, with_article
from polarize.table.solved import TableNode
from polarize.table.words import action_name, joined

NAMED_HANDS = 4


def one_hand(here: TableNode, cell: int) -> Iterator[Block]:
    play, hand = here.play, CLASS_NAMES[cell]
    names = [action_name(here.node, after) for after in here.options]
    # Rounded first, so that the parts add up as they are shown.
    gain, from_flop = (
        (one[:, cell] - one[0, cell]).round(2) for one in (play.ev, play.from_the_flop)
    )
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
    rules = here.solved.rules
    worth = f"{abs(gain[best]) / rules.big_blind_worth:.2f} bb"
    if rules.tournament:
        worth = f"{abs(gain[best]):.2f} in prize equity (about {worth})"
    side = "more" if gain[best] >= 0 else "less"
    said = [f"{with_article(names[best]).capitalize()} is worth {worth} {side} than a {names[0]}."]
    if abs(from_flop[best]) >= 0.005:
        raw, flop = gain_in_words(gain[best] - from_flop[best]), gain_in_words(from_flop[best])
        said.append(f"On raw equity it {raw}, and on the flop it {flop}.")
    if here.ranges[here.seat, cell] < 0.015:
        said.append(f"The solution hardly comes here with {hand}.")
    yield Text(" ".join(said))


def who_the_flop_helps(here: TableNode) -> str:
    """Name the hands that raw equity alone would put on the other side of the line."""
    play, weights = here.play, here.ranges[here.seat]
    real, raw = (ev[1:].max(axis=0) - ev[0] for ev in (play.ev, play.ev - play.from_the_flop))
    folds = play.frequency[0]  # a class that mixes is on the line, and on neither side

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
        sentence((folds < 0.1) & (raw < 0), "play only for what they win on flops"),
        sentence((folds > 0.9) & (raw > 0), "have the raw equity, but play flops too badly"),
    ]
    return " ".join(filter(None, said)) or "Raw equity alone would pick the same hands here."
