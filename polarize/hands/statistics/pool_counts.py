"""How often some players fold, call and raise before the flop, by the kind of decision."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from polarize.hands.store.rows import preflop_acts
from polarize.table.nodes import CALL, FOLD, RAISE
from polarize.table.pool import AS_GOOD_AS_ALL_IN, HEADS_UP, PoolSpot

_KINDS = {"fold": FOLD, "check": FOLD, "call": CALL, "raise": RAISE}


def preflop_counts(
    hands: Iterable[tuple[str, Sequence[str], Sequence[float], Sequence[bool]]],
) -> dict[PoolSpot, list[int]]:
    """Each hand has its betting as a store writes it, positions, stacks, and the seats to count."""
    counts = defaultdict[PoolSpot, list[int]](lambda: [0, 0, 0])
    for betting, positions, stacks, is_counted in hands:
        for player, spot, kind in decisions_in(betting, positions, stacks):
            if is_counted[player]:
                counts[spot][kind] += 1
    return dict(counts)


def decisions_in(
    betting: str, positions: Sequence[str], stacks: Sequence[float]
) -> Iterable[tuple[int, PoolSpot, int]]:
    """Yield each player, their decision and their kind of action."""
    names = [HEADS_UP[name] for name in positions] if len(positions) == 2 else positions
    entered, raises, raiser, price = dict[int, str](), 0, 0, 0.0
    for player, action, total in preflop_acts(betting):
        own, at_stake = entered.pop(player, ""), min(stacks[player], stacks[raiser])
        is_all_in = price >= AS_GOOD_AS_ALL_IN * at_stake
        spot = PoolSpot.of(names[player], own, raises, len(entered), names[raiser], is_all_in)
        # One who posted out of turn checks where others call, and says nothing of the pool.
        if action != "check" or positions[player] == "bb":
            yield player, spot, _KINDS[action]
        if action != "fold":
            entered[player] = action
        if action == "raise":
            raises, raiser, price = raises + 1, player, total
