"""The reverse of reading a spot: the arguments, as text, that would give it again."""

import math

from polarize.betting.payoffs import Rake
from polarize.betting.preset_spots import SPOTS, seat_names
from polarize.betting.rules import POSTFLOP, TREES, Betting
from polarize.betting.size import RAISES
from polarize.core import defaults
from polarize.core.errors import warn
from polarize.ranges.filters import Recipe, as_typed
from polarize.ranges.formats import from_text
from polarize.ranges.range import Range
from polarize.solver.solved import SolvedSpot


def fields_of(solved: SolvedSpot) -> dict[str, str]:
    spot, betting = solved.spot, solved.spot.tree.betting
    (share, cap), names = betting.rake, seat_names(spot.ranges)
    return {
        "board": str(spot.board),
        **{seat: _range_text(held) for seat, held in zip(spot.seats, spot.ranges, strict=True)},
        "seats": ",".join(names) if names[0] != "OOP" else "",
        "pot": f"{betting.pot:.12g}",
        **_stacks_and_prizes(betting),
        "rake": f"{100 * share:g}%" if share else "",
        "rake_cap": "" if cap is None else f"{cap:g}",
        "accuracy": f"{100 * solved.accuracy:g}%",
        **{f"lock {line}": _as_text(recipe) for line, recipe in spot.locks.items()},
        **{f"{kind} {where}": _as_text(hands) for kind, where, hands in spot.loose_locks},
        **_tree_of(betting),
    }


def _stacks_and_prizes(betting: Betting) -> dict[str, str]:
    lists = (
        {"stack": betting.stacks[:1]}
        if len(set(betting.stacks)) == 1
        else {"stacks": betting.stacks}
    )
    if prizes := betting.prizes:
        lists |= {"payouts": prizes.tournament.payouts, "others": prizes.tournament.others}
        if prizes.bounties:
            lists |= {"bounties": prizes.bounties, "bounty_paid": (prizes.bounty_paid,)}
    return {key: ",".join(f"{one:.12g}" for one in amounts) for key, amounts in lists.items()}


def _range_text(held: Range) -> str:
    """A preset goes by the name that the preset spots have for it, if its hands are still those."""
    if held.format != "preset":
        return str(held)
    names = {name for spot in SPOTS.values() for name in spot.ranges if name[:3] == held.name[:3]}
    likeliest = sorted(names, key=lambda name: (name != held.name, name))
    return next((name for name in likeliest if from_text(name).whole == held), str(held))


def _as_text(recipe: Recipe) -> str:
    return as_typed(" | ".join([str(recipe.whole), *(one.text for one in recipe.filters)]))


def _tree_of(betting: Betting) -> dict[str, str]:
    players = len(betting.stacks)
    shape = betting._replace(pot=1.0, stacks=(math.inf,) * players, rake=Rake(), prizes=None)
    for name, tree in TREES.items():
        if shape == tree.betting(len(betting.streets), players):
            return {"tree": name}
    every = [options for both in betting.streets for options in both]
    only_in_files = any(
        one.allin_under
        or one.donk_sizes is not None
        or {size.unit for size in one.raising} - {*RAISES}
        for one in every
    )
    is_uneven = (
        any(len(set(each)) > 1 for each in betting.streets)
        or betting.folded
        or len({o[1:] for o in every}) > 1
    )
    if only_in_files or is_uneven:
        warn("The form cannot hold all of this solution's sizes, so solving again would differ.")
    return {"tree": defaults.TREE, **tree_fields(betting)}


def tree_fields(betting: Betting) -> dict[str, str]:
    """Return a tree's sizes as the form has them, which are OOP's."""
    own = [oop for oop, *_ in betting.streets]
    bets = {
        f"{street}_bet": ", ".join(map(str, options.bets)) or "none"
        for street, options in zip(POSTFLOP[-len(own) :], own, strict=True)
    }
    return bets | {
        "raise_": ", ".join(map(str, own[0].raising)),
        "raises": str(own[0].raises),
        "allin_raise": "yes" if betting.allin_raise else "no",
        "donk": "yes" if betting.donk else "no",
        "allin_threshold": f"{100 * betting.allin_threshold:g}%",
    }
