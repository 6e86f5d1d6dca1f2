"""`polarize board`: who is ahead, who will polarize, and on which cards."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from polarize.betting.preset_spots import table_seat
from polarize.betting.rules import SEATS
from polarize.betting.spot import RARE
from polarize.board.analysis import BoardAnalysis
from polarize.board.expected import KEYS
from polarize.board.view.cards import best_and_worst, index_by_card, whom_cards_favour
from polarize.board.view.detail import card_detail, hand_detail, main_kinds
from polarize.board.view.explorer import NAMES, board_data
from polarize.core.cards import CARD_NAMES, cards_text
from polarize.core.result import NO_FOCUS
from polarize.ranges.view import as_read
from polarize.reports.blocks import Block, Deferred, Explorer, Facts, Heading, Report, Table, Text
from polarize.reports.dispatch import view
from polarize.reports.shaping import bin_labels, means_by, of, side_by_side
from polarize.reports.words import amount, board_name, counted, figure, paired_headers, percent
from polarize.spots.view import arrival_facts
from polarize.strength.kinds import CATEGORIES, DRAWS, TRAITS

if TYPE_CHECKING:
    from matplotlib.figure import Figure

FEWEST_COMBOS = 30
FEWEST_IN_A_BIN = 5


@view.register
def report(result: BoardAnalysis) -> Report:
    read = [
        (player.capitalize(), as_read(held, result.summary[f"{player}_combos"]))
        for player, held in zip(result.players, result.ranges, strict=True)
    ]
    read += [("Dead", cards_text(result.dead))] if result.dead else []
    facts = Facts([*read, *arrival_facts(result.arrival)])
    blocks: list[Block] = [Text(verdict(result)), _headline(result), facts]
    kinds = [*_by_kind(result, "category", CATEGORIES), *_by_kind(result, "draw", DRAWS)]
    kinds += _by_kind(result, "trait", TRAITS)
    if len(result.board) == 5:
        blocks, details, hint = [*blocks, *kinds], [], "--full adds the equity by street."
    else:
        looks_closer = result.focus != NO_FOCUS
        cards = [*whom_cards_favour(result)]
        blocks += [] if looks_closer else cards
        details = [*cards * looks_closer, *_by_bin(result), *index_by_card(result), *kinds]
        card = CARD_NAMES[result.card_of_highest_index]
        hint = (
            f"Next: --card {card} or --hand for a closer look; --full for bins and kinds of hand."
        )
    after = f", after {result.arrival.line}" if result.arrival else ""
    return Report(
        f"Ranges on {board_name(result.board)}{after}",
        [*blocks, *card_detail(result), *hand_detail(result)],
        figures=lambda: _figures(result),
        page=Deferred(
            lambda: [
                Explorer(lambda: board_data(result, verdict(result), names=_names(result))),
                *(Heading("What was read"), facts),
                *(*hand_detail(result), *_by_street(result)),
            ]
        ),
        hint=hint,
        details=Deferred(lambda: [*details, *_by_street(result)]),
    )


def _names(result: BoardAnalysis) -> Sequence[str]:
    """Three players go by their seats, where a table has told those."""
    seats = [table_seat(held) for held in result.ranges]
    is_known = len(set(seats) - {""}) == 3 and {held.format for held in result.ranges} == {"table"}
    return [seat.upper() for seat in seats] if is_known else NAMES


def full_report(result: BoardAnalysis) -> Report:
    short = report(result)
    return replace(short, blocks=[*short.blocks, *short.details], details=(), hint="")


def _figures(result: BoardAnalysis) -> dict[str, "Figure"]:
    from polarize.board.plots import board, equity

    plots = [equity.equity_curves, board.equity_distributions, board.equity_grid]
    if len(result.board) < 5:
        plots = [
            board.equity_by_card,
            board.nut_share_by_card,
            *plots,
            board.equity_after_card,
            board.index_by_card,
        ]
    return {plot.__name__: plot(result) for plot in plots}


def verdict(result: BoardAnalysis) -> str:
    arrival, rare = result.arrival, []
    if arrival and arrival.reach < RARE:
        ranges = "a guess" if arrival.is_guessed else "little more than noise"
        rare = [f"So few deals take this line that its ranges are {ranges}."]
    return " ".join([*_findings(result), *_too_narrow(result), *rare])


def _findings(result: BoardAnalysis) -> Iterator[str]:
    def ranked(name: str) -> list[tuple[float, str]]:
        figures = [(result.summary[f"{p}_{name}"], p.capitalize()) for p in result.players]
        return sorted(figures, key=lambda one: -one[0])

    (more, who), (less, second), *rest = ranked("equity")
    if percent(more) != percent(less):
        yield f"{who} is ahead, with {percent(more)}."
    elif rest and percent(rest[0][0]) != percent(more):
        yield f"{who} and {second} are level in the lead, with {percent(more)}."
    else:
        yield "The ranges are level."
    if len(result.board) == 5:
        yield "No card is to come, so there is no index."
        return
    yield best_and_worst(result)
    (more, who), *others = ranked("polarizability")
    lower = " and ".join(figure(index) for index, _ in others)
    bins = counted(result.bin_count, "bin")
    if figure(more) == figure(others[-1][0]):
        whole = "All" if rest else "Both"
        yield f"{whole} polarize alike on the next card: index {figure(more)} at {bins}."
    else:
        index = f"index {figure(more)} against {lower}, at {bins}"
        how = "most" if rest else "more"
        yield f"{who}'s range polarizes {how} on the next card: {index}."
    if (gain := result.summary[KEYS[0]]) is not None and result.seating:
        seat, error = SEATS[result.seating.hero].upper(), result.summary[KEYS[1]]
        yield (
            f"Hero, {seat} with {result.seating.depth:.3g} pots behind, can expect a "
            f"polarizability EV of {gain:+z.1%} of the pot, give or take {error:.1%}. That "
            "turns on position and depth too, and need not follow the index."
        )


def _headline(result: BoardAnalysis) -> Table:
    columns = {"equity": "equity", "nut share": "nut_share", "polarization": "polarization"}
    if len(result.board) < 5:
        index = f"index ({counted(result.bin_count, 'bin')})"
        columns |= {index: "polarizability", "volatility": "volatility"}
    rows = []
    for player in result.players:
        values = [result.summary[f"{player}_{key}"] for key in columns.values()]
        rows.append([player, *map(percent, values[:2]), *map(figure, values[2:])])
    return Table(["", *columns], rows)


def _too_narrow(result: BoardAnalysis) -> Iterator[str]:
    for player, profile in zip(result.players, result.profiles, strict=True):
        bins = profile.bin[profile.live]
        alone = profile.probability[profile.live][np.bincount(bins)[bins] < FEWEST_IN_A_BIN]
        if len(result.board) < 5 and (len(bins) < FEWEST_COMBOS or alone.sum() > 0.5):
            yield (
                f"{player.capitalize()}'s range is too narrow for the index to mean much: "
                f"{counted(len(bins), 'hand')} in {counted(len(set(bins)), 'bin')}. "
                "Read its volatility, which needs no bins."
            )


def _by_bin(result: BoardAnalysis) -> Iterator[Block]:
    labels = bin_labels(result.bin_count)
    yield Heading("The index by bin, beside the floor that binning alone gives")
    columns = {"probability": "share", "polarizability": "index", "floor": "floor"}
    rows = side_by_side(
        result.bins, result.players, "bin", sorted(set(result.bins.bin)), list(columns)
    )
    yield Table(
        ["equity now", *paired_headers(result.players, list(columns.values()))],
        [
            [
                labels[low],
                *(cell for s, i, f in both for cell in (percent(s), figure(i), figure(f))),
            ]
            for low, both in rows
        ],
    )
    leading = []
    for player in result.players:
        bins, hands = of(result.bins, player), of(result.hands, player)
        top = bins.bin[(bins.probability * bins.polarizability).idxmax()]
        if result.summary[f"{player}_polarizability"] >= 0.0005:
            kinds = main_kinds(hands[hands.bin == top])
            leading.append((player.capitalize(), f"the {labels[top]} bin adds most: {kinds}"))
    if leading:
        yield Facts(leading)


def _by_kind(result: BoardAnalysis, kind: str, order: tuple[str, ...]) -> Iterator[Block]:
    river = len(result.board) == 5
    table = result.traits if kind == "trait" else result.categories.query("kind == @kind")
    if table.empty or (river and kind == "draw"):
        return
    writers: dict[str, Callable[[float], str]] = {"combos": amount, "equity": percent}
    tables = [writers] if river else [writers | {"volatility": figure}]
    if len(result.players) > 2 and not river:  # which would be too wide
        tables = [writers, {"volatility": figure}]
    names = [name for name in order if name in set(table.name)]
    yield Heading(f"By {kind}")
    for columns in tables:
        rows = [
            [
                name,
                *(write(v) for own in each for write, v in zip(columns.values(), own, strict=True)),
            ]
            for name, each in side_by_side(table, result.players, "name", names, [*columns])
        ]
        yield Table(["", *paired_headers(result.players, [*columns])], rows)


def _by_street(result: BoardAnalysis) -> Iterator[Block]:
    keys = ["player", "street"]
    equity = means_by(result.streets, keys, ["equity"]).set_index(keys).equity
    yield Heading("Equity by street")
    names = list(equity["hero"].index)
    yield Table(
        ["", *names], [[player, *map(percent, equity[player])] for player in result.players]
    )
