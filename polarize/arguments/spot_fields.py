"""The reverse of reading a spot: the arguments, as text, that would give it again."""

from polarize.betting.rules import POSTFLOP, SEATS, TREES, Betting, streets_of
from polarize.core import defaults
from polarize.core.errors import warn
from polarize.ranges.filters import Recipe
from polarize.solver.solved import SolvedSpot


def fields_of(solved: SolvedSpot) -> dict[str, str]:
    spot, betting = solved.spot, solved.spot.tree.betting
    share, cap = betting.rake
    return {
        "board": str(spot.board),
        **{seat: str(held) for seat, held in zip(SEATS, spot.ranges, strict=True)},
        "pot": f"{betting.pot:.12g}",
        "stack": f"{betting.stack:.12g}",
        "rake": f"{100 * share:g}%" if share else "",
        "rake_cap": "" if cap is None else f"{cap:g}",
        "accuracy": f"{100 * solved.accuracy:g}%",
        **{f"lock {line}": _as_text(recipe) for line, recipe in spot.locks.items()},
        **_tree_of(betting),
    }


def _as_text(recipe: Recipe) -> str:
    return " | ".join([str(recipe.whole), *(one.text for one in recipe.filters)])


def _tree_of(betting: Betting) -> dict[str, str]:
    rules = betting.streets, betting.donk, betting.allin_threshold
    for name, tree in TREES.items():
        if rules == (streets_of(tree, len(betting.streets)), tree.donk, tree.allin_threshold):
            return {"tree": name}
    every = [options for both in betting.streets for options in both]
    if any(oop != ip for oop, ip in betting.streets) or len({one[1:] for one in every}) > 1:
        warn("The form cannot hold all of this solution's sizes, so solving again would differ.")
    return {"tree": defaults.TREE, **tree_fields(betting)}


def tree_fields(betting: Betting) -> dict[str, str]:
    """Return a tree's sizes as the form has them, which are OOP's."""
    own = [oop for oop, _ in betting.streets]
    bets = {
        f"{street}_bet": ", ".join(map(str, options.bets)) or "none"
        for street, options in zip(POSTFLOP[-len(own) :], own, strict=True)
    }
    return bets | {
        "raise_": ", ".join(map(str, own[0].raising)),
        "raises": str(own[0].raises),
        "donk": "yes" if betting.donk else "no",
        "allin_threshold": f"{100 * betting.allin_threshold:g}%",
    }
