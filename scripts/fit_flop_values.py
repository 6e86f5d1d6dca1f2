"""Fit polarize/table/flop_values.npz to polarize's own solves, and print its error.

    pip install -e ".[fit]"
    python scripts/fit_flop_values.py FOLDER [--scheduler ADDRESS]

It takes about an hour and a quarter on two cores. All work is kept in the folder, so the same
command goes on after a stop. Each round solves some tables with the last round's model, solves
flops of the pots that they play, and fits again. The first round's tables pay equity alone.
"""

import argparse
import io
import pickle
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

import numpy as np
from flop_values import on_a_flop, spots
from flop_values.networks import Layers, fitted
from flop_values.on_a_flop import SolvedHands
from threadpoolctl import threadpool_limits

from polarize.core.arrays import Floats, group_means
from polarize.core.cards import CLASSES
from polarize.core.drafts import write_whole
from polarize.spots.cluster import on_a_cluster
from polarize.table import flop_values
from polarize.table.flop_shares import FlopTask, shares_of_the_pot
from polarize.table.flop_values import CLASS_TRAITS, DEEPEST, FlopModel, FlopSpots

Kept = TypeVar("Kept")


class Round(NamedTuple):
    """How much work one round does."""

    solves: int
    networks: int
    pairs: int  # of ranges, whose terms are averaged over the flops
    every: int  # 1 takes all the flops


ROUNDS = (Round(48, 1, 64, 7), Round(72, 2, 96, 5), Round(120, 4, 192, 1))
HELD_OUT_FLOPS = 8  # for each spot that is held out
DEPTHS = 4  # at which each pair of ranges is valued
HIDDEN, EPOCHS = (40, 24), 80
FLOPS = spots.all_flops()


def kept(file: Path, make: Callable[[], Kept]) -> Kept:
    if not file.exists():
        print("Making", file.name, flush=True)
        write_whole(file, pickle.dumps(make()))
    return pickle.loads(file.read_bytes())


def tasks_of(name: str, drawn: FlopSpots, held_out: bool) -> list[FlopTask]:
    tasks = []
    for place, (ranges, spr) in enumerate(zip(*drawn, strict=True)):
        rng = np.random.default_rng([place, *name.encode()])
        flop = FLOPS.drawn(rng, held_out)
        weights = np.array([spots.thinned(one, flop, rng) for one in ranges])
        tasks.append(FlopTask(f"{name}-{place}.npy", flop, weights, float(spr)))
    return tasks


def solved(tasks: Sequence[FlopTask], folder: Path, scheduler: str | None) -> list[SolvedHands]:
    left = [task for task in tasks if not (folder / task.name).exists()]
    if scheduler and left:
        answers = on_a_cluster(scheduler, shares_of_the_pot, left, lambda: None)
    else:
        answers = ((task, shares_of_the_pot(task)) for task in left)
    for count, (task, shares) in enumerate(answers, 1):
        np.save(stream := io.BytesIO(), shares)
        write_whole(folder / task.name, stream.getvalue())
        print(
            f"Solved {task.flop} at a depth of {task.spr:.1f}: {count} of {len(left)}", flush=True
        )
    return [on_a_flop.solved_hands(task, np.load(folder / task.name)) for task in tasks]


def terms_to_learn(
    networks: list[Layers], pool: spots.Pool, size: Round
) -> tuple[FlopSpots, Floats]:
    rng = np.random.default_rng(size.pairs)
    pairs, spr = spots.drawn_spots(pool, size.pairs, rng)
    variants = spr[:, None] * np.exp(rng.normal(0, 0.9, (size.pairs, DEPTHS)))
    variants = np.clip(np.c_[spr, variants[:, 1:]], spots.SHALLOWEST, DEEPEST)
    with threadpool_limits(1):  # the flops already share the cores
        return on_a_flop.over_the_flops(networks, pairs, variants, FLOPS, size.every)


def fit_model(drawn: FlopSpots, terms: Floats) -> FlopModel:
    of_spot, of_hand, probability = flop_values.inputs_of(drawn)
    terms = terms - (terms * probability).sum(axis=(1, 2), keepdims=True) / 2
    parts = (CLASS_TRAITS, of_spot[:, :, None], of_hand)
    inputs = np.concatenate([np.broadcast_to(p, (*terms.shape, p.shape[-1])) for p in parts], -1)
    targets = terms / flop_values.room_to_play(drawn.spr)[:, None, None]
    importance = 0.5 + (drawn.ranges > 0.05)
    settings = {"hidden_layer_sizes": HIDDEN, "activation": "tanh", "alpha": 0.002}
    rows = inputs.reshape(targets.size, -1), targets.ravel(), importance.ravel()
    return FlopModel(*fitted(*rows, EPOCHS, random_state=0, **settings))


def held_out_error(
    model: FlopModel, networks: list[Layers], held: FlopSpots, solves: list[SolvedHands]
) -> float:
    """Print and return the root mean square error in a class's share of the pot, within its range.

    A class's true term is taken as its mean over all flops by the networks, plus the mean of what
    they miss on the solved ones. Some luck is left in that, which counts against the model.
    """
    smooth = on_a_flop.over_the_flops(networks, held.ranges, held.spr[:, None], FLOPS, 1)[1]
    probability, errors = flop_values.inputs_of(held).probability, []
    print(
        f"{'held out':30}{'depth':>6}{'equity alone':>14}{'model':>8}{'luck':>8}{'OOP, off by':>13}"
    )
    for place, modelled in enumerate(model.terms(held)):
        own = solves[place * HELD_OUT_FLOPS : (place + 1) * HELD_OUT_FLOPS]
        missed, halves = _missed(networks, own), [_missed(networks, own[k::2]) for k in (0, 1)]
        true, weights = smooth[place] + missed, probability[place] / 2
        gaps = (true, modelled - true, (halves[0] - halves[1]) / 2)
        alone, error, luck = (float((weights * gap**2).sum() ** 0.5) for gap in gaps)
        bias = probability[place, 0] @ gaps[1][0]
        line, spr = spots.HELD_OUT_LINES[place], held.spr[place]
        print(f"{line:30}{spr:6.1f}{alone:14.1%}{error:8.1%}{luck:8.1%}{bias:+13.1%}")
        errors.append(error)
    return float(np.mean(np.square(errors)) ** 0.5)


def _missed(networks: list[Layers], solves: list[SolvedHands]) -> Floats:
    gaps = np.concatenate([one.terms - on_a_flop.predicted(networks, one) for one in solves])
    cells = np.concatenate([one.players * CLASSES + one.classes for one in solves])
    chances = np.concatenate([one.weights * one.met / one.weights.sum() for one in solves])
    return np.nan_to_num(group_means(cells, gaps, chances, 2 * CLASSES)).reshape(2, CLASSES)


def one_round(
    number: int, last: FlopModel | None, solves: list[SolvedHands], folder: Path, scheduler: str
) -> tuple[FlopModel, list[Layers], spots.Pool]:
    size = ROUNDS[number]
    pool = kept(folder / f"pool-{number}", lambda: spots.pool_of(last))
    drawn = spots.drawn_spots(pool, size.solves, np.random.default_rng(number))
    tasks = kept(folder / f"tasks-{number}", lambda: tasks_of(f"solve-{number}", drawn, False))
    solves += solved(tasks, folder, scheduler)
    networks = kept(
        folder / f"networks-{number}", lambda: on_a_flop.fit_networks(solves, size.networks)
    )
    terms = kept(folder / f"terms-{number}", lambda: terms_to_learn(networks, pool, size))
    return kept(folder / f"model-{number}", lambda: fit_model(*terms)), networks, pool


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--scheduler", help="the address of a Dask scheduler, for the solves")
    folder, scheduler = vars(parser.parse_args()).values()
    folder.mkdir(parents=True, exist_ok=True)
    model, solves = None, []
    for number in range(len(ROUNDS)):
        model, networks, pool = one_round(number, model, solves, folder, scheduler)
    held = spots.held_out_spots(pool)
    repeated = FlopSpots(*(np.repeat(one, HELD_OUT_FLOPS, axis=0) for one in held))
    tests = solved(tasks_of("held-out", repeated, True), folder, scheduler)
    error = held_out_error(model, networks, held, tests)
    FlopModel(model.weights, model.biases, error).save(flop_values.FILE)
    print(f"Wrote {flop_values.FILE.name}, from {len(solves)} solves. Its error is {error:.1%}.")


if __name__ == "__main__":
    main()
