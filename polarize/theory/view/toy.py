"""`polarize toy akq`, `akqj`, `zero-one`, `custom` and `beta`."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import groupby
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from polarize.reports.blocks import Block, Facts, Heading, Report, Table, Text
from polarize.reports.dispatch import view
from polarize.reports.shaping import of
from polarize.reports.words import NODE_KEY, figure, percent
from polarize.theory.ev_parts import PARTS
from polarize.theory.toy_games import ToyGame, frequencies
from polarize.theory.view.ev import part_name

if TYPE_CHECKING:
    from matplotlib.figure import Figure

LARGEST_DENOMINATOR = 1000
MOST_STRETCHES = 8


@view.register
def report(result: ToyGame) -> Report:
    oop, ip = result.still.game.tree.betting.streets[0]
    streets = (
        "two half streets" if result.by_a else "half street" if not oop.bets else "full street"
    )
    blocks: list[Block] = [Text(f"The pot is 1, and a bet is {' or '.join(map(str, ip.bets))}.")]
    blocks += _beta_parts(result) if result.by_a else _parts(result)
    strategy, heading = result.strategy, "Equilibrium strategy, best hands first"
    if result.by_a:
        last = list(result.by_a)[-1]
        strategy, heading = strategy[strategy.a == last], f"{heading}, at a = {last:g}"
    nodes = [
        (f"{player.upper()} {node}", _described(frequencies(rows), result.binned))
        for (player, node), rows in strategy.groupby(["player", "node"], sort=False)
        if rows.action.nunique() > 1
    ]
    exploitability = f"Exploitability {result.summary['exploitability']:.1e} of the pot."
    blocks += [Heading(heading), Facts(nodes), Text(f"{NODE_KEY} {exploitability}", quiet=True)]
    return Report(f"{result.name}, {streets}", blocks, figures=lambda: _figures(result))


def exact(value: float) -> str:
    """Write a number as a small fraction if it is one."""
    fraction = Fraction(value).limit_denominator(LARGEST_DENOMINATOR)
    return str(fraction) if abs(fraction - value) < 1e-10 else figure(value, ".4f")


def _parts(result: ToyGame) -> Iterator[Block]:
    def both_ways(value: float) -> str:
        return f"{exact(value)} ({value:.4f})" if "/" in exact(value) else exact(value)

    table = result.decomposition
    rows = [[part_name(part), *map(both_ways, table[part])] for part in (*PARTS[:3], "total_ev")]
    yield Table(["share of the pot", "OOP", "IP"], rows)


def _beta_parts(result: ToyGame) -> Iterator[Block]:
    ip = of(result.decomposition, "ip")
    columns = ["total_ev", *PARTS]
    rows = [
        [f"{a:g}", figure(1 - evs[0], ".4f"), *(figure(ev, ".4f") for ev in evs)]
        for a, evs in zip(ip.a, ip[columns].to_numpy(), strict=True)
    ]
    yield Table(
        ["a", "OOP\ntotal", "IP\ntotal", *(f"{p.removesuffix('_ev')}\nEV" for p in PARTS)], rows
    )
    yield Text("Shares of the pot. OOP's last three parts are IP's with the sign turned.", True)


def _described(table: pd.DataFrame, binned: bool) -> str:
    """Say what each stretch of hands that play alike does."""

    def mix(shares: pd.Series) -> str:
        taken = shares[shares > 1e-7]
        return ", ".join(a if len(taken) == 1 else f"{a} {_share(s)}" for a, s in taken.items())

    plays = [(hand, mix(shares)) for hand, shares in table.iterrows()]
    stretches = [
        (play, [hand for hand, _ in same]) for play, same in groupby(plays, lambda p: p[1])
    ]
    if binned and len(stretches) > MOST_STRETCHES:  # too fine to read, so average over fifths
        fifths = table.groupby(np.minimum(table.index.astype(float) * 5 // 1, 4))
        stretches = [(f"on average {mix(part.mean())}", list(part.index)) for _, part in fifths][
            ::-1
        ]
    return "; ".join(
        f"{hands[0] if len(hands) == 1 else f'{hands[0]} to {hands[-1]}'}: {play}"
        for play, hands in stretches
    )


def _share(share: float) -> str:
    return exact(share) if "/" in exact(share) and len(exact(share)) <= 5 else percent(share)


def _figures(result: ToyGame) -> dict[str, "Figure"]:
    from polarize.theory.plots import toy
    from polarize.theory.plots.ev import ev_waterfall

    if not result.by_a:
        return {"toy_strategy": toy.toy_strategy(result), "ev_waterfall": ev_waterfall(result)}
    strategies = {f"toy_strategy_a{a:g}": toy.toy_strategy(result, a) for a in result.by_a}
    return {
        "beta_densities": toy.beta_densities(result),
        "ev_by_a": toy.ev_by_a(result),
        **strategies,
    }
