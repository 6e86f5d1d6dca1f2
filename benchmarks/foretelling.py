"""Hold the table, the presets and a pool against played hands in which every card is known.

Usage: python benchmarks/foretelling.py table HISTORIES [PLAYER]
       python benchmarks/foretelling.py pool ZIP

The histories should be of six-max at about 100 big blinds. For a pool, every other file of the zip
makes the profile, and the rest are foretold.
"""

import sys
import tempfile
import zipfile
from collections import defaultdict
from collections.abc import Callable, Mapping
from pathlib import Path

import numpy as np

from polarize import TableSolution, read_hands, solve_table
from polarize.core.arrays import Floats
from polarize.core.cards import CLASS_NAMED, CLASSES
from polarize.equity.class_odds import class_means
from polarize.hands.statistics.pool_counts import decisions_in
from polarize.ranges.presets import ACTIONS, POSITIONS, Situation
from polarize.ranges.text import preset_weights
from polarize.table.pool import PoolSpot
from polarize.table.solved import TableNode

Choices = Mapping[PoolSpot, Floats]  # [fold call raise, 169] counts
KINDS = ("first in", "vs an open")
RAKED = {"rake": 0.05, "rake_cap": 0.6}


def choices_in(histories: object, whose: str, player: str | None = None) -> Choices:
    counts = defaultdict(lambda: np.zeros((len(ACTIONS), CLASSES)))
    for betting, *seats, held in read_hands(histories, player=player).selection.rows(f"""
            SELECT any_value(preflop), list(position ORDER BY place), list(stack_bb ORDER BY place),
                list(if({whose}, hand_class, NULL) ORDER BY place)
            FROM seated WHERE NOT straddled GROUP BY hand"""):
        for seat, spot, kind in decisions_in(betting, *seats):
            if held[seat] and spot.facing in KINDS and _is_at_a_table(spot):
                counts[spot][kind, CLASS_NAMED[held[seat]]] += 1
    return counts


def _is_at_a_table(spot: PoolSpot) -> bool:
    order = [POSITIONS.index(seat) for seat in (spot.opener, spot.seat) if seat in POSITIONS]
    return order == sorted(set(order)) != [] and (spot.seat, spot.facing) != ("bb", "first in")


def node_of(table: TableSolution, spot: PoolSpot) -> TableNode:
    return table.at(spot.opener and f"{spot.opener} raise", spot.seat).here


def by_kind(here: TableNode, rows: Floats, lacking: float = 0.0) -> Floats:
    found = np.full((len(ACTIONS), CLASSES), lacking)
    found[[here.node.kind_of(after) for after in here.options]] = rows
    return found


def skills(choices: Choices, foretell: Callable[[PoolSpot], Floats], kind: str) -> list[float]:
    """Return Brier skills: for the choices, for the classes' frequencies, for calls and for raises.

    The first two are over each decision's own constant rates, and the others over one for all.
    """
    spots = [spot for spot in choices if spot.facing == kind]
    taken, chances = (np.array([*map(of, spots)]) for of in (choices.get, foretell))
    dealt = taken.sum(axis=1, keepdims=True)
    own, common = (taken.sum(a, keepdims=True) / dealt.sum(a, keepdims=True) for a in (2, (0, 2)))

    def by_action(chance: Floats) -> Floats:
        return (taken * (1 - chance) ** 2 + (dealt - taken) * chance**2).sum(axis=(0, 2))

    def by_class(chance: Floats) -> float:
        return (dealt * (taken / np.maximum(dealt, 1) - chance) ** 2).sum()

    return [
        1 - by_action(chances).sum() / by_action(own).sum(),
        1 - by_class(chances) / by_class(own),
        *1 - (by_action(chances) / by_action(common))[1:],
    ]


def show(name: str, choices: Choices, foretell: Callable[[PoolSpot], Floats]) -> None:
    first_in, facing = (skills(choices, foretell, kind) for kind in KINDS)
    print("|", name, *(f"| {figure:.2f}" for figure in (*first_in[:2], *facing)), "|")


def as_it_plays(table: TableSolution) -> Callable[[PoolSpot], Floats]:
    return lambda spot: by_kind(here := node_of(table, spot), here.unadapted.frequency)


def by_the_presets(spot: PoolSpot) -> Floats:
    names = map(Situation(spot.seat, spot.opener, int(bool(spot.opener))).preset, ACTIONS[1:])
    rows = np.array([class_means(preset_weights(n)) if n else np.zeros(CLASSES) for n in names])
    rows /= np.maximum(rows.sum(axis=0), 1)
    return np.r_[[1 - rows.sum(axis=0)], rows]


def the_table(histories: str, player: str | None = None) -> None:
    choices, table = choices_in(histories, "mine", player), solve_table()
    show("The table, with no rake", choices, as_it_plays(table))
    show("The presets", choices, by_the_presets)
    lost = {kind: np.zeros(2) for kind in KINDS}
    for spot, taken in choices.items():
        losses = by_kind(here := node_of(table, spot), here.losses, lacking=np.nan)
        lost[spot.facing] += np.nansum(taken * losses), taken[~np.isnan(losses)].sum()
    for kind, (loss, count) in lost.items():
        print(f"| Lost by a choice {kind} | {loss / count:.4f} BB, over {count:,.0f} |")


def a_pool(archive: str) -> None:
    with tempfile.TemporaryDirectory() as folder, zipfile.ZipFile(archive) as files:
        counted, foretold, profile = (Path(folder, name) for name in ("a", "b", "pool.toml"))
        for place, name in enumerate(sorted(files.namelist())):
            files.extract(name, foretold if place % 2 else counted)
        read_hands(counted, profile=profile)
        choices = choices_in(foretold, "NOT mine")
        show("The table, with no rake", choices, as_it_plays(solve_table()))
        show("The pool, with no rake", choices, as_it_plays(solve_table(profile=profile)))
        show("The pool, raked", choices, as_it_plays(solve_table(profile=profile, **RAKED)))


if __name__ == "__main__":
    print("| Brier skill | first in | by class | against an open | by class | call | 3-bet |")
    {"table": the_table, "pool": a_pool}[sys.argv[1]](*sys.argv[2:])
