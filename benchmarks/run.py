"""Time each kind of job, beside the C++ library xiapl wherever it can do the job.

Usage: python benchmarks/run.py [board] [ranges] [equity] [atlas] [preflop] [toy] [ev]
"""

import random
import sys
import tempfile
from functools import partial
from pathlib import Path

from timing import command, memory, row, seconds
from xiapl.card import Card
from xiapl.range import Range as PeerRange
from xiapl.simulation import SimulationOptions, calculate_range_equity
from xiapl.utils import cards_to_mask

import polarize
from polarize.board.calls.ranges import list_ranges
from polarize.core.board import parse_cards
from polarize.core.cards import CARD_NAMES, CLASS_NAMES, deck_without
from polarize.ranges.presets import PRESETS

POLARIZE = [sys.executable, "-m", "polarize"]
PAIR = ["btn-open", "bb-call"]
PEER_PAIR = [PeerRange.from_string(PRESETS[name]) for name in PAIR]
TURN, FLOP, RAINBOW = "9s7s4hJd", "9s7s4h", "Kh7d2s"


def peer_equity(board: str) -> float:
    """One exact result for each hand of both ranges, on all cores."""
    cards = [Card.from_string(CARD_NAMES[card]) for card in parse_cards(board)]
    found = calculate_range_equity(*PEER_PAIR, cards_to_mask(cards), SimulationOptions.exact())
    return found.hero_aggregate_equity


def peer_table(board: str) -> list[float]:
    return [peer_equity(board + CARD_NAMES[card]) for card in deck_without(parse_cards(board))]


def our_table(board: str) -> object:
    return polarize.analyze_board(board, *PAIR).card_bins


def our_equity(ranges: list[str], board: str | None = None) -> object:
    return polarize.range_equity(ranges, board).hands


def uncached(arguments: list[str]) -> None:
    with tempfile.TemporaryDirectory() as empty:
        command([*POLARIZE, *arguments], POLARIZE_CACHE_DIR=empty)


def board() -> None:
    for cards in (TURN, FLOP, RAINBOW):
        ours, peer = seconds(partial(our_table, cards), partial(peer_table, cards), runs=15)
        row(f"Next-card table, {cards}", ours, "xiapl", peer)
    whole, job = partial(command, [*POLARIZE, "board", TURN]), f"`board {TURN}`"
    ours, imports = seconds(whole, partial(command, [sys.executable, "-c", "import numba, pandas"]))
    row(job, ours, "importing numba and pandas", imports)
    memory(job, [*POLARIZE, "board", TURN])
    with tempfile.TemporaryDirectory() as empty:
        (cold,) = seconds(partial(whole, NUMBA_CACHE_DIR=empty), runs=1, warm=False)
    row(f"{job}, first run", cold)


def ranges() -> None:
    luck = random.Random(0)
    lines = ["[Userdefined]", ".ranges"]
    while sum(map(len, lines)) < 2**21:
        hands = (f"{luck.randint(1, 100)}:{name}" for name in luck.sample(list(CLASS_NAMES), 40))
        lines.append(f"..range {len(lines)} {{{','.join(hands)}}}")
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder, "library.ini")).write_text("\n".join(lines))
        (taken,) = seconds(partial(list_ranges, str(file)), runs=3)
    row(f"Read all {len(lines) - 2:,} ranges of a 2 MB file", taken)


def equity() -> None:
    for cards in (FLOP, RAINBOW):
        ours = polarize.range_equity(PAIR, cards).players.equity[0]
        if abs(ours - peer_equity(cards)) > 1e-9:
            raise SystemExit("polarize and xiapl are not doing the same job")
        ours, peer = seconds(partial(our_equity, PAIR, cards), partial(peer_equity, cards), runs=25)
        row(f"Flop equity by hand, {cards}", ours, "xiapl", peer)
    row("Preflop, two ranges", *seconds(partial(our_equity, PAIR), runs=25))
    for three in (
        ["QQ+,AK", "TT+,AQ+", "22+,AJs+,KQs"],
        ["AsKs", "TT+,AQ+", "22+,AJs+,KQs"],
        [*PAIR, "sb-open"],
    ):
        our_equity(three, TURN)
        (taken,) = seconds(partial(our_equity, three), runs=3, warm=False)
        row(f"Preflop, exact: {' / '.join(three)}", taken)
    six = [*PAIR, "utg-open", "hj-open", "co-open", "sb-open"]
    error = polarize.range_equity(six).players.std_error.max()
    row(f"Six presets, to an error of {error:.3%}", *seconds(partial(our_equity, six)))


def atlas() -> None:
    flops = random.Random(0).sample(list(polarize.board_atlas().boards.board), 12)
    ours, peer = seconds(polarize.board_atlas, lambda: list(map(peer_table, flops)), runs=3)
    row("Atlas", ours, "xiapl, scaled from 12 flops", peer * 1755 / len(flops))
    memory("`atlas`", [*POLARIZE, "atlas"])


def preflop() -> None:
    row("Small blind", *seconds(lambda: polarize.solve_small_blind().to_dict()))
    for papers in (100, 900):
        with tempfile.TemporaryDirectory() as folder:
            for n in range(papers):
                answers = f'open = "{n % 100 + 1}%"\nfourbet = "AA"\ncall_shove = "AA"'
                text = f'villain = "example"\n[game]\nstack = {50 + n}\n[answers]\n{answers}'
                Path(folder, f"{n}.toml").write_text(text)
            marking = partial(command, [*POLARIZE, "homework", "check", folder])
            row(
                f"`homework check`, {papers} papers, each on its own stack",
                *seconds(marking, runs=3),
            )
    for flags in ("sb --villain equilibrium", "btn"):
        row(f"`preflop {flags}`", *seconds(partial(uncached, ["preflop", *flags.split()]), runs=3))
    button = partial(command, [*POLARIZE, "preflop", "btn", "--open-to", "2.5"])
    row("`preflop btn`, with villains that it has met", *seconds(button, runs=3))


def toy() -> None:
    row("beta, 50 bins, one a", *seconds(partial(polarize.toy.beta, 0.1)))
    (taken,) = seconds(partial(polarize.toy.beta, 0.1, 400), runs=1, warm=False)
    row("beta, 400 bins, one a", taken)


def ev() -> None:
    row(f"`ev {TURN}`", *seconds(partial(uncached, ["ev", TURN]), runs=5))
    alone = ["solve", FLOP, "--tree", "quick", "--accuracy", "0.001"]
    ours, solve = seconds(partial(uncached, ["ev", FLOP]), partial(uncached, alone), runs=2)
    row(f"`ev {FLOP}`", ours, "its `solve` alone", solve)
    asking = partial(command, [*POLARIZE, "board", TURN, "--after", "xx-x"])
    row(f"`board {TURN} --after xx-x`, with the flop in the cache", *seconds(asking, runs=5))
    with tempfile.TemporaryDirectory() as folder:
        polarize.solve(FLOP, save=(file := Path(folder, "flop.zip")))
        opening = seconds(lambda: polarize.Solution.load(file).summary)
    row("Open a saved `standard` flop, and sum up its first node", *opening)


if __name__ == "__main__":
    groups = {group.__name__: group for group in (board, ranges, equity, atlas, preflop, toy, ev)}
    print("| job | polarize | beside it |\n|---|---|---|")
    for name in sys.argv[1:] or groups:
        groups[name]()
