"""What `review` and `leaks` say of what they mark by, and of what they could not mark."""

from collections import Counter

import pandas as pd

from polarize.betting.payoffs import Rake
from polarize.core.errors import listing
from polarize.hands.marks.payoffs import GivenPayoffs

UNKNOWN_PRIZES = (
    "Not known, so the marks are in chips. At what may be a game's last table, a decision that is "
    "right under 50, 30, 20 (with three left, 65, 35) is no mistake."
)
KNOWN_PRIZES = "A loss of prize equity is given in the big blinds that it was worth to you."


def left_unmarked(unmarked: pd.DataFrame) -> str:
    counts = unmarked.groupby("reason")["count"].sum().sort_values(ascending=False)
    said = "; ".join(f"{count:,} {why}" for why, count in counts.items())
    return f" Not marked: {said}." if said else ""


def ranges_fact(against: str) -> tuple[str, str]:
    if against == "pool":
        return "Against", "The pool's ranges, inferred from its frequencies in these hands."
    return "Against", "The solution's ranges, or the pool's where the solution lacks an action."


def rake_fact(rakes: Counter[Rake], given: GivenPayoffs) -> tuple[str, str]:
    named = [_named(rake) for rake, _ in rakes.most_common()]
    if given.rake is not None:
        return "Rake", f"{named[0].capitalize()}, as given."
    if named == [_named(Rake())]:
        return "Rake", "None, since no flop in these hands paid any."
    by_stake = ", by stake" if len(named) > 1 else ""
    but = "" if given.cap is None else ", with your cap"
    return "Rake", f"What these hands paid{by_stake}{but}: {listing(named, 4)}."


def _named(rake: Rake) -> str:
    cap = "with no cap" if rake.cap is None else f"up to {rake.cap:g} bb"
    return f"{100 * rake.share:g}% {cap}" if rake.share else "none"
