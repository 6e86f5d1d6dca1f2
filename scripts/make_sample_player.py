"""Write data/players/made.zip: a player who follows the six-max table but for two habits.

Run it from the project's folder, as: PYTHONPATH=tests python scripts/make_sample_player.py
"""

import zipfile

from made_hands import preflop_hands

import polarize
from polarize.core.cards import CLASS_NAMES
from polarize.table.solved import TableNode

HANDS = 2000


def habits(here: TableNode, cell: int) -> int | None:
    """It never opens a small pair, and the button calls an open with any offsuit ace."""
    name, seat = CLASS_NAMES[cell], here.solved.rules.seats[here.seat]
    if not here.node.entered and name[0] == name[1] and name[0].isdigit():
        return 0
    if seat == "btn" and here.node.raises == 1 and name[::2] == "Ao" and name[1].isdigit():
        return 1
    return None


if __name__ == "__main__":
    text, cost = preflop_hands(polarize.solve_table(), HANDS, habits)
    with zipfile.ZipFile("data/players/made.zip", "w") as archive:
        archive.writestr(zipfile.ZipInfo("model-made.txt"), text, zipfile.ZIP_DEFLATED)
    print(f"The habits cost {cost:.2f} BB/100.")
