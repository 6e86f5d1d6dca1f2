"""Pay again the hands that block nearly all of the other range.

The kernels of `endings` take what a hand blocks away from a total. In float32, that leaves only
rounding if next to nothing is left. Here such a hand adds up the hands that it does meet.
"""

from polarize.core.arrays import Floats, Ints
from polarize.jit.compiling import inlined, inner_kernel
from polarize.jit.vectors import WIDTH, every, larger, read, row_starts, write
from polarize.solver.cpu import hand_order as at
from polarize.solver.cpu.endings import EDGE, FLAT, SPLIT, sum_by_card
from polarize.solver.traversals import LITTLE

ENOUGH, MOST = at.FIRST_FREE, at.FIRST_FREE + WIDTH  # slots that the sweeps are done with


@inner_kernel
def repay_blockers(
    ends: Ints,
    payoffs: Floats,
    cards: Ints,
    others_cards: Ints,
    marks: Ints,
    adds: Ints,
    reach: Floats,
    value: Floats,
    sums: Floats,
) -> None:
    """Mend the rows of `value` that some endings, `ends` [2, lanes], got from those of `reach`."""
    width, others = len(cards), len(others_cards)
    total, most = sum_by_card(row_starts(ends[0], others), others_cards, reach, sums), every(0)
    for slot in range(at.CARDS, at.FIRST_FREE, WIDTH):
        most = larger(most, read(sums, slot))
    write(sums, ENOUGH, every(1 - LITTLE) * total)
    write(sums, MOST, most)
    for lane in range(WIDTH):
        if lane and ends[1, lane] == ends[1, lane - 1]:  # the last ending fills any empty lanes
            break
        weights, paid = reach[ends[0, lane] * others :], value[ends[1, lane] * width :]
        enough = sums[ENOUGH + lane]
        for i in range(width if 2 * sums[MOST + lane] > enough else 0):
            high, low = cards[i, at.HIGH_CARD], cards[i, at.LOW_CARD]
            if high != at.WASTE and sums[high + lane] + sums[low + lane] > enough:
                terms = payoffs[EDGE + lane], payoffs[FLAT + lane], payoffs[SPLIT + lane]
                paid[i] = _summed(i, terms, cards, others_cards, marks, adds, weights)


@inlined
def _summed(
    i: int,
    terms: tuple[float, float, float],
    cards: Ints,
    others_cards: Ints,
    marks: Ints,
    adds: Ints,
    weights: Floats,
) -> float:
    """The sweep's slots rise with strength, so they tell which of two hands wins."""
    high, low = cards[i, at.HIGH_CARD], cards[i, at.LOW_CARD]
    edge, flat, split = terms
    met = lead = ties = 0.0
    for j in range(len(others_cards)):
        a, b = others_cards[j, at.HIGH_CARD], others_cards[j, at.LOW_CARD]
        if a not in (high, low) and b not in (high, low):
            met += weights[j]
            if edge and adds[j, at.TOTAL_TO] <= marks[i, at.BELOW]:
                lead += weights[j]
            elif edge and adds[j, at.TOTAL_TO] > marks[i, at.UP_TO]:
                lead -= weights[j]
            else:
                ties += weights[j]
    return edge * lead + flat * met + split * ties
