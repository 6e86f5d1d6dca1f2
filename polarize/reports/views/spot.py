"""What `solve` and `ev` say about the spot that they read."""

from itertools import groupby

from polarize.betting.rules import POSTFLOP, SEATS, Betting, Options
from polarize.betting.size import Size
from polarize.betting.spot import Spot
from polarize.reports.views.common import as_read, counted


def spot_facts(spot: Spot) -> list[tuple[str, str]]:
    betting = spot.tree.betting
    ranges = [
        (seat.upper(), as_read(held, weights.sum()))
        for seat, held, weights in zip(SEATS, spot.ranges, spot.weights, strict=True)
    ]
    locks = [
        ("Lock", f"{line} = {recipe.name.removeprefix('random | ')}")
        for line, recipe in spot.locks.items()
    ]
    return [*ranges, ("Stakes", _stakes(betting)), ("Tree", _tree(betting)), *locks]


def _stakes(betting: Betting) -> str:
    share, cap = betting.rake
    rake = f", rake {100 * share:g}%" + ("" if cap is None else f" up to {cap:g} bb")
    return f"pot {betting.pot:g} bb, {betting.stack:g} bb behind{rake if share else ''}"


def _tree(betting: Betting) -> str:
    names = POSTFLOP[-len(betting.streets) :]
    parts = []
    for (oop, ip), same in groupby(zip(betting.streets, names, strict=True), key=lambda s: s[0]):
        said = (
            _options(oop)
            if _options(oop) == _options(ip)
            else f"OOP {_options(oop)} and IP {_options(ip)}"
        )
        parts.append(f"{', '.join(name for _, name in same)}: {said}")
    donks = betting.donk and any(oop.donk_sizes != () for oop, _ in betting.streets)
    parts += ["no donk bets"] * (not donks and len(names) > 1)
    parts += [f"all-in from {betting.allin_threshold:.0%}"] * (betting.allin_threshold < 1)
    return "; ".join(parts)


def _options(options: Options) -> str:
    def listed(sizes: tuple[Size, ...]) -> str:
        return " or ".join(map(str, sizes))

    raises = f"{counted(options.raises, 'raise')} of {listed(options.raising)}"
    bets = f"bets {listed(options.bets)}" if options.bets else "no bets"
    return f"{bets}, {raises if options.raising else 'no raises'}"
