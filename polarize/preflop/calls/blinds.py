"""`solve_small_blind`, `classic_equations` and `solve_button`."""

from polarize.core import checks, defaults
from polarize.core.errors import InputError
from polarize.files import paths
from polarize.preflop.button import ButtonSolution, button_tree
from polarize.preflop.classic import Equations, Formulas, need_a_classic_game
from polarize.preflop.inputs.rules import preflop_rules
from polarize.preflop.inputs.villains import VillainLike, read_spot
from polarize.preflop.small_blind import SmallBlindSolution
from polarize.preflop.villains import ROUNDING
from polarize.spots.ranges import RangeLike


def solve_small_blind(
    villain: VillainLike = defaults.VILLAINS["sb"]["villain"],
    *,
    call: RangeLike | None = None,
    threebet: RangeLike | None = None,
    shove: RangeLike | None = None,
    open_to: float | str | None = None,
    threebet_to: float | str | None = None,
    fourbet_to: float | str | None = None,
    stack: float | str | None = None,
    ante: float | str | None = None,
    rake: float | str | None = None,
    rake_cap: float | str | None = None,
    realization: float | paths.FilePath | None = None,
) -> SmallBlindSolution:
    """Return the best open, 4-bet and call-off ranges against a big blind, with table `hands`.

    `villain` is "example", "homework", "equilibrium", a TOML file or a mapping of ranges; `call`,
    `threebet` and `shove` replace its ranges. Any size may be the stack, or "allin". Nobody bets
    after the flop, unless `realization` allows for it. An exercise file as the villain also gives
    the sizes and costs that are left as None.
    """
    given = {"call": call, "threebet": threebet, "shove": shove}
    changes = {action: source for action, source in given.items() if source is not None}
    sizes = {"open_to": open_to, "threebet_to": threebet_to, "fourbet_to": fourbet_to}
    costs = {"ante": ante, "rake": rake, "rake_cap": rake_cap, "realization": realization}
    rules = {"stack": stack, **costs}
    (big_blind,), played = read_spot("sb", {"villain": villain}, sizes | rules, changes)
    return SmallBlindSolution(big_blind, played)


def classic_equations(
    c: float | str,
    r: float | str,
    s: float | str,
    e: float | str,
    b: float | str,
    f: float | str,
    v: float | str,
    *,
    open_to: float | str = defaults.SB.open_to,
    threebet_to: float | str = defaults.SB.threebet_to,
    fourbet_to: float | str = defaults.SB.fourbet_to,
    stack: float | str = defaults.SB.stack,
) -> Equations:
    """Return the preflop article's Equations 1 to 3, as printed and as corrected."""
    given = zip("crsebfv", (c, r, s, e, b, f, v), strict=True)
    shares = {name: checks.number(f"The share {name}", value, 0, 1) for name, value in given}
    if shares["c"] + shares["r"] > 1 + ROUNDING:
        raise InputError(f"c ({c}) and r ({r}) add up to more than 1. A hand cannot do both.")
    for part, whole in (("s", "r"), ("f", "b")):
        if shares[part] > shares[whole]:
            raise InputError(
                f"{part} ({shares[part]:g}) is above {whole} ({shares[whole]:g}). "
                "Only a hand that raised can go all-in."
            )
    sizes = {"open_to": open_to, "threebet_to": threebet_to, "fourbet_to": fourbet_to}
    rules = preflop_rules("sb", sizes | {"stack": stack})
    need_a_classic_game(rules)
    formulas = Formulas(shares["c"], shares["r"], shares["s"], rules.sizes)
    return Equations(formulas, {name: shares[name] for name in "ebfv"})


def solve_button(
    sb: VillainLike = defaults.VILLAINS["btn"]["sb"],
    bb: VillainLike = defaults.VILLAINS["btn"]["bb"],
    *,
    open_to: float | str | None = None,
    threebet_to: float | str | None = None,
    squeeze_to: float | str | None = None,
    cold_fourbet_to: float | str | None = None,
    fourbet_to: float | str | None = None,
    fourbet_bb_to: float | str | None = None,
    stack: float | str | None = None,
    ante: float | str | None = None,
    rake: float | str | None = None,
    rake_cap: float | str | None = None,
    realization: float | paths.FilePath | None = None,
) -> ButtonSolution:
    """Return the button's best play against two blinds, with tables `hands` and `decisions`.

    Nobody bets after the flop, unless `realization` allows for it. A villain may also be
    an exercise file. A size or a cost that is None is that file's, or else the command's default.
    """
    rules = {
        "open_to": open_to,
        "threebet_to": threebet_to,
        "squeeze_to": squeeze_to,
        "cold_fourbet_to": cold_fourbet_to,
        "fourbet_to": fourbet_to,
        "fourbet_bb_to": fourbet_bb_to,
        "stack": stack,
        "ante": ante,
        "rake": rake,
        "rake_cap": rake_cap,
        "realization": realization,
    }
    (small, big), played = read_spot("btn", {"sb": sb, "bb": bb}, rules)
    return ButtonSolution(small, big, played, button_tree(small, big, played))
