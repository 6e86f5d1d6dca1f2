"""Spot files and solution files."""

import io
import json
import zipfile
from pathlib import Path

import pytest

from polarize import InputError, InputWarning, Range, Solution, solve
from polarize.arguments.spot import SpotArguments
from polarize.betting.line import Line
from polarize.core.job import Cancelled, Job

SPOT = {"board": "9s7s4h", "oop": "99-77,AJs+,T8s:0.5", "ip": "TT+,A5s,KQs", "tree": "quick"}
PIO = """#TreeBuilding#V2
#Range0#AA,KK:0.5
#Range1#QQ,AKs
#Board#Td 8c 3s 2h
#Pot#60
#EffectiveStacks#970
#AllinThreshold#50
#MergeSimilarBets#True
#TurnConfig.BetSize#33 75
#TurnConfig.RaiseSize#3x
#TurnConfigIP.BetSize#100c
#TurnConfigIP.AddAllin#True
#RiverConfig.BetSize#50
#RiverConfig.DonkBetSize#20
#Rake.Enabled#True
#Rake.Fraction#0.05
#Rake.Cap#30
"""
TEXAS = """set_pot 60
set_effective_stack 970
set_board Td,8c,3s,2h
set_range_oop AA,KK:0.5
set_range_ip QQ,AKs
set_bet_sizes oop,turn,bet,33,75
set_bet_sizes oop,turn,raise,3x
set_bet_sizes ip,turn,bet,166.6666666
set_bet_sizes ip,turn,allin
set_bet_sizes oop,river,bet,50
set_bet_sizes oop,river,donk,20
set_allin_threshold 0.5
build_tree
set_use_isomorphism 1
"""


def spot_of(text, **flags):
    Path("spot").write_text(text)
    return SpotArguments({"spot": "spot", **flags}).spot()


def amounts(tree, line):
    node = tree.find(Line.parse(line))
    node = tree.children(node)[0] if len(node.children) == 1 and line.endswith("-") else node
    return [round(max(child.put_in) - child.earlier, 3) for child in tree.children(node)]


@pytest.mark.parametrize(
    ("text", "unfollowed"), [(PIO, "MergeSimilarBets"), (TEXAS, "isomorphism")]
)
def test_another_solvers_spot(folder, text, unfollowed):
    with pytest.warns(InputWarning, match=unfollowed):
        spot = spot_of(text)
    assert (str(spot.board), spot.ranges[0], spot.tree.betting.pot) == (
        "Td8c3s2h",
        Range.parse("AA,KK:0.5"),
        60,
    )
    assert spot.tree.betting.rake == ((0.05, 30) if text is PIO else (0, None))
    found = [amounts(spot.tree, line) for line in ("", "x", "b33", "xx-", "xx-x")]
    assert found == [[0, 19.8, 45], [0, 100, 970], [19.8, 19.8, 970], [0, 30], [0]]
    bet = "xb100bb" if text is PIO else "xb166.667"
    assert [amounts(spot.tree, bet), amounts(spot.tree, f"{bet}c-")] == [[100, 100, 300], [0, 52]]


def test_flags_override_a_file_and_a_file_its_named_tree(folder):
    Path("mine.txt").write_text("AA")
    text = """
        Board = "9s7s4h"
        ip = "mine.txt"
        pot = 10
        tree = "quick"
        raises = 2
        [turn]
        bet = ["50%", "125%"]
        [flop.oop]
        bet = []
        [locks]
        xb = "random"
    """
    spot = spot_of(text, pot=20, river_bet="4bb", lock="xb33=none")
    assert spot.ranges[1] == Range.parse("AA")
    found = [amounts(spot.tree, line) for line in ("", "x", "xx-", "xx-xx-")]
    assert found == [[0], [0, 6.6], [0, 10, 25], [0, 4]]
    assert len(amounts(spot.tree, "xx-b50r")) == 3
    assert [recipe.whole.combos for recipe in spot.locks.values()] == [0]


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("bord = 1", 'mean "board"'),
        ('board = "9s7s4h"\npot = -1', "spot: The pot"),
        ("[turn]\nbet = [true]", r"\[turn\]"),
        ("format = 2", "Upgrade"),
    ],
)
def test_a_bad_spot_file(folder, text, named):
    with pytest.raises(InputError, match=named):
        spot_of(text)


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    file = tmp_path_factory.mktemp("solutions") / "flop.zip"
    return solve(**SPOT, lock={"xx-xx-bc": "top-pair+"}, rake=0.02, save=file), file


@pytest.mark.filterwarnings("ignore:Only .* of deals")
@pytest.mark.parametrize("where", [(), ("xx",), ("xbc-x", "2d"), ("xx-xx-b", "2dKc")])
def test_a_saved_solution_shows_the_same(saved, where):
    solution, file = saved
    assert Solution.load(file).at(*where).to_dict() == solution.at(*where).to_dict()


def test_a_solution_of_format_1_still_opens():
    solution = Solution.load(Path(__file__).parent / "stored" / "1-turn.zip")
    # Quads or no outs against aces, with a pot-sized bet on each street, leave OOP indifferent.
    assert solution.at("xb").actions.frequency.tolist() == pytest.approx([0.5, 0.5], abs=0.01)
    assert solution.at("xbc", "9c").summary["pot"] == 30


def rewritten(data, change):
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(out := io.BytesIO(), "w") as new:
        for name in old.namelist():
            content = old.read(name)
            new.writestr(
                name, json.dumps(json.loads(content) | change) if "json" in name else content
            )
    return out.getvalue()


@pytest.mark.parametrize(
    ("damage", "named"),
    [
        (lambda data: data[: len(data) // 2], "cut short"),
        (lambda data: b"AA,KK", "not a polarize solution"),
        (lambda data: data[:9000] + b"damage" + data[9006:], "damaged"),
        (lambda data: rewritten(data, {"format": 2}), "Upgrade"),
        (lambda data: rewritten(data, {"board": "AsAdAh"}), "damaged"),
        (lambda data: rewritten(data, {"betting": None}), "damaged"),
    ],
)
def test_a_cut_or_foreign_solution(saved, tmp_path, damage, named):
    (file := tmp_path / "bad.zip").write_bytes(damage(saved[1].read_bytes()))
    with pytest.raises(InputError, match=named):
        Solution.load(file)


def test_saving_replaces_only_a_solution(saved, folder):
    for _ in range(2):
        saved[0].save("new/a.zip")
    with pytest.raises(InputError, match="no solution"):
        solve(**SPOT, save="data/realization.csv")
    assert [path.name for path in Path("new").iterdir()] == ["a.zip"]


def test_a_stopped_solve_keeps_what_it_has(folder):
    heard = []

    def listen(progress):
        heard.append(progress.task)
        if "s left" in progress.task:
            stopping.cancelled.set()

    stopping = Job(listen)
    with pytest.raises(Cancelled), stopping.running():
        solve(**SPOT, accuracy=0.0003, save="part.zip")
    summary = Solution.load("part.zip").summary
    assert "MiB of memory" in heard[0]
    assert f"exploitability {summary['exploitability']:.2%}" in heard[-2]
    assert (summary["converged"], summary["iterations"]) == (False, 20)
