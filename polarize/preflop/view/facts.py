"""What the preflop views share: the rules of a spot, and the assumption behind every result."""

from collections.abc import Iterator, Mapping

import pandas as pd

from polarize.core.cards import CLASS_NAMES
from polarize.preflop.rules import SIZE_NAMES, SOLVED, PreflopRules
from polarize.preflop.villains import Villain
from polarize.ranges.view import as_read, sized_range_text
from polarize.reports.blocks import Block, Facts, Heading, Text
from polarize.reports.shaping import class_means
from polarize.table.rules import TableRules

_WORDS = {
    "threebet": "3-bet",
    "fourbet": "4-bet",
    "call_shove": "call a shove",
    "cold_call": "cold call",
    "cold_fourbet": "cold 4-bet",
}
_IF_ALL_IN = {("open", "open_to"): "shove", ("fourbet", "threebet_to"): "call the shove"}


def in_words(name: str, rules: PreflopRules | TableRules | None = None) -> str:
    """Name a villain's range or a decision of the hero's. An all-in changes what some mean."""
    all_in = rules.all_in if isinstance(rules, PreflopRules) else None
    return _IF_ALL_IN.get((name, all_in or "")) or _WORDS.get(name, name)


def villain_facts(seat: str, villain: Villain) -> list[tuple[str, str]]:
    show = sized_range_text if villain.is_equilibrium else as_read
    ranges = [(f"  {in_words(action)}", show(held)) for action, held in villain.ranges.items()]
    return [(seat, villain.name), *ranges]


def the_other_side(villains: Mapping[str, Villain], rules: PreflopRules) -> Iterator[Block]:
    """For a page: what the villains do, in a part of its own and with each range's owner named."""
    yield Heading("What you are up against")
    for seat, villain in villains.items():
        first, *ranges = villain_facts(seat, villain)
        yield Facts([first, *((f"{seat}'s {label.strip()}", text) for label, text in ranges)])
    yield Facts([rules_fact(rules)])


def rules_fact(rules: PreflopRules) -> tuple[str, str]:
    sizes = ", ".join(
        f"{SIZE_NAMES[key]} {'all-in' if key == rules.all_in else format(size, 'g')}"
        for key, size in rules.sizes.items()
    )
    if rules.ante:
        sizes += f", ante {rules.ante:g}"
    share, cap = rules.rake
    capped = "" if cap is None else f" up to {cap:g}"
    rake = f"rake {100 * share:g}%{capped}" if share else "no rake"
    return "Sizes", f"{sizes}; {rake}"


def assumption(realization: str = "1") -> Text:
    if realization == SOLVED:
        return Text("Flops are valued by the model of solved flops that the table uses.", True)
    if realization != "1":
        return Text(f"Assumes no play after the flop, with the realization {realization}.", True)
    return Text(
        "Assumes no play after the flop, which undervalues suited connectors and overvalues weak "
        'offsuit hands. The realization "solved" corrects for that.',
        quiet=True,
    )


def by_class(hands: pd.DataFrame) -> pd.DataFrame:
    """Average a preflop table's EVs over the combos of each class."""
    evs = {name: class_means(hands, name, weight=None) for name in hands.filter(like="ev_")}
    return pd.DataFrame({"hand_class": CLASS_NAMES, **evs})
