"""`polarize atlas --solve`: which textures gain from which part, and what the index foretells."""

from collections.abc import Iterator, Sequence

import pandas as pd

from polarize.atlas.survey import Atlas, Solves, average_figures
from polarize.betting.rules import SEATS
from polarize.reports.blocks import Block, Facts, Heading, Table, Text
from polarize.reports.words import figure, percent
from polarize.spots.view import fast_facts, rule_facts
from polarize.theory.ev_parts import PARTS

EXTREMES, MOST_LISTED = 3, 20  # boards
FEWEST_IN_A_TEXTURE = 3  # boards, for it to be named the best or the worst
FEWEST_FOR_A_TREND = 20
NEARLY_FREE = 0.005  # of the pot

Groups = list[tuple[str, pd.DataFrame]]


def solved_blocks(
    result: Atlas, solves: Solves, read: list[tuple[str, str]], groups: Groups
) -> Iterator[Block]:
    summary, rules = result.summary, rule_facts(solves.betting, solves.locks, solves.loose_locks)
    roughest = result.boards.exploitability.max()
    facts = Facts([*read, *rules, *fast_facts(solves.is_fast, roughest)])
    if result.boards.polarizability_ev.isna().any() and solves.is_fast and not solves.after:
        yield from _betting(result, solves.hero_seat, facts, groups)
        return
    gains = ", ".join(f"{_name(part)} {figure(summary[part], '+.1%')}" for part in PARTS[1:])
    yield Text(
        f"Hero ({solves.hero_seat.upper()}) wins {percent(summary['total_ev'])} of the pot with "
        f"{percent(summary['equity_ev'])} equity: {gains}. Each board's figures are within "
        f"{100 * summary['error']:.2g}% of the pot of the truth"
        f"{', for the ranges that arrive' if solves.after else ''}."
    )
    yield facts
    yield from _range_bets(result.boards, groups) if "always" in result.boards else ()
    yield from _who_gains(groups[1:])
    yield Heading("How often each player bets, and the hero's EV as a share of the pot")
    headers = ["", "solved", "bets\nOOP", "IP", "equity", "polariza-\ntion EV", "position\nEV"]
    yield Table([*headers, "polariza-\nbility EV", "total"], [_row(*group) for group in groups])
    if summary["index_correlation"] is not None:
        yield Heading("Does the index foretell polarizability EV?")
        leads = result.index_lead.dropna() > 0
        always = f" The {'hero' if leads.all() else 'villain'} has the higher index on every board."
        too_few = " So few boards prove nothing." if len(leads) < FEWEST_FOR_A_TREND else ""
        yield Text(
            "Over these boards, the hero's index less the villain's has a correlation of "
            f"{summary['index_correlation']:z.2f} with the hero's polarizability EV. The range "
            f"with the higher index is the one that gains on {summary['index_agreement']:.0%}."
            + (always if leads.nunique() == 1 else "")
            + _expected(summary["expected_correlation"])
            + too_few
        )


def _betting(result: Atlas, seat: str, facts: Facts, groups: Groups) -> Iterator[Block]:
    """What fast solves give: how often each player bets, and the hero's EV in all."""
    summary, boards = result.summary, result.boards
    yield Text(
        f"Hero ({seat.upper()}) wins {percent(summary['total_ev'])} of the pot with "
        f"{percent(summary['equity_ev'])} equity. OOP bets {percent(summary['oop_bet'], 0)} of the "
        f"time, and IP {percent(summary['ip_bet'], 0)} after a check. A flop's parts of EV are "
        "too small for a fast solve, and its exploitability is that of the stand-in game."
    )
    yield facts
    yield from _range_bets(boards, groups) if "always" in boards else ()
    yield Heading("How often each player bets, and the hero's EV as a share of the pot")
    rows = [_row(*group, parts=PARTS[:1]) for group in groups]
    yield Table(["", "solved", "bets\nOOP", "IP", "equity", "EV"], rows)
    if len(boards) > MOST_LISTED:
        yield Heading("Where each player bets most and least")
        yield Table([""] * (2 + EXTREMES), [*_most_and_least(boards)], "<<")


def _most_and_least(boards: pd.DataFrame) -> Iterator[list[str]]:
    for seat in SEATS:
        ranked = boards.dropna(subset=f"{seat}_bet").sort_values(f"{seat}_bet", kind="stable")
        shares = zip(ranked.board, ranked[f"{seat}_bet"], strict=True)
        if len(cells := [f"{board} {share:.0%}" for board, share in shares]) >= EXTREMES:
            yield [seat.upper(), "most", *cells[::-1][:EXTREMES]]
            yield ["", "least", *cells[:EXTREMES]]


def _expected(correlation: float | None) -> str:
    if correlation is None:
        return ""
    return f" Expected polarizability EV, which needs no solve, has {correlation:z.2f}."


def _range_bets(boards: pd.DataFrame, groups: Groups) -> Iterator[Block]:
    yield Heading("What it costs the hero to play every hand alike, as a share of the pot")
    if boards.always.isna().all():
        yield Text("On these boards the hero has no choice between a check and a bet that counts.")
        return
    error, rows, free = boards.always_error.max(), [], []
    for name, group in groups:
        mean, usual = average_figures(group), group.groupby("always").weight.sum()
        costs = [mean[key] for key in ("range_bet_cost", "always_cost")]
        cells = ["about 0" if cost <= error else percent(cost) for cost in costs]
        rows.append([name, f"{len(group):,}", *cells, usual.idxmax() if len(usual) else "-"])
        free += [name] if costs[0] <= max(NEARLY_FREE, error) else []
    limit = f"under {max(NEARLY_FREE, error):.1%} of the pot on average"
    where = "on these boards as a whole" if free[:1] == ["all"] else f"on {', '.join(free)}"
    yield Text(
        f"A range bet is nearly free ({limit}) {where}."
        if free
        else f"On no kind of board is a range bet nearly free ({limit})."
    )
    yield Table(["", "solved", "range bet", "cheapest\nalways", "which is\nmostly"], rows, "<>>><")


def _who_gains(groups: Groups) -> Iterator[Block]:
    large = [group for group in groups if len(group[1]) >= FEWEST_IN_A_TEXTURE] or groups
    means = pd.DataFrame({name: average_figures(boards) for name, boards in large}).T
    rows = [
        [
            _name(part),
            *(
                cell
                for name in (means[part].idxmax(), means[part].idxmin())
                for cell in (name, _share(part, means[part][name]))
            ),
        ]
        for part in PARTS
        if len(large) > 1 and means[part].notna().any()
    ]
    if rows:
        yield Heading("Where the hero gains most and least from each part")
        yield Table(["", "most", "", "least", ""], rows, "<<><>")


def _row(name: str, boards: pd.DataFrame, parts: Sequence[str] = PARTS) -> list[str]:
    mean = average_figures(boards)
    return [
        *(name, f"{len(boards):,}", percent(mean["oop_bet"], 0), percent(mean["ip_bet"], 0)),
        *(_share(part, mean[part]) for part in (*parts, "total_ev")),
    ]


def _share(part: str, value: float) -> str:
    return figure(value, "+.1%" if part in PARTS[1:] else ".1%")


def _name(part: str) -> str:
    return "equity" if part == "equity_ev" else part.replace("_ev", " EV")
