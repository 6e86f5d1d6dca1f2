"""`solve_button`."""

from polarize.analyses.preflop_arguments import VillainLike, read_villain, terms_of
from polarize.core import defaults
from polarize.preflop.button import ButtonSolution, solve_tree
from polarize.storage import paths


def solve_button(
    sb: VillainLike = defaults.VILLAINS["btn"]["sb"],
    bb: VillainLike = defaults.VILLAINS["btn"]["bb"],
    *,
    open_to: float | str = defaults.BTN.open_to,
    threebet_to: float | str = defaults.BTN.threebet_to,
    squeeze_to: float | str = defaults.BTN.squeeze_to,
    cold_fourbet_to: float | str = defaults.BTN.cold_fourbet_to,
    fourbet_to: float | str = defaults.BTN.fourbet_to,
    fourbet_bb_to: float | str = defaults.BTN.fourbet_bb_to,
    stack: float | str = defaults.BTN.stack,
    rake: float | str = defaults.RAKE,
    rake_cap: float | str | None = None,
    realization: float | paths.FilePath = defaults.REALIZATION,
) -> ButtonSolution:
    """Return the button's best play against two blinds, with tables `hands` and `decisions`.

    Nobody bets after the flop, unless `realization` allows for it.
    """
    terms = {
        "open_to": open_to,
        "threebet_to": threebet_to,
        "squeeze_to": squeeze_to,
        "cold_fourbet_to": cold_fourbet_to,
        "fourbet_to": fourbet_to,
        "fourbet_bb_to": fourbet_bb_to,
        "stack": stack,
        "rake": rake,
        "rake_cap": rake_cap,
        "realization": realization,
    }
    spot = read_villain(sb), read_villain(bb), terms_of("btn", terms)
    return ButtonSolution(*spot, solve_tree(*spot))
