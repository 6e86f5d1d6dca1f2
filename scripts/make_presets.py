"""Write the presets that come from the six-max table with rake. It takes some seconds.

A solve picks sharply among actions of nearly equal worth. A preset mixes those, as players do:
each is taken the more often, the less it loses, and a close hand calls an open.
"""

import json

import numpy as np

from polarize import Range, solve_table
from polarize.core.arrays import Floats
from polarize.core.cards import CLASS_OF
from polarize.equity.class_odds import class_means
from polarize.ranges.presets import SOLVED_FILE, WRITTEN
from polarize.spots.tables.ranges import preset_lines
from polarize.table.solved import TableNode

# Shares of the pot after a call. The softness is a loss that makes an action e times rarer.
SOFTNESS, LATER_SOFTNESS = 0.015, 0.004  # against an open, and against a later raise
BENEFIT_OF_THE_DOUBT = 0.012  # for a call of an open: about the model's error there
SOLUTIONS_PART, SELDOM, STEP = 0.3, 0.16, 0.1


def frequencies(here: TableNode) -> Floats:
    losses, is_an_open = here.losses / here.options[1].state.pot, here.node.raises == 1
    losses[1] -= BENEFIT_OF_THE_DOUBT * is_an_open
    odds = np.exp(-losses / (SOFTNESS if is_an_open else LATER_SOFTNESS))
    mixed = (1 - SOLUTIONS_PART) * odds / odds.sum(axis=0) + SOLUTIONS_PART * here.play.frequency
    mixed *= mixed > SELDOM
    edges = np.cumsum(mixed / mixed.sum(axis=0), axis=0)
    return np.diff(STEP * np.round(edges / STEP), axis=0, prepend=0)


def presets() -> dict[str, Floats]:
    """Return each one's weights by class, as shares of all of a class's deals."""
    table, lines = solve_table(rake=0.05, rake_cap=0.6).solved, preset_lines()[0]
    by_line = {
        lines[name]: class_means(Range.parse(text).weights) for name, text in WRITTEN.items()
    }
    for line in sorted(lines.values(), key=len):
        after = table.node(table.path(line))
        here, came = after.parent, by_line.get(line[:-2], 1.0)
        by_line.setdefault(line, came * frequencies(here)[here.options.index(after.node)])
    return {name: by_line[line].round(2) for name, line in lines.items() if name not in WRITTEN}


if __name__ == "__main__":
    texts = {name: str(Range(weights[CLASS_OF])) for name, weights in presets().items()}
    SOLVED_FILE.write_text(json.dumps(texts, indent=1) + "\n")
