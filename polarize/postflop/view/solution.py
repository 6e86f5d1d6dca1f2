"""`polarize solve` and `polarize node`."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import pandas as pd

from polarize.betting.spot import RARE
from polarize.betting.tree import NodeKind
from polarize.core.cards import cards_text
from polarize.postflop.explained import ExplainedNode
from polarize.postflop.node_tables import AFTER_CHECKS, NodeTables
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
from polarize.spots.units import ev_digits, unit_name
from polarize.spots.view import (
    GUESSED,
    IN_THE_STAND_IN,
    NOISE,
    arrival_facts,
    fast_note,
    game_notes,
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
        [*blocks, *notes(result)],
        figures=lambda: _figures(result),
        extra_files=lambda: _range_files(result),
        hint=_hint(result),
        page=[
            *_if_fast(result),
            *hand_part(result),
            walk(result),
            Heading("The spot"),
            facts(result),
            *notes(result),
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


def notes(result: NodeTables) -> list[Block]:
    return [Text(note, quiet=True) for note in (*game_notes(result.here.whole.spot), NODE_KEY)]


def hand_part(result: NodeTables) -> list[Block]:
    return [*decision.one_hand(result)] if result.is_reached else []


def walk(focus: NodeTables) -> Explorer:
    return Explorer(lambda: walk_data(focus, verdict))


def unsaved_report(result: NodeTables) -> Report:
    found, solved = report(result), result.here.whole
    is_slow = len(solved.spot.board) == 3 and (not solved.is_fast or len(result.seats) > 2)
    advice = " With --save FILE, `polarize node FILE` shows them without solving again."
    return replace(found, hint=found.hint + advice) if found.hint and is_slow else found


def verdict(result: NodeTables, names: Sequence[str] = ()) -> str:
    here, summary = result.here, result.summary
    names = names or [seat.upper() for seat in result.seats]
    if not result.is_reached:
        return "No hands come here."
    where = f"The pot is {amount(summary['pot'])} bb"
    is_on_the_way = here.node.line or summary["reach"] < RARE
    where += f", and {percent(summary['reach'])} of deals come here." if is_on_the_way else "."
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
    spot, rows = result.here.whole.spot, []
    for player, seat in enumerate(result.seats):
        equity, ev = result.summary[f"{seat}_equity"], result.summary[f"{seat}_ev"]
        realized = float(result.realization(player, equity, ev))
        combos = amount(round(of(result.hands, seat).weight.sum(), 1))
        name = f"{seat.upper()}, folded" if player in result.here.folded else seat.upper()
        rows.append([name, combos, percent(equity), _ev(result, ev), percent(realized, 0)])
    return Table(["", "combos", "equity", f"EV, {unit_name(spot)}", "realization"], rows)


def _ev(result: NodeTables, ev: float) -> str:
    return figure(ev, f".{ev_digits(result.here.whole.spot)}f")


def _headers(result: NodeTables, *figures: str) -> list[str]:
    """The last player's equity and EV, and then some figures of each player in the hand."""
    first, *later = (seat.upper() for seat in result.live_seats)
    each = (header for name in figures for header in (f"{name}\n{first}", *later))
    unit = unit_name(result.here.whole.spot).replace(" ", "\n")
    return [f"{later[-1]}'s\nequity", f"EV, {unit}", *each]


def by_kind_of_card(result: NodeTables) -> Iterator[Block]:
    tables = [of(result.card_kinds, seat).itertuples() for seat in result.live_seats]
    yield Heading("The next cards by kind")
    yield Table(
        ["", "cards", *_headers(result, "nut share" if len(tables) == 2 else "nuts", "bets")],
        [
            [
                *(last.kind, str(len(last.cards.split()))),
                *(percent(last.equity), _ev(result, last.ev)),
                *(percent(row.nut_share, 0) for row in (*others, last)),
                *(percent(row.bet_frequency, 0) for row in (*others, last)),
            ]
            for *others, last in zip(*tables, strict=True)
        ],
    )


def _next_cards(result: NodeTables) -> Iterator[Block]:
    if result.cards.empty:
        return
    here, names = result.here, [seat.upper() for seat in result.live_seats]
    tables = [of(result.cards, seat).set_index("card") for seat in result.live_seats]
    last = tables[-1]
    ranked = last.ev.round(6).sort_values(ascending=False).index
    yield from by_kind_of_card(result)
    yield Heading(f"The best and worst next cards for {names[-1]}")
    yield Table(
        ["", *_headers(result, "nut share" if len(tables) == 2 else "nuts", "index", "bets")],
        [
            [
                *(card, percent(last.equity[card]), _ev(result, last.ev[card])),
                *(percent(table.nut_share[card], 0) for table in tables),
                *(figure(table.polarizability[card], ".2f") for table in tables),
                *(percent(table.bet_frequency[card], 0) for table in tables),
            ]
            for card in dict.fromkeys([*ranked[:4], *ranked[-4:]])
        ],
    )
    losing, winning = here.whole.spot.losing_and_winning(here.node, here.node.state.live[-1])
    caption = f"{names[-1]}'s EV on each card, in % of the pot."
    yield card_grid((last.ev - losing) / (winning - losing), _in_percent, caption)
    for name, table, when in zip(names, tables, AFTER_CHECKS, strict=False):
        if table.bet_frequency.max() >= 0.005:
            caption = f"How often {name} bets{when}, in %."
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
        whose = row.player if row.Index < len(result.seats) else f"{row.player}-{row.line}"
        files[f"range-{whose}.txt"] = row.text
    return files


def _figures(result: NodeTables) -> dict[str, "Figure"]:
    from polarize.postflop.plots import next_cards, strategy_grid

    tables = {strategy_grid: result.strategy, next_cards: result.cards}
    return {plot.__name__: plot(result) for plot, table in tables.items() if len(table)}
