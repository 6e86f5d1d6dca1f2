"""Spot files and solution files."""

import io
import json
import zipfile
from pathlib import Path

import numpy as np
import pytest
from narrow_spots import amounts, spot_of

from polarize import InputError, Range, Solution, solve
from polarize.core.job import Cancelled, Job

SPOT = {"board": "9s7s4h", "oop": "99-77,AJs+,T8s:0.5", "ip": "TT+,A5s,KQs", "tree": "quick"}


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
        ("format = 3", "Upgrade"),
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


def test_a_saved_flop_opens_whichever_turn_card_the_ranges_hold(tmp_path):
    file = tmp_path / "deuces.zip"
    saved = solve("Ks7d3c", oop="22,A2s", ip="22,K2s", tree="pot", accuracy=0.05, save=file)
    assert Solution.load(file).to_dict() == saved.to_dict()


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
        (lambda data: rewritten(data, {"format": 4}), "Upgrade"),
        (lambda data: rewritten(data, {"board": "AsAdAh"}), "damaged"),
        (lambda data: rewritten(data, {"betting": None}), "damaged"),
        (lambda data: rewritten(data, {"accuracy": 0.004}), "damaged"),
        (lambda data: rewritten(data, {"format": 1}), "damaged"),
    ],
)
def test_a_cut_or_foreign_solution(saved, tmp_path, damage, named):
    (file := tmp_path / "bad.zip").write_bytes(damage(saved[1].read_bytes()))
    with pytest.raises(InputError, match=named):
        Solution.load(file)


def as_npy(array):
    np.save(stream := io.BytesIO(), array)
    return stream.getvalue()


@pytest.mark.parametrize("name", ["1-flop.zip", "1-turn.zip", "1-river.zip"])
@pytest.mark.parametrize(
    ("member", "change"),
    [
        ("solution.json", lambda about: about["betting"].update(pot=1.1 * about["betting"]["pot"])),
        ("solution.json", lambda about: about["betting"].update(rake=[0.2, None])),
        ("solution.json", lambda about: about.update(accuracy=0)),
        ("solution.json", lambda about: about.update(exploitability=-1)),
        ("0/oop/value.npy", lambda array: as_npy(array.astype(float))),
        ("0/oop/value.npy", lambda array: as_npy(array.astype(np.int32))),
        ("0/oop/value.npy", lambda array: as_npy(array) + bytes(8)),
        ("0/oop/value.npy", lambda array: as_npy(array) + bytes(2**24)),
        ("0/oop/value.npy", lambda array: as_npy(array.ravel())),
        ("0/ip/frequency.npy", lambda array: as_npy(2 * array)),
    ],
)
def test_a_changed_solution_of_format_1_is_refused(tmp_path, name, member, change):
    stored, file = Path(__file__).parent / "stored" / name, tmp_path / "changed.zip"
    with zipfile.ZipFile(stored) as old, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as new:
        for part in old.namelist():
            content = old.read(part)
            if part == member == "solution.json":
                change(about := json.loads(content))
                content = json.dumps(about)
            elif part == member:
                content = change(np.load(io.BytesIO(content)))
            new.writestr(part, content)
    with pytest.raises(InputError, match="damaged"):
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
