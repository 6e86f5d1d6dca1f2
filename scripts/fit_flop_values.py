"""Fit polarize/table/flop_values.npz to polarize's own solves, and print its error.

    pip install -e ".[fit]"
    python scripts/fit_flop_values.py FOLDER [--scheduler ADDRESS]

It takes about an hour and a quarter on two cores. All work is kept in the folder, so the same
command goes on after a stop. Each round solves some tables with the model as it stands, solves
flops of the pots that they play, and fits again.
"""

import argparse
import io
import pickle
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeVar

import numpy as np
from flop_values import flops, network, pots, tables
from flop_values.holdings import all_holdings

from polarize.core.arrays import Floats
from polarize.core.board import Board
from polarize.core.drafts import write_whole
from polarize.jit.threads import in_threads
from polarize.spots.cluster import on_a_cluster
from polarize.table.flop_shares import FlopTask, terms_on_a_flop
from polarize.table.flop_values import FILE, FlopModel, Weights, shipped_model

Kept = TypeVar("Kept")

ROUNDS = ({2: 2600, 3: 520}, {2: 6000, 3: 800})  # solves, by the number of players
HELD_OUT_FLOPS = {2: 64, 3: 24}  # for each pot that is held out


class Trial(NamedTuple):
    """A pot that is held out, on flops that are held out too."""

    name: str
    kind: str
    tasks: list[FlopTask]


def kept(file: Path, make: Callable[[], Kept]) -> Kept:
    if not file.exists():
        print("Making", file.name, flush=True)
        write_whole(file, pickle.dumps(make()))
    return pickle.loads(file.read_bytes())


def tasks_of(number: int) -> list[FlopTask]:
    rng, played, tasks = np.random.default_rng(number), tables.pots_of(tables.solved_tables()), []
    for players, count in ROUNDS[number].items():
        own = [pot for pot in played if len(pot.ranges) == players]
        for flop in flops.dealt(count, rng, held_out=False):
            tasks.append(FlopTask(_seed(rng), _board(flop), *pots.drawn(own, rng)))
    return [tasks[place] for place in rng.permutation(len(tasks))]


def trials() -> list[Trial]:
    rng, found = np.random.default_rng(len(ROUNDS)), []
    for name, kind, ranges, betting in tables.held_out(tables.solved_tables()):
        dealt = flops.dealt(HELD_OUT_FLOPS[len(ranges)], rng, held_out=True)
        found.append(
            Trial(name, kind, [FlopTask(_seed(rng), _board(f), ranges, betting) for f in dealt])
        )
    return found


def _seed(rng: np.random.Generator) -> int:
    return int(rng.integers(2**62))


def _board(flop: int) -> Board:
    return Board(flops.FLOPS[flop].tolist())


def solved(tasks: Sequence[FlopTask], folder: Path, scheduler: str | None) -> list[network.Solved]:
    def file(task: FlopTask) -> Path:
        return folder / "solves" / f"{task.seed}.npy"

    left = [task for task in tasks if not file(task).exists()]
    if scheduler and left:
        answers = on_a_cluster(scheduler, terms_on_a_flop, left, lambda: None)
    else:
        answers = zip(left, in_threads(terms_on_a_flop, left), strict=True)
    for count, (task, terms) in enumerate(answers, 1):
        np.save(stream := io.BytesIO(), terms)
        write_whole(file(task), stream.getvalue())
        if count % 100 == 0:
            print(f"Solved {count:,} of {len(left):,} flops", flush=True)
    return [network.solved(task, np.load(file(task))) for task in tasks]


def errors_of(
    weights: Weights, tried: list[tuple[Trial, list[network.Solved]]], holdings: Floats
) -> dict[str, float]:
    """Print each pot's error, and return each kind's. The luck of its few flops is taken out."""
    squares = defaultdict(list)
    print(f"{'held out':60}{'equity alone':>13}{'as seen':>9}{'luck':>7}")
    for trial, solves in tried:
        modelled = FlopModel(weights, {}).terms(network.pots_of(trial.tasks[0]))[0][0]
        alone, seen, luck = network.errors_in(weights, solves, modelled, holdings)
        print(f"{trial.name:60}{alone:13.1%}{seen:9.1%}{luck:7.1%}")
        squares[trial.kind].append(np.square([alone, seen, luck]))
    errors = {}
    for kind, rows in squares.items():
        alone, seen, luck = np.mean(rows, axis=0) ** 0.5
        errors[kind] = float(max(seen**2 - luck**2, 0) ** 0.5)
        print(f"{kind:60}{alone:13.1%}{seen:9.1%}{luck:7.1%}  so {errors[kind]:.1%}")
    return errors


def ship(model: FlopModel) -> None:
    model.save(FILE)
    shipped_model.cache_clear()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--scheduler", help="the address of a Dask scheduler, for the solves")
    folder, scheduler = vars(parser.parse_args()).values()
    (folder / "solves").mkdir(parents=True, exist_ok=True)
    holdings, solves = kept(folder / "holdings", all_holdings), list[network.Solved]()
    for number in range(len(ROUNDS)):
        tasks = kept(folder / f"tasks-{number}", partial(tasks_of, number))
        solves += solved(tasks, folder, scheduler)
        weights = kept(folder / f"weights-{number}", partial(network.fitted, solves, holdings))
        ship(FlopModel(network.shipped(weights), shipped_model().errors))
    tried = [(one, solved(one.tasks, folder, scheduler)) for one in kept(folder / "trials", trials)]
    ship(model := FlopModel(network.shipped(weights), errors_of(weights, tried, holdings)))
    print(f"Wrote {FILE.name}, from {len(solves):,} solves. Its error is {model.error:.1%}.")


if __name__ == "__main__":
    main()
