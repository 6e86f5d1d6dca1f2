"""Solution files that earlier releases wrote. Never write these again: they must open for good."""

import io
import json
import zipfile
from pathlib import Path

import pytest
from pytest import approx

from polarize import Solution
from polarize.betting import tree
from polarize.spots.saved import read_solution, solution_bytes

STORED = Path(__file__).with_name("stored")
# What the release that wrote each file showed at some of its nodes.
SHOWN = json.loads((STORED / "shown.json").read_text())


def check(name):
    solution = Solution.load(STORED / name)
    for line, cards, summary, frequencies in SHOWN[name]:
        node = solution.at(line, cards)
        # A river is solved again in single precision, whose last digits follow the processor.
        assert {key: node.summary[key] for key in summary} == approx(summary, abs=1e-4)
        assert node.actions.set_index("line").frequency.to_dict() == approx(frequencies, abs=1e-4)


@pytest.mark.filterwarnings("ignore:Only .* of deals")
@pytest.mark.parametrize("name", SHOWN)
class TestAStoredSolution:
    def test_shows_what_it_showed(self, name):
        check(name)

    def test_opens_and_is_written_alike_if_trees_are_built_in_another_order(
        self, name, monkeypatch
    ):
        choices = tree._choices

        def wagers_backwards(node, betting):
            found = list(choices(node, betting))
            return [n for n in found if not n.share > 0] + [n for n in found[::-1] if n.share > 0]

        monkeypatch.setattr(tree, "_choices", wagers_backwards)
        check(name)
        with (STORED / name).open("rb") as stream:
            written = zipfile.ZipFile(io.BytesIO(solution_bytes(read_solution(stream, name))))
        with zipfile.ZipFile(STORED / name) as stored:
            arrays = [member for member in stored.namelist() if member.endswith(".npy")]
            assert [written.read(member) for member in arrays] == [stored.read(m) for m in arrays]
