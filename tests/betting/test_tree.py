import pytest

from polarize.betting.line import Line
from polarize.betting.rules import TREES, Change, streets_of
from polarize.betting.size import BETS, RAISES, parse_sizes
from polarize.betting.tree import build_tree


def tree_of(name="pot", streets=1, pot=10, stack=100, **options):
    changes = [Change(field, value) for field, value in options.items()]
    sizes = streets_of(TREES[name], streets, changes)
    return build_tree(TREES[name].betting(streets)._replace(streets=sizes, pot=pot, stack=stack))


def test_only_a_raise_that_has_no_other_answer_gains_the_all_in():
    lines = {str(node.line) for node in tree_of("sound", stack=1000, raises=2).streets[0]}
    assert {"brr", "brra", "brrac", "xbrraf"} <= lines
    assert not {"a", "ba", "bra", "brrr"} & lines
    assert tree_of("sound", raises=0).decisions == 4


@pytest.mark.parametrize(
    ("name", "count"),
    [("pot", 52), ("quick", 71), ("standard", 137), ("sound", 164), ("large", 293)],
)
def test_the_named_trees(name, count):
    assert tree_of(name, 3, 5.5, 97.5).decisions == count


def test_raises_are_legal_and_equal_amounts_are_one_action():
    bets, raises = (
        parse_sizes(["50%", "9000%", "allin"], BETS),
        parse_sizes([0.1, "3x", "20bb"], RAISES),
    )
    tree = tree_of(bets=bets, raise_sizes=raises, raises=2)
    put_in = {str(node.line): node.put_in for node in tree.streets[0]}
    assert [put_in[f"b50r{size}"] for size in ("10", "3x", "20bb")] == [(5, 10), (5, 15), (5, 25)]
    assert put_in["b50r20bbr10"] == (45, 25)  # a tenth of the pot is 6, and the last raise was 20
    assert ("a" in put_in, "b9000r10" in put_in) == (False, False)
    assert str(tree.find(Line.parse("a")).line) == "b9000"


def test_geometric_bets_are_one_share_and_end_all_in():
    tree = tree_of(streets=3, stack=130, bets=parse_sizes("geo", BETS))
    bets = [tree.find(Line.parse(line)) for line in ("b", "bc-bgeo", "bc-bc-b")]
    assert [node.share for node in bets] == pytest.approx([1, 1, 1])  # 27 = 1 + 2 × 130 / 10
    assert bets[-1].put_in[0] == 130


@pytest.mark.parametrize("text", ["root", "xb33r3xc-xx-b4bbac", "bgeoc-xa", "b1e-05f"])
def test_a_line_reads_back(text):
    assert str(Line.parse(f" {text.upper()}-")) == text
