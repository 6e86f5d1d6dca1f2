"""Why one preflop action beats another, in the figures that a student would work out."""

from functools import cache

import numpy as np

from polarize.core.arrays import Floats
from polarize.core.cards import CLASS_NAMES, CLASS_OF, CLASSES
from polarize.preflop.decisions import Decisions


class Reasons:
    """Explains the choices at one decision, to which the hero brings the share `arrives`."""

    def __init__(self, tree: Decisions, name: str, arrives: Floats) -> None:
        self._here, self._arrives = tree[name], arrives
        later = (spot for spot in tree.values() if spot.after == name)
        self._shove = None if name == "open" else next(later, None)
        self._sums = cache(self._sum_all)

    def __call__(self, cell: int, one: int, other: int) -> str:
        """Compare two actions for a class. An action's EV is linear in its equity at showdown."""
        passive, active = ([*self._here.ev][action] for action in sorted((one, other)))
        sums = {key: float(figures[cell]) for key, figures in self._sums(passive, active).items()}
        hand, gain, pots = CLASS_NAMES[cell], sums["gain"], sums["pots"]
        if sums.get("bluff", 0) > 0:
            folds = 1 - sums["shoved"] / sums["chance"]
            return f"the villain folds {folds:.0%} to {hand}'s 4-bet, which pays even as a bluff"
        if pots <= 0:
            verb = "wins" if gain > 0 else "loses"
            return f"{hand}'s raise is never called, and {verb} {abs(gain) / sums['chance']:.2f} bb"
        has = sums["won"] / pots
        needs = has - gain / pots
        digits = 0 if abs(has - needs) > 0.015 else 1
        where = " when called" if active == "raise" else ""
        where = " against the shove" if "bluff" in sums else where
        beyond = " to beat a call" if passive == "call" else ""
        needed = "gains whatever its equity" if needs <= 0 else f"needs {needs:.{digits}%}{beyond}"
        needed = "would lose even with 100%" if needs > 1 else needed
        return f"{hand} has {has:.{digits}%}{where} and {needed}"

    def _sum_all(self, passive: str, active: str) -> dict[str, Floats]:
        here, shove = self._here, self._shove
        gain = here.chance * (here.ev[active] - here.ev[passive])
        figures = {"chance": here.chance, "gain": gain}
        if active == "raise" and shove is not None:  # a 4-bet goes on to call the shove, or to fold
            stacking_off, bluff = (
                gain + np.nan_to_num(shove.chance * (shove.ev[then] - shove.best_ev))
                for then in ("call", "fold")
            )
            figures |= {"gain": stacking_off, "bluff": bluff, "shoved": shove.chance}
            showdown = shove.showdowns["call"]
        else:
            showdown = here.showdowns[active]
        figures |= {"pots": showdown.pots, "won": showdown.won}
        return {
            key: np.bincount(CLASS_OF, np.nan_to_num(values) * self._arrives, CLASSES).astype(float)
            for key, values in figures.items()
        }
