"""Push-or-fold tables against random deals from one deck, with pots counted here."""

from itertools import product

import numpy as np
import pytest
from pokerkit import calculate_icm

from polarize import Range, range_equity, solve_table
from polarize.core.cards import CLASS_NAMES, CLASS_OF, HIGH, LOW
from polarize.equity.class_odds import FITS, class_means, pair_odds, three_way_odds
from polarize.strength.tables import strengths

BOARDS, DEALS_A_BOARD = 20_000, 50


@pytest.fixture(scope="module")
def dealt():
    """Four players' classes and strengths, as [deals, 4] each."""
    luck, combo_of = np.random.default_rng(1), np.zeros((52, 52), int)
    combo_of[HIGH, LOW] = combo_of[LOW, HIGH] = range(1326)
    decks = luck.permuted(np.tile(np.arange(52, dtype=np.int8), (BOARDS, 1)), axis=1)
    hands = luck.permuted(decks[:, 5:].repeat(DEALS_A_BOARD, axis=0), axis=1)
    combos = combo_of[hands[:, :4], hands[:, 4:8]].reshape(BOARDS, -1, 4)
    made = [strengths(deck[:5].tolist())[own] for deck, own in zip(decks, combos, strict=True)]
    return CLASS_OF[combos].reshape(-1, 4), np.concatenate(made)


def stacks_after(stacks, goes_in, ranks):
    """`ranks` is each player's place at the showdown, with equals alike."""
    blinds = [0] * (len(stacks) - 2) + [0.5, 1]
    put = np.where(goes_in, stacks, blinds)
    after, live, below = stacks - put, np.flatnonzero(goes_in), 0
    for level in sorted(set(put)):
        claims = [seat for seat in live if put[seat] >= level] or live
        winners = [seat for seat in claims if ranks[seat] == max(ranks[s] for s in claims)]
        after[winners] += (np.clip(put, below, level) - below).sum() / len(winners)
        below = level
    return after


def prizes_after(after, stacks, payouts):
    found, left = np.zeros(len(after)), np.flatnonzero(after)
    found[left] = calculate_icm(payouts[: len(left)], after[left])
    busted = sorted(np.flatnonzero(after == 0), key=lambda seat: -stacks[seat])
    found[busted] = [*payouts, 0, 0][len(left) : len(after)]
    return found


def payoffs_by_deal(stacks, payouts, made):
    """For each set of players who go all-in, [deals, seats]."""
    seats = len(stacks)
    ranks = sum(made[:, [other]] < made[:, :seats] for other in range(seats))
    code, table = ranks @ seats ** np.arange(seats)[::-1], {}
    for goes_in in product((0, 1), repeat=seats):
        walks = not any(goes_in[:-1])
        ends = [
            stacks_after(np.array(stacks, float), (*goes_in[:-1], goes_in[-1] or walks), order)
            for order in product(range(seats), repeat=seats)
        ]
        worth = [prizes_after(end, stacks, payouts) if payouts else end - stacks for end in ends]
        table[goes_in] = np.float32(worth)[code]
    return table


def all_in_frequencies(table, earlier):
    names = table.seats.seat.tolist()
    line = ", ".join(f"{name} allin" for name, did in zip(names, earlier, strict=False) if did)
    if len(earlier) == len(names) - 1 and not line:
        return np.zeros(169)
    strategy = table.at(line, names[len(earlier)]).strategy
    return 1 - strategy[strategy.action == "fold"].frequency.to_numpy()


@pytest.mark.parametrize(
    ("stacks", "payouts"),
    [([10, 10, 10], None), ([6, 14, 3, 9], None), ([8, 25, 5, 14], [50, 30, 20])],
)
def test_a_best_response_in_real_deals_gains_little(dealt, stacks, payouts):
    classes, made = dealt
    table, seats = solve_table(stacks=stacks, payouts=payouts, push_fold=True), len(stacks)
    payoffs, big_blind = payoffs_by_deal(stacks, payouts, made), table.summary["big_blind_worth"]
    turns = [earlier for seat in range(seats) for earlier in product((0, 1), repeat=seat)]
    often = {earlier: all_in_frequencies(table, earlier) for earlier in turns}
    by_deal = {earlier: np.float32(f)[classes[:, len(earlier)]] for earlier, f in often.items()}
    half = np.arange(len(classes)) * 2 // len(classes)
    for hero in range(seats):
        values = {}  # by what came before the hero, as [fold or all-in, half of the deals, class]
        for ending, paid in payoffs.items():
            value = paid[:, hero]
            for seat in set(range(seats)) - {hero}:
                goes_in = by_deal[ending[:seat]]
                value = value * (goes_in if ending[seat] else 1 - goes_in)
            sums = np.bincount(169 * half + classes[:, hero], value).reshape(2, 169)
            values.setdefault(ending[:hero], np.zeros((2, 2, 169)))[ending[hero]] += sums
        ev = sum(
            (v[0] * (1 - often[turn]) + v[1] * often[turn]).sum() for turn, v in values.items()
        )
        best = sum(v.sum(axis=1).max(axis=0).sum() for v in values.values())
        # A response also exploits the deals' luck, and twice as much on each half by itself.
        luck = sum(v.max(axis=0).sum() for v in values.values()) - best
        assert (best - luck - ev) / len(classes) < 0.01 * big_blind
        assert table.seats.ev[hero] == pytest.approx(ev / len(classes), abs=0.03 * big_blind)


@pytest.mark.parametrize(
    ("one", "other", "within"), [("25%", "15%", 0.01), ("TT+,AQs+,AKo", "QQ+,AK", 0.04)]
)
def test_three_way_odds_are_near_the_exact_ones(one, other, within):
    x, y = (class_means(Range.parse(text).weights) for text in (one, other))
    (factors, signs, _), wins = three_way_odds(), pair_odds().wins
    both = (wins @ x) * (wins @ y) + (signs * (factors @ x) * (factors @ y)).sum(axis=0)
    ours = dict(zip(CLASS_NAMES, both / (FITS @ x) / (FITS @ y), strict=True))
    for hand in ("AA", "AJs", "KQo", "66", "76s"):
        sampled = range_equity([hand, one, other], samples=100_000, seed=1).players.equity[0]
        assert ours[hand] == pytest.approx(sampled, abs=within)
