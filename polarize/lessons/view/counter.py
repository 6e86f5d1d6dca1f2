"""`polarize counter`."""

from collections.abc import Iterator

import pandas as pd

from polarize.betting.preset_spots import seat_names
from polarize.betting.rules import POSTFLOP
from polarize.betting.tree import Node
from polarize.core.errors import listing
from polarize.lessons.counter import Countered
from polarize.postflop.view import decision, solution
from polarize.reports.blocks import Block, Explorer, Facts, Heading, Report, Table, Text
from polarize.reports.dispatch import view
from polarize.reports.words import board_name, figure, percent
from polarize.spots.units import ev_amount, ev_digits, unit_name
from polarize.spots.view import fast_note, lock_facts, story_of

MOST_CHANGES = 6
MOST_OF_THE_GAIN = 0.9
MOST_KINDS = 4
NEARLY_ALL = 0.9  # of the gain of a kind of hand
ONLY_THE_FLOP = "Only the flop's play changes, so the gain and the risk are both the least."
AGAINST_ONE = "against this villain", "against one who adapts"
AGAINST_TWO = "against these villains", "against two who adapt"
WILD = (
    "A best response takes every habit as far as it goes, with all-ins too. For a tamer plan, make "
    "only the first changes below."
)


@view.register
def report(result: Countered) -> Report:
    here = result.here
    node: list[Block] = [
        Heading(f"The counter at {here.node.line}"),
        Text(solution.verdict(result, seat_names(here.whole.spot.ranges))),
    ]
    if result.is_reached and here.options:
        node += [decision.actions(result), *decision.one_hand(result)]
    if result.is_reached and len(here.options) > 1:
        node += [*decision.by_class(result), *decision.by_kind(result)]
    is_asked = here.node.line != result.start.line or result.hand is not None
    facts, key = solution.facts(result), solution.notes(result)
    changed = result.changes.line[result.changes.line.map(lambda line: "-" not in line)]
    return Report(
        f"A counter on {board_name(here.whole.spot.board)}",
        [*lesson(result), *(node if is_asked else []), facts, *key],
        figures=solution.report(result).figures,
        page=[*page(result), Heading("The spot"), facts, *key],
        sortable=("changes",),
        hint="" if is_asked or changed.empty else f"Next: --line {changed.iloc[0]} for the hands.",
    )


def page(result: Countered) -> list[Block | Explorer]:
    return [*lesson(result, on_a_page=True), *solution.hand_part(result), solution.walk(result)]


def lesson(result: Countered, on_a_page: bool = False) -> Iterator[Block]:
    summary = result.summary
    yield Text(verdict(result))
    if (solved := result.here.whole).is_fast:
        yield Text(f"{ONLY_THE_FLOP} {fast_note(solved.exploitability, solved.spot)}", quiet=True)
    if summary["gain"] > summary["error"] / 2:
        yield from (*_gain_and_risk(result), *_changes(result, on_a_page))
    yield from _villain(result)


def _gain_and_risk(result: Countered) -> Iterator[Block]:
    summary, spot = result.summary, result.here.whole.spot
    form = f".{ev_digits(spot)}f"
    yield Table(
        [
            f"{seat_names(spot.ranges)[result.villain.hero]}'s EV, {unit_name(spot)}",
            *(AGAINST_ONE if len(result.villain.players) == 1 else AGAINST_TWO),
        ],
        [
            [
                "playing the solution",
                *(figure(summary[k], form) for k in ("solution_ev", "value")),
            ],
            [
                "playing the counter",
                figure(summary["ev"], form),
                figure(summary["value"] - summary["risk"], form),
            ],
        ],
    )
    if summary["risk"] > spot.pot_worth(result.start, result.villain.hero):
        yield Text(WILD, quiet=True)


def verdict(result: Countered) -> str:
    summary, spot = result.summary, result.here.whole.spot
    gain, risk, pot = (
        summary["gain"],
        summary["risk"],
        spot.pot_worth(result.start, result.villain.hero),
    )
    hero, adapts = seat_names(spot.ranges)[result.villain.hero], "the villain sees it and adapts"
    if len(result.villain.players) > 1:
        adapts = "both villains see it and adapt"
    if gain <= summary["error"] / 2:
        return (
            f"There is nothing sure for {hero} to change: the best counter gains "
            f"{ev_amount(spot, max(gain, 0))} over the solution, which is within the solve's "
            "own error."
        )
    gains, risks = ev_amount(spot, gain), ev_amount(spot, risk)
    said = f"{hero}'s best counter gains {gains} a hand, or {gain / pot:.1%} of the pot."
    if risk <= summary["error"] / 2:
        return f"{said} It risks about nothing if {adapts}."
    return (
        f"{said} It risks {risks} if {adapts}, so it pays while you are at least "
        f"{risk / (risk + gain):.0%} sure that they have not."
    )


def _changes(result: Countered, on_a_page: bool) -> Iterator[Block]:
    if result.changes.empty:
        return
    spot = result.here.whole.spot
    groups = _one_way_for_each_kind(result.changes).groupby(["line", "was", "now"], sort=False)
    ranked = sorted(groups, key=lambda group: -group[1].gain.sum())
    whole, rows, earned = result.changes.gain.sum(), [], 0.0
    for (line, was, now), kinds in ranked[:MOST_CHANGES]:
        if earned < MOST_OF_THE_GAIN * whole:
            earned += kinds.gain.sum()
            gain = figure(kinds.gain.sum(), f".{ev_digits(spot)}f")
            where = _where(result, line, on_a_page)
            rows.append([where, gain, f"{now}, not {was}, with {_kinds(kinds)}"])
    yield Heading(f"The changes that earn most: {earned / whole:.0%} of the gain")
    yield Table(["where", f"gain, {unit_name(spot)}", "do"], rows, "<><")


def _one_way_for_each_kind(changes: pd.DataFrame) -> pd.DataFrame:
    """A kind's hands may move both ways at one node. Keep the way that earns most."""
    by_way = changes.groupby(["line", "kind", "now"]).gain.sum()
    main = by_way.groupby(["line", "kind"]).idxmax()
    shares = by_way[main] / by_way.groupby(["line", "kind"]).sum()
    kept = changes.merge(shares.rename("share").reset_index())
    return kept.assign(kind=kept.kind.where(kept.share >= NEARLY_ALL, "some " + kept.kind))


def _where(result: Countered, written: str, on_a_page: bool) -> str:
    """A terminal has the code that `--line` takes, with a key below."""
    spot = result.here.whole.spot
    line = spot.tree.find(spot.tree.parse(written)).line
    story = story_of(spot.tree, line, seat_names(spot.ranges)) if on_a_page else written
    street = POSTFLOP[len(spot.board) - 4 + len(line.streets)]
    return f"{street}, after {story}" if line else f"{street}, first to act"


def _kinds(rows: pd.DataFrame) -> str:
    return ", ".join(rows.kind[rows.gain >= 0.1 * rows.gain.max()][:MOST_KINDS])


def _villain(result: Countered) -> Iterator[Block]:
    villain, spot = result.villain, result.villain.locked
    if not (villain.leans or spot.locked_hands):
        yield Text("The profile is not surely apart from the solution's play in like spots.")
        return
    names = [seat_names(spot.ranges)[player] for player in villain.players]
    who = (
        f"villain, {names[0]}, plays"
        if len(names) == 1
        else f"villains, {' and '.join(names)}, play"
    )
    yield Heading(f"The {who} the solution but for")
    if len(result.leans):
        rows = [
            [row.lean, percent(row.was, 0), percent(row.now, 0), _moved(result, row.lean)]
            for row in result.leans.itertuples()
        ]
        yield Table(["lean", "was", "now", "the hands that move, in points"], rows, "<>><")
    if spot.locked_hands:
        yield Facts(lock_facts(spot.locks, spot.loose_locks))
    if guessed := result.response.guessed:
        yield Text(_guesses(guessed), quiet=True)


def _moved(result: Countered, lean: str) -> str:
    rows = result.moves[result.moves.lean == lean][:MOST_KINDS]
    moves = zip(rows.kind, 100 * rows.share, strict=True)
    return ", ".join(f"{kind} {points:+.0f}" for kind, points in moves if abs(points) >= 0.5)


def _guesses(guessed: list[Node]) -> str:
    return (
        f"The solution hardly takes {listing((node.line.explained for node in guessed), 3)}, at "
        "least on some cards. Its answer there is solved against a guessed range."
    )
