import random

import numpy as np
import oracle
import pandas as pd
import pytest

from polarize import InputError, analyze_board


def spread(rows, column):
    mean = np.average(rows[column], weights=rows.weight)
    variance = np.average((rows[column] - mean) ** 2, weights=rows.weight)
    return variance / (mean * (1 - mean)) if mean * (1 - mean) > 1e-12 else 0.0


def mean_spread(rows, keys):
    groups = [group for _, group in rows.groupby(keys)]
    return np.average(
        [spread(g, "after") for g in groups], weights=[g.weight.sum() for g in groups]
    )


@pytest.mark.parametrize(("seed", "cards", "size"), [(0, 4, 22), (1, 4, 22), (2, 3, 7)])
def test_every_figure_follows_its_definition_over_all_deals(seed, cards, size):
    luck = random.Random(seed)
    board = "".join(luck.sample(oracle.DECK, cards))
    ranges = [oracle.random_range(luck, size, oracle.DECK[-30:]) for _ in range(2)]
    result = analyze_board(board, *map(oracle.as_text, ranges), bins=4)
    deals = list(oracle.deals(ranges, board))
    for seat, player in enumerate(("hero", "villain")):
        rows = pd.DataFrame(
            [(h[seat], card, w, w * s[seat]) for w, h, runout, s in deals for card in runout],
            columns=["hand", "card", "weight", "won"],
        )
        rows = rows.groupby(["hand", "card"], as_index=False).sum()
        by_hand = rows.groupby("hand")[["won", "weight"]].transform("sum")
        rows = rows.assign(after=rows.won / rows.weight, now=by_hand.won / by_hand.weight)
        rows["bin"] = np.minimum(rows.now * 4 + 1e-9, 3).astype(int)
        expected = {
            "equity": rows.won.sum() / rows.weight.sum(),
            "nut_share": rows.weight[rows.now >= 0.8 - 1e-9].sum() / rows.weight.sum(),
            "polarization": spread(rows, "now"),
            "polarizability": mean_spread(rows, ["bin", "card"]),
            "volatility": mean_spread(rows, "hand"),
        }
        assert {k: result.summary[f"{player}_{k}"] for k in expected} == pytest.approx(expected)
        bins, by_card = (t[t.player == player] for t in (result.bins, result.cards))
        assert bins["floor"].tolist() == pytest.approx(
            [spread(g, "now") for _, g in rows.groupby("bin")]
        )
        assert dict(zip(by_card.card, by_card.polarization, strict=True)) == pytest.approx(
            {card: spread(group, "after") for card, group in rows.groupby("card")}
        )


@pytest.mark.parametrize("board", ["Th8h3h", "Td9d4c4s", "9d8s7c6h5s"])
def test_the_two_engines_agree(board):
    ranges = "TT+:0.3,AJs+,87s:0.07,AhKd", "99-77:0.9,KQs,JTs:0.45,A5s"
    fast, plain = (analyze_board(board, *ranges, dead="2c", engine=e) for e in ("fast", "eval7"))
    for name, table in fast.tables.items():
        pd.testing.assert_frame_equal(table, plain.tables[name], rtol=0, atol=1e-12)


def test_laws_hold_for_the_presets():
    result = analyze_board("9s7s4h")
    assert result.summary["hero_equity"] + result.summary["villain_equity"] == pytest.approx(1)
    for name in ("hands", "runouts", "card_bins", "bins", "cards"):
        assert result.tables[name].groupby("player").probability.sum().tolist() == pytest.approx(
            [1, 1]
        )
    runouts = result.runouts.assign(won=lambda r: r.probability * r.equity)
    sums = runouts.groupby(["player", "hand"])[["won", "probability"]].sum()
    now = result.hands.set_index(["player", "hand"]).equity.sort_index()
    assert (sums.won / sums.probability).tolist() == pytest.approx(now.tolist())
    assert analyze_board("9d7d4c").summary == pytest.approx(result.summary | {"board": "9d7d4c"})


def test_an_earlier_street_is_analysed_as_if_the_board_ended_there():
    streets = analyze_board("9s7s4hJd", "JJ,AKs", "T8s").streets.query("street == 'flop'")
    flop = analyze_board("9s7s4h", "JJ,AKs", "T8s").hands
    assert streets.hand.tolist() == flop.hand.tolist()
    assert streets.equity.tolist() == pytest.approx(flop.equity.tolist())


def test_a_lone_draw_has_no_index_but_swings():
    summary = analyze_board("9s7s4hJd", "AsKs", "JhTc").summary
    assert (summary["hero_polarizability"], summary["hero_volatility"]) == pytest.approx((0, 1))


def test_a_river_has_no_next_card():
    result = analyze_board("9s7s4hJd8h")
    assert result.summary["hero_polarizability"] is result.summary["hero_volatility"] is None
    assert [len(result.tables[n]) for n in ("runouts", "card_bins", "bins", "cards")] == [0] * 4


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"card": "9s"}, "9s is already on the board"),
        ({"hand": "7c2d"}, "neither range"),
        ({"hero": "AsKs", "card": "As"}, "cannot come"),
        ({"bins": 101}, "101"),
        ({"hero": "9s9h"}, "no combo left"),
        ({"hero": "JJ", "villain": "JJ"}, "no possible deal"),
        ({"hero": "AK | top-pear"}, 'mean "top-pair"'),
        ({"hero": "AK | river: air"}, "no river"),
        ({"engine": "slow"}, "slow"),
    ],
)
def test_bad_input(options, named):
    with pytest.raises(InputError, match=named):
        analyze_board("9s7s4hJd", **options)
