"""Tables as files, as ranges and spots, and in reviews."""

import io
import json
import re
import zipfile
from pathlib import Path

import numpy as np
import pytest
from played import review, written

from polarize import (
    InputError,
    InputWarning,
    Range,
    TableSolution,
    analyze_board,
    solve,
    solve_table,
)
from polarize.spots.ranges import as_range

# Written by the first release of the format. Never write it again: it must open for good.
STORED = Path(__file__).with_name("stored")
RIVER = "Ks7d2c3h9s"


def range_of(node, action):
    return Range.parse(node.actions.set_index("action").range[action]).weights


def test_a_stored_table_shows_what_it_showed():
    table = TableSolution.load(STORED / "1-locked.zip")
    for line, shown in json.loads((STORED / "shown.json").read_text()).items():
        node = table.at(line)
        assert node.actions.set_index("line").share.to_dict() == pytest.approx(shown["shares"])
        assert node.strategy.ev[:3].tolist() == pytest.approx(shown["evs"])
        assert node.seats.gain.tolist() == pytest.approx(shown["gains"])


def test_a_saved_table_gives_ranges_and_spots(folder):
    table = solve_table(players=3, bb_ante=1, rake=0.05, rake_cap=2, save="t.zip")
    assert TableSolution.load("t.zip").strategy.equals(table.strategy)
    line = "btn raise, bb raise, btn call"
    calls = range_of(table.at("btn raise, bb raise"), "call")
    assert as_range(f"t.zip#{line}").weights == pytest.approx(calls)
    spot = solve(RIVER, spot=f"t.zip#{line}").summary
    threebets = Range(range_of(table.at("btn raise", "bb"), "raise"))
    same = solve(RIVER, threebets, Range(calls), pot=23.5, stack=88, rake=0.05, rake_cap=2).summary
    assert spot == pytest.approx(same)


def test_a_preset_at_a_depth_is_the_six_max_tables():
    with pytest.warns(InputWarning, match="Beside this raise, btn goes all-in"):
        calls = as_range("bb-call-vs-btn@12")
    node = solve_table(stack=12, line="btn raise", seat="bb")
    assert calls.weights == pytest.approx(range_of(node, "call"))
    with pytest.raises(InputError, match="bb-call-vs-btn"):
        analyze_board(RIVER, "bb-cal-vs-btn@12")


def test_a_table_file_gives_way_to_arguments(folder):
    Path("t.toml").write_text('Stacks = [8, 5, 12]\npush_fold = true\n[lock]\n"btn allin" = "22+"')
    options = {"stacks": "8,5,12", "push_fold": True, "lock": "btn allin=22+", "bb_ante": 1}
    assert solve_table("t.toml", bb_ante=1).seats.equals(solve_table(**options).seats)


def test_a_table_that_is_damaged_or_newer_is_refused(folder):
    whole = (STORED / "1-locked.zip").read_bytes()
    Path("cut.zip").write_bytes(whole[: len(whole) // 2])
    with zipfile.ZipFile(io.BytesIO(whole)) as old, zipfile.ZipFile("new.zip", "w") as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b'"format": 1', b'"format": 99'))
    for name, said in (("cut.zip", "cut short"), ("new.zip", "Upgrade")):
        with pytest.raises(InputError, match=said):
            solve_table(name)


def test_an_empty_table_file_is_not_the_default_table(folder):
    Path("empty.toml").write_text("# nothing yet\n")
    with pytest.raises(InputError, match="no settings"):
        solve_table("empty.toml")


def test_an_outline_says_what_a_hand_does_however_seldom_it_comes(cli):
    locks = ("--lock", "sb raise=AA,KK:0.2,72o", "--lock", "sb raise, bb allin=QQ+")
    line = ("--line", "sb raise, bb allin")
    shown = cli("preflop", "table", "--players", "2", "--stack", "15", *locks, *line).stdout
    assert re.search(r"(?m)^call +\S+: KK\+$", shown)


def test_saving_replaces_no_other_kind_of_file(folder):
    Path("mine.zip").write_text("notes")
    with pytest.raises(InputError, match=r"mine\.zip"):
        solve_table(players=2, stack=5, save="mine.zip")
    assert Path("mine.zip").read_text() == "notes"


def test_a_limped_pot_is_reviewed_from_its_own_table():
    play = "Button: folds; Small: calls $0.50; Big: checks; *** FLOP *** [Ks 7d 2c]; "
    text = written(play + "Small: bets $1; Big: folds", "2", (15, 15, 50), cards={"Big": "Kh 5d"})
    result = review(text, tree="pot", turn_bet="none", river_bet="none")
    (hand,) = result.reviewed
    limps = range_of(solve_table(players=3, stack=15, seat="sb"), "call")
    assert np.abs(hand.ranges[0].weights - limps)[hand.ranges[0].weights > 0].mean() < 0.15
    assert (hand.ranges[1] & Range.parse("83o")).combos > 3
    assert not hand.ranges[1] & Range.parse("AKo")
    assert result.decisions.ev_lost[0] > 1  # for folding top pair
