"""Three ranges on a board, against every deal."""

import random
from collections import defaultdict

import oracle
import pytest
from pytest import approx

import polarize

FEW_CARDS = oracle.split(
    "AsAhAdKsKdQsQhJhJs3c3h8s"
)  # so that hands often block each other, and tie


@pytest.mark.parametrize(("board", "size"), [("Kh9h5c4d2s", 14), ("Kh9h5c4d", 7), ("Th9h5c", 3)])
@pytest.mark.parametrize("engine", ["fast", "eval7"])
def test_each_hands_equity_on_each_card_is_that_of_every_deal(board, size, engine):
    luck = random.Random(size)
    ranges = [oracle.random_range(luck, size, FEW_CARDS) for _ in range(3)]
    hero, villain, third = map(oracle.as_text, ranges)
    found = polarize.analyze_board(board, hero, villain, third=third, dead="2c", engine=engine)
    now, by_card = defaultdict(lambda: [0, 0]), defaultdict(lambda: [0, 0])
    for weight, hands, runout, shares in oracle.deals(ranges, board, "2c"):
        for player, hand, share in zip(found.players, hands, shares, strict=True):
            for sums in (now[player, hand], *(by_card[player, hand, card] for card in runout)):
                sums[:] = sums[0] + weight, sums[1] + weight * share
    for table, keys, sums in (
        (found.hands, ["player", "hand"], now),
        (found.runouts, ["player", "hand", "card"], by_card),
    ):
        whole = sum(weight for weight, _ in sums.values()) / 3
        rows = table.set_index(keys)
        assert rows.equity.to_dict() == approx(
            {k: won / weight for k, (weight, won) in sums.items()}
        )
        assert rows.probability.to_dict() == approx({k: w / whole for k, (w, _) in sums.items()})


def test_suits_that_are_alike_give_what_the_plain_engine_does():
    fast, plain = (
        polarize.analyze_board("Kh9h5h", "AA,QJs", "KQ,99", third="AK,TT", engine=engine)
        for engine in ("fast", "eval7")
    )
    assert dict(fast.summary) == approx(dict(plain.summary))
    assert sum(fast.summary[f"{player}_equity"] for player in fast.players) == approx(1)
    assert [*fast.cards.polarizability] == approx([*plain.cards.polarizability])


def test_the_whole_report_has_three_and_fits_80_columns(cli, folder):
    ranges = ["--hero", "AA,QJs", "--villain", "KQs,99", "--third", "AKs,TT"]
    done = cli("board", "Kh9h5c4d", *ranges, "--full", "--hand", "TsTd", "--out", "out")
    assert "Third's TsTd" in done.stdout
    assert max(map(len, done.stdout.splitlines())) <= 80
    assert "third,preflop,TsTd" in (folder / "out/streets.csv").read_text()
    streets = polarize.analyze_board("Kh9h5c4d", "AA,QJs", "KQs,99", third="AKs,TT").streets
    before = streets.query("street == 'preflop'")
    assert (before.probability * before.equity).sum() == approx(1)
