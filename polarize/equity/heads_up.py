"""Two ranges on any street, by the sweep or, before the flop, from the table."""

import numpy as np

from polarize.core.arrays import Floats, ratio
from polarize.core.cards import Cards, symmetries, unblocked
from polarize.equity import preflop_table
from polarize.equity.runouts import distinct_runouts
from polarize.equity.showdowns import Showdowns, symmetrized_by_card
from polarize.equity.sweep import duel_of, sum_met, sum_showdowns
from polarize.jit.threads import in_threads, slices

# A flop is two batches: each has sums of its own to clear and add, so more would only be slower.
FEWEST_BOARDS_PER_BATCH = 64
MOST_BOARDS_PER_BATCH = 8192


def showdowns(
    weights: Floats, board: Cards, dead: Cards = (), by_next_card: bool = True
) -> Showdowns:
    """Play out two rows of weights over every runout."""
    if not board and not dead:
        return preflop_table.showdowns(weights)
    by_next_card = by_next_card and len(board) in (3, 4)
    weights = weights * unblocked(board + dead)
    duel = duel_of(weights)
    renamings = symmetries(weights, board, dead)
    boards, counts = distinct_runouts(board, dead, renamings)
    rows = boards[:, len(board) :] if by_next_card else np.zeros((len(boards), 1), np.uint8)
    size = 52 if by_next_card else 1
    per_batch = min(max(len(boards) // 2 + 1, FEWEST_BOARDS_PER_BATCH), MOST_BOARDS_PER_BATCH)
    parts = in_threads(
        lambda part: sum_showdowns(duel, boards[part], rows[part], size, counts[part]),
        slices(len(boards), per_batch) or [slice(0)],
        "" if board else "Dealing every board",
    )
    won, tied = next(parts)
    for more_won, more_tied in parts:
        won += more_won
        tied += more_tied
    met = sum_met(duel, board, dead, by_next_card)
    deals = (met[:, :, 0] @ duel.weight[0]).sum() / rows.shape[1]
    won = symmetrized_by_card(won, duel.combos, renamings)
    return Showdowns(duel.combos, duel.weight, met, won, float(ratio(tied, deals)))
