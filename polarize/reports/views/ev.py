"""`polarize ev`."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from polarize.betting.tree import SEATS, Kind, Node, Tree
from polarize.core.cards import CARD_NAMES, CLASS_NAMES, CLASS_OF, COMBO_NAMES
from polarize.games.parts import PARTS
from polarize.games.real import Decomposition
from polarize.reports.blocks import Block, Facts, Heading, Report, Table, Text
from polarize.reports.shaping import class_means, frequencies, means_by, of, side_by_side
from polarize.reports.views import view
from polarize.reports.views.common import (
    NODE_KEY,
    as_read,
    board_name,
    counted,
    figure,
    paired_headers,
    percent,
    share_grid,
)
from polarize.strength.kinds import CATEGORIES, DRAWS

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@view.register
def report(result: Decomposition) -> Report:
    betting = result.game.tree.betting
    read = [
        (seat.upper(), as_read(held, hands.weight.sum()))
        for seat, held, hands in zip(SEATS, result.ranges, result.game.players, strict=True)
    ]
    sizes = " or ".join(map(str, betting.bets))
    tree = f"pot {betting.pot:g} bb, stacks {betting.stack:g} bb, bets of {sizes}, "
    blocks: list[Block] = [Facts([*read, ("Tree", tree + counted(betting.raises, "raise"))])]
    blocks += [*_parts(result), *_by_kind(result, "category", CATEGORIES)]
    blocks += _by_kind(result, "draw", DRAWS) if len(result.board) == 4 else []
    return Report(
        f"Where EV comes from on {board_name(result.board)}",
        [*blocks, *_strategy(result)],
        figures=lambda: _figures(result),
        extra_files=lambda: _range_files(result),
        sortable=("hands",),
    )


def _parts(result: Decomposition) -> Iterator[Block]:
    error, pot, table = result.summary["error"], result.summary["pot"], result.decomposition

    def cells(part: str, value: float) -> tuple[str, str]:
        if part in ("equity_ev", "total_ev"):
            return percent(value, 2), figure(value * pot)
        if abs(value) <= error + 1e-12:
            return "about 0", "about 0"
        return figure(value, "+.2%"), f"{value * pot:+.3f}"

    rows = [
        [part.removesuffix("_ev"), *(cell for value in table[part] for cell in cells(part, value))]
        for part in (*PARTS, "total_ev")
        if table[part].notna().all()
    ]
    yield Table(["", *paired_headers(("OOP", "IP"), ["of the pot", "bb"])], rows)
    missed = f" The accuracy asked for, {result.accuracy:g}, was NOT reached."
    yield Text(
        f"Each figure is within {100 * error:.2g}% of the pot ({error * pot:.2g} bb) of the truth."
        + ("" if result.summary["converged"] else missed)
    )


def _by_kind(result: Decomposition, kind: str, order: tuple[str, ...]) -> Iterator[Block]:
    columns = {"equity": "equity", "ev": "EV"}
    if len(result.board) == 4:
        columns["polarizability_ev"] = "river gain"
    means = means_by(result.hands, ["player", kind], list(columns))
    names = [name for name in order if name in set(means[kind])]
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
            "River gain is a hand's EV less its EV if the river were never shown. "
            "Unlike the totals, hands' EVs can differ between equilibria.",
            quiet=True,
        )


def _strategy(result: Decomposition) -> Iterator[Block]:
    node, seat = result.focus, SEATS[result.focus.player]
    card = "" if result.card is None else f", on {CARD_NAMES[result.card]}"
    yield Heading(f"{seat.upper()}'s strategy at {node.line}{card}")
    rows = of(result.strategy, seat)
    rows = rows[rows.node == str(node.line)]
    if rows.empty:
        yield Text("No hand comes here.")
        return
    tree = result.game.tree
    options = tree.children(node)
    table = frequencies(rows).set_axis([_action(tree, option) for option in options], axis=1)
    table = table.assign(
        reach=rows.groupby("hand").reach.first(),
        hand_class=table.index.map(dict(zip(COMBO_NAMES, CLASS_NAMES[CLASS_OF], strict=True))),
    )
    actions = list(table.columns[:-2])
    overall = {action: np.average(table[action], weights=table.reach) for action in actions}
    yield Text(", ".join(f"{action}: {percent(share)}" for action, share in overall.items()))
    for action in actions[1:]:
        yield share_grid(class_means(table, action, "reach"), f"How often to {action}, in %.")
    hints = [
        f"--line {option.line}" + (" --card CARD" if option.kind is Kind.CHANCE else "")
        for option in options
        if option.kind is Kind.DECISION
        or (option.kind is Kind.CHANCE and option.put_in[0] < tree.betting.stack)
    ]
    onward = "" if result.card is None else f", with --card {CARD_NAMES[result.card]}"
    yield Text(f"Next: {', '.join(hints)}{onward}. {NODE_KEY}" if hints else NODE_KEY, quiet=True)


def _action(tree: Tree, option: Node) -> str:
    if np.isnan(option.share):
        return option.line[-1].move
    all_in = ", all-in" if max(option.put_in) >= tree.betting.stack else ""
    return f"{option.line[-1].move} {option.share:.0%} ({option.line}{all_in})"


def _range_files(result: Decomposition) -> dict[str, str]:
    card = "" if result.card is None else f"-{CARD_NAMES[result.card]}"
    return {
        f"range-{seat}-{line}{card * ('-' in line)}.txt": held.convert("pio")
        for (seat, line), held in result.ranges_after_actions().items()
    }


def _figures(result: Decomposition) -> dict[str, "Figure"]:
    from polarize.reports.plots import ev

    return {plot.__name__: plot(result) for plot in (ev.ev_waterfall, ev.ev_against_equity)}
