"""`polarize solve` and `polarize node`."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

import pandas as pd

from polarize.betting.rules import SEATS
from polarize.betting.spot import RARE
from polarize.betting.tree import Kind
from polarize.core.cards import cards_text
from polarize.reports.blocks import Block, Explorer, Facts, Heading, Report, Table, Text
from polarize.reports.explorers.node import walk_data
from polarize.reports.shaping import action_names, of
from polarize.reports.views import decision, view
from polarize.reports.views.common import (
    NODE_KEY,
    amount,
    board_name,
    card_grid,
    counted,
    figure,
    percent,
)
from polarize.reports.views.spot import NOISE, spot_facts
from polarize.solver.position import Position

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@view.register
def report(result: Position) -> Report:
    point = result.point
    blocks: list[Block] = [Text(verdict(result))]
    if result.is_reached:
        blocks += [decision.actions(result)] if point.options else []
        blocks += [*decision.one_hand(result), _players(result)]
    if result.is_reached and len(point.options) > 1:
        blocks += [*decision.by_class(result), *decision.by_kind(result)]
    blocks += [*_next_cards(result), facts(result)]
    after = f", after {point.node.line}" if point.node.line else ""
    return Report(
        f"Solution on {board_name(point.board)}{after}",
        [*blocks, Text(NODE_KEY, quiet=True)],
        figures=lambda: _figures(result),
        extra_files=lambda: _range_files(result),
        sortable=tuple(
            name for name in ("strategy", "hands", "cards") if len(getattr(result, name))
        ),
        hint=_hint(result),
        page=[
            walk(result),
            *decision.one_hand(result),
            Heading("The spot"),
            facts(result),
            Text(NODE_KEY, quiet=True),
        ],
    )


def facts(result: Position) -> Facts:
    return Facts([*spot_facts(result.point.whole.spot), ("Solved", _accuracy(result))])


def walk(focus: Position) -> Explorer:
    return Explorer(lambda: walk_data(focus, verdict))


def unsaved_report(result: Position) -> Report:
    found, is_slow = report(result), len(result.point.whole.spot.board) == 3
    advice = " With --save FILE, `polarize node FILE` shows them without solving again."
    return replace(found, hint=found.hint + advice * bool(found.hint and is_slow))


def verdict(result: Position) -> str:
    point, summary = result.point, result.summary
    if not result.is_reached:
        return "No hands come here."
    where = f"The pot is {amount(summary['pot'])} bb"
    where += f", and {percent(summary['reach'])} of deals come here." if point.node.line else "."
    where += f" {NOISE}" * (summary["reach"] < RARE)
    if not point.options:
        return f"The {'street' if point.node.kind is Kind.CHANCE else 'hand'} is over. {where}"
    shares = dict(zip(action_names(point), result.actions.frequency, strict=True))
    most = max(shares, key=shares.__getitem__)
    does = f"may only {most}" if len(shares) == 1 else f"is to act, and mostly chooses to {most}"
    return f"{summary['to_act'].upper()} {does}. {where}"


def _players(result: Position) -> Table:
    summary, rows = result.summary, []
    for seat in SEATS:
        equity, ev = summary[f"{seat}_equity"], summary[f"{seat}_ev"]
        realized = ev / (equity * summary["pot"]) if equity else None
        combos = amount(round(of(result.hands, seat).weight.sum(), 1))
        rows.append(
            [seat.upper(), combos, percent(equity), figure(ev, ".2f"), percent(realized, 0)]
        )
    return Table(["", "combos", "equity", "EV, bb", "realization"], rows)


def _next_cards(result: Position) -> Iterator[Block]:
    if result.cards.empty:
        return
    oop, ip = (of(result.cards, seat).set_index("card") for seat in SEATS)
    ranked = ip.ev.round(6).sort_values(ascending=False).index
    yield Heading("The best and worst next cards for IP")
    yield Table(
        [
            "",
            "IP's\nequity",
            "EV, bb",
            "nut share\nOOP",
            "IP",
            "index\nOOP",
            "IP",
            "bets\nOOP",
            "IP",
        ],
        [
            [
                *(card, percent(ip.equity[card]), figure(ip.ev[card], ".2f")),
                *(percent(table.nut_share[card], 0) for table in (oop, ip)),
                *(figure(table.polarizability[card], ".2f") for table in (oop, ip)),
                *(percent(table.bet_frequency[card], 0) for table in (oop, ip)),
            ]
            for card in dict.fromkeys([*ranked[:4], *ranked[-4:]])
        ],
    )
    yield card_grid(
        ip.ev / result.summary["pot"], _in_percent, "IP's EV on each card, in % of the pot."
    )
    for table, caption in (
        (oop, "How often OOP bets, in %."),
        (ip, "How often IP bets after a check, in %."),
    ):
        if table.bet_frequency.max() >= 0.005:
            yield card_grid(table.bet_frequency.dropna(), _in_percent, caption)


def _in_percent(share: float) -> str:
    return f"{100 * share:z.0f}"


def _accuracy(result: Position) -> str:
    summary, point = result.summary, result.point
    said = (
        f"{'' if summary['converged'] else 'NOT converged: '}exploitability "
        f"{100 * summary['exploitability']:.2g}% of the pot, after "
        f"{counted(summary['iterations'], 'iteration')} "
        f"on {counted(summary['decisions'], 'decision')}"
    )
    return said + "; this river was solved again from its ranges" * (
        point.solved is not point.whole
    )


def _hint(result: Position) -> str:
    point = result.point
    cards = cards_text(point.board[len(point.whole.spot.board) :])
    if point.node.kind is Kind.CHANCE and not result.cards.empty:
        cards += result.cards.card.iloc[-1]
        return f"Next: --line {point.node.line} --cards {cards}, or another card."
    lines = [f"--line {after.node.line}" for after in point.options if after.node.children]
    return f"Next: {' or '.join(lines)}{f', with --cards {cards}' * bool(cards)}." * bool(lines)


def _range_files(result: Position) -> dict[str, str | pd.DataFrame]:
    return {
        f"range-{row.player}{f'-{row.line}' * (row.Index > 1)}.txt": row.text
        for row in result.ranges.itertuples()
    }


def _figures(result: Position) -> dict[str, "Figure"]:
    from polarize.reports.plots import position

    plots = [position.strategy_grid] * bool(len(result.strategy)) + [position.next_cards] * bool(
        len(result.cards)
    )
    return {plot.__name__: plot(result) for plot in plots}
