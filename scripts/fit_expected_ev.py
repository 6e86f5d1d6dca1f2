"""Fit polarize/board/expected_ev.npz to polarize's own solves, and print how well it does.

    python scripts/fit_expected_ev.py FOLDER

It takes about 45 minutes on two cores. All work is kept in the folder, so the same command goes
on after a stop. The held-out spots share no pair of seats and no board with those fitted to.
"""

import argparse
import pickle
from collections.abc import Callable
from pathlib import Path

import numpy as np
from ev_samples import Sample, flop_and_turns, gain_over_frozen, solved, solved_turns

from polarize.atlas.flop_set import FLOP_SET
from polarize.betting.line import Line
from polarize.board.expected import FILE, Model, Seating, inputs_of
from polarize.board.index import profile_of
from polarize.core import defaults
from polarize.core.arrays import Floats
from polarize.core.cards import deck_without
from polarize.core.drafts import write_whole
from polarize.equity import heads_up
from polarize.spots import solves
from polarize.spots.arguments import SpotArguments

SEEDS = range(110)
HELD_OUT = ("btn-vs-bb", "hj-vs-co", "utg-vs-sb", "co-vs-btn")  # in every size of pot
TURNS_A_FLOP = 6
CENTRES = 500
WIDTH = 2.5  # of a bell, in standard deviations of all the inputs together
STRESSED = (3.2, 1.5, 1.0)  # the depth, the street and the lead, beside any other input
RIDGE, FLOP_WEIGHT = 2e-3, 4
REACH = 1.5  # times the furthest that a held-out spot is from a centre


def kept(file: Path, make: Callable[[], list[Sample]]) -> list[Sample]:
    if not file.exists():
        print("Making", file.name, flush=True)
        write_whole(file, pickle.dumps(make()))
    return pickle.loads(file.read_bytes())


def drawn(seed: int, folder: Path) -> list[Sample]:
    flop, *turns = kept(folder / f"flop-{seed}", lambda: flop_and_turns(seed))
    return [flop, *kept(folder / f"turns-{seed}", lambda: [*solved_turns(turns, seed)])]


def usual(flop: str) -> list[Sample]:
    """Return one of the 25 flops with the default ranges, and some turns after two checks."""
    arguments, depth = SpotArguments({"board": flop}), defaults.STACK / defaults.POT
    solution, real = solves.solved(spot := arguments.spot(), arguments.goal())
    rng, end = np.random.default_rng(spot.board), solution.at(Line.parse("xx"), ())
    turns = map(end.dealt, rng.choice(deck_without(spot.board), TURNS_A_FLOP, False).tolist())
    return [
        Sample("usual", spot.board, spot.weights, depth, gain_over_frozen(spot, real)),
        *(solved(Sample("usual", turn.board, turn.arrived, depth))[0] for turn in turns),
    ]


def measured(samples: list[Sample]) -> tuple[Floats, Floats, Floats]:
    """Return the inputs, OOP's polarizability EV, and its lead in the index."""
    inputs, leads = [], []
    for one in samples:
        found = heads_up.showdowns(one.weights, one.board)
        inputs.append(inputs_of(found, len(one.board), Seating(0, one.depth, one.may_lead)))
        oop, ip = (
            profile_of(found, p, defaults.BINS).figures()["polarizability"] for p in range(2)
        )
        leads.append(oop - ip)
    return np.array(inputs), np.array([one.gain for one in samples]), np.array(leads)


def fitted(inputs: Floats, gains: Floats) -> Model:
    """Ridge regression on bells around every flop and some of the turns."""
    is_a_flop = inputs[:, 1] == 1
    scale = WIDTH * np.sqrt(inputs.shape[1]) * inputs.std(axis=0)
    scale[: len(STRESSED)] /= STRESSED
    order = np.argsort(np.random.default_rng(0).random(len(inputs)) - is_a_flop)[:CENTRES]
    centres = (inputs[order] - inputs.mean(axis=0)) / scale
    model = Model(inputs.mean(axis=0), scale, centres, *np.zeros((3, 1)))
    bells, importance = model.bells(inputs), np.where(is_a_flop, FLOP_WEIGHT, 1)
    roughness = np.exp(-model.distances(inputs[order])) + 1e-7 * np.eye(CENTRES)
    normal = (bells.T * importance) @ bells + RIDGE * roughness
    return model._replace(weights=np.linalg.solve(normal, (bells.T * importance) @ gains))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    (folder := parser.parse_args().folder).mkdir(parents=True, exist_ok=True)
    samples = [one for seed in SEEDS for one in drawn(seed, folder)]
    others = [one for one in samples if one.spot.startswith(HELD_OUT)]
    usuals = [one for flop in FLOP_SET for one in kept(folder / flop, lambda f=flop: usual(f))]
    known = [one for one in samples if not one.spot.startswith(HELD_OUT)]
    model = fitted(*measured(known)[:2])
    print(f"Fitted to {len(known):,} solves, {sum(len(s.board) == 3 for s in known)} of flops.")
    print(f"{'held out':24}{'boards':>7}{'index':>8}{'expected':>10}{'error':>8}")
    errors, furthest = [], 0.0
    for cards, street in ((3, "flops"), (4, "turns")):
        misses = []
        for name, held in (("other spots'", others), ("the default", usuals)):
            inputs, gains, leads = measured([one for one in held if len(one.board) == cards])
            guesses = model.bells(inputs) @ model.weights
            index, expected = (np.corrcoef(one, gains)[0, 1] for one in (leads, guesses))
            error = np.sqrt(np.mean((guesses - gains) ** 2))
            print(f"{f'{name} {street}':24}{len(gains):7}{index:8.2f}{expected:10.2f}{error:8.2%}")
            misses += [*(guesses - gains)]
            furthest = max(furthest, model.distances(inputs).min(axis=1).max())
        errors.append(np.sqrt(np.mean(np.square(misses))))
    model = model._replace(furthest=np.array(REACH * furthest), errors=np.round(errors, 4))
    np.savez_compressed(FILE, **model._asdict())


if __name__ == "__main__":
    main()
