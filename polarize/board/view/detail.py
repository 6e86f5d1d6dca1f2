"""`polarize board --card` and `--hand`."""

from collections.abc import Iterator

import pandas as pd

from polarize.board.analysis import BoardAnalysis
from polarize.core.cards import CARD_NAMES, COMBO_NAMES
from polarize.reports.blocks import Block, Heading, Table, Text
from polarize.reports.grids import card_grid
from polarize.reports.shaping import bin_labels, of
from polarize.reports.words import amount, counted, figure, percent
from polarize.strength.kinds import CATEGORIES, kinds
from polarize.strength.view import kind_names, kinds_with_traits

TRACE = 1e-4  # of a range; a solution leaves less than this of what it never plays


def main_kinds(hands: pd.DataFrame) -> str:
    shares = hands.probability.groupby(kind_names(hands)).sum() / hands.probability.sum()
    return ", ".join(f"{kind} {percent(share, 0)}" for kind, share in shares.nlargest(3).items())


def card_detail(result: BoardAnalysis) -> Iterator[Block]:
    if result.focus.card is None:
        return
    card, labels = CARD_NAMES[result.focus.card], bin_labels(result.bin_count)
    for player in result.players:
        now = result.summary[f"{player}_equity"]
        after = of(result.cards, player).set_index("card").loc[card]
        yield Heading(
            f"{player.capitalize()} on {card}: equity {percent(now)} "
            f"to {percent(after.equity)}, index {figure(after.polarizability)} "
            f"({counted(result.bin_count, 'bin')})"
        )
        completed = _completed(result, player, result.focus.card)
        cells = of(result.card_bins, player).query("card == @card")
        yield Table(
            ["equity\nnow", "share", "mean\nafter", "sd", "index", "draws completed (combos)"],
            [
                [
                    labels[cell.bin],
                    *map(percent, (cell.probability / after.probability, cell.mean, cell.sd)),
                    figure(cell.polarizability),
                    completed.get(cell.bin, ""),
                ]
                for cell in cells.itertuples()
            ],
            "<>>>><",
        )


def _completed(result: BoardAnalysis, player: str, card: int) -> dict[int, str]:
    """For each bin, name the draws that the card turns into the straight or flush they sought."""
    after = pd.Series(kinds((*result.board, card)).category, COMBO_NAMES).map(
        CATEGORIES.__getitem__
    )
    runouts = of(result.runouts, player)
    hands = of(result.hands, player)
    hands = hands[hands.hand.isin(runouts.hand[runouts.card == CARD_NAMES[card]])]
    made = hands.hand.map(after)
    flush = made.isin(["flush", "straight-flush"]) & (hands.draw != "none")
    straight = (made == "straight") & hands.draw.isin(["combo-draw", "open-ended", "gutshot"])
    combos = hands[flush | straight].groupby(["bin", "draw"]).weight.sum()
    combos = combos[combos > hands.weight.sum() * TRACE]
    return {
        low: ", ".join(f"{draw} {amount(count)}" for (_, draw), count in draws.items())
        for low, draws in combos.sort_values(ascending=False).groupby("bin")
    }


def hand_detail(result: BoardAnalysis) -> Iterator[Block]:
    if result.focus.hand is None:
        return
    name = COMBO_NAMES[result.focus.hand]
    rows = result.hands[result.hands.hand == name]
    for row, kind in zip(rows.itertuples(), kinds_with_traits(rows), strict=True):
        streets = of(result.streets, row.player).query("hand == @name")
        path = ", ".join(f"{s.street} {percent(s.equity)}" for s in streets.itertuples())
        yield Heading(f"{row.player.capitalize()}'s {name}: {kind}")
        if len(result.board) == 5:
            yield Text(f"Equity: {path}.")
            continue
        yield Text(f"Equity: {path}. Volatility {figure(row.volatility)}.")
        equity = of(result.runouts, row.player).query("hand == @name").set_index("card").equity
        yield card_grid(equity, lambda x: f"{100 * x:.0f}", "Its equity after each card, in %.")
