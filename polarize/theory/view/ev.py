"""`polarize ev`."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from polarize.betting.rules import SEATS
from polarize.betting.tree import NodeKind
from polarize.board.index import profile_of
from polarize.core import defaults
from polarize.core.cards import cards_text
from polarize.equity import heads_up
from polarize.postflop.node_tables import NodeTables
from polarize.postflop.view import decision
from polarize.postflop.view.solution import walk
from polarize.reports.blocks import Block, Facts, Heading, Report, Table, Text
from polarize.reports.dispatch import view
from polarize.reports.shaping import means_by, side_by_side
from polarize.reports.words import NODE_KEY, board_name, figure, paired_headers, percent
from polarize.spots.view import arrival_facts, device_facts, spot_facts
from polarize.strength.kinds import CATEGORIES, DRAWS, TRAITS
from polarize.theory.ev_parts import PARTS
from polarize.theory.ev_split import Decomposition

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@view.register
def report(result: Decomposition) -> Report:
    board = result.spot.board
    device = device_facts(result.solved.device)
    facts = Facts([*spot_facts(result.spot), *arrival_facts(result.arrival), *device])
    kinds = [*_by_kind(result, "category", CATEGORIES)]
    kinds += _by_kind(result, "draw", DRAWS) if len(board) < 5 else []
    traits = [*_by_kind(result, "trait", TRAITS)]
    return Report(
        f"Where EV comes from on {board_name(board)}",
        [facts, *parts(result), *_next_card(result), *kinds, *_strategy(result.focus)],
        hint=_hint(result.focus),
        details=traits,
        page=[
            Text(verdict(result)),
            *parts(result),
            *_next_card(result),
            facts,
            walk(result.focus),
            *kinds,
            *traits,
        ],
        figures=lambda: _figures(result),
        extra_files=lambda: _range_files(result),
        sortable=("hands",),
    )


def verdict(result: Decomposition) -> str:
    (_, oop), (_, ip) = result.decomposition.iterrows()
    largest = ip[list(PARTS[1:])].dropna().abs().idxmax()
    said = (
        f"OOP wins {percent(oop.total_ev, 2)} of the pot with {percent(oop.equity_ev, 2)} equity, "
        f"and IP {percent(ip.total_ev, 2)} with {percent(ip.equity_ev, 2)}."
    )
    if abs(ip[largest]) <= result.summary["error"]:
        return said
    gain = f"{abs(ip[largest]):.2%} to {'IP' if ip[largest] > 0 else 'OOP'}"
    return f"{said} Beyond equity, the largest part is {part_name(largest)}: {gain}."


def _next_card(result: Decomposition) -> Iterator[Block]:
    """Say who gains from the cards to come, and which kinds of hand win and pay that."""
    gains = result.decomposition.polarizability_ev.to_numpy(float)
    if np.isnan(gains).any():
        return
    if abs(gains[0]) <= result.summary["error"]:
        yield Text("Neither range gains from the next card, beyond the solve's error.")
        return
    winner, start = int(gains.argmax()), result.solved.start
    found = heads_up.showdowns(start.weights, start.board)
    own, other = (
        profile_of(found, player, defaults.BINS).figures()["polarizability"]
        for player in (winner, 1 - winner)
    )
    hands = result.hands[result.hands.player == SEATS[winner]]
    is_a_draw = hands.category.isin(["ace-high", "air"]) & hands.draw.isin(DRAWS[:4])
    by_kind = (
        (hands.probability * hands.polarizability_ev)
        .groupby(hands.draw.where(is_a_draw, hands.category))
        .sum()
    )
    index = f"its polarizability index is {own:.2f}, against {other:.2f}"
    why = f"That card splits its range further into strong hands and bluffs: {index}."
    if own <= other:
        why = f"That is not because its range polarizes more, since {index}."
    yield Text(
        f"{SEATS[winner].upper()} gains {gains[winner]:.2%} of the pot from the next card. {why} "
        f"The kind of hand that gains most is {by_kind.idxmax()}."
    )


def part_name(part: str) -> str:
    return "equity" if part == "equity_ev" else part.replace("_ev", " EV")


def parts(result: Decomposition) -> Iterator[Block]:
    error, pot, table = result.summary["error"], result.summary["pot"], result.decomposition

    def cells(part: str, value: float) -> tuple[str, str]:
        if part in ("equity_ev", "total_ev"):
            return percent(value, 2), figure(value * pot)
        if abs(value) <= error + 1e-12:
            return "about 0", "about 0"
        return figure(value, "+.2%"), f"{value * pot:+.3f}"

    rows = [
        [part_name(part), *(cell for value in table[part] for cell in cells(part, value))]
        for part in (*PARTS, "total_ev")
        if table[part].notna().all()
    ]
    yield Table(["", *paired_headers(("OOP", "IP"), ["of the pot", "bb"])], rows)
    missed = f" The accuracy asked for, {result.solved.accuracy:g}, was NOT reached."
    truth = "the truth for these ranges on this tree" if result.arrival else "the truth"
    yield Text(
        f"Each figure is within {100 * error:.2g}% of the pot ({error * pot:.2g} bb) of {truth}."
        + (
            " The ranges come from the earlier solve, with its own tree and error."
            if result.arrival
            else ""
        )
        + ("" if result.summary["converged"] else missed)
    )


def _by_kind(result: Decomposition, kind: str, order: tuple[str, ...]) -> Iterator[Block]:
    columns = {"equity": "equity", "ev": "EV"}
    if len(result.spot.board) < 5:
        columns["polarizability_ev"] = "polarizability\nEV"
    hands = result.hands
    if kind == "trait":
        hands = hands.assign(trait=hands.traits.str.split(" ")).explode("trait", ignore_index=True)
    means = means_by(hands, ["player", kind], list(columns))
    if not (names := [name for name in order if name in set(means[kind])]):
        return
    forms = (".1%", ".1%", "+.1%")
    yield Heading(f"By {kind}, as shares of the pot")
    yield Table(
        ["", *paired_headers(("OOP", "IP"), list(columns.values()))],
        [
            [name, *(figure(v, form) for row in both for v, form in zip(row, forms, strict=False))]
            for name, both in side_by_side(means, SEATS, kind, names, list(columns))
        ],
    )
    if kind == "draw":
        yield Text(
            "A hand's polarizability EV is its EV less its EV if no more cards were shown. "
            "Unlike the totals, hands' EVs can differ between equilibria.",
            quiet=True,
        )


def _strategy(focus: NodeTables) -> Iterator[Block]:
    here, cards = focus.here, _cards(focus)
    yield Heading(
        f"{SEATS[here.node.player].upper()}'s strategy at {here.node.line}"
        + (f", on {cards}" if cards else "")
    )
    if focus.is_reached:
        yield from [decision.actions(focus), *decision.one_hand(focus), *decision.by_class(focus)]
    else:
        yield Text("No hands come here.")
    yield Text(NODE_KEY, quiet=True)


def _cards(focus: NodeTables) -> str:
    return cards_text(focus.here.board[len(focus.here.whole.spot.board) :])


def _hint(focus: NodeTables) -> str:
    cards, stack = _cards(focus), focus.here.whole.spot.tree.betting.stack
    nodes = [after.node for after in focus.here.options]
    lines = [
        f"--line {node.line}" + (f" --card {cards}CARD" if node.kind is NodeKind.CHANCE else "")
        for node in nodes
        if node.children and min(node.put_in) < stack
    ]
    with_cards = f", with --card {cards}" if cards else ""
    return f"Next: {', '.join(lines)}{with_cards}." if lines else ""


def _range_files(result: Decomposition) -> dict[str, str]:
    cards = _cards(result.focus)
    files = {}
    for (seat, line), held in result.ranges_after_actions().items():
        where = f"{line}-{cards}" if "-" in line else line
        files[f"range-{seat}-{where}.txt"] = held.convert("pio")
    return files


def _figures(result: Decomposition) -> dict[str, "Figure"]:
    from polarize.theory.plots import ev

    return {plot.__name__: plot(result) for plot in (ev.ev_waterfall, ev.ev_against_equity)}
