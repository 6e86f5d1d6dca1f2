"""What `review` and `leaks` say of the rake and the prizes that they mark by."""

from collections import Counter

from polarize.betting.payoffs import Rake
from polarize.core.errors import listing
from polarize.hands.marks.payoffs import GivenPayoffs

UNKNOWN_PRIZES = (
    "Not known, so the marks are in chips. At what may be a game's last table, a decision that is "
    "right under 50, 30, 20 (with three left, 65, 35) is no mistake."
)
CAUTION_AFTER_THE_FLOP = (
    "After the flop the marks are in chips, and at a last table a cautious choice is allowed the "
    "risk premium of ICM."
)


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
