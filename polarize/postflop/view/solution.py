"""`polarize solve` and `polarize node`."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import pandas as pd

from polarize.betting.preset_spots import POSITION_NAMES
from polarize.betting.rules import SEATS
from polarize.betting.spot import RARE
from polarize.betting.tree import NodeKind
from polarize.core.cards import cards_text
from polarize.postflop.explained import ExplainedNode
from polarize.postflop.node_tables import NodeTables
from polarize.postflop.view import decision
from polarize.postflop.view.explorer import walk_data
from polarize.reports.blocks import Block, Explorer, Facts, Heading, Report, Table, Text
from polarize.reports.dispatch import view
from polarize.reports.grids import card_grid
from polarize.reports.shaping import of
from polarize.reports.words import (
    NODE_KEY,
    amount,
    board_name,
    counted,
    figure,
    percent,
    two_digits,
)
from polarize.spots.view import (
    GUESSED,
    IN_THE_STAND_IN,
    NOISE,
    arrival_facts,
    fast_note,
    spot_facts,
)

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@view.register
def report(result: NodeTables) -> Report:
    here = result.here
    blocks: list[Block] = [Text(verdict(result)), *_if_fast(result)]
    if result.is_reached:
        blocks += [decision.actions(result)] if here.options else []
        blocks += [*decision.one_hand(result), _players(result)]
    if result.is_reached and len(here.options) > 1:
        blocks += [*decision.by_class(result), *decision.by_kind(result)]
    blocks += [*_next_cards(result), facts(result)]
    after = f", after {here.node.line}" if here.node.line else ""
    return Report(
        f"Solution on {board_name(here.board)}{after}",
        [*blocks, Text(NODE_KEY, quiet=True)],
        figures=lambda: _figures(result),
        extra_files=lambda: _range_files(result),
        hint=_hint(result),
        page=[
            *_if_fast(result),
            *hand_part(result),
            walk(result),
            Heading("The spot"),
            facts(result),
            Text(NODE_KEY, quiet=True),
        ],
    )


def _if_fast(result: NodeTables) -> list[Block]:
    solved = result.here.whole
    return (
        [Text(fast_note(solved.exploitability, solved.spot), quiet=True)] if solved.is_fast else []
    )


def facts(result: NodeTables) -> Facts:
    arrival = result.arrival if isinstance(result, ExplainedNode) else None
    solved = ("Solved", _accuracy(result))
    return Facts([*spot_facts(result.here.whole.spot), *arrival_facts(arrival), solved])


def hand_part(result: NodeTables) -> list[Block]:
    return [*decision.one_hand(result)] if result.is_reached else []


def walk(focus: NodeTables) -> Explorer:
    return Explorer(lambda: walk_data(focus, verdict))


def unsaved_report(result: NodeTables) -> Report:
    found, solved = report(result), result.here.whole
    is_slow = len(solved.spot.board) == 3 and not solved.is_fast
    advice = " With --save FILE, `polarize node FILE` shows them without solving again."
    return replace(found, hint=found.hint + advice) if found.hint and is_slow else found


def verdict(result: NodeTables, names: Sequence[str] = POSITION_NAMES) -> str:
    here, summary = result.here, result.summary
    if not result.is_reached:
        return "No hands come here."
    where = f"The pot is {amount(summary['pot'])} bb"
    where += f", and {percent(summary['reach'])} of deals come here." if here.node.line else "."
    if here.is_guessed:
        where += f" {GUESSED}"
    elif summary["reach"] < RARE:
        where += f" {NOISE}"
    if not here.options:
        return f"The {'street' if here.node.kind is NodeKind.CHANCE else 'hand'} is over. {where}"
    shares = dict(zip(here.action_names, result.actions.frequency, strict=True))
    most = max(shares, key=shares.__getitem__)
    does = f"may only {most}" if len(shares) == 1 else f"is to act, and mostly chooses to {most}"
    return f"{names[here.node.player]} {does}. {where}"


def _players(result: NodeTables) -> Table:
    summary, rows = result.summary, []
    for seat in SEATS:
        equity, ev = summary[f"{seat}_equity"], summary[f"{seat}_ev"]
        realized = ev / (equity * summary["pot"]) if equity else None
        combos = amount(round(of(result.hands, seat).weight.sum(), 1))
        rows.append(
            [seat.upper(), combos, percent(equity), figure(ev, ".2f"), percent(realized, 0)]
        )
    return Table(["", "combos", "equity", "EV, bb", "realization"], rows)


def by_kind_of_card(result: NodeTables) -> Iterator[Block]:
    oop, ip = (of(result.card_kinds, seat) for seat in SEATS)
    yield Heading("The next cards by kind")
    yield Table(
        ["", "cards", "IP's\nequity", "EV, bb", "nut share\nOOP", "IP", "bets\nOOP", "IP"],
        [
            [
                *(
                    own.kind,
                    str(len(own.cards.split())),
                    percent(own.equity),
                    figure(own.ev, ".2f"),
                ),
                *(percent(row.nut_share, 0) for row in (other, own)),
                *(percent(row.bet_frequency, 0) for row in (other, own)),
            ]
            for other, own in zip(oop.itertuples(), ip.itertuples(), strict=True)
        ],
    )


def _next_cards(result: NodeTables) -> Iterator[Block]:
    if result.cards.empty:
        return
    oop, ip = (of(result.cards, seat).set_index("card") for seat in SEATS)
    ranked = ip.ev.round(6).sort_values(ascending=False).index
    yield from by_kind_of_card(result)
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


def _accuracy(result: NodeTables) -> str:
    summary, here = result.summary, result.here
    said = (
        f"{'' if summary['converged'] else 'NOT converged: '}exploitability "
        f"{two_digits(summary['exploitability'])} of the pot"
        f"{IN_THE_STAND_IN if here.whole.is_fast else ''}, after "
        f"{counted(summary['iterations'], 'iteration')} "
        f"on {counted(summary['decisions'], 'decision')}"
    )
    said += f"; device {summary['device']}"
    if here.solved is not here.whole and len(here.board) == 4:
        share = two_digits(here.solved.exploitability)
        said += f"; this turn was solved whole from its ranges, to {share}"
    elif here.solved is not here.whole:
        said += "; this river was solved again from its ranges"
    return said


def _hint(result: NodeTables) -> str:
    here = result.here
    cards = cards_text(here.board[len(here.whole.spot.board) :])
    if here.node.kind is NodeKind.CHANCE and not result.cards.empty:
        cards += result.cards.card.iloc[-1]
        return f"Next: --line {here.node.line} --cards {cards}, or another card."
    lines = [f"--line {after.node.line}" for after in here.options if after.node.children]
    with_cards = f", with --cards {cards}" if cards else ""
    return f"Next: {' or '.join(lines)}{with_cards}." if lines else ""


def _range_files(result: NodeTables) -> dict[str, str | pd.DataFrame]:
    files: dict[str, str | pd.DataFrame] = {}
    for row in result.ranges.itertuples():
        whose = row.player if row.Index < len(SEATS) else f"{row.player}-{row.line}"
        files[f"range-{whose}.txt"] = row.text
    return files


def _figures(result: NodeTables) -> dict[str, "Figure"]:
    from polarize.postflop.plots import next_cards, strategy_grid

    tables = {strategy_grid: result.strategy, next_cards: result.cards}
    return {plot.__name__: plot(result) for plot, table in tables.items() if len(table)}
