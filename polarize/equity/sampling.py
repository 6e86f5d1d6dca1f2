"""Estimate equity from random deals. Each block has its own seed, so threads change nothing."""

import numpy as np

from polarize.core.arrays import Flags, Floats, Ints, ratio
from polarize.core.cards import COMBOS, Cards, bits_of, deck_without
from polarize.core.errors import warn
from polarize.equity.dealer import DealingPlan, crowded_plan, plain_plan
from polarize.equity.ranking import Field, field_of, read_board
from polarize.equity.shares import Shares
from polarize.jit.compiling import inner_kernel, kernel
from polarize.jit.threads import in_threads, slices

DEFAULT_SAMPLES = 1_000_000  # a share's deviation is at most 1/2, so the error is at most 0.05%
FEWEST_SAMPLES = 1_000
SAMPLES_PER_BATCH = 25_000
CROWDED_TRIES = 12_000_000  # some seconds, since a crowded plan is too large for the cache
CROWDED_BELOW = 0.02
NO_LIMIT = 2**62


def sample(
    weights: Floats, live: Flags, board: Cards, dead: Cards, samples: int | None, seed: int
) -> Shares:
    field, deck = field_of(np.arange(COMBOS)), deck_without(board + dead)
    known = np.array(board, dtype=np.uint8)

    def draw(plan: DealingPlan, stream: int, wanted: int, tries: int) -> tuple[Floats, Floats, int]:
        random = np.random.default_rng([seed, stream])
        return _draw(random, plan, field, known, bits_of(board), deck, wanted, tries)

    def success_rate(plan: DealingPlan, tries: int) -> float:
        by_hand, _, tried = draw(plan, 0, 2000, tries)
        return float(max(by_hand[0, 0].sum(), 1) / tried)

    plan = plain_plan(weights * live)
    usual = DEFAULT_SAMPLES
    if (rate := success_rate(plan, 100_000)) < CROWDED_BELOW:
        plan = crowded_plan(weights * live)
        rate = success_rate(plan, 1_000_000)
        usual = int(np.clip(rate * CROWDED_TRIES, FEWEST_SAMPLES, DEFAULT_SAMPLES))
    if samples is None and usual < DEFAULT_SAMPLES:
        warn(
            f"These ranges rarely fit together, so only {usual:,} deals are drawn. "
            "Ask for more samples to lower the standard error."
        )
    samples = samples or usual
    batches = list(
        enumerate(slices(samples, int(np.clip(rate * 5e5, 10, SAMPLES_PER_BATCH))), start=1)
    )
    by_hand, by_player = np.zeros((2, len(weights), COMBOS)), np.zeros((3, len(weights)))
    for more_by_hand, more_by_player, _ in in_threads(
        lambda batch: draw(plan, batch[0], batch[1].stop - batch[1].start, NO_LIMIT),
        batches,
        "Sampling deals",
    ):
        by_hand += more_by_hand
        by_player += more_by_player
    dealt, won = by_hand
    win, tie, square = by_player / samples
    variance = np.maximum(square - (won.sum(axis=1) / samples) ** 2, 0)
    error = np.sqrt(ratio(variance, samples - 1))
    return Shares(live, dealt / samples, ratio(won, dealt), win, tie, error, samples)


@kernel
def _draw(
    random: np.random.Generator,
    plan: DealingPlan,
    field: Field,
    known: Ints,
    known_bits: int,
    deck: Ints,
    wanted: int,
    tries: int,
) -> tuple[Floats, Floats, int]:
    """Return (dealt, share) by player and combo, (wins, ties, share²) by player, and the tries."""
    players = len(plan.players)
    by_hand, by_player = np.zeros((2, players, COMBOS)), np.zeros((3, players))
    hands, strength = np.empty(players, np.int64), np.empty(players, np.int64)
    board = np.empty(5, np.uint8)
    for i in range(len(known)):
        board[i] = known[i]
    tilted = False
    for factor in plan.card_factor:
        tilted |= factor < 1
    tried = 0
    while wanted and tried < tries:
        tried += 1
        used, node = known_bits, 0
        for player in plan.players:
            edge = _pick(plan.chance_before, plan.first_edge[node : node + 2], random.random())
            hands[player], node = plan.combo[edge], plan.next_node[edge]
            if used & field.bits[hands[player]]:
                break
            used |= field.bits[hands[player]]
        else:
            if tilted and random.random() >= _factor_of_unused(plan.card_factor, used):
                continue
            dealt = len(known)
            while dealt < 5:
                card = deck[int(random.random() * len(deck))]
                if not used >> card & 1:
                    used |= 1 << card
                    board[dealt] = card
                    dealt += 1
            _score(board, field, hands, strength, by_hand, by_player)
            wanted -= 1
    return by_hand, by_player, tried


@inner_kernel
def _pick(chance_before: Floats, ends: Ints, luck: float) -> int:
    edge, width = ends[0], ends[1] - ends[0]
    mark = chance_before[edge] + luck
    guess = edge + int(luck * width)  # right whenever the weights are equal
    if chance_before[guess] <= mark < chance_before[guess + 1]:
        return guess
    while width > 1:
        half = width >> 1
        edge += half * (chance_before[edge + half] <= mark)
        width -= half
    return edge


@inner_kernel
def _factor_of_unused(card_factor: Floats, used: int) -> float:
    product = 1.0
    for card in range(52):
        product *= 1.0 if used >> card & 1 else card_factor[card]
    return product


@inner_kernel
def _score(
    board: Ints, field: Field, hands: Ints, strength: Ints, by_hand: Floats, by_player: Floats
) -> None:
    row, suit, suited, _ = read_board(board)
    best = winners = 0
    for player, hand in enumerate(hands):
        flush = field.by_suit[suited | field.suit_bits[suit, hand]]
        strength[player] = max(field.by_ranks[row, field.column[hand]], flush)
        best = max(best, strength[player])
    for value in strength:
        winners += value == best
    for player, hand in enumerate(hands):
        won = strength[player] == best
        by_hand[0, player, hand] += 1
        by_hand[1, player, hand] += won / winners
        by_player[0 if winners == 1 else 1, player] += won
        by_player[2, player] += won / winners**2
