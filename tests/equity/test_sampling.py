import os
import subprocess
import sys
import warnings

import numpy as np
import pytest

from polarize import range_equity


@pytest.mark.parametrize(
    ("ranges", "board"),
    [
        (["AA,KK:0.2", "AK,KK", "AQs+,QQ:0.5", "KQs,AA"], "Ks9s4h"),
        (["KK+,72s:1e-9", "KK+,83s:2e-9", "KK+,95s:1e-9", "KK+", "KK+,QJs:4e-9"], "Qh7d3c2s"),
        (["JJ+,AKs"] * 3 + ["JJ+", "QQ+:0.3,JJ", "JJ+"], "Js9s4h2d2c"),
    ],
)
def test_sampling_is_unbiased_even_where_ranges_rarely_fit(ranges, board):
    exact, sampled = (
        range_equity(ranges, board, **how) for how in ({"exact": True}, {"samples": 100_000})
    )
    assert (
        abs(sampled.players.equity - exact.players.equity) <= 4 * sampled.players.std_error
    ).all()
    assert sampled.hands.hand.tolist() == exact.hands.hand.tolist()
    assert sampled.hands.probability.tolist() == pytest.approx(
        exact.hands.probability.tolist(), abs=0.007
    )


def test_the_standard_error_is_the_scatter_between_seeds():
    runs = [range_equity(["15%"] * 4, samples=2000, seed=seed).players for seed in range(60)]
    scatter = np.std([players.equity[0] for players in runs], ddof=1)
    assert scatter == pytest.approx(runs[0].std_error[0], rel=0.3)


@pytest.mark.parametrize("text", ["TT+", "15%"])
def test_nine_crowded_ranges_finish_and_share_equally(text):
    with warnings.catch_warnings(action="ignore"):
        players = range_equity([text] * 9, samples=5000).players
    assert (abs(players.equity - 1 / 9) < 4 * players.std_error).all()


def test_a_seed_gives_one_result_on_any_number_of_threads():
    command = [
        sys.executable,
        "-m",
        "polarize",
        "equity",
        *["20%"] * 5,
        "--samples",
        "99999",
        "--json",
    ]
    outputs = {
        subprocess.check_output(command, env=os.environ | {"NUMBA_NUM_THREADS": threads})
        for threads in ("1", "3")
    }
    assert len(outputs) == 1
