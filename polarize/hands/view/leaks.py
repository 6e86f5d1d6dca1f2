"""`polarize leaks`."""

from collections import Counter
from collections.abc import Iterator

from polarize.core.errors import listing, shortened
from polarize.hands.hand import Played
from polarize.hands.leaks.grouping import FEWEST_FOR_A_LEAK, LEAST_COST, cost_interval
from polarize.hands.leaks.result import Leaks
from polarize.hands.view.hands import skipped_blocks
from polarize.hands.view.payoffs import CAUTION_AFTER_THE_FLOP, UNKNOWN_PRIZES, rake_fact
from polarize.hands.view.results import game_name
from polarize.reports.blocks import Block, Facts, Heading, Report, Table, Text
from polarize.reports.dispatch import view
from polarize.reports.words import counted, figure
from polarize.spots.view import fast_facts

FIRST_SCREEN, MOST_LISTED, MOST_MISTAKES = 5, 15, 5
MOST_CLASSES = 4
FEWEST_FLOPS = 30  # in a sample whose cost is told

_VERBS = {"allin": "go all-in"}


@view.register
def report(result: Leaks) -> Report:
    told = [(f"{rank}.", sentence(result, rank)) for rank in ranks(result)[:FIRST_SCREEN]]
    blocks: list[Block] = [Text(verdict(result)), *([Facts(told)] if told else [])]
    blocks += [*_others(result), *costliest(result), *coverage(result)]
    return Report(
        "Leaks",
        [*blocks, *skipped_blocks(result.left_out)],
        sortable=("mistakes",),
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
        who += ", marked " + (
            "by ICM before the flop" if has_prizes else "in chips for lack of prizes"
        )
    if not summary["marked"] and not sample.reviewed:
        return f"In {hands} {who}, no decision could be marked."
    if not summary["lost"]:
        return f"In {hands} {who}, no decision that was marked is a mistake."
    said = f"In {hands} {who}, mistakes cost "
    if sample.reviewed >= FEWEST_FLOPS or (sample.reviewed and sample.drawn == sample.pots):
        before, after = (_cost(summary[key]) for key in ("lost_preflop", "lost_postflop"))
        lost = _rate(summary["lost"], summary["low"], summary["high"])
        said += f"{lost}: {before} before the flop, and {after} after it."
    else:
        said += f"{_rate(*cost_interval(result.preflop, summary['hands']))} before the flop."
        if sample.reviewed:
            said += f" A sample of {counted(sample.reviewed, 'flop')} cannot price the rest."
    if not count:
        return f"{said} No kind of mistake is common and costly enough to be called a leak."
    return f"{said} {'One is a leak' if count == 1 else 'Mend these first'}:"


def sentence(result: Leaks, rank: int) -> str:
    leak = result.ranked[rank - 1]
    (_, story, street, kind, table), did = leak.setting, _VERBS.get(leak.did, leak.did)
    best = _VERBS.get(leak.best, leak.best)
    where = story if table else f"on the {street}, {story}"
    where += f" ({table})" if table and len(_tables(result)) > 1 else ""
    hands = f"with {kind} that" if table else f"with {kind}, where you"
    own = result.mistakes[result.mistakes.leak == rank]
    such = f", such as {', '.join(own.hand_class.unique()[:MOST_CLASSES])}" if table else ""
    return (
        f"{where[0].upper()}{where[1:]}, you {did} {hands} should {best}{such}. "
        f"You {did} {leak.frequency:.0%} of the time there, and the solution "
        f"{leak.solution_frequency:.0%}. That costs {_rate(leak.cost, leak.low, leak.high)}, from "
        f"{len(leak.mistakes):,} mistakes in {leak.chances:,} decisions. Costliest hands: "
        f"{', '.join(own.hand_id[:3])}."
    )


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
        yield Table(
            ["", "spot", "kind of hand", "did", "best", "times", "BB/100"],
            [
                [
                    f"{r.rank}.",
                    _spot(r.spot, r.street),
                    r.kind,
                    r.did,
                    r.best,
                    str(r.count),
                    _cost(r.cost),
                ]
                for r in others.itertuples()
            ],
            "><<<<",
        )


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
    goal = search.marker.goal
    rows += fast_facts(goal.fast and bool(result.sample.reviewed), goal.accuracy)
    if result.other_hands:
        left = counted(result.other_hands, "hand")
        rows.append(("Left out", f"{left} of another kind of game."))
    yield from (Heading("What was marked"), Facts(rows))
    yield Text(
        f"A leak is {FEWEST_FOR_A_LEAK} or more mistakes of one kind, which cost {LEAST_COST} "
        "BB/100 or more and are beyond what mixing as the solution does would give. Costs are "
        "against opponents who play the solution, and the brackets are 95% intervals.",
        quiet=True,
    )


def _prizes(result: Leaks) -> str:
    if payouts := result.search.payoffs.given.payouts:
        return (
            f"{', '.join(f'{prize:g}' for prize in payouts)}. A loss of prize equity is given in "
            f"the big blinds that it was worth to you. {CAUTION_AFTER_THE_FLOP}"
        )
    excused = result.search.preflop.excused
    spared = f" That spares {counted(excused, 'decision')} before the flop." if excused else ""
    return f"{UNKNOWN_PRIZES}{spared}"


def _before_the_flop(result: Leaks) -> str:
    search = result.search
    said = counted(len(result.preflop), "decision")
    if tables := _tables(result):
        said += f", against {listing(tables, 4)}, solved with modelled flops"
    left = [f"{count:,} {why}" for why, count in search.preflop.unmarked.most_common()]
    return f"{said}. Not marked: {'; '.join(left)}." if left else f"{said}."


def _after_the_flop(result: Leaks) -> str:
    sample = result.sample
    if not sample.pots:
        return "None. Only heads-up pots are reviewed."
    said = f"{sample.reviewed:,} of {counted(sample.pots, 'heads-up pot')}"
    if sample.drawn > sample.reviewed:
        said += f"; {sample.drawn - sample.reviewed:,} more had ranges that are not known"
    if not 0 < sample.drawn < sample.pots:
        return f"{said}."
    return f"{said}. Large pots are drawn more often, and weighted back."


def _hint(result: Leaks) -> str:
    steps = []
    after_the_flop = result.mistakes[result.mistakes.street != "preflop"]
    if len(after_the_flop):
        steps.append(f"review --hand-id {after_the_flop.hand_id.iloc[0]} says why")
    if result.sample.drawn < result.sample.pots:
        goes_on = result.sample.drawn and result.search.selection.store.file is not None
        steps.append(f"{'run it again' if goes_on else 'give more --minutes'} for more flops")
    if result.summary["game"] == Played.TOURNAMENT and result.summary["payoff"] == "chips":
        steps.append("give --payouts to mark by the prizes")
    if result.other_hands:
        steps.append("pick the other hands with --game")
    return f"Next: {', or '.join(steps)}." if steps else ""
