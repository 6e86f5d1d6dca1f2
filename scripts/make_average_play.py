"""Make polarize/lessons/average_play.csv: how often the solution takes each action in like spots.

It solves some 350 flops to 1% of the pot, which takes about half an hour on two cores.
"""

import csv
import warnings
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

import polarize
from polarize.atlas.flop_set import FLOP_SET
from polarize.betting.like_spots import BETS, LikeSpot, Standing, facing_at
from polarize.betting.line import Move
from polarize.betting.rules import POSTFLOP, SEATS
from polarize.lessons.average_play import FILE
from polarize.lessons.batches import batches
from polarize.solver.driver import Solve
from polarize.solver.game import Game
from polarize.spots.arguments import SpotArguments
from polarize.table.solved import class_range

ACCURACY = 0.01
# Each spot's raises before the flop, who raised last, and its rough share of heads-up flops.
SPOTS = {
    "btn-vs-bb": (1, "ip", 0.38),
    "utg-vs-bb": (1, "ip", 0.17),
    "sb-vs-bb": (1, "oop", 0.10),
    "co-vs-btn": (1, "oop", 0.10),
    "btn-vs-sb-3bet": (2, "oop", 0.10),
    "co-vs-btn-3bet": (2, "ip", 0.07),
    "btn-vs-bb-4bet": (3, "ip", 0.015),
    "co-vs-btn-4bet": (3, "oop", 0.015),
    "limped": (0, None, 0.05),
}
# The default tree has one size a street. These give the answers to a second, on fewer flops.
OTHER_SIZES = {"flop_bet": "75%", "turn_bet": "33%", "river_bet": "33%"}
RARE_SIZE = 0.05  # of the bets in like spots; only an all-in makes such a size

Sums = dict[LikeSpot, Counter[Move]]


def main() -> None:
    warnings.simplefilter("ignore")
    sums: Sums = defaultdict(Counter)
    others: Sums = defaultdict(Counter)
    for name, (raises, raiser, share) in SPOTS.items():
        spot = limped_pot() if name == "limped" else {"spot": name}
        step = 2 if name == "limped" else 1  # its ranges are the widest, and so the slowest
        for into, sizes, every in ((sums, {}, step), (others, OTHER_SIZES, 3 * step)):
            flops = [*FLOP_SET.items()][::every]
            for flop, weight in flops:
                print(name, flop, sizes, flush=True)
                part = share * weight / sum(weight for _, weight in flops)
                for seat, street, facing, move, deals in actions_on(flop, spot | sizes):
                    like = LikeSpot(*Standing.after(raises, seat == raiser), seat, street, facing)
                    into[like][move] += part * deals
    write(sums, others)


def limped_pot() -> dict[str, Any]:
    oop, ip = polarize.solve_table(players=3, line="sb call, bb check").here.ranges[:2]
    return {"oop": class_range(oop), "ip": class_range(ip), "pot": 2, "stack": 99}


def actions_on(flop: str, given: dict[str, Any]) -> Iterator[tuple[str, str, str, Move, float]]:
    """Yield each action of a solution, with the share of all deals that take it."""
    arguments = SpotArguments({"board": flop, **given})
    solve = Solve(Game(spot := arguments.spot()), arguments.goal(ACCURACY))
    solve.run()
    for batch in batches(solve, ""):
        for node in batch.decisions():
            chance = batch.probability(node, batch.met(node))[:, None]
            taking = (batch.frequency(node) * chance).sum(axis=(0, 2)).tolist()
            where = SEATS[node.player], POSTFLOP[node.street], facing_at(node)
            for child, deals in zip(spot.tree.children(node), taking, strict=True):
                yield *where, child.line[-1].move, deals


def write(sums: Sums, others: Sums) -> None:
    """`reach` is the share of all heads-up flops that come to a spot, on the default tree."""
    with FILE.open("w", newline="") as file:
        table = csv.writer(file, lineterminator="\n")
        table.writerow([*LikeSpot._fields, "reach", "fold", "wager"])
        for like in sorted({*sums, *others}):
            source = next((one for one in (sums, others) if is_common(like, one)), None)
            if source:
                moves, reach = source[like], sums[like].total() if source is sums else 0
                parts = moves[Move.FOLD], moves[Move.BET] + moves[Move.RAISE]
                table.writerow(
                    [*like, f"{reach:.5f}", *(f"{p / moves.total():.3f}" for p in parts)]
                )


def is_common(like: LikeSpot, sums: Sums) -> bool:
    bets = sum(sums[like._replace(facing=size)].total() for size in BETS)
    return sums[like].total() > (RARE_SIZE * bets if like.facing in BETS else 0)


if __name__ == "__main__":
    main()
