"""Fill polarize/equity/preflop_table.npz, and print the order of the classes for presets.py."""

import textwrap

import numpy as np

from polarize.core.cards import CLASS_NAMES, fitting
from polarize.equity.pairs import count_wins
from polarize.equity.preflop_table import BOARDS, EVERY_COMBO, FILE, STORED_COMBOS


def main() -> None:
    fits = fitting(EVERY_COMBO, EVERY_COMBO)
    wins = count_wins(EVERY_COMBO, (), ()) * fits
    ties = (BOARDS - wins - wins.T) * fits
    wins, ties = wins[STORED_COMBOS].astype(np.int32), ties[STORED_COMBOS].astype(np.int32)
    np.savez_compressed(FILE, wins=wins, ties=ties)
    best_first = np.argsort(-(wins + ties / 2).sum(axis=1))
    print(textwrap.fill(" ".join(CLASS_NAMES[best_first]), 100))


if __name__ == "__main__":
    main()
