"""Fit PRIZE_RISK: what playing a flop under ICM costs each player, beside the same flop for chips.

It solves each of 36 random pots both ways, on three flops, in about a quarter of an hour.
"""

import random
import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from scipy.optimize import least_squares

from polarize.betting.icm import Tournament
from polarize.core.arrays import Floats
from polarize.solver.driver import Solve
from polarize.solver.game import Game
from polarize.spots.arguments import SpotArguments
from polarize.table.later_bets import LATER_BETS, PRIZE_RISK, PrizeRisk

POTS = 36
FLOPS = ("Kd8c8d", "9s7s4s", "QhJh5c", "Ac6d6c", "Ts8s6c", "7c7d2c")
RANGES = {
    "oop": "22+,A2s+,K2s+,Q5s+,J7s+,T7s+,97s+,86s+,75s+,65s,A2o+,K9o+,QTo+,JTo",
    "ip": "22-99,A2s-ATs,K5s+,Q8s+,J8s+,T8s+,97s+,87s,76s,A7o-ATo,KTo+,QTo+,JTo",
}


@dataclass(frozen=True)
class PrizePot:
    """A pot for the first two of some stacks."""

    stacks: tuple[float, ...]  # behind, on the flop
    payouts: tuple[float, ...]
    pot: float

    def scaled(self, oop: float, ip: float) -> Floats:
        first, second = equities(self, self.pot, 0), equities(self, 0, self.pot)
        lost, won = np.array([[second[0], first[1]], [first[0], second[1]]])
        return self.pot * (equities(self, oop, ip) - lost) / (won - lost)

    @property
    def risks(self) -> Floats:
        risks = np.zeros(2)
        for size, chance in LATER_BETS.items():
            bet = min(size * self.pot, *self.stacks[:2])
            mean = (self.scaled(self.pot + bet, -bet) + self.scaled(-bet, self.pot + bet)) / 2
            risks += chance * (0.5 - mean / self.pot)
        return risks


@cache
def equities(pot: PrizePot, oop: float, ip: float) -> Floats:
    stacks = np.array([[pot.stacks[0] + oop, pot.stacks[1] + ip, *pot.stacks[2:]]])
    return Tournament(pot.payouts).equities(stacks, pot.stacks)[0, :2]


def random_pot(luck: random.Random) -> PrizePot:
    players = luck.choice([3, 4, 4, 4, 5, 6, 9])
    payouts = luck.choice([(50, 30, 20), (50, 30, 20), (40, 25, 16, 11, 8)[: players - 1]])
    stacks = [round(float(np.exp(luck.uniform(np.log(7), np.log(70))))) for _ in range(players)]
    each = luck.choice([1, 2, 2.25, 2.5, min(6, min(stacks[:2]) / 2)])
    pot = 2 * each + luck.choice([0.5, 1.5])
    return PrizePot(tuple(stacks), (65, 35) if players == 3 else payouts, pot)


def solved_cost(prizes: PrizePot, flops: Sequence[str]) -> Floats:
    costs = []
    for flop in flops:
        given = {"board": flop, "tree": "standard", **RANGES, "pot": prizes.pot, "iterations": 200}
        evs = []
        for more in ({}, {"payouts": prizes.payouts, "others": prizes.stacks[2:]}):
            arguments = SpotArguments({**given, "stacks": prizes.stacks[:2], **more})
            (solve := Solve(Game(arguments.spot()), arguments.goal(0.01))).run()
            evs.append(np.array([solve.ev(0), solve.ev(1)]))
        costs.append((evs[0] - evs[1]) / prizes.pot)
    return np.mean(costs, axis=0)


def main() -> None:
    warnings.simplefilter("ignore")
    luck = random.Random(1)
    pots = [random_pot(luck) for _ in range(POTS)]
    risks = np.array([pot.risks for pot in pots])
    costs = np.array([solved_cost(pot, FLOPS[k % 2 :: 2]) for k, pot in enumerate(pots)])
    fitted = least_squares(lambda x: (PrizeRisk(*x).cost(risks) - costs).ravel(), PRIZE_RISK).x
    guesses = {
        "no cost": 0 * risks,
        "the later bets as they are": risks,
        f"the shipped {PRIZE_RISK}": PRIZE_RISK.cost(risks),
        f"the best {PrizeRisk(*fitted.round(2).tolist())}": PrizeRisk(*fitted).cost(risks),
    }
    for name, guess in guesses.items():
        print(f"{name}: off by {np.sqrt(np.mean((guess - costs) ** 2)):.1%} of the pot")


if __name__ == "__main__":
    main()
