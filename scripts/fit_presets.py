"""Fit the preset ranges to played hands, and score them on files that were held out.

Usage: python scripts/fit_presets.py PATH... [--credit TEXT] [--write]

At each kind of choice, the log-odds of calling and of raising over folding are a smooth function of
the hand and of the two seats: a Gaussian process, of which this finds the most likely value. Give
it 100 BB six-max hands in which the cards of those who fold are known too.
"""

import argparse
import json
from collections import defaultdict
from itertools import combinations

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax, softmax

from polarize.core.arrays import Floats
from polarize.core.cards import (
    ACE,
    CLASS_COMBOS,
    CLASS_NAMES,
    CLASS_OF,
    CLASSES,
    COMBO_OF,
    HIGH,
    LOW,
)
from polarize.hands.hand import Hand
from polarize.hands.inputs.histories import Histories
from polarize.hands.statistics.choices import choices_in
from polarize.hands.statistics.habits import Habit, habits_of
from polarize.ranges.presets import (
    ACTIONS,
    CLASSES_BY_EQUITY,
    FITTED_FILE,
    POSITIONS,
    WRITTEN,
    Situation,
)
from polarize.ranges.range import Range

FOLDS = 5  # of the files, each held out in turn
STEP = 0.1  # of a weight
LEAST = 0.08  # a share below this is taken for a slip or a sample's noise
PAIRS = list(combinations(POSITIONS, 2))

Habits = dict[Situation, Habit]


def near(*features: Floats) -> Floats:
    """Return a likeness that falls off over a distance of 1 in the features."""
    return np.exp(-sum(np.subtract.outer(f, f) ** 2 for f in features) / 2)


def hand_likeness() -> tuple[Floats, Floats]:
    """Return the covariances of a broad trend over the classes, and of detail."""
    first = [combos[0] for combos in CLASS_COMBOS]
    high, low = HIGH[first] // 4.0, LOW[first] // 4.0
    pair, suited = (high == low) * 1.0, (HIGH[first] % 4 == LOW[first] % 4) * 1.0
    ace, gap = (high == ACE) * (1 - pair), np.minimum(high - low, 5) * (1 - pair)
    rarity = -np.log([(CLASSES_BY_EQUITY.index(name) + 2) / CLASSES for name in CLASS_NAMES])
    trends = np.array([high, low, pair, suited, ace, gap, rarity, pair * high])
    trends = (trends - trends.mean(axis=1, keepdims=True)) / trends.std(axis=1, keepdims=True)
    broad = 4 + trends.T @ trends + near(high / 5, low / 5, pair, suited, ace)
    return broad, near(high / 2.5, low / 2.5, 2 * pair, 1.5 * suited, ace)


def seat_likeness() -> Floats:
    """Seats are alike if the opener's are near, and the other is in the same blind or in none."""
    opener, other = (np.array([POSITIONS.index(pair[k]) for pair in PAIRS]) for k in range(2))
    small, big = ((other == POSITIONS.index(seat)) * 1.0 for seat in ("sb", "bb"))
    return near(opener / 3, other / 5, 1.2 * small, 2 * big, 0.7 * (opener == 4))


def root(covariance: Floats) -> Floats:
    values, vectors = np.linalg.eigh(covariance)
    return (vectors * np.sqrt(np.maximum(values, 0)))[:, values > 1e-4]


def smoothed(counts: Floats, seats_matter: float) -> Floats:
    """Turn counts [ACTIONS, PAIRS, CLASSES] into shares."""
    (broad, detail), seats = hand_likeness(), seat_likeness()
    parts = [
        (root(np.ones_like(seats)), root(4 * broad + 2 * detail)),
        (root(seats), root(seats_matter * (0.2 * broad + detail))),
    ]
    shapes = [(len(ACTIONS), left.shape[1], right.shape[1]) for left, right in parts]
    cut = np.prod(shapes[0])

    def logits(free: Floats) -> Floats:
        blocks = zip(parts, np.split(free, [cut]), shapes, strict=True)
        return sum(left @ block.reshape(shape) @ right.T for (left, right), block, shape in blocks)

    def loss(free: Floats) -> tuple[float, Floats]:
        logs = log_softmax(logits(free), axis=0)
        slope = np.exp(logs) * counts.sum(axis=0) - counts
        pulls = np.concatenate([(left.T @ slope @ right).ravel() for left, right in parts])
        return free @ free / 2 - (counts * logs).sum(), free + pulls

    start = np.zeros(cut + np.prod(shapes[1]))
    found = minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 3000})
    return softmax(logits(found.x), axis=0)


def situations(raises: int) -> list[Situation]:
    return [Situation(*(pair if raises == 2 else pair[::-1]), raises) for pair in PAIRS]


def counts_of(habits: Habits, raises: int) -> Floats:
    none = np.zeros((len(ACTIONS), CLASSES))
    found = [habits[s].counts[:, :CLASSES] if s in habits else none for s in situations(raises)]
    return np.stack(found, axis=1)


def in_steps(shares: Floats) -> Floats:
    """Return [2, ...] calls and raises in round numbers, which still add up to 1 at most."""
    shares = shares * (shares >= LEAST)
    shares = shares / shares.sum(axis=0)
    played, raised = (np.round(share / STEP) * STEP for share in (1 - shares[0], shares[2]))
    return np.array([played - raised, raised])


def fitted(habits: Habits) -> dict[str, Floats]:
    """Return every preset's weight for each class, as a share of all of its deals."""
    first = [combos[0] for combos in CLASS_COMBOS]
    weights = {name: Range.parse(text).weights[first] for name, text in WRITTEN.items()}
    for raises in (1, 2, 3):
        shares = in_steps(smoothed(counts_of(habits, raises), 1 / raises**2))
        if raises == 3:  # no spot has a 5-bet
            shares = shares[:1]
        for place, where in enumerate(situations(raises)):
            came = weights[where.earlier.preset_name("raise")] if where.earlier else 1
            for action, share in zip(ACTIONS[1:], shares[:, place], strict=False):
                weights.setdefault(where.preset_name(action), (came * share).round(2))
    return weights


def habits_in(hands: list[Hand]) -> Habits:
    return habits_of(
        (f"{where.name}:{action}", CLASS_NAMES[CLASS_OF[COMBO_OF[hand.dealt[player]]]], 1)
        for hand in hands
        for player, where, action in choices_in(hand)
        if player in hand.dealt
    )


def skills(by_file: list[list[Hand]]) -> dict[str, float]:
    """Return the Brier skill of the calls and 3-bets of an open, over one constant rate each."""
    errors = defaultdict(lambda: np.zeros(2))
    for fold in range(min(FOLDS, len(by_file))):
        kept = [hand for k, hands in enumerate(by_file) if k % FOLDS != fold for hand in hands]
        weights = fitted(habits_in(kept))
        counts = counts_of(habits_in([h for hands in by_file[fold::FOLDS] for h in hands]), 1)
        for action, taken in zip(ACTIONS[1:], counts[1:], strict=True):
            guess = np.array([weights[where.preset_name(action)] for where in situations(1)])
            others = counts.sum(axis=0) - taken
            rates = guess, taken.sum() / counts.sum()
            errors[action] += [(taken * (1 - p) ** 2 + others * p**2).sum() for p in rates]
    return {action: 1 - own / constant for action, (own, constant) in errors.items()}


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("paths", nargs="+")
    parser.add_argument("--credit", default="played hands", help="whose hands they are")
    parser.add_argument("--write", action="store_true", help="replace the package's presets")
    arguments = parser.parse_args()
    files = defaultdict(list)
    for hand in Histories(arguments.paths):
        files[hand.file].append(hand)
    for action, skill in skills(list(files.values())).items() if len(files) > 1 else ():
        print(f"Facing an open, the skill of each {action} on files held out is {skill:.3f}.")
    if arguments.write:
        every = fitted(habits_in([hand for hands in files.values() for hand in hands]))
        texts = {name: str(Range(w[CLASS_OF])) for name, w in every.items() if name not in WRITTEN}
        stored = {"fitted_to": arguments.credit, "ranges": texts}
        FITTED_FILE.write_text(json.dumps(stored, indent=1) + "\n")
