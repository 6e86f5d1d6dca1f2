"""`polarize simplify`."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import numpy as np

from polarize.betting.preset_spots import seat_names
from polarize.betting.spot import RARE
from polarize.core.cards import COMBOS
from polarize.lessons.simplification import Simplification
from polarize.postflop.node_tables import class_frequencies
from polarize.ranges.terms import BY_SHAPE, BY_SUIT, meaning_of
from polarize.reports.blocks import (
    Block,
    Cell,
    Copyable,
    Explorer,
    Facts,
    Heading,
    Report,
    Table,
    Text,
    Tone,
)
from polarize.reports.dispatch import view
from polarize.reports.grids import line_grid, share_grid
from polarize.reports.packing import Data, packed
from polarize.reports.words import amount, board_name, counted, figure, percent
from polarize.spots.units import ev_amount, ev_digits, unit_name
from polarize.spots.view import NOISE, arrival_facts, device_facts, fast_facts, spot_facts
from polarize.strength.view import kinds_data

if TYPE_CHECKING:
    from matplotlib.figure import Figure

LONGEST_FLAGS = 60  # that a terminal shows

NOT_ZERO_SUM = (
    "with {} another's best answer can also help you, so a cost may be below 0. Where two answers "
    "are worth nearly the same to them, a cost turns on which they take"
)
ARRIVING = ", for these ranges. A finer solve of the play before may send others here"
BY_THE_HOLE_CARDS = (
    "A word for hole cards holds whatever they have made. Such lines keep both ranges balanced, "
    "where the solution would mix."
)
SEARCHED_FAST = " Rules were tried in fast solves, and every price is the whole game's."

_TONES: dict[str, Tone] = {"fold": "", "check": "cool", "call": "cool"}


@view.register
def report(result: Simplification) -> Report:
    where = result.where
    after = f", after {where.line}" if where.line else ""
    device = device_facts(result.here.whole.device)
    flop = result.fast_flop
    fast = fast_facts(True, flop.exploitability, flop.spot) if flop else []
    facts = Facts([*spot_facts(where.spot), *arrival_facts(where.arrival), *fast, *device])
    flags = list(zip(result.options.option, result.options["flags"], strict=True))
    short = [(name, text) for name, text in flags if len(text) <= LONGEST_FLAGS]
    hint = "" if len(short) == len(flags) else "The rule's own flags are in --json and --open."
    return Report(
        f"Simpler play on {board_name(result.here.board)}{after}",
        [*lesson(result), *_grids(result), *_flags(short), facts],
        figures=lambda: _figures(result),
        page=[*page(result), *_flags(flags), Heading("The spot"), facts],
        hint=hint,
    )


def page(result: Simplification) -> list[Block | Explorer]:
    return [*lesson(result), Explorer(lambda: rule_data(result))]


def lesson(result: Simplification) -> Iterator[Block]:
    yield Text(verdict(result))
    spot = result.where.spot
    form, unit = f".{ev_digits(spot)}f", unit_name(spot)
    rows = [["the solution", figure(result.solution.ev, form), "", ""]]
    rows += [
        [row.option, figure(row.ev, form), *_cost_cells(result, row)]
        for row in result.options.itertuples()
    ]
    is_given = result.where.is_first and not result.where.arrival
    yield Table(["", f"EV, {unit}", f"costs, {unit}", "of the pot"], rows)
    how_near = f"its cost is within {result.error:.2g} bb of the truth"
    betting, others = spot.tree.betting, "player" if len(spot.ranges) == 2 else "players"
    causes = {
        "three players": others == "players",
        "prizes": betting.prizes,
        "rake": betting.rake.share,
    }
    if cause := next((cause for cause, holds in causes.items() if holds), None):
        how_near = NOT_ZERO_SUM.format(cause)
    yield Text(
        f"Each is solved again with the other {others} free to adapt, and {how_near}"
        f"{'' if is_given else ARRIVING}.{SEARCHED_FAST if result.searched_fast else ''}",
        quiet=True,
    )
    if len(result.rule) > 1:
        yield Heading("The rule: the first line that fits a hand")
        numbers = [*map(str, result.rule.order[:-1]), ""]
        yield Table(
            ["", "hands", "action", "of the\nrange", "the solution\ndoes so"],
            [
                [number, hands, action, *(percent(one, 0) for one in row[-2:])]
                for number, row, (hands, action) in zip(
                    numbers, result.rule.itertuples(), result.rule_in_words, strict=True
                )
            ],
            "><<",
        )
        yield from _key(", ".join(result.rule.hands).split(", "))


def _key(terms: list[str]) -> Iterator[Block]:
    if rows := [(term, meaning) for term in dict.fromkeys(terms) if (meaning := meaning_of(term))]:
        yield from (Text("In this rule:", quiet=True), Facts(rows))
    if any(term in BY_SHAPE or term in BY_SUIT for term in terms):
        yield Text(BY_THE_HOLE_CARDS, quiet=True)


def verdict(result: Simplification) -> str:
    here, (*others, rule) = result.here, result.options.itertuples()
    name = seat_names(result.where.spot.ranges)[here.node.player]
    shares = here.frequencies @ here.probability[here.node.player]
    first, *more = zip(here.action_names, shares, strict=True)
    mix = [f"{first[0]} ({first[1]:.0%} of the time)", *(f"{a} ({s:.0%})" for a, s in more)]
    said = [f"In a pot of {amount(here.pot)} bb, the solution has {name} {' or '.join(mix)}."]
    always = [row for row in others if row.option.startswith("always")]
    cheapest = min(always, key=lambda row: row.cost, default=None)
    if cheapest:
        said.append(f"To {cheapest.option} {_costs(result, cheapest)}.")
    if cheapest and len(result.rule) == 1:
        said.append("No rule with more lines was found to do better.")
    else:
        lines = counted(len(result.rule) - 1, "line") if len(result.rule) > 1 else "one action"
        said.append(f"The rule of {lines} below {_costs(result, rule)}.")
    if result.where.reach < RARE:
        said.append(f"Only {percent(result.where.reach)} of deals come here. {NOISE}")
    return " ".join(said)


def _costs(result: Simplification, row: Any) -> str:
    if abs(row.cost) <= result.error:
        return f"costs about 0 (under {result.error / result.pot_worth:.2%} of the pot)"
    verb, much = "costs" if row.cost > 0 else "gains", ev_amount(result.where.spot, abs(row.cost))
    return f"{verb} {much}, which is {abs(row.cost_share):.1%} of the pot"


def _cost_cells(result: Simplification, row: Any) -> list[str]:
    if abs(row.cost) <= result.error:
        return ["about 0", "about 0"]
    digits = ev_digits(result.where.spot) + (abs(row.cost) < 0.1)
    return [figure(row.cost, f".{digits}f"), percent(row.cost_share)]


def _grids(result: Simplification) -> Iterator[Block]:
    here, is_live = result.here, np.isin(np.arange(COMBOS), result.live)
    cells = [
        Cell(str(after.node.line[-1]), _TONES.get(after.node.line[-1].move, "warm"))
        for after in here.options
    ]
    used = {cell: is_live & (result.chosen == place) for place, cell in enumerate(cells)}
    if len(result.rule) > 1:
        named = zip(cells, here.action_names, strict=True)
        key = ", ".join(f"{cell.text} {name}" for cell, name in named if used[cell].any())
        yield Heading("The rule, and the solution")
        yield line_grid(used, f"The rule: {key}.", is_live)
    for name, shares in [*zip(here.action_names, class_frequencies(here), strict=True)][1:]:
        if np.nanmax(shares) >= 0.05:
            yield share_grid(shares, f"The solution: how often to {name}, in %.")


def _flags(flags: list[tuple[str, str]]) -> Iterator[Block]:
    if flags:
        yield Heading("The flags that give solve each game")
        yield Facts([(name, Copyable(text.replace(",", ", "), text)) for name, text in flags])


def _figures(result: Simplification) -> dict[str, "Figure"]:
    from polarize.lessons.plots import rule_grid

    return {"rule_grid": rule_grid(result)}


def rule_data(result: Simplification) -> Data:
    here, live = result.here, result.live
    return {
        "kind": "rule",
        "combos": live.tolist(),
        "probability": packed(here.probability[here.node.player, live]),
        "order": packed(result.hands.order),
        "lines": [hands for hands, _ in result.rule_in_words],
        "kinds": kinds_data(here.board),
        "actions": [
            {
                "name": name,
                "action": after.node.line[-1].move.value,
                "shares": packed(here.frequencies[place, live]),
                "ruled": packed(np.equal(result.chosen[live], place)),
            }
            for place, (name, after) in enumerate(zip(here.action_names, here.options, strict=True))
        ],
    }
