"""`solve_button`."""

from polarize.core import defaults
from polarize.files import paths
from polarize.preflop.button import ButtonSolution
from polarize.preflop.inputs.villains import VillainLike, read_spot
from polarize.preflop.kept_pots import button_tree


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
