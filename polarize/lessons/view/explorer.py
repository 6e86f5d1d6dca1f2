"""A rule and the solution, as two grids side by side."""

import numpy as np

from polarize.lessons.simplification import Simplification
from polarize.reports.packing import Data, packed
from polarize.strength.view import kinds_data


def rule_data(result: Simplification) -> Data:
    here, live = result.here, result.live
    return {
        "kind": "rule",
        "combos": live.tolist(),
        "probability": packed(here.probability[here.node.player, live]),
        "order": packed(result.hands.order),
        "lines": [hands for hands, _ in result.rule_in_words],
        "kinds": kinds_data(here.board),
        "actions": [
            {
                "name": name,
                "action": after.node.line[-1].move.value,
                "shares": packed(here.frequencies[place, live]),
                "ruled": packed(np.equal(result.chosen[live], place)),
            }
            for place, (name, after) in enumerate(zip(here.action_names, here.options, strict=True))
        ],
    }
