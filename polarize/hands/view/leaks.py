"""`polarize leaks`."""

from collections import Counter, defaultdict
from collections.abc import Iterator

import numpy as np

from polarize.core.arrays import ratio
from polarize.core.cards import CLASS_NAMES
from polarize.core.errors import listing, shortened
from polarize.hands.hand import Played
from polarize.hands.leaks.grouping import FEWEST_FOR_A_LEAK, LEAST_COST, PlayerLeak, cost_interval
from polarize.hands.leaks.habits import STATISTICS
from polarize.hands.leaks.result import HANDS_NAMED, Leaks
from polarize.hands.leaks.words import holdings, is_preflop, where_it_gathers
from polarize.hands.view.hands import skipped_blocks
from polarize.hands.view.payoffs import (
    KNOWN_PRIZES,
    UNKNOWN_PRIZES,
    left_unmarked,
    rake_fact,
    ranges_fact,
)
from polarize.hands.view.results import game_name
from polarize.reports.blocks import Block, Facts, Heading, Report, Table, Text
from polarize.reports.dispatch import view
from polarize.reports.grids import share_grid
from polarize.reports.words import counted, figure, percent, to_do
from polarize.spots.view import fast_facts
from polarize.strength.kinds import PLAIN_KINDS

FIRST_SCREEN, MOST_LISTED, MOST_MISTAKES = 5, 15, 5
MOST_CLASSES = 8
FEWEST_FLOPS = 30  # in a sample whose cost is told
FEWEST_CHANCES, FAR_OFF = 20, 0.03  # for a habit that is shown; and one that is pointed out


@view.register
def report(result: Leaks) -> Report:
    told = [(f"{rank}.", sentence(result, rank)) for rank in ranks(result)[:FIRST_SCREEN]]
    blocks: list[Block] = [Text(verdict(result)), *([Facts(told)] if told else [])]
    blocks += [*_others(result), *habits(result), *costliest(result), *coverage(result)]
    return Report(
        "Leaks",
        [*blocks, *skipped_blocks(result.left_out)],
        details=[
            block
            for rank, leak in enumerate(result.ranked[:FIRST_SCREEN], start=1)
            for block in (Heading(f"The hands of leak {rank}"), *beside_the_solution(leak))
        ],
        sortable=("leaks", "mistakes"),
        hint=_hint(result),
    )


def ranks(result: Leaks) -> range:
    return range(1, len(result.ranked) + 1)


def verdict(result: Leaks) -> str:
    summary, count = result.summary, len(result.ranked)
    names = [shortened(name, 30) for name, _, _ in result.search.selection.heroes()]
    who = f"of {names[0]}" if len(names) == 1 else f"dealt to {len(names):,} pooled players"
    hands, sample = counted(summary["hands"], f"{game_name(summary['game'])} hand"), result.sample
    if summary["game"] == Played.TOURNAMENT:
        has_prizes = summary["payoff"] == "prizes"
        who += ", marked " + ("by ICM" if has_prizes else "in chips for lack of prizes")
    if not summary["marked"] and not sample.reviewed:
        return f"In {hands} {who}, no decision could be marked."
    if summary["against"] == "pool":
        who += ", against the pool"
    if summary["lost"] < 0.005 and not count:
        return f"In {hands} {who}, the decisions that were marked lose no more than the solution's."
    said = f"In {hands} {who}, mistakes cost "
    is_whole = sample.reviewed >= FEWEST_FLOPS or (sample.reviewed and sample.drawn == sample.pots)
    if is_whole:
        before, after = (_cost(summary[key]) for key in ("lost_preflop", "lost_postflop"))
        lost = _rate(summary["lost"], summary["low"], summary["high"])
        said += f"{lost}: {before} before the flop, and {after} after it."
    else:
        said += f"{_rate(*cost_interval(result.preflop, summary['hands']))} before the flop."
        if sample.reviewed:
            said += f" A sample of {counted(sample.reviewed, 'flop')} cannot price the rest."
    if not count:
        return f"{said} No kind of mistake is common and costly enough to be called a leak."
    if count == 1:
        return f"{said} One is a leak:"
    first = result.ranked[:FIRST_SCREEN]
    told = summary["lost" if is_whole else "lost_preflop"]
    share = sum(leak.cost for leak in first) / max(told, 1e-9)
    is_a_part = share <= 1 and (is_whole or all(map(is_preflop, first)))
    return f"{said} Mend these first{f', which hold {share:.0%} of it' if is_a_part else ''}:"


def sentence(result: Leaks, rank: int) -> str:
    ids = result.leaks.hand_ids.iloc[rank - 1].split()[:HANDS_NAMED]
    return f"{advice(result, rank)} Costliest hands: {', '.join(ids)}."


def advice(result: Leaks, rank: int) -> str:
    leak, row = result.ranked[rank - 1], result.leaks.iloc[rank - 1]
    said = [
        f"{row.habit} That costs {_rate(leak.cost, leak.low, leak.high)}.",
        f"You {to_do(leak.did)} in {leak.frequency:.0%} of {len(leak.spots):,} such spots, and the "
        f"solution in {leak.solution_frequency:.0%}.",
        where_it_gathers(leak),
        f"Change {listing(holdings(leak), MOST_CLASSES)}." if is_preflop(leak) else "",
    ]
    return " ".join(filter(None, said))


def beside_the_solution(leak: PlayerLeak) -> Iterator[Block]:
    """Yield how often the player and the solution do that, with each class or kind of hand."""
    sums = defaultdict[str, list[tuple[float, float, float]]](list)
    for mark, _, _, weight, _ in leak.spots:
        share = sum(one.frequency for one in mark.options if one.action == leak.did)
        is_taken = mark.did.action == leak.did
        sums[mark.setting.holding].append((weight, weight * is_taken, weight * share))
    names, do = CLASS_NAMES if is_preflop(leak) else PLAIN_KINDS, to_do(leak.did)
    weights, *taken = np.array([np.sum(sums.get(name, [[0] * 3]), axis=0) for name in names]).T
    own, usual = (ratio(one, weights) for one in taken)
    if is_preflop(leak):
        yield share_grid(own, f"You: how often you {do} here, in %. A dot was never dealt.")
        yield share_grid(usual, "The solution, in the very same spots.")
        return
    rows = [
        [name, f"{len(sums[name]):,}", percent(own[k], 0), percent(usual[k], 0)]
        for k, name in enumerate(names)
        if name in sums
    ]
    yield Table(["with", "spots", f"you {do}", "the solution does"], rows)


def _tables(result: Leaks) -> list[str]:
    return [
        name for name, _ in Counter(one.mark.setting.table for one in result.preflop).most_common()
    ]


def _rate(cost: float, low: float, high: float) -> str:
    return f"{_cost(cost)} BB/100 ({_cost(low)} to {_cost(high)})"


def _cost(rate: float) -> str:
    return figure(rate, ".2f" if 0 < rate < 1 else ".1f")


def _others(result: Leaks) -> Iterator[Block]:
    others = result.leaks[FIRST_SCREEN:MOST_LISTED]
    if len(others):
        some = f", to rank {MOST_LISTED} of {len(result.leaks)}"
        yield Heading(f"Smaller leaks{some if len(result.leaks) > MOST_LISTED else ''}")
        yield Facts(
            [(f"{r.rank}.", f"{_cost(r.cost)} BB/100. {r.habit}") for r in others.itertuples()]
        )


def habits(result: Leaks) -> Iterator[Block]:
    rows = []
    for r in result.habits[result.habits.chances >= FEWEST_CHANCES].itertuples():
        usual = r.solution_share
        off = (
            "too often"
            if r.low > usual + FAR_OFF
            else "too seldom"
            if r.high < usual - FAR_OFF
            else ""
        )
        rows.append(
            [
                STATISTICS[r.stat].words,
                percent(r.share, 0),
                percent(usual, 0),
                f"{r.chances:,}",
                off,
            ]
        )
    if rows:
        yield Heading("Your habits, beside the solution's with the same cards")
        yield Table(["how often you", "you", "solution", "chances", " "], rows, "<>>><")


def _spot(spot: str, street: str) -> str:
    return spot if street == "preflop" else f"{street}, {spot.replace('-', ' ')}"


def costliest(result: Leaks) -> Iterator[Block]:
    """Yield the costliest mistakes outside any leak.

    A rare mistake in a large pot is no leak, and is still worth a look.
    """
    others = result.mistakes[result.mistakes.leak.isna()][:MOST_MISTAKES]
    if len(others):
        yield Heading("The costliest single mistakes, outside any leak")
        yield Table(
            ["hand", "cards", "spot", "did", "best", "lost, bb"],
            [
                [
                    r.hand_id,
                    r.cards,
                    _spot(r.spot, r.street),
                    r.did,
                    r.best,
                    figure(r.ev_lost, ".2f"),
                ]
                for r in others.itertuples()
            ],
            "<<<<<",
        )


def coverage(result: Leaks) -> Iterator[Block]:
    search = result.search
    rows = [("Preflop", _before_the_flop(result)), ("Flops", _after_the_flop(result))]
    if result.summary["game"] == Played.TOURNAMENT:
        rows.append(("Prizes", _prizes(result)))
    else:
        rows.append(rake_fact(search.rakes, search.payoffs.given))
    rows.append(ranges_fact(search.marker.against))
    goal = search.marker.goal
    rows += fast_facts(goal.fast and bool(result.sample.reviewed), goal.accuracy)
    filters = search.selection.filters
    if filters.pot_type or filters.flop_players or filters.texture or filters.result:
        rows.append(("Filters", "They pick hands by how they went, which slants every figure."))
    if result.other_hands:
        left = counted(result.other_hands, "hand")
        rows.append(("Left out", f"{left} of another kind of game."))
    yield from (Heading("What was marked"), Facts(rows))
    yield Text(
        "A cost is what you lose, less what the solution's own mix does. A leak is a habit with "
        f"{FEWEST_FOR_A_LEAK} or more decisions, which costs {LEAST_COST} BB/100 or more, and more "
        "than luck or the solver's error would. The brackets are 95% intervals.",
        quiet=True,
    )


def _prizes(result: Leaks) -> str:
    if payouts := result.search.payoffs.given.payouts:
        return f"{', '.join(f'{prize:g}' for prize in payouts)}. {KNOWN_PRIZES}"
    excused = result.search.spared
    spared = f" That spares {counted(excused, 'decision')} before the flop." if excused else ""
    return f"{UNKNOWN_PRIZES}{spared}"


def _before_the_flop(result: Leaks) -> str:
    said = counted(len(result.preflop), "decision")
    if tables := _tables(result):
        said += f", against {listing(tables, 3)}, solved with modelled flops"
    return f"{said}.{left_unmarked(result.unmarked[result.unmarked.street == 'preflop'])}"


def _after_the_flop(result: Leaks) -> str:
    sample = result.sample
    if not sample.pots:
        return "None has a decision of yours."
    said = f"{sample.drawn:,} of {counted(sample.pots, 'pot')}"
    said += f", with {counted(len(sample.marks), 'decision')}." if sample.drawn else "."
    if 0 < sample.drawn < sample.pots:
        said += " Large pots are drawn more often, and weighted back."
    return said + left_unmarked(result.unmarked[result.unmarked.street != "preflop"])


def _hint(result: Leaks) -> str:
    steps = []
    if len(result.mistakes):
        steps.append(f"review --hand-id {result.mistakes.hand_id.iloc[0]} says why")
    if result.ranked:
        steps.append("polarize app drills each leak")
    if result.sample.drawn < result.sample.pots:
        goes_on = result.sample.drawn and result.search.selection.store.file is not None
        steps.append(f"{'run it again' if goes_on else 'give more --minutes'} for more flops")
    if result.summary["game"] == Played.TOURNAMENT and result.summary["payoff"] == "chips":
        steps.append("give --payouts to mark by the prizes")
    if result.other_hands:
        steps.append("pick the other hands with --game")
    return f"Next: {', or '.join(steps)}." if steps else ""
