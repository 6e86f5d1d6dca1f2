"""What the preflop views share: the terms of a spot, and the assumption behind every result."""

from polarize.preflop.terms import SIZE_NAMES, Terms
from polarize.preflop.villains import Villain
from polarize.reports.blocks import Text
from polarize.reports.views.common import as_read


def villain_facts(seat: str, villain: Villain) -> list[tuple[str, str]]:
    ranges = [(f"  {action}", as_read(held)) for action, held in villain.ranges.items()]
    return [(seat, villain.name), *ranges]


def terms_fact(terms: Terms) -> tuple[str, str]:
    sizes = ", ".join(f"{SIZE_NAMES[key]} {size:g}" for key, size in terms.sizes.items())
    cap = "" if terms.rake_cap is None else f" up to {terms.rake_cap:g}"
    return "Sizes", f"{sizes}; " + (f"rake {100 * terms.rake:g}%{cap}" if terms.rake else "no rake")


def assumption(realization: str = "1") -> Text:
    if realization != "1":
        return Text(f"Assumes no play after the flop, with the realization {realization}.", True)
    return Text(
        "Assumes no play after the flop, which undervalues suited connectors and overvalues weak "
        "offsuit hands. A realization by class corrects for that.",
        quiet=True,
    )
