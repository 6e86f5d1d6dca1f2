"""One model-made hand in every layout. Its figures are worked out here."""

import csv
import io
import random
import re
from pathlib import Path

import pytest

from polarize import read_hands
from polarize.hands.hand import Hand
from polarize.hands.sites import read_again, read_history

FILES = sorted((Path(__file__).parent / "sites").iterdir())
every_site = pytest.mark.parametrize("file", FILES, ids=lambda file: file.name)


def found_in(text, encoding="utf-8"):
    return [*read_history(io.BytesIO(text.encode(encoding)), "hands")]


@every_site
def test_the_hand_reads_the_same_from_every_site(file):
    result = read_hands(file)
    (hand,) = result.hands.itertuples()
    assert (hand.hand_id, hand.time, hand.big_blind) == ("71", "2026-03-04 15:16:17", 1)
    assert (hand.cards, hand.board, hand.line) == ("AhTd", "9s7s4hJd", "xbrc-bf")
    assert (hand.position, hand.pot, hand.rake_bb) == ("bb", 30.5, 1.5)
    won = dict(zip(result.results.seat, result.results.net_bb, strict=True))
    assert won == {"sb": -0.5, "bb": 14, "btn": -15}
    assert result.skipped.empty


@every_site
def test_its_kept_text_reads_again_and_so_does_a_file_from_windows(file):
    text = file.read_text("utf-8")
    (hand,), (saved,) = found_in(text), found_in(text.replace("\n", "\r\n"), "utf-16")
    for other in (*read_again([hand.text], "hands"), saved):
        assert (other.streets, other.net, other.board) == (hand.streets, hand.net, hand.board)


@every_site
def test_a_hand_that_does_not_add_up_or_is_cut_short_is_listed(file):
    text = file.read_text("utf-8")
    short = text[: len(text) // 2]
    if file.suffix == ".csv":  # whose end comes first
        short = re.sub("-- ending.*\n", "", text)
    for wrong in (re.sub(r"\b[23]9\b", "59", text), short):
        (skipped,) = found_in(wrong)
        assert re.search("add up|cut short|missing", skipped.reason)


@every_site
def test_a_mangled_hand_is_listed_or_else_adds_up(file):
    luck, words = random.Random(0), re.split(r"(\W)", file.read_text("utf-8"))
    for _ in range(200):
        some = [*words]
        for _ in range(2):
            some[luck.randrange(len(some))] = luck.choice([*words, "", "0", "9" * 400, "-1"])
        for one in found_in("".join(some)):
            if isinstance(one, Hand) and one.net:
                assert sum(one.net) == pytest.approx((one.paid_out - 1) * one.end.pot, abs=1e-6)


def test_several_sites_in_one_file_are_not_repeats_of_each_other(tmp_path):
    texts = [file.read_text("utf-8") for file in FILES if file.suffix == ".txt"]
    (joined := tmp_path / "all.txt").write_text("\n\n".join(texts), "utf-8")
    result = read_hands(joined)
    assert result.skipped.empty
    assert len(result.hands) == len(set(result.hands.site)) == len(texts) - 1  # ACR has two


def test_a_pokernow_log_may_have_spaces_around_its_cells(tmp_path):
    clean = Path(__file__).with_name("sites") / "pokernow.csv"
    with (spaced := tmp_path / "log.csv").open("w", encoding="utf-8", newline="") as file:
        rows = csv.reader(clean.read_text("utf-8").splitlines())
        csv.writer(file).writerows([f" {cell} " for cell in row] for row in rows)
    assert read_hands(spaced).results.equals(read_hands(clean).results)
